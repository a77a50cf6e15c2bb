"""The rankers: objects that hold one game's tables, and rank one hand by them.

A public method, such as `evaluate`, hands any call that is unusual or wrong, or that comes before
`load`, to a Python function: its fallback. A reader, such as `read_showdown`, returns None instead.
This engine may treat any other call in the same way.
"""

from __future__ import annotations

from itertools import combinations, product
from struct import pack

from lookup import _cards
from lookup._cards import CARD_BITS, RANK_MASKS, RIVER, SUIT_SHIFTS, PerfectHash, bits_of, ids_of

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any, TypeVar

    from lookup._engine.protocol import CamelArrays, Cards, Roll, StrengthArrays

    Function = TypeVar("Function")

SEQUENCES = (list, tuple)
RANK_MASK = RANK_MASKS - 1
PLAYS_THE_BOARD = 9  # A hand's standing is its category, or else this.
DRAW_SHIFT = 8
MADE_HAND_MASK = (1 << DRAW_SHIFT) - 1


def largest(strengths: memoryview) -> int:
    return max(strengths, default=0)


class Lookup:
    """Ranks masks of cards that are already checked, in each way that a game may choose them.

    A mask has one bit for each card. Each rank has a prime, so the product of some cards' primes
    names their ranks in any order. To probe is to look up the strength of such a product.
    Flushes have a table of their own, with a row for each number of wild cards. The cards that
    are not wild are called naturals.
    """

    def __init__(
        self,
        table: StrengthArrays,
        choice: int,
        flush_size: int,
        longest_entry: int,
        primes: bytes,
        wild: int,
    ) -> None:
        self.hash = table.hash
        self.strengths = table.strengths
        self.flushes = table.flushes
        self.choice = choice
        self.flush_size = flush_size
        self.longest_entry = longest_entry
        self.primes = dict(zip(CARD_BITS, primes, strict=False))  # by a card's bit
        self.wild = wild

    def product(self, cards: int) -> int:
        product = 1
        while cards:
            product *= self.primes[cards & -cards]  # This picks out the lowest card.
            cards &= cards - 1
        return product

    def probe(self, product: int) -> int:
        return self.strengths[self.hash.slot(product)]

    def rank_by_one_probe(self, cards: int, product: int) -> int:
        """The short path for a game with no wild cards: `probe` and `_best_flush`, written out."""
        strength = self.strengths[self.hash.slot(product)]
        flushes = self.flushes
        clubs = flushes[cards & RANK_MASK]
        diamonds = flushes[cards >> 16 & RANK_MASK]
        hearts = flushes[cards >> 32 & RANK_MASK]
        spades = flushes[cards >> 48]
        if clubs or diamonds or hearts or spades:
            return max(strength, clubs, diamonds, hearts, spades)
        return strength

    def rank_each(self, hands: Sequence[int], board: int) -> list[int]:
        """The strengths of several hands that share a board. An empty seat has 0."""
        if self.choice != _cards.ONE_PROBE or self.wild:
            return [self.rank(hand, board) if hand else 0 for hand in hands]
        of_board = self.product(board)
        rank = self.rank_by_one_probe
        return [rank(hand | board, self.product(hand) * of_board) if hand else 0 for hand in hands]

    def rank(self, hand: int, board: int) -> int:
        cards = hand | board
        if self.choice == _cards.ONE_PROBE:
            return max(self.probe(self.product(cards)), self._best_flush(cards))
        if self.choice == _cards.TWO_AND_THREE:
            return self._best_two_and_three(hand, board)
        if self.choice == _cards.DIFFERENT_SUITS:
            return self._best_of_different_suits(cards)
        return self._best_choice(cards)

    def _best_flush(self, cards: int) -> int:
        """A suit too short for a flush has strength 0."""
        flushes = self.flushes
        row = (cards & self.wild).bit_count() * RANK_MASKS
        naturals = cards & ~self.wild
        return max([flushes[row + (naturals >> shift & RANK_MASK)] for shift in SUIT_SHIFTS])

    def _best_two_and_three(self, hand: int, board: int) -> int:
        twos = _choices(hand, 2)
        threes = _choices(board, 3)
        # Choices of the same ranks have the same product, and need only one probe.
        products_of_two = set(map(self.product, twos))
        products_of_three = set(map(self.product, threes))
        strengths = [self.probe(a * b) for a, b in product(products_of_two, products_of_three)]
        for three in filter(_is_suited, threes):
            strengths += [self._best_flush(two | three) for two in twos]
        return max(strengths)

    def _best_of_different_suits(self, cards: int) -> int:
        # Each suit gives one of its cards, or none.
        options = [[0, *bits_of(cards & RANK_MASK << shift)] for shift in SUIT_SHIFTS]
        choices = map(sum, product(*options))
        return max(self.probe(self.product(choice)) for choice in choices if choice)

    def _best_choice(self, cards: int) -> int:
        longest_suit = max((cards >> shift & RANK_MASK).bit_count() for shift in SUIT_SHIFTS)
        has_no_flush = longest_suit < self.flush_size and not cards & self.wild
        if has_no_flush and cards.bit_count() <= self.longest_entry:
            return self.probe(self.product(cards))
        return max(map(self._rank_exactly, _choices(cards, self.flush_size)))

    def _rank_exactly(self, cards: int) -> int:
        """The strength of just these cards. A flush counts even if it is worse, as in lowball."""
        naturals = cards & ~self.wild
        if not _is_suited(naturals):
            return self.probe(self.product(cards))
        row = (cards & self.wild).bit_count() * RANK_MASKS
        ranks = sum(naturals >> shift & RANK_MASK for shift in SUIT_SHIFTS)
        return self.flushes[row + ranks]


