"""From the cards that a user gave to a described hand, or a showdown.

The native engine does the same for the usual calls, once `prepare_results` has told it how.
"""

from __future__ import annotations

from lookup._arguments import is_missing
from lookup._cards import mask_of
from lookup._errors import InputError, call_with_context, with_context
from lookup._inputs import as_list
from lookup._wording import word_list
from lookup.poker._notation import parse_cards, rereadable
from lookup.poker._referee import Referee, Seats
from lookup.poker.results import Equity, Hand, Showdown

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from lookup.poker._notation import Cards
    from lookup.poker._spec import Spec

MAX_HANDS = 100_000


def prepare_results(spec: Spec) -> Referee:
    """Make a game's referee, and tell the engine how to make the game's results."""
    referee = Referee(spec)
    sizes_beside_board = spec.full_hands if spec.full_board else []
    spec.ranker.load_results(
        hand_type=Hand,
        showdown_type=Showdown,
        equity_type=Equity,
        referee=referee,
        describer=referee.describer,
        ranking=referee.describer.ranking,
        category_by_strength=referee.describer.category_by_strength,
        dealt_sizes=sum(1 << size for size in sizes_beside_board),
    )
    return referee


def describe(spec: Spec, hand: list[int], board: list[int]) -> Hand:
    """The cards are ids, and have been checked."""
    describer = spec.helper(prepare_results).describer
    return Hand._of(describer, spec.rank(hand, board), mask_of(hand), mask_of(board))


def showdown(spec: Spec, hands: Iterable[Cards | None], board: Cards, one_deck: bool) -> Showdown:
    """A showdown without stakes."""
    referee = spec.helper(prepare_results)
    if isinstance(hands, dict):
        advice = "pass list(players.values()), with names=list(players)"
        raise TypeError(f"expected a list of hands, not dict; {advice}")
    players = as_list(hands, "hands", MAX_HANDS)
    live, board_ids = parse_hands(spec, players, board, one_deck, may_fold=True)

    board_mask = mask_of(board_ids)
    held = [0] * len(players)
    high = [0] * len(players)
    low = [0] * len(players)
    for player, cards in live.items():
        held[player] = mask_of(cards)
        if spec.allows(len(cards), len(board_ids)):
            high[player] = spec.ranker.rank(held[player], board_mask, False)
            if spec.low:
                low[player] = spec.ranker.rank(held[player], board_mask, True)

    packed = Seats.pack(board_mask, held, high, low)
    high_winners, low_winners = Seats(packed).winners_of_halves(list(live))
    winners = tuple(sorted({*high_winners, *low_winners}))
    return Showdown(winners=winners, _referee=referee, _packed_seats=packed)


def parse_hands(
    spec: Spec,
    hands: Sequence[Cards | None],
    board: Cards,
    one_deck: bool = True,
    may_fold: bool = False,
) -> tuple[dict[int, list[int]], list[int]]:
    """The ids of the cards of each player who has not folded, and of the board, all checked."""
    given = {
        player: rereadable(cards)  # type: ignore[arg-type]  # Reading None gives the error.
        for player, cards in enumerate(hands)
        if not (may_fold and is_missing(cards))
    }
    if not given:
        raise InputError(f"expected at least 1 hand, found {'only folds' if hands else 0}")
    board = rereadable(board)
    (board_ids,) = call_with_context("board", parse_cards, spec.deck, board)

    is_unopposed = len(given) == 1 and len(hands) > 1
    held = []
    for player, cards in given.items():
        try:
            _, hand = parse_cards(spec.deck, board_ids, cards)
            _check_size(spec, len(hand), len(board_ids), is_unopposed)
        except InputError as error:
            raise with_context(error, f"player {player + 1}") from None
        held.append(hand)

    sizes = sorted({len(hand) for hand in held})
    if len(sizes) > 1 and not spec.mixes_sizes:
        problem = f"the hands are of unequal size, with {word_list(sizes, 'and')} cards"
        raise InputError(f"{problem}: expected as many in each, except in the game any-size")
    if one_deck:
        # Reading them together finds a card that two players hold, and gives each joker its own id.
        board_ids, *held = parse_cards(spec.deck, board, *given.values())
    return dict(zip(given, held, strict=True)), board_ids


def _check_size(spec: Spec, in_hand: int, on_board: int, is_unopposed: bool) -> None:
    # When all the others fold, the deal may stop before there is a hand to rank.
    stopped_early = is_unopposed and in_hand + on_board < spec.total_sizes[-1]
    if not stopped_early:
        spec.check_dealt(in_hand, on_board)
    elif spec.full_board:
        spec.check_beside_board(in_hand, on_board)
    if not in_hand:
        raise InputError("expected at least 1 card in hand, found 0")
