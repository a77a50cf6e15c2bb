"""The setuptools step that brings `data/` up to date, and packages nothing but the source."""

import shutil
import subprocess
import sys
from pathlib import Path

from setuptools.command.build_py import build_py

# setuptools loads this file alone, so the generator runs in a process of its own.
REFRESH = (
    "import sys; sys.path.insert(0, '.'); from tablegen._refresh import refresh; refresh('data')"
)


class BuildWithTables(build_py):
    def run(self) -> None:
        root = Path(__file__).resolve().parents[1]
        if subprocess.run([sys.executable, "-B", "-c", REFRESH], cwd=root, check=False).returncode:
            # An editable install swallows every other exception.
            raise SystemExit("error: the tables in data/ could not be brought up to date")
        # setuptools packages all that lies in its build folder, whichever release left it there.
        for package in {name.partition(".")[0] for name in self.packages}:
            built = Path(self.build_lib, package).resolve()
            if built.is_dir() and built != root / package:
                shutil.rmtree(built)
        super().run()
