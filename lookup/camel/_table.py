"""Loads the Camel Cards table on first use."""

from lookup._engine import engine
from lookup._errors import wrong_type
from lookup._tables import open_shipped
from lookup._tables.camel import CamelTable, spelt
from lookup.camel._notation import RANK_BYTES, read_hand

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lookup.camel._notation import HandText

_loaded: dict[bool, CamelTable] = {}


def load(jokers: bool) -> CamelTable:
    if jokers not in (False, True):
        raise wrong_type("True or False for jokers", jokers)
    if jokers not in _loaded:
        table = open_shipped("camel")
        plain, wild = CamelTable(table, jokers=False), CamelTable(table, jokers=True)
        ranker.load(plain.arrays, wild.arrays, RANK_BYTES)
        _loaded.update({False: plain, True: wild})
    return _loaded[jokers]


def evaluate(hand: "HandText", *, jokers: bool = False) -> int:
    """The ranker hands over its first call, and any that is unusual or wrong."""
    load(jokers)
    return ranker.evaluate(spelt(read_hand(hand)), jokers=bool(jokers))


def _the_ranker() -> object:
    """Pickles name this function, and this module."""
    return ranker


ranker = engine.CamelRanker(evaluate, (_the_ranker, ()))
