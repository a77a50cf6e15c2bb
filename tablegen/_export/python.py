"""The export for Python: a module that needs only the standard library."""

import base64
import struct
import zlib
from collections.abc import Sequence

from tablegen._export.contents import Contents
from tablegen._export.template import fill, ids_literal, introduction, quoted_names

TEMPLATE = '''\
@all
"""
$about
"""

import base64
@cards hashed not one_probe
import itertools
@outcomes
import math
@all
import operator
import re
import struct
import zlib


def parse(text):
    if not (isinstance(text, str) and re.fullmatch(r"$whole", text)):
        raise ValueError("expected text such as $example, not %r" % (text,))
    ids = [_IDS[word.upper()] for word in re.findall(r"$word", text)]
@one_deck
    if len(set(ids)) < len(ids):
        raise ValueError("a card is repeated in %r" % text)
@all
    return ids


@dice hashed
def evaluate(ids):
    return _STRENGTHS[_slot(_checked(ids))]
@camel
def evaluate(ids, jokers=False):
    if jokers not in (False, True):
        raise ValueError("expected True or False for jokers, not %r" % (jokers,))
    ids = _checked(ids)
    strength = _TYPES[_slot(ids) + ($slots if jokers else 0)]
    for card in ids:
        strength = 13 * strength + _DIGITS[card + (13 if jokers else 0)]
    return strength
@cards hashed one_probe
def evaluate(ids):
    if type(ids) is not list:
        ids = _known_ids(ids, _PRIMES)
    cards = 0  # This has a bit for each card, with 13 bits for a suit.
    mixed = $mix
    try:
        for card in ids:
            bit, prime = _CARDS[card if type(card) is int else None]
            cards |= bit
            mixed *= prime
    except KeyError:
        return evaluate(_known_ids(ids, _PRIMES))  # This converts each id, or refuses it.
    if not $fewest <= len(set(ids)) == len(ids) <= $most:
        raise ValueError("expected $fewest to $most different cards, not %r" % (ids,))

    mixed &= 0xFFFFFFFF
    plain = _STRENGTHS[(mixed * _PILOTS[mixed >> $shift] & 0xFFFFFFFF) * $slots >> 32]
    clubs = _FLUSHES[cards & 0x1FFF]
    diamonds = _FLUSHES[cards >> 13 & 0x1FFF]
    hearts = _FLUSHES[cards >> 26 & 0x1FFF]
    spades = _FLUSHES[cards >> 39]
    if clubs or diamonds or hearts or spades:
        return max(plain, clubs, diamonds, hearts, spades)
    return plain
@cards hashed not one_probe
def evaluate(ids):
    # A flush counts even where it is the worse hand, so each choice of cards is tried.
    choices = map(_plain_and_flush, itertools.combinations(_checked(ids), $flush_size))
    return max(flush or plain for plain, flush in choices)


def _plain_and_flush(ids):
    suits = [0, 0, 0, 0]
    for card in ids:
        suits[card % 4] |= 1 << card // 4
    return _STRENGTHS[_slot(ids)], max([_FLUSHES[ranks] for ranks in suits])
@hashed


def category(strength):
@hashed not camel
    return _NAMES[_CATEGORIES[_checked_strength(strength)]]
@camel
    return _NAMES[_CATEGORIES[_checked_strength(strength) // $scale]]
@points


def points(strength):
    return _POINTS[_checked_strength(strength)]
@hashed


def _checked_strength(strength):
    is_whole = hasattr(strength, "__index__") and not isinstance(strength, bool)
    if not (is_whole and 1 <= strength <= $top):
        raise ValueError("expected a strength from 1 to $top, not %r" % (strength,))
    return operator.index(strength)
@hashed not one_probe


def _checked(ids):
    ids = _known_ids(ids, _PRIMES)
    if not $fewest <= len(ids) <= $most:
        raise ValueError("expected $fewest to $most ids, found %d" % len(ids))
@hashed one_deck not one_probe
    if len(set(ids)) < len(ids):
        raise ValueError("a card is repeated")
@hashed not one_probe
    return ids


def _slot(ids):
    mixed = $mix
    for each in ids:
        mixed = mixed * _PRIMES[each] & 0xFFFFFFFF
    return (mixed * _PILOTS[mixed >> $shift] & 0xFFFFFFFF) * $slots >> 32
@outcomes
def evaluate(hand, shared=()):
    outcome = _outcome(hand, shared)
    return outcome["strength"] if outcome else 0


def describe(hand, shared=()):
    outcome = _outcome(hand, shared)
    return dict(outcome) if outcome else None


def _outcome(hand, shared):
    hand = sorted(_CODES[each] - 1 for each in _known_ids(hand, _CODES))
    shared = sorted(_CODES[each] - 1 for each in _known_ids(shared, _CODES))
    if len(hand) not in _BLOCKS or len(shared) != $shared:
        raise ValueError("expected %s ids in hand, and $shared shared" % list(_BLOCKS))
@outcomes cards
    if max(map((hand + shared).count, hand + shared)) > $copies:
        raise ValueError("a card comes too often: the deck has $copies of each")
@outcomes
    first_row, first_column, first_cell, width = _BLOCKS[len(hand)]
    row = _ROWS[first_row + _multiset_index(hand) * $shared_rows + _multiset_index(shared)]
@outcomes suits
    suits = sum(code % 4 << 2 * place for place, code in enumerate(shared + hand))
    return _OUTCOMES[_CELLS[first_cell + row * width + _COLUMNS[first_column + suits]]]
@outcomes not suits
    return _OUTCOMES[_CELLS[first_cell + row]]
@outcomes


def _multiset_index(codes):
    return sum(math.comb(code // 4 + place, place + 1) for place, code in enumerate(codes))
@all


def _known_ids(ids, by_id):
    try:
        ids = [-1 if isinstance(each, bool) else operator.index(each) for each in ids]
    except TypeError:
        raise ValueError("expected a sequence of integers") from None
    for each in ids:
        if not (0 <= each < len(by_id) and by_id[each]):
            raise ValueError("%d is not an id of this game" % each)
    return ids


def _unpack(text):
    data = zlib.decompress(base64.b64decode(text))
    return struct.unpack("<%dH" % (len(data) // 2), data)
'''