def _choices(cards: int, count: int) -> list[int]:
    return list(map(sum, combinations(bits_of(cards), count)))


def _is_suited(cards: int) -> bool:
    return any(cards & RANK_MASK << shift == cards for shift in SUIT_SHIFTS)


def _no_fallback(*arguments: object, **keywords: object) -> Any:
    raise SystemError("this ranker was given no fallback")


class RankerBase:
    """What the rankers share. `__reduce__` returns `pickled_as`, and the rest are fallbacks.

    The native `equity` calls `plan_equity` with usual players and a board that it has tried.
    """

    def __init__(
        self,
        pickled_as: object = None,
        *,
        evaluate: Callable[..., int] = _no_fallback,
        describe: Callable[..., object] = _no_fallback,
        showdown: Callable[..., object] = _no_fallback,
        equity: Callable[..., object] = _no_fallback,
        plan_equity: Callable[..., object] = _no_fallback,
    ) -> None:
        self._pickled_as = pickled_as
        self._evaluate = evaluate
        self._describe = describe
        self._showdown = showdown
        self._equity = equity

    def __reduce__(self) -> Any:
        return self._pickled_as

    def stand_in(self, function: Function, docstring: str) -> Function:
        """The public method that is named as its fallback is, with this docstring.

        In this engine no method is faster than its fallback, so that serves as it is.
        """
        return function


class _RankerOfIds(RankerBase):
    def addresses(self) -> tuple[int, int] | None:
        """The addresses of a C function that does as `evaluate` does, and of its first argument.

        It also takes 64-bit ids, and how many are in hand and on the board. A fault gives 0.
        This engine has no such function.
        """
        return None


class DiceRanker(_RankerOfIds):
    def load(
        self, *, hash: PerfectHash, strengths: Sequence[int], primes: Sequence[int], dice: int
    ) -> None:
        """`primes` has one for each face. Both arrays are of 16 bits."""

    def evaluate(self, roll: Roll) -> int:
        return self._evaluate(roll)


