"""The one form that a range has, however it was written; and back to text."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Mapping
from functools import cache, cached_property, lru_cache
from itertools import repeat
from math import comb, inf
from operator import itemgetter
from typing import Any, NamedTuple, Self

from lookup._arrays import items_of, numpy_of, unwrapped_in_order
from lookup._cards import NAMES, bits_of, mask_of, names_of
from lookup._engine import engine
from lookup._engine.protocol import Cards, WeightedHands
from lookup._errors import InputError, quote, within, wrong_type
from lookup._inputs import plain, refuse_unordered
from lookup._suits import COMBINATIONS, PLACES, SIZE
from lookup.poker._notation import (
    UNKNOWN,
    card_counts,
    card_words,
    parse_cards,
    spelt_in,
    split_unknown,
)
from lookup.poker._ranges.grammar import EMPTY, merged, packed, read_mapping, read_parts
from lookup.poker._ranges.parts import Vocabulary, is_hands, shortest_parts
from lookup.poker._spec import Spec

Player = Cards | Mapping[Any, float] | Iterable[float]

LONGEST_KNOWN_TEXT = 1 << 15
NEVER_TOGETHER = "the ranges cannot be dealt together: they always share a card"
ANY_CARDS = (1 << 64) - 1
ZEROS = array("d", [0]) * SIZE
IN_ORDER = array("Q", sorted(COMBINATIONS))
all_combinations = cache(lambda: tuple(map(names_of, COMBINATIONS)))
TO_ORDER = itemgetter(*map(PLACES.__getitem__, IN_ORDER))


class Range(WeightedHands):
    """Hands of one size, each with a weight above 0. It may be empty, and never changes."""

    @classmethod
    def of(cls, weights: Mapping[int, float]) -> Self:
        return cls(array("Q", weights), array("d", weights.values()), 0, 0).within(ANY_CARDS)

    @classmethod
    def of_vector(cls, vector: array[float]) -> Self:
        return cls(IN_ORDER, array("d", TO_ORDER(vector)), 0, 0).within(ANY_CARDS)

    @staticmethod
    def completing(known: int, deck: int) -> Range:
        """Every two cards that hold those known, and others of the deck."""
        if not known:
            return every_pair().within(deck)
        if known.bit_count() == 2:
            return tuple.__new__(Range, (array("Q", [known]), array("d", [1]), 1.0, 1.0))
        return Range.of(dict(zip(map(known.__or__, bits_of(deck & ~known)), repeat(1.0))))

    def within(self, deck: int) -> Self:
        hands, weights, least, most = engine.live_hands(self.hands, self.weights, deck)
        return tuple.__new__(type(self), (array("Q", hands), array("d", weights), least, most))

    @cached_property
    def vector(self) -> array[float]:
        """A weight for each of the 1,326 combinations."""
        vector = ZEROS[:]
        for hand, weight in zip(self.hands, self.weights, strict=True):
            vector[PLACES[hand]] = weight
        return vector


@cache
def every_pair() -> Range:
    return Range.of(dict.fromkeys(COMBINATIONS, 1.0))


def is_vector(value: Any) -> bool:
    """Whether it can only be meant as one: no hand is nearly so long."""
    if isinstance(value, str | Mapping) or getattr(value, "ndim", 1) != 1:
        return False
    if not hasattr(value, "__len__") or len(value) <= len(NAMES) or hasattr(value, "columns"):
        return False
    if isinstance(value, memoryview) or (numpy_of(value) and value.dtype.kind == "f"):
        return True
    return not (hasattr(value, "__iter__") and isinstance(next(iter(value)), str))


def live_vector(value: Any, deck: int = ANY_CARDS) -> tuple[array[float], float]:
    """A checked copy, with 0 for the hands that the deck lacks; and its heaviest weight."""
    doubles, live = _doubles(value), ZEROS[:]
    heaviest = engine.live_weights(doubles, deck, live)
    if heaviest >= 0:
        return live, heaviest
    for at, weight in enumerate(doubles.tolist()):
        if not 0 <= weight < inf:
            hand = f"{''.join(names_of(COMBINATIONS[at]))}, at {at}"
            problem = f"{weight} is a bad weight for {hand}: expected a finite number from 0 up"
            raise InputError(problem, line=at, token=str(weight))
    raise InputError("the weights changed while they were being read")


def refuse_labelled_weights(player: Any) -> None:
    """A pandas series of weights, labelled by hand, would pass for ids, or lose its order."""
    if hasattr(player, "to_dict") and hasattr(player, "index"):
        labels = ["".join(map(str, key)) if isinstance(key, tuple) else key for key in player.index]
        if labels and all(isinstance(label, str) and is_hands(label) for label in labels):
            problem = f"a {type(player).__name__} labelled by hands may hold weights or cards"
            raise TypeError(f"{problem}: pass .to_dict() for a range, or .tolist() for cards")


def _doubles(value: Any) -> Any:
    if type(value) is array and value.typecode == "d" and len(value) == SIZE:
        return value
    refuse_labelled_weights(value)
    if len(value) != SIZE:
        raise InputError(f"expected 1,326 weights, one for each hand, found {len(value):,}")
    value = unwrapped_in_order(value)
    if numpy := numpy_of(value):
        if value.dtype.kind not in "fiub":
            raise TypeError(f"expected weights as numbers, not {value.dtype}")
        return numpy.ascontiguousarray(value, numpy.float64)
    try:
        return array("d", value if isinstance(value, list | tuple) else items_of(memoryview(value)))
    except OverflowError:
        raise InputError("a weight is too large for a float") from None
    except TypeError:
        raise TypeError("expected 1,326 weights as a buffer or list of numbers") from None


class Reader(Vocabulary):
    """One game's ranges. It remembers the last few, by their text or their items."""

    def __init__(self, spec: Spec) -> None:
        if not spec.range_size:
            raise InputError(f"ranges cannot be used in {spec.title}: expected cards, or 'random'")
        super().__init__(spec.deck, spec.range_size)
        self._remembered = lru_cache(256 if self.size == 2 else 8)(self._read)

    def read(self, written: str | Mapping[Any, Any]) -> Range:
        if isinstance(written, str):
            return (self._remembered if len(written) < LONGEST_KNOWN_TEXT else self._read)(written)
        now = dict(written)  # another thread cannot change a copy
        is_plain = set(map(type, now.values())) <= {float, int}  # these never change
        return (self._remembered if is_plain else self._read)(tuple(now), tuple(now.values()))

    def _read(self, written: Any, weights: Any = None) -> Range:
        if isinstance(written, str):
            found = packed(read_parts(self, written))
        else:
            found = read_mapping(self, written, weights)
        if not (live := Range(*found, 0, 0).within(ANY_CARDS)).hands:
            raise InputError(EMPTY)
        return live


