"""A range as short text."""

from collections.abc import Iterator
from itertools import groupby
from math import comb

from lookup._cards import NAMES, Deck, ids_of
from lookup._errors import InputError
from lookup.poker._ranges import four_cards
from lookup.poker._ranges.range import Range
from lookup.poker._ranges.two_cards import ACE, Shape, hands_of, shape_text

Run = tuple[int, int, int]  # the higher card, and the highest and lowest of the other


def range_text(deck: Deck, hands: Range) -> str:
    scale = max(1, hands.heaviest)  # text holds no weight above 1
    by_weight: dict[float, set[int]] = {}
    for hand, weight in hands.by_hand().items():
        by_weight.setdefault(weight / scale, set()).add(hand)
    if 0 in by_weight:
        raise InputError("the weights differ too much to be written as text")
    return ",".join(
        part if weight == 1 else f"{part}:{weight!r}"
        for weight in sorted(by_weight, reverse=True)
        for part in _parts(deck, by_weight[weight])
    )


def _parts(deck: Deck, hands: set[int]) -> Iterator[str]:
    if next(iter(hands)).bit_count() == four_cards.SIZE:
        yield from four_cards.parts(hands)
        return
    if len(hands) == comb(len(deck.ids), 2):
        yield "random"
        return
    left = set(hands)

    def runs(shapes: list[Shape]) -> list[Run]:
        found = []
        for whole, group in groupby(shapes, lambda shape: hands.issuperset(hands_of(shape))):
            if whole:
                run = list(group)
                left.difference_update(*map(hands_of, run))
                found.append((run[0][0], run[0][1], run[-1][1]))
        return found

    ranks = range(ACE, -1, -1)
    if len(hands) >= 4:
        for _, top, bottom in runs([(rank, rank, "") for rank in ranks]):
            yield _span((top, top, ""), (bottom, bottom, ""), reaches_top=top == ACE)
        suited, offsuit = (
            [
                run
                for high in ranks
                for run in runs([(high, low, suits) for low in ranks[-high:] if high])
            ]
            for suits in "so"
        )
        for high, top, bottom in suited + [run for run in offsuit if run not in suited]:
            kinds = "s" * ((high, top, bottom) in suited) + "o" * ((high, top, bottom) in offsuit)
            suits = "" if kinds == "so" else kinds
            yield _span((high, top, suits), (high, bottom, suits), reaches_top=top == high - 1)
    for cards in sorted((ids_of(hand)[::-1] for hand in left), reverse=True):
        yield "".join(NAMES[card] for card in cards)


def _span(top: Shape, bottom: Shape, reaches_top: bool) -> str:
    if top == bottom:
        return shape_text(top)
    return f"{shape_text(bottom)}+" if reaches_top else f"{shape_text(top)}-{shape_text(bottom)}"
