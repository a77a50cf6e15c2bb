"""The builder of every table that ranks cards, whether the game is shipped or a user's.

It asks the judge about each class of hand, numbers the keys, derives longer hands and packs them.
A file may record the result in two formats, which are in `cards_format` and `poker_format`.
"""

from collections.abc import Iterable
from functools import cache
from typing import Protocol

from tablegen._builders.card_classes import HandClass
from tablegen._builders.judging import Judge, ask_about
from tablegen._builders.longer_hands import Entries, Plan, Strengths, derive_entries
from tablegen._builders.numbering import Numbering, number_keys
from tablegen._builders.recipe import Recipe, Report
from tablegen._packing import Facts, Sections, pack
from tablegen._rules.verdicts import Ranks, Verdict


class CardGame(Protocol):
    """What the builder needs to know of a game, and of the format of its table."""

    name: str
    may_decline: bool  # If so, the judge may return None for a hand that does not qualify.

    def judge(self, ranks: Ranks, suited: bool) -> Verdict | None:
        """Judge a hand by the ranks of its natural cards, highest first."""

    def hands(self) -> Iterable[HandClass]:
        """Return the classes to ask the judge about."""

    def plan(self, judged: Strengths) -> Plan:
        """Say which entries the table needs."""

    def fingerprint(self, numbering: Numbering[HandClass]) -> bytes:
        """Return a digest of all that the rules decide."""

    def facts(self, numbering: Numbering[HandClass], judged: Strengths, entries: Entries) -> Facts:
        """Return what the table says of itself."""

    def sections(self, numbering: Numbering[HandClass], entries: Entries) -> Sections:
        """Return the sections that are stored as they are, with no hash."""


def card_table_recipe(game: CardGame) -> Recipe:
    def judge_class(hand: HandClass) -> Verdict | None:
        return game.judge(hand.ranks, hand.suited)

    @cache
    def numbered() -> Numbering[HandClass]:
        judge = Judge(game.name, judge_class, HandClass.shown, game.may_decline)
        return number_keys(judge, ask_about(judge, game.hands()))

    def fingerprint() -> bytes:
        return game.fingerprint(numbered())

    def build(report: Report) -> bytes:
        numbering = numbered()
        judged = _split_by_suit(numbering)

        report("deriving longer hands", 0.1)
        entries = derive_entries(game.plan(judged))

        report("hashing", 0.4)
        facts = game.facts(numbering, judged, entries)
        sections = game.sections(numbering, entries)
        return pack(fingerprint(), facts, sections, {"strengths": ("H", entries.by_product)})

    return Recipe(game.name, fingerprint, build)


def _split_by_suit(numbering: Numbering[HandClass]) -> Strengths:
    strengths = Strengths(unsuited={}, suited={})
    for hand, strength in numbering.strengths.items():
        if hand.suited:
            strengths.suited[hand.ranks] = strength
        # A hand of under two natural cards has only one class, which serves for both entries.
        if not hand.suited or len(hand.ranks) < 2:
            strengths.unsuited[hand.ranks] = strength
    return strengths
