"""What one hand has made, what it will make from the cards to come, and which to keep for them."""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache, partial, reduce
from itertools import chain, compress
from math import comb, fsum, lcm
from operator import add, mul, or_
from typing import Any, NamedTuple

from lookup import _cards
from lookup._arguments import read_count, read_integer, wrong_type
from lookup._categories import category_index
from lookup._engine import engine
from lookup._engine.protocol import BOARD_CLASSES, Draw
from lookup._errors import InputError, call_with_context
from lookup._jobs import JOB, Task, check_options, run_tasks
from lookup._suits import PAIRS, canonical
from lookup._tables.cards import MAX_POINTS
from lookup._tables.holdem import load_draws
from lookup._wording import number_text, plural, quote
from lookup.poker._notation import card_counts, check_count, parse_cards, read_masks
from lookup.poker._ranges import HeldCards, Range, all_dead, read_live_vector, read_player
from lookup.poker._spec import Spec
from lookup.poker.results import Choice, Holding, Keep

MAX_WORK = 1_500_000_000  # in the units of `JOB`
PROBE_COST, CHOICE_COST, SET_UP_COST = 7, 70, 300
NO_CARDS = HeldCards(known=(), unknown=0)
DEALT = 5
KEEPS = range(1 << DEALT)  # a bit for each card, lowest id first
REMEMBERED_PAYS = 4  # each takes some megabytes

Pays = tuple[tuple[int, int], ...]  # the points of some categories, by their indexes


class Count(NamedTuple):
    """One call of the engine, each of whose ways stands for so many."""

    hand: Draw
    board: Draw
    flush_size: int  # 0 to deal every board
    times: Any


def chances(
    spec: Spec, cards: Any, board: Any, dead: Any, size: Any, progress: Any
) -> dict[str, Any]:
    check_options(None, progress)
    player = _read_cards(spec, cards)
    is_range = not isinstance(player, HeldCards)
    held = player if isinstance(player, HeldCards) else NO_CARDS
    (known,), shown, deck = read_masks(spec, [held.known], board, dead)
    hands = _up_to_suits(player.within(deck), shown, deck) if type(player) is Range else {known: 1}
    example = next(iter(hands))
    in_hand, to_come = _missing(spec, example.bit_count() + held.unknown, shown.bit_count(), size)
    if spec.choice == _cards.TWO_AND_THREE:
        in_hand += held.unknown
    else:
        to_come += held.unknown
    if (left := (deck & ~example).bit_count()) < (needed := in_hand + to_come):
        raise InputError(f"this needs {plural(needed, 'more card')}, but {left} are left")
    counts: list[Count] = []
    for hand, weight in hands.items():
        pool = deck & ~hand
        counts += _counts(spec, Draw(hand, in_hand, pool), Draw(shown, to_come, pool), weight)
    if (work := sum(_work(spec, count) for count in counts)) > MAX_WORK:
        deals = len(hands) * comb(left, in_hand) * comb(left - in_hand, to_come)
        cause = f"{spec.name} has {deals:,} such deals, and too few are alike"
        advice = "give more of the cards, or sample with deal and evaluate_many"
        raise InputError(f"exact chances would take too long here: {cause}; {advice}")
    names, indexes = spec.categories, spec.high.indexes.ljust(1 << 16, b"\0")

    def run(job: Count, *span: int) -> list[Any]:
        found = engine.count_categories(spec.ranker, *job[:3], indexes, len(names))
        return [job.times * ways for ways in found]

    tasks = [Task(partial(run, job), 1, cost) for each in counts for job, cost in _jobs(spec, each)]
    threads = None if work > JOB and 50 * work > JOB * len(tasks) else 1
    whole = sum(totals := run_tasks(tasks, lambda *two: list(map(add, *two)), threads, progress))
    shares = (total / whole if is_range else Fraction(total, whole) for total in totals)
    return dict(zip(names, shares, strict=True))


def _read_cards(spec: Spec, cards: Any) -> Range | HeldCards | int:
    is_sized = hasattr(cards, "__len__") and not isinstance(cards, Mapping)
    if is_sized and not len(cards.strip() if isinstance(cards, str) else cards):
        return NO_CARDS
    player = read_player(spec, cards)
    # Only commas make whole hands a range here, since so many cards might all be known.
    words = [cards] if isinstance(cards, str) else cards if isinstance(cards, list | tuple) else ()
    if isinstance(player, Range) and words and all(isinstance(word, str) for word in words):
        counts, union = list(card_counts(text := " ".join(words))), reduce(or_, player.hands)
        are_cards = all(counts) and union.bit_count() == sum(counts) <= spec.hand_sizes[-1]
        if are_cards and "," not in text:
            problem = f"{quote(text)} may be {sum(counts)} cards, or a range of {len(counts)} hands"
            advice = "put a space after each card, or commas between the hands"
            raise InputError(f"{problem}: {advice}", token=text)
    return player


