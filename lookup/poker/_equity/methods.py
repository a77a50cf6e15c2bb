"""The exact methods of equity.

Each is a function of a game and of a question's sizes. It returns a `Method`, which says how much
work the question is and how to do it, or None if it does not apply. Work is in the units of
`lookup._jobs`.

To add a method, write such a function and list it in `planning.METHODS`. Its plan is a list of
tasks, whose `Totals` add up to those of all the deals. It may ignore the symmetries that it is
given. `force_method` in `tests/lookup/poker/methods.py` makes a test use one method alone.

The *symmetries* of a question are the renamings of suits that leave it as it is. Of the deals that
they turn into each other, the engine counts just one, which stands for all.
"""

from collections.abc import Callable, Iterator, Sequence
from math import comb, prod
from typing import NamedTuple

from lookup._cards import RIVER, TWO_AND_THREE, bits_of
from lookup._engine import engine
from lookup._engine.protocol import BOARD_CLASSES, NOBODY, Request, Totals
from lookup._jobs import Task
from lookup._suits import symmetries
from lookup.poker._equity.sizes import Sizes, hands_ranked, showdown_cost
from lookup.poker._equity.totals import negated
from lookup.poker._preflop import preflop_table, suits_preflop_table
from lookup.poker._ranges import Range
from lookup.poker._spec import Spec

Symmetries = Sequence[bytes]  # Permutations of the suits, with the identity first.
Plan = list[Task[Totals]]  # Their sums add up to the totals of a question.

RANDOM_HAND = 2  # The cards that a player lacks if it may hold anything, in a game like hold'em.

DEAL_COST = 5  # To make one deal, before its showdown.
OMAHA_HAND_COST = 25  # To rank a hand of Omaha on one class of boards.
CLASSES_SET_UP = 10  # Starting on the boards of one choice of hands costs as much as so many.
# To meet every random hand on every board, by the number of cards to come.
AGAINST_RANDOM_COST = (500, 8_000, 120_000, 1_500_000, 8_000_000, 30_000_000)
MATCHUP_COST = 6  # To look two hands up in the preflop table.
SKIP_COST = 12  # To pass over a board that another stands for.
SWEEP_SET_UP_COST = 8_000


class SweepCost(NamedTuple):
    a_board: int
    a_hand: int  # On each board.


# By the number of players.
SWEEP_COSTS = {
    2: SweepCost(a_board=600, a_hand=4),
    3: SweepCost(a_board=1_500, a_hand=110),
}


class Shortcuts(NamedTuple):
    """What the engine may count by classes, as it goes through the deals."""

    boards_by_class: bool
    random_player: int  # The player whose hands are counted by class, or NOBODY.


NO_SHORTCUTS = Shortcuts(boards_by_class=False, random_player=NOBODY)


class Method(NamedTuple):
    """One way to answer all the questions of some sizes."""

    work: int  # An estimate, with no help from symmetries. The method of least work is chosen.
    plan: Callable[[Request, Symmetries], Plan]
    # Only a method that goes through the deals has these. They let `rows` leave a whole loop over
    # rows to the engine, and never call `plan`.
    shortcuts: Shortcuts | None = None


def every_deal(spec: Spec, sizes: Sizes) -> Method:
    """Deal every deal. This applies to any question."""
    cost = DEAL_COST + showdown_cost(spec, sizes.players)
    return _enumeration(spec, sizes, sizes.deals(), cost, NO_SHORTCUTS)


def by_board_classes(spec: Spec, sizes: Sizes) -> Method | None:
    """Count boards by their ranks alone, and correct those that allow a flush."""
    if not (spec.has_board_classes and sizes.to_come):
        return None

    if spec.choice == TWO_AND_THREE:
        class_cost = hands_ranked(spec, sizes.players) * OMAHA_HAND_COST
    else:
        class_cost = showdown_cost(spec, sizes.players)
    # A board is counted at most twice: once by its ranks, and once more to correct for a flush.
    classes = min(2 * sizes.boards(), BOARD_CLASSES[sizes.to_come])
    cost = (CLASSES_SET_UP + classes) * class_cost

    shortcuts = Shortcuts(boards_by_class=True, random_player=NOBODY)
    return _enumeration(spec, sizes, sizes.hand_deals(), cost, shortcuts)


def against_random(spec: Spec, sizes: Sizes) -> Method | None:
    """Count the boards by class, and one random player's hands too."""
    if not (spec.is_like_holdem and RANDOM_HAND in sizes.missing_cards):
        return None

    random_player = sizes.missing_cards.index(RANDOM_HAND)
    steps = sizes.without(random_player).hand_deals()
    shortcuts = Shortcuts(boards_by_class=True, random_player=random_player)
    return _enumeration(spec, sizes, steps, AGAINST_RANDOM_COST[sizes.to_come], shortcuts)


