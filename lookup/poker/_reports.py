"""What the commands show about poker that no one public call gives.

The commands may import nothing else that is private to this package, so the few helpers that they
need from it are passed on from here. Each command needs only some of the larger modules, and so
those are imported where they are used.
"""

from __future__ import annotations

from lookup._cards import FLOP, RIVER, TURN, names_of
from lookup._errors import InputError
from lookup._notes import note
from lookup._pots import leader
from lookup._tables.places import family_of
from lookup.poker._notation import card_words, cards_among, is_one_card, read_masks

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence
    from typing import TypeVar

    from lookup._grid import Grid
    from lookup.poker._game import Game
    from lookup.poker.results import Equities, Holding

    Item = TypeVar("Item")


__all__ = [
    "RangeReport",
    "card_words",
    "cards_among",
    "family_of",
    "holdings",
    "is_one_card",
    "known_hands",
    "outs_of_those_behind",
    "range_report",
]

# A player's cards. The list is empty if any is unknown, and it is None if the player has folded.
KnownHand = list[str] | None


class RangeReport:
    """What `handrank range` shows."""

    def __init__(
        self,
        weights: list[float],
        hits: dict[str, float] | None,
        equities: Equities | None,
        grid: Grid,
    ) -> None:
        from math import fsum

        self.weights = weights  # There is one for each combination, which is 0 if a card is gone.
        self.hands = len(weights) - weights.count(0)
        self.weight = fsum(weights)
        self.hits = hits  # It is None without a board.
        self.equities = equities  # It is None without an opponent.
        self.grid = grid  # It holds shares if there is an opponent, and otherwise weights.

    def as_dict(self) -> dict[str, object]:
        """The report as `--json` prints it."""
        data: dict[str, object] = {
            "hands": self.hands,
            "weight": self.weight,
            "weights": self.weights,
            "hits": self.hits,
        }
        if self.equities is not None:
            data["share"] = self.equities.share
            data["shares"] = self.equities.shares
            data["met"] = self.equities.met
        data["grid"] = self.grid
        return data


def range_report(
    game: Game,
    player: str,
    opponent: str | None,
    board: str,
    dead: str,
    progress: Callable[[float], None],
) -> RangeReport:
    """The hands of a range that are still possible, with any hits and equities."""
    from lookup._grid import filled
    from lookup.poker import _ranges

    spec = game._load()
    all_weights = game.range_weights(player)
    _, board_mask, deck_mask = read_masks(spec, (), board, dead)
    board_size = board_mask.bit_count()
    if board_size > RIVER:
        raise InputError(f"expected a board of at most {RIVER} cards, found {board_size}")
    live_weights, _ = _ranges.read_live_vector(spec, all_weights, deck_mask, "range")
    weights = live_weights.tolist()

    if opponent is None:
        equities = None
        grid = filled(weights, spec.deck.mask & ~deck_mask)
    else:
        equities = game.equities(all_weights, opponent, board, dead, progress=progress)
        if not any(equities.met):
            raise InputError(_ranges.NEVER_TOGETHER)
        grid = equities._shares_by_cell()

    hits = None
    if board_size > 0:
        try:
            hits = game.hits(all_weights, board, dead)
        except InputError as error:
            note(f"how the range hits is left out: {error}")
    return RangeReport(weights, hits, equities, grid)


def known_hands(
    game: Game, players: Sequence[str | None], board: str, dead: str
) -> list[KnownHand]:
    """Each player's cards, if all are known: as written, or as the only hand left of a range."""
    from lookup.poker import _equity

    live = [player for player in players if player is not None]
    if len(live) < 2:
        live.append("random")  # A request needs an opponent, whose cards are then ignored.
    request = _equity.read_request(game._load(), live, board, dead)

    hands: list[list[str]] = []
    for player in request.players:
        masks = [player] if isinstance(player, int) else player.hands
        is_known = len(masks) == 1 and masks[0].bit_count() == request.hand_size
        hands.append(list(names_of(masks[0])) if is_known else [])
    return _with_folded(players, hands)


def outs_of_those_behind(
    game: Game, hands: list[KnownHand], board: str, dead: str
) -> list[tuple[str, ...] | None] | None:
    """Each player's outs, or None for one who has folded or who alone leads.

    There is no list at all unless cards are still to come, and two or more hands are all known.
    """
    has_more_to_come = game._load().full_board and len(game.card_ids(board)) in (FLOP, TURN)
    live = [hand for hand in hands if hand is not None]
    if not has_more_to_come or len(live) < 2 or not all(live):
        return None

    ahead = leader(game.showdown(live, board).shares)
    outs: list[tuple[str, ...] | None] = list(game.outs(live, board, dead))
    if ahead is not None:
        outs[ahead] = None
    return _with_folded(hands, outs)


def _with_folded(players: Sequence[object], of_live: Iterable[Item]) -> list[Item | None]:
    """Spread an item for each live player over all the players, with None for one who folded."""
    items = iter(of_live)
    return [None if player is None else next(items) for player in players]


def holdings(game: Game, hands: list[KnownHand], board: str) -> list[Holding | None]:
    """What each known hand has made, and draws to. If that has no answer, a note says why."""
    try:
        return [game.classify(hand, board) if hand else None for hand in hands]
    except InputError as error:
        note(f"there is nothing to explain: {error}")
        return [None] * len(hands)
