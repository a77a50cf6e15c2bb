"""A Python module that needs only the standard library."""

import base64
import struct
import zlib
from string import Template

from tablegen._export.contents import Contents, wrapped

HEAD = Template('''\
"""
$about
"""

import base64
import itertools
import operator
import struct
import zlib


def _unpack(text):
    data = zlib.decompress(base64.b64decode(text))
    return struct.unpack("<%dH" % (len(data) // 2), data)


def _checked(ids):
    try:
        ids = [-1 if isinstance(each, bool) else operator.index(each) for each in ids]
    except TypeError:
        raise ValueError("expected a sequence of integers") from None
    if not $fewest <= len(ids) <= $most:
        raise ValueError("expected $fewest to $most ids, found %d" % len(ids))
    for each in ids:
        if not (0 <= each < len(_PRIMES) and _PRIMES[each]):
            raise ValueError("%d is not an id of this game" % each)
    return ids


def _slot(ids):
    mixed = $mix
    for each in ids:
        mixed = mixed * _PRIMES[each] & 0xFFFFFFFF
    return (mixed * _PILOTS[mixed >> $shift] & 0xFFFFFFFF) * $slots >> 32
''')
BODIES = {
    "dice": """
def evaluate(ids):
    return _STRENGTHS[_slot(_checked(ids))]
""",
    "camel": """
def evaluate(ids, jokers=False):
    ids = _checked(ids)
    strength = _TYPES[_slot(ids) + ($slots if jokers else 0)]
    for each in ids:
        strength = 13 * strength + _DIGITS[each + (13 if jokers else 0)]
    return strength
""",
    "poker": """
def _plain_and_flush(ids):
    suits = [0, 0, 0, 0]
    for card in ids:
        suits[card % 4] |= 1 << card // 4
    return _STRENGTHS[_slot(ids)], max([_FLUSHES[ranks] for ranks in suits])


def evaluate(ids):
    ids = _checked(ids)
    if len(set(ids)) < len(ids):
        raise ValueError("a card is repeated")
    if $one_probe:
        return max(_plain_and_flush(ids))
    choices = map(_plain_and_flush, itertools.combinations(ids, $flush_size))
    return max(flush or plain for plain, flush in choices)
""",
}


def source(contents: Contents) -> str:
    parts = [
        HEAD.substitute(contents.numbers, about=wrapped(contents.about, "")),
        Template(BODIES[contents.family]).substitute(contents.numbers),
        "",
    ]
    for name, items in contents.arrays.items():
        packed = zlib.compress(struct.pack(f"<{len(items)}H", *items), 9)
        parts.append(f'_{name.upper()} = _unpack("""\n{base64.encodebytes(packed).decode()}""")\n')
    return "\n".join(parts)