# This comes after the arrays, since it is made from one.
CARDS = """\
_CARDS = {
    card: (1 << 13 * (card % 4) + card // 4, prime) for card, prime in enumerate(_PRIMES) if prime
}
"""


def write_python(contents: Contents) -> str:
    code = fill(TEMPLATE, contents, about=introduction(contents, indent=""))
    ids = ids_literal(contents, indent="    ")
    parts = [code, "", f"_IDS = dict(\n{ids}\n)"]
    if contents.outcomes:
        blocks = {size: tuple(block) for size, block in enumerate(contents.blocks) if any(block)}
        outcomes = "".join(f"    {outcome!a},\n" for outcome in contents.outcomes)
        parts += [f"_BLOCKS = {blocks}", f"_OUTCOMES = [\n    None,\n{outcomes}]\n"]
    else:
        parts.append(f"_NAMES = [\n{quoted_names(contents, _escape)},\n]\n")
    for name, items in contents.arrays.items():
        parts.append(f'_{name.upper()} = _unpack("""\n{_pack(items)}""")\n')
    if "one_probe" in contents.tags:
        parts.append(CARDS)
    return "\n".join(parts)


def _escape(char: str) -> str:
    return f"\\U{ord(char):08x}"


def _pack(items: Sequence[int]) -> str:
    """Return the text from which the template's `_unpack` gets the items back."""
    data = struct.pack(f"<{len(items)}H", *items)
    return base64.encodebytes(zlib.compress(data, level=9)).decode()