def _enumeration(spec: Spec, sizes: Sizes, steps: int, cost: int, shortcuts: Shortcuts) -> Method:
    """A method that goes through the deals in so many steps, each of this cost."""
    # The engine uses symmetries only to skip choices of hands from ranges.
    gains_by_symmetry = max(sizes.range_sizes) > 1

    def plan(request: Request, symmetries: Symmetries) -> Plan:
        joined = b"".join(symmetries)

        def run(start: int, stop: int) -> Totals:
            sums = engine.enumerate_deals(spec.ranker, request, shortcuts, (joined, start, stop))
            return Totals(*sums)

        mean_cost = cost // len(symmetries) if gains_by_symmetry else cost
        return [Task(run, steps, mean_cost or 1)]

    return Method(steps * cost, plan, shortcuts)


def by_sweep(spec: Spec, sizes: Sizes) -> Method | None:
    """On each board, rank every hand once, and find what it beats from running totals."""
    if not (spec.is_like_holdem and sizes.players in SWEEP_COSTS):
        return None
    board_cost = _swept_board_cost(sizes)

    def plan(request: Request, symmetries: Symmetries) -> Plan:
        return [_sweep(spec, _with_only_ranges(request), symmetries, board_cost)]

    boards = comb(sizes.in_deck, sizes.to_come)
    return Method(SWEEP_SET_UP_COST + boards * board_cost, plan)


def _swept_board_cost(sizes: Sizes) -> int:
    cost = SWEEP_COSTS[sizes.players]
    return cost.a_board + cost.a_hand * sum(sizes.possible_hands())


def _sweep(spec: Spec, request: Request, symmetries: Symmetries, board_cost: int) -> Task[Totals]:
    joined = b"".join(symmetries)

    def run(start: int, stop: int) -> Totals:
        return Totals(*engine.sweep_ranges(spec.ranker, request, (joined, start, stop)))

    boards = comb(request.deck.bit_count(), request.to_come)
    return Task(run, boards, board_cost // len(symmetries) + SKIP_COST)


def _with_only_ranges(request: Request) -> Request:
    """The same question, with each player's known cards as the range of their completions."""
    ranges = []
    for player in request.players:
        if isinstance(player, int):
            player = Range.completing(player, request.deck)
        ranges.append(player)
    return Request(
        players=tuple(ranges),
        hand_size=request.hand_size,
        board=request.board,
        to_come=request.to_come,
        deck=request.deck,
        bystanders=request.bystanders,
    )


def by_preflop_table(spec: Spec, sizes: Sizes) -> Method | None:
    """Sum the table's counts, and take away a sweep of the boards that hold a dead card.

    The preflop table has the wins and ties of each hand against each other, over every board.
    """
    is_heads_up_preflop = sizes.players == 2 and sizes.to_come == RIVER
    has_house_rules = "house" in spec.high.file.facts
    if has_house_rules or not (is_heads_up_preflop and suits_preflop_table(spec)):
        return None

    live_boards = comb(sizes.in_deck, RIVER)
    dead_boards = comb(len(spec.deck.ids) - sizes.known_cards(), RIVER) - live_boards
    if dead_boards >= live_boards:
        return None  # A sweep of the live boards is then less work.
    table_work = prod(sizes.possible_hands()) * MATCHUP_COST
    board_cost = _swept_board_cost(sizes)

    def plan(request: Request, _symmetries: Symmetries) -> Plan:
        of_ranges = _with_only_ranges(request)

        def sum_table(_start: int, _stop: int) -> Totals:
            return Totals(*engine.sum_matchups(of_ranges, preflop_table(), None, None))

        tasks = [Task(sum_table, steps=1, cost=table_work)]
        unseen = spec.deck.mask & ~sum(known_hands(request))
        for card, deck in dead_cards(unseen, request.deck):
            with_card = of_ranges._replace(board=card, to_come=RIVER - 1, deck=deck)
            sweep = _sweep(spec, with_card, symmetries_of(with_card), board_cost)
            tasks.append(sweep._replace(finish=negated))
        return tasks

    return Method(table_work + dead_boards * board_cost, plan)


def dead_cards(unseen: int, live: int) -> Iterator[tuple[int, int]]:
    """Each card that is unseen but not live, and the deck from which to finish a board with it.

    That deck lacks the earlier dead cards, so a board that holds several is counted only once.
    """
    deck = unseen
    for card in bits_of(unseen & ~live):
        deck &= ~card
        yield card, deck


def known_hands(request: Request) -> list[int]:
    """The known cards of each player that has no range."""
    return [player for player in request.players if isinstance(player, int)]


def symmetries_of(request: Request) -> Symmetries:
    masks = [request.board, request.deck, *known_hands(request)]
    ranges = [player.by_hand() for player in request.players if isinstance(player, Range)]
    return symmetries(masks, ranges)
