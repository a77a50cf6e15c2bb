"""The export for C: a C99 header that is also C++."""

import re
from collections.abc import Iterable, Sequence

from lookup._cards import FIRST_JOKER
from lookup._tables.outcomes import Value
from tablegen._export.contents import Arrays, Contents
from tablegen._export.template import fill, introduction, literal, quoted_names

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
@hashed
 * Bad input gives 0, but -1 from parse and points, and NULL from category.
@outcomes
 * Bad input gives -1. Text is in UTF-8.
@all
 */
#ifndef ${P}H
#define ${P}H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

$arrays
/* Where a letter stands in a list, in either case; or -1. */
static inline int ${p}place(const char *upper, char letter) {
    const char *found = strchr(upper, 'a' <= letter && letter <= 'z' ? letter - 32 : letter);
    return letter && found ? (int)(found - upper) : -1;
}

@dice
static inline int ${p}parse(const char *text, uint8_t *ids, int room) {
    int count = 0;
    int joined = 0; /* So many dice follow the one before with no gap. */
    text += strspn(text, " \\t\\r\\n");
    while (*text) {
        int face = ${p}place("123456789", *text++) + 1;
@dice many_faces
        if (face && ${p}place("0123456789", *text) >= 0)
            face = 10 * face + (*text++ - '0');
@dice
        if (!face || face > $faces || count >= room || count == $most)
            return -1;
        ids[count++] = (uint8_t)face;

        size_t gap = strspn(text, " \\t\\r\\n");
        if (text[gap] == ',' || text[gap] == '-') {
            gap += 1 + strspn(text + gap + 1, " \\t\\r\\n");
            if (!text[gap])
                return -1;
        }
        joined += !gap && *text;
        text += gap;
    }
@dice many_faces
    return count < $fewest || joined ? -1 : count;
@dice not many_faces
    return count < $fewest || (joined && joined < count - 1) ? -1 : count;
@dice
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

@cards
static inline int ${p}parse(const char *text, uint8_t *ids, int room) {
    int count = 0;
    text += strspn(text, " \\t\\r\\n,");
    while (*text) {
        int is_ten = strncmp(text, "10", 2) == 0;
        int rank = ${p}place("23456789TJQKA", is_ten ? 'T' : *text);
        text += is_ten ? 2 : 1;
        int is_symbol = strncmp(text, "\\342\\231", 2) == 0; /* So each starts in UTF-8. */
        int suit = is_symbol ? ${p}place("\\243\\246\\245\\240", text[2])
                             : ${p}place("CDHS", *text);
        if (rank < 0 || suit < 0 || count >= room)
            return -1;

        int id = 4 * rank + suit;
@cards hashed
        if (!${p}primes[id] || memchr(ids, id, (size_t)count))
@outcomes one_deck
        if (!${p}codes[id] || memchr(ids, id, (size_t)count))
@outcomes cards not one_deck
        if (!${p}codes[id])
@cards
            return -1;
        ids[count++] = (uint8_t)id;
        text += is_symbol ? 3 : 1;
        text += strspn(text, " \\t\\r\\n,");
    }
    return count;
}

@hashed
/* The name is in UTF-8. */
static inline const char *${p}category(int strength) {
    static const char *const names[] = {
$names};
@hashed not camel
    return 0 < strength && strength <= $top ? names[${p}categories[strength]] : NULL;
@camel
    return 0 < strength && strength <= $top ? names[${p}categories[strength / $scale]] : NULL;
@hashed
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

@dice hashed
static inline int ${p}evaluate(const uint8_t *ids, int count) {
    uint32_t key = ${p}key(ids, count);
    return key ? ${p}strengths[${p}slot(key)] : 0;
}
@camel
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
@cards hashed
static inline int ${p}flush(const uint8_t *ids, int count) {
    unsigned suits[4] = {0, 0, 0, 0};
    int best = 0;
    for (int i = 0; i < count; i++)
        suits[ids[i] & 3] |= 1u << (ids[i] >> 2);
    for (int i = 0; i < 4; i++)
        best = ${p}flushes[suits[i]] > best ? ${p}flushes[suits[i]] : best;
    return best;
}

@cards hashed not one_probe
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

@cards hashed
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
@cards hashed one_probe
    int suited = has_long_suit ? ${p}flush(ids, count) : 0;
    return plain > suited ? plain : suited;
@cards hashed not one_probe
    return has_long_suit || count > $flush_size ? ${p}best_choice(ids, count, 0) : plain;
@cards hashed
}
@outcomes
typedef struct {
$members} ${p}outcome;

/* Sorts the codes of some ids, and returns the index of their heights; or -1 for a bad id. */
static inline long ${p}sort(const uint8_t *ids, int count, int *codes) {
    long index = 0;
    for (int i = 0; i < count; i++) {
        int code = ${p}codes[ids[i]] - 1;
        int place = i;
        if (code < 0)
            return -1;
        for (; place > 0 && codes[place - 1] > code; place--)
            codes[place] = codes[place - 1];
        codes[place] = code;
    }
    /* Each piece adds a binomial: its height plus its place, over its place plus one. */
    for (int place = 0; place < count; place++) {
        long binomial = 1;
        for (int k = 0; k <= place; k++)
            binomial = binomial * (codes[place] / 4 + k) / (k + 1);
        index += binomial;
    }
    return index;
}

/* Returns the strength. For a legal play, it also fills in `outcome`, unless that is NULL. */
static inline int ${p}describe(const uint8_t *hand, int count, const uint8_t *shared,
                               int shared_count, ${p}outcome *outcome) {
    static const ${p}outcome outcomes[] = {
$outcomes    };
    static const struct {
        long first_row, first_column, first_cell, width;
    } blocks[] = {
$blocks    };
    int codes[$most] = {0}; /* Those of the shared ids come first. */
    if (count < 0 || count > $longest || !blocks[count].width || shared_count != $shared)
        return -1;
    long shared_index = ${p}sort(shared, $shared, codes);
    long hand_index = ${p}sort(hand, count, codes + $shared);
    if (shared_index < 0 || hand_index < 0)
        return -1;
@outcomes cards

    int copies[52] = {0};
    for (int i = 0; i < count + $shared; i++)
        if (++copies[codes[i]] > $copies)
            return -1;
@outcomes

    long row = ${p}rows[blocks[count].first_row + hand_index * $shared_rows + shared_index];
    long cell = blocks[count].first_cell + row * blocks[count].width;
@outcomes suits
    long suits = 0;
    for (int i = 0; i < count + $shared; i++)
        suits += (long)(codes[i] % 4) << 2 * i;
    cell += ${p}columns[blocks[count].first_column + suits];
@outcomes
    int number = ${p}cells[cell];
    if (number == 0)
        return 0;
    if (outcome)
        *outcome = outcomes[number - 1];
    return outcomes[number - 1].strength;
}

static inline int ${p}evaluate(const uint8_t *hand, int count, const uint8_t *shared,
                               int shared_count) {
    return ${p}describe(hand, count, shared, shared_count, NULL);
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
        members=_members(contents),
        outcomes=_initializers([outcome.values() for outcome in contents.outcomes]),
        blocks=_initializers(contents.blocks),
    )


def _members(contents: Contents) -> str:
    """A field may be named like a keyword or a macro, so each but the strength gets a prefix."""
    types = {int: "int32_t ", bool: "int ", str: "const char *"}
    lines = []
    for outcome in contents.outcomes[:1]:
        for name, value in outcome.items():
            member = name if name == "strength" else f"field_{name}"
            lines.append(f"    {types[type(value)]}{member};\n")
    return "".join(lines)


def _initializers(rows: Iterable[Iterable[Value]]) -> str:
    lines = []
    for row in rows:
        values = [int(value) if isinstance(value, bool) else value for value in row]
        items = ", ".join(literal(value, _escape) for value in values)
        lines.append(f"        {{{items}}},\n")
    return "".join(lines)


def _arrays(contents: Contents) -> Arrays:
    """Return the table's arrays, and those that only the C needs."""
    arrays = dict(contents.arrays)
    by_id = "codes" if contents.outcomes else "primes"
    arrays[by_id] = _for_every_byte(arrays[by_id])
    if {"cards", "hashed"} <= contents.tags:
        flush_size = contents.numbers["flush_size"]
        arrays["tallies"] = _for_every_byte([_tally(card) for card in range(FIRST_JOKER)])
        every_count = range(1 << ALL_COUNTER_BITS)
        arrays["long_suits"] = [_long_suits(counts, flush_size) for counts in every_count]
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
