"""Points and categories, as users give them."""

from collections.abc import Sequence

from lookup._errors import InputError, digits, integer, listed, quote, wrong_type

MAX_POINTS = 0xFFFF


def read_points(given: object) -> int:
    points = integer(given, "a whole number of points")
    if not 0 <= points <= MAX_POINTS:
        raise InputError(f"expected 0 to {MAX_POINTS} points, not {digits(points)}")
    return points


def category_index(names: Sequence[str], given: object) -> int:
    """In any case, and with - or _ for a space, as long as that names only one."""
    if not isinstance(given, str):
        raise wrong_type("a category as text", given)
    if given in names:
        return names.index(given)
    alike = [name for name in names if _loosely(name) == _loosely(given)]
    if len(alike) != 1:
        expected = listed(map(quote, alike or names[::-1]))
        raise InputError(f"unknown category {quote(given)}: expected {expected}", token=given)
    return names.index(alike[0])


def _loosely(name: str) -> list[str]:
    return name.casefold().replace("-", " ").replace("_", " ").split()
