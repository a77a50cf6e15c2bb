"""Cards as people write them: the one parser, for the library and every command."""

from lookup._engine.constants import FIRST_JOKER, SPELT_JOKER, SPELT_NOTHING, SPELT_TEN
from lookup._errors import InputError, digits, integer, plural, quote, wrong_type
from lookup._reading.words import split_words
from lookup._tables.keys import RANKS, SUITS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import SupportsIndex

    Cards = str | Iterable[str | SupportsIndex]

JOKER = "Jk"
MOST_JOKERS = 12  # the spare bits of a card mask
NAMES = tuple(rank + suit for rank in RANKS for suit in SUITS) + (JOKER,) * MOST_JOKERS
# A written joker has no id until its deal is known, and is SPELT_JOKER till then.
SPELLINGS = {
    rank + suit: card if card < FIRST_JOKER else SPELT_JOKER
    for card, name in enumerate(NAMES[: FIRST_JOKER + 1])
    for rank in (name[0], name[0].lower())
    for suit in (name[1], name[1].upper())
}
# Solid, outline and heavy symbols. Their emoji forms add a variation selector.
SUIT_SYMBOLS = "♣♦♥♠"
TO_LETTERS = str.maketrans(SUIT_SYMBOLS + "♧♢♡♤❤", SUITS + SUITS + "h", "\ufe0e\ufe0f")


def pairs_of(word: str) -> list[str]:
    letters = word.translate(TO_LETTERS).replace("10", "T")
    return [letters[start : start + 2] for start in range(0, len(letters), 2)]


def spelt_in(word: str) -> list[int] | None:
    """The cards that are run together in a word, or None if it is anything else."""
    try:
        return [SPELLINGS[pair] for pair in pairs_of(word)] or None
    except KeyError:
        return None


def as_list(items: object, expected: str) -> list[object]:
    """Several things of a kind. A string would be taken apart, and so is refused."""
    if isinstance(items, str | bytes | dict) or not hasattr(items, "__iter__"):
        raise wrong_type(expected, items)
    return list(items)


def rereadable(cards: "Cards") -> "Cards":
    """The same cards, safe to read twice: an iterator gives them only once."""
    return list(cards) if hasattr(cards, "__next__") else cards


class Deck:
    def __init__(self, game: str, ranks: str, jokers: int) -> None:
        self.game = game
        self.ranks = ranks
        self.jokers = jokers
        self.ids = [card for card in range(FIRST_JOKER) if NAMES[card][0] in ranks]
        self.ids += range(FIRST_JOKER, FIRST_JOKER + jokers)
        self._allowed = {*self.ids, SPELT_JOKER} if jokers else set(self.ids)
        self._spellings = {text: card for text, card in SPELLINGS.items() if card in self._allowed}

    def spelling_table(self) -> bytearray:
        """For the native engine: what each two bytes of text stand for."""
        table = bytearray([SPELT_NOTHING]) * (1 << 16)
        for text, card in {**self._spellings, "10": SPELT_TEN}.items():
            table[ord(text[0]) | ord(text[1]) << 8] = card
        return table

    def read(self, cards: "Cards") -> list[int]:
        """Cards of this deck. They may still repeat, and written jokers have no ids yet."""
        if isinstance(cards, str):
            return self._read_text(cards)
        # Iterating a dict or a DataFrame gives its labels, which might pass for ids.
        labelled = isinstance(cards, dict) or getattr(cards, "ndim", 1) != 1
        if labelled or not hasattr(cards, "__iter__"):
            raise wrong_type("cards: text, or a sequence of texts or ids", cards)
        found = []
        for card in cards:
            if not isinstance(card, str):
                found.append(self._read_id(integer(card, "a card: text or an id")))
            elif spelt := self._read_text(card):
                found += spelt
            else:
                raise _not_a_card(card)
        return found

    def deal(self, *groups: "Cards") -> list[list[int]]:
        """Groups of cards out of one deck, as ids."""
        read = [self.read(group) for group in groups]
        ids = iter(self.distinct([card for group in read for card in group], groups))
        return [[next(ids) for _ in group] for group in read]

    def distinct(self, cards: list[int], written: "Iterable[object]" = ()) -> list[int]:
        """Give the jokers ids, and refuse a repeat, quoting it from `written` if it is there."""
        if SPELT_JOKER in cards:
            jokers = sum(card >= FIRST_JOKER for card in cards)
            if jokers > self.jokers:
                problem = f"found {jokers} jokers, but the deck has {plural(self.jokers, 'joker')}"
                raise InputError(problem, token=JOKER)
            free = (card for card in self.ids[-self.jokers :] if card not in cards)
            cards = [next(free) if card == SPELT_JOKER else card for card in cards]
        if len(set(cards)) < len(cards):
            repeat = next(card for index, card in enumerate(cards) if card in cards[:index])
            name = NAMES[repeat]
            spelt = [word for word in _words_in(written) if spelt_in(word) == [repeat]]
            token = spelt[-1] if spelt else name
            aside = f" (written {quote(token)})" if token != name else ""
            aside += f" (id {repeat})" if repeat >= FIRST_JOKER else ""
            problem = f"the card {name}{aside} is repeated: expected each card at most once"
            raise InputError(problem, token=token)
        return cards

    def _read_text(self, text: str) -> list[int]:
        found = []
        for word in split_words(text):
            if word in self._spellings:
                found.append(self._spellings[word])
                continue
            cards = spelt_in(word)
            if cards is None:
                raise _not_a_card(word)
            for card in cards:
                if card not in self._allowed:
                    raise self._not_in_deck(card, word)
            found += cards
        return found

    def _read_id(self, card: int) -> int:
        if not 0 <= card <= self.ids[-1] and not 0 <= card < FIRST_JOKER:
            raise InputError(
                f"card id {digits(card)} is out of range: expected {self.ids[0]} to {self.ids[-1]}",
                token=digits(card),
            )
        if card not in self._allowed:
            raise self._not_in_deck(card, str(card))
        return card

    def _not_in_deck(self, card: int, token: str) -> InputError:
        if card == SPELT_JOKER:
            problem = f"{quote(token)} is a joker, but this game of {self.game} has none"
            return InputError(problem, token=token)
        aside = f" (in {quote(token)})" if token != NAMES[card] else ""
        return InputError(
            f"the card {NAMES[card]}{aside} is not in the {self.game} deck: "
            f"expected the ranks {self.ranks}",
            token=token,
        )


def _words_in(written: "Iterable[object]") -> "Iterator[str]":
    for item in written:
        if isinstance(item, str):
            yield from split_words(item)
        elif isinstance(item, list | tuple):
            yield from _words_in(item)


def _not_a_card(word: str) -> InputError:
    pairs = pairs_of(word)
    bad = next((pair for pair in pairs if pair not in SPELLINGS), "")
    several = len(pairs) > 1 and any(pair in SPELLINGS for pair in pairs)
    what = f"{quote(bad)} in {quote(word)}" if several and len(bad) == 2 else quote(word)
    return InputError(
        f"{what} is not a card: expected a rank (2-9, T or 10, J, Q, K, A) and a suit (c, d, h, s)",
        token=word,
    )
