"""The tables that only hold'em has: preflop counts, the order of starting hands, and draws."""

from array import array
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from itertools import combinations, permutations, product, starmap

from lookup._cards import MAX_ROLES, NAMES, RANK_MASKS, RANKS, ids_of, mask_of, product_of
from lookup._engine import NATIVE, engine
from lookup._engine.protocol import NOBODY, Request, WeightedHands
from lookup._errors import TableError
from lookup._jobs import run_jobs, thread_count
from lookup._suits import COMBINATIONS, PLACES, canonical, matchup_key
from lookup._tables.cards import CardTable
from lookup._tables.file import Table
from lookup._tables.shipped import open_shipped
from tablegen._builders import Report
from tablegen._builders.cards import multisets, poker_recipe, ranker_of
from tablegen._packing import Sections, digest, distinct, find_hash, pack
from tablegen._rules import poker as rules

Matchup = tuple[int, ...]
SAMPLE = 256 if NATIVE else 4  # of the matchups, for a check that does not name their table
_, preflop_fingerprint, build_holdem, _ = poker_recipe(rules.HOLDEM, house=False)
_built: list[bytes] = []  # the latest preflop table, which may lie in any folder
DECK = list(range(len(RANKS)))
FACTS = {"name": "draws", "kind": "draws"}
FACTS |= {"made": ",".join(rules.MADE), "draws": ",".join(rules.DRAWS)}


def build_preflop(report: Report) -> bytes:
    by_key, wins, ties = matchups(), {}, {}
    for key, counts in zip(by_key, count_matchups(by_key.values()), strict=True):
        wins[key], ties[key] = counts
        report(f"matchup {len(wins):,} of {len(by_key):,}", 0.9 * len(wins) / len(by_key))
    facts = {"name": "preflop", "kind": "preflop", "matchups": len(by_key)}
    _built[:] = [pack(preflop_fingerprint(), facts, {}, {"wins": ("I", wins), "ties": ("I", ties)})]
    return _built[0]


def wrong_matchup(table: Table, counts_all: bool) -> tuple[str, str] | None:
    """One whose counts are not what they come to afresh, and what each says."""
    found, wins, ties = table.matchups()
    # The strides have no factor in common with the number of hands.
    spread = zip((COMBINATIONS * 5)[::5], (COMBINATIONS * 641)[::641], strict=True)
    sample = [_in_order(a, b) for a, b in spread if not a & b][:SAMPLE]
    pairs = list(matchups().values()) if counts_all else sample
    for pair, fresh in zip(pairs, count_matchups(pairs), strict=True):
        if (stored := (wins[slot := found.slot(matchup_key(*pair))], ties[slot])) != fresh:
            hands = " against ".join("".join(NAMES[c] for c in ids_of(hand)) for hand in pair)
            return hands, f"{hands} has the wins and ties {stored} in the table, and {fresh} afresh"
    return None


def _in_order(*hands: int) -> Matchup:
    """That in which the key is the lower."""
    return min(permutations(hands), key=lambda pair: matchup_key(*pair))


def count_matchups(pairs: Iterable[Matchup]) -> Iterator[tuple[int, int]]:
    """The first hand's wins, and the ties, by hold'em's rules as they are now."""
    deck, ranker = ranker_of(CardTable(Table(build_holdem(lambda *_: None), rules.HOLDEM.name, "")))

    def count(hands: Matchup) -> tuple[int, int]:
        request = Request(hands, hand_size=2, board=0, to_come=5, deck=deck.mask - sum(hands))
        *_, wins, ties = engine.enumerate_deals(ranker, request, (True, NOBODY), (b"", 0, 1))
        return int(wins[0]), int(ties[0])

    return run_jobs(count, pairs, thread_count(None))


def matchups() -> dict[int, Matchup]:
    """One of each matchup up to suits and order, in the order in which its key is the lower."""
    if not NATIVE:
        problem = "can only be counted by the native engine, which needs a C compiler"
        advice = "install one and then handrank again, or take preflop.tbl from a release"
        raise TableError(f"the table preflop {problem}: {advice}")
    firsts = {canonical(hand)[0] for hand in COMBINATIONS}
    classes = {canonical(a, b) for a in firsts for b in COMBINATIONS if not a & b}
    if not distinct([matchup_key(*matchup) for matchup in classes]):
        raise AssertionError("two different matchups share a key")
    ordered = starmap(_in_order, classes)
    return dict(sorted((matchup_key(a, b), canonical(a, b)) for a, b in ordered))


