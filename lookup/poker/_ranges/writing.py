"""From a set of hands back to a few words that name them."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, groupby, product
from math import comb
from typing import NamedTuple

from lookup._cards import RANKS, Deck, ids_of, names_of
from lookup.poker._ranges.holdem import ACE, HandClass, class_text, hands_of
from lookup.poker._ranges.omaha import (
    OMAHA_SIZE,
    SUFFIXES,
    fitting_hands,
    hands_by_suffix,
    omaha_classes,
)

SMALLEST_CLASS = 4  # hands, as AKs has


class Run(NamedTuple):
    """Neighbouring classes, such as A9s down to A6s."""

    top: HandClass
    bottom: HandClass

    def with_suits(self, suits: str) -> Run:
        return Run(self.top._replace(suits=suits), self.bottom._replace(suits=suits))


def shortest_parts(deck: Deck, hands: set[int]) -> Iterator[str]:
    """Words that name just these hands: whole classes, and then each hand that is left.

    This changes `hands`: those that the classes name are taken out of it.
    """
    is_omaha = next(iter(hands)).bit_count() == OMAHA_SIZE
    yield from _omaha_parts(hands) if is_omaha else _holdem_parts(deck, hands)
    for hand in sorted(hands, key=lambda each: ids_of(each)[::-1], reverse=True):
        yield "".join(names_of(hand))


def _holdem_parts(deck: Deck, left: set[int]) -> Iterator[str]:
    """The classes that lie within the hands. It leaves only the rest in `left`."""
    if len(left) == comb(len(deck.ids), 2):
        left.clear()
        yield "random"
    if len(left) < SMALLEST_CLASS:
        return

    pairs = [HandClass(rank, rank, "") for rank in range(ACE, -1, -1)]
    for run in _take_runs(pairs, left):
        yield _run_text(run)

    suited = _take_unpaired_runs("s", left)
    offsuit = _take_unpaired_runs("o", left)
    for run in suited:
        twin = run.with_suits("o")
        if twin in offsuit:  # One word with no suffix names both.
            offsuit.remove(twin)
            yield _run_text(run.with_suits(""))
        else:
            yield _run_text(run)
    for run in offsuit:
        yield _run_text(run)


def _take_unpaired_runs(suits: str, left: set[int]) -> list[Run]:
    runs = []
    for high in range(ACE, 0, -1):
        classes = [HandClass(high, low, suits) for low in reversed(range(high))]
        runs += _take_runs(classes, left)
    return runs


def _take_runs(classes: list[HandClass], left: set[int]) -> list[Run]:
    """The runs among these falling classes that `left` holds whole. Their hands are taken out."""

    def is_held(hand_class: HandClass) -> bool:
        return left.issuperset(hands_of(hand_class))

    runs = []
    for are_held, group in groupby(classes, is_held):
        if are_held:
            members = list(group)
            left.difference_update(*map(hands_of, members))
            runs.append(Run(top=members[0], bottom=members[-1]))
    return runs


def _run_text(run: Run) -> str:
    top, bottom = run
    if top == bottom:
        return class_text(top)
    is_pair = top.high == top.low
    highest_low = ACE if is_pair else top.high - 1
    if top.low == highest_low:
        return f"{class_text(bottom)}+"
    return f"{class_text(top)}-{class_text(bottom)}"


def _omaha_parts(hands: set[int]) -> Iterator[str]:
    """The widest patterns that lie within the hands. It leaves only the rest in `hands`."""
    all_ranks = {tuple(card // 4 for card in ids_of(hand)[::-1]) for hand in hands}
    whole_classes = {
        (ranks, suits)
        for ranks in all_ranks
        for suits in SUFFIXES
        if hands.issuperset(hands_by_suffix(ranks)[suits])
    }
    for size in range(OMAHA_SIZE + 1):  # a pattern that names fewer ranks is wider
        choices = {some for ranks, _ in whole_classes for some in combinations(ranks, size)}
        for named, suffix in product(sorted(choices, reverse=True), ("", "ds", "ss", "r")):
            fits = all(
                (ranks, suits) in whole_classes or not hands_by_suffix(ranks)[suits]
                for ranks, suits in omaha_classes(named, suffix)
            )
            if not fits:
                continue
            covered = fitting_hands.__wrapped__(named, suffix, 0)  # not worth remembering
            if not hands.isdisjoint(covered):
                hands.difference_update(covered)
                yield "".join(RANKS[rank] for rank in named).ljust(OMAHA_SIZE, "x") + suffix
