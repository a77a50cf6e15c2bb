"""Cards as people write them: the one parser, for the library and every command.

A word is a stretch of text between separators, and may run several cards together, as "AsKs" does.
A card's letters are its rank and then its suit. A written joker is SPELT_JOKER until `distinct`
gives it one of the deck's ids, since only then is it known which ids are free.
"""

from __future__ import annotations

from itertools import islice

from lookup._arguments import read_integer, wrong_type
from lookup._cards import (
    FIRST_JOKER,
    JOKER,
    MAX_CARDS,
    NAMES,
    SPELT_JOKER,
    SUIT_SYMBOLS,
    SUITS,
    Deck,
    mask_of,
)
from lookup._errors import InputError
from lookup._inputs import each_word, is_iterable, iterated, plain, split_words
from lookup._wording import bad_token, number_text, plural, quote

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence

    from lookup.poker._spec import Spec

    Cards = str | Iterable[object]

EXPECTED = "cards: text, or a sequence of texts or ids"
EXPECTED_CARD = "a card: text or an id"
UNKNOWN = "??"  # a card that is not known
TOO_MANY = len(NAMES) + 1  # Among so many cards, one is sure to be repeated.
LONGEST_WORD = 4 * TOO_MANY  # in a rare style
SPELLINGS = Deck("any", jokers=1).spellings
VARIATION_SELECTORS = "\ufe0e\ufe0f"  # One may follow a symbol, to make it an emoji or plain text.
ACE_OF_SPADES = 0x1F0A1  # the first of Unicode's playing cards
UNICODE_JOKERS = (0x1F0BF, 0x1F0CF, 0x1F0DF)


def _letters_by_symbol() -> dict[int, str]:
    """A table for `str.translate`, from the symbols of suits and of whole cards."""
    table = dict.fromkeys(map(ord, VARIATION_SELECTORS), "")
    for solid, outline, suit in zip(SUIT_SYMBOLS, "♧♢♡♤", SUITS, strict=True):
        table[ord(solid)] = suit
        table[ord(outline)] = suit
    table[ord("❤")] = "h"

    # Unicode has a row of 16 for each suit, with a knight between the jack and the queen.
    for row, suit in enumerate("shdc"):
        for column, rank in enumerate("A23456789TJ QK"):
            if rank != " ":
                table[ACE_OF_SPADES + 16 * row + column] = rank + suit
    return table | dict.fromkeys(UNICODE_JOKERS, JOKER)


TO_LETTERS = _letters_by_symbol()


# Text, apart from any deck


def _letters_of(word: str) -> str:
    """The letters of each card of a word. Anything that is no card is left for the caller."""
    letters = word if word.isascii() else word.translate(TO_LETTERS)
    letters = letters.replace("10", "T")

    # No usual spelling starts with a suit, or holds a 1.
    may_be_rare = letters[:1] in "cdhsCDHS" or "1" in letters
    if may_be_rare and len(word) <= LONGEST_WORD:
        from lookup.poker._rare_styles import in_usual_style

        return in_usual_style(letters)
    if len(word) == len("joker") and word.lower() == "joker":
        return JOKER
    return letters


def pairs_of(word: str) -> Iterator[str]:
    """The letters of a word, two at a time."""
    letters = _letters_of(word)
    return (letters[start : start + 2] for start in range(0, len(letters), 2))


def without_phrases(text: str) -> str:
    """Each card then lies within one word: "Ace of Spades" becomes "As"."""
    for sign_of_phrase in ("of", "Of", "OF", "oker", "OKER"):
        if sign_of_phrase in text:
            from lookup.poker._rare_styles import replace_phrases

            return replace_phrases(text)
    return text


def card_words(text: str) -> list[str]:
    return split_words(without_phrases(text))


def in_letters(text: str) -> str:
    """The same text and gaps, with each card as a rank and then a suit."""
    rest = without_phrases(text).translate(TO_LETTERS)
    pieces = []
    for word in split_words(rest):
        gap, _, rest = rest.partition(word)
        pieces.append(gap)
        pieces.append(_letters_of(word) if spelt_in(word) else word)
    return "".join(pieces) + rest


def spelt_in(word: str) -> list[int] | None:
    """The cards that are run together in a word, or None if it is anything else."""
    try:
        cards = [SPELLINGS[pair] for pair in islice(pairs_of(word), TOO_MANY)]
    except KeyError:
        return None
    return cards or None


def cards_among(text: str) -> list[int]:
    """The cards in a text, whatever other words it has."""
    cards: list[int] = []
    for word in card_words(text):
        cards += spelt_in(word) or ()
    return cards


def is_one_card(text: str) -> bool:
    return len(card_words(text)) == 1 and len(cards_among(text)) == 1


def card_counts(text: str) -> Iterator[int]:
    """How many cards each word spells. This is for ranges, where JK is no joker but two ranks."""
    return map(_card_count, card_words(text))


