"""Files of rolls."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from lookup._base.errors import InputError, quote
from lookup._base.words import is_near, split_words
from lookup._files.chunks import Source
from lookup._files.headers import Header
from lookup._files.lines import Reader
from lookup.dice._notation import FACES, TO_DIGITS, RollParser

BATCH = 4096
ROLL_COLUMN = re.compile(r"(roll|throw)s?\d*|dice")
DIE_COLUMN = re.compile(r"(d|die|dice|dé)\d")
OTHER_COLUMN = re.compile(
    r"|n|no|id|index|row|count|number|freq|frequency|times|total|points|score|round|game|turn"
    r"|time|date|player|name|nombre"
)
WITHIN_A_ROLL = " ,;\t\x1f-"
# Whole lines of one roll each.
TIDY_LINES = re.compile(rf"(?:[1-6](?:[1-6]{{2}}|(?:[{WITHIN_A_ROLL}][1-6]){{2}})(?:\r\n?|\n))++")
TIDY_ROLLS = re.compile(rf"(?:[1-6]{{3}}(?:[ ,;\t\x1f]++|\Z)){{1,{BATCH}}}+")
RUN_TOGETHER = str.maketrans("", "", WITHIN_A_ROLL)


def read_rolls(source: Source) -> Iterator[str]:
    return chain.from_iterable(Reader(source, RollFormat()).batches())


class RollFormat:
    noun = "roll"
    header_help = "name the column of rolls 'roll'"

    def __init__(self) -> None:
        self._parser = RollParser()
        self._other_columns = False

    def resembles(self, line: str) -> bool:
        text = line.translate(TO_DIGITS)
        if not any(map(str.isalpha, text)):
            return any(map(str.isdigit, text))
        text = re.sub(r"\b(19|20)\d\d\b", "", text)  # a year
        if re.search(r"(?<!\d)\d{3}(?!\d)|\b\d\W+\d\W+\d\b", text):
            return True
        words = [word.replace("-", "") for word in split_words(text)]
        triples = ("".join(words[start : start + 3]) for start in range(len(words)))
        return any(is_near(word, FACES, 3) for word in (*words, *triples))

    def is_fragment(self, text: str) -> bool:
        words = split_words(text)
        return bool(words) and all(map(str.isdigit, words)) and len("".join(words)) in (2, 3)

    def knows(self, key: str) -> bool:
        return bool(key) and any(
            name.fullmatch(key) for name in (ROLL_COLUMN, DIE_COLUMN, OTHER_COLUMN)
        )

    def columns(self, header: Header | None, cells: list[str] | None) -> list[list[int]] | None:
        if not header:
            return None
        keys = header.keys
        wanted = [at for at, key in enumerate(keys) if ROLL_COLUMN.fullmatch(key)]
        wanted = wanted or [at for at, key in enumerate(keys) if DIE_COLUMN.fullmatch(key)]
        others = [at for at in range(len(keys)) if at not in wanted]
        may_be_prose = header.may_be_prose or "rolls" in keys
        if not cells and (may_be_prose or not wanted):
            return None
        # Without the header, these cells would be read as rolls.
        doubtful = [at for at in others if cells and re.fullmatch(r"\s*[1-6]{3}\s*", cells[at])]
        for at in doubtful:
            name, is_other = quote(header.names[at]), OTHER_COLUMN.fullmatch(keys[at])
            if not wanted and is_other and keys[at] and not may_be_prose:
                raise InputError(f"the column {name} may hold rolls, or not: {self.header_help}")
            if wanted and may_be_prose and not is_other:
                if header.commented or "rolls" in keys:
                    return None
                raise InputError(
                    f"{quote(header.text)} may be a title, or a header whose column {name} holds "
                    "no rolls: start a title with '#', or put commas in a header"
                )
        if cells and may_be_prose and not all(map(self._has_dice, (cells[at] for at in wanted))):
            return None
        if cells and len(wanted) == 1 and len(cells[wanted[0]].strip()) == 1:
            return None  # the cells are single dice, and the header is a title
        self._other_columns = any(keys[at] for at in others)
        return [[at] for at in wanted]

    def needs_no_cells(self, line: str) -> bool:
        return not self._other_columns

    def scan(self, chunk: str, offset: int, line: int) -> tuple[list[str], int, int]:
        tidy = self._parser.at_rest and TIDY_LINES.match(chunk, offset)
        rolls = tidy[0].translate(RUN_TOGETHER).split() if tidy else []
        return rolls, tidy.end() if tidy else offset, len(rolls)

    def parse(self, text: str, line: int) -> Iterator[list[str]]:
        start = 0
        while self._parser.at_rest and (tidy := TIDY_ROLLS.match(text, start)):
            yield split_words(tidy[0])
            start = tidy.end()
        rolls = self._parser.feed(text[start:])
        while batch := list(islice(rolls, BATCH)):
            yield batch

    def finish(self) -> None:
        self._parser.end_group()

    @staticmethod
    def _has_dice(cell: str) -> bool:
        return any(face in cell.translate(TO_DIGITS) for face in FACES)
