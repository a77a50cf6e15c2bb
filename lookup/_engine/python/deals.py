"""Exact equity, by going through the deals. Sets of cards are masks.

A *split* is how one deal divides the pot: each player's share, in units of POT.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice, product
from math import comb, fsum, prod

from lookup._cards import RIVER, SUIT_SHIFTS, bits_of
from lookup._engine.protocol import NOBODY, Request, Totals
from lookup._engine.python.ranking import RANK_MASK, Lookup, Ranker
from lookup._pots import POT, split_pot
from lookup._suits import class_size

# A part of the work. First come the permutations of suits that leave the question as it is, four
# bytes each; and then the numbers of the deals or boards to start at, and to stop before.
Steps = tuple[bytes, int, int]
Split = tuple[int, ...]
Splits = defaultdict[Split, float]  # The weight of the deals that give each split.


def split_of(ranker: Ranker, hands: Sequence[int], board: int) -> Split:
    high, *low = ([lookup.rank(hand, board) for hand in hands] for lookup in ranker.lookups)
    return tuple(split_pot(high, low[0] if low else ()))


def totals_of(splits: Splits, players: int) -> Totals:
    """A bystander has no place in a split, and gains nothing."""
    shares = []
    wins = []
    ties = []
    for player in range(players):
        takings = [
            (split[player], weight) for split, weight in splits.items() if player < len(split)
        ]
        shares.append(fsum([share * weight for share, weight in takings]))
        wins.append(fsum([weight for share, weight in takings if share == POT]))
        ties.append(fsum([weight for share, weight in takings if 0 < share < POT]))
    return Totals(
        deals=fsum(splits.values()),
        shares=tuple(shares),
        squares=(0.0,) * players,
        wins=tuple(wins),
        ties=tuple(ties),
    )


def choices_of(cards: int, count: int) -> Iterator[int]:
    """Every set of so many of these cards."""
    return map(sum, combinations(bits_of(cards), count))


def completions(
    groups: Sequence[int], missing: Sequence[int], deck: int
) -> Iterator[tuple[int, ...]]:
    """Every way to give each group of cards as many more as it is missing."""
    if not any(missing):
        yield tuple(groups)
        return
    for more in choices_of(deck, missing[0]):
        for later_groups in completions(groups[1:], missing[1:], deck ^ more):
            yield groups[0] | more, *later_groups


@dataclass(slots=True)
class BoardClass:
    example: int
    size: int  # How many boards the example stands for.


def board_classes(
    lookup: Lookup, board: int, missing: int, deck: int, enough_for_flush: Sequence[int]
) -> Iterable[BoardClass]:
    """The ways to complete a board, in classes whose boards rank every hand alike.

    Boards are alike if they have the same ranks, and the same cards in any suit of which they have
    enough for a flush. The classes grow one suit at a time, and merge as they grow.
    """
    # A class is known by its number of new cards, their product of primes, and its flush cards.
    classes = {(0, 1, 0): BoardClass(board, 1)}
    for shift, enough in zip(SUIT_SHIFTS, enough_for_flush, strict=True):
        suit = RANK_MASK << shift
        is_last_suit = shift == SUIT_SHIFTS[-1]
        grown: dict[tuple[int, int, int], BoardClass] = {}
        for count in range(missing + 1):
            additions = {cards: lookup.product(cards) for cards in choices_of(deck & suit, count)}
            flush_suit = suit if (board & suit).bit_count() + count >= enough else 0
            for (dealt, ranks, flush_cards), so_far in classes.items():
                if dealt + count > missing or (is_last_suit and dealt + count < missing):
                    continue
                for cards, more_ranks in additions.items():
                    key = (
                        dealt + count,
                        ranks * more_ranks,
                        flush_cards | (board | cards) & flush_suit,
                    )
                    if key in grown:
                        grown[key].size += so_far.size
                    else:
                        grown[key] = BoardClass(so_far.example | cards, so_far.size)
        classes = grown
    return classes.values()


def enumerate_deals(
    ranker: Ranker, request: Request, shortcuts: tuple[bool, int], steps: Steps
) -> Totals:
    """The totals over some of the deals of a request.

    Deals are numbered by each range's hand, clashes included; then by the cards that complete each
    other hand; and then by the board. Two shortcuts let many deals share one number: whether the
    boards are counted by class; and which random player, if any, has its hands counted by class.
    """
    by_class, random_player = shortcuts
    symmetries, start, stop = steps
    # Known cards are like a range of one hand.
    ranges = [
        {cards: 1.0} if isinstance(cards, int) else cards.by_hand() for cards in request.players
    ]
    known_sizes = [next(iter(hands)).bit_count() for hands in ranges]

    missing = [request.hand_size - size for size in known_sizes]
    if random_player != NOBODY:
        missing[random_player] = 0
    missing.append(0 if by_class else request.to_come)
    to_come_by_class = request.to_come if by_class else 0
    deals_a_choice = _count_completions(request, missing)

    splits = Splits(float)
    contenders = len(ranges) - request.bystanders
    first_choice = start // deals_a_choice
    last_choice = (stop - 1) // deals_a_choice
    for number, known in islice(enumerate(product(*ranges)), first_choice, last_choice + 1):
        taken = sum(known)
        if taken.bit_count() < sum(known_sizes):  # Two hands share a card.
            continue
        weight = prod(hands[hand] for hands, hand in zip(ranges, known, strict=True))
        weight *= class_size(known, symmetries)
        if not weight:
            continue
        deals = completions((*known, request.board), missing, request.deck & ~taken)
        first_deal = number * deals_a_choice
        for *hands, board in islice(deals, max(0, start - first_deal), stop - first_deal):
            deck = request.deck & ~(sum(hands) | board)
            outcomes = _outcomes(
                ranker, hands[:contenders], random_player, board, to_come_by_class, deck
            )
            for split, ways in outcomes:
                splits[split] += weight * ways
    return totals_of(splits, len(ranges))


def _count_completions(request: Request, missing: Sequence[int]) -> int:
    """The number of ways to deal the missing cards, once each range has its hand."""
    ranges = sum(not isinstance(player, int) for player in request.players)
    left = request.deck.bit_count() - ranges * request.hand_size
    ways = 1
    for count in missing:
        ways *= comb(left, count)
        left -= count
    return ways


def _outcomes(
    ranker: Ranker, hands: list[int], random_player: int, board: int, to_come: int, deck: int
) -> Iterator[tuple[Split, int]]:
    """The split for each class of the rest of the board, and of the random player's hand; and how
    many deals it stands for."""
    boards: Iterable[BoardClass] = [BoardClass(board, 1)]
    if to_come:
        boards = board_classes(ranker.high, board, to_come, deck, _enough(hands, random_player))
    for board_class in boards:
        river = board_class.example
        if random_player == NOBODY:
            yield split_of(ranker, hands, river), board_class.size
            continue
        strengths = [ranker.high.rank(hand, river) if hand else 0 for hand in hands]
        # The random hand is treated as two more cards of the board.
        for hand_class in board_classes(ranker.high, river, 2, deck & ~river, [RIVER] * 4):
            strengths[random_player] = ranker.high.rank(hand_class.example ^ river, river)
            yield tuple(split_pot(strengths)), board_class.size * hand_class.size


def _enough(hands: list[int], random_player: int) -> list[int]:
    """For each suit, the fewest cards on the board with which some player may have a flush."""
    if random_player != NOBODY:
        return [RIVER - 2] * len(SUIT_SHIFTS)
    enough = []
    for shift in SUIT_SHIFTS:
        most_held = max((hand >> shift & RANK_MASK).bit_count() for hand in hands)
        enough.append(RIVER - min(2, most_held))  # Even in Omaha, only two of them play.
    return enough
