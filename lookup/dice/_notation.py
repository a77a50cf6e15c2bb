"""Rolls as people write them. Once read, a roll is its faces, in the order written."""

from __future__ import annotations

from itertools import groupby, islice

from lookup._arguments import read_integer, wrong_type
from lookup._errors import InputError
from lookup._inputs import CLOSING, OPENING, SEPARATORS, as_list, is_iterable, iterated, plain
from lookup._wording import bad_token, number_text, quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from lookup._engine.protocol import Roll

TO_DIGITS = str.maketrans("⚀⚁⚂⚃⚄⚅", "123456", "\ufe0e\ufe0f")
BRACKETS = frozenset(OPENING + CLOSING)
NUMBERED_RANKS = {"11": "J", "12": "Q", "13": "K", "14": "A"}
LONGEST_RUN = 256
REMEMBERED = 1 << 14  # rolls, as they were written


def _is_gap(char: str) -> bool:
    return char.isspace() or char in SEPARATORS or char == "-"


class Notation:
    """For some number of dice and of faces."""

    def __init__(self, dice: int, faces: int, letters: str = "") -> None:
        """`letters` are the ranks of the cards that are printed on the faces, if any are."""
        self.dice, self.letters = dice, letters
        self._by_letter = dict(zip(letters, "123456789", strict=False))
        self.faces = tuple(map(str, range(1, faces + 1)))
        # With ten faces or more, digits that run together could mean two things.
        self.joiner = "" if faces < 10 else "-"
        example = tuple([min(face, faces) for face in (4, 2, 1, 3, 5, 6, 2, 1)[:dice]])
        self.example = self.joiner.join(map(str, example))
        self.expected = f"a roll such as {self.example!r} or {example}"
        self.count = f"{dice} dice" if dice > 1 else "1 die"
        self._known: dict[object, list[int]] = {}

    def in_digits(self, word: str) -> str:
        """A word of dice characters, or one that is all letters, as digits."""
        if self.letters:
            ranks = NUMBERED_RANKS.get(word) or word.upper().replace("10", "T")
            if not ranks.strip(self.letters):
                return "".join(map(self._by_letter.__getitem__, ranks))
        return word.translate(TO_DIGITS)

    def check_one_style(self, dice: list[str]) -> None:
        """Beside an ace, a 2 could be the second face, or a card that the dice lack."""
        if self.letters and len({die.translate(TO_DIGITS) in self.faces for die in dice}) > 1:
            raise self.not_a_roll(" ".join(dice))

    def listed(self, rolls: Any, most: int = 0) -> list[Any]:
        """Text is a pasted list. With `most`, they are players' rolls, whose order matters."""
        rolls = self.rolls_in(rolls) if isinstance(rolls, str) else rolls
        if most or isinstance(rolls, bytes):
            return as_list(rolls, "rolls", most)
        return list(rolls if isinstance(rolls, dict) else iterated(rolls, "a list of rolls", True))

    def rolls_in(self, text: str) -> list[str]:
        parser = RollParser(self)
        rolls = [roll for line in text.splitlines() for roll in parser.feed(line)]
        parser.end_group()
        if not rolls:
            raise InputError(f"the input is empty: expected a roll such as {self.example}")
        return rolls

    def read(self, roll: Any) -> list[int]:
        """The list may be shared, and must not be changed."""
        key = roll
        if type(roll).__name__ == "ndarray" and roll.shape == (self.dice,):
            key = roll.tolist() if roll.dtype.kind in "iu" else None
        if type(key) in (list, tuple) and len(key) == self.dice and set(map(type, key)) == {int}:
            key = tuple(key)
        elif not (type(key) is int or (type(key) is str and len(key) < LONGEST_RUN)):
            return self._parse(roll)
        if (faces := self._known.get(key)) is None:
            faces = self._parse(key)
            if len(self._known) < REMEMBERED:
                self._known[key] = faces
        return faces

    def read_some(self, dice: Any) -> list[int]:
        """Any number of dice, up to a whole roll."""
        dice = words = self._as_given(dice)
        if isinstance(dice, str):
            words = ["".join(run) for is_gap, run in groupby(dice, _is_gap) if not is_gap]
        is_run = isinstance(dice, str) and len(words) == 1 and not self.joiner
        count = len(self.in_digits(words[0]) if is_run else words)
        if count > self.dice:
            raise InputError(f"expected at most {self.count} to keep, found {count}")
        return Notation(count, len(self.faces), self.letters)._parse(dice) if count else []

    def _as_given(self, roll: Any) -> str | list[str]:
        """As text, or as the text of each die."""
        if isinstance(roll := plain(roll), dict | set | frozenset | bytes):
            raise wrong_type(self.expected, roll)
        if isinstance(roll, str) or not is_iterable(roll):
            return roll if isinstance(roll, str) else number_text(read_integer(roll, self.expected))
        dice = map(plain, islice(iterated(roll, self.expected), LONGEST_RUN))
        return [
            (die if isinstance(die, str) else number_text(read_integer(die, "a die")))
            for die in dice
        ]

    def _parse(self, roll: Roll) -> list[int]:
        if isinstance(dice := self._as_given(roll), str):
            first, *others = self.rolls_in(dice)
            if others:
                problem = f"expected 1 roll, found {1 + len(others)} in {quote(dice)}"
                raise InputError(problem, token=dice)
            return list(map(int, first.split(self.joiner) if self.joiner else first))
        for die in dice:
            if self.in_digits(die.strip()) not in self.faces:
                raise bad_token(die, f"is not a die: expected 1 to {len(self.faces)}")
        if len(dice) != self.dice:
            found = len(dice) if len(dice) < LONGEST_RUN else "more"
            raise InputError(f"expected {self.count}, found {found}")
        self.check_one_style([die.strip() for die in dice])
        return [int(self.in_digits(die.strip())) for die in dice]

    def not_a_roll(self, word: str) -> InputError:
        expected = f"{self.count} from 1 to {len(self.faces)}, such as {self.example}"
        expected += f", or all from {self.letters}" if self.letters else ""
        return bad_token(word, f"is not a roll: expected {expected}")


