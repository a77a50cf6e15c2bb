"""The tables of poker variants and of games from a judge, with longer hands and wild cards."""

from array import array
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import combinations, combinations_with_replacement
from typing import Any

from lookup._cards import MAX_CARDS, NAMES, PRIMES, RANK_MASKS, RANKS, SUITS, Deck, product_of
from lookup._engine import engine
from lookup._tables.cards import CardTable
from tablegen._builders import Numbering, Recipe, Report, number_keys
from tablegen._packing import digest, distinct, pack
from tablegen._rules import CardRules, Ranks
from tablegen._rules.poker import Badugi, FiveCards, Ranking, Variant

ByRanks = dict[Ranks, int]  # strengths; the lowest rank comes first
HandClass = tuple[Ranks, bool]  # ranks, lowest first, and whether they share one suit
# A wild card's factor is the first of these that keeps all products apart modulo 2^32.
# The vector kernels hold a prime in seven bits.
WILD_PRIMES = (43, 47, 53, 59, 61, 67, 71, 73, 79, 83, 89, 97, 101, 103, 107, 109, 113, 127)


def example_of(hand: HandClass, wilds: Sequence[int] = ()) -> list[int]:
    """One hand of the class, after any wild cards."""
    ranks, suited = hand
    return [*wilds, *(4 * rank + (3 if suited else ~at % 4) for at, rank in enumerate(ranks[::-1]))]


def shown(hand: HandClass, wilds: Sequence[int] = ()) -> str:
    return " ".join(NAMES[card] for card in example_of(hand, wilds))


def wild_classes(deck: Deck, size: int) -> Iterator[tuple[HandClass, list[int]]]:
    """The class of a hand's natural cards, and some wild cards that make up its size."""
    wilds = sorted(deck.wild, reverse=True)
    plain = [rank for rank in map(RANKS.index, deck.ranks) if 4 * rank not in wilds]
    for count in range(min(size, len(wilds)) + 1):
        mixed = multisets(plain, size - count) if size - count > 1 else ()
        yield from (((ranks, False), wilds[:count]) for ranks in mixed)
        yield from (((ranks, True), wilds[:count]) for ranks in combinations(plain, size - count))


def by_suit(numbering: Numbering[HandClass]) -> list[ByRanks]:
    """The strengths of unsuited hands, and of suited ones."""
    each = numbering.strengths.items()
    return [{hand[0]: own for hand, own in each if hand[1] == suited} for suited in (False, True)]


def ranker_of(table: CardTable, jokers: int = 0) -> tuple[Deck, engine.Ranker]:
    """It ranks only masks, and is never pickled."""
    deck = Deck("", table.high.ranks, table.wild_cards[0], table.wild_cards[1] or jokers)
    table.load(ranker := engine.Ranker(()), deck, bytes(MAX_CARDS + 1))
    return deck, ranker


def cards_recipe(rules: CardRules, house: bool) -> Recipe:
    plays, most = rules.cards, rules.best_of or rules.cards
    deck = Deck(rules.name, rules.ranks, rules.wild, rules.jokers)
    wild_facts = {"wild": rules.wild, "jokers": rules.jokers} if deck.wild else {}

    @cache
    def judged() -> Numbering[HandClass]:
        hands = dict(wild_classes(deck, plays))
        return number_keys(
            rules.name,
            lambda hand: rules.judge(hand[0][::-1], hand[1]),
            hands,
            lambda hand: f"{shown(hand, hands[hand])} (ranks={hand[0][::-1]}, suited={hand[1]})",
        )

    def fingerprint() -> bytes:
        return digest(most, *judged().decided, *wild_facts.values())

    def build(report: Report) -> bytes:
        unsuited, suited = by_suit(judged())
        # One card is always suited, and so are none.
        unsuited |= {ranks: strength for ranks, strength in suited.items() if len(ranks) < 2}
        suited, sizes = {} if suited.items() <= unsuited.items() else suited, range(plays, most + 1)
        report("deriving longer hands", 0.1)
        products, flushes, wild_prime = derive(unsuited, suited, sizes, len(deck.wild), True)
        facts = {
            "name": rules.name,
            "kind": "cards",
            "choice": "any",
            "sizes": f"0 {most} 0 {most} {plays} {most}",
            "deals": f"2 5 {plays} 0" if most == MAX_CARDS else f"{most} 0",
            "ranks": rules.ranks,
            "wins": "high",
            "cards": plays,
            "flush_size": plays if suited else 5,
            "one_probe": int(never_harms(unsuited, suited)),
            "wild_prime": wild_prime,
            **wild_facts,
            **({"house": 1} if house else {}),
        }
        plain = judged().sections(flushes=flushes)
        report("hashing", 0.4)
        return pack(fingerprint(), facts, plain, {"strengths": ("H", products)})

    return Recipe(rules.name, fingerprint, build)


def never_harms(unsuited: ByRanks, suited: ByRanks) -> bool:
    """The better of the ranks' entry and the suit's is right only if a flush never harms a hand."""
    return all(strength >= unsuited[ranks] for ranks, strength in suited.items())


