"""Cards as the UCI Poker Hand data has them: a suit from 1 to 4, and then a rank from 1 to 13."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lookup._arguments import read_integer
from lookup._arrays import integer_view, numpy_of, unwrapped, with_integers_restored
from lookup._cards import NAMES, NO_CARD, Deck
from lookup._errors import InputError, with_context
from lookup._inputs import is_iterable, iterated, plain
from lookup._wording import number_text
from lookup.poker._files.suit_columns import UCI_SUITS
from lookup.poker._notation import parse_cards

if TYPE_CHECKING:
    from lookup._hints import Integers, Shorts

UCI_RANKS = "A23456789TJQK"  # From 1.
WIDTH_WITH_CLASS = 11
EXPECTED = "pairs of a suit and a rank"


def convert_pairs(deck: Deck, given: object) -> object:
    """Our ids for one row of pairs, or for many rows: an array for an array, or else a list."""
    rows = with_integers_restored(unwrapped(given))
    numpy = numpy_of(rows)
    if numpy and rows.ndim not in (1, 2):
        raise InputError(f"expected a row of {EXPECTED}, or rows, not the shape {rows.shape}")
    if numpy and integer_view(rows, EXPECTED) is not None:
        return _convert_array(deck, rows)

    items = list(iterated(rows, EXPECTED))
    ids: object
    if items and is_iterable(items[0]) and not isinstance(items[0], str):
        ids = [_convert_numbered(deck, row, number) for number, row in enumerate(items)]
    else:
        ids = _convert_row(deck, items)
    return numpy.array(ids, numpy.int16) if numpy else ids


def _convert_array(deck: Deck, pairs: Integers) -> Shorts:
    """As for other sources, repeats in an array are left to the call that ranks them."""
    numpy = numpy_of(pairs)
    _check_width(pairs.shape[-1])

    # A number out of range is clipped to the table's border, which holds no cards.
    id_by_pair = numpy.full((len(UCI_SUITS) + 2, len(UCI_RANKS) + 2), NO_CARD, numpy.int16)
    for suit, suit_letter in enumerate(UCI_SUITS, 1):
        for rank, rank_letter in enumerate(UCI_RANKS, 1):
            card = NAMES.index(rank_letter + suit_letter)
            if card in deck.ids:
                id_by_pair[suit, rank] = card
    suits = pairs[..., 0::2].clip(0, len(UCI_SUITS) + 1)
    ranks = pairs[..., 1::2].clip(0, len(UCI_RANKS) + 1)
    ids: Shorts = id_by_pair[suits, ranks]

    # Reading a bad row by itself raises the error that says what is wrong.
    is_bad = numpy.atleast_2d(ids == NO_CARD).any(axis=1)
    if is_bad.any():
        number = int(is_bad.argmax())
        _convert_numbered(deck, numpy.atleast_2d(pairs)[number], number)
    return ids


def _convert_numbered(deck: Deck, row: object, number: int) -> list[int]:
    try:
        return _convert_row(deck, list(iterated(row, EXPECTED)))
    except (InputError, TypeError) as error:
        raise with_context(error, f"row {number}", number) from None


def _convert_row(deck: Deck, numbers: list[object]) -> list[int]:
    _check_width(len(numbers))
    names = []
    for start in range(0, len(numbers), 2):
        suit = _letter(UCI_SUITS, numbers[start], "suit")
        rank = _letter(UCI_RANKS, numbers[start + 1], "rank")
        names.append(rank + suit)
    (ids,) = parse_cards(deck, names)
    return ids


def _letter(letters: str, given: object, noun: str) -> str:
    number = read_integer(plain(given), f"an integer for a {noun}")
    if not 1 <= number <= len(letters):
        token = number_text(number)
        expected = f"expected 1 to {len(letters)}, with each suit before its rank"
        raise InputError(f"{token} is not a {noun} of the UCI data: {expected}", token=token)
    return letters[number - 1]


def _check_width(width: int) -> None:
    if width % 2:
        problem = f"expected {EXPECTED}, found a row of {width}"
        if width == WIDTH_WITH_CLASS:
            problem += "; the last column looks like the class of the hand, so leave it out"
        raise InputError(problem)
