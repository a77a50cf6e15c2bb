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
import itertools
import operator
import re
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
    return _different(ids)


def _different(ids):
@poker
    if len(set(ids)) < len(ids):
        raise ValueError("a card is repeated")
@all
    return ids


def _slot(ids):
    mixed = $mix
    for each in ids:
        mixed = mixed * _PRIMES[each] & 0xFFFFFFFF
    return (mixed * _PILOTS[mixed >> $shift] & 0xFFFFFFFF) * $slots >> 32


def _place(strength):
    is_whole = hasattr(strength, "__index__") and not isinstance(strength, bool)
    if not (is_whole and 1 <= strength <= $top):
        raise ValueError("expected a strength from 1 to $top, not %r" % (strength,))
    return operator.index(strength) // $scale


def category(strength):
    return _NAMES[_CATEGORIES[_place(strength)]]


def parse(text):
    if not (isinstance(text, str) and re.fullmatch(r"$whole", text)):
        raise ValueError("expected text such as $example, not %r" % (text,))
    return _different([_IDS[word.upper()] for word in re.findall(r"$word", text)])


@points
def points(strength):
    return _POINTS[_place(strength)]


@dice
def evaluate(ids):
    return _STRENGTHS[_slot(_checked(ids))]
@camel
def evaluate(ids, jokers=False):
    if jokers not in (False, True):
        raise ValueError("expected True or False for jokers, not %r" % (jokers,))
    ids = _checked(ids)
    strength = _TYPES[_slot(ids) + ($slots if jokers else 0)]
    for each in ids:
        strength = 13 * strength + _DIGITS[each + (13 if jokers else 0)]
    return strength
@poker
def _plain_and_flush(ids):
    suits = [0, 0, 0, 0]
    for card in ids:
        suits[card % 4] |= 1 << card // 4
    return _STRENGTHS[_slot(ids)], max([_FLUSHES[ranks] for ranks in suits])


def evaluate(ids):
    ids = _checked(ids)
    if $one_probe:
        return max(_plain_and_flush(ids))
    choices = map(_plain_and_flush, itertools.combinations(ids, $flush_size))
    return max(flush or plain for plain, flush in choices)
'''


def write_python(contents: Contents) -> str:
    code = fill(TEMPLATE, contents, about=introduction(contents, indent=""))
    ids = ids_literal(contents, indent="    ")
    names = quoted_names(contents, _escape)

    parts = [code, "", f"_IDS = dict(\n{ids}\n)", f"_NAMES = [\n{names},\n]\n"]
    for name, items in contents.arrays.items():
        parts.append(f'_{name.upper()} = _unpack("""\n{_pack(items)}""")\n')
    return "\n".join(parts)


def _escape(char: str) -> str:
    return f"\\U{ord(char):08x}"


def _pack(items: Sequence[int]) -> str:
    """Return the text from which the template's `_unpack` gets the items back."""
    data = struct.pack(f"<{len(items)}H", *items)
    return base64.encodebytes(zlib.compress(data, level=9)).decode()
