"""Cards as people write them: the one parser, for the library and every command."""

from __future__ import annotations

from itertools import islice

from lookup import _cards
from lookup._arguments import read_integer, wrong_type
from lookup._errors import InputError
from lookup._inputs import each_word, is_iterable, iterated, plain, split_words
from lookup._wording import bad_token, number_text, plural, quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence
    from typing import Any

    from lookup.poker._spec import Spec

    Cards = str | Iterable[object]

EXPECTED = "cards: text, or a sequence of texts or ids"
UNKNOWN = "??"  # a card that is not known
TOO_MANY = len(_cards.NAMES) + 1
SPELLINGS = _cards.Deck("any", jokers=1).spellings
# Solid, outline and heavy symbols. Their emoji forms add a variation selector.
TO_LETTERS: dict[int, str | int | None] = {}
TO_LETTERS |= str.maketrans(f"{_cards.SUIT_SYMBOLS}♧♢♡♤❤", f"{_cards.SUITS * 2}h", "\ufe0e\ufe0f")
# Unicode's playing cards: a row for each suit, with a knight between the jack and the queen.
TO_LETTERS |= {
    0x1F0A1 + 16 * row + place: rank + suit
    for row, suit in enumerate("shdc")
    for place, rank in enumerate("A23456789TJ QK")
    if rank != " "
} | dict.fromkeys((0x1F0BF, 0x1F0CF, 0x1F0DF), _cards.JOKER)
# Each with its order of suits, and its first id.
LIBRARIES = {"treys": ("shdc", 0), "rlcard": ("shdc", 0), "pypokerengine": ("cdhs", 1)}
RANK = "1[0-4]|[2-9TJQKA]"
RANKS_BY_NAME = dict(zip(_cards.RANK_NAMES, _cards.RANKS, strict=True), deuce="2", trey="3")
RANKS_BY_NAME |= {str(number): _cards.RANKS[number - 2] for number in range(10, 15)}
LONGEST_WORD = 4 * TOO_MANY  # in a rare style


def _letters_of(word: str) -> str:
    """A rank and then a suit for each card, also of a word that is all in one rare style: "SA",
    "14s" or "Joker"."""
    letters = (word if word.isascii() else word.translate(TO_LETTERS)).replace("10", "T")
    # No usual spelling starts with a suit, or holds a 1.
    if len(word) > LONGEST_WORD or not (letters[:1] in "cdhsCDHS" or "1" in letters):
        return _cards.JOKER if len(word) == 5 and word.lower() == "joker" else letters
    import re

    for style, order in ((f"(?i)({RANK})([cdhs])", 1), (f"(?i)([cdhs])({RANK})", -1)):
        if not re.sub(style, "", letters):
            cards = (card[::order] for card in re.findall(style, letters))
            return "".join(RANKS_BY_NAME.get(rank, rank) + suit for rank, suit in cards)
    return letters


def pairs_of(word: str) -> Iterator[str]:
    letters = _letters_of(word)
    return (letters[start : start + 2] for start in range(0, len(letters), 2))


def without_phrases(text: str) -> str:
    """Each card then lies within one word: "Ace of Spades" becomes "As"."""
    if not any(map(text.__contains__, ("of", "Of", "OF", "oker", "OKER"))):
        return text
    import re

    def letters(card: re.Match[str]) -> str:
        if not card[1]:
            return _cards.JOKER
        return RANKS_BY_NAME.get(card[1].lower(), card[1].upper()) + card[2][0].lower()

    ranks, gap = "|".join(RANKS_BY_NAME), r"[\s_-]"
    phrase = rf"(?<![^\W_])({ranks}|{RANK}){gap}?of{gap}?(club|diamond|heart|spade)s?(?![^\W_])"
    return re.sub(rf"(?i){phrase}|\b(?:red|black){gap}joker\b", letters, text)


def card_words(text: str) -> list[str]:
    return split_words(without_phrases(text))


def in_letters(text: str) -> str:
    """The same text and gaps, with each card as a rank and then a suit."""
    text, pieces = without_phrases(text).translate(TO_LETTERS), list[str]()
    for word in split_words(text):
        gap, _, text = text.partition(word)
        pieces += gap, _letters_of(word) if spelt_in(word) else word
    return "".join([*pieces, text])


def spelt_in(word: str) -> list[int] | None:
    """The cards that are run together in a word, or None if it is anything else."""
    try:
        return [SPELLINGS[pair] for pair in islice(pairs_of(word), TOO_MANY)] or None
    except KeyError:
        return None


def card_counts(text: str) -> Iterator[int]:
    """How many cards each word spells. This is for ranges, where JK is no joker but two ranks."""
    return map(_card_count, card_words(text))


