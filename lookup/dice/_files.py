"""Files of rolls.

A bare line holds any number of rolls. Under a header, a row has a column for each roll or each die.
"""

from __future__ import annotations

import re
from itertools import chain, islice
from operator import itemgetter

from lookup._errors import InputError
from lookup._files.bulk import ordinary_cell, take_rows
from lookup._files.cells import is_empty, without_decimals
from lookup._files.columns import columns_flag, named_parts, other_data
from lookup._files.formats import Format, Rows
from lookup._files.names import key_of, words_of
from lookup._inputs import LONG_TEXT, is_near, split_words
from lookup._wording import quote, word_list
from lookup.dice._notation import TO_DIGITS
from lookup.dice._parser import RollParser

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from lookup._files.layout import Layout
    from lookup._files.lines import Lines
    from lookup._files.vocabulary import Parts
    from lookup.dice._reader import RollReader

Rolls = list[str]

ROLL, DIE = range(2)  # The parts of a row.
ROLL_WORDS = frozenset(["roll", "rolls", "throw", "throws", "dice"])
DIE_WORDS = frozenset(["d", "die", "dice", "dé"])  # Each goes with a number.
# Under these words a number is no roll of its own, even if it looks like one.
COUNTING_WORDS = frozenset(
    ["id", "no", "n", "number", "index", "count", "points", "score", "total"]
)
SUMMARY_WORDS = frozenset(["best", "worst", "max", "min", "sorted"])
OTHER_COLUMNS = COUNTING_WORDS | {"name", "player", "note"}
ROLLS_A_BATCH = 4096
WITHIN_A_ROLL = " ,;\t-"


class RollFormat(Format[Rolls]):
    """With `by_line`, each batch is one whole line, as a list of its own."""

    noun = "roll"
    usual_header = "id,roll"
    our_words = ROLL_WORDS | DIE_WORDS
    has_order = False

    def __init__(self, reader: RollReader, by_line: bool = False) -> None:
        self.reader = reader
        self._by_line = by_line

    def resembles_data(self, line: str) -> bool:
        reader = self.reader
        text = without_decimals(line.translate(TO_DIGITS))
        words = [word.replace("-", "") for word in split_words(text)]
        # Dice that stand apart are tried as one word too.
        words += ["".join(words[start : start + reader.dice]) for start in range(len(words))]
        if reader.letters:
            ranks = (word.upper().replace("10", "T") for word in words)
            if any(is_near(word, reader.letters, reader.dice) for word in ranks):
                return True
        if not any(map(str.isalpha, text)):
            return "[" in text or any(map(str.isdigit, text))  # A bracket may open a list of rolls.

        die = r"\d\d?" if reader.joiner else r"\d"
        run_together = rf"(?<!\d)\d{{{reader.dice}}}(?!\d)"
        apart = rf"\b{die}(?:\W+{die}){{{reader.dice - 1}}}\b"
        if re.search(f"{run_together}|{apart}", text):
            return True
        not_years = (word for word in words if not re.search(r"(19|20)\d\d", word))
        return any(is_near(word, "".join(reader.faces), reader.dice) for word in not_years)

    def holds_data(self, cell: str) -> bool:
        """A name may be numbered, as `Die 1` is, but it has no word that is a roll."""
        words = split_words(without_decimals(cell[:LONG_TEXT]))
        is_roll = self.reader.dice > 1 and any(map(self.rolls_in, words))
        return is_roll or bool(self.rolls_in(cell))

    def rolls_in(self, cell: str) -> Rolls:
        """None at all, unless the cell is nothing but rolls."""
        try:
            return self.reader.rolls_in(without_decimals(cell[:LONG_TEXT]))
        except InputError:
            return []

    def is_die(self, cell: str) -> bool:
        return self.reader.in_digits(without_decimals(cell.strip())) in self.reader.faces

    def part_of(self, name: str) -> int | None:
        words = words_of(name)
        if not COUNTING_WORDS.isdisjoint(words):
            return None
        if not DIE_WORDS.isdisjoint(words) and any(map(str.isdecimal, words)):
            return DIE
        return None if ROLL_WORDS.isdisjoint(words) else ROLL

    def covers(self, names: Sequence[str]) -> bool:
        parts = [self.part_of(name) for name in names]
        return ROLL in parts or parts.count(DIE) == self.reader.dice

    def suggests_other_layout(self, remark: str) -> bool:
        """Under `id roll`, the first number of a row would be no roll."""
        words = set(words_of(remark))
        is_list_of_names = words <= OTHER_COLUMNS | self.our_words
        return is_list_of_names and not COUNTING_WORDS.isdisjoint(words)

    def choose_parts(self, names: Sequence[str], cells: Sequence[str]) -> Parts:
        parts = named_parts(
            names, cells, self, lambda cell: self.is_die(cell) or self.holds_data(cell)
        )
        dice = [column for column, part in enumerate(parts) if part == DIE]
        rolls = [column for column, part in enumerate(parts) if part == ROLL]
        if not (dice or rolls):
            # Names that are not ours will do if the row holds one roll, and no other.
            unknown = [column for column in range(len(names)) if not _is_count(names, column)]
            rolls = [column for column in unknown if self.rolls_in(cells[column])]
            singles = [column for column in unknown if self.is_die(cells[column])]
            dice = [column for column in singles if column not in rolls]
            if len(rolls) > 1 or (rolls and len(dice) == self.reader.dice):
                raise self._refusal(names, rolls, dice)
        elif not dice and all(self.is_die(cells[column]) for column in rolls):
            dice = rolls  # `Roll 1`, `Roll 2` and `Roll 3` may be the dice of one roll.

        if len(dice) == self.reader.dice:
            return [DIE if column in dice else None for column in range(len(names))]
        if not rolls:
            raise self._refusal(names, rolls, dice)
        return [ROLL if column in rolls else None for column in range(len(names))]

    def _refusal(self, names: Sequence[str], rolls: list[int], dice: list[int]) -> InputError:
        header = quote(",".join(names))
        problem = (
            f"the names {header} do not say which column is the roll, or which {self.reader.count}"
        )
        if not rolls:
            return InputError(f"{problem}: {self.remedy}")
        renamed = ["roll" if column in rolls else "x" for column in range(len(names))]
        with_rolls = word_list([quote(names[column]) for column in rolls[:30]], "and")
        return InputError(
            f"{problem}: to read the rolls under {with_rolls}, add {columns_flag(renamed)}"
        )

    def rows(self, layout: Layout) -> Rows[Rolls]:
        if layout.delimiter:
            return _RowsOfCells(self, layout, self._by_line)
        return _Lists(self.reader) if self._by_line else _BareRows(self.reader)


