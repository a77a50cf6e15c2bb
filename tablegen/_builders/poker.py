"""The table of a poker variant: its declaration and, unless it shares one, its ranking."""

from array import array
from collections.abc import Iterator
from functools import cache, partial
from itertools import combinations, combinations_with_replacement

from lookup._cards import MAX_CARDS, PRIMES, RANKS, SUITS, product_of
from tablegen._builders import Numbering, Recipe, Report, number_keys
from tablegen._builders.cards import Entries, HandClass, by_suit, derive, never_harms, shown
from tablegen._packing import Facts, digest, pack
from tablegen._rules.poker import Badugi, FiveCards, Ranking, Variant

NO_CARD = 0xF


def poker_recipe(variant: Variant, house: bool) -> Recipe:
    return Recipe(
        variant.name, partial(poker_fingerprint, variant, house), partial(build, variant, house)
    )


def poker_fingerprint(variant: Variant, house: bool = False) -> bytes:
    ranking = variant.ranking
    if isinstance(ranking, str):
        return digest(_declared(variant, house))
    verdicts = [
        (hand, verdict and (verdict[1], verdict[0], *_playing(ranking, hand)))
        for hand, verdict in _judged(ranking, variant.total[0]).verdicts.items()
    ]
    return digest(_declared(variant, house), ranking.wins, verdicts)


def build(variant: Variant, house: bool, report: Report) -> bytes:
    ranking = variant.ranking
    if isinstance(ranking, str):
        return pack(poker_fingerprint(variant, house), _declared(variant, house), {}, {})

    fewest, most = variant.total
    numbering = _judged(ranking, fewest)
    unsuited, suited = by_suit(numbering)
    if isinstance(ranking, Badugi):
        entries = Entries({product_of(r): value for r, value in unsuited.items()})
    else:
        report("enumerating five-card hands", 0.1)
        covered = {(product_of(ranks), suited) for ranks, suited in numbering.strengths}
        if not _dealt_classes(ranking.ranks) <= covered:
            raise AssertionError("a hand can be dealt that the rules did not judge")
        report("deriving longer hands", 0.3)
        # Where a flush can harm, the table stops at five cards, and the engine tries every five.
        sizes = range(fewest, (most if never_harms(unsuited, suited) else 5) + 1)
        entries = derive(unsuited, suited, sizes, MAX_CARDS * ranking.wild)

    tops = {category: strength for strength, category in enumerate(numbering.categories, 1)}
    facts = {
        **_declared(variant, house),
        "ranks": ranking.ranks,
        "wins": ranking.wins,
        "categories": ",".join(tops),
        "category_tops": " ".join(map(str, tops.values())),
        "one_probe": int(entries.one_probe),
        "wild_prime": entries.wild_prime,
    }
    plain = {
        "flushes": entries.flushes,
        # The format's name for the ranks of each strength.
        "telling": array(
            "B", b"".join(_packed(*_playing(ranking, hand)) for hand in numbering.examples)
        ),
    }
    report("hashing", 0.5)
    return pack(
        poker_fingerprint(variant, house), facts, plain, {"strengths": ("H", entries.products)}
    )


def _declared(variant: Variant, house: bool) -> Facts:
    facts = {
        "name": variant.name,
        "kind": "poker",
        "choice": variant.choice,
        "sizes": " ".join(map(str, variant.hand + variant.board + variant.total)),
        "deals": " ".join(f"{hand} {board}" for hand, board in variant.deals),
        "high": variant.ranking if isinstance(variant.ranking, str) else None,
        "low": variant.low,
        "house": "1" if house else None,
    }
    return {name: value for name, value in facts.items() if value}


@cache
def _judged(ranking: Ranking, fewest: int) -> Numbering[HandClass]:
    hands = _classes(ranking, fewest)
    return number_keys("poker", lambda hand: ranking.judge(*hand), hands, shown, all_qualify=False)


def _classes(ranking: Ranking, fewest: int) -> Iterator[HandClass]:
    deck = [RANKS.index(rank) for rank in ranking.ranks]
    for size in range(fewest if isinstance(ranking, FiveCards) else 1, 5):
        yield from ((ranks, False) for ranks in combinations_with_replacement(deck, size))
    if not isinstance(ranking, FiveCards):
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


def _playing(ranking: Ranking, hand: HandClass) -> tuple[tuple[int, ...], bool]:
    """Its ranks, most significant first, and whether they play as a flush."""
    return ranking.in_order(hand[0]), ranking.flushes and hand[1]


def _packed(ranks: tuple[int, ...], flush: bool) -> bytes:
    """Six hexadecimal digits: whether it is a flush, then the ranks."""
    digits = (flush, *ranks, *[NO_CARD] * (5 - len(ranks)))
    return bytes.fromhex("".join(f"{digit:x}" for digit in digits))
