"""The options that say how an equity is to be worked out."""

from typing import NamedTuple

from lookup._arguments import read_positive_count, wrong_type
from lookup._errors import InputError
from lookup._jobs import Progress, check_options, read_seed


class Options(NamedTuple):
    """None leaves a choice to the library."""

    exact: bool | None = None
    samples: int | None = None
    seed: int | None = None
    threads: int | None = None
    progress: Progress = None


DEFAULTS = Options()


def read_options(
    exact: bool | None, samples: int | None, seed: object, threads: int | None, progress: Progress
) -> Options:
    if exact is None and samples is None and seed is None and threads is None and progress is None:
        return DEFAULTS

    if exact not in (None, False, True):
        raise wrong_type("True, False or None for exact", exact)
    if samples is not None:
        samples = read_positive_count(samples, "sample")
    if samples and exact:
        raise InputError("expected either an exact result or a number of samples, not both")
    check_options(threads, progress)
    return Options(exact, samples, read_seed(seed), threads, progress)
