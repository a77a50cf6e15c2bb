"""Tables of the kind "poker", which hold the shipped variants and poker's house rules.

Such a table also records which ranks make each strength, so that a hand can be told in words.
A variant that borrows another's ranking gets a table of facts alone.
"""

from array import array
from collections.abc import Iterator
from functools import cache
from itertools import combinations

from lookup._cards import MAX_CARDS, PRIMES, SUITS, product_of
from lookup._tables.cards import POKER_HAND, TELLING_BYTES
from tablegen._builders.card_classes import HandClass, rank_multisets, rank_sets, ranks_named
from tablegen._builders.cards import card_table_recipe
from tablegen._builders.longer_hands import Entries, Plan, StrengthByRanks, Strengths
from tablegen._builders.numbering import Numbering
from tablegen._builders.recipe import Recipe
from tablegen._packing import Facts, Sections, digest, pack
from tablegen._rules.poker import Badugi, Ranking
from tablegen._rules.variants import Variant
from tablegen._rules.verdicts import Ranks, Verdict

BADUGI_HAND = 4


@cache  # The tables that rest on hold'em share its recipe, and so its judge's answers.
def poker_recipe(variant: Variant, *, house: bool) -> Recipe:
    declared = _declared_facts(variant, house)
    if isinstance(variant.ranking, str):
        fingerprint = digest(declared)
        return Recipe(
            variant.name,
            fingerprint=lambda: fingerprint,
            build=lambda report: pack(fingerprint, declared, {}, {}),
        )
    return card_table_recipe(VariantGame(variant, variant.ranking, declared))


def _declared_facts(variant: Variant, house: bool) -> Facts:
    """Return the facts that do not depend on the ranking."""
    sizes = (*variant.hand, *variant.board, *variant.total)
    facts = {
        "name": variant.name,
        "kind": "poker",
        "choice": variant.choice,
        "sizes": " ".join(map(str, sizes)),
        "deals": " ".join(f"{hand} {board}" for hand, board in variant.deals),
    }
    if isinstance(variant.ranking, str):
        facts["high"] = variant.ranking
    if variant.low:
        facts["low"] = variant.low
    if house:
        facts["house"] = "1"
    return facts


