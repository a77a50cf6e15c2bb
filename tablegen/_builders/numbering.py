"""Asks a judge about every hand, and numbers its keys from 1. Every game goes through here."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cmp_to_key
from itertools import pairwise
from reprlib import repr as short
from typing import Any, Generic, TypeVar

from lookup._errors import InputError, printable, quote
from tablegen._rules.protocol import Verdict

Hand = TypeVar("Hand")

MAX_STRENGTHS = 0xFFFF
MAX_CATEGORIES = 256


@dataclass(frozen=True)
class Numbering(Generic[Hand]):
    verdicts: dict[Hand, Verdict | None]
    strengths: dict[Hand, int]  # 0 for a hand that does not qualify
    examples: list[Hand]  # one hand of each strength, weakest first
    categories: list[str]  # of each strength

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(self.categories))


def number_keys(
    game: str,
    judge: Callable[[Hand], Verdict | None],
    hands: Iterable[Hand],
    shown: Callable[[Hand], str],
    all_qualify: bool = True,
) -> Numbering[Hand]:
    def fault(problem: str, hand: Hand) -> InputError:
        return InputError(f"the judge of {game} {printable(problem)}", token=shown(hand))

    def ask(hand: Hand) -> Verdict | None:
        try:
            verdict = judge(hand)
        except Exception as error:
            raise fault(f"failed on {shown(hand)}: {_named(error)}", hand) from error
        if verdict is None and not all_qualify:
            return None
        if not (isinstance(verdict, tuple | list) and len(verdict) == 2 and _is_name(verdict[0])):
            problem = "expected (category, key), with the category as text"
            raise fault(f"gave {short(verdict)} for {shown(hand)}: {problem}", hand)
        return str.__str__(verdict[0]), verdict[1]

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

    verdicts = {hand: ask(hand) for hand in hands}
    keys: dict[Hand, Any] = {hand: verdict[1] for hand, verdict in verdicts.items() if verdict}
    names = {hand: verdict[0] for hand, verdict in verdicts.items() if verdict}
    in_order = sorted(keys, key=cmp_to_key(compare))
    strengths, examples = dict.fromkeys(verdicts, 0) | {in_order[0]: 1}, in_order[:1]
    for lower, hand in pairwise(in_order):
        order = compare(lower, hand)
        if order > 0:
            raise fault(f"gave keys in no one order, as for {shown(lower)} and {shown(hand)}", hand)
        if order:
            examples.append(hand)
        elif names[lower] != names[hand]:
            both = (
                f"{shown(lower)} is {quote(names[lower])}, and {shown(hand)} {quote(names[hand])}"
            )
            raise fault(f"gave one key to two categories: {both}", hand)
        strengths[hand] = len(examples)

    numbering = Numbering(verdicts, strengths, examples, [names[hand] for hand in examples])
    for count, most, what in (
        (len(examples), MAX_STRENGTHS, "different keys"),
        (len(numbering.names), MAX_CATEGORIES, "categories"),
    ):
        if count > most:
            raise InputError(f"the judge of {game} gave {count:,} {what}; a table holds {most:,}")
    return numbering


def _is_name(category: object) -> bool:
    if not isinstance(category, str):
        return False
    return bool(category) and not any(
        char == "\0" or "\ud800" <= char < "\ue000" for char in category
    )


def _named(error: Exception) -> str:
    return f"{type(error).__name__}: {str(error)[:200]}"
