"""The forms from which the engine makes results for the usual calls, with no Python between."""

from array import array
from fractions import Fraction
from functools import partial

from lookup._cards import ids_of
from lookup._engine.protocol import Form
from lookup.poker._hands.describing import category_named, describe
from lookup.poker._showdown.judging import pot_shares, showdown
from lookup.poker._spec import Spec
from lookup.poker.results import Equity, Hand, Showdown

MAX_SPLITS = 4096
EQUITY = Form(
    Equity,
    ("shares", "wins", "ties", "errors", "deals", "exact"),
    None,
    tuple((0.0,) * players for players in range(11)),
)


class _Splits(dict[int, tuple[tuple[int, ...], tuple[Fraction, ...]]]):
    """The winners and shares for each key of `quick_showdown`."""

    def __missing__(self, key: int) -> tuple[tuple[int, ...], tuple[Fraction, ...]]:
        high, low = ([key >> start + who & 1 for who in range(key & 15)] for start in (4, 14))
        shares = pot_shares(high, low)
        split = tuple(who for who, share in enumerate(shares) if share), shares
        if len(self) < MAX_SPLITS:
            self[key] = split
        return split


_splits = _Splits()


def hand_form(spec: Spec) -> Form:
    categories = tuple(
        map(list(map(category_named, spec.high.categories)).__getitem__, spec.high.indexes)
    )
    return Form(Hand, ("strength", "category", "_pending"), partial(_hand, spec), categories)


def showdown_form(spec: Spec) -> Form:
    return Form(Showdown, ("winners", "shares", "_pending"), partial(_showdown, spec), _splits)


def _hand(spec: Spec, masks: bytes) -> Hand:
    board, hand = map(ids_of, array("Q", masks))
    return describe(spec, hand, board)


def _showdown(spec: Spec, masks: bytes) -> Showdown:
    board, *hands = map(ids_of, array("Q", masks))
    return showdown(spec, hands, board, one_deck=True, bets=None)