def _card_count(word: str) -> int:
    if word.upper() == "JK":
        return 0
    if UNKNOWN not in word:
        return len(spelt_in(word) or ())
    counts = [len(spelt_in(piece) or ()) for piece in word.split(UNKNOWN) if piece]
    return sum(counts) + word.count(UNKNOWN) if all(counts) else 0


def split_unknown(cards: Cards) -> tuple[Cards, int]:
    """The known cards, as they were written, and the number of those written as "??"."""
    if type(cards) is list and not any(isinstance(c, str) and UNKNOWN in c for c in cards):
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


def rereadable(cards: Cards) -> Cards:
    """The same cards, safe to read twice: an iterator gives them only once."""
    return list(islice(cards, TOO_MANY)) if hasattr(cards, "__next__") else cards


def items_in(cards: Cards, most: int = TOO_MANY) -> Iterator[Any]:
    return map(plain, islice(iterated(cards, EXPECTED, any_order=True), most))


def read_cards(deck: _cards.Deck, cards: Cards) -> list[int]:
    """Cards of a deck. They may still repeat, and written jokers have no ids yet.

    It stops at TOO_MANY, among which one is sure to be repeated.
    """
    if isinstance(cards, str) or isinstance(cards := plain(cards), str):
        return list(islice(each_card(deck, cards), TOO_MANY))
    if not is_iterable(cards) and _is_card_object(cards):
        return [_read_object(deck, cards)]
    found, items = [], items_in(cards)
    if getattr(cards, "ndim", 1) != 1:
        raise wrong_type(EXPECTED, cards)
    for card in items:
        if type(card) is int:
            found.append(_read_id(deck, card))
        elif not isinstance(card, str):
            found.append(_read_object(deck, card))
        elif spelt := read_cards(deck, card):
            found += spelt
        else:
            raise _not_a_card(card)
    return found[:TOO_MANY]


def parse_cards(deck: _cards.Deck, *groups: Cards) -> list[list[int]]:
    """Groups of different cards out of one deck, as ids."""
    read = [read_cards(deck, group) for group in groups]
    ids = iter(distinct(deck, [card for group in read for card in group], groups))
    return [[next(ids) for _ in group] for group in read]


def check_count(cards: list[int], size: int, where: str = "") -> list[int]:
    if len(cards) != size:
        raise InputError(f"expected {plural(size, 'card')}{where}, found {len(cards)}")
    return cards


def read_masks(
    spec: Spec, groups: Sequence[Cards], board: Cards = (), dead: Cards = ()
) -> tuple[Sequence[int], int, int]:
    """Groups of different cards, the board, and the rest of the deck, as masks."""
    found = spec.ranker.read_players(groups, board, dead, _cards.MAX_CARDS)
    if found and all(found[0]):
        return found[0], found[1], found[2]
    *held, shown, gone = map(_cards.mask_of, parse_cards(spec.deck, *groups, board, dead))
    return held, shown, spec.deck.mask & ~(sum(held) | shown | gone)


def distinct(deck: _cards.Deck, cards: list[int], written: Iterable[object] = ()) -> list[int]:
    """Give the jokers ids, and refuse a repeat, quoting it from `written` if it is there."""
    if _cards.SPELT_JOKER in cards:
        jokers = sum(card >= _cards.FIRST_JOKER for card in cards)
        if jokers > deck.jokers:
            problem = f"found {jokers} jokers, but the deck has {plural(deck.jokers, 'joker')}"
            raise InputError(problem, token=_cards.JOKER)
        free = (card for card in deck.ids[-deck.jokers :] if card not in cards)
        cards = [next(free) if card == _cards.SPELT_JOKER else card for card in cards]
    if len(set(cards)) < len(cards):
        repeat = next(card for index, card in enumerate(cards) if card in cards[:index])
        name = _cards.NAMES[repeat]
        spelt = [word for word in _words_in(written) if spelt_in(word) == [repeat]]
        token = spelt[-1] if spelt else name
        aside = f" (written {quote(token)})" if token != name else ""
        aside += f" (id {repeat})" if repeat >= _cards.FIRST_JOKER else ""
        problem = f"the card {name}{aside} is repeated: expected each card at most once"
        raise InputError(problem, token=token)
    return cards


def each_card(deck: _cards.Deck, text: str) -> Iterator[int]:
    """Lazily, so that a fault in a long text costs no more than the part before it."""
    for word in each_word(without_phrases(text)):
        is_whole = word in deck.spellings or not word.strip("\ufe0e\ufe0f")
        for pair in [word] if is_whole else pairs_of(word):
            if pair not in SPELLINGS:
                raise _not_a_card(word, pair)
            if pair not in deck.spellings:
                raise _not_in_deck(deck, SPELLINGS[pair], word)
            yield deck.spellings[pair]