def _card_count(word: str) -> int:
    if word.upper() == "JK":
        return 0
    count = word.count(UNKNOWN)
    for piece in filter(None, word.split(UNKNOWN)):
        cards = spelt_in(piece)
        if not cards:
            return 0
        count += len(cards)
    return count


# Cards in any form: text, or a collection of texts, ids and other libraries' objects


def split_unknown(cards: Cards) -> tuple[Cards, int]:
    """The known cards, as they were written, and the number of those written as "??"."""
    if type(cards) is list and not any(map(_holds_unknown, cards)):
        return cards, 0  # the usual row of `equity_many`, which need not be copied
    cards = plain(cards)
    if isinstance(cards, str):
        return cards.replace(UNKNOWN, " "), cards.count(UNKNOWN)
    if not is_iterable(cards) or getattr(cards, "ndim", 1) != 1:
        return cards, 0

    known: list[object] = []
    unknown = 0
    for item in items_in(cards):
        if isinstance(item, str) and UNKNOWN in item:
            unknown += item.count(UNKNOWN)
            known += card_words(item.replace(UNKNOWN, " "))
        else:
            known.append(item)
    return known, unknown


def _holds_unknown(item: object) -> bool:
    return isinstance(item, str) and UNKNOWN in item


def rereadable(cards: Cards) -> Cards:
    """The same cards, safe to read twice: an iterator gives them only once."""
    if hasattr(cards, "__next__"):
        return list(islice(cards, TOO_MANY))
    return cards


def items_in(cards: Cards, most: int = TOO_MANY) -> Iterator[object]:
    """The first items of a collection, which may be endless."""
    items = iterated(cards, EXPECTED, any_order=True)
    return map(plain, islice(items, most))


def read_cards(deck: Deck, cards: Cards) -> list[int]:
    """Up to TOO_MANY cards of a deck. They may still repeat, and written jokers have no ids yet."""
    if not isinstance(cards, str):
        cards = plain(cards)
    if isinstance(cards, str):
        return list(islice(each_card(deck, cards), TOO_MANY))
    if not is_iterable(cards) and _is_card_object(cards):
        return [_read_card_object(deck, cards)]

    items = items_in(cards)
    if getattr(cards, "ndim", 1) != 1:
        raise wrong_type(EXPECTED, cards)
    ids = []
    for item in items:
        if type(item) is int:
            ids.append(_check_id(deck, item))
        elif isinstance(item, str):
            spelt = read_cards(deck, item)
            if not spelt:
                raise _not_a_card(item)
            ids += spelt
        elif _is_card_object(item):
            ids.append(_read_card_object(deck, item))
        else:
            ids.append(_check_id(deck, read_integer(item, EXPECTED_CARD)))
    return ids[:TOO_MANY]


def each_card(deck: Deck, text: str) -> Iterator[int]:
    """The cards of a text. It is lazy, so a fault costs no more than the text before it."""
    for word in each_word(without_phrases(text)):
        if word in deck.spellings:
            yield deck.spellings[word]
            continue
        if not word.strip(VARIATION_SELECTORS):  # It would have no letters to refuse.
            raise _not_a_card(word)
        for pair in pairs_of(word):
            if pair not in SPELLINGS:
                raise _not_a_card(word, pair)
            if pair not in deck.spellings:
                raise _not_in_deck(deck, SPELLINGS[pair], word)
            yield deck.spellings[pair]


def parse_cards(deck: Deck, *groups: Cards) -> list[list[int]]:
    """Groups of different cards out of one deck, as ids."""
    cards: list[int] = []
    places = []
    for group in groups:
        start = len(cards)
        cards += read_cards(deck, group)
        places.append(slice(start, len(cards)))
    ids = distinct(deck, cards, groups)
    return [ids[place] for place in places]


def check_count(cards: list[int], size: int, where: str = "") -> list[int]:
    if len(cards) != size:
        raise InputError(f"expected {plural(size, 'card')}{where}, found {len(cards)}")
    return cards


def read_masks(
    spec: Spec, groups: Sequence[Cards], board: Cards = (), dead: Cards = ()
) -> tuple[Sequence[int], int, int]:
    """Groups of different cards, the board, and the rest of the deck, as masks."""
    # The engine reads the usual spellings. It gives 0 for a group that is not plain cards.
    read = spec.ranker.read_players(groups, board, dead, MAX_CARDS)
    if read:
        hands, board_mask, deck_left = read[:3]
        if all(hands):
            return hands, board_mask, deck_left

    masks = [mask_of(ids) for ids in parse_cards(spec.deck, *groups, board, dead)]
    *group_masks, board_mask, _ = masks
    return group_masks, board_mask, spec.deck.mask & ~sum(masks)


def distinct(deck: Deck, cards: list[int], written: Iterable[object] = ()) -> list[int]:
    """Give the jokers ids, and refuse a repeat, quoting it from `written` if it is there."""
    if SPELT_JOKER in cards:
        cards = _with_joker_ids(deck, cards)
    if len(set(cards)) < len(cards):
        repeats = (card for place, card in enumerate(cards) if card in cards[:place])
        raise _repeated(next(repeats), written)
    return cards


