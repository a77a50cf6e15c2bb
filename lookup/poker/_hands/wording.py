"""Hands and their differences in English. The tables supply categories and best ranks."""

from itertools import groupby

from lookup._tables.cards import StrengthTable

RANK_NAMES = (
    *("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("jack", "queen", "king", "ace"),
)
ORDINALS = ("first", "second", "third", "fourth", "fifth")
# What follows the category. {0} is the most significant rank, and {s[0]} its plural.
DETAILS = {
    "high card": "{0}",
    "pair": "{s[0]}",
    "two pair": "{s[0]} and {s[1]}",
    "three of a kind": "{s[0]}",
    "full house": "{s[0]} over {s[1]}",
    "four of a kind": "{s[0]}",
    "five of a kind": "{s[0]}",
}
SETS = {2: "pair", 3: "three of a kind", 4: "four of a kind", 5: "five of a kind"}


def title(table: StrengthTable, strength: int) -> str:
    category = table.category(strength)
    if table.by_judge:
        return category[0].upper() + category[1:]
    ranks = [rank for rank, _ in _groups(table, strength)]
    names_two = category in ("two pair", "full house") or (
        table.lowball and category == "high card"
    )
    table.file.require(len(ranks) > names_two, "a strength has too few cards")
    if table.lowball and category == "high card":
        return f"{RANK_NAMES[ranks[0]].capitalize()}-{RANK_NAMES[ranks[1]]} low"
    names, plurals = [RANK_NAMES[rank] for rank in ranks], [_plural(rank) for rank in ranks]
    detail = DETAILS.get(category, "{0} high").format(*names, s=plurals)
    return f"{category.capitalize()}, {detail}"


def difference(table: StrengthTable, better: int, worse: int) -> str:
    """What makes one strength beat another."""
    category, other = table.category(better), table.category(worse)
    if category != other:
        return f"{category} beats {other}"
    if table.by_judge:
        return f"the better {category}"
    ours, theirs = _groups(table, better), _groups(table, worse)
    differ = [at for at, pair in enumerate(zip(ours, theirs, strict=False)) if len(set(pair)) > 1]
    if not differ and len(ours) > len(theirs):
        return f"{category} with a kicker more, the {RANK_NAMES[ours[len(theirs)][0]]}"
    table.file.require(differ, "two strengths have the same cards")
    index = differ[0]
    (rank, count), (beaten, _) = ours[index], theirs[index]
    sets = [size for _, size in ours if size > 1]
    if count > 1:
        what = "second pair" if sets == [2, 2] and index else SETS[count]
        versus = f"{_plural(rank)} against {_plural(beaten)}"
    else:
        if not sets:
            what = f"{ORDINALS[index]} card" if index else "top card"
        elif len(ours) == len(sets) + 1:
            what = "kicker"
        else:
            what = f"{ORDINALS[index - len(sets)]} kicker"
        versus = f"{RANK_NAMES[rank]} against {RANK_NAMES[beaten]}"
    direction = "lower" if table.lowball else "higher"
    context = "" if what == category else f"{category} with "
    return f"{context}the {direction} {what}, {versus}"


def _groups(table: StrengthTable, strength: int) -> list[tuple[int, int]]:
    return [(rank, len(list(same))) for rank, same in groupby(table.best_ranks(strength)[0])]


def _plural(rank: int) -> str:
    return RANK_NAMES[rank] + ("es" if RANK_NAMES[rank] == "six" else "s")