class CamelRanker(RankerBase):
    def load(self, *, plain: CamelArrays, with_jokers: CamelArrays, rank_by_byte: bytes) -> None:
        """`rank_by_byte` gives the rank that each byte of text stands for."""

    def evaluate(self, hand: str | Sequence[str], *, jokers: bool = False) -> int:
        return self._evaluate(hand, jokers=jokers)


class OutcomeRanker(RankerBase):
    """The ranker of a game that `tablegen.Rules` declared."""

    def load(
        self, *, table: Any, blocks: Sequence[int], spellings: dict[str, int], separators: bytes
    ) -> None:
        """`table` is an OutcomeTable, and `blocks` has its Block for each size, as four numbers."""
        self._table = table
        self._ids: dict[int | str, int] = {
            piece: piece for piece in table.dealing.id_by_code.values()
        }
        self._ids.update(spellings.items())

    def evaluate(self, hand: object, shared: object = ()) -> int:
        return self._evaluate(hand, shared)

    def read_outcome(self, hand: object, shared: object) -> Any:
        """A reader that gives the number of a deal's outcome."""
        dealing = self._table.dealing
        hand_ids = self._read_pieces(hand)
        shared_ids = self._read_pieces(shared)
        if hand_ids is None or shared_ids is None:
            return None
        if len(hand_ids) not in dealing.sizes or len(shared_ids) != dealing.shared:
            return None
        ids = hand_ids + shared_ids
        if len(set(ids)) < len(ids) and max(map(ids.count, ids)) > dealing.copies:
            return None
        return self._table.outcome_of(hand_ids, shared_ids)

    def _read_pieces(self, pieces: object) -> list[int] | None:
        if type(pieces) is str:
            pieces = pieces.split()
        if type(pieces) is not list and type(pieces) is not tuple:
            return None
        # True and 1.0 would find the entry of 1.
        if not {int, str}.issuperset(map(type, pieces)):
            return None
        try:
            return [self._ids[piece] for piece in pieces]
        except KeyError:
            return None


