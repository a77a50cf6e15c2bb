"""Finds the rolls in text, such as "421 654", "4-2-1, 6-5-4" or "[[4, 2, 1], [6, 5, 4]]".

A word is a whole roll or a single die. Single dice side by side make a *group*, which ends at a
bracket, at a whole roll, or at the end of the line. A group may hold several rolls, but only if the
gaps between its rolls are unlike those within a roll; otherwise a stray die would shift them all.
"""

from __future__ import annotations

from itertools import groupby, islice

from lookup._errors import InputError
from lookup._inputs import CLOSING, OPENING
from lookup._wording import quote
from lookup.dice._notation import LONGEST_WORD, TO_DIGITS, Notation, is_gap

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Iterator

BRACKETS = frozenset(OPENING + CLOSING)
QUOTED_DICE = 9  # A message shows so many of the latest dice, which is more than any roll has.


class RollParser:
    """It is fed one line at a time. Only inside brackets may a roll run over the end of a line."""

    def __init__(self, notation: Notation) -> None:
        self._notation = notation
        self._open_brackets = 0
        self._start_group()

    @property
    def at_rest(self) -> bool:
        """Whether nothing that it has read affects the next line."""
        return not self._open_brackets and not self._dice_in_group

    def feed(self, line: str) -> Iterator[str]:
        """Each roll that the line completes, in digits."""
        gap = "\n"
        for is_a_gap, chars in groupby(line, key=is_gap):
            if is_a_gap:
                gap = "".join(chars)
                self._note_brackets(gap)
                continue
            roll = self._read_word(gap, "".join(islice(chars, LONGEST_WORD)))
            if roll:
                yield roll
            gap = ""
        if "-" in gap:
            raise self._notation.not_a_roll(line.strip())
        if not self._open_brackets or self._dice_in_group >= self._notation.dice:
            self.end_group()

    def end_group(self) -> None:
        if self._is_within_roll():
            raise self._miscounted(str(self._dice_in_group))
        self._start_group()

    def _start_group(self) -> None:
        self._dice_in_group = 0
        self._latest_dice: list[str] = []
        self._gaps_within_rolls: set[str] = set()
        self._gaps_between_rolls: set[str] = set()

    def _is_within_roll(self) -> bool:
        return self._dice_in_group % self._notation.dice != 0

    def _note_brackets(self, gap: str) -> None:
        if BRACKETS.isdisjoint(gap):
            return
        self.end_group()
        opened = sum(map(gap.count, OPENING))
        closed = sum(map(gap.count, CLOSING))
        self._open_brackets = max(0, self._open_brackets + opened - closed)

    def _read_word(self, gap_before: str, word: str) -> str | None:
        """The roll that a word is, or completes."""
        notation = self._notation
        digits = notation.in_digits(word)
        is_die = digits in notation.faces
        if not (is_die or notation.is_whole_roll(digits)) or len(word) == LONGEST_WORD:
            raise notation.not_a_roll(word)
        # Anywhere but between two dice of a roll, a dash may be a minus sign.
        if "-" in gap_before and not (is_die and self._is_within_roll()):
            raise notation.not_a_roll("-" + word)
        if not is_die:
            self.end_group()
            return digits

        self._add_die(gap_before, word)
        if self._is_within_roll():
            return None
        dice = self._latest_dice[-notation.dice :]
        notation.check_one_style(dice)
        return notation.joiner.join(map(notation.in_digits, dice))

    def _add_die(self, gap_before: str, die: str) -> None:
        if self._is_within_roll():
            self._gaps_within_rolls.add(gap_before)
        elif self._dice_in_group:
            self._gaps_between_rolls.add(gap_before)
        self._dice_in_group += 1
        self._latest_dice = [*self._latest_dice, die][-QUOTED_DICE:]
        if gap_before in self._gaps_within_rolls and gap_before in self._gaps_between_rolls:
            raise self._miscounted("more")

    def _miscounted(self, count: str) -> InputError:
        token = " ".join(self._latest_dice).translate(TO_DIGITS)
        problem = f"expected {self._notation.count}, found {count} in {quote(token)}"
        return InputError(problem, token=token)
