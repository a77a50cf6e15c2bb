"""From the players of an equity question to a checked spot that the engines can deal."""

from array import array
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, SupportsIndex

from lookup._engine.constants import MOST_PLAYERS
from lookup._errors import InputError, plural, quote, within
from lookup._reading.words import split_words
from lookup._tables.keys import CARD_BITS, mask_of
from lookup.poker._cards import as_list, rereadable, spelt_in
from lookup.poker._ranges import Weights, ranges_refusal, read_range, takes_ranges
from lookup.poker._variant import Variant

Player = str | Iterable[str | SupportsIndex] | Mapping[tuple[str, str], float]

MOST_SEARCH_STEPS = 3_000_000


class Seat(NamedTuple):
    """A player, or the board: one of `hands`, then `missing` more cards out of `pool`."""

    hands: Sequence[int]
    weights: Sequence[float]
    missing: int
    pool: int


@dataclass(frozen=True)
class Spot:
    variant: Variant
    seats: tuple[Seat, ...]  # the board comes last
    dead: int


def seat_of(weights: Mapping[int, float], missing: int = 0, pool: int = 0) -> Seat:
    return Seat(array("Q", weights), array("d", weights.values()), missing, pool)


def seat_players(variant: Variant, players: Any, board: Any, dead: Any) -> Spot:
    written = as_list(players, "a list of players")
    if not 2 <= len(written) <= MOST_PLAYERS:
        raise InputError(f"expected 2 to {MOST_PLAYERS} players, found {len(written)}")
    holdings: list[Any] = []
    for number, player in enumerate(written, 1):
        try:
            holdings.append(_read_player(variant, player))
        except InputError as error:
            raise within(error, f"player {number}") from None
    known = [() if isinstance(holding, dict) else holding for holding in holdings]
    shown, gone, *held = variant.deck.deal(board, dead, *known)
    hand_size, board_size = _sizes(variant, held, shown)
    needed = len(held) * hand_size + board_size + len(gone)
    if needed > len(variant.deck.ids):
        raise InputError(
            f"this deal needs {needed} cards, but the deck has {len(variant.deck.ids)}"
        )

    used = sum(map(mask_of, [shown, gone, *held]))
    pool = mask_of(variant.deck.ids) & ~used
    seats = [
        _ranged_seat(holding, used, number)
        if isinstance(holding, dict)
        else seat_of({mask_of(cards): 1}, hand_size - len(cards), pool)
        for number, (holding, cards) in enumerate(zip(holdings, held, strict=True), 1)
    ]
    _check_dealable([seat.hands for seat in seats])
    seats.append(seat_of({mask_of(shown): 1}, board_size - len(shown), pool))
    return Spot(variant, tuple(seats), mask_of(gone))


def _read_player(variant: Variant, player: Any) -> Any:
    """A range as a dict; otherwise the cards that are known, as they were written."""
    if isinstance(player, Mapping):
        return read_range(variant, player)
    if isinstance(player, str):
        words = split_words(player)
        if [word.lower() for word in words] == ["random"]:
            return ()
        # Where there are ranges there are no jokers, so JK is a jack and a king.
        counts = [len(spelt_in(word) or ()) if word.upper() != "JK" else 0 for word in words]
        if takes_ranges(variant) and (0 in counts or (len(words) > 1 and set(counts) == {2})):
            return read_range(variant, player)
    player = rereadable(player)
    try:
        (cards,) = variant.deck.deal(player)
    except InputError as error:
        if takes_ranges(variant) or not isinstance(player, str) or spelt_in(error.token or ""):
            raise
        raise InputError(f"{error}; {ranges_refusal(variant)}", token=error.token) from None
    if not cards:
        raise InputError(f"{quote(str(player))} is empty: expected cards, a range or 'random'")
    return player


def _sizes(variant: Variant, held: list[list[int]], shown: list[int]) -> tuple[int, int]:
    board_size = variant.deals[0][1]
    if len(shown) > board_size:
        allowed = f"a board of at most {board_size} cards" if board_size else "no board"
        raise InputError(f"{variant.name} has {allowed}, found {plural(len(shown), 'card')}")
    sizes = [size for size, shared in variant.deals if shared == board_size]
    for number, cards in enumerate(held, 1):
        if len(cards) > max(sizes):
            raise InputError(
                f"player {number}: {variant.name} deals at most {max(sizes)} cards in hand, "
                f"found {len(cards)}"
            )
    return min(size for size in sizes if size >= max(map(len, held))), board_size


def _ranged_seat(weights: Weights, used: int, number: int) -> Seat:
    # Sorted, so that a seed's result does not depend on how the range was spelt.
    masks = sorted((CARD_BITS[a] | CARD_BITS[b], weight) for (a, b), weight in weights.items())
    if live := {mask: weight for mask, weight in masks if not mask & used}:
        return seat_of(live)
    raise InputError(
        f"player {number}: the range is empty, since each of its hands has a card that is "
        "on the board, dead, or held by another player"
    )


def _check_dealable(ranges: list[Sequence[int]]) -> None:
    """Search for one deal, narrowest range first. In general this is hard, so it may give up."""
    dead_ends: set[tuple[int, int]] = set()
    steps = 0

    def dealable(waiting: dict[int, list[int]], used: int) -> bool:
        nonlocal steps
        if len(waiting) < 2:
            return all(waiting.values())
        state = sum(1 << player for player in waiting), used
        if state in dead_ends or _too_few_cards(list(waiting.values())):
            return False
        steps += 8 * sum(map(len, waiting.values()))
        player = min(waiting, key=lambda player: len(waiting[player]))
        for hand in waiting[player]:
            steps += sum(map(len, waiting.values()))
            if steps > MOST_SEARCH_STEPS:
                raise InputError("the ranges overlap too much: found no way to deal them together")
            rest = {
                other: [cards for cards in hands if not cards & hand]
                for other, hands in waiting.items()
                if other != player
            }
            if dealable(rest, used | hand):
                return True
        dead_ends.add(state)
        return False

    if not _deals_greedily(ranges) and not dealable(dict(enumerate(map(list, ranges))), 0):
        raise InputError("the ranges cannot be dealt together: they always share a card")


def _deals_greedily(ranges: list[Sequence[int]]) -> bool:
    used = 0
    for hands in sorted(ranges, key=len):
        hand = next((hand for hand in hands if not hand & used), None)
        if hand is None:
            return False
        used |= hand
    return True


def _too_few_cards(ranges: list[list[int]]) -> bool:
    """Whether the narrowest few ranges need more cards than they name between them."""
    named = needed = 0
    for hands in sorted(ranges, key=len):
        if not hands:
            return True
        for hand in hands:
            named |= hand
        needed += hands[0].bit_count()
        if named.bit_count() < needed:
            return True
    return False
