"""From whatever a user gives as a player, to a range or to cards. Ranges are remembered here."""

from array import array
from collections.abc import Iterable, Mapping
from math import comb
from operator import is_
from typing import Any

from lookup._cards import mask_of
from lookup._engine.protocol import Cards
from lookup._errors import InputError, quote, within, wrong_type
from lookup._support.arrays import numpy_of
from lookup._support.iterables import plain, refuse_unordered
from lookup.poker._notation import card_counts, card_words, parse_cards, rereadable, spelt_in
from lookup.poker._ranges.grammar import EMPTY, merged, packed, read_mapping, read_parts
from lookup.poker._ranges.parts import Vocabulary, names_of
from lookup.poker._ranges.range import ANY_CARDS, Range, every_pair
from lookup.poker._ranges.text import range_text
from lookup.poker._ranges.vectors import is_vector, live_vector, refuse_labelled_weights
from lookup.poker._spec import Spec

Player = Cards | Mapping[Any, float] | Iterable[float]

MAX_KNOWN_RANGES = 256
MAX_KNOWN_HANDS = 500_000
LONGEST_KNOWN_TEXT = 1 << 15


def read_player(spec: Spec, player: Any) -> Any:
    """A range; otherwise the cards that are known, as they were written.

    Every hand is no known cards, however it is written.
    """
    if isinstance(player := _joined(spec, player), Mapping):
        return _read_range(spec, player) or ()
    if isinstance(player, str):
        if [word.lower() for word in card_words(player)] == ["random"]:
            return ()
        if spec.range_size and _names_a_range(card_counts(player), spec.range_size):
            return _read_range(spec, player) or ()
    elif is_vector(player):
        return _or_random(spec, _read_vector(spec, player)) or ()
    refuse_labelled_weights(player)
    player = rereadable(player)
    try:
        (cards,) = parse_cards(spec.deck, player)
    except InputError as error:
        if spec.range_size or not isinstance(player, str) or spelt_in(error.token or ""):
            raise
        raise InputError(f"{error}; {_no_ranges(spec)}", token=error.token) from None
    if not cards:
        raise InputError(f"{quote(str(player))} is empty: expected cards, a range or 'random'")
    return player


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
) -> tuple["array[float]", float]:
    """A player of two cards as 1,326 weights, with 0 for dead hands; and the heaviest.

    Only a player that is given as such weights may be empty, as a solver's reach often is.
    """
    try:
        known = spec.known_ranges.get(player) if type(player) is str else None
        is_given = not known and is_vector(player)
        whole = player if is_given else (known or _as_range(spec, player)).vector
        live, heaviest = live_vector(whole, deck)
        if heaviest or (is_given and may_be_empty):
            return live, heaviest
        if not live_vector(whole, spec.deck.mask)[1]:
            raise InputError(EMPTY)
    except InputError as error:
        raise within(error, who) from None
    raise all_dead(who)


def all_dead(who: str) -> InputError:
    return InputError(
        f"{who}: the range is empty, since each of its hands has a card that is "
        "on the board, dead, or held by another player"
    )


def range_weights(spec: Spec, written: Any) -> Any:
    _check_two_cards(spec)
    vector, _ = read_live_vector(spec, written, spec.deck.mask, "range", may_be_empty=True)
    numpy = numpy_of(written)
    return numpy.frombuffer(vector) if numpy else vector


def parse_range(spec: Spec, written: Any) -> dict[tuple[str, ...], float]:
    if type(written) is str:
        return merged([part.by_name for part in read_parts(_vocabulary(spec), written)])
    hands = _as_written(spec, _text_or_mapping(spec, written, "text, parts or a dict"))
    return dict(zip(map(names_of, hands.hands), hands.weights, strict=True))


def _text_or_mapping(spec: Spec, written: Any, expected: str) -> Any:
    written = _joined(spec, written)
    if isinstance(written, list | tuple) and all(isinstance(part, str) for part in written):
        return ", ".join(written)  # such as one whole hand
    if not isinstance(written, str | Mapping):
        raise wrong_type(f"a range, as {expected}", written)
    return written


