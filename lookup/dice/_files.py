"""Files of rolls."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from lookup._errors import InputError, quote
from lookup._files.chunks import Source
from lookup._files.format import Format
from lookup._files.headers import Header, keys_in
from lookup._files.lines import Reader
from lookup._support.words import is_near, split_words
from lookup.dice._notation import TO_DIGITS, Notation, RollParser

BATCH = 4096
ROLL_COLUMN = re.compile(r"(roll|throw)s?\d*|dice")
DIE_COLUMN = re.compile(r"(d|die|dice|dé)\d")
OTHER_COLUMN = re.compile(
    r"|n|no|id|index|row|count|number|freq|frequency|times|total|points|score|round|game|turn"
    r"|time|date|player|name|nombre|note|notes|seed"
)
PREPOSITIONS = frozenset(("of", "for", "in", "per", "from"))
WITHIN_A_ROLL = " ,;\t\x1f-"
RUN_TOGETHER = str.maketrans("", "", WITHIN_A_ROLL)


def read_rolls(source: Source, notation: Notation) -> Iterator[str]:
    return chain.from_iterable(Reader(source, RollFormat(notation)).batches())


class RollFormat(Format[list[str]]):
    noun = "roll"
    header_help = "name the column of rolls 'roll'"

    def __init__(self, notation: Notation) -> None:
        self._notation, self._parser = notation, RollParser(notation)
        self._dice, self._digits = notation.dice, "".join(notation.faces)
        die = "(?!)" if notation.joiner else f"[{self._digits}]"
        more = f"{{{self._dice - 1}}}"
        self._tidy_lines = re.compile(
            rf"(?:{die}(?:{die}{more}|(?:[{WITHIN_A_ROLL}]{die}){more})(?:\r\n?|\n))++"
        )
        self._tidy_rolls = re.compile(rf"(?:{die}{die}{more}(?:[ ,;\t\x1f]++|\Z)){{1,{BATCH}}}+")
        face = f"(?:{'|'.join(notation.faces)})"
        self._whole_roll = re.compile(rf"\s*{face}(?:{notation.joiner}{face}){more}\s*")
        number = r"\d\d?" if notation.joiner else r"\d"
        self._one_die = re.compile(rf"\s*{number}\s*|\s*\S\s*")
        self._like_a_roll = re.compile(
            rf"(?<!\d)\d\d{more}(?!\d)|\b{number}(?:\W+{number}){more}\b"
        )
        self._has_columns = self._other_columns = False

    def resembles(self, line: str) -> bool:
        text, letters = self._in_digits(line), self._notation.letters
        if letters and any(is_near(word, letters, self._dice) for word in split_words(line)):
            return True
        if not any(map(str.isalpha, text)):
            return any(map(str.isdigit, text))
        text = re.sub(r"\b(19|20)\d\d\b", "", text)  # a year
        if self._like_a_roll.search(text):
            return True
        words = [word.replace("-", "") for word in split_words(text)]
        runs = ("".join(words[start : start + self._dice]) for start in range(len(words)))
        return any(is_near(word, self._digits, self._dice) for word in (*words, *runs))

    def is_fragment(self, text: str) -> bool:
        words = split_words(text)
        whole = len("".join(words)) in (self._dice - 1, self._dice)
        return bool(words) and all(map(str.isdigit, words)) and whole

    def knows(self, key: str) -> bool:
        return bool(key) and any(
            name.fullmatch(key) for name in (ROLL_COLUMN, DIE_COLUMN, OTHER_COLUMN)
        )

    def columns(self, header: Header, cells: list[str] | None) -> list[list[int]] | None:
        keys = header.keys
        wanted = [at for at, key in enumerate(keys) if ROLL_COLUMN.fullmatch(key)]
        wanted = wanted or [at for at, key in enumerate(keys) if DIE_COLUMN.fullmatch(key)]
        others = [at for at in range(len(keys)) if at not in wanted]
        may_be_prose = header.may_be_prose or "rolls" in keys
        if not cells and (may_be_prose or not wanted):
            return None
        # Without the header, these cells would be read as rolls.
        doubtful = [
            at for at in others if cells and self._whole_roll.fullmatch(self._in_digits(cells[at]))
        ]
        for at in doubtful:
            name, is_other = quote(header.names[at]), OTHER_COLUMN.fullmatch(keys[at])
            if not wanted and is_other and keys[at] and not may_be_prose:
                raise InputError(f"the column {name} may hold rolls, or not: {self.header_help}")
            if wanted and may_be_prose and not is_other:
                if "rolls" in keys or (header.commented and "roll" not in keys):
                    return None
                remedy = "reword a comment" if header.commented else "start a title with '#'"
                raise InputError(
                    f"{quote(header.text)} may be a title, or a header whose column {name} holds "
                    f"no rolls: {remedy}, or put commas in a header"
                )
        if cells and may_be_prose and not all(map(self._has_dice, (cells[at] for at in wanted))):
            return None
        if cells and len(wanted) == 1 < self._dice and self._one_die.fullmatch(cells[wanted[0]]):
            return None  # the cells are single dice, and the header is a title
        self._other_columns = any(keys[at] for at in others)
        self._has_columns = bool(wanted)
        return [[at] for at in wanted]

    def heed(self, above: dict[str, int], first: str) -> None:
        """Without columns every number is a roll, which a list such as `id roll note` denies."""
        if self._has_columns or len(self._like_a_roll.findall(self._in_digits(first))) < 2:
            return
        for text, line in above.items():
            keys = keys_in(text)
            is_list = re.search("[,;\t|]", text) or PREPOSITIONS.isdisjoint(keys)
            if is_list and "roll" in keys and any(map(OTHER_COLUMN.fullmatch, keys)):
                raise InputError(
                    f"{quote(text)} may be a title, or a header that does not fit {quote(first)}: "
                    "reword a title, or give each row a cell for each name",
                    line=line,
                )

    def needs_no_cells(self, line: str) -> bool:
        return not self._other_columns

    def scan(self, chunk: str, offset: int, line: int) -> tuple[list[str], int, int]:
        tidy = self._parser.at_rest and self._tidy_lines.match(chunk, offset)
        rolls = tidy[0].translate(RUN_TOGETHER).split() if tidy else []
        return rolls, tidy.end() if tidy else offset, len(rolls)

    def parse(self, text: str, line: int) -> Iterator[list[str]]:
        start = 0
        while self._parser.at_rest and (tidy := self._tidy_rolls.match(text, start)):
            yield split_words(tidy[0])
            start = tidy.end()
        rolls = self._parser.feed(text[start:])
        while batch := list(islice(rolls, BATCH)):
            yield batch

    def finish(self) -> None:
        self._parser.end_group()

    def _has_dice(self, cell: str) -> bool:
        return any(face in self._in_digits(cell) for face in self._digits)

    def _in_digits(self, text: str) -> str:
        def one(word: re.Match[str]) -> str:
            digits = self._notation.in_digits(word[0])
            return digits if len(digits) in (1, self._dice) else word[0]

        text = text.translate(TO_DIGITS)
        return re.sub(r"\w+", one, text) if self._notation.letters else text
