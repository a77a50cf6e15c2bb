"""Tables of the kind "cards", which hold the games that `CardRules` declare.

Such a table records the category and the points of each strength, but not which cards make it.
"""

from collections.abc import Iterator

from lookup._cards import MAX_CARDS, Deck
from lookup._tables.cards import POKER_HAND
from tablegen._builders.card_classes import HandClass, classes_of
from tablegen._builders.cards import card_table_recipe
from tablegen._builders.longer_hands import Entries, Plan, Strengths
from tablegen._builders.numbering import Numbering
from tablegen._builders.recipe import Recipe
from tablegen._packing import Facts, Sections, digest
from tablegen._rules.user_games import CardRules
from tablegen._rules.verdicts import Ranks, Verdict


def cards_recipe(rules: CardRules, *, house: bool) -> Recipe:
    return card_table_recipe(CardRulesGame(rules, house))


class CardRulesGame:
    """`CardRules` as a `CardGame`, which is what the builder takes."""

    may_decline = False

    def __init__(self, rules: CardRules, house: bool) -> None:
        self.name = rules.name
        self.rules = rules
        self.house = house
        self.deck = Deck(rules.name, rules.ranks, rules.wild, rules.jokers)
        self.most_cards = rules.best_of or rules.cards

    def judge(self, ranks: Ranks, suited: bool) -> Verdict:
        return self.rules.judge(ranks, suited)

    def hands(self) -> Iterator[HandClass]:
        return classes_of(self.deck, self.rules.cards)

    def plan(self, judged: Strengths) -> Plan:
        if not judged.suits_matter():
            judged = judged._replace(suited={})
        sizes = range(self.rules.cards, self.most_cards + 1)
        return Plan(judged, plays=self.rules.cards, sizes=sizes, wild_cards=len(self.deck.wild))

    def fingerprint(self, numbering: Numbering[HandClass]) -> bytes:
        decisions = numbering.decisions(HandClass.in_fingerprint)
        return digest(self.most_cards, *decisions, *self._wild_facts().values())

    def facts(self, numbering: Numbering[HandClass], judged: Strengths, entries: Entries) -> Facts:
        plays = self.rules.cards
        most = self.most_cards
        facts = {
            "name": self.name,
            "kind": "cards",
            "choice": "any",
            # These are the fewest and the most cards in hand, on the board, and in all.
            "sizes": f"0 {most} 0 {most} {plays} {most}",
            # A deal is so many cards in hand and on the board. Seven are dealt as in hold'em.
            "deals": f"2 5 {plays} 0" if most == MAX_CARDS else f"{most} 0",
            "ranks": self.rules.ranks,
            "wins": "high",
            "cards": plays,
            # Where suits do not matter, every flush entry is 0, and any size would do.
            "flush_size": plays if judged.suits_matter() else POKER_HAND,
            "one_probe": int(not judged.flush_can_harm()),
            "wild_prime": entries.wild_prime,
            **self._wild_facts(),
        }
        if self.house:
            facts["house"] = 1
        return facts

    def sections(self, numbering: Numbering[HandClass], entries: Entries) -> Sections:
        return numbering.sections({"flushes": entries.flushes})

    def _wild_facts(self) -> Facts:
        if not self.deck.wild:
            return {}
        return {"wild": self.rules.wild, "jokers": self.rules.jokers}