def build_starting_hands(report: Report) -> bytes:
    # A class is 13 * a + b, for ranks a and b: suited if a is the higher.
    classes = {mask_of((4 * a, 4 * b + (a <= b))): len(RANKS) * a + b for a in DECK for b in DECK}
    first, anything = (
        WeightedHands(array("Q", sorted(hands)), array("d", [1]) * len(hands), 1, 1)
        for hands in (list(classes), COMBINATIONS)
    )
    request = Request((first, anything), hand_size=2, board=0, to_come=5, deck=mask_of(range(52)))
    met, won = (array("d", [0]) * len(COMBINATIONS) for _ in range(2))
    report("summing matchups", 0)
    engine.sum_matchups(request, _preflop_table(report).matchups(), met, won)
    # Every class meets as many deals, and these sums are whole numbers.
    best_first = sorted(first.hands, key=lambda hand: -won[PLACES[hand]])
    order = array("B", map(classes.__getitem__, best_first))
    facts = {"name": "starting-hands", "kind": "order"}
    return pack(preflop_fingerprint(), facts, {"order": order}, {})


def _preflop_table(report: Report) -> Table:
    with suppress(TableError):
        if not _built and (table := open_shipped("preflop")).fingerprint == preflop_fingerprint():
            return table
    return Table(_built[0] if _built else build_preflop(report), "preflop", "")


def draws_fingerprint() -> bytes:
    return digest(FACTS, *_judged())


def build_draws(report: Report) -> bytes:
    report("classifying", 0)
    roles, sections = _judged()
    found = find_hash(roles)
    by_slot = array("B", bytes(len(DECK) * found.size))
    for key, row in roles.items():
        start = len(DECK) * found.slot(key)
        by_slot[start : start + len(DECK)] = array("B", row)
    facts = {**FACTS, "mix": found.mix, "slots": found.size}
    plain = {**sections, "roles": by_slot, "pilots": array("H", found.pilots)}
    return pack(draws_fingerprint(), facts, plain, {})


@cache
def _judged() -> tuple[dict[int, list[int]], Sections]:
    numbers: dict[rules.Role, int] = {}
    roles = {}
    for board in (each for size in (3, 4, 5) for each in multisets(DECK, size)):
        own = (rules.role(rank, board) for rank in DECK)
        roles[product_of(board)] = [numbers.setdefault(role, len(numbers)) for role in own]
    if len(numbers) > MAX_ROLES:
        raise AssertionError("there are too many roles")
    padded = [*numbers, *[next(iter(numbers))] * (MAX_ROLES - len(numbers))]
    made = array("H")
    categories = [*rules.CATEGORIES[::-1], None]
    for category, pocket, high, low in product(categories, (False, True), padded, padded):
        has = rules.made(category, pocket, high, low)
        made.append(rules.MADE.index(has) | _bits(rules.draws_that_count(category, has)) << 8)

    rows, by_ranks = array("H", bytes(2 * RANK_MASKS)), array("B")
    holes = [(high, low) for high in DECK for low in range(high + 1)]
    for row, board in enumerate(own for size in range(1, 5) for own in combinations(DECK, size)):
        rows[sum(1 << rank for rank in board)] = row
        by_ranks.extend(_bits(rules.draws_by_ranks(hole, frozenset(board))) for hole in holes)
    suits = (tuple(rank for rank in DECK if mask >> rank & 1) for mask in range(RANK_MASKS))
    counts = product((3, 4), range(6), range(3), (False, True))
    return roles, {
        "made": made,
        "rows": rows,
        "by_ranks": by_ranks,
        "nuts": array("B", map(rules.nut_rank, suits)),
        "by_suit": array("B", [_bits(rules.draws_in_a_suit(*each)) for each in counts]),
    }


def _bits(names: Iterable[str]) -> int:
    return sum(1 << rules.DRAWS.index(name) for name in names)
