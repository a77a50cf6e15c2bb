"""The builder of the table `draws`, which names hold'em's made hands and draws.

Deals are too many to list, so each rule of `_rules/draws.py` gets a small section, which holds its
answer for all of its arguments. A set of draws is stored as a bit for each name in DRAWS.
"""

from array import array
from collections.abc import Iterable
from functools import cache
from itertools import product
from typing import NamedTuple

from lookup._cards import FLOP, MAX_ROLES, RANK_MASKS, RANKS, RIVER, TURN, product_of
from tablegen._builders.card_classes import rank_mask, rank_multisets, rank_sets
from tablegen._builders.recipe import Recipe, Report
from tablegen._packing import Sections, digest, find_hash, pack
from tablegen._rules import draws as rules
from tablegen._rules.poker import CATEGORIES

ALL_RANKS = range(len(RANKS))
FACTS = {
    "name": "draws",
    "kind": "draws",
    "made": ",".join(rules.MADE),
    "draws": ",".join(rules.DRAWS),
}


class Contents(NamedTuple):
    role_numbers: dict[int, list[int]]  # For a board's product, this has the role of each rank.
    sections: Sections  # These need no hash.


def _fingerprint() -> bytes:
    contents = _contents()
    return digest(FACTS, contents.role_numbers, contents.sections)


def _build(report: Report) -> bytes:
    report("classifying", 0)
    contents = _contents()

    # `pack` hashes one number for each key, but a board has a row of them.
    perfect_hash = find_hash(contents.role_numbers)
    rows = array("B", [0]) * (len(RANKS) * perfect_hash.size)
    for key, row in contents.role_numbers.items():
        start = len(RANKS) * perfect_hash.slot(key)
        rows[start : start + len(RANKS)] = array("B", row)

    facts = {**FACTS, "mix": perfect_hash.mix, "slots": perfect_hash.size}
    sections = {**contents.sections, "roles": rows, "pilots": array("H", perfect_hash.pilots)}
    return pack(_fingerprint(), facts, sections, {})


@cache
def _contents() -> Contents:
    roles, role_numbers = _number_roles()
    rows, by_ranks = _draws_by_ranks()
    sections = {
        "made": _made_hands(roles),
        "rows": rows,
        "by_ranks": by_ranks,
        "nuts": _nut_ranks(),
        "by_suit": _draws_by_suit(),
    }
    return Contents(role_numbers, sections)


def _number_roles() -> tuple[list[rules.Role], dict[int, list[int]]]:
    """Return every role that occurs, and for each board the index of each rank's role."""
    numbers: dict[rules.Role, int] = {}
    by_board = {}
    for size in (FLOP, TURN, RIVER):
        for board in rank_multisets(ALL_RANKS, size):
            roles = [rules.role(rank, board) for rank in ALL_RANKS]
            row = [numbers.setdefault(role, len(numbers)) for role in roles]
            by_board[product_of(board)] = row

    if len(numbers) > MAX_ROLES:
        raise AssertionError("there are too many roles")
    return list(numbers), by_board


def _made_hands(roles: list[rules.Role]) -> "array[int]":
    """List each made hand: its index in the low byte, and the draws that count in the high one."""
    spare_roles = [roles[0]] * (MAX_ROLES - len(roles))  # The section has a fixed shape.
    all_roles = roles + spare_roles
    categories = [*reversed(CATEGORIES), None]

    entries = array("H")
    for category, pocket_pair in product(categories, (False, True)):
        for high, low in product(all_roles, repeat=2):
            made_hand = rules.made(category, pocket_pair, high, low)
            draws = _draw_bits(rules.draws_that_count(category, made_hand))
            entries.append(draws << 8 | rules.MADE.index(made_hand))
    return entries


def _draws_by_ranks() -> "tuple[array[int], array[int]]":
    """Return the row for each mask of a board's ranks, and rows of draws for all hole cards."""
    holes = [(high, low) for high in ALL_RANKS for low in range(high + 1)]
    boards = [board for size in range(1, TURN + 1) for board in rank_sets(ALL_RANKS, size)]

    row_by_mask = array("H", [0]) * RANK_MASKS
    draws = array("B")
    for row, board in enumerate(boards):
        row_by_mask[rank_mask(board)] = row
        board_ranks = frozenset(board)
        for hole in holes:
            draws.append(_draw_bits(rules.draws_by_ranks(hole, board_ranks)))
    return row_by_mask, draws


def _nut_ranks() -> "array[int]":
    """List the nut rank for each mask of the ranks that a board shows in one suit."""
    nuts = array("B")
    for mask in range(RANK_MASKS):
        shown = tuple(rank for rank in ALL_RANKS if mask >> rank & 1)
        nuts.append(rules.nut_rank(shown))
    return nuts


def _draws_by_suit() -> "array[int]":
    draws = array("B")
    for board_size, on_board in product((FLOP, TURN), range(RIVER + 1)):
        for in_hand, has_nut in product((0, 1, 2), (False, True)):
            names = rules.draws_in_a_suit(board_size, on_board, in_hand, has_nut)
            draws.append(_draw_bits(names))
    return draws


def _draw_bits(names: Iterable[str]) -> int:
    return sum(1 << rules.DRAWS.index(name) for name in names)


DRAWS = Recipe("draws", _fingerprint, _build)
