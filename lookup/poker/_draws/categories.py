"""The chance of each category, for known cards or a range."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from math import comb, fsum
from typing import Any, NamedTuple

from lookup._cards import DIFFERENT_SUITS, FLOP, ONE_PROBE, TWO_AND_THREE, bits_of
from lookup._cards.suits import canonical
from lookup._engine import NATIVE, engine
from lookup._engine.protocol import Draw
from lookup._errors import InputError, digits, integer, plural, quote, wrong_type
from lookup._support.jobs import run_jobs, thread_count
from lookup.poker._notation import card_counts, read_masks
from lookup.poker._ranges.range import Range
from lookup.poker._ranges.reading import all_dead, read_player
from lookup.poker._spec import Spec

# Work is counted as it is for equity: a unit is about a nanosecond of the native engine.
MAX_WORK, JOB = 1_500_000_000, 20_000_000
PROBE_COST, CHOICE_COST, SET_UP_COST = 7, 70, 300
CLASSES = (1, 25, 300, 2_500, 12_000, 45_000, 180_000, 650_000)  # about, by the cards to come
ANY_HAND: list[int] = []  # the range of every hand, which is counted as no known cards


class Count(NamedTuple):
    """One call of the engine, each of whose ways stands for so many."""

    hand: Draw
    board: Draw
    flush_size: int  # 0 to deal every board
    times: Any


def chances(
    spec: Spec, cards: Any, board: Any, dead: Any, size: Any, progress: Any
) -> dict[str, Any]:
    if progress is not None and not callable(progress):
        raise wrong_type("a function for progress", progress)
    player = _read_cards(spec, cards)
    (known,), shown, deck = read_masks(
        spec, [() if isinstance(player, Range) else player], board, dead
    )
    hands = (
        _up_to_suits(player.within(deck), shown, deck) if isinstance(player, Range) else {known: 1}
    )
    held = next(iter(hands)).bit_count()
    in_hand, to_come = _missing(spec, held, shown.bit_count(), size)
    left = (deck & ~next(iter(hands))).bit_count()
    if left < in_hand + to_come:
        raise InputError(
            f"this needs {plural(in_hand + to_come, 'more card')}, but {left} are left"
        )

    counts = [
        count
        for hand, weight in hands.items()
        for count in _counts(
            spec, Draw(hand, in_hand, deck & ~hand), Draw(shown, to_come, deck & ~hand), weight
        )
    ]
    if (work := sum(_work(spec, count) for count in counts)) > MAX_WORK:
        deals = len(hands) * comb(left, in_hand) * comb(left - in_hand, to_come)
        raise InputError(
            f"exact chances would take too long here: {spec.name} has {deals:,} such deals, and "
            "too few are alike; give more of the cards, or sample with deal and evaluate_many"
        )
    parts, done = [], 0
    jobs = [job for count in counts for job in _jobs(spec, count)]
    names, indexes = spec.categories, _padded(spec.high.indexes)

    def run(job: Count) -> tuple[int, ...]:
        return engine.count_categories(spec.ranker, *job[:3], indexes, len(names))

    threads = thread_count(None, NATIVE) if work > JOB and 50 * work > JOB * len(jobs) else 1
    for job, found in zip(jobs, run_jobs(run, jobs, threads), strict=True):
        parts.append([job.times * ways for ways in found])
        if progress:
            progress((done := done + 1) / len(jobs))
    is_range = isinstance(player, Range) or player is ANY_HAND
    add: Any = fsum if is_range else sum
    whole = add(totals := list(map(add, zip(*parts, strict=True))))
    return {
        name: total / whole if is_range else Fraction(total, whole)
        for name, total in zip(names, totals, strict=True)
    }


@lru_cache(16)
def _padded(indexes: bytes) -> bytes:
    return indexes.ljust(1 << 16, b"\0")


def _read_cards(spec: Spec, cards: Any) -> Any:
    if (
        not isinstance(cards, Mapping)
        and hasattr(cards, "__len__")
        and not len(cards.strip() if isinstance(cards, str) else cards)
    ):
        return ()
    player = read_player(spec, cards)
    if type(player) is tuple and not player:
        return ANY_HAND
    # Only commas make whole hands a range here, since so many cards might all be known.
    words = [cards] if isinstance(cards, str) else cards if isinstance(cards, list | tuple) else ()
    if isinstance(player, Range) and words and all(isinstance(word, str) for word in words):
        counts, union = list(card_counts(text := " ".join(words))), 0
        for hand in player.hands:
            union |= hand
        if (
            "," not in text
            and all(counts)
            and union.bit_count() == sum(counts) <= spec.hand_sizes[-1]
        ):
            raise InputError(
                f"{quote(text)} may be {sum(counts)} cards, or a range of {len(counts)} hands: "
                "put a space after each card, or commas between the hands",
                token=text,
            )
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
    is_omaha = spec.choice == TWO_AND_THREE
    in_hand = max(held, spec.full_hands[0]) if is_omaha else held
    whole = in_hand + spec.full_board if is_omaha else sum(spec.deal_sizes[0])
    size = (
        max(whole, in_hand + shown) if size is None else integer(size, "a number of cards for size")
    )
    if not in_hand + shown <= size < 100:
        raise InputError(
            f"expected a size of at least the {in_hand + shown} cards so far, not {digits(size)}"
        )
    spec.check_size(*(in_hand, size - in_hand) if shown or is_omaha else (size, 0))
    return in_hand - held, size - in_hand - shown


def _counts(spec: Spec, hand: Draw, board: Draw, times: Any) -> Iterator[Count]:
    if spec.choice == TWO_AND_THREE:
        yield Count(hand, board, FLOP * (board.missing > 1), times)
        return
    # Wild cards are all alike. They stand in the hand, and all the others on the board.
    wild, cards = spec.deck.wild_mask, hand.known | board.known
    spare = list(bits_of(board.pool & wild))
    for more in range(min(len(spare), board.missing) + 1):
        wilds = Draw(cards & wild | sum(spare[:more]), 0, 0)
        naturals = Draw(cards & ~wild, board.missing - more, board.pool & ~wild)
        flush_size = spec.high.flush_size - wilds.known.bit_count()
        by_class = (
            naturals.known.bit_count() + naturals.missing < 2 * flush_size and naturals.missing > 1
        )
        by_class &= spec.choice != DIFFERENT_SUITS
        yield Count(wilds, naturals, flush_size * by_class, times * comb(len(spare), more))


def _work(spec: Spec, count: Count) -> int:
    hand, board, flush_size, _ = count
    boards = comb(max(0, board.pool.bit_count() - hand.missing), board.missing)
    each = PROBE_COST if spec.choice == ONE_PROBE else CHOICE_COST * (1 + bool(flush_size))
    boards = min(2 * boards, CLASSES[board.missing]) if flush_size else boards
    return comb(hand.pool.bit_count(), hand.missing) * (
        boards * each + SET_UP_COST * bool(flush_size)
    )


def _jobs(spec: Spec, count: Count) -> Iterator[Count]:
    """Long work is cut by the lowest card to come, so that Ctrl-C is heard."""
    side = "hand" if count.hand.missing else "board"
    if _work(spec, count) <= JOB or (count.flush_size and side == "board"):
        yield count
        return
    known, missing, pool = getattr(count, side)
    for card in bits_of(pool):
        pool ^= card
        yield from _jobs(spec, count._replace(**{side: Draw(known | card, missing - 1, pool)}))  # type: ignore[arg-type]
