"""Arrays of card ids: dealt at random, or converted from those of another library."""

from functools import cache
from typing import Any

from lookup._arguments import read_choice, read_count, read_integer
from lookup._arrays import import_numpy, integer_view, numpy_of, place_in, unwrapped
from lookup._cards import NAMES, Deck
from lookup._engine import engine
from lookup._errors import InputError, call_with_context
from lookup._inputs import is_iterable
from lookup._jobs import job_seed, read_seed
from lookup._wording import number_text
from lookup.poker import _notation
from lookup.poker._notation import items_in, parse_cards, read_masks
from lookup.poker._spec import Spec

DEAL_JOB = 1 << 18  # cards; Ctrl-C is heard between jobs
_library_ids = cache(_notation.library_ids)


def deal(spec: Spec, count: Any, cards: Any, dead: Any, seed: Any) -> Any:
    deck = spec.deck.mask if type(dead) is tuple and not dead else read_masks(spec, (), dead)[2]
    cards, seed = read_count(cards, "cards a row", 1, deck.bit_count()), read_seed(seed)
    if not 0 <= (count := read_integer(count, "a number of rows")) < 1 << 48:
        raise InputError(f"expected 0 or more rows that fit in memory, not {number_text(count)}")
    numpy = import_numpy("deal")
    rows, size = numpy.empty((count, cards), numpy.int16), DEAL_JOB // cards
    for start in range(0, count, size):
        part = rows if count <= size else rows[start : start + size]
        engine.deal_rows(spec.ranker, deck, cards, job_seed(seed, start), part)
    return rows


def convert_ids(deck: Deck, cards: Any, source: Any) -> Any:
    source = read_choice(
        _notation.LIBRARIES, source.lower() if isinstance(source, str) else source, "source"
    )
    ids, cards = _library_ids(source), unwrapped(cards)

    def name(item: object) -> str:
        if (theirs := read_integer(item, "a card: text or an id")) not in ids:
            usual = f"{min(ids)} to {max(ids)}" if source != "treys" else "what Card.new gives"
            problem = f"{number_text(theirs)} is not a card id of {source}: expected {usual}"
            raise InputError(problem, token=number_text(theirs))
        return NAMES[ids[theirs]]

    if (numpy := numpy_of(cards)) and integer_view(cards, "card ids") is not None:
        # It may hold many deals, so repeats are left to the call that ranks them.
        theirs, ours = numpy.array(sorted(pair for pair in ids.items() if pair[1] in deck.ids)).T
        places = numpy.searchsorted(theirs, cards).clip(max=len(theirs) - 1)
        for at in numpy.flatnonzero(theirs[places] != cards)[:1].tolist():
            item = f"item {place_in(cards.shape, at)}"
            call_with_context(
                item, lambda card: parse_cards(deck, name(card)), cards.flat[at], line=at
            )
        return ours.astype(numpy.int16)[places]
    if is_iterable(cards) and not isinstance(cards, str):
        # A text or a card object says for itself which card it is.
        cards = [name(item) if hasattr(item, "__index__") else item for item in items_in(cards)]
    return parse_cards(deck, cards)[0]
