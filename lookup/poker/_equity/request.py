"""From the arguments of an equity question to a checked request that the engine can deal."""

from array import array
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, SupportsIndex

from lookup._cards import mask_of
from lookup._cards.pots import MAX_PLAYERS
from lookup._cards.ranges import Range, make_range
from lookup._engine import engine
from lookup._engine.protocol import Request
from lookup._errors import InputError, note, plural, quote, within, wrong_type
from lookup._support.iterables import as_list
from lookup._support.words import split_words
from lookup.poker._equity.overlap import check_dealable
from lookup.poker._notation import parse_cards, rereadable, spelt_in
from lookup.poker._ranges import formatting, vectors
from lookup.poker._ranges.grammar import read_weights
from lookup.poker._ranges.two_cards import is_hands
from lookup.poker._spec import Spec

Player = str | Iterable[str | SupportsIndex] | Mapping[Any, float] | Iterable[float]

MAX_KNOWN_RANGES = 256
MAX_KNOWN_HANDS = 500_000
MAX_KEPT = 1 << 15  # characters


def read_request(spec: Spec, players: Any, board: Any, dead: Any) -> Request:
    size = spec.full_hands[0]
    if found := spec.ranker.read_players(players, board, dead, spec.known_ranges, size):
        holdings, shown, deck = found
        to_come = spec.full_board - shown.bit_count()
        if (
            len(holdings) > 1
            and to_come >= 0
            and deck.bit_count() >= size * len(holdings) + to_come
        ):
            return _request(holdings, size, shown, to_come, deck)
    return _read_any_request(spec, players, board, dead)


def _request(holdings: Sequence[Any], size: int, board: int, to_come: int, deck: int) -> Request:
    players, ranges = list(holdings), []
    for who, holding in enumerate(holdings):
        if type(holding) is Range:
            live = players[who] = live_range(holding, deck, who + 1)
            ranges.append(live.hands)
    if len(ranges) > 1:
        check_dealable(ranges)
    return tuple.__new__(Request, (tuple(players), size, board, to_come, deck))


def _read_any_request(spec: Spec, players: Any, board: Any, dead: Any) -> Request:
    expected = f"2 to {MAX_PLAYERS} players"
    written = as_list(players, "players", 1000, expected)
    if not 2 <= len(written) <= MAX_PLAYERS:
        raise InputError(f"expected {expected}, found {len(written)}")
    holdings: list[Any] = []
    for number, player in enumerate(written, 1):
        try:
            holdings.append(read_player(spec, player))
        except InputError as error:
            raise within(error, f"player {number}") from None
    known = [() if isinstance(holding, Range) else holding for holding in holdings]
    shown, gone, *held = parse_cards(spec.deck, board, dead, *known)
    hand_size, board_size = _sizes(spec, held, shown)
    if hand_size != spec.full_hands[0] and any(isinstance(each, Range) for each in holdings):
        cards = plural(hand_size, "card")
        raise InputError(f"a range's hands have {spec.full_hands[0]} cards, but these have {cards}")
    needed = len(held) * hand_size + board_size + len(gone)
    if needed > len(spec.deck.ids):
        raise InputError(f"this deal needs {needed} cards, but the deck has {len(spec.deck.ids)}")

    deck = spec.deck.mask & ~sum(map(mask_of, [shown, gone, *held]))
    dealt = [
        holding if isinstance(holding, Range) else mask_of(cards)
        for holding, cards in zip(holdings, held, strict=True)
    ]
    return _request(dealt, hand_size, mask_of(shown), board_size - len(shown), deck)


def parse_range(spec: Spec, text: str) -> dict[tuple[str, ...], float]:
    if not isinstance(text, str):
        raise wrong_type("a range as text", text)
    return {vectors.names_of(hand): weight for hand, weight in _weights(spec, text, []).items()}


def format_range(spec: Spec, written: Any) -> str:
    if vectors.is_vector(written):
        return formatting.format_range(spec.deck, _read_vector(spec, written).by_hand())
    if not isinstance(written, str | Mapping):
        raise wrong_type("a range, as text, a dict or 1,326 weights", written)
    return formatting.format_range(spec.deck, _weights(spec, written, []))


def check_two_cards(spec: Spec) -> None:
    if spec.range_size != 2:
        game = "a game with jokers" if spec.deck.jokers else spec.name
        raise InputError(f"{game} has no ranges of two cards, and so none of 1,326 weights")