class RollParser:
    """Finds the rolls in lines of text. Only inside brackets may a roll run over a line."""

    def __init__(self, notation: Notation) -> None:
        self._notation, self._dice, self._depth = notation, notation.dice, 0
        self._start_group()

    def _start_group(self) -> None:
        """A group is single dice. The gaps between its rolls are unlike those within."""
        self._count, self._last_dice = 0, list[str]()
        self._within: set[str] = set()
        self._between: set[str] = set()

    def end_group(self) -> None:
        if self._count % self._dice:
            raise self._miscounted(str(self._count))
        self._start_group()

    def feed(self, line: str) -> Iterator[str]:
        gap = "\n"
        for is_gap, run in groupby(line, key=_is_gap):
            if is_gap:
                if not BRACKETS.isdisjoint(gap := "".join(run)):
                    self.end_group()
                    opened, closed = (sum(map(gap.count, marks)) for marks in (OPENING, CLOSING))
                    self._depth = max(0, self._depth + opened - closed)
                continue
            faces = self._notation.in_digits(text := "".join(islice(run, LONGEST_RUN)))
            is_die = faces in self._notation.faces
            is_run = len(faces) == self._dice and not self._notation.joiner
            is_run = is_run and set(faces).issubset(self._notation.faces)
            if not (is_die or is_run) or len(text) == LONGEST_RUN:
                raise self._notation.not_a_roll(text)
            if "-" in gap and not (is_die and self._count % self._dice):
                raise self._notation.not_a_roll("-" + text)
            if not is_die:
                self.end_group()
                yield faces
            elif self._add_die(gap, text):
                self._notation.check_one_style(dice := self._last_dice[-self._dice :])
                yield self._notation.joiner.join(map(self._notation.in_digits, dice))
            gap = ""
        if "-" in gap:
            raise self._notation.not_a_roll(line.strip())
        if not self._depth or self._count >= self._dice:
            self.end_group()

    def _add_die(self, gap: str, face: str) -> bool:
        """Whether it completes a roll."""
        if self._count:
            (self._within if self._count % self._dice else self._between).add(gap)
        self._count += 1
        self._last_dice = [*self._last_dice[-8:], face]
        if gap in self._within and gap in self._between:
            raise self._miscounted("more")
        return not self._count % self._dice

    def _miscounted(self, found: str) -> InputError:
        token = " ".join(self._last_dice).translate(TO_DIGITS)
        problem = f"expected {self._notation.count}, found {found} in {quote(token)}"
        return InputError(problem, token=token)

    @property
    def at_rest(self) -> bool:
        return not self._depth and not self._count
