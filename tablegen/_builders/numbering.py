"""Numbering a judge's keys as strengths, and recording what is known of each strength.

The weakest key gets the *strength* 1, the next 2, and so on. A hand that does not qualify gets 0.
"""

from array import array
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Generic

from lookup._errors import InputError
from lookup._tables.cards import MAX_CATEGORIES
from lookup._wording import quote
from tablegen._builders.judging import Answer, Hand, Judge
from tablegen._builders.ordering import KeyOrder
from tablegen._packing import Sections

MAX_KEYS = 0xFFFF  # A strength is stored in 16 bits.


@dataclass(frozen=True)
class Numbering(Generic[Hand]):
    """Each list has an item for each strength, weakest first."""

    answers: Mapping[Hand, Answer | None]
    strengths: dict[Hand, int]
    examples: list[Hand]
    categories: list[str]
    points: list[int]  # This is empty if the judge gives no points.

    def decisions(self, spell: Callable[[Hand], object]) -> list[object]:
        """Return all that the judge decided, for a fingerprint, with each hand as `spell` has it.

        Stored tables hold such fingerprints, so any change here would make them seem stale.
        """
        strengths = {spell(hand): strength for hand, strength in self.strengths.items()}
        if self.points:
            return [strengths, self.categories, self.points]
        return [strengths, self.categories]

    def sections(self, others: Sections) -> Sections:
        """Return the sections that describe the strengths, with `others` in their place among them.

        They hold the names of the categories, and each strength's index into those and its points.
        """
        names = dict.fromkeys(self.categories)
        indexes = {name: index for index, name in enumerate(names)}
        sections = {
            "names": array("B", "\0".join(names).encode()),
            "categories": array("B", [indexes[name] for name in self.categories]),
            **others,
        }
        if self.points:
            sections["points"] = array("H", self.points)
        return sections


def number_keys(judge: Judge[Hand], answers: Mapping[Hand, Answer | None]) -> Numbering[Hand]:
    """Give each hand its strength. Refuse answers that disagree, or that no table could hold."""
    qualifying = {hand: answer for hand, answer in answers.items() if answer}
    order = KeyOrder(judge, {hand: answer.key for hand, answer in qualifying.items()})
    tiers = order.tiers()
    for tier in tiers:
        _refuse_unlike_ties(judge, tier, qualifying)
    order.refuse_contradictions(tiers)

    strengths = dict.fromkeys(answers, 0)
    for strength, tier in enumerate(tiers, start=1):
        for hand in tier:
            strengths[hand] = strength

    examples = [tier[0] for tier in tiers]
    example_answers = [qualifying[hand] for hand in examples]
    categories = [answer.category for answer in example_answers]
    points = [answer.points for answer in example_answers if answer.points is not None]

    refuse_too_many(judge.game, "different keys", len(tiers), MAX_KEYS)
    refuse_too_many(judge.game, "categories", len(set(categories)), MAX_CATEGORIES)
    return Numbering(answers, strengths, examples, categories, points)


def _refuse_unlike_ties(
    judge: Judge[Hand], tied_hands: list[Hand], answers: Mapping[Hand, Answer]
) -> None:
    """Refuse hands that tie but differ, since a strength has one category and one score."""
    for earlier, hand in pairwise(tied_hands):
        earlier_answer = answers[earlier]
        answer = answers[hand]
        if earlier_answer.category != answer.category:
            first = f"{judge.show(earlier)} is {quote(earlier_answer.category)}"
            second = f"{judge.show(hand)} is {quote(answer.category)}"
            raise judge.fault(f"gave one key to two categories: {first}, and {second}", hand)
        if earlier_answer.points != answer.points:
            first = f"{judge.show(earlier)} is worth {earlier_answer.points}"
            second = f"{judge.show(hand)} {answer.points}"
            problem = f"gave one key to hands of different points: {first}, and {second}"
            raise judge.fault(problem, hand)


def refuse_too_many(game: str, things: str, count: int, limit: int) -> None:
    if count > limit:
        raise InputError(f"the judge of {game} gave {count:,} {things}; a table holds {limit:,}")