def format_range(spec: Spec, written: Any) -> str:
    if is_vector(written):
        return range_text(spec.deck, _read_vector(spec, written))
    written = _text_or_mapping(spec, written, "text, parts, a dict or 1,326 weights")
    return range_text(spec.deck, _as_written(spec, written))


def _as_range(spec: Spec, player: Any) -> Range:
    holding = () if type(player) is str and player == "random" else read_player(spec, player)
    if isinstance(holding, Range):
        return holding
    if type(holding) is tuple and not holding:
        return every_pair()
    known = mask_of(*parse_cards(spec.deck, holding))
    if known.bit_count() > 2:
        raise InputError(f"expected a range, or at most 2 cards, found {known.bit_count()}")
    return Range.completing(known, spec.deck.mask)


def _read_vector(spec: Spec, weights: Any) -> Range:
    _check_two_cards(spec)
    vector, heaviest = live_vector(weights, spec.deck.mask)
    if not heaviest:
        raise InputError(EMPTY)
    return Range.of_vector(vector)


def _or_random(spec: Spec, hands: Range) -> Range | int:
    is_whole = len(hands.hands) == comb(len(spec.deck.ids), spec.range_size)
    return 0 if is_whole and hands.lightest == hands.heaviest == 1 else hands


def _read_range(spec: Spec, written: str | Mapping[Any, Any]) -> Range | int:
    if not isinstance(written, str):
        return _read_dict(spec, written)
    found: Range | int | None = spec.known_ranges.get(written)
    if found is None:
        found = _or_random(spec, _as_written(spec, written))
        if type(written) is str and len(written) < LONGEST_KNOWN_TEXT:
            _remember(spec, written, found, len(found.hands) if isinstance(found, Range) else 0)
    return found


def _read_dict(spec: Spec, written: Mapping[Any, Any]) -> Range | int:
    """A dict may change between calls, so it is known only while it holds the very same objects."""
    now = dict(written)  # another thread cannot change a copy
    items = [*now, *now.values()]
    found: Range | int
    earlier, found = spec.known_ranges.get(id(written), (None, 0))
    if earlier is None or len(earlier) != len(items) or not all(map(is_, earlier, items)):
        found = _or_random(spec, _as_written(spec, now))
        if set(map(type, now.values())) <= {float, int}:  # these never change
            hands = len(found.hands) if isinstance(found, Range) else 0
            _remember(spec, id(written), (items, found), max(hands, len(now)))
    return found


def _remember(spec: Spec, key: str | int, value: Any, hands: int) -> None:
    known = spec.known_ranges
    if len(known) >= MAX_KNOWN_RANGES or spec.known_hands > MAX_KNOWN_HANDS:
        known.clear()
        spec.known_hands = 0
    known[key], known["random"] = value, 0
    spec.known_hands += hands


def _as_written(spec: Spec, written: str | Mapping[Any, Any]) -> Range:
    words = _vocabulary(spec)
    hands, weights = (
        packed(read_parts(words, written))
        if isinstance(written, str)
        else read_mapping(words, written)
    )
    found = Range(hands, weights, 0, 0).within(ANY_CARDS)
    if not found.hands:
        raise InputError(EMPTY)
    return found


def _vocabulary(spec: Spec) -> Vocabulary:
    if spec.range_words is None:
        if not spec.range_size:
            raise InputError(f"{_no_ranges(spec)}: expected cards, or 'random'")
        spec.range_words = Vocabulary(spec.deck, spec.range_size)
    words: Vocabulary = spec.range_words
    return words


def _check_two_cards(spec: Spec) -> None:
    if spec.range_size != 2:
        raise InputError(f"{spec.title} has no ranges of two cards, and so none of 1,326 weights")


def _no_ranges(spec: Spec) -> str:
    return f"ranges cannot be used in {spec.title}"