def _is_card_object(value: object) -> bool:
    return "Card" in type(value).__name__ or (hasattr(value, "rank") and hasattr(value, "suit"))


def _read_object(deck: _cards.Deck, card: object) -> int:
    """Another library's card is read by what it shows, and anything else as an id."""
    if not _is_card_object(card):
        return _read_id(deck, read_integer(card, "a card: text or an id"))
    shown = str(card)
    if shown not in deck.spellings:
        words = card_words(shown[:LONGEST_WORD])  # pokerkit shows "TEN OF SPADES (Ts)"
        named = {tuple(spelt_in(word) or ()) for word in words}
        shown = words[0] if len(named) == 1 and len(min(named)) == 1 else ""
    if hasattr(card, "__index__"):
        own = _read_id(deck, read_integer(card, "a card: text or an id"))
        if shown and spelt_in(shown) != [own if own < _cards.FIRST_JOKER else _cards.SPELT_JOKER]:
            problem = f"a card shows {quote(shown)}, but its id {own} is {_cards.NAMES[own]} here"
            raise InputError(f"{problem}: pass str(card) or int(card)", token=shown)
        return own
    if not shown:
        problem = f"a {type(card).__name__} shows {quote(str(card))}: expected one card, such as As"
        raise InputError(problem, token=str(card))
    return deck.spellings[shown] if shown in deck.spellings else next(each_card(deck, shown))


def _read_id(deck: _cards.Deck, card: int) -> int:
    if not 0 <= card < _cards.FIRST_JOKER + deck.jokers:
        problem = f"card id {number_text(card)} is out of range"
        problem += f": expected {deck.ids[0]} to {deck.ids[-1]}"
        if (ours := library_ids("treys").get(card)) is not None:
            name = _cards.NAMES[ours]
            problem += f'; it is {name} in treys, so use card_ids(cards, source="treys")'
        raise InputError(problem, token=number_text(card))
    if _cards.NAMES[card] not in deck.spellings:
        raise _not_in_deck(deck, card, str(card))
    return card


def _not_in_deck(deck: _cards.Deck, card: int, token: str) -> InputError:
    if card == _cards.SPELT_JOKER:
        return bad_token(token, f"is a joker, but this game of {deck.game} has none")
    aside = f" (in {quote(token)})" if token != _cards.NAMES[card] else ""
    problem = f"the card {_cards.NAMES[card]}{aside} is not in the {deck.game} deck"
    return InputError(f"{problem}: expected the ranks {deck.ranks}", token=token)


def _words_in(written: Iterable[object]) -> Iterator[str]:
    for item in written:
        if isinstance(item, str):
            yield from islice(each_word(item), 2 * TOO_MANY)
        elif isinstance(item, list | tuple):
            yield from _words_in(item)


def _not_a_card(word: str, bad: str = "") -> InputError:
    if bad == UNKNOWN:
        where = "only a player's hand may hold one, in equity or chances"
        return bad_token(UNKNOWN, f"is not a card that is known, as each must be here: {where}")
    several = any(pair in SPELLINGS for pair in pairs_of(word[:100]))
    what = f"{quote(bad)} in {quote(word)}" if several and len(bad) == 2 else quote(word)
    expected = "a rank (2-9, T or 10, J, Q, K, A) and a suit (c, d, h, s)"
    if "?" in word:
        expected += f"; in equity or chances, write {UNKNOWN} for each card that is not known"
    return InputError(f"{what} is not a card: expected {expected}", token=word)


def library_ids(source: str) -> dict[int, int]:
    """From the ids of one of LIBRARIES to ours."""

    def theirs(name: str) -> int:
        rank, (suits, first) = _cards.RANKS.index(name[0]), LIBRARIES[source]
        if source == "treys":  # | a bit for the rank:13 | one for the suit:4 | rank:4 | prime:8 |
            return 1 << 16 + rank | 1 << 12 + suits.index(name[1]) | rank << 8 | _cards.PRIMES[rank]
        return first + len(_cards.RANKS) * suits.index(name[1]) + (rank + 1) % len(_cards.RANKS)

    return {theirs(name): ours for ours, name in enumerate(_cards.NAMES[: _cards.FIRST_JOKER])}


def cards_among(text: str) -> list[int]:
    """Among any other words."""
    return [card for word in card_words(text) for card in spelt_in(word) or ()]


def is_one_card(text: str) -> bool:
    return len(card_words(text)) == len(cards_among(text)) == 1
