"""From whatever a user gives as a player, to a range or to cards. Texts are remembered here."""

from array import array
from collections.abc import Iterable, Mapping
from math import comb
from typing import Any, SupportsIndex

from lookup._cards import mask_of
from lookup._errors import InputError, note, quote, within, wrong_type
from lookup._support.arrays import numpy_of
from lookup._support.iterables import plain
from lookup.poker._notation import card_words, parse_cards, rereadable, spelt_in
from lookup.poker._ranges.grammar import EMPTY, merged, read_mapping, read_parts
from lookup.poker._ranges.parts import Part, Vocabulary
from lookup.poker._ranges.range import ANY_CARDS, Range, every_pair
from lookup.poker._ranges.text import range_text
from lookup.poker._ranges.vectors import is_vector, live_vector, refuse_labelled_weights
from lookup.poker._spec import Spec

Player = str | Iterable[str | SupportsIndex] | Mapping[Any, float] | Iterable[float]

MAX_KNOWN_RANGES = 256
MAX_KNOWN_HANDS = 500_000
LONGEST_KNOWN_TEXT = 1 << 15


def read_player(spec: Spec, player: Any) -> Any:
    """A range; otherwise the cards that are known, as they were written.

    Every hand is no known cards, however it is written.
    """
    if isinstance(player := plain(player), Mapping):
        return _read_range(spec, player) or ()
    if isinstance(player, str):
        words = card_words(player)
        if [word.lower() for word in words] == ["random"]:
            return ()
        # Where there are ranges there are no jokers, so JK is a jack and a king.
        counts = (len(spelt_in(word) or ()) if word.upper() != "JK" else 0 for word in words)
        if spec.range_size and _names_a_range(counts, spec.range_size):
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


def _names_a_range(counts: Iterable[int], size: int) -> bool:
    """`counts` are the cards that each word spells. In Omaha, a part of a hand is no range."""
    seen = []
    for count in counts:
        if size == 2 and not count:
            return True
        seen.append(count)
    return set(seen) <= {0, size} and (0 in seen or len(seen) > 1)


def read_live_vector(spec: Spec, player: Any, deck: int, who: str) -> tuple["array[float]", float]:
    """A player of two cards as 1,326 weights, with 0 for dead hands; and the heaviest."""
    try:
        known = spec.known_ranges.get(player) if type(player) is str else None
        whole = (
            known.vector
            if known
            else player
            if is_vector(player)
            else _as_range(spec, player).vector
        )
        live, heaviest = live_vector(whole, deck)
        if not (heaviest or live_vector(whole, spec.deck.mask)[1]):
            raise InputError(EMPTY)
    except InputError as error:
        raise within(error, who) from None
    if not heaviest:
        raise all_dead(who)
    return live, heaviest


def all_dead(who: str) -> InputError:
    return InputError(
        f"{who}: the range is empty, since each of its hands has a card that is "
        "on the board, dead, or held by another player"
    )


def range_weights(spec: Spec, written: Any) -> Any:
    _check_two_cards(spec)
    vector, _ = read_live_vector(spec, written, spec.deck.mask, "range")
    numpy = numpy_of(written)
    return numpy.frombuffer(vector) if numpy else vector


def parse_range(spec: Spec, text: str) -> dict[tuple[str, ...], float]:
    if not isinstance(text := plain(text), str):
        raise wrong_type("a range as text", text)
    return merged([part.by_name for part in _parts(spec, text, [])])


def format_range(spec: Spec, written: Any) -> str:
    if is_vector(written):
        return range_text(spec.deck, _read_vector(spec, written))
    if not isinstance(written, str | Mapping):
        raise wrong_type("a range, as text, a dict or 1,326 weights", written)
    return range_text(spec.deck, _as_written(spec, written, []))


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
    known, notes = spec.known_ranges, list[str]()
    found: Range | int | None = known.get(written) if isinstance(written, str) else None
    if found is not None:
        return found
    found = _or_random(spec, _as_written(spec, written, notes))
    # A text with a note is read afresh, so that the note comes each time.
    if type(written) is str and not notes and len(written) < LONGEST_KNOWN_TEXT:
        if len(known) >= MAX_KNOWN_RANGES or spec.known_hands > MAX_KNOWN_HANDS:
            known.clear()
            spec.known_hands = 0
        known[written], known["random"] = found, 0
        spec.known_hands += len(found.hands) if isinstance(found, Range) else 0
    return found


def _as_written(spec: Spec, written: str | Mapping[Any, Any], notes: list[str]) -> Range:
    if isinstance(written, str):
        hands, weights = array("Q"), array("d")
        for part in _parts(spec, written, notes):
            hands += part.packed[0]
            weights += part.packed[1]
    else:
        hands, weights = read_mapping(_vocabulary(spec), written)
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


def _parts(spec: Spec, text: str, notes: list[str]) -> list[Part]:
    parts = read_parts(_vocabulary(spec), text, notes)
    for each in dict.fromkeys(notes):
        note(each)
    return parts


def _check_two_cards(spec: Spec) -> None:
    if spec.range_size != 2:
        raise InputError(f"{spec.title} has no ranges of two cards, and so none of 1,326 weights")


def _no_ranges(spec: Spec) -> str:
    return f"ranges cannot be used in {spec.title}"
