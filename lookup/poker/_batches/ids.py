"""Arrays of card ids: dealt at random, or converted from those of another library."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from lookup._arguments import read_count, read_integer
from lookup._arrays import import_numpy, integer_view, numpy_of, place_in, unwrapped
from lookup._cards import NAMES, Deck
from lookup._engine import engine
from lookup._errors import InputError, call_with_context
from lookup._inputs import is_iterable
from lookup._jobs import job_seed, read_seed
from lookup._wording import number_text
from lookup.poker._library_ids import our_ids
from lookup.poker._notation import items_in, parse_cards, read_masks
from lookup.poker._spec import Spec

if TYPE_CHECKING:
    from lookup._hints import Integers, Shorts
    from lookup.poker._notation import Cards

CARDS_A_JOB = 1 << 18  # Ctrl-C is heard between jobs.
TOO_MANY_ROWS = 1 << 48  # more than any memory holds


def deal(spec: Spec, count: object, cards: object, dead: Cards, seed: object) -> Shorts:
    """Rows of random ids, each dealt from a deck of its own that lacks the dead cards."""
    if type(dead) is tuple and not dead:
        deck = spec.deck.mask
    else:
        _, _, deck = read_masks(spec, (), dead)
    width = read_count(cards, "cards a row", 1, deck.bit_count())
    checked_seed = read_seed(seed)
    row_count = read_integer(count, "a number of rows")
    if not 0 <= row_count < TOO_MANY_ROWS:
        expected = "expected 0 or more rows that fit in memory"
        raise InputError(f"{expected}, not {number_text(row_count)}")

    numpy = import_numpy("deal")
    rows: Shorts = numpy.empty((row_count, width), numpy.int16)
    rows_a_job = CARDS_A_JOB // width
    for start in range(0, row_count, rows_a_job):
        part = rows[start : start + rows_a_job]
        engine.deal_rows(spec.ranker, deck, width, job_seed(checked_seed, start), part.data)
    return rows


def convert_ids(deck: Deck, given: object, library: str) -> Any:
    """Our ids for the cards of another library: an array for a NumPy array, or else a list."""
    cards = unwrapped(given)
    if numpy_of(cards) and integer_view(cards, "card ids") is not None:
        return _convert_array(deck, cards, library)
    if is_iterable(cards) and not isinstance(cards, str):
        # A text or a card object says for itself which card it is.
        cards = [
            _name_of(card, library) if hasattr(card, "__index__") else card
            for card in items_in(cards)
        ]
    (ids,) = parse_cards(deck, cards)
    return ids


def _convert_array(deck: Deck, cards: Integers, library: str) -> Shorts:
    """The array may hold many deals, so repeats are left to the call that ranks them."""
    numpy = numpy_of(cards)
    pairs = [(theirs, ours) for theirs, ours in our_ids(library).items() if ours in deck.ids]
    their_column, our_column = numpy.array(sorted(pairs)).T
    places = numpy.searchsorted(their_column, cards).clip(max=len(pairs) - 1)

    def refuse(card: object) -> None:
        parse_cards(deck, _name_of(card, library))

    bad_items = numpy.flatnonzero(their_column[places] != cards)
    if bad_items.size:
        first = int(bad_items[0])
        where = f"item {place_in(cards.shape, first)}"
        call_with_context(where, refuse, cards.flat[first], line=first)

    converted: Shorts = our_column.astype(numpy.int16)[places]
    return converted


def _name_of(card: object, library: str) -> str:
    """The name, such as "As", of the card that has this id in the library."""
    ids = our_ids(library)
    their_id = read_integer(card, "a card: text or an id")
    if their_id in ids:
        return NAMES[ids[their_id]]

    expected = "what Card.new gives" if library == "treys" else f"{min(ids)} to {max(ids)}"
    token = number_text(their_id)
    raise InputError(f"{token} is not a card id of {library}: expected {expected}", token=token)