def derive(
    unsuited: ByRanks, suited: ByRanks, sizes: range, wild: int, by_judge: bool
) -> tuple[dict[int, int], Any, int]:
    """The strengths by product, the flushes, and the wild prime. A wild card is any card; but
    `by_judge`, ranks that are too few say what those cards are worth beside wild ones."""
    counts = [(size - wilds, wilds) for size in sizes for wilds in range(min(wild, size) + 1)]
    deck = sorted({rank for ranks in unsuited for rank in ranks})
    plays = sizes[0] if by_judge else max(map(len, unsuited))

    best = _best_choice(unsuited, deck, plays, by_judge)
    hands = [
        (product_of(ranks), wilds, best(ranks, wilds))
        for naturals, wilds in counts
        for ranks in multisets(deck, naturals)
    ]
    primes = WILD_PRIMES if wild else (0,)
    wild_prime = next(p for p in primes if distinct([key * p**wilds for key, wilds, _ in hands]))
    products = {product * wild_prime**wilds: strength for product, wilds, strength in hands}

    best = _best_choice(suited, deck, plays, by_judge)
    flushes = array("H", [0]) * (RANK_MASKS * (MAX_CARDS + 1 if wild else 1))
    for naturals, wilds in counts:
        for ranks in combinations(deck, naturals):
            flushes[wilds * RANK_MASKS + sum(1 << rank for rank in ranks)] = best(ranks, wilds)
    return products, flushes, wild_prime


def _best_choice(known: ByRanks, deck: list[int], plays: int, by_judge: bool) -> Callable[..., int]:
    @cache
    def best(ranks: Ranks, wilds: int) -> int:
        if len(ranks) + wilds > plays:
            shorter = (ranks[:index] + ranks[index + 1 :] for index in range(len(ranks)))
            options = [best(rest, wilds) for rest in shorter]
            # A wild card that can copy any card is left out only when nothing else can be.
            if wilds and (by_judge or not ranks):
                options.append(best(ranks, wilds - 1))
            return max(options)
        if wilds and not by_judge:
            return max(best(tuple(sorted((*ranks, rank))), wilds - 1) for rank in deck)
        return known.get(ranks, 0)

    return best


def multisets(deck: list[int], size: int) -> Iterator[Ranks]:
    copies = len(SUITS)
    for ranks in combinations_with_replacement(deck, size):
        if all(ranks[index] != ranks[index + copies] for index in range(size - copies)):
            yield ranks


def poker_recipe(variant: Variant, house: bool) -> Recipe:
    ranking, (fewest, most) = variant.ranking, variant.total
    declared = {"name": variant.name, "kind": "poker", "choice": variant.choice}
    declared["sizes"] = " ".join(map(str, variant.hand + variant.board + variant.total))
    declared["deals"] = " ".join(f"{hand} {board}" for hand, board in variant.deals)
    links = {"high": isinstance(ranking, str) and ranking, "low": variant.low, "house": "1" * house}
    declared |= {name: value for name, value in links.items() if value}
    if isinstance(ranking, str):
        own = digest(declared)
        return Recipe(variant.name, lambda: own, lambda report: pack(own, declared, {}, {}))

    def fingerprint() -> bytes:
        each = _judged(ranking, fewest).verdicts.items()
        said = [(hand, own and (own[1], own[0], *_playing(ranking, hand))) for hand, own in each]
        return digest(declared, ranking.wins, said)

    def build(report: Report) -> bytes:
        facts, *sections = _ranked(ranking, fewest, most, report)
        return pack(fingerprint(), declared | facts, *sections)

    return Recipe(variant.name, fingerprint, build)


def _ranked(ranking: Ranking, fewest: int, most: int, report: Report) -> tuple[Any, Any, Any]:
    """The facts of a ranking, and its plain and keyed sections."""
    numbering = _judged(ranking, fewest)
    unsuited, suited = by_suit(numbering)
    if isinstance(ranking, Badugi):
        products = {product_of(ranks): strength for ranks, strength in unsuited.items()}
        flushes, wild_prime, one_probe = array("H", [0]) * RANK_MASKS, 0, False
    else:
        report("enumerating five-card hands", 0.1)
        covered = {(product_of(ranks), suited) for ranks, suited in numbering.strengths}
        if not _dealt_classes(ranking.ranks) <= covered:
            raise AssertionError("a hand can be dealt that the rules did not judge")
        report("deriving longer hands", 0.3)
        # Where a flush can harm, the table stops at five cards, and the engine tries every five.
        sizes = range(fewest, (most if (one_probe := never_harms(unsuited, suited)) else 5) + 1)
        products, flushes, wild_prime = derive(unsuited, suited, sizes, 7 * ranking.wild, False)

    tops = {category: strength for strength, category in enumerate(numbering.categories, 1)}
    facts: dict[str, object] = {"ranks": ranking.ranks, "wins": ranking.wins}
    facts |= {"categories": ",".join(tops), "category_tops": " ".join(map(str, tops.values()))}
    facts |= {"one_probe": int(one_probe), "wild_prime": wild_prime}
    # `telling` has six hexadecimal digits a strength: whether it is a flush, then the ranks.
    playing = (_playing(ranking, hand) for hand in numbering.examples)
    digits = ("".join(f"{own:x}" for own in (flush, *ranks)) for ranks, flush in playing)
    telling = array("B", bytes.fromhex("".join(each.ljust(6, "f") for each in digits)))
    report("hashing", 0.5)
    return facts, {"flushes": flushes, "telling": telling}, {"strengths": ("H", products)}


@cache
def _judged(ranking: Ranking, fewest: int) -> Numbering[HandClass]:
    hands = _classes(ranking, fewest)
    return number_keys("poker", lambda hand: ranking.judge(*hand), hands, shown, strict=False)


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
