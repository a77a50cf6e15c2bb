"""The table of a card game that a judge ranks."""

from array import array
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations

from lookup._cards import MAX_CARDS, NAMES, RANKS, SUITS, Deck
from tablegen._builders import Recipe, Report, longer_hands
from tablegen._builders.numbering import Numbering, number_keys
from tablegen._packing.encoding import digest, named, pack
from tablegen._rules.protocol import CardRules, Ranks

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
        yield from ((chosen, False) for chosen in longer_hands.multisets(deck, size))
    yield from ((chosen, True) for chosen in combinations(deck, size))


def by_suit(numbering: Numbering[HandClass]) -> tuple[dict[Ranks, int], dict[Ranks, int]]:
    """The strengths of unsuited hands, and of suited ones."""
    unsuited, suited = (
        {ranks: strength for (ranks, own), strength in numbering.strengths.items() if own == wanted}
        for wanted in (False, True)
    )
    return unsuited, suited


def recipe(rules: CardRules, house: bool) -> Recipe:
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
        entries = longer_hands.derive(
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