def _with_joker_ids(deck: Deck, cards: list[int]) -> list[int]:
    jokers = sum(card >= FIRST_JOKER for card in cards)
    if jokers > deck.jokers:
        problem = f"found {jokers} jokers, but the deck has {plural(deck.jokers, 'joker')}"
        raise InputError(problem, token=JOKER)
    free_ids = (card for card in deck.ids[-deck.jokers :] if card not in cards)
    return [next(free_ids) if card == SPELT_JOKER else card for card in cards]


def _is_card_object(value: object) -> bool:
    has_rank_and_suit = hasattr(value, "rank") and hasattr(value, "suit")
    return has_rank_and_suit or "Card" in type(value).__name__


def _read_card_object(deck: Deck, card: object) -> int:
    """Another library's card is read by what it shows. If it is also an id, the two must agree."""
    shown = _shown_by(deck, card)
    if hasattr(card, "__index__"):
        card_id = _check_id(deck, read_integer(card, EXPECTED_CARD))
        as_spelt = card_id if card_id < FIRST_JOKER else SPELT_JOKER
        if shown and spelt_in(shown) != [as_spelt]:
            problem = f"a card shows {quote(shown)}, but its id {card_id} is {NAMES[card_id]} here"
            raise InputError(f"{problem}: pass str(card) or int(card)", token=shown)
        return card_id

    if not shown:
        problem = f"a {type(card).__name__} shows {quote(str(card))}"
        raise InputError(f"{problem}: expected one card, such as As", token=str(card))
    if shown in deck.spellings:
        return deck.spellings[shown]
    return next(each_card(deck, shown))


def _shown_by(deck: Deck, card: object) -> str:
    """A word for the card that an object shows, or "" unless it shows just one."""
    text = str(card)
    if text in deck.spellings:
        return text
    # It may name its card twice, as pokerkit does in "TEN OF SPADES (Ts)".
    words = card_words(text[:LONGEST_WORD])
    cards = spelt_in(words[0]) if words else None
    if cards and len(cards) == 1 and all(spelt_in(word) == cards for word in words):
        return words[0]
    return ""


def _check_id(deck: Deck, card: int) -> int:
    if not 0 <= card < FIRST_JOKER + deck.jokers:
        raise _out_of_range(deck, card)
    if NAMES[card] not in deck.spellings:
        raise _not_in_deck(deck, card, str(card))
    return card


# Errors


def _out_of_range(deck: Deck, card: int) -> InputError:
    from lookup.poker._library_ids import our_ids

    token = number_text(card)
    problem = f"card id {token} is out of range: expected {deck.ids[0]} to {deck.ids[-1]}"
    from_treys = our_ids("treys")
    if card in from_treys:
        name = NAMES[from_treys[card]]
        problem += f'; it is {name} in treys, so use card_ids(cards, source="treys")'
    return InputError(problem, token=token)


def _not_in_deck(deck: Deck, card: int, token: str) -> InputError:
    if card == SPELT_JOKER:
        return bad_token(token, f"is a joker, but this game of {deck.game} has none")
    subject = f"the card {NAMES[card]}"
    if token != NAMES[card]:
        subject += f" (in {quote(token)})"
    problem = f"{subject} is not in the {deck.game} deck"
    return InputError(f"{problem}: expected the ranks {deck.ranks}", token=token)


def _repeated(card: int, written: Iterable[object]) -> InputError:
    spellings = [word for word in _words_in(written) if spelt_in(word) == [card]]
    token = spellings[-1] if spellings else NAMES[card]
    subject = f"the card {NAMES[card]}"
    if token != NAMES[card]:
        subject += f" (written {quote(token)})"
    if card >= FIRST_JOKER:
        subject += f" (id {card})"
    return InputError(f"{subject} is repeated: expected each card at most once", token=token)


def _words_in(written: Iterable[object]) -> Iterator[str]:
    for item in written:
        if isinstance(item, str):
            yield from islice(each_word(item), 2 * TOO_MANY)
        elif isinstance(item, list | tuple):
            yield from _words_in(item)


def _not_a_card(word: str, bad_pair: str = "") -> InputError:
    if bad_pair == UNKNOWN:
        where = "only a player's hand may hold one, in equity or chances"
        return bad_token(UNKNOWN, f"is not a card that is known, as each must be here: {where}")

    subject = quote(word)
    has_good_cards = any(pair in SPELLINGS for pair in pairs_of(word[:100]))
    if has_good_cards and len(bad_pair) == 2:
        subject = f"{quote(bad_pair)} in {subject}"
    expected = "a rank (2-9, T or 10, J, Q, K, A) and a suit (c, d, h, s)"
    if "?" in word:
        expected += f"; in equity or chances, write {UNKNOWN} for each card that is not known"
    return InputError(f"{subject} is not a card: expected {expected}", token=word)
