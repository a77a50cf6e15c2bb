"""The exact chance of ending on each category. Sets of cards are masks.

The engine counts the ways to complete a hand. This module reads the question, plans those counts,
and refuses a plan that would take too long.

To count boards *by class* is to count them by their ranks alone, and then to correct for those that
allow a flush. That is much quicker than dealing each board, but sound only if one suit at most can
make a flush.
"""

from collections.abc import Iterator, Mapping, Sized
from fractions import Fraction
from functools import partial
from math import comb
from typing import NamedTuple

from lookup import _cards
from lookup._arguments import read_integer
from lookup._engine import engine
from lookup._engine.protocol import BOARD_CLASSES, Cards, Draw
from lookup._errors import InputError
from lookup._jobs import JOB, Progress, Task, check_options, run_tasks
from lookup._suits import canonical
from lookup._wording import number_text, plural, quote
from lookup.poker._notation import card_counts, read_masks
from lookup.poker._ranges import HeldCards, Player, Range, all_dead, read_player
from lookup.poker._spec import Spec

# Work is in the units of `JOB`, which are about a nanosecond each.
MAX_WORK = 1_500_000_000
PROBE_COST = 7  # To rank a hand by one probe.
CHOICE_COST = 70  # To rank one by trying choices of its cards.
SET_UP_COST = 300  # To start counting boards by class.
SMALLEST_THREADED_TASK = JOB // 50

NO_CARDS = HeldCards(known=(), unknown=0)


class Count(NamedTuple):
    """One call of the engine, which counts the ways to complete a hand and a board."""

    hand: Draw
    board: Draw
    flush_size: int  # The cards of one suit that allow a flush; or 0, to deal boards, not classes.
    weight: float  # What each way counts for. It is an int, unless the player is a range.


def chances(
    spec: Spec, cards: Player, board: Cards, dead: Cards, size: int | None, progress: Progress
) -> dict[str, Fraction | float]:
    check_options(None, progress)
    player = _read_player(spec, cards)
    held = player if isinstance(player, HeldCards) else NO_CARDS
    (known,), board_mask, deck = read_masks(spec, [held.known], board, dead)
    weights: dict[int, float] = {known: 1}
    if isinstance(player, Range):
        weights = _one_hand_of_each_class(player.within(deck), board_mask, deck)

    counts = _plan(spec, weights, held.unknown, board_mask, deck, size)
    totals = _run(spec, counts, progress)
    whole = sum(totals)
    by_category = zip(spec.categories, totals, strict=True)
    if isinstance(player, HeldCards):
        return {category: Fraction(int(total), int(whole)) for category, total in by_category}
    return {category: total / whole for category, total in by_category}


def _read_player(spec: Spec, cards: Player) -> Range | HeldCards | int:
    """Unlike equity, this takes a player with no cards at all. "random" gives 0."""
    stripped = cards.strip() if isinstance(cards, str) else cards
    if isinstance(stripped, Sized) and not isinstance(stripped, Mapping) and len(stripped) == 0:
        return NO_CARDS
    player = read_player(spec, cards)
    if isinstance(player, Range):
        if isinstance(cards, str):
            _refuse_if_also_one_hand(spec, cards, player)
        elif isinstance(cards, list | tuple) and all(isinstance(word, str) for word in cards):
            _refuse_if_also_one_hand(spec, " ".join(map(str, cards)), player)
    return player


def _refuse_if_also_one_hand(spec: Spec, text: str, as_range: Range) -> None:
    """Here all of "AhKh QsQd" might be known cards, so only commas make such hands a range."""
    cards_by_word = list(card_counts(text))
    different_cards = 0
    for hand in as_range.hands:
        different_cards |= hand
    count = sum(cards_by_word)
    fits_one_hand = different_cards.bit_count() == count <= spec.hand_sizes[-1]
    if all(cards_by_word) and fits_one_hand and "," not in text:
        problem = f"{quote(text)} may be {count} cards, or a range of {len(cards_by_word)} hands"
        advice = "put a space after each card, or commas between the hands"
        raise InputError(f"{problem}: {advice}", token=text)


def _one_hand_of_each_class(hands: Range, board: int, deck: int) -> dict[int, float]:
    """Hands that differ only by suits have the same chances, so one takes the weight of all."""
    if not hands.hands:
        raise all_dead("cards")
    examples: dict[tuple[int, ...], int] = {}
    weights: dict[int, float] = {}
    for hand, weight in zip(hands.hands, hands.weights, strict=True):
        example = examples.setdefault(canonical(hand, board, deck), hand)
        weights[example] = weights.get(example, 0) + weight / hands.heaviest
    return weights


def _plan(
    spec: Spec, weights: dict[int, float], unknown: int, board: int, deck: int, size: int | None
) -> list[Count]:
    """The counts for some weighted hands, each of which also has so many `unknown` cards."""
    example = next(iter(weights))
    for_hand, for_board = _to_come(spec, example.bit_count() + unknown, board.bit_count(), size)
    # Only Omaha tells the hand from the board, and boards are the quicker to count.
    if spec.choice == _cards.TWO_AND_THREE:
        for_hand += unknown
    else:
        for_board += unknown
    left = (deck & ~example).bit_count()
    if left < for_hand + for_board:
        needed = plural(for_hand + for_board, "more card")
        raise InputError(f"this needs {needed}, but {left} are left")

    counts: list[Count] = []
    for hand, weight in weights.items():
        pool = deck & ~hand
        counts += _counts(spec, Draw(hand, for_hand, pool), Draw(board, for_board, pool), weight)
    if sum(_work_of(spec, count) for count in counts) > MAX_WORK:
        deals = len(weights) * comb(left, for_hand) * comb(left - for_hand, for_board)
        cause = f"{spec.name} has {deals:,} such deals, and too few are alike"
        advice = "give more of the cards, or sample with deal and evaluate_many"
        raise InputError(f"exact chances would take too long here: {cause}; {advice}")
    return counts


