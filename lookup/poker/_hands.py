"""One hand in words: its title, its best cards, and what makes it beat another."""

from __future__ import annotations

from itertools import combinations, groupby, product

from lookup import _cards
from lookup._cards import NAMES, RANK_NAMES, SUIT_SHIFTS, bits_of, ids_of, mask_of
from lookup.poker._categories import Category
from lookup.poker._spec import Spec
from lookup.poker.results import Hand

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lookup._tables import StrengthTable

ORDINALS = ("first", "second", "third", "fourth", "fifth")
SETS = {2: "pair", 3: "three of a kind", 4: "four of a kind", 5: "five of a kind"}
# What follows the category. {0} is the most significant rank, and {s[0]} its plural.
DETAILS = {"high card": "{0}", "two pair": "{s[0]} and {s[1]}", "full house": "{s[0]} over {s[1]}"}
DETAILS |= dict.fromkeys(SETS.values(), "{s[0]}")
PLURALS = [name + ("es" if name == "six" else "s") for name in RANK_NAMES]
ONE_RANK = mask_of(range(4))


def title(table: StrengthTable, strength: int) -> str:
    category = table.category(strength)
    if table.by_judge:
        return category[0].upper() + category[1:]
    ranks = [rank for rank, _ in _groups(table, strength)]
    is_low = table.lowball and category == "high card"
    names_two = is_low or category in ("two pair", "full house")
    table.file.require(len(ranks) > names_two, "a strength has too few cards")
    if is_low:
        return f"{RANK_NAMES[ranks[0]].capitalize()}-{RANK_NAMES[ranks[1]]} low"
    names, plurals = [RANK_NAMES[rank] for rank in ranks], [PLURALS[rank] for rank in ranks]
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
        versus = f"{PLURALS[rank]} against {PLURALS[beaten]}"
    else:
        kicker = f"{ORDINALS[index - len(sets)]} " * (len(ours) > len(sets) + 1) + "kicker"
        what = kicker if sets else f"{ORDINALS[index] if index else 'top'} card"
        versus = f"{RANK_NAMES[rank]} against {RANK_NAMES[beaten]}"
    direction = "lower" if table.lowball else "higher"
    context = "" if what == category else f"{category} with "
    return f"{context}the {direction} {what}, {versus}"


def _groups(table: StrengthTable, strength: int) -> list[tuple[int, int]]:
    return [(rank, len(list(same))) for rank, same in groupby(table.best_ranks(strength)[0])]


