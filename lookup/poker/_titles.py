"""Strengths in words: the title of one, and what makes it beat another."""

from __future__ import annotations

from itertools import groupby

from lookup._cards import RANK_NAMES

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from lookup._tables.cards import StrengthTable

ORDINALS = ("first", "second", "third", "fourth", "fifth")
NAMES_OF_SETS = {2: "pair", 3: "three of a kind", 4: "four of a kind", 5: "five of a kind"}


class RankGroup:
    """The cards of one rank among those that play, such as the two nines of a full house."""

    def __init__(self, rank: int, size: int) -> None:
        self.rank = rank
        self.size = size
        self.name = RANK_NAMES[rank]
        self.plural = "sixes" if self.name == "six" else f"{self.name}s"


def rank_groups(table: StrengthTable, strength: int) -> list[RankGroup]:
    """The groups of a strength, most significant first."""
    ranks, _ = table.best_ranks(strength)
    return [RankGroup(rank, len(list(cards))) for rank, cards in groupby(ranks)]


def title(table: StrengthTable, strength: int) -> str:
    """Such as "Full house, kings over nines"."""
    category = table.category(strength)
    if table.by_judge:  # A user's judge gives only the category, whose case is the user's own.
        return category[0].upper() + category[1:]

    first, *others = rank_groups(table, strength)
    is_low = table.lowball and category == "high card"
    if is_low or category in ("two pair", "full house"):
        table.file.require(others, "a strength has too few cards")
    if is_low:
        return f"{first.name.capitalize()}-{others[0].name} low"

    # In deuce-seven these cards are the worst hand, and nobody calls them royal.
    if category == "straight flush" and first.name == "ace" and not table.lowball:
        return "Royal flush"

    if category == "two pair":
        detail = f"{first.plural} and {others[0].plural}"
    elif category == "full house":
        detail = f"{first.plural} over {others[0].plural}"
    elif category in NAMES_OF_SETS.values():
        detail = first.plural
    elif category == "high card":
        detail = first.name
    else:
        detail = f"{first.name} high"
    return f"{category.capitalize()}, {detail}"


def difference(table: StrengthTable, better: int, worse: int) -> str:
    """What makes one strength beat another, such as "the higher pair, aces against kings"."""
    category = table.category(better)
    if category != table.category(worse):
        return f"{category} beats {table.category(worse)}"
    if table.by_judge:
        return f"the better {category}"

    winning = rank_groups(table, better)
    losing = rank_groups(table, worse)
    for place, (winner, loser) in enumerate(zip(winning, losing, strict=False)):
        if (winner.rank, winner.size) == (loser.rank, loser.size):
            continue
        role = _role_of(winning, place)
        direction = "lower" if table.lowball else "higher"
        if winner.size > 1:
            edge = f"the {direction} {role}, {winner.plural} against {loser.plural}"
        else:
            edge = f"the {direction} {role}, {winner.name} against {loser.name}"
        return edge if role == category else f"{category} with {edge}"

    # Where hands of different sizes compare, the longer one has a kicker that the other lacks.
    table.file.require(len(winning) > len(losing), "two strengths have the same cards")
    return f"{category} with a kicker more, the {winning[len(losing)].name}"


def _role_of(groups: list[RankGroup], place: int) -> str:
    """What players call one group of a hand, such as "second pair" or "kicker"."""
    set_sizes = [group.size for group in groups if group.size > 1]
    if set_sizes == [2, 2] and place == 1:
        return "second pair"
    if groups[place].size > 1:
        return NAMES_OF_SETS[groups[place].size]
    if not set_sizes:
        return f"{ORDINALS[place]} card" if place else "top card"
    if len(groups) == len(set_sizes) + 1:
        return "kicker"
    return f"{ORDINALS[place - len(set_sizes)]} kicker"
