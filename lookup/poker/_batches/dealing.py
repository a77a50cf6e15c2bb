"""Many random rows of cards."""

from typing import Any

from lookup._engine import engine
from lookup._errors import InputError, digits, integer
from lookup._support.arrays import import_numpy
from lookup._support.jobs import job_seed, read_seed
from lookup.poker._notation import read_masks
from lookup.poker._spec import Spec

JOB = 1 << 18  # cards; Ctrl-C is heard between jobs


def deal(spec: Spec, count: Any, cards: Any, dead: Any, seed: Any) -> Any:
    count, cards = integer(count, "a number of rows"), integer(cards, "a number of cards")
    seed = seed if seed is None else read_seed(seed)
    deck = spec.deck.mask if type(dead) is tuple and not dead else read_masks(spec, (), dead)[2]
    if not 1 <= cards <= deck.bit_count():
        problem = f"expected 1 to {deck.bit_count()} cards a row, as the deck has"
        raise InputError(f"{problem}, not {digits(cards)}")
    if not 0 <= count < 1 << 48:
        raise InputError(
            f"expected a number of rows from 0 up that fits memory, not {digits(count)}"
        )
    numpy = import_numpy("deal")
    rows, size = numpy.empty((count, cards), numpy.int16), JOB // cards
    for start in range(0, count, size):
        part = rows if count <= size else rows[start : start + size]
        engine.deal_rows(spec.ranker, deck, cards, job_seed(seed, start), part)
    return rows
