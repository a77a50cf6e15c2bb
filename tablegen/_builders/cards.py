"""The table of a card game that a judge ranks; and the entries for longer hands and wild cards."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations, combinations_with_replacement

from lookup._cards import MAX_CARDS, NAMES, RANK_MASKS, RANKS, SUITS, Deck, product_of
from tablegen._builders import Numbering, Recipe, Report, number_keys
from tablegen._packing import digest, distinct, named, pack
from tablegen._rules import CardRules, Ranks

HandClass = tuple[Ranks, bool]  # ranks, lowest first, and whether they share one suit


def shown(hand: HandClass, wilds: Sequence[str] = ()) -> str:
    """One hand of the class, after any wild cards."""
    ranks, suited = hand
    suits = SUITS[::-1]
    cards = (RANKS[rank] + suits[0 if suited else at % 4] for at, rank in enumerate(ranks[::-1]))
    return " ".join([*wilds, *cards])


def wild_classes(deck: Deck, size: int) -> Iterator[tuple[HandClass, list[str]]]:
    """The class of a hand's natural cards, and some wild cards that make up its size."""
    wilds = [NAMES[card] for card in sorted(deck.wild, reverse=True)]
    naturals = "".join(rank for rank in deck.ranks if rank + SUITS[0] not in wilds)
    for count in range(min(size, len(wilds)) + 1):
        yield from ((hand, wilds[:count]) for hand in classes(naturals, size - count))


def classes(ranks: str, size: int) -> Iterator[HandClass]:
    deck = list(map(RANKS.index, ranks))
    if size > 1:
        yield from ((chosen, False) for chosen in multisets(deck, size))
    yield from ((chosen, True) for chosen in combinations(deck, size))


def by_suit(numbering: Numbering[HandClass]) -> tuple[dict[Ranks, int], dict[Ranks, int]]:
    """The strengths of unsuited hands, and of suited ones."""
    unsuited, suited = (
        {ranks: strength for (ranks, own), strength in numbering.strengths.items() if own == wanted}
        for wanted in (False, True)
    )
    return unsuited, suited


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
        suits_matter = not suited.items() <= unsuited.items()
        report("deriving longer hands", 0.1)
        entries = derive(
            unsuited, suited if suits_matter else {}, range(plays, most + 1), len(deck.wild), True
        )
        facts = {
            "name": rules.name,
            "kind": "cards",
            "choice": "any",
            "sizes": f"0 {most} 0 {most} {plays} {most}",
            "deals": f"2 5 {plays} 0" if most == MAX_CARDS else f"{most} 0",
            "ranks": rules.ranks,
            "wins": "high",
            "cards": plays,
            "flush_size": plays if suits_matter else 5,
            "one_probe": int(entries.one_probe),
            "wild_prime": entries.wild_prime,
            **wild_facts,
            **({"house": 1} if house else {}),
        }
        plain = {**named(judged().names, judged().categories), "flushes": entries.flushes}
        if judged().points:
            plain["points"] = array("H", judged().points)
        report("hashing", 0.4)
        return pack(fingerprint(), facts, plain, {"strengths": ("H", entries.products)})

    return Recipe(rules.name, fingerprint, build)


# A wild card's factor is the first of these that keeps all products apart modulo 2^32.
# The vector kernels hold a prime in seven bits.
WILD_PRIMES = (43, 47, 53, 59, 61, 67, 71, 73, 79, 83, 89, 97, 101, 103, 107, 109, 113, 127)


@dataclass
class Entries:
    products: dict[int, int]
    flushes: array[int] = field(default_factory=lambda: array("H", [0]) * RANK_MASKS)
    one_probe: bool = False
    wild_prime: int = 0


def never_harms(unsuited: dict[Ranks, int], suited: dict[Ranks, int]) -> bool:
    """The better of the ranks' entry and the suit's is right only if a flush never harms a hand."""
    return all(strength >= unsuited[ranks] for ranks, strength in suited.items())


def derive(
    unsuited: dict[Ranks, int],
    suited: dict[Ranks, int],
    sizes: range,
    most_wild: int = 0,
    by_judge: bool = False,
) -> Entries:
    """Ranks come lowest first. A wild card is any card; but `by_judge`, the ranks that are fewer
    than the smallest size say what those cards are worth beside wild ones."""
    wild_counts = range(min(most_wild, sizes[-1]) + 1)
    deck = sorted({rank for ranks in unsuited for rank in ranks})
    plays = sizes[0] if by_judge else max(map(len, unsuited))

    best = _best_choice(unsuited, deck, plays, by_judge)
    hands = [
        (product_of(ranks), wilds, best(ranks, wilds))
        for size in sizes
        for wilds in wild_counts[: size + 1]
        for ranks in multisets(deck, size - wilds)
    ]
    wild_prime = next(
        prime
        for prime in (WILD_PRIMES if most_wild else (0,))
        if distinct([product * prime**wilds for product, wilds, _ in hands])
    )
    products = {product * wild_prime**wilds: strength for product, wilds, strength in hands}

    best = _best_choice(suited, deck, plays, by_judge)
    flushes = array("H", [0]) * (RANK_MASKS * (MAX_CARDS + 1 if most_wild else 1))
    for size in sizes:
        for wilds in wild_counts[: size + 1]:
            for ranks in combinations(deck, size - wilds):
                flushes[wilds * RANK_MASKS + sum(1 << rank for rank in ranks)] = best(ranks, wilds)
    return Entries(products, flushes, never_harms(unsuited, suited), wild_prime)


def _best_choice(
    judged: dict[Ranks, int], deck: list[int], plays: int, by_judge: bool
) -> Callable[[Ranks, int], int]:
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
        return judged.get(ranks, 0)

    return best


def multisets(deck: list[int], size: int) -> Iterator[Ranks]:
    copies = len(SUITS)
    for ranks in combinations_with_replacement(deck, size):
        if all(ranks[index] != ranks[index + copies] for index in range(size - copies)):
            yield ranks
