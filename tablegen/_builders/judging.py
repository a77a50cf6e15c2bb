"""Asking a judge about hands, and checking each of its answers.

A judge may be a user's function, so nothing that it returns is trusted. A *verdict* is what it
returns, and an *answer* is a verdict that has been checked.
"""

import re
import reprlib
from collections.abc import Callable, Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass
from math import isnan
from typing import Generic, NamedTuple, TypeVar

from lookup._arguments import read_count
from lookup._errors import InputError
from lookup._tables.cards import MAX_POINTS
from lookup._wording import printable
from tablegen._rules.verdicts import Key

Hand = TypeVar("Hand")

# A table holds a category's name in UTF-8, and ends it with a zero byte.
USABLE_CATEGORY = re.compile(r"[^\0\ud800-\udfff]+")
LONGEST_QUOTED_ERROR = 200


class Answer(NamedTuple):
    category: str
    key: Key
    points: int | None


@dataclass(frozen=True)
class Judge(Generic[Hand]):
    """A game's judge, with what a message needs in order to blame it."""

    game: str
    function: Callable[[Hand], object]
    show: Callable[[Hand], str]  # This writes a hand for a message.
    may_decline: bool = False  # If so, it may return None for a hand that does not qualify.

    def call(self, hand: Hand) -> object:
        """Return the verdict, unchecked. If the judge fails, the error names the hand."""
        try:
            return self.function(hand)
        except Exception as error:
            problem = f"failed on {self.show(hand)}: {error_text(error)}"
            raise self.fault(problem, hand) from error

    def fault(self, problem: str, hand: Hand) -> InputError:
        return InputError(f"the judge of {self.game} {printable(problem)}", token=self.show(hand))


def ask_about(judge: Judge[Hand], hands: Iterable[Hand]) -> dict[Hand, Answer | None]:
    """Return the answer for each hand, in their order. It is None where the judge declines."""
    answers: dict[Hand, Answer | None] = {}
    for hand in hands:
        verdict = judge.call(hand)
        if verdict is None and judge.may_decline:
            answers[hand] = None
        else:
            answers[hand] = _read_verdict(judge, hand, verdict)

    _refuse_missing_points(judge, answers)
    return answers


def _read_verdict(judge: Judge[Hand], hand: Hand, verdict: object) -> Answer:
    if not (
        isinstance(verdict, tuple | list)
        and len(verdict) in (2, 3)
        and isinstance(verdict[0], str)
        and USABLE_CATEGORY.fullmatch(verdict[0])
    ):
        problem = f"gave {reprlib.repr(verdict)} for {judge.show(hand)}"
        forms = "(category, key) or (category, key, points), with the category as text"
        raise judge.fault(f"{problem}: expected {forms}", hand)

    category, key, *rest = verdict
    points = _read_points(judge, hand, rest[0]) if rest else None
    # This gives plain text for a subclass of str too, where str() may give an enum member's name.
    category = str.__str__(category)
    return Answer(category, read_key(judge, hand, key), points)


def _read_points(judge: Judge[Hand], hand: Hand, points: object) -> int:
    try:
        return read_count(points, "points", 0, MAX_POINTS)
    except (InputError, TypeError) as error:
        problem = f"gave {reprlib.repr(points)} points for {judge.show(hand)}: {error}"
        raise judge.fault(problem, hand) from None


def read_key(judge: Judge[Hand], hand: Hand, key: Key) -> Key:
    """Return a copy of the key, since a judge may fill the same list again for its next hand."""
    try:
        return _copy_key(key)
    except ValueError as error:
        culprit = f"{reprlib.repr(key)} for {judge.show(hand)}"
        problem = f"gave keys that cannot be compared: {culprit} ({error})"
        raise judge.fault(problem, hand) from None


def _copy_key(key: Key) -> Key:
    kind = type(key)
    if kind in (tuple, list):
        # Most parts of keys are integers, which need no call.
        return kind([part if type(part) is int else _copy_key(part) for part in key])
    if isinstance(key, float) and isnan(key):
        raise ValueError("NaN has no place in an order")

    has_no_order = kind.__lt__ is object.__lt__ and kind.__gt__ is object.__gt__  # type: ignore[operator]
    if has_no_order:
        return key  # Such a part may be equal only to itself, so that copies would not tie.
    try:
        return deepcopy(key)
    except TypeError:
        return key


def _refuse_missing_points(judge: Judge[Hand], answers: Mapping[Hand, Answer | None]) -> None:
    """Refuse a judge that gives points for only some hands."""
    scored = []
    unscored = []
    for hand, answer in answers.items():
        if answer and answer.points is not None:
            scored.append(hand)
        elif answer:
            unscored.append(hand)

    if scored and unscored:
        problem = f"gave points for {judge.show(scored[0])}, but none for {judge.show(unscored[0])}"
        raise judge.fault(problem, unscored[0])


def error_text(error: Exception) -> str:
    """Return the kind and the message of an error that a user's code raised."""
    return f"{type(error).__name__}: {str(error)[:LONGEST_QUOTED_ERROR]}"