class _DrawTable:
    """Hold'em's made hands and draws. docs/format.md describes each of these sections."""

    def __init__(self, hash: PerfectHash, **sections: Sequence[int]) -> None:
        self._hash = hash
        self._categories = sections["categories"]  # by strength, up to 65,535
        self._roles = sections["roles"]
        self._made = sections["made"]
        self._rows = sections["rows"]
        self._by_ranks = sections["by_ranks"]
        self._nuts = sections["nuts"]
        self._by_suit = sections["by_suit"]

    def classify(self, lookup: Lookup, hand: int, board: int) -> int:
        is_river = board.bit_count() == RIVER
        strength = lookup.rank(hand, board)
        standing = self._categories[strength]
        if is_river and strength == lookup.rank(0, board):
            standing = PLAYS_THE_BOARD

        low, high = (card // 4 for card in ids_of(hand))
        first_role = self._hash.slot(lookup.product(board)) * len(_cards.RANKS)
        index = 2 * standing + int(high == low)
        index = index * _cards.MAX_ROLES + self._roles[first_role + high]
        index = index * _cards.MAX_ROLES + self._roles[first_role + low]

        # The entry has a bit for each draw that would count beside the made hand.
        draws = 0 if is_river else self._draws(hand, board, high, low)
        return self._made[index] & (draws << DRAW_SHIFT | MADE_HAND_MASK)

    def _draws(self, hand: int, board: int, high: int, low: int) -> int:
        """A bit for each draw on a flop or a turn. `high` and `low` are the ranks in hand."""
        street = board.bit_count() - _cards.FLOP
        draws = 0
        board_ranks = 0
        for shift in SUIT_SHIFTS:
            held = hand >> shift & RANK_MASK
            on_board = board >> shift & RANK_MASK
            holds_nut_card = held >> self._nuts[on_board] & 1
            index = street * (RIVER + 1) + on_board.bit_count()
            index = index * 3 + held.bit_count()
            draws |= self._by_suit[2 * index + holds_nut_card]
            board_ranks |= on_board
        pair_place = high * (high + 1) // 2 + low
        return draws | self._by_ranks[self._rows[board_ranks] * _cards.RANK_PAIRS + pair_place]


class Ranker(_RankerOfIds):
    """Poker's ranker."""

    _sizes = b""  # Until `load`, no size of hand is allowed.
    _draws: _DrawTable | None = None
    _results: dict[str, Any] | None = None
    # In a game that one probe ranks, this has each card's bit and prime, by its id and its name.
    _bits_and_primes: dict[type, dict[object, tuple[int, int]]] | None = None

    def load(
        self,
        *,
        high: StrengthArrays,
        low: StrengthArrays | None,
        choice: int,
        flush_size: int,
        longest_entry: int,
        primes: bytes,
        wild: int,
        sizes: bytes,
        spellings: dict[str, int],
        separators: bytes,
    ) -> None:
        """Take a game's tables.

        `longest_entry` is the most cards whose product has an entry. `primes` goes by id, with 0
        for a card that the deck lacks, and `wild` is a mask. Bit n of `sizes[m]` allows m cards in
        hand with n on the board. `spellings` has the id that two letters stand for, and
        `separators` marks each byte to skip between cards.
        """
        tables = [high, low] if low else [high]
        self.lookups = [
            Lookup(table, choice, flush_size, longest_entry, primes, wild) for table in tables
        ]
        self.high = self.lookups[0]
        self.deck_ids = {card for card, prime in enumerate(primes) if prime}

        bits: dict[int | str, int] = {card: CARD_BITS[card] for card in self.deck_ids}
        for text, card in spellings.items():
            if card < _cards.FIRST_JOKER:
                bits[text] = CARD_BITS[card]
        self._bits = bits  # by a card's id, and by its name
        self.ids_by_letters = {
            text.encode(): card for text, card in spellings.items() if card < _cards.FIRST_JOKER
        }
        if choice == _cards.ONE_PROBE and not wild:
            # The type comes first, since True and 1.0 would find the entry of 1.
            self._bits_and_primes = {int: {}, str: {}}
            for card_or_name, bit in bits.items():
                entry = (bit, self.high.primes[bit])
                self._bits_and_primes[type(card_or_name)][card_or_name] = entry
        self._sizes = sizes

    def load_results(self, **classes_and_helpers: object) -> None:
        """`prepare_results` in poker/_showdown.py shows what they are."""
        self._results = classes_and_helpers

    def load_draws(self, *, hash: PerfectHash, **sections: Sequence[int]) -> None:
        self._draws = _DrawTable(hash, **sections)

    def evaluate(self, cards: Cards, board: Cards = ()) -> int:
        return self.read_strength(cards, board) or self._evaluate(cards, board)

    def describe(self, *arguments: object, **keywords: object) -> object:
        return self._describe(*arguments, **keywords)

    def showdown(self, *arguments: object, **keywords: object) -> object:
        return self._showdown(*arguments, **keywords)

    def equity(self, *arguments: object, **keywords: object) -> object:
        return self._equity(*arguments, **keywords)

    def rank(self, hand: int, board: int, low: bool) -> int:
        """The strength of two masks. It is 0 where there is no low."""
        return self.lookups[low].rank(hand, board)

    def rank_next(self, hand: int, board: int, deck: int, low: bool) -> tuple[int, ...]:
        """By id, the strength once that card joins the board; 0 if the deck lacks it."""
        deck_end = max(_cards.FIRST_JOKER, max(self.deck_ids) + 1)
        strengths = []
        for card in CARD_BITS[:deck_end]:
            strengths.append(self.rank(hand, board | card, low) if card & deck else 0)
        return tuple(strengths)

    def read_strength(self, cards: Any, board: Any) -> int | None:
        """A reader that gives a strength. The usual call is read and checked in one loop."""
        by_type = self._bits_and_primes
        if by_type is None or type(cards) not in SEQUENCES or type(board) not in SEQUENCES:
            masks = self._read_hand(cards, board)
            return self.high.rank(*masks) if masks else None

        mask = 0
        product = 1
        try:
            if not self._sizes[len(cards)] >> len(board) & 1:
                return None
            for card in (*cards, *board) if board else cards:
                bit, prime = by_type[type(card)][card]
                mask |= bit
                product *= prime
        except LookupError:
            return None
        has_repeat = mask.bit_count() < len(cards) + len(board)
        return None if has_repeat else self.high.rank_by_one_probe(mask, product)

    def classify(self, cards: Cards, board: Cards) -> Any:
        """A reader that gives a made hand and its draws, as one int.

        The low byte is the index of the made hand, and the next byte has a bit for each draw.
        """
        masks = self._read_hand(cards, board)
        if not self._draws or not masks:
            return None
        hand, board_mask = masks
        if hand.bit_count() != 2:
            return None
        return self._draws.classify(self.high, hand, board_mask)

    def read_showdown(self, hands: object, board: object) -> Any:
        """A reader that gives a Showdown. This engine's knows only games with no low."""
        results = self._results
        if not results or len(self.lookups) > 1:  # There are no results before the table is loaded.
            return None
        board_mask = self._read_group(board)
        if board_mask is None:
            return None
        if (type(hands) is not list and type(hands) is not tuple) or len(hands) < 2:
            return None
        held = [self._read_group(hand) or 0 for hand in hands]
        size = held[0].bit_count()
        board_size = board_mask.bit_count()
        # A repeated card would carry in the sum, which then has fewer bits.
        are_different = sum(held, board_mask).bit_count() == size * len(held) + board_size
        is_dealt = board_size and results["dealt_sizes"] >> size & 1
        if not (are_different and is_dealt and self._sizes[size] >> board_size & 1):
            return None
        if any(hand.bit_count() != size for hand in held):
            return None

        high = self.high.rank_each(held, board_mask)
        best = max(high)
        values = {
            "winners": tuple([player for player, strength in enumerate(high) if strength == best]),
            "_referee": results["referee"],
            "_packed_seats": pack(
                f"={1 + 3 * len(held)}Q", board_mask, *held, *high, *[0] * len(held)
            ),
        }
        return results["showdown_type"]._from_dict(values)

    def read_equity(self, players: object, board: object, dead: object) -> Any:
        """A reader that gives an exact Equity."""
        return None

    def read_players(self, players: object, board: object, dead: object, most_cards: int) -> Any:
        """A reader that gives the masks of the players, of the board, and of the rest of the deck.

        A player who is left to the parser, or who has more than `most_cards`, has the mask 0.
        """
        return None

    def card_ids(self, cards: object) -> bytes | None:
        """A reader that gives the ids of different cards."""
        return None

    def _read_hand(self, cards: object, board: object) -> tuple[int, int] | None:
        """The masks of a hand and its board, if they are usual and make a hand of the game."""
        if not self._sizes:
            return None
        hand_mask = self._read_group(cards)
        board_mask = self._read_group(board)
        if hand_mask is None or board_mask is None or hand_mask & board_mask:
            return None
        if not self._sizes[hand_mask.bit_count()] >> board_mask.bit_count() & 1:
            return None
        return hand_mask, board_mask

    def _read_group(self, cards: object) -> int | None:
        """The mask of different cards in a list or a tuple, or in text with spaces."""
        if type(cards) is str:
            cards = cards.split()
        if (type(cards) is not list and type(cards) is not tuple) or len(cards) > _cards.MAX_CARDS:
            return None
        mask = 0
        for card in cards:
            # True and 1.0 would find the entry of 1.
            if type(card) is not int and type(card) is not str:
                return None
            bit = self._bits.get(card)
            if not bit or bit & mask:
                return None
            mask |= bit
        return mask