def _to_come(spec: Spec, held: int, on_board: int, size: int | None) -> tuple[int, int]:
    """How many more cards the hand gets, and the board, to make `size` cards in all."""
    is_omaha = spec.choice == _cards.TWO_AND_THREE
    if is_omaha:
        hand_size = max(held, spec.full_hands[0])
        whole_deal = hand_size + spec.full_board
    else:
        hand_size = held
        whole_deal = sum(spec.deal_sizes[0])

    so_far = hand_size + on_board
    if size is None:
        size = max(whole_deal, so_far)
    size = read_integer(size, "a number of cards for size")
    if not so_far <= size < 100:
        problem = f"expected a size of at least the {so_far} cards so far, not {number_text(size)}"
        raise InputError(problem)
    if on_board or is_omaha:
        spec.check_size(hand_size, size - hand_size)
    else:
        spec.check_size(size, 0)
    return hand_size - held, size - so_far


def _counts(spec: Spec, hand: Draw, board: Draw, weight: float) -> Iterator[Count]:
    """The counts for one hand. Classes do not repay their set-up for one card to come."""
    if spec.choice == _cards.TWO_AND_THREE:
        # In Omaha, a flush takes just three cards from the board, as many as a flop has.
        flush_size = _cards.FLOP if board.missing > 1 else 0
        yield Count(hand, board, flush_size, weight)
        return

    # Wild cards are all alike, so there is one count for each number of them that may come. The
    # count has the wild cards as its `hand`, and all the others, the *naturals*, as its `board`.
    wild = spec.deck.wild_mask
    known = hand.known | board.known
    undealt_wilds = list(_cards.bits_of(board.pool & wild))
    for coming in range(min(len(undealt_wilds), board.missing) + 1):
        wilds = Draw(known=known & wild | sum(undealt_wilds[:coming]), missing=0, pool=0)
        naturals = Draw(
            known=known & ~wild, missing=board.missing - coming, pool=board.pool & ~wild
        )
        flush_size = spec.high.flush_size - wilds.known.bit_count()
        has_room_for_two_flushes = naturals.known.bit_count() + naturals.missing >= 2 * flush_size
        is_badugi = spec.choice == _cards.DIFFERENT_SUITS
        if has_room_for_two_flushes or is_badugi or naturals.missing <= 1:
            flush_size = 0
        yield Count(wilds, naturals, flush_size, weight * comb(len(undealt_wilds), coming))


def _work_of(spec: Spec, count: Count) -> int:
    hand = count.hand
    board = count.board
    hands = comb(hand.pool.bit_count(), hand.missing)
    boards = comb(max(0, board.pool.bit_count() - hand.missing), board.missing)
    is_one_probe = spec.choice == _cards.ONE_PROBE
    if not count.flush_size:
        return hands * boards * (PROBE_COST if is_one_probe else CHOICE_COST)
    # A board is counted at most twice: once by its ranks, and once more to correct for a flush.
    classes = min(2 * boards, BOARD_CLASSES[board.missing])
    return hands * (SET_UP_COST + classes * (PROBE_COST if is_one_probe else 2 * CHOICE_COST))


def _short_counts(spec: Spec, count: Count) -> Iterator[Count]:
    """The same work in pieces, so that Ctrl-C is heard. Each fixes the lowest card to come."""
    is_one_pass = count.flush_size and not count.hand.missing  # Classes cannot be cut apart.
    if is_one_pass or _work_of(spec, count) <= JOB:
        yield count
        return
    draw = count.hand if count.hand.missing else count.board
    higher_cards = draw.pool
    for card in _cards.bits_of(draw.pool):
        higher_cards ^= card
        piece = Draw(known=draw.known | card, missing=draw.missing - 1, pool=higher_cards)
        smaller = count._replace(hand=piece) if count.hand.missing else count._replace(board=piece)
        yield from _short_counts(spec, smaller)


def _run(spec: Spec, counts: list[Count], progress: Progress) -> list[float]:
    """The weighted ways to each category."""
    # The engine reads this by any 16-bit strength, with no check.
    category_by_strength = spec.high.indexes.ljust(1 << 16, b"\0")

    def run(count: Count, start: int, stop: int) -> list[float]:
        ways = engine.count_categories(
            spec.ranker,
            count.hand,
            count.board,
            count.flush_size,
            category_by_strength,
            len(spec.categories),
        )
        return [count.weight * each for each in ways]

    tasks = [
        Task(run=partial(run, piece), steps=1, cost=max(1, _work_of(spec, piece)))
        for count in counts
        for piece in _short_counts(spec, count)
    ]
    work = sum(task.cost for task in tasks)
    are_threads_worthwhile = work > JOB and work > SMALLEST_THREADED_TASK * len(tasks)
    return run_tasks(tasks, _added, None if are_threads_worthwhile else 1, progress)


def _added(first: list[float], second: list[float]) -> list[float]:
    return [one + other for one, other in zip(first, second, strict=True)]
