"""Video poker: which of five cards to keep before the others are replaced.

A *keep* has a bit for each dealt card, lowest id first. The engine gives its *total*: the points of
all the hands that it can draw to.
"""

from array import array
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import lru_cache, partial
from math import comb, lcm
from typing import TYPE_CHECKING

from lookup._arguments import read_count, wrong_type
from lookup._cards import NAMES
from lookup._categories import category_index
from lookup._engine import engine
from lookup._engine.protocol import Cards
from lookup._errors import InputError, call_with_context
from lookup._tables.cards import MAX_POINTS
from lookup._wording import quote
from lookup.poker._notation import check_count, parse_cards
from lookup.poker._spec import Spec
from lookup.poker.results import Choice, Keep

if TYPE_CHECKING:
    from lookup._engine.python.draws import PointSums

DEALT = 5
KEEPS = range(1 << DEALT)
REMEMBERED_PAYS = 4  # The sums for each take some megabytes.

# The index of each category that a user changed, and its points.
Pays = tuple[tuple[int, int], ...]


class Keeper:
    """Answers `best_keep` and `payback` for one game."""

    def __init__(self, spec: Spec) -> None:
        if not spec.high.points or spec.total_sizes != range(DEALT, DEALT + 1):
            needs = f"this needs a game of {DEALT} cards that has points, such as jacks-or-better"
            raise InputError(f"{needs}, which {spec.name} is not")
        self._spec = spec
        self._points_and_sums = lru_cache(REMEMBERED_PAYS)(self._sum_points)

        # Means are compared as whole numbers over one denominator. A total times the scale for its
        # number of kept cards is that whole number. The scale is 0 if the deck has too few to draw.
        undealt = len(spec.deck.ids) - DEALT
        draws = [comb(undealt, DEALT - kept) for kept in range(DEALT + 1)]
        self._denominator = lcm(*filter(None, draws))
        self._scales = array("q", [self._denominator // ways if ways else 0 for ways in draws])
        scales = {keep: self._scales[keep.bit_count()] for keep in KEEPS}
        self._scale_by_keep = {keep: scale for keep, scale in scales.items() if scale}

    def best_keep(self, cards: Cards, pays: Mapping[str, int] | None) -> Keep:
        (ids,) = parse_cards(self._spec.deck, cards)
        check_count(ids, DEALT)
        points, sums = self._points_and_sums(self._read_pays(pays))
        totals = engine.total_keeps(self._spec.ranker, points, sums, bytes(sorted(ids)))
        means = {keep: totals[keep] * scale for keep, scale in self._scale_by_keep.items()}

        # Most callers want only the best choice, so the others are not sorted until they are read.
        highest = max(means.values())
        best_means = {keep: mean for keep, mean in means.items() if mean == highest}
        best = next(self._choices(ids, best_means))
        list_choices = partial(self._choices, ids, means)
        return Keep(keep=best.keep, points=best.points, _list_choices=list_choices)

    def payback(self, pays: Mapping[str, int] | None) -> Fraction:
        """The mean points of a deal, if the best keep is always chosen."""
        points, sums = self._points_and_sums(self._read_pays(pays))
        totals = engine.total_best_keeps(self._spec.ranker, points, sums, self._scales)
        # Here there is one total for each number of cards kept, summed over all deals.
        scaled = sum(total * scale for total, scale in zip(totals, self._scales, strict=True))
        deals = comb(len(self._spec.deck.ids), DEALT)
        return Fraction(scaled, self._denominator * deals)

    def _choices(self, ids: list[int], means: dict[int, int]) -> Iterator[Choice]:
        """Some keeps, best first. Between equal means, keep more cards, and then higher ones."""
        rising = sorted(ids)
        bits = {card: 1 << rising.index(card) for card in ids}
        cards = {keep: [card for card in ids if keep & bits[card]] for keep in means}

        def merit(keep: int) -> tuple[int, int, list[int], int]:
            ranks = sorted([card // 4 for card in cards[keep]], reverse=True)
            return means[keep], len(ranks), ranks, keep

        for keep in sorted(means, key=merit, reverse=True):
            names = tuple([NAMES[card] for card in cards[keep]])
            yield Choice(keep=names, points=Fraction(means[keep], self._denominator))

    def _read_pays(self, pays: object) -> Pays:
        if pays is None:
            return ()
        if not isinstance(pays, Mapping):
            raise wrong_type("a dict of points by category for pays", pays)
        changed: dict[int, int] = {}
        for name, points in pays.items():
            index = category_index(self._spec.high.categories, name)
            if index in changed:
                raise InputError(f"pays names {quote(name)} twice", token=name)
            changed[index] = call_with_context(
                quote(name), read_count, points, "points", 0, MAX_POINTS
            )
        return tuple(sorted(changed.items()))

    def _sum_points(self, pays: Pays) -> tuple["array[int]", "PointSums"]:
        """The points of each strength, and the engine's sums of them."""
        table = self._spec.high
        changed = dict(pays)
        points = array("H", [0]) * (1 << 16)  # The engine reads it by any 16-bit strength.
        for strength, usual_points in enumerate(table.points):
            points[strength] = changed.get(table.indexes[strength], usual_points)
        return points, engine.sum_points(self._spec.ranker, points)
