"""Cards as people write them: the one parser, for the library and every command."""

from lookup._base.cards import (
    FIRST_JOKER,
    JOKER,
    NAMES,
    SPELT_JOKER,
    SUIT_SYMBOLS,
    SUITS,
    Deck,
    make_deck,
)
from lookup._base.errors import InputError, digits, integer, plural, quote, wrong_type
from lookup._base.words import split_words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import SupportsIndex

    Cards = str | Iterable[str | SupportsIndex]

SPELLINGS = make_deck("any", jokers=1).spellings
# Solid, outline and heavy symbols. Their emoji forms add a variation selector.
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


def read_cards(deck: Deck, cards: "Cards") -> list[int]:
    """Cards of a deck. They may still repeat, and written jokers have no ids yet."""
    if isinstance(cards, str):
        return _read_text(deck, cards)
    # Iterating a dict or a DataFrame gives its labels, which might pass for ids.
    labelled = isinstance(cards, dict) or getattr(cards, "ndim", 1) != 1
    if labelled or not hasattr(cards, "__iter__"):
        raise wrong_type("cards: text, or a sequence of texts or ids", cards)
    found = []
    for card in cards:
        if not isinstance(card, str):
            found.append(_read_id(deck, integer(card, "a card: text or an id")))
        elif spelt := _read_text(deck, card):
            found += spelt
        else:
            raise _not_a_card(card)
    return found


def parse_cards(deck: Deck, *groups: "Cards") -> list[list[int]]:
    """Groups of different cards out of one deck, as ids."""
    read = [read_cards(deck, group) for group in groups]
    ids = iter(distinct(deck, [card for group in read for card in group], groups))
    return [[next(ids) for _ in group] for group in read]


def distinct(deck: Deck, cards: list[int], written: "Iterable[object]" = ()) -> list[int]:
    """Give the jokers ids, and refuse a repeat, quoting it from `written` if it is there."""
    if SPELT_JOKER in cards:
        jokers = sum(card >= FIRST_JOKER for card in cards)
        if jokers > deck.jokers:
            problem = f"found {jokers} jokers, but the deck has {plural(deck.jokers, 'joker')}"
            raise InputError(problem, token=JOKER)
        free = (card for card in deck.ids[-deck.jokers :] if card not in cards)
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


def _read_text(deck: Deck, text: str) -> list[int]:
    found = []
    for word in split_words(text):
        if word in deck.spellings:
            found.append(deck.spellings[word])
            continue
        cards = spelt_in(word)
        if cards is None:
            raise _not_a_card(word)
        for card in cards:
            if (JOKER if card == SPELT_JOKER else NAMES[card]) not in deck.spellings:
                raise _not_in_deck(deck, card, word)
        found += cards
    return found


def _read_id(deck: Deck, card: int) -> int:
    if not 0 <= card < FIRST_JOKER + deck.jokers:
        raise InputError(
            f"card id {digits(card)} is out of range: expected {deck.ids[0]} to {deck.ids[-1]}",
            token=digits(card),
        )
    if NAMES[card] not in deck.spellings:
        raise _not_in_deck(deck, card, str(card))
    return card


def _not_in_deck(deck: Deck, card: int, token: str) -> InputError:
    if card == SPELT_JOKER:
        problem = f"{quote(token)} is a joker, but this game of {deck.game} has none"
        return InputError(problem, token=token)
    aside = f" (in {quote(token)})" if token != NAMES[card] else ""
    return InputError(
        f"the card {NAMES[card]}{aside} is not in the {deck.game} deck: "
        f"expected the ranks {deck.ranks}",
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