class VariantGame:
    """A variant with a ranking of its own as a `CardGame`, which is what the builder takes."""

    may_decline = True

    def __init__(self, variant: Variant, ranking: Ranking, declared: Facts) -> None:
        self.name = variant.name
        # Even if more cards are dealt, as in Omaha, the table starts with the five that play.
        self.fewest = min(variant.total.fewest, POKER_HAND)
        self.most = variant.total.most
        self.ranking = ranking
        self.declared = declared
        self.deck = ranks_named(ranking.ranks)

    def judge(self, ranks: Ranks, suited: bool) -> Verdict | None:
        return self.ranking.judge(ranks, suited)

    def hands(self) -> Iterator[HandClass]:
        """A hand of under five cards is never a flush, so it is judged only as unsuited."""
        if isinstance(self.ranking, Badugi):
            sizes = range(1, BADUGI_HAND + 1)
            copies = len(SUITS)
        else:
            sizes = range(self.fewest, POKER_HAND + 1)
            copies = POKER_HAND if self.ranking.wild else len(SUITS)

        for size in sizes:
            for ranks in rank_multisets(self.deck, size, copies):
                yield HandClass(ranks, suited=False)
        if POKER_HAND in sizes:
            for ranks in rank_sets(self.deck, POKER_HAND):
                yield HandClass(ranks, suited=True)

    def plan(self, judged: Strengths) -> Plan:
        """Choose the sizes of hand to store, and fill in the hands that have wild cards."""
        if isinstance(self.ranking, Badugi):
            return Plan(judged, plays=BADUGI_HAND, sizes=range(1, BADUGI_HAND + 1), wild_cards=0)

        _check_every_deal_was_judged(judged, self.ranking.ranks)
        # Where a flush can harm, the table stops at five cards, and the engine tries every five.
        longest = POKER_HAND if judged.flush_can_harm() else self.most
        sizes = range(self.fewest, longest + 1)
        if not self.ranking.wild:
            return Plan(judged, plays=POKER_HAND, sizes=sizes, wild_cards=0)

        with_wilds = Strengths(
            unsuited=_add_wild_hands(judged.unsuited, self.deck),
            suited=_add_wild_hands(judged.suited, self.deck),
        )
        return Plan(with_wilds, plays=POKER_HAND, sizes=sizes, wild_cards=MAX_CARDS)

    def fingerprint(self, numbering: Numbering[HandClass]) -> bytes:
        decisions = []
        for hand, answer in numbering.answers.items():
            decision = None
            if answer:
                ranks = self.ranking.in_order(hand.ranks)
                decision = (answer.key, answer.category, ranks, self._is_flush(hand))
            decisions.append((hand.in_fingerprint(), decision))
        return digest(self.declared, self.ranking.wins, decisions)

    def facts(self, numbering: Numbering[HandClass], judged: Strengths, entries: Entries) -> Facts:
        tops = {}  # A category's strengths are consecutive, so its last one is enough to find it.
        for strength, category in enumerate(numbering.categories, start=1):
            tops[category] = strength

        # With `one_probe`, a hand's strength is just the better of its two entries. In badugi, the
        # engine must first choose cards of different suits.
        one_probe = not isinstance(self.ranking, Badugi) and not judged.flush_can_harm()
        return {
            **self.declared,
            "ranks": self.ranking.ranks,
            "wins": self.ranking.wins,
            "categories": ",".join(tops),
            "category_tops": " ".join(map(str, tops.values())),
            "one_probe": int(one_probe),
            "wild_prime": entries.wild_prime,
        }

    def sections(self, numbering: Numbering[HandClass], entries: Entries) -> Sections:
        telling = b"".join(self._telling(hand) for hand in numbering.examples)
        return {"flushes": entries.flushes, "telling": array("B", telling)}

    def _telling(self, hand: HandClass) -> bytes:
        """Return what the hand's title is made from, as six hexadecimal digits.

        The first is 1 for a flush. The ranks follow, padded with f.
        """
        digits = "1" if self._is_flush(hand) else "0"
        for rank in self.ranking.in_order(hand.ranks):
            digits += f"{rank:x}"
        return bytes.fromhex(digits.ljust(2 * TELLING_BYTES, "f"))

    def _is_flush(self, hand: HandClass) -> bool:
        return self.ranking.flushes and hand.suited


def _add_wild_hands(five_cards: StrengthByRanks, deck: list[int]) -> StrengthByRanks:
    """Add the hands of fewer natural cards, in which each wild card becomes the best rank."""
    strengths = dict(five_cards)
    for naturals in reversed(range(POKER_HAND)):
        for ranks in rank_multisets(deck, naturals):
            with_one_more = [tuple(sorted((*ranks, rank), reverse=True)) for rank in deck]
            strengths[ranks] = max(strengths.get(longer, 0) for longer in with_one_more)
    return strengths


def _check_every_deal_was_judged(judged: Strengths, rank_letters: str) -> None:
    """Check the listing of classes against the real cards."""
    classes = {(product_of(ranks), False) for ranks in judged.unsuited}
    classes |= {(product_of(ranks), True) for ranks in judged.suited}
    if not _dealt_classes(rank_letters) <= classes:
        raise AssertionError("a hand can be dealt that the rules did not judge")


@cache
def _dealt_classes(rank_letters: str) -> set[tuple[int, bool]]:
    """Deal every five cards, and return each one's product of primes and whether it is suited."""
    cards = [(PRIMES[rank], suit) for rank in ranks_named(rank_letters) for suit in SUITS]
    # The five primes and suits are spelt out, since this runs 2,598,960 times.
    return {
        (p1 * p2 * p3 * p4 * p5, s1 == s2 == s3 == s4 == s5)
        for (p1, s1), (p2, s2), (p3, s3), (p4, s4), (p5, s5) in combinations(cards, 5)
    }
