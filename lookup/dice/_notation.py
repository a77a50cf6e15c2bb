"""Rolls as people write them. Once read, a roll is its three digits, in the order written."""

from __future__ import annotations

from itertools import groupby, islice

from lookup._base.errors import InputError, digits, integer, quote, wrong_type
from lookup._base.iterables import is_iterable, iterated
from lookup._base.words import CLOSING, OPENING, SEPARATORS, WHITE_SPACE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import SupportsIndex

    Roll = str | SupportsIndex | Iterable[str | SupportsIndex]

FACES = "123456"
TO_DIGITS = str.maketrans("⚀⚁⚂⚃⚄⚅", FACES, "\ufe0e\ufe0f")
GAPS = frozenset(SEPARATORS + WHITE_SPACE + "-")
BRACKETS = frozenset(OPENING + CLOSING)
LONGEST_RUN = 256
EXPECTED = "a roll such as 421, '4 2 1' or (4, 2, 1)"


class RollParser:
    """Finds the rolls in lines of text. Only inside brackets may a roll run over a line."""

    def __init__(self) -> None:
        self._depth = 0
        self._start_group()

    def _start_group(self) -> None:
        """A group is single dice, in threes. The gaps between its rolls are unlike those within."""
        self._count, self._last_dice = 0, ""
        self._within: set[str] = set()
        self._between: set[str] = set()

    def end_group(self) -> None:
        if self._count % 3:
            raise self._not_in_threes(str(self._count))
        if self._count:
            self._start_group()

    def feed(self, line: str) -> Iterator[str]:
        gap = "\n"
        for is_gap, run in groupby(line, key=GAPS.__contains__):
            text = "".join(islice(run, LONGEST_RUN))
            if is_gap:
                gap = text
                while more := "".join(islice(run, LONGEST_RUN)):
                    gap += more
                if not BRACKETS.isdisjoint(gap):
                    self.end_group()
                    opened, closed = (sum(map(gap.count, marks)) for marks in (OPENING, CLOSING))
                    self._depth = max(0, self._depth + opened - closed)
                continue
            faces = text.translate(TO_DIGITS)
            if faces.strip(FACES) or len(faces) not in (1, 3) or len(text) == LONGEST_RUN:
                raise _not_a_roll(text)
            if "-" in gap and not (len(faces) == 1 and self._count % 3):
                raise _not_a_roll("-" + text)
            if len(faces) == 3:
                self.end_group()
                yield faces
            elif self._add_die(gap, faces):
                yield self._last_dice[-3:]
            gap = ""
        if "-" in gap:
            raise _not_a_roll(line.strip())
        if not self._depth or self._count >= 3:
            self.end_group()

    def _add_die(self, gap: str, face: str) -> bool:
        """Whether it completes a roll."""
        if self._count:
            (self._within if self._count % 3 else self._between).add(gap)
        self._count += 1
        self._last_dice = self._last_dice[-8:] + face
        if gap in self._within and gap in self._between:
            raise self._not_in_threes("more")
        return not self._count % 3

    def _not_in_threes(self, found: str) -> InputError:
        token = " ".join(self._last_dice)
        return InputError(f"expected 3 dice, found {found} in {quote(token)}", token=token)

    @property
    def at_rest(self) -> bool:
        return not self._depth and not self._count


def rolls_in(text: str) -> list[str]:
    parser = RollParser()
    rolls = [roll for line in text.splitlines() for roll in parser.feed(line)]
    parser.end_group()
    if not rolls:
        raise InputError("the input is empty: expected a roll such as 421")
    return rolls


def read_roll(roll: Roll) -> str:
    if isinstance(roll, str):
        first, *others = rolls_in(roll)
        if others:
            problem = f"expected 1 roll, found {1 + len(others)} in {quote(roll)}"
            raise InputError(problem, token=roll)
        return first
    if isinstance(roll, dict | set | frozenset | bytes):
        raise wrong_type(EXPECTED, roll)
    if is_iterable(roll):
        items = islice(iterated(roll, EXPECTED), LONGEST_RUN)
        dice = [die if isinstance(die, str) else digits(integer(die, "a die")) for die in items]
        for die in dice:
            if die.strip().translate(TO_DIGITS) not in tuple(FACES):
                raise InputError(f"{quote(die)} is not a die: expected 1 to 6", token=die)
        if len(dice) != 3:
            raise InputError(
                f"expected 3 dice, found {len(dice) if len(dice) < LONGEST_RUN else 'more'}"
            )
        return "".join(die.strip() for die in dice).translate(TO_DIGITS)
    return read_roll(digits(integer(roll, EXPECTED)))


def _not_a_roll(word: str) -> InputError:
    return InputError(
        f"{quote(word)} is not a roll: expected 3 dice from 1 to 6, such as 421", token=word
    )
