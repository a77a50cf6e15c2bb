"""Five cards and one draw, for the most points, as in video poker."""

from array import array
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from math import comb, lcm
from operator import mul
from typing import Any

from lookup._cards import NAMES
from lookup._engine import engine
from lookup._errors import InputError, plural, quote, within, wrong_type
from lookup._support.lazy import unfinished
from lookup._tables.points import category_index, read_points
from lookup.poker._notation import parse_cards
from lookup.poker._spec import Spec
from lookup.poker.results import Choice, Keep

DEALT = 5
KEEPS = range(1 << DEALT)  # a bit for each card, lowest id first
REMEMBERED_PAYS = 4  # each takes some megabytes

Pays = tuple[tuple[int, int], ...]  # the points of some categories, by their indexes
Known = tuple[list[int], list[int]]  # the cards as dealt; and by keep, its scaled total


class Keeper:
    def __init__(self, spec: Spec) -> None:
        if not spec.high.points or spec.total_sizes != range(DEALT, DEALT + 1):
            raise InputError(
                f"this needs a game of {DEALT} cards that has points, such as jacks-or-better, "
                f"which {spec.name} is not"
            )
        self._spec, self._sums = spec, lru_cache(REMEMBERED_PAYS)(self._sum)
        # By the number of cards kept. A total times its scale is the mean times `_whole`.
        draws = [comb(len(spec.deck.ids) - DEALT, DEALT - kept) for kept in range(DEALT + 1)]
        self._whole = lcm(*filter(None, draws))
        self._scales = array("q", [ways and self._whole // ways for ways in draws])
        self._scale_by_keep = [self._scales[kept.bit_count()] for kept in KEEPS]
        self._possible = [kept for kept in KEEPS if self._scale_by_keep[kept]]

    def best_keep(self, cards: Any, pays: Any) -> Keep:
        (ids,) = parse_cards(self._spec.deck, cards)
        if len(ids) != DEALT:
            raise InputError(f"expected {DEALT} cards, found {plural(len(ids), 'card')}")
        totals = engine.total_keeps(
            self._spec.ranker, *self._sums(self._read(pays)), bytes(sorted(ids))
        )
        scaled = list(map(mul, totals, self._scale_by_keep))
        most = max(scaled)
        (best,) = self._in_order(
            [kept for kept in self._possible if scaled[kept] == most], ids, scaled, 1
        )
        return unfinished(Keep, self, (ids, scaled), {"keep": best.keep, "points": best.points})

    def choices(self, result: Keep, known: Known) -> tuple[Choice, ...]:
        return self._in_order(self._possible, *known, len(KEEPS))

    def payback(self, pays: Any) -> Fraction:
        spec = self._spec
        totals = engine.total_best_keeps(spec.ranker, *self._sums(self._read(pays)), self._scales)
        return Fraction(
            sum(map(mul, totals, self._scales)), self._whole * comb(len(spec.deck.ids), DEALT)
        )

    def _in_order(
        self, keeps: list[int], ids: list[int], scaled: list[int], most: int
    ) -> tuple[Choice, ...]:
        """Between equal means: more cards, and then higher ones."""
        rising = sorted(ids)
        cards = [(1 << rising.index(card), card) for card in ids]

        def merit(kept: int) -> tuple[object, ...]:
            ranks = sorted([card // 4 for bit, card in cards if kept & bit], reverse=True)
            return scaled[kept], len(ranks), ranks, kept

        return tuple(
            Choice(
                tuple([NAMES[card] for bit, card in cards if kept & bit]),
                Fraction(scaled[kept], self._whole),
            )
            for kept in sorted(keeps, key=merit, reverse=True)[:most]
        )

    def _read(self, pays: Any) -> Pays:
        if pays is None:
            return ()
        if not isinstance(pays, Mapping):
            raise wrong_type("a dict of points by category for pays", pays)
        found: dict[int, int] = {}
        for name, points in pays.items():
            index = category_index(self._spec.high.categories, name)
            if index in found:
                raise InputError(f"pays names {quote(name)} twice", token=name)
            try:
                found[index] = read_points(points)
            except InputError as error:
                raise within(error, quote(name)) from None
        return tuple(sorted(found.items()))

    def _sum(self, pays: Pays) -> tuple["array[int]", Any]:
        table, changed = self._spec.high, dict(pays)
        points = array("H", map(changed.get, table.indexes, table.points))
        points += array("H", [0]) * ((1 << 16) - len(points))
        return points, engine.sum_points(self._spec.ranker, points)
