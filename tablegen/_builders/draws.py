"""The table of hold'em's made hands and draws."""

from array import array
from collections.abc import Iterable
from functools import cache
from itertools import combinations, product

from lookup._cards import RANK_MASKS, RANKS, product_of
from lookup._engine.protocol import MAX_ROLES
from tablegen._builders import Report
from tablegen._builders.longer_hands import multisets
from tablegen._packing.encoding import Sections, digest, pack
from tablegen._packing.hashing import find_hash
from tablegen._rules import draws
from tablegen._rules.poker import CATEGORIES

DECK = list(range(len(RANKS)))
FACTS = {
    "name": "draws",
    "kind": "draws",
    "made": ",".join(draws.MADE),
    "draws": ",".join(draws.DRAWS),
}


def fingerprint() -> bytes:
    return digest(FACTS, *_judged())


def build(report: Report) -> bytes:
    report("classifying", 0)
    roles, sections = _judged()
    found = find_hash(roles)
    by_slot = array("B", bytes(len(DECK) * found.size))
    for key, row in roles.items():
        start = len(DECK) * found.slot(key)
        by_slot[start : start + len(DECK)] = array("B", row)
    facts = {**FACTS, "mix": found.mix, "slots": found.size}
    plain = {**sections, "roles": by_slot, "pilots": array("H", found.pilots)}
    return pack(fingerprint(), facts, plain, {})


@cache
def _judged() -> tuple[dict[int, list[int]], Sections]:
    numbers: dict[draws.Role, int] = {}
    roles = {
        product_of(board): [
            numbers.setdefault(draws.role(rank, board), len(numbers)) for rank in DECK
        ]
        for size in (3, 4, 5)
        for board in multisets(DECK, size)
    }
    if len(numbers) > MAX_ROLES:
        raise AssertionError("there are too many roles")
    padded = [*numbers, *[next(iter(numbers))] * (MAX_ROLES - len(numbers))]
    made = array("H")
    for category, pocket, high, low in product(
        [*CATEGORIES[::-1], None], (False, True), padded, padded
    ):
        has = draws.made(category, pocket, high, low)
        made.append(draws.MADE.index(has) | _bits(draws.draws_that_count(category, has)) << 8)

    rows, by_ranks = array("H", bytes(2 * RANK_MASKS)), array("B")
    holes = [(high, low) for high in DECK for low in range(high + 1)]
    for row, board in enumerate(
        ranks for size in range(1, 5) for ranks in combinations(DECK, size)
    ):
        rows[sum(1 << rank for rank in board)] = row
        by_ranks.extend(_bits(draws.draws_by_ranks(hole, frozenset(board))) for hole in holes)
    suits = (tuple(rank for rank in DECK if mask >> rank & 1) for mask in range(RANK_MASKS))
    counts = product((3, 4), range(6), range(3), (False, True))
    return roles, {
        "made": made,
        "rows": rows,
        "by_ranks": by_ranks,
        "nuts": array("B", map(draws.nut_rank, suits)),
        "by_suit": array("B", [_bits(draws.draws_in_a_suit(*each)) for each in counts]),
    }


def _bits(names: Iterable[str]) -> int:
    return sum(1 << draws.DRAWS.index(name) for name in names)