class Describer:
    """Makes the hands of one half of the pot, and works out their later fields."""

    def __init__(self, spec: Spec, is_low: bool = False) -> None:
        self._spec, self._is_low = spec, is_low
        self._table = table = spec.low if is_low and spec.low else spec.high
        self._lows = Describer(spec, is_low=True) if spec.low and not is_low else None
        self._titles: dict[int, str] = {}
        # Of a strength: the mask of each rank and how many play; and the ranks of any flush.
        self._groups: dict[int, tuple[list[tuple[int, int]], int]] = {}
        # With any of these, the best cards must be searched for.
        by_ranks = spec.choice == _cards.ONE_PROBE and not table.by_judge
        self._hard_cards = spec.deck.wild_mask if by_ranks else spec.deck.mask
        self.categories = tuple(map(Category._of_game(table.categories).__getitem__, table.indexes))

    def hand(self, strength: int, held: int, board: int) -> Hand:
        return Hand._lazily(self, (held, board), strength, self.categories[strength])

    def title(self, hand: Hand) -> str:
        return self._titles.get(hand.strength) or self.title_of(hand.strength)

    def title_of(self, strength: int) -> str:
        return self._titles.setdefault(strength, title(self._table, strength))

    def points(self, hand: Hand) -> int | None:
        return self._table.points[hand.strength] if self._table.points else None

    def low(self, hand: Hand) -> Hand | None:
        held, board = hand._known
        strength = self._lows and self._spec.ranker.rank(held, board, True)
        return self._lows.hand(strength, held, board) if self._lows and strength else None

    def cards(self, hand: Hand) -> tuple[str, ...]:
        held, board = hand._known
        strength, cards = hand.strength, held | board
        try:
            if cards & self._hard_cards:
                return self._search(strength, held, board)[0]
            groups, flush = self._groups.get(strength) or self._find_groups(strength)
            if flush:
                cards = next(flush << at for at in SUIT_SHIFTS if cards >> at & flush == flush)
            names: tuple[str, ...] = ()
            for rank, count in groups:
                if len(alike := _names[cards & rank]) != count:  # the board's come first
                    options = [*bits_of(rank & board), *bits_of(rank & held)]
                    alike = _names[sum([options[at] for at in range(count)])]
                names += alike
            return names
        except (StopIteration, IndexError):
            raise self._table.file.damaged("a strength does not match its cards") from None

    def plays_as(self, hand: Hand) -> tuple[str, ...]:
        (held, board), cards = hand._known, hand.cards
        is_wild = (held | board) & self._spec.deck.wild_mask
        return self._search(hand.strength, held, board)[1] if is_wild else cards

    def _find_groups(self, strength: int) -> tuple[list[tuple[int, int]], int]:
        ranks, is_flush = self._table.best_ranks(strength)
        groups = [(ONE_RANK << rank, ranks.count(rank)) for rank in dict.fromkeys(ranks)]
        flush = is_flush * sum(1 << rank for rank in ranks)
        return self._groups.setdefault(strength, (groups, flush))

    def _search(self, strength: int, hand: int, board: int) -> list[tuple[str, ...]]:
        """The best cards, and what they play as."""
        table, wild = self._table, self._spec.deck.wild
        if table.by_judge:
            cards = self._best(strength, ids_of(hand), ids_of(board), table.plays)
            ranks = [card // 4 for card in cards]
            cards.sort(key=lambda card: (-ranks.count(card // 4), -(card // 4), card))
            return [_named(cards)] * 2
        ranks, flush = table.best_ranks(strength)
        # Only cards of the best ranks can be among the best, which leaves few to try.
        useful = sum(ONE_RANK << rank for rank in set(ranks)) | self._spec.deck.wild_mask
        cards = self._best(strength, ids_of(hand & useful), ids_of(board & useful), len(ranks))
        return list(map(_named, _in_order(sorted(cards), ranks, flush, wild)))

    def _best(self, strength: int, hand: list[int], board: list[int], size: int) -> list[int]:
        """Those with the fewest cards from the hand come first, so playing the board shows."""
        spec = self._spec
        return next(
            [*own, *shared]
            for held in ([2] if spec.choice == _cards.TWO_AND_THREE else range(size + 1))
            for own, shared in product(combinations(hand, held), combinations(board, size - held))
            if spec.choice != _cards.DIFFERENT_SUITS
            or len({card % 4 for card in own + shared}) == size
            if spec.rank(own, shared, self._is_low) == strength
        )


class _NamesByMask(dict[int, tuple[str, ...]]):
    def __missing__(self, cards: int) -> tuple[str, ...]:
        return self.setdefault(cards, _named(ids_of(cards)))


_names = _NamesByMask()  # only for cards of one rank, so it stays small


def _named(cards: list[int]) -> tuple[str, ...]:
    return tuple([NAMES[card] for card in cards])


def _in_order(
    cards: list[int], ranks: list[int], flush: bool, wild: frozenset[int]
) -> tuple[list[int], list[int]]:
    """The cards in the order of their best ranks, and the card that each plays as."""
    naturals = [card for card in cards if card not in wild]
    wilds = [card for card in cards if card in wild]
    suits = [(naturals or wilds)[0] % 4] if flush else range(4)
    ordered: list[int] = []
    played: list[int] = []
    for rank in ranks:
        if natural := [card for card in naturals if card // 4 == rank and card not in ordered]:
            ordered.append(natural[0])
            played.append(natural[0])
            continue
        # Only five of a kind runs out of suits, and repeats one.
        options = [4 * rank + suit for suit in suits]
        free = [card for card in options if card not in played] or options
        itself = [card for card in wilds if card in free]
        ordered.append(itself[0] if itself else wilds[-1])
        played.append(itself[0] if itself else free[0])
        wilds.remove(ordered[-1])
    return ordered, played
