"""From rules to tables. Every game's judge is asked about each hand here, and its keys numbered."""

import re
from array import array
from collections.abc import Callable, Iterable
from copy import deepcopy
from functools import cmp_to_key
from itertools import pairwise
from math import isnan
from reprlib import repr as short
from typing import Any, Generic, NamedTuple, TypeVar

from lookup._arguments import read_count
from lookup._errors import InputError
from lookup._tables.cards import MAX_POINTS
from lookup._wording import printable, quote
from tablegen._rules import Verdict

Hand = TypeVar("Hand")
Judge = Callable[[Any], Verdict | None]
Report = Callable[[str, float], None]  # told what a long build is doing, and the share done

LIMITS = {"different keys": 0xFFFF, "categories": 256}
ALL_PAIRS_UP_TO = 300
USABLE_NAME = r"[^\0\ud800-\udfff]+"  # a table holds it in UTF-8, up to a zero byte


class Recipe(NamedTuple):
    """The rules are judged, and any fault in them is found, by the time of the fingerprint."""

    name: str
    fingerprint: Callable[[], bytes]
    build: Callable[[Report], bytes]
    source: str = ""  # what names it to `tablegen build`, if anything does


class Numbering(NamedTuple, Generic[Hand]):
    verdicts: dict[Hand, Verdict | None]
    strengths: dict[Hand, int]  # 0 for a hand that does not qualify
    examples: list[Hand]  # one hand of each strength, weakest first
    categories: list[str]  # of each strength
    points: list[int]  # of each strength; none, if the judge gives none

    @property
    def decided(self) -> tuple[object, ...]:
        """For a fingerprint, which is the same as ever for a game with no points."""
        return self.strengths, self.categories, *[self.points] * bool(self.points)

    def sections(self, **others: Any) -> dict[str, Any]:
        """The names of the categories; and by strength, an index into them, and any points."""
        index = {name: at for at, name in enumerate(dict.fromkeys(self.categories))}
        found = {"names": array("B", "\0".join(index).encode())}
        found |= {"categories": array("B", map(index.__getitem__, self.categories)), **others}
        return found | ({"points": array("H", self.points)} if self.points else {})


def number_keys(
    game: str, judge: Judge, hands: Iterable[Hand], shown: Callable[..., str], strict: bool = True
) -> Numbering[Hand]:
    """Unless it is `strict`, the judge may give None for a hand that does not qualify."""

    def fault(problem: str, hand: Hand) -> InputError:
        return InputError(f"the judge of {game} {printable(problem)}", token=shown(hand))

    def ask(hand: Hand) -> Verdict | None:
        try:
            verdict = judge(hand)
        except Exception as error:
            raise fault(f"failed on {shown(hand)}: {_named(error)}", hand) from error
        if verdict is None and not strict:
            return None
        name = verdict[0] if isinstance(verdict, tuple | list) and len(verdict) in (2, 3) else None
        if not (verdict and isinstance(name, str) and re.fullmatch(USABLE_NAME, name)):
            forms = "(category, key) or (category, key, points), with the category as text"
            raise fault(f"gave {short(verdict)} for {shown(hand)}: expected {forms}", hand)
        for points in verdict[2:]:
            try:
                worth[hand] = read_count(points, "points", 0, MAX_POINTS)
            except (InputError, TypeError) as error:
                problem = f"gave {short(points)} points for {shown(hand)}: {error}"
                raise fault(problem, hand) from None
        try:
            return str.__str__(verdict[0]), _snapshot(verdict[1])
        except ValueError as error:
            problem = f"gave keys that cannot be compared: {short(verdict[1])} for {shown(hand)}"
            raise fault(f"{problem} ({error})", hand) from None

    def compare(one: Hand, other: Hand) -> int:
        a, b = keys[one], keys[other]
        try:
            order = -1 if a < b else 1 if b < a else 0
            # NaN and sets are neither less nor more, yet unequal.
            if order or a == b or not any("__eq__" in vars(kind) for kind in type(a).__mro__[:-1]):
                return order
            why = "neither is higher, and they are not equal"
        except Exception as error:
            why = _named(error)
        both = f"{short(a)} for {shown(one)}, and {short(b)} for {shown(other)}"
        raise fault(f"gave keys that cannot be compared: {both} ({why})", one)

    worth: dict[Hand, int] = {}
    verdicts = {hand: ask(hand) for hand in hands}
    for hand in (hand for hand in verdicts if worth and hand not in worth):
        raise fault(f"gave points for {shown(next(iter(worth)))}, but none for {shown(hand)}", hand)
    keys: dict[Hand, Any] = {hand: verdict[1] for hand, verdict in verdicts.items() if verdict}
    names = {hand: verdict[0] for hand, verdict in verdicts.items() if verdict}
    in_order = sorted(keys, key=cmp_to_key(compare))
    strengths, examples = dict.fromkeys(verdicts, 0) | {in_order[0]: 1}, in_order[:1]
    for lower, hand in pairwise(in_order):
        if compare(lower, hand):
            examples.append(hand)
        elif names[lower] != names[hand]:
            both = (f"{shown(each)} is {quote(names[each])}" for each in (lower, hand))
            raise fault(f"gave one key to two categories: {', and '.join(both)}", hand)
        elif worth.get(lower) != worth.get(hand):
            worths = f"{shown(lower)} is worth {worth[lower]}, and {shown(hand)} {worth[hand]}"
            raise fault(f"gave one key to hands of different points: {worths}", hand)
        strengths[hand] = len(examples)

    # Sorting finds no circle, such as rock, paper and scissors. Among many keys, try a sample.
    top = len(examples)
    sample = {0, 1, top - 1, *(top >> shift for shift in range(1, 16, 2))}
    gaps = range(top) if top <= ALL_PAIRS_UP_TO else sample
    pairs = [pair for gap in gaps for pair in zip(examples, examples[gap:], strict=False)]
    # Keys that each tie with the last may still drift apart.
    for lower, hand in pairs + [(examples[strengths[hand] - 1], hand) for hand in in_order]:
        if compare(hand, lower) != (strengths[hand] > strengths[lower]):
            raise fault(f"gave keys in no one order, as for {shown(lower)} and {shown(hand)}", hand)

    points = [worth[hand] for hand in examples if worth]
    numbering = Numbering(verdicts, strengths, examples, [names[hand] for hand in examples], points)
    counts = {"different keys": len(examples), "categories": len(set(numbering.categories))}
    for what, most in LIMITS.items():
        if (count := counts[what]) > most:
            raise InputError(f"the judge of {game} gave {count:,} {what}; a table holds {most:,}")
    return numbering


def _snapshot(key: Any) -> Any:
    """A judge may fill the same list again for its next hand."""
    if type(key) in (tuple, list):
        return type(key)([item if type(item) is int else _snapshot(item) for item in key])
    if isinstance(key, float) and isnan(key):
        raise ValueError("NaN has no place in an order")
    if type(key).__lt__ is object.__lt__ and type(key).__gt__ is object.__gt__:  # type: ignore[operator]
        return key  # it can only be equal by being itself
    try:
        return deepcopy(key)
    except TypeError:
        return key


def _named(error: Exception) -> str:
    return f"{type(error).__name__}: {str(error)[:200]}"
