"""A C99 header that is also C++."""

import re

from lookup._cards import FIRST_JOKER
from tablegen._export import Contents, wrapped

WIDTHS = {"primes": 32, "tallies": 64, "long_suits": 8}  # in bits; other arrays have 16
# Each `parse` takes the same text as the patterns in `Contents`, and gives the number of ids.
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


def source(contents: Contents, language: str) -> str:
    prefix, fields = f"handrank_{contents.name.replace('-', '_')}_", contents.fields
    # Any byte may come as an id.
    arrays = contents.arrays | {"primes": [*contents.arrays["primes"], *[0] * 256][:256]}
    if contents.family == "poker":
        tallies = [512 << card | (1 << 3 * (card % 4)) % 512 for card in range(FIRST_JOKER)]
        arrays["tallies"] = [*tallies, *[0] * (256 - FIRST_JOKER)]
        arrays["long_suits"] = [_long_suits(each, fields["flush_size"]) for each in range(512)]
    declared = ""
    for name, items in arrays.items():
        head = f"uint{WIDTHS.get(name, 16)}_t {prefix}{name.replace('points', 'all_points')}"
        lines = re.sub(r"((?:\d+,){16})", "\\1\n", ",".join(map(str, items)))
        declared += f"static const {head}[{len(items)}] = {{\n{lines}}};\n"
    additions = "\n".join(
        f"    {f'if (count > {at}) ' * (at >= fields['fewest'])}{prefix.upper()}ADD({at});"
        for at in range(fields["most"])
    )
    names = contents.quoted(lambda char: "".join(f"\\{byte:03o}" for byte in char.encode()))
    more = {"about": wrapped(contents.about, " * "), "names": names, "additions": additions}
    return contents.filled(TEMPLATE, p=prefix, P=prefix.upper(), arrays=declared, **more)


def _long_suits(counters: int, flush_size: int) -> int:
    """Bit n is set if, with n cards in all, some suit has enough for a flush."""
    three = [counters >> shift & 7 for shift in (0, 3, 6)]
    return sum((max(*three, count - sum(three)) >= flush_size) << count for count in range(8))
