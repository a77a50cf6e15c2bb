"""Many random rows of cards."""

from typing import Any

from lookup._cards import mask_of
from lookup._engine import engine
from lookup._errors import InputError, digits, integer
from lookup._support.arrays import import_numpy
from lookup._support.jobs import job_seeds
from lookup.poker._notation import parse_cards
from lookup.poker._spec import Spec

JOB = 1 << 18  # cards; Ctrl-C is heard between jobs


def deal(spec: Spec, count: Any, cards: Any, dead: Any, seed: Any) -> Any:
    count, cards = integer(count, "a number of rows"), integer(cards, "a number of cards")
    seed_of = job_seeds(seed if seed is None else integer(seed, "an integer seed"))
    deck = spec.deck.mask & ~mask_of(*parse_cards(spec.deck, dead))
    if not 1 <= cards <= deck.bit_count():
        problem = f"expected 1 to {deck.bit_count()} cards a row, as the deck has"
        raise InputError(f"{problem}, not {digits(cards)}")
    if not 0 <= count < 1 << 48:
        raise InputError(
            f"expected a number of rows from 0 up that fits memory, not {digits(count)}"
        )
    numpy = import_numpy("deal")
    rows, size = numpy.empty((count, cards), numpy.uint8), JOB // cards
    for start in range(0, count, size):
        engine.deal_rows(
            spec.ranker, deck, cards, seed_of(start), memoryview(rows[start : start + size])
        )
    return rows
