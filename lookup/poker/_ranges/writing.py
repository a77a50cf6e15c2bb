"""From a set of hands back to a few words that name them."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, groupby, product
from math import comb

from lookup._cards import RANKS, Deck, ids_of, names_of
from lookup.poker._ranges.holdem import ACE, HandClass, class_text, hands_of
from lookup.poker._ranges.omaha import (
    OMAHA_SIZE,
    SUFFIXES,
    fitting_hands,
    hands_by_suffix,
    omaha_classes,
)


def shortest_parts(deck: Deck, hands: set[int]) -> Iterator[str]:
    """Words that name just these hands: whole classes, and then each hand that is left."""
    is_omaha = next(iter(hands)).bit_count() == OMAHA_SIZE
    yield from _omaha_parts(hands) if is_omaha else _holdem_parts(deck, hands)
    for hand in sorted(hands, key=lambda each: ids_of(each)[::-1], reverse=True):
        yield "".join(names_of(hand))


def _holdem_parts(deck: Deck, left: set[int]) -> Iterator[str]:
    """The classes that lie within the hands. It leaves only the rest in `left`."""
    hands = set(left)
    if len(hands) == comb(len(deck.ids), 2):
        left.clear()
        yield "random"
    if len(left) < 4:
        return

    def runs(shapes: list[HandClass]) -> list[tuple[int, int, int]]:
        """Each is the higher card, and the highest and lowest of the other."""
        found = []
        for whole, group in groupby(shapes, lambda shape: hands.issuperset(hands_of(shape))):
            if whole:
                run = list(group)
                left.difference_update(*map(hands_of, run))
                found.append((run[0].high, run[0].low, run[-1].low))
        return found

    ranks = range(ACE, -1, -1)
    for _, top, bottom in runs([HandClass(rank, rank, "") for rank in ranks]):
        yield _span(HandClass(top, top, ""), HandClass(bottom, bottom, ""), reaches_top=top == ACE)
    rows = [[(high, low) for low in ranks[-high:]] for high in ranks[:-1]]
    suited, offsuit = (
        [run for row in rows for run in runs([HandClass(*pair, suits) for pair in row])]
        for suits in "so"
    )
    for high, top, bottom in suited + [run for run in offsuit if run not in suited]:
        if (high, top, bottom) not in suited:
            suits = "o"
        elif (high, top, bottom) not in offsuit:
            suits = "s"
        else:
            suits = ""
        yield _span(
            HandClass(high, top, suits), HandClass(high, bottom, suits), reaches_top=top == high - 1
        )


def _span(top: HandClass, bottom: HandClass, reaches_top: bool) -> str:
    if top == bottom:
        return class_text(top)
    return f"{class_text(bottom)}+" if reaches_top else f"{class_text(top)}-{class_text(bottom)}"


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
