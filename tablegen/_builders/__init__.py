"""From rules to tables. Each module has a quick `fingerprint` and a `build`."""

from collections.abc import Callable

Report = Callable[[str], None]  # told what a long build is doing