def _read_vector(spec: Spec, weights: Any) -> Range:
    check_two_cards(spec)
    refuse_labelled_weights(weights)
    return vectors.range_of(vectors.live_vector(weights, spec.deck.mask)[0])


def _weights(spec: Spec, written: str | Mapping[Any, Any], notes: list[str]) -> dict[int, float]:
    if not spec.range_size:
        raise InputError(f"{_no_ranges(spec)}: expected cards, or 'random'")
    weights = read_weights(spec.deck, spec.range_size, written, notes)
    for text in notes:
        note(text)
    return weights


def read_range(spec: Spec, written: str | Mapping[Any, Any]) -> Range:
    known, notes = spec.known_ranges, list[str]()
    if isinstance(written, str) and isinstance(found := known.get(written), Range):
        return found
    found = make_range(_weights(spec, written, notes))
    # A text with a note is read afresh, so that the note comes each time.
    if type(written) is str and not notes and written != "random" and len(written) < MAX_KEPT:
        sizes = [len(each.hands) for each in list(known.values()) if isinstance(each, Range)]
        if len(sizes) >= MAX_KNOWN_RANGES or sum(sizes) > MAX_KNOWN_HANDS:
            known.clear()
        known.update({written: found, "random": 0})
    return found


def _no_ranges(spec: Spec) -> str:
    return f"ranges cannot be used in {'a game with jokers' if spec.deck.jokers else spec.name}"


def read_player(spec: Spec, player: Any) -> Any:
    """A range; otherwise the cards that are known, as they were written."""
    if isinstance(player, Mapping):
        return read_range(spec, player)
    if isinstance(player, str):
        words = split_words(player)
        if [word.lower() for word in words] == ["random"]:
            return ()
        # Where there are ranges there are no jokers, so JK is a jack and a king.
        counts = [len(spelt_in(word) or ()) if word.upper() != "JK" else 0 for word in words]
        if spec.range_size and _names_a_range(counts, spec.range_size):
            return read_range(spec, player)
    elif vectors.is_vector(player):
        return _read_vector(spec, player)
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


def _names_a_range(counts: list[int], size: int) -> bool:
    """`counts` are the cards that each word spells. In Omaha, a part of a hand is no range."""
    if size > 2 and set(counts) - {0, size}:
        return False
    return 0 in counts or (len(counts) > 1 and set(counts) == {size})


def refuse_labelled_weights(player: Any) -> None:
    """A pandas series of weights, labelled by hand, would pass for ids, or lose its order."""
    if hasattr(player, "to_dict") and hasattr(player, "index"):
        labels = ["".join(map(str, key)) if isinstance(key, tuple) else key for key in player.index]
        if labels and all(isinstance(label, str) and is_hands(label) for label in labels):
            raise TypeError(
                f"a {type(player).__name__} labelled by hands may hold weights or cards: "
                "pass .to_dict() for a range, or .tolist() for cards"
            )


def _sizes(spec: Spec, held: list[list[int]], shown: list[int]) -> tuple[int, int]:
    """Of each finished hand, and of the finished board."""
    board_size, sizes = spec.full_board, spec.full_hands
    if spec.any_board:
        board_size = min(len(shown), sizes[0] - 1)
        sizes = [sizes[0] - board_size]
    if len(shown) > board_size:
        allowed = f"a board of at most {board_size} cards" if board_size else "no board"
        raise InputError(f"{spec.name} has {allowed}, found {plural(len(shown), 'card')}")
    for number, cards in enumerate(held, 1):
        if len(cards) > max(sizes):
            raise InputError(
                f"player {number}: {spec.name} deals at most {max(sizes)} cards in hand, "
                f"found {len(cards)}"
            )
    return min(size for size in sizes if size >= max(map(len, held))), board_size


def live_range(whole: Range, deck: int, number: int) -> Range:
    hands, weights, lightest, heaviest = engine.live_hands(whole.hands, whole.weights, deck)
    if hands:
        return tuple.__new__(Range, (array("Q", hands), array("d", weights), lightest, heaviest))
    raise all_dead(f"player {number}")


def all_dead(who: str) -> InputError:
    return InputError(
        f"{who}: the range is empty, since each of its hands has a card that is "
        "on the board, dead, or held by another player"
    )