def _up_to_suits(hands: Range, board: int, deck: int) -> dict[int, float]:
    """One hand for each class, with the weight of them all."""
    if not hands.hands:
        raise all_dead("cards")
    examples: dict[tuple[int, ...], int] = {}
    weights: dict[int, float] = {}
    for hand, weight in zip(hands.hands, hands.weights, strict=True):
        example = examples.setdefault(canonical(hand, board, deck), hand)
        weights[example] = weights.get(example, 0) + weight / hands.heaviest
    return weights


def _missing(spec: Spec, held: int, shown: int, size: Any) -> tuple[int, int]:
    """From the hand, and from the board. Only Omaha tells the two apart."""
    is_omaha = spec.choice == _cards.TWO_AND_THREE
    in_hand = max(held, spec.full_hands[0]) if is_omaha else held
    whole = in_hand + spec.full_board if is_omaha else sum(spec.deal_sizes[0])
    so_far = in_hand + shown
    size = max(whole, so_far) if size is None else read_integer(size, "a number of cards for size")
    if not so_far <= size < 100:
        problem = f"expected a size of at least the {so_far} cards so far, not {number_text(size)}"
        raise InputError(problem)
    spec.check_size(*(in_hand, size - in_hand) if shown or is_omaha else (size, 0))
    return in_hand - held, size - in_hand - shown


def _counts(spec: Spec, hand: Draw, board: Draw, times: Any) -> Iterator[Count]:
    if spec.choice == _cards.TWO_AND_THREE:
        yield Count(hand, board, _cards.FLOP * (board.missing > 1), times)
        return
    # Wild cards are all alike. They stand in the hand, and all the others on the board.
    wild, cards = spec.deck.wild_mask, hand.known | board.known
    spare = list(_cards.bits_of(board.pool & wild))
    for more in range(min(len(spare), board.missing) + 1):
        wilds = Draw(cards & wild | sum(spare[:more]), 0, 0)
        naturals = Draw(cards & ~wild, board.missing - more, board.pool & ~wild)
        flush_size = spec.high.flush_size - wilds.known.bit_count()
        by_class = naturals.known.bit_count() + naturals.missing < 2 * flush_size
        by_class &= naturals.missing > 1 and spec.choice != _cards.DIFFERENT_SUITS
        yield Count(wilds, naturals, flush_size * by_class, times * comb(len(spare), more))


def _work(spec: Spec, count: Count) -> int:
    hand, board, flush_size, _ = count
    boards = comb(max(0, board.pool.bit_count() - hand.missing), board.missing)
    each = PROBE_COST if spec.choice == _cards.ONE_PROBE else CHOICE_COST * (1 + bool(flush_size))
    boards = min(2 * boards, BOARD_CLASSES[board.missing]) if flush_size else boards
    hands = comb(hand.pool.bit_count(), hand.missing)
    return hands * (boards * each + SET_UP_COST * bool(flush_size))


def _jobs(spec: Spec, count: Count) -> Iterator[tuple[Count, int]]:
    """Long work is cut by the lowest card to come, so that Ctrl-C is heard."""
    side = "hand" if count.hand.missing else "board"
    if (work := _work(spec, count)) <= JOB or (count.flush_size and side == "board"):
        yield count, work or 1
        return
    known, missing, pool = getattr(count, side)
    for card in _cards.bits_of(pool):
        pool ^= card
        yield from _jobs(spec, count._replace(**{side: Draw(known | card, missing - 1, pool)}))  # type: ignore[arg-type]


