"""The table of a card game that a judge ranks."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations

from lookup._cards import MAX_CARDS, RANKS, SUITS
from tablegen._builders import Recipe, Report, longer_hands
from tablegen._builders.numbering import Numbering, number_keys
from tablegen._packing.encoding import digest, named, pack
from tablegen._rules.protocol import CardRules, Ranks

HandClass = tuple[Ranks, bool]  # ranks, lowest first, and whether they share one suit


def shown(hand: HandClass) -> str:
    """One hand of the class."""
    ranks, suited = hand
    suits = SUITS[::-1]
    cards = (RANKS[rank] + suits[0 if suited else at % 4] for at, rank in enumerate(ranks[::-1]))
    return " ".join(cards)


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

    @cache
    def judged() -> Numbering[HandClass]:
        return number_keys(
            rules.name,
            lambda hand: rules.judge(hand[0][::-1], hand[1]),
            classes(rules.ranks, plays),
            lambda hand: f"{shown(hand)} (ranks={hand[0][::-1]}, suited={hand[1]})",
        )

    def fingerprint() -> bytes:
        return digest(most, judged().strengths, judged().categories)

    def build(report: Report) -> bytes:
        unsuited, suited = by_suit(judged())
        unsuited = unsuited or suited  # one card is always suited
        suits_matter = not suited.items() <= unsuited.items()
        report("deriving longer hands", 0.1)
        entries = longer_hands.derive(
            unsuited, suited if suits_matter else {}, range(plays, most + 1)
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
            "wild_prime": 0,
            **({"house": 1} if house else {}),
        }
        plain = {**named(judged().names, judged().categories), "flushes": entries.flushes}
        report("hashing", 0.4)
        return pack(fingerprint(), facts, plain, {"strengths": ("H", entries.products)})

    return Recipe(rules.name, fingerprint, build)
