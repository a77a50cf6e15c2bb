"""Rolls as users pass them: text, numbers or sequences. Once read, a roll is a list of its faces,
in the order written."""

from __future__ import annotations

from itertools import groupby, islice

from lookup._arguments import read_integer, wrong_type
from lookup._errors import InputError
from lookup._inputs import as_list, is_iterable, iterated, plain
from lookup._wording import bad_token, number_text, quote
from lookup.dice._notation import LONGEST_WORD, Notation, is_gap
from lookup.dice._parser import RollParser

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from typing import Any

    from lookup._engine.protocol import Roll

REMEMBERED_ROLLS = 1 << 14


class RollReader(Notation):
    """Reads the rolls of one game."""

    def __init__(self, dice: int, faces: int, letters: str = "") -> None:
        super().__init__(dice, faces, letters)
        self._remembered: dict[object, list[int]] = {}

    def read(self, roll: object) -> list[int]:
        """The faces of one roll. The list is remembered, so it must not be changed."""
        key = self._key_of(roll)
        if key is None:
            return self._parse(roll)
        faces = self._remembered.get(key)
        if faces is None:
            faces = self._parse(key)
            if len(self._remembered) < REMEMBERED_ROLLS:
                self._remembered[key] = faces
        return faces

    def read_some(self, dice: object, purpose: str = " to keep") -> list[int]:
        """The faces of any number of dice, up to a whole roll."""
        written = self._as_text(dice)
        count = self._count_dice(written) if isinstance(written, str) else len(written)
        if count > self.dice:
            raise InputError(f"expected at most {self.count}{purpose}, found {count}")
        if not count:
            return []
        return _SomeDice(count, len(self.faces), self.letters)._parse(written)

    def in_any_order(self, rolls: object) -> list[Roll]:
        """The items of any collection of rolls, a set or the keys of a dict included."""
        if isinstance(rolls, str):
            return [*self.rolls_in(rolls)]
        if isinstance(rolls, bytes):
            raise wrong_type("a list of rolls", rolls)
        if isinstance(rolls, dict):
            return list(rolls)
        return list(iterated(rolls, "a list of rolls", any_order=True))

    def in_order(self, rolls: object, most: int) -> list[Roll]:
        """The items of a collection whose order matters, such as players' rolls."""
        return as_list(self.rolls_in(rolls) if isinstance(rolls, str) else rolls, "rolls", most)

    def rolls_in(self, text: str) -> list[str]:
        """Each roll of a pasted list, in digits."""
        parser = RollParser(self)
        rolls = [roll for line in text.splitlines() for roll in parser.feed(line)]
        parser.end_group()
        if not rolls:
            raise InputError(f"the input is empty: expected a roll such as {self.example}")
        return rolls

    def _key_of(self, roll: object) -> object:
        """A small value to remember a roll by, if it has a usual form; otherwise None.

        The types must be exact, since 1.0 and True equal 1 and yet are no dice.
        """
        if type(roll) is int or (type(roll) is str and len(roll) < LONGEST_WORD):
            return roll
        if type(roll).__name__ == "ndarray":
            roll = self._integers_of(roll)
        if type(roll) is not list and type(roll) is not tuple:
            return None
        are_dice = len(roll) == self.dice and set(map(type, roll)) == {int}
        return tuple(roll) if are_dice else None

    def _integers_of(self, array: Any) -> object:
        is_one_roll = array.shape == (self.dice,) and array.dtype.kind in "iu"
        return array.tolist() if is_one_roll else None

    def _as_text(self, roll: object) -> str | list[str]:
        """The text of a whole roll, or that of each die."""
        roll = plain(roll)
        if isinstance(roll, str):
            return roll
        if isinstance(roll, dict | set | frozenset | bytes):
            raise wrong_type(self.expected, roll)
        if not is_iterable(roll):
            return number_text(read_integer(roll, self.expected))
        dice = []
        for item in islice(iterated(roll, self.expected), LONGEST_WORD):
            die = plain(item)
            dice.append(die if isinstance(die, str) else number_text(read_integer(die, "a die")))
        return dice

    def _count_dice(self, text: str) -> int:
        words = ["".join(chars) for is_a_gap, chars in groupby(text, is_gap) if not is_a_gap]
        if len(words) == 1 and not self.joiner:  # The dice are run together.
            return len(self.in_digits(words[0]))
        return len(words)

    def _parse(self, roll: object) -> list[int]:
        written = self._as_text(roll)
        return self._parse_text(written) if isinstance(written, str) else self._parse_dice(written)

    def _parse_text(self, text: str) -> list[int]:
        rolls = self.rolls_in(text)
        if len(rolls) > 1:
            raise InputError(f"expected 1 roll, found {len(rolls)} in {quote(text)}", token=text)
        digits = rolls[0].split(self.joiner) if self.joiner else rolls[0]
        return [int(face) for face in digits]

    def _parse_dice(self, written: list[str]) -> list[int]:
        for die in written:
            if self.in_digits(die.strip()) not in self.faces:
                raise bad_token(die, f"is not a die: expected 1 to {len(self.faces)}")
        if len(written) != self.dice:
            count = len(written) if len(written) < LONGEST_WORD else "more"
            raise InputError(f"expected {self.count}, found {count}")
        dice = [die.strip() for die in written]
        self.check_one_style(dice)
        return [int(self.in_digits(die)) for die in dice]


class _SomeDice(RollReader):
    """Reads however many dice were written, so its message must not ask for that number."""

    def not_a_roll(self, word: str) -> InputError:
        expected = f"dice from 1 to {len(self.faces)}"
        if self.letters:
            expected += f", or all from {self.letters}"
        if self.joiner:
            expected += ", with a space or a dash between them"
        return bad_token(word, f"is not a roll: expected {expected}")
