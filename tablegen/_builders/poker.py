"""The table of a poker variant: its declaration and, unless it shares one, its ranking."""

from array import array
from collections.abc import Iterator
from functools import cache
from itertools import combinations, combinations_with_replacement

from lookup._base.cards import PRIMES, RANKS, SUITS, product_of
from tablegen._builders import Report, longer_hands
from tablegen._packing.encoding import Facts, digest, pack
from tablegen._rules.poker import Badugi, FiveCards, Ranking, Ranks, Verdict
from tablegen._rules.variants import Variant

HandClass = tuple[Ranks, bool]  # ranks, lowest first, and whether they share one suit
NO_CARD = 0xF


def fingerprint(variant: Variant) -> bytes:
    ranking = variant.ranking
    if isinstance(ranking, str):
        return digest(_declared(variant))
    verdicts = [(hand, verdict and tuple(verdict)) for hand, verdict in _judged(ranking).items()]
    return digest(_declared(variant), ranking.wins, verdicts)


def build(variant: Variant, report: Report) -> bytes:
    ranking = variant.ranking
    if isinstance(ranking, str):
        return pack(fingerprint(variant), _declared(variant), {}, {})

    verdicts = _judged(ranking)
    by_key = {verdict.key: verdict for verdict in verdicts.values() if verdict}
    ladder = [by_key[key] for key in sorted(by_key)]
    numbers = {verdict.key: strength for strength, verdict in enumerate(ladder, 1)}
    strengths = {hand: numbers[verdict.key] if verdict else 0 for hand, verdict in verdicts.items()}
    unsuited = {ranks: value for (ranks, suited), value in strengths.items() if not suited}
    suited = {ranks: value for (ranks, suited), value in strengths.items() if suited}

    if isinstance(ranking, Badugi):
        entries = longer_hands.Entries({product_of(r): value for r, value in unsuited.items()})
    else:
        report("enumerating five-card hands")
        covered = {(product_of(ranks), suited) for ranks, suited in strengths}
        if not _dealt_classes(ranking.ranks) <= covered:
            raise AssertionError("a hand can be dealt that the rules did not judge")
        report("deriving longer hands")
        entries = longer_hands.derive(ranking, unsuited, suited, variant.total[1])

    tops = {verdict.category: strength for strength, verdict in enumerate(ladder, 1)}
    facts = {
        **_declared(variant),
        "ranks": ranking.ranks,
        "wins": ranking.wins,
        "categories": ",".join(tops),
        "category_tops": " ".join(map(str, tops.values())),
        "one_probe": int(entries.one_probe),
        "wild_prime": entries.wild_prime,
    }
    plain = {
        "flushes": entries.flushes,
        "telling": array("B", b"".join(map(_packed_ranks, ladder))),
    }
    report("hashing")
    return pack(fingerprint(variant), facts, plain, {"strengths": ("H", entries.products)})


def _declared(variant: Variant) -> Facts:
    facts = {
        "name": variant.name,
        "kind": "poker",
        "choice": variant.choice,
        "sizes": " ".join(map(str, variant.hand + variant.board + variant.total)),
        "deals": " ".join(f"{hand} {board}" for hand, board in variant.deals),
        "high": variant.ranking if isinstance(variant.ranking, str) else None,
        "low": variant.low,
        "house": "1" if variant.house else None,
    }
    return {name: value for name, value in facts.items() if value}


@cache
def _judged(ranking: Ranking) -> dict[HandClass, Verdict | None]:
    return {hand: ranking.judge(*hand) for hand in _classes(ranking)}


def _classes(ranking: Ranking) -> Iterator[HandClass]:
    deck = [RANKS.index(rank) for rank in ranking.ranks]
    if not isinstance(ranking, FiveCards):
        for size in range(1, len(SUITS) + 1):
            yield from ((ranks, False) for ranks in combinations_with_replacement(deck, size))
        return
    for ranks in combinations_with_replacement(deck, 5):
        if ranking.wild or len(set(ranks)) > 1:
            yield ranks, False
    yield from ((ranks, True) for ranks in combinations(deck, 5))


@cache
def _dealt_classes(ranks: str) -> set[tuple[int, bool]]:
    """Deal every five-card hand of a deck, and key it by prime product and flush."""
    deck = [(PRIMES[RANKS.index(rank)], suit) for rank in ranks for suit in SUITS]
    return {
        (p1 * p2 * p3 * p4 * p5, s1 == s2 == s3 == s4 == s5)
        for (p1, s1), (p2, s2), (p3, s3), (p4, s4), (p5, s5) in combinations(deck, 5)
    }


def _packed_ranks(verdict: Verdict) -> bytes:
    """Six hexadecimal digits: whether it is a flush, then the ranks."""
    digits = (verdict.flush, *verdict.ranks, *[NO_CARD] * (5 - len(verdict.ranks)))
    return bytes.fromhex("".join(f"{digit:x}" for digit in digits))
