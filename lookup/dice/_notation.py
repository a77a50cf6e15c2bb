"""Rolls as people write them. Once read, a roll is its three digits, in the order written."""

from __future__ import annotations

from itertools import groupby

from lookup._base.errors import InputError, digits, integer, quote, wrong_type
from lookup._base.words import CLOSING, OPENING, is_near, is_separator, split_words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import SupportsIndex

    Roll = str | SupportsIndex | Iterable[str | SupportsIndex]

FACES = "123456"
TO_DIGITS = str.maketrans("⚀⚁⚂⚃⚄⚅", FACES, "\ufe0e\ufe0f")
EXPECTED = "a roll such as 421, '4 2 1' or (4, 2, 1)"


class RollParser:
    """Finds the rolls in lines of text. Only inside brackets may a roll run over a line."""

    def __init__(self) -> None:
        self._depth = 0
        self.pending: list[tuple[str, str]] = []  # single dice, each after the gap before it

    def feed(self, line: str) -> list[str]:
        rolls: list[str] = []
        depth, dice, gap = self._depth, self.pending.copy(), "\n"
        for is_gap, run in groupby(line, key=lambda char: char == "-" or is_separator(char)):
            text = "".join(run)
            if is_gap:
                gap = text
                opened, closed = (sum(map(gap.count, marks)) for marks in (OPENING, CLOSING))
                if opened or closed:
                    rolls += _grouped(dice)
                    depth, dice = max(0, depth + opened - closed), []
                continue
            faces = text.translate(TO_DIGITS)
            if faces.strip(FACES) or len(faces) not in (1, 3):
                raise _not_a_roll(text)
            if "-" in gap and not (len(faces) == 1 and len(dice) % 3):
                raise _not_a_roll("-" + text)
            if len(faces) == 1:
                dice.append((gap, faces))
            else:
                rolls += [*_grouped(dice), faces]
                dice = []
            gap = ""
        if "-" in gap:
            raise _not_a_roll(line.strip())
        if not depth or len(dice) >= 3:
            rolls += _grouped(dice)
            dice = []
        self._depth, self.pending = depth, dice
        return rolls

    def finish(self) -> None:
        _grouped(self.pending)

    @property
    def at_rest(self) -> bool:
        return not self._depth and not self.pending


def rolls_in(text: str) -> list[str]:
    parser = RollParser()
    rolls = [roll for line in text.splitlines() for roll in parser.feed(line)]
    parser.finish()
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
    if hasattr(roll, "__iter__"):
        dice = [die if isinstance(die, str) else digits(integer(die, "a die")) for die in roll]
        for die in dice:
            if die.strip().translate(TO_DIGITS) not in tuple(FACES):
                raise InputError(f"{quote(die)} is not a die: expected 1 to 6", token=die)
        if len(dice) != 3:
            raise InputError(f"expected 3 dice, found {len(dice)}")
        return "".join(die.strip() for die in dice).translate(TO_DIGITS)
    return read_roll(digits(integer(roll, EXPECTED)))


def near_rolls(line: str) -> bool:
    """Whether a line might be rolls with a typo, and so must not be skipped as a title."""
    words = [word.replace("-", "") for word in split_words(line.translate(TO_DIGITS))]
    if any(map(str.isdigit, words)) and not any(map(str.isalpha, line)):
        return True
    triples = ("".join(words[start : start + 3]) for start in range(len(words)))
    return any(
        is_near(word, FACES, 3) or (len(word) == 3 and word.isdigit())
        for word in (*words, *triples)
    )


def _grouped(dice: list[tuple[str, str]]) -> list[str]:
    """Single dice in threes. Several rolls need a gap between them unlike those within them."""
    within = {gap for index, (gap, _) in enumerate(dice) if index % 3}
    between = {gap for gap, _ in dice[3::3]}
    faces = "".join(face for _, face in dice)
    if len(dice) % 3 or within & between:
        token = " ".join(faces)
        raise InputError(f"expected 3 dice, found {len(dice)} in {quote(token)}", token=token)
    return [faces[start : start + 3] for start in range(0, len(faces), 3)]


def _not_a_roll(word: str) -> InputError:
    return InputError(
        f"{quote(word)} is not a roll: expected 3 dice from 1 to 6, such as 421", token=word
    )
