"""The export for C: a C99 header that is also C++."""

import re
from collections.abc import Sequence

from lookup._cards import FIRST_JOKER
from tablegen._export.contents import Arrays, Contents
from tablegen._export.template import fill, introduction, quoted_names

ITEM_BITS = {"primes": 32, "tallies": 64, "long_suits": 8}
USUAL_ITEM_BITS = 16
BYTE_VALUES = 256
FULL_LINE = re.compile(r"(?:\d+,){16}")  # An array is written with 16 items on a line.

# The low bits of a card's tally count the cards in three of the suits. The fourth has the rest.
COUNTED_SUITS = 3
BITS_PER_COUNTER = 3
ALL_COUNTER_BITS = COUNTED_SUITS * BITS_PER_COUNTER

# Each `parse` takes the same text as the patterns of a `Notation`, and gives the number of ids.
# $p is the prefix of every name, and $P is that prefix in upper case.
TEMPLATE = """\
@all
/*
$about
 * Bad input gives 0, but -1 from parse and points, and NULL from category.
 */
#ifndef ${P}H
#define ${P}H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

$arrays
/* In UTF-8. */
static inline const char *${p}category(int strength) {
    static const char *const names[] = {
$names};
    return 0 < strength && strength <= $top ? names[${p}categories[strength / $scale]] : NULL;
}

/* Where a letter stands in a list, in either case; or -1. */
static inline int ${p}place(const char *upper, char letter) {
    const char *found = strchr(upper, 'a' <= letter && letter <= 'z' ? letter - 32 : letter);
    return letter && found ? (int)(found - upper) : -1;
}

static inline uint32_t ${p}slot(uint32_t mixed) {
    return (uint32_t)((uint64_t)(mixed * ${p}pilots[mixed >> $shift]) * ${slots}u >> 32);
}

/* 0 if the count or an id is bad. */
static inline uint32_t ${p}key(const uint8_t *ids, int count) {
    uint32_t mixed = ${mix}u;
    if (count < $fewest || count > $most)
        return 0;
    for (int i = 0; i < count; i++)
        mixed *= ${p}primes[ids[i]];
    return mixed;
}

@points
static inline int ${p}points(int strength) {
    return 0 < strength && strength <= $top ? ${p}all_points[strength] : -1;
}

@dice
static inline int ${p}parse(const char *text, uint8_t *ids, int room) {
    int joined = 0;
    for (int die = 0; die < $most; die++) {
        const char *last = text;
        text += strspn(text, " \\t\\r\\n");
        if (die && (*text == ',' || *text == '-'))
            text += 1 + strspn(text + 1, " \\t\\r\\n");
        joined += die && text == last;
        int face = ${p}place("123456789", *text) + 1;
        if (!face || die >= room)
            return -1;
        if (*++text && $faces > 9 && ${p}place("0123456789", *text) >= 0)
            face = 10 * face + (*text++ - '0');
        if (face > $faces)
            return -1;
        ids[die] = (uint8_t)face;
    }
    if (joined && ($faces > 9 || joined < $most - 1))
        return -1;
    return text[strspn(text, " \\t\\r\\n")] ? -1 : $most;
}

static inline int ${p}evaluate(const uint8_t *ids, int count) {
    uint32_t key = ${p}key(ids, count);
    return key ? ${p}strengths[${p}slot(key)] : 0;
}
@camel
static inline int ${p}parse(const char *text, uint8_t *ids, int room) {
    text += strspn(text, " \\t\\r\\n");
    for (int at = 0; at < 5; at++) {
        int rank = ${p}place("23456789TJQKA", *text++);
        if (rank < 0 || at >= room)
            return -1;
        ids[at] = (uint8_t)rank;
    }
    return text[strspn(text, " \\t\\r\\n")] ? -1 : 5;
}

static inline int ${p}rank(const uint8_t *ids, int count, unsigned jokers) {
    uint32_t key = ${p}key(ids, count);
    if (!key)
        return 0;
    int strength = ${p}types[${p}slot(key) + jokers * $slots];
    for (int i = 0; i < 5; i++)
        strength = 13 * strength + ${p}digits[ids[i] + jokers * 13];
    return strength;
}

static inline int ${p}evaluate(const uint8_t *ids, int count) {
    return ${p}rank(ids, count, 0);
}

static inline int ${p}evaluate_with_jokers(const uint8_t *ids, int count) {
    return ${p}rank(ids, count, 1);
}
@poker
static inline int ${p}parse(const char *text, uint8_t *ids, int room) {
    int count = 0;
    for (uint64_t seen = 0; *(text += strspn(text, " \\t\\r\\n,")); text++) {
        int rank = strncmp(text, "10", 2) ? ${p}place("23456789TJQKA", *text) : (text++, 8);
        int suit = ${p}place("CDHS", *++text);
        if (!strncmp(text, "\\342\\231", 2)) /* a suit's symbol, in UTF-8 */
            suit = ${p}place("\\243\\246\\245\\240", *(text += 2));
        int id = 4 * rank + suit;
        if (rank < 0 || suit < 0 || !${p}primes[id] || seen >> id & 1 || count >= room)
            return -1;
        seen |= (uint64_t)1 << id;
        ids[count++] = (uint8_t)id;
    }
    return count;
}

static inline int ${p}flush(const uint8_t *ids, int count) {
    unsigned suits[4] = {0, 0, 0, 0};
    int best = 0;
    for (int i = 0; i < count; i++)
        suits[ids[i] & 3] |= 1u << (ids[i] >> 2);
    for (int i = 0; i < 4; i++)
        best = ${p}flushes[suits[i]] > best ? ${p}flushes[suits[i]] : best;
    return best;
}

/* Where a flush can harm, every choice of cards is tried. It leaves out one from `from` on. */
static inline int ${p}best_choice(const uint8_t *ids, int count, int from) {
    int best = count == $flush_size ? ${p}flush(ids, count) : 0;
    if (count == $flush_size)
        return best ? best : ${p}strengths[${p}slot(${p}key(ids, count))];
    for (uint8_t rest[7]; from < count; from++) {
        for (int i = 0; i + 1 < count; i++)
            rest[i] = ids[i + (i >= from)];
        int own = ${p}best_choice(rest, count - 1, from);
        best = own > best ? own : best;
    }
    return best;
}

/* A tally has a bit for its card, above counters of three bits for three of the suits. A repeat
 * makes their sum differ from their union. */
static inline int ${p}evaluate(const uint8_t *ids, int count) {
    uint64_t sum = 0, seen = 0;
    uint32_t key = ${mix}u;
    if (count < $fewest || count > $most)
        return 0;
#define ${P}ADD(i) \\
    sum += ${p}tallies[ids[i]], seen |= ${p}tallies[ids[i]], key *= ${p}primes[ids[i]]
$additions
#undef ${P}ADD
    if (!key || (sum ^ seen) >> 9)
        return 0;
    int plain = ${p}strengths[${p}slot(key)];
    int has_long_suit = ${p}long_suits[sum & 511] >> count & 1;
    if (!has_long_suit && ($one_probe || count == $flush_size))
        return plain;
    int suited = $one_probe ? ${p}flush(ids, count) : ${p}best_choice(ids, count, 0);
    return $one_probe && plain > suited ? plain : suited;
}
@all

#endif
"""


