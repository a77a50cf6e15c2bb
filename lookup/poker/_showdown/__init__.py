"""Hands against each other: pots, reasons and outs."""
# mypy: implicit-reexport

from lookup._cards.pots import MAX_PLAYERS
from lookup._engine.protocol import Results
from lookup._support.lazy import Memo
from lookup.poker._showdown.judging import Referee, split_by_key
from lookup.poker._showdown.next_cards import outs
from lookup.poker._showdown.side_pots import settle
from lookup.poker._spec import Spec
from lookup.poker.results import Equity, Hand, Showdown

SPLITS = Memo(split_by_key)
NO_ERRORS = tuple((0.0,) * players for players in range(MAX_PLAYERS + 1))


def load_results(spec: Spec) -> Referee:
    """Hand the engine what it needs to make this game's results by itself."""
    referee = Referee(spec)
    sources = referee.describer, referee, referee.describer.categories
    dealt = sum(1 << held for held in spec.full_hands if spec.full_board)
    spec.ranker.load_results(
        Results(referee.describer.kind, Showdown, Equity, *sources, SPLITS, NO_ERRORS, dealt)
    )
    return referee
