"""What the commands show that no one public call gives, as plain values."""

from __future__ import annotations

from lookup._cards import FLOP, RIVER, TURN, names_of
from lookup._errors import InputError
from lookup._notes import note
from lookup._pots import leader
from lookup._tables.places import family_of
from lookup._values import DeferredImports
from lookup.poker._notation import card_words, cards_among, is_one_card, read_masks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence
    from typing import Any

    from lookup.poker._game import Game
    from lookup.poker.results import Hand, Holding

__all__ = ["card_words", "cards_among", "family_of", "is_one_card"]  # beside what is defined here

with DeferredImports(globals()):  # each command needs only some
    from lookup.poker import _deals, _equity, _ranges

Known = list[str] | None  # a player's cards; none if they are unknown, and None if it folded


def range_report(
    game: Game, written: str, against: str | None, board: str, dead: str, progress: Any
) -> dict[str, Any]:
    """As `handrank range --json` prints it."""
    from math import fsum

    from lookup._grid import filled

    spec, whole = game._load(), game.range_weights(written)
    _, shown, deck = read_masks(spec, (), board, dead)
    if shown.bit_count() > RIVER:
        raise InputError(f"expected a board of at most {RIVER} cards, found {shown.bit_count()}")
    weights = _ranges.read_live_vector(spec, whole, deck, "range")[0].tolist()
    equities = None
    if against is not None:
        equities = game.equities(whole, against, board, dead, progress=progress)
    if equities and not any(equities.met):
        raise InputError(_ranges.NEVER_TOGETHER)
    try:
        hits = game.hits(whole, board, dead) if shown else None
    except InputError as error:
        note(f"how the range hits is left out: {error}")
        hits = None
    report: dict[str, Any] = {"hands": sum(map(bool, weights)), "weight": fsum(weights)}
    report |= {"weights": weights, "hits": hits}
    if not equities:
        return report | {"grid": filled(weights, spec.deck.mask & ~deck)}
    shares = {"share": equities.share, "shares": list(equities.shares), "met": list(equities.met)}
    return report | shares | {"grid": equities._shares_by_cell()}


def known_hands(game: Game, players: Sequence[str | None], board: str, dead: str) -> list[Known]:
    """Each player's cards, if all of them are known: as written, or as the last of a range."""
    live = [player for player in players if player is not None]
    request = _equity.read_request(game._load(), live + ["random"] * (len(live) < 2), board, dead)
    found = []
    for player in request.players:
        hands = [player] if isinstance(player, int) else player.hands
        is_known = len(hands) == 1 and hands[0].bit_count() == request.hand_size
        found.append(list(names_of(hands[0])) if is_known else [])
    return [None if player is None else found.pop(0) for player in players]


def outs_of_those_behind(game: Game, hands: list[Known], board: str, dead: str) -> list[Any] | None:
    """None where there are no outs to name; and None for a player who alone leads, or folded."""
    live = [hand for hand in hands if hand is not None]
    has_more_to_come = game._load().full_board and len(game.card_ids(board)) in (FLOP, TURN)
    if not (has_more_to_come and all(live) and len(live) > 1):
        return None
    ahead = leader(game.showdown(live, board).shares)
    outs = [None if who == ahead else each for who, each in enumerate(game.outs(live, board, dead))]
    return [None if hand is None else outs.pop(0) for hand in hands]


def holdings(game: Game, hands: list[Known], board: str) -> list[Holding | None]:
    try:
        return [game.classify(hand, board) if hand else None for hand in hands]
    except InputError as error:
        note(f"there is nothing to explain: {error}")
        return [None] * len(hands)


def read_hands(game: Game, board: str, columns: Any, source: Any) -> Iterable[tuple[str, Hand]]:
    """Each hand of a file, as it is written and as it is described."""
    return _deals.HandFormat(game._load().deck, game.describe, board).read(source, columns)


def verdicts(game: Game, source: Any, columns: Any, **layout: Any) -> Iterator[Iterable[Any]]:
    """For each deal: its line; 1, 2 or D; and both strengths. They come in batches, as they are
    read, so that a pipe is never kept waiting."""
    form = _deals.DealFormat(game._load(), **layout)
    for ids, lines in form.read(source, columns):
        *hands, boards = _deals.columns_of(ids, *form.dealt)
        ones, others = strengths = [list(map(game.evaluate, own, boards)) for own in hands]
        if game.HI_LO:
            results = map(game.showdown, zip(*hands, strict=True), boards)
            ones, others = map(list, zip(*[result.shares for result in results], strict=True))
        pairs = zip(ones, others, strict=True)
        winners = ["1" if one > other else "2" if other > one else "D" for one, other in pairs]
        yield zip(lines, winners, *strengths, strict=True)
