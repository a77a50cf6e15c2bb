"""What is made of the deals of a file: a tally of their winners, or each deal as a result."""

from __future__ import annotations

from functools import partial
from operator import itemgetter

from lookup._cards import NAMES, NO_CARD
from lookup._engine import engine
from lookup._files.reader import read_file
from lookup._pots import leader, split_pot
from lookup.poker.results import Deal, Tally

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Sequence
    from typing import TypeVar

    from lookup._files.lines import Source
    from lookup._files.names import Columns
    from lookup.poker._files.deals import DealFormat, Deals
    from lookup.poker._files.seating import Seating

    Card = TypeVar("Card", int, str)
    Ids = tuple[int, ...]

NAME_BY_BYTE = NAMES + ("",) * (NO_CARD + 1 - len(NAMES))


def tally(sources: Iterable[Source], form: DealFormat, columns: Columns) -> Tally:
    totals: list[int] = []  # Each player's wins, and then the draws.
    skipped = 0
    for source in sources:
        for deals in read_file(source, form, columns):
            totals = totals or [0] * (deals.seating.players + 1)
            skipped += deals.skipped
            if deals.ids:
                for outcome, count in enumerate(count_outcomes(deals)):
                    totals[outcome] += count
    return tally_of(totals, skipped)


def tally_of(totals: Sequence[int], skipped: int) -> Tally:
    """`totals` are each player's wins, and then the draws."""
    *wins, draws = totals
    return Tally(first=wins[0], second=wins[1], draws=draws, wins=tuple(wins), skipped=skipped)


def count_outcomes(deals: Deals) -> Sequence[int]:
    """Each player's wins, and then the draws."""
    seating = deals.seating
    rows = memoryview(deals.ids).cast("B", (len(deals.lines), seating.size))
    return engine.count_winners(seating.spec.ranker, rows, seating.players, seating.hand_size)


def read_deals(source: Source, form: DealFormat, columns: Columns) -> Iterator[Deal]:
    return (deal for deals in read_file(source, form, columns) for deal in as_results(deals))


def as_results(deals: Deals) -> list[Deal]:
    if not deals.ids:
        return []
    names = itemgetter(*deals.ids)(NAME_BY_BYTE)
    seats, boards = columns_of(names, deals.seating)
    if NO_CARD in deals.ids:
        hands = [[hand if hand[0] else None for hand in seat] for seat in seats]
        by_deal: Iterable[object] = zip(*hands, strict=True)
    else:
        by_deal = zip(*seats, strict=True)
    return Deal._from_columns(len(deals.lines), line=deals.lines, hands=by_deal, board=boards)


def columns_of(
    cards: Sequence[Card], seating: Seating
) -> tuple[list[list[tuple[Card, ...]]], list[tuple[Card, ...]]]:
    """From the cards of many deals: each seat's hands, and the boards. No loop runs in Python."""
    by_place = [cards[place :: seating.size] for place in range(seating.size)]
    hands_end = seating.players * seating.hand_size
    seats = []
    for start in range(0, hands_end, seating.hand_size):
        seats.append(list(zip(*by_place[start : start + seating.hand_size], strict=True)))
    boards = list(zip(*by_place[hands_end:], strict=True))
    return seats, boards or [()] * len(by_place[0])


def verdicts(deals: Deals) -> tuple[list[str], list[list[int]]]:
    """Each deal's winner, as a number from 1 or as "D"; and each seat's strengths.

    An empty seat has the strength 0.
    """
    spec = deals.seating.spec
    seats, boards = columns_of(deals.ids, deals.seating)
    highs = [_strengths(spec.ranker.evaluate, hands, boards) for hands in seats]
    standings: Iterable[Sequence[int]] = zip(*highs, strict=True)
    if spec.low:
        # A strength is only that of the high half, so the shares must decide.
        rank_low = partial(spec.rank, low=True)
        lows = [_strengths(rank_low, hands, boards) for hands in seats]
        standings = map(split_pot, standings, zip(*lows, strict=True))
    labels: dict[int | None, str] = {player: str(player + 1) for player in range(len(seats))}
    labels[None] = "D"
    return [labels[leader(standing)] for standing in standings], highs


def _strengths(
    rank: Callable[[Ids, Ids], int], hands: Sequence[Ids], boards: Sequence[Ids]
) -> list[int]:
    deals = zip(hands, boards, strict=True)
    return [0 if hand[0] == NO_CARD else rank(hand, board) for hand, board in deals]