class HeldCards(NamedTuple):
    """A player that was given as cards."""

    known: str | Iterable[object]  # as they were written, so that an error can quote them
    unknown: int  # how many were written as "??"


def read_player(spec: Spec, player: Any) -> Range | HeldCards | int:
    """A range; the player's cards; or 0, the mask of no cards, for every hand."""
    player = player if type(player) is str or type(player) is dict else _joined(spec, player)
    if not isinstance(player, str):
        kind = "range" if type(player) is dict or isinstance(player, Mapping) else "cards"
    else:
        is_short = len(player) < LONGEST_KNOWN_TEXT
        kind = (_kind_of if is_short else _kind_of.__wrapped__)(spec.range_size, player)
    if kind == "range":
        return _or_random(spec, spec.helper(Reader).read(player))
    if kind == "random":
        return 0
    if is_vector(player):
        return _or_random(spec, _read_vector(spec, player))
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


@lru_cache(256)
def _kind_of(size: int, text: str) -> str:
    if [word.lower() for word in card_words(text)] == ["random"]:
        return "random"
    return "range" if size and _names_a_range(card_counts(text), size) else "cards"


def _joined(spec: Spec, player: Any) -> Any:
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


def _names_a_range(counts: Iterable[int], size: int) -> bool:
    """`counts` are the cards that each word spells. In Omaha, a part of a hand is no range."""
    seen = []
    for count in counts:
        if size == 2 and not count:
            return True
        seen.append(count)
    return set(seen) <= {0, size} and (0 in seen or len(seen) > 1)


def read_live_vector(
    spec: Spec, player: Any, deck: int, who: str, may_be_empty: bool = False
) -> tuple[array[float], float]:
    """A player of two cards as 1,326 weights, with 0 for dead hands; and the heaviest.

    Only a player that is given as such weights may be empty, as a solver's reach often is.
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
        raise within(error, who) from None
    raise all_dead(who)


def all_dead(who: str) -> InputError:
    cause = "each of its hands has a card that is on the board, dead, or held by another player"
    return InputError(f"{who}: the range is empty, since {cause}")


def range_weights(spec: Spec, written: Any) -> Any:
    _check_two_cards(spec)
    vector, _ = read_live_vector(spec, written, spec.deck.mask, "range", may_be_empty=True)
    numpy = numpy_of(written)
    return numpy.frombuffer(vector) if numpy else vector


def parse_range(spec: Spec, written: Any) -> dict[tuple[str, ...], float]:
    if type(written) is str:
        return merged([part.by_name for part in read_parts(spec.helper(Reader), written)])
    hands = _as_written(spec, written)
    return dict(zip(map(names_of, hands.hands), hands.weights, strict=True))


def _as_written(spec: Spec, written: Any) -> Range:
    """Where only a range can be meant."""
    if is_vector(written):
        return _read_vector(spec, written)
    written = _joined(spec, written)
    if isinstance(written, list | tuple) and all(isinstance(part, str) for part in written):
        written = ", ".join(written)  # such as one whole hand
    if not isinstance(written, str | Mapping):
        raise wrong_type("a range, as text, parts, a dict or 1,326 weights", written)
    return spec.helper(Reader).read(written)


def _as_range(spec: Spec, player: Any) -> Range:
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


def _read_vector(spec: Spec, weights: Any) -> Range:
    _check_two_cards(spec)
    vector, heaviest = live_vector(weights, spec.deck.mask)
    if not heaviest:
        raise InputError(EMPTY)
    return Range.of_vector(vector)


def _or_random(spec: Spec, hands: Range) -> Range | int:
    is_whole = len(hands.hands) == comb(len(spec.deck.ids), spec.range_size)
    return 0 if is_whole and hands.lightest == hands.heaviest == 1 else hands


def _check_two_cards(spec: Spec) -> None:
    if spec.range_size != 2:
        raise InputError(f"{spec.title} has no ranges of two cards, and so none of 1,326 weights")


def format_range(spec: Spec, written: Any) -> str:
    hands = _as_written(spec, written)
    scale = max(1, hands.heaviest)  # text holds no weight above 1
    by_weight: dict[float, set[int]] = {}
    for hand, weight in hands.by_hand().items():
        by_weight.setdefault(weight / scale, set()).add(hand)
    if 0 in by_weight:
        raise InputError("the weights differ too much to be written as text")
    parts: list[str] = []
    for weight, left in sorted(by_weight.items(), reverse=True):
        parts += (own + f":{weight!r}" * (weight != 1) for own in shortest_parts(spec.deck, left))
    return ",".join(parts)