def _is_count(names: Sequence[str], column: int) -> bool:
    """pandas writes its index first, and with no name."""
    is_index = column == 0 and not key_of(names[0])
    return is_index or not COUNTING_WORDS.isdisjoint(words_of(names[column]))


def _patterns(reader: RollReader) -> tuple[str, str]:
    """For one die, and for a roll whose dice are run together. With many faces, neither matches."""
    die = "(?!)" if reader.joiner else f"[{''.join(reader.faces)}]"
    return die, die * reader.dice


class _BareRows(Rows[Rolls]):
    def __init__(self, reader: RollReader) -> None:
        self._parser = RollParser(reader)
        # Tidy rolls are matched in bulk, which is some tens of times as fast as the parser.
        die, roll = _patterns(reader)
        spaced_roll = f"{die}(?:[{WITHIN_A_ROLL}]{die}){{{reader.dice - 1}}}"
        self._tidy_lines = re.compile(f"(?:(?:{roll}|{spaced_roll})(?:\r\n?|\n))*".encode())
        self._tidy_rolls = re.compile(rf"(?:{roll}(?:[ ,;\t]++|\Z)){{1,{ROLLS_A_BATCH}}}")

    def read_line(self, text: str, line: int) -> Iterator[Rolls]:
        text = without_decimals(text)
        start = 0
        while self._parser.at_rest and (tidy := self._tidy_rolls.match(text, start)):
            yield split_words(tidy[0])
            start = tidy.end()
        rolls = self._parser.feed(text[start:])
        while batch := list(islice(rolls, ROLLS_A_BATCH)):
            yield batch

    def scan(self, lines: Lines, last_row: str) -> Rolls | None:
        tidy = self._tidy_lines.match(*lines.at_hand) if self._parser.at_rest else None
        if not tidy or not tidy[0]:
            return None
        rolls = tidy[0].translate(None, WITHIN_A_ROLL.encode()).decode().split()
        lines.offset = tidy.end()
        lines.number += len(rolls)
        return rolls

    def finish(self) -> None:
        self._parser.end_group()


