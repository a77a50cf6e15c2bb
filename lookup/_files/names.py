"""The names of columns and labels, as the words that they are made of."""

import re
from collections.abc import Iterable
from functools import lru_cache

from lookup._arguments import wrong_type
from lookup._inputs import as_list

Columns = str | Iterable[str] | None  # Names that a user gives: a list, or text with commas.

MOST_COLUMNS = 20_000


@lru_cache(4096)
def words_of(name: str) -> tuple[str, ...]:
    """A name in lower case, split at punctuation, digits and capitals.

    So `heroHolding_2` gives hero, holding and 2. A remark in brackets, as in `Ann (BB)`, is left
    out. So is all of `Unnamed: 0`, which is how pandas writes that a column has no name.
    """
    if name.startswith("Unnamed: "):
        return ()
    if "(" in name:
        name = re.sub(r"(?<=\w) ?\([^()]*\)", " ", name)
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", name)
    return tuple(re.findall(r"[^\W\d_]+|\d+", spaced.casefold()))


def key_of(name: str) -> str:
    """What is the same for every spelling of a name. It is empty if the name is blank."""
    return "".join(words_of(name))


def as_argument(name: str) -> str:
    """A spelling of a name that a shell passes on as it is."""
    return name if re.fullmatch(r"\w+", name) else "_".join(words_of(name))


def names_in(given: object, purpose: str) -> list[str]:
    """The names that a user gave for some purpose, such as "columns"."""
    names = given.split(",") if isinstance(given, str) else as_list(given, "names", MOST_COLUMNS)
    for name in names:
        if not isinstance(name, str):
            raise wrong_type(f"names for {purpose}", name)
    return names
