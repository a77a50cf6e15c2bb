"""Files of rolls."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from operator import itemgetter
from typing import Any

from lookup._files import Format, Header, has_words, key_of, without_decimals
from lookup._inputs import is_near, split_words
from lookup._lines import Lines
from lookup._wording import bad_token, quote
from lookup.dice._notation import TO_DIGITS
from lookup.dice._parser import RollParser
from lookup.dice._reader import RollReader

ROLL, DIE = range(2)
BATCH = 4096
WITHIN_A_ROLL = " ,;\t-"
# Between spaces, only these show that `roll` starts a header, and not a title such as `Roll call`.
OTHER_COLUMN = "id|index|n|no|count|points|score|total|name|player|note"


class RollFormat(Format):
    """A batch is a list of rolls."""

    noun, usual_header = "roll", "id,roll"
    names = r"(?:roll|throw)s?(?:[ _-]?\d\d?)?|dice", r"(?:d|die|dice|dé)[ _-]?\d"

    def __init__(self, notation: RollReader) -> None:
        self._notation, self._parser = notation, RollParser(notation)
        self._dice, self._digits = notation.dice, "".join(notation.faces)
        self._die = die = "(?!)" if notation.joiner else f"[{self._digits}]"
        self._roll = f"{die}{{{self._dice}}}"
        spaced = f"{die}(?:[{WITHIN_A_ROLL}]{die}){{{self._dice - 1}}}"
        self._tidy_lines = re.compile(f"(?:(?:{self._roll}|{spaced})(?:\r\n?|\n))*".encode())
        self._tidy_rolls = re.compile(rf"(?:{self._roll}(?:[ ,;\t]++|\Z)){{1,{BATCH}}}")
        self._lists: list[Header] = []  # a row with the delimiter of one must be a single roll

    def holds_data(self, line: str) -> bool:
        text, letters = line.translate(TO_DIGITS), self._notation.letters
        words = [word.replace("-", "") for word in split_words(text)]
        runs = ["".join(words[start : start + self._dice]) for start in range(len(words))]
        if letters and any(
            is_near(word.upper().replace("10", "T"), letters, self._dice) for word in words + runs
        ):
            return True
        if not any(map(str.isalpha, text)):
            return any(map(str.isdigit, text))
        number, more = r"\d\d?" if self._notation.joiner else r"\d", f"{{{self._dice - 1}}}"
        like_a_roll = rf"(?<!\d)\d\d{more}(?!\d)|\b{number}(?:\W+{number}){more}\b"
        words = [word for word in words + runs if not re.search(r"(19|20)\d\d", word)]  # no year
        return bool(re.search(like_a_roll, text)) or any(
            is_near(word, self._digits, self._dice) for word in words
        )

    def lacks(self, header: Header, row: str) -> list[str]:
        is_whole = ROLL in header.parts or header.parts.count(DIE) == self._dice
        return [] if is_whole else [f"the roll, or each of its {self._notation.count}"]

    def obey(self, header: Header, cells: list[str]) -> None:
        if ROLL in header.parts and cells:
            header.parts = [None if part == DIE else part for part in header.parts]
        for name, part, cell in zip(header.names, header.parts, cells, strict=False):
            is_prose = header.row_delimiter == " " or (header.is_comment and " " in name.strip())
            is_known = part is not None or re.fullmatch(f"{OTHER_COLUMN}|", key_of(name))
            if header.line and is_prose and not is_known and self.holds_data(cell):
                meanings = f"a title, or a header whose column {quote(name)} holds no rolls"
                raise bad_token(header.text, f"may be {meanings}: reword a title, or {self.remedy}")
        if self.header and self.header.row_delimiter and not cells:
            raise self.unclear(f"the header {quote(header.text)} does not fit")
        self.header, self._lists = header, [header] * (len(header.names) > 1)

    def pass_over(self, header: Header) -> None:
        others = (re.fullmatch(OTHER_COLUMN, key_of(name)) for name in header.others)
        if header.delimiter != " " or all(others):
            self._lists.append(header)

    def scan(self, lines: Lines, last_row: str) -> list[str]:
        header = self.header
        if header and header.row_delimiter:
            wanted = [at for at, part in enumerate(header.parts) if part is not None]
            cell = self._roll if ROLL in header.parts else self._die
            rows = header.plain_rows(lines, dict.fromkeys(wanted, f"{cell}(?:\\.0)?"))
            text = "".join(map("".join, map(itemgetter(*wanted), rows))).replace(".0", "")
            return re.findall(self._roll, text)
        tidy = self._parser.at_rest and self._tidy_lines.match(*lines.at_hand)
        if not tidy:
            return []
        rolls = tidy[0].translate(None, WITHIN_A_ROLL.encode()).decode().split()
        lines.offset, lines.number = tidy.end(), lines.number + len(rolls)
        return rolls

    def read_line(self, text: str, line: int) -> Iterator[list[str]]:
        batches = self._batches(without_decimals(text))
        for header in self._lists:
            if header.delimiter in text or header is self.header:
                rolls = list(islice(chain.from_iterable(batches), BATCH))
                if len(rolls) > max(1, header.parts.count(ROLL)):
                    meanings = f"several rolls, or one among other cells under {quote(header.text)}"
                    raise bad_token(text, f"may be {meanings}: remove that line, or {self.remedy}")
                return iter([rolls] if rolls else [])
        return batches

    def _batches(self, text: str) -> Iterator[list[str]]:
        start = 0
        while self._parser.at_rest and (tidy := self._tidy_rolls.match(text, start)):
            yield split_words(tidy[0])
            start = tidy.end()
        rolls = self._parser.feed(text[start:])
        while batch := list(islice(rolls, BATCH)):
            yield batch

    def read_cells(self, header: Header, cells: list[str], line: int) -> list[list[str]]:
        columns = zip(header.parts, map(without_decimals, cells), strict=True)
        wanted = [cell for part, cell in columns if part is not None]
        if ROLL not in header.parts:
            return [[self._notation.joiner.join(map(str, self._notation.read(wanted)))]]
        return [self._notation.rolls_in(cell) for cell in wanted if has_words(cell)]

    def finish(self) -> None:
        self._parser.end_group()


class ListFormat(RollFormat):
    """A batch is one whole line, as a list of its own."""

    def __init__(self, game: Any) -> None:
        super().__init__(game._load_reader())

    def scan(self, lines: Lines, last_row: str) -> list[str]:
        return []

    def read_line(self, text: str, line: int) -> Iterator[list[str]]:
        rolls = list(chain.from_iterable(super().read_line(text, line)))
        self.finish()
        return iter([rolls] if rolls or re.search(r"\[.*\]", text) else [])

    def read_cells(self, header: Header, cells: list[str], line: int) -> list[list[str]]:
        return [list(chain(*super().read_cells(header, cells, line)))]