class Keeper:
    def __init__(self, spec: Spec) -> None:
        if not spec.high.points or spec.total_sizes != range(DEALT, DEALT + 1):
            needs = f"this needs a game of {DEALT} cards that has points, such as jacks-or-better"
            raise InputError(f"{needs}, which {spec.name} is not")
        self._spec, self._sums = spec, lru_cache(REMEMBERED_PAYS)(self._sum)
        # By the number of cards kept. A total times its scale is the mean times `_whole`.
        draws = [comb(len(spec.deck.ids) - DEALT, DEALT - kept) for kept in range(DEALT + 1)]
        self._whole = lcm(*filter(None, draws))
        self._scales = array("q", [ways and self._whole // ways for ways in draws])
        self._scale_by_keep = [self._scales[kept.bit_count()] for kept in KEEPS]
        self._possible = [kept for kept in KEEPS if self._scale_by_keep[kept]]

    def best_keep(self, cards: Any, pays: Any) -> Keep:
        ids = check_count(parse_cards(self._spec.deck, cards)[0], DEALT)
        sums = self._sums(self._read(pays))
        totals = engine.total_keeps(self._spec.ranker, *sums, bytes(sorted(ids)))
        most = max(scaled := list(map(mul, totals, self._scale_by_keep)))
        best = next(self._in_order([k for k in self._possible if scaled[k] == most], ids, scaled))
        list_choices = partial(self._in_order, self._possible, ids, scaled)
        return Keep(keep=best.keep, points=best.points, _list_choices=list_choices)

    def payback(self, pays: Any) -> Fraction:
        spec, deals = self._spec, comb(len(self._spec.deck.ids), DEALT)
        totals = engine.total_best_keeps(spec.ranker, *self._sums(self._read(pays)), self._scales)
        return Fraction(sum(map(mul, totals, self._scales)), self._whole * deals)

    def _in_order(self, keeps: list[int], ids: list[int], scaled: list[int]) -> Iterator[Choice]:
        """Between equal means: more cards, and then higher ones."""
        rising = sorted(ids)
        cards = [(1 << rising.index(card), card) for card in ids]

        def merit(kept: int) -> tuple[object, ...]:
            ranks = sorted([card // 4 for bit, card in cards if kept & bit], reverse=True)
            return scaled[kept], len(ranks), ranks, kept

        for kept in sorted(keeps, key=merit, reverse=True):
            names = tuple([_cards.NAMES[card] for bit, card in cards if kept & bit])
            yield Choice(keep=names, points=Fraction(scaled[kept], self._whole))

    def _read(self, pays: Any) -> Pays:
        if pays is not None and not isinstance(pays, Mapping):
            raise wrong_type("a dict of points by category for pays", pays)
        found: dict[int, int] = {}
        for name, points in (pays or {}).items():
            if (index := category_index(self._spec.high.categories, name)) in found:
                raise InputError(f"pays names {quote(name)} twice", token=name)
            found[index] = call_with_context(
                quote(name), read_count, points, "points", 0, MAX_POINTS
            )
        return tuple(sorted(found.items()))

    def _sum(self, pays: Pays) -> tuple[Sequence[int], Any]:
        table, changed = self._spec.high, dict(pays)
        points = array("H", map(changed.get, table.indexes, table.points))
        points += array("H", [0]) * ((1 << 16) - len(points))
        return points, engine.sum_points(self._spec.ranker, points)


class Holdings:
    """Made hands and draws, in hold'em."""

    def __init__(self, spec: Spec) -> None:
        if not spec.is_holdem:
            game = "a game with wild cards" if spec.deck.wild else spec.name
            raise InputError(f"made hands and draws have names only in holdem, not in {game}")
        self._made, self._draws = load_draws(spec.ranker, spec.high.indexes.ljust(1 << 16, b"\0"))
        self._spec = spec

    def by_key(self, key: int) -> Holding:
        draws = tuple(name for bit, name in enumerate(self._draws, 8) if key >> bit & 1)
        return Holding(made=self._made[key & 0xFF], draws=draws)

    def key_of(self, cards: Any, board: Any) -> int:
        hand, shown = parse_cards(self._spec.deck, cards, board)
        check_count(hand, 2, " in hand")
        _check_board(len(shown))
        return int(self._spec.ranker.classify(hand, shown))

    def hits(self, written: Any, shown: Any, dead: Any) -> dict[str, float]:
        _, board, deck = read_masks(self._spec, (), shown, dead)
        live, heaviest = read_live_vector(self._spec, written, deck, "range")
        _check_board(len(ids := _cards.ids_of(board)))
        by_key, classify = defaultdict[int, list[float]](list), self._spec.ranker.classify
        for hand, weight in compress(zip(PAIRS, live, strict=True), live):
            by_key[classify(hand, ids)].append(weight / heaviest)
        by_name: dict[str, list[float]] = {name: [] for name in self._made + self._draws}
        for key, weights in by_key.items():
            holding = self.by_key(key)
            for name in (holding.made, *holding.draws):
                by_name[name] += weights
        whole = fsum(chain(*by_key.values()))
        return {name: fsum(weights) / whole for name, weights in by_name.items()}


def _check_board(cards: int) -> None:
    if not _cards.FLOP <= cards <= _cards.RIVER:
        raise InputError(f"expected a board of 3 to 5 cards, found {plural(cards, 'card')}")
