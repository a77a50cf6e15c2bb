"""Refuses a bid such as `1,500` whose last digits may have filled the next column of a CSV file.

Three digits are a cell of their own only where the rest of that column is like them. So this keeps
track of the kinds of cell that have stood to the right of the bid.
"""

import re

from lookup._wording import bad_token, quote

PATTERNS = {
    "thousand": "000",
    "padded": "0[0-9]{2}",
    "three digits": "[1-9][0-9]{2}",
    "shorter": "[0-9]{1,2}",
    "number": "[-0-9.]+",
    # This is any cell that is not just digits, dots and minus signs.
    "text": '(?![-0-9.]+(?![^,"\r\n]))[^,"#\r\n]*',
}
SHORT_KINDS = ("thousand", "padded", "three digits", "shorter")
# A cell of the first kind is doubtful in a column that also has one of the second.
DOUBTFUL_PAIRS = (
    ("thousand", "thousand"),
    ("three digits", "text"),
    ("padded", "text"),
    ("padded", "shorter"),
)


class NextColumn:
    """The column to the right of the bid."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._examples: dict[str, tuple[str, str]] = {}  # Of each kind, a bid and its next cell.

    def check(self, bid: str, cell: str) -> None:
        kinds = (kind for kind, pattern in PATTERNS.items() if re.fullmatch(pattern, cell))
        kind = next(kinds, "text")
        # Only a bid of up to three digits can be the start of a number with commas.
        is_harmless = (
            kind in SHORT_KINDS and len(cell) == 3 and not re.fullmatch("[1-9][0-9]{0,2}", bid)
        )
        if not is_harmless:
            self._examples.setdefault(kind, (bid, cell))

        for doubtful, beside in DOUBTFUL_PAIRS:
            if doubtful in self._examples and beside in self._examples:
                start, end = self._examples[doubtful]
                as_two = f"{start} and a cell of the column {quote(self._name)}"
                both = f"the number {start}{end}, or {as_two}"
                advice = "write numbers without commas, or put semicolons between the cells"
                raise bad_token(f"{start},{end}", f"may be {both}: {advice}")

    def familiar_cell(self) -> str:
        """A pattern for the cells that need no check, since their kind has been met."""
        met = "|".join([PATTERNS[kind] for kind in self._examples]) or "(?!)"
        new = (
            "|".join([PATTERNS[kind] for kind in SHORT_KINDS if kind not in self._examples])
            or "(?!)"
        )
        return f'(?!(?:{new})[,"\r\n])(?:{met})'
