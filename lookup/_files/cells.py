"""One line of a file: its comment, and its cells.

Patterns are compiled when they are first used, since a plain file needs few of them.
"""

import re
from collections.abc import Iterable, Iterator

from lookup._errors import InputError
from lookup._inputs import each_word

DELIMITERS = "\t|;,"  # They are tried in this order, since a cell between tabs may hold commas.
DASHES = "-\u2013\u2014"
# A spreadsheet shows a row of hashes for a number that it has no room for. Unlike a banner, that
# stands beside a delimiter, or before bare data: `###,765`, `32T3K,###` or `#### 765`.
HIDDEN_NUMBER = r"###+\"?[,;\t].*\d|(?<=[,;\t])###+\W*$|^####+ (?!.*(?:#|[a-z]{3})).*\d"


def has_words(text: str) -> bool:
    """Whether there is anything but white space, delimiters, quotes and brackets."""
    return text[:1].isalnum() or any(each_word(text))


def is_empty(cell: str) -> bool:
    """A lone dash also says that a cell holds nothing."""
    return not has_words(cell.strip().strip(DASHES))


def without_comment(text: str) -> str:
    """A comment starts at a `#` or `//` that starts a word. Within a word, a `#` is a typo, and
    must not cut a bid short."""
    if "#" not in text and "//" not in text:
        return text
    for mark in re.finditer("#+|//", text):
        start = mark.start()
        starts_word = not has_words(text[max(0, start - 1) : start])
        if starts_word and not is_cell_with_hash(text, start):
            return text[:start]
    return text


def is_cell_with_hash(text: str, start: int = 0) -> bool:
    """Whether a word such as `#17` or `#N/A` starts here. In every language, a spreadsheet's errors
    have no lower-case letter. A banner such as `#TODO:` or `#-----` is no cell."""
    if re.compile(HIDDEN_NUMBER).match(text, start, start + 200):
        return True
    match = re.compile(r'#[^\s,;|"#]+').match(text, start, start + 200)
    if not match or any(map(str.islower, match[0])):
        return False
    if match[0].endswith(":"):
        return start > 0 and match[0][1:-1].isdecimal()  # As in `Hand #1:`.
    return any(char.isupper() or char.isdigit() for char in match[0])


def split_cells(text: str, delimiter: str, following: Iterable[str] = ()) -> tuple[list[str], int]:
    """A row's cells, and how many of the following lines a quoted cell takes up."""
    import csv  # Bare rows do without it, which saves a small tally 0.4 ms.

    if delimiter == " ":
        text = without_comment(text).strip(" ")

    def lines() -> Iterator[str]:
        yield f"{text}\n"
        yield from (f"{line}\n" for line in following)
        # The reader asks for more only while a quote is open.
        raise csv.Error("a quote is never closed")

    rows = csv.reader(lines(), delimiter=delimiter, skipinitialspace=True)
    try:
        return next(rows) or [""], rows.line_num - 1
    except csv.Error as error:
        raise InputError(f"this row is not valid CSV ({error}); check its quotes") from None


def fit_cells(cells: list[str], names: Iterable[str], fewest: int) -> list[str] | None:
    """A cell for each name, without a comment at the end; or None if the row has another shape.

    Empty cells at the end do not count. A row may stop short, after the `fewest` cells.
    """
    names = list(names)
    last = min(len(names), len(cells)) - 1
    if last > 0:
        uncommented = without_comment(cells[last])
        if uncommented != cells[last]:
            cells = [*cells[:last], uncommented]  # The comment may have held delimiters.
    if len(cells) >= len(names):
        has_spare_cells = "".join(cells[len(names) :]).strip()
        return None if has_spare_cells else cells[: len(names)]
    if len(cells) < fewest and "".join(names[len(cells) :]).strip():
        return None
    return cells + [""] * (len(names) - len(cells))


def without_decimals(text: str) -> str:
    """Whole numbers as pandas and NumPy write them, such as 765.0 or 7.650e+02, as plain digits.

    What may have been rounded stays. So do three zeros, which may be those of a thousand.
    """
    if "+" in text:
        text = re.sub(r"(?<![\w.])(\d)(?:\.(\d+))?[eE]\+(\d\d)(?![\w.])", _whole_number, text)
    if "." in text:
        text = re.sub(r"(?<=\d)\.00?(?![\w.])", "", text)
    return text


def _whole_number(number: re.Match[str]) -> str:
    first_digit, decimals, exponent = number.groups(default="")
    digits = first_digit + decimals
    length = 1 + int(exponent)
    is_exact = len(digits) >= length and not digits[length:].strip("0")
    return digits[:length] if is_exact else number[0]
