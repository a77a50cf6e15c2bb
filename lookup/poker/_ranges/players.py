"""What a player is: cards, a range, or "random"."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import comb
from typing import Any, NamedTuple

from lookup._cards import mask_of, names_of
from lookup._engine.protocol import Cards
from lookup._errors import InputError, with_context
from lookup._inputs import plain, refuse_unordered
from lookup._wording import bad_token, quote
from lookup.poker._notation import (
    UNKNOWN,
    card_counts,
    card_words,
    parse_cards,
    spelt_in,
    split_unknown,
)
from lookup.poker._ranges.reader import LONGEST_KNOWN_TEXT, Reader
from lookup.poker._ranges.vectors import (
    is_vector,
    live_vector,
    read_vector,
    refuse_labelled_weights,
)
from lookup.poker._ranges.weighted import EMPTY, Range, all_dead, every_pair
from lookup.poker._spec import Spec

Player = Cards | Mapping[Any, float] | Iterable[float]


class HeldCards(NamedTuple):
    """A player that was given as cards."""

    known: str | Iterable[object]  # as they were written, so that an error can quote them
    unknown: int  # how many were written as "??"


def read_player(spec: Spec, player: Any) -> Range | HeldCards | int:
    """A range, or the player's cards, or 0 for a player who may hold anything.

    0 is the mask of no known cards. The engine deals such a player's whole hand from the deck.
    """
    if type(player) is not str and type(player) is not dict:
        player = join_parts(spec, player)
    if not isinstance(player, str):
        is_mapping = type(player) is dict or isinstance(player, Mapping)
        kind = "range" if is_mapping else "cards"
    elif len(player) < LONGEST_KNOWN_TEXT:
        kind = _kind_of(spec.range_size, player)
    else:
        kind = _kind_of.__wrapped__(spec.range_size, player)  # A long text is not remembered.

    if kind == "range":
        return _zero_if_every_hand(spec, spec.helper(Reader).read(player))
    if kind == "random":
        return 0
    if is_vector(player):
        return _zero_if_every_hand(spec, read_vector(spec, player))
    refuse_labelled_weights(player)
    known, unknown = split_unknown(player)
    try:
        (cards,) = parse_cards(spec.deck, known)
    except InputError as error:
        if spec.range_size or not isinstance(player, str) or spelt_in(error.token or ""):
            raise
        problem = f"{error}; ranges cannot be used in {spec.title}"
        raise InputError(problem, token=error.token) from None
    if not cards and not unknown:
        raise InputError(f"{quote(str(player))} is empty: expected cards, a range or 'random'")
    return HeldCards(known, unknown)


def refuse_lone_card(spec: Spec, known: int, unknown: int) -> None:
    """Beside a board, one card is far more often a piece of a hand than a player.

    `known` is the mask of the player's known cards, and `unknown` the number of the others.
    """
    hand_size = spec.full_hands[0]
    if known.bit_count() + unknown != 1 or not spec.full_board or hand_size == 1:
        return
    card = names_of(known)[0] if known else UNKNOWN
    whole = " ".join([card] + [UNKNOWN] * (hand_size - 1))
    problem = f"{quote(card)} is one card, but a hand of {spec.name} has {hand_size}"
    advice = f'give all its cards together, or write "{whole}" if the rest is not known'
    raise InputError(f"{problem}: {advice}", token=card)


def read_live_vector(
    spec: Spec, player: object, deck: int, who: str, may_be_empty: bool = False
) -> tuple[array[float], float]:
    """A player of two cards as 1,326 weights, with 0 for dead hands; and the heaviest.

    Only a player that is given as such weights may be empty: in a solver, often no hand reaches a
    line of play. `who` names the argument in an error.
    """
    try:
        is_given = type(player) is not str and is_vector(player)
        whole = player if is_given else _as_range(spec, player).vector
        live, heaviest = live_vector(whole, deck)
        if heaviest or (is_given and may_be_empty):
            return live, heaviest
        if not live_vector(whole, spec.deck.mask)[1]:
            raise InputError(EMPTY)
    except InputError as error:
        raise with_context(error, who) from None
    raise all_dead(who)


def join_parts(spec: Spec, player: Any) -> Any:
    """A list of a range's parts becomes its text. Anything else, such as cards, stays as it is."""
    player = plain(player)
    is_column = hasattr(player, "dtype") and getattr(player, "ndim", 1) == 1
    if not (spec.range_size and (is_column or isinstance(player, list | tuple | set | frozenset))):
        return player
    if not len(player) or not all(isinstance(part, str) and part.strip() for part in player):
        return player
    text = ", ".join(player)
    counts = list(card_counts(text))
    if 1 in counts or not _names_a_range(counts, spec.range_size):
        return player
    if any(mark in text for mark in ":@(["):
        refuse_unordered(player, "the parts of a range, of which the later weight holds")
    return text


@lru_cache(256)
def _kind_of(size: int, text: str) -> str:
    """Whether a text is "random", a "range" or "cards". `size` is 0 in a game with no ranges."""
    if [word.lower() for word in card_words(text)] == ["random"]:
        return "random"
    if "?" in text.replace(UNKNOWN, "") and all(card_counts(text.replace("?", " "))):
        raise bad_token("?", f"is not a card: write {UNKNOWN} for each card that is not known")
    return "range" if size and _names_a_range(card_counts(text), size) else "cards"


def _names_a_range(counts: Iterable[int], size: int) -> bool:
    """Whether some words are a range. `counts` are how many cards each spells, or 0 for "QQ+".

    With hands of two cards, any word that is not cards makes a range. Otherwise no word may be only
    a piece of a hand, and one whole hand alone is just cards.
    """
    seen = []
    for count in counts:
        if size == 2 and not count:
            return True
        seen.append(count)
    return set(seen) <= {0, size} and (0 in seen or len(seen) > 1)


def _as_range(spec: Spec, player: object) -> Range:
    holding = read_player(spec, player)
    if isinstance(holding, Range):
        return holding
    if isinstance(holding, int):
        return every_pair()
    known = mask_of(*parse_cards(spec.deck, holding.known))
    refuse_lone_card(spec, known, holding.unknown)
    size = known.bit_count() + holding.unknown
    if size > 2:
        raise InputError(f"expected a range, or at most 2 cards, found {size}")
    return Range.completing(known, spec.deck.mask) if known else every_pair()


def _zero_if_every_hand(spec: Spec, hands: Range) -> Range | int:
    is_whole = len(hands.hands) == comb(len(spec.deck.ids), spec.range_size)
    return 0 if is_whole and hands.lightest == hands.heaviest == 1 else hands