def write_c(contents: Contents) -> str:
    prefix = "handrank_" + contents.name.replace("-", "_") + "_"
    declarations = [_declare(prefix, name, items) for name, items in _arrays(contents).items()]
    return fill(
        TEMPLATE,
        contents,
        p=prefix,
        P=prefix.upper(),
        about=introduction(contents, indent=" * "),
        arrays="".join(declarations),
        names=quoted_names(contents, _escape),
        additions=_additions(contents, macro=f"{prefix.upper()}ADD"),
    )


def _arrays(contents: Contents) -> Arrays:
    """Return the table's arrays, and those that only the C needs."""
    arrays = dict(contents.arrays)
    arrays["primes"] = _for_every_byte(arrays["primes"])
    if contents.family == "poker":
        arrays["tallies"] = _for_every_byte([_tally(card) for card in range(FIRST_JOKER)])
        every_count = range(1 << ALL_COUNTER_BITS)
        arrays["long_suits"] = [_long_suits(counts, contents.flush_size) for counts in every_count]
    return arrays


def _for_every_byte(items: Sequence[int]) -> list[int]:
    """Pad an array that is indexed by id with zeros, since a caller may give any byte as an id."""
    padding = [0] * (BYTE_VALUES - len(items))
    return [*items, *padding]


def _tally(card: int) -> int:
    """Return a bit for the card itself, above a count of one for its suit."""
    tally = 1 << (ALL_COUNTER_BITS + card)
    suit = card % 4
    if suit < COUNTED_SUITS:
        tally |= 1 << (BITS_PER_COUNTER * suit)
    return tally


def _long_suits(counters: int, flush_size: int) -> int:
    """Return a byte whose bit n is set if n cards with these counters have enough for a flush."""
    counts = []
    for _ in range(COUNTED_SUITS):
        counters, count = divmod(counters, 1 << BITS_PER_COUNTER)
        counts.append(count)

    bits = 0
    for hand_size in range(8):
        in_last_suit = hand_size - sum(counts)
        if max(*counts, in_last_suit) >= flush_size:
            bits |= 1 << hand_size
    return bits


def _declare(prefix: str, name: str, items: Sequence[int]) -> str:
    bits = ITEM_BITS.get(name, USUAL_ITEM_BITS)
    if name == "points":
        name = "all_points"  # A function has the name `points`.
    lines = FULL_LINE.sub(r"\g<0>\n", ",".join(map(str, items)))
    return f"static const uint{bits}_t {prefix}{name}[{len(items)}] = {{\n{lines}}};\n"


def _additions(contents: Contents, macro: str) -> str:
    """Return the unrolled loop that adds up a hand's cards. It tests only for optional ones."""
    lines = []
    for index in range(contents.most_ids):
        if index < contents.fewest_ids:
            lines.append(f"    {macro}({index});")
        else:
            lines.append(f"    if (count > {index}) {macro}({index});")
    return "\n".join(lines)


def _escape(char: str) -> str:
    """Write the bytes of UTF-8 in octal, since a hexadecimal escape swallows digits after it."""
    return "".join(f"\\{byte:03o}" for byte in char.encode())