class _Lists(_BareRows):
    """Each line is a list of its own, which may be empty if it has brackets."""

    def read_line(self, text: str, line: int) -> Iterator[Rolls]:
        rolls = list(chain.from_iterable(super().read_line(text, line)))
        self.finish()
        if rolls or re.search(r"\[.*\]", text):
            yield rolls

    def scan(self, lines: Lines, last_row: str) -> None:
        return None


class _RowsOfCells(Rows[Rolls]):
    def __init__(self, form: RollFormat, layout: Layout, by_line: bool) -> None:
        self._form = form
        self._reader = form.reader
        self._layout = layout
        self._by_line = by_line
        self._wanted = [column for column, part in enumerate(layout.parts) if part is not None]
        self._watched = [column for column in range(len(layout.names)) if self._must_watch(column)]

    def _must_watch(self, column: int) -> bool:
        """Whether a column that is left out might hold rolls that would then be dropped."""
        layout = self._layout
        if layout.is_named_by_user or column in self._wanted or _is_count(layout.names, column):
            return False
        if not SUMMARY_WORDS.isdisjoint(words_of(layout.names[column])):
            return False
        # A column that starts with a number of another length is one of numbers, such as a pot.
        first = without_decimals(layout.first_cells[column].strip())
        return not first.isdecimal() or len(first) == self._reader.dice

    def read_cells(self, cells: list[str], line: int) -> list[Rolls]:
        wanted = [without_decimals(cells[column]) for column in self._wanted]
        if all(map(is_empty, wanted)):
            raise InputError(f"the column {quote(self._layout.names[self._wanted[0]])} is empty")
        if DIE in self._layout.parts:
            rolls = [self._reader.joiner.join(map(str, self._reader.read(wanted)))]
        else:
            filled = [cell for cell in wanted if not is_empty(cell)]
            rolls = [roll for cell in filled for roll in self._reader.rolls_in(cell)]

        for column in self._watched:
            for roll in self._form.rolls_in(cells[column]):
                if self._dice_of(roll) not in map(self._dice_of, rolls):
                    raise self._other_roll(column, cells[column])
        return [rolls]

    def _dice_of(self, roll: str) -> list[str]:
        joiner = self._reader.joiner
        return sorted(roll.split(joiner) if joiner else roll)

    def _other_roll(self, column: int, cell: str) -> InputError:
        names = self._layout.names
        advice = f"to leave it out, add {columns_flag(self._renamed(None))}"
        if ROLL in self._layout.parts:
            advice = f"to read it too, add {columns_flag(self._renamed(column))}; {advice}"
        return other_data(names[column], cell, "rolls", advice)

    def _renamed(self, also_read: int | None) -> list[str]:
        """Names of ours for the same columns."""
        names = []
        for column, part in enumerate(self._layout.parts):
            if part == DIE:
                names.append(f"die{self._wanted.index(column) + 1}")
            else:
                names.append("roll" if part == ROLL or column == also_read else "x")
        return names

    def scan(self, lines: Lines, last_row: str) -> Rolls | None:
        if self._by_line:
            return None
        die, roll = _patterns(self._reader)
        cell = die if DIE in self._layout.parts else roll
        patterns = dict.fromkeys(self._wanted, rf"{cell}(?:\.0)?")
        # A watched cell must be empty, or have a letter that no roll has. Poker dice have A, J, K,
        # Q and T, and a number such as 4.21e+02 has an E.
        delimiter = re.escape(self._layout.delimiter)
        no_roll = (
            rf'(?=[^{delimiter}"/\r\n]*?[b-df-ilm-pr-su-zB-DF-ILM-PR-SU-Z:]|[{delimiter}"\r\n])'
        )
        patterns |= dict.fromkeys(self._watched, no_roll + ordinary_cell(self._layout))

        rows = take_rows(lines, self._layout, patterns)
        digits = "".join(map("".join, map(itemgetter(*self._wanted), rows))).replace(".0", "")
        return re.findall(roll, digits) or None
