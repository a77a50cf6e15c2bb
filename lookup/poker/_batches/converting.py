"""From another library's ids to ours."""

from functools import cache
from itertools import count, islice
from typing import Any

from lookup._cards import NAMES, Deck
from lookup._errors import InputError, digits, integer, listed, quote, within, wrong_type
from lookup._support.arrays import integer_view, numpy_of, place_in, unwrapped
from lookup._support.iterables import is_iterable, iterated, plain
from lookup.poker._notation import EXPECTED, TOO_MANY, parse_cards
from lookup.poker._sources import SOURCES


def convert_ids(deck: Deck, cards: Any, source: Any) -> Any:
    if not isinstance(source, str):
        raise wrong_type("the name of a library for source", source)
    if source.lower() not in SOURCES:
        raise InputError(
            f"unknown source {quote(source)}: expected {listed(SOURCES)}", token=source
        )
    source, cards = source.lower(), unwrapped(cards)
    if (numpy := numpy_of(cards)) and integer_view(cards, "card ids") is not None:
        return _convert_array(numpy, deck, cards, source)
    if is_iterable(cards) and not isinstance(cards, str):
        items = map(plain, islice(iterated(cards, EXPECTED, any_order=True), TOO_MANY))
        # A text or a card object says for itself which card it is.
        cards = [_name(item, source) if hasattr(item, "__index__") else item for item in items]
    return parse_cards(deck, cards)[0]


def _name(item: object, source: str) -> str:
    theirs, ids = integer(item, "a card: text or an id"), SOURCES[source]
    if theirs not in ids:
        usual = f"{min(ids)} to {max(ids)}" if source != "treys" else "what Card.new gives"
        problem = f"{digits(theirs)} is not a card id of {source}: expected {usual}"
        raise InputError(problem, token=digits(theirs))
    return NAMES[ids[theirs]]


def _convert_array(numpy: Any, deck: Deck, cards: Any, source: str) -> Any:
    """It may hold many deals, so repeats are left to the call that ranks them."""
    given, modulus = cards.astype(numpy.int64, copy=False), _modulus(source)
    # An empty slot holds a number that does not belong in it.
    ours, theirs = numpy.zeros(modulus, numpy.int16), numpy.arange(1, modulus + 1)
    for other, own in SOURCES[source].items():
        if own in deck.ids:
            ours[other % modulus], theirs[other % modulus] = own, other
    slots = given % modulus
    if (bad := theirs.take(slots) != given).any():
        at = int(bad.argmax())
        try:
            parse_cards(deck, _name(cards.flat[at], source))
        except InputError as error:
            raise within(error, f"item {place_in(cards.shape, at)}", at) from None
    return ours.take(slots)


@cache
def _modulus(source: str) -> int:
    """The least that leaves each id a remainder of its own."""
    ids = SOURCES[source]
    return next(each for each in count(len(ids)) if len({n % each for n in ids}) == len(ids))
