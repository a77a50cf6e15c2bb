"""A C99 header that is also C++."""

from string import Template

from tablegen._export.contents import Contents, number_lines, wrapped

HEAD = Template("""\
/*
$about
 * Bad input gives 0.
 */
#ifndef ${P}H
#define ${P}H

#include <stdint.h>

$arrays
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
""")
BODIES = {
    "dice": """\
static inline int ${p}evaluate(const uint8_t *ids, int count) {
    uint32_t key = ${p}key(ids, count);
    return key ? ${p}strengths[${p}slot(key)] : 0;
}
""",
    "camel": """\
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
""",
    "poker": """\
static inline int ${p}flush(const uint8_t *ids, int count) {
    unsigned suits[4] = {0, 0, 0, 0};
    int best = 0;
    for (int i = 0; i < count; i++)
        suits[ids[i] & 3] |= 1u << (ids[i] >> 2);
    for (int i = 0; i < 4; i++)
        best = ${p}flushes[suits[i]] > best ? ${p}flushes[suits[i]] : best;
    return best;
}

/* For a hand with enough of a suit. Where a flush can harm, every choice of cards is tried. */
static inline int ${p}suited(const uint8_t *ids, int count, int plain) {
    int best = $one_probe ? ${p}flush(ids, count) : 0;
    if ($one_probe)
        return best > plain ? best : plain;
    for (unsigned choice = 0; choice < 1u << count; choice++) {
        uint8_t chosen[7];
        int size = 0;
        for (int i = 0; i < count; i++)
            if (choice >> i & 1)
                chosen[size++] = ids[i];
        if (size == $flush_size) {
            int own = ${p}flush(chosen, size);
            own = own ? own : ${p}strengths[${p}slot(${p}key(chosen, size))];
            best = own > best ? own : best;
        }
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
    return ${p}suited(ids, count, plain);
}
""",
}


def source(contents: Contents) -> str:
    prefix = f"handrank_{contents.name.replace('-', '_')}_"
    numbers, primes = contents.numbers, contents.arrays["primes"]
    arrays = {name: ("uint16_t", items) for name, items in contents.arrays.items()}
    # Any byte may come as an id.
    arrays["primes"] = "uint32_t", [*primes, *[0] * (256 - len(primes))]
    if contents.family == "poker":
        tallies = [512 << card | (1 << 3 * (card % 4)) % 512 for card in range(len(primes))]
        arrays["tallies"] = "uint64_t", [*tallies, *[0] * (256 - len(primes))]
        arrays["long_suits"] = (
            "uint8_t",
            [_long_suits(n, numbers["flush_size"]) for n in range(512)],
        )
    additions = (
        f"    {f'if (count > {at}) ' * (at >= numbers['fewest'])}{prefix.upper()}ADD({at});"
        for at in range(numbers["most"])
    )
    fields = {
        **numbers,
        "p": prefix,
        "P": prefix.upper(),
        "about": wrapped(contents.about, " * "),
        "additions": "\n".join(additions),
        "arrays": "".join(
            f"static const {kind} {prefix}{name}[{len(items)}] = {{\n{number_lines(items)}}};\n"
            for name, (kind, items) in arrays.items()
        ),
    }
    body = Template(BODIES[contents.family]).substitute(fields)
    return f"{HEAD.substitute(fields)}\n{body}\n#endif\n"


def _long_suits(counters: int, flush_size: int) -> int:
    """Bit n is set if, with n cards in all, some suit has enough for a flush."""
    three = [counters >> shift & 7 for shift in (0, 3, 6)]
    return sum((max(*three, count - sum(three)) >= flush_size) << count for count in range(8))
