"""Reads the players, board and dead cards of an equity question into a checked `Request`.

A request has only the players who have not folded. A player's *seat* is its place among all the
players, by which an error names it.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from lookup._cards import mask_of
from lookup._engine.protocol import Cards, Request
from lookup._errors import InputError, call_with_context, with_context
from lookup._pots import MAX_PLAYERS
from lookup._wording import plural
from lookup.poker._equity.clashes import can_be_dealt
from lookup.poker._notation import parse_cards
from lookup.poker._ranges import (
    NEVER_TOGETHER,
    HeldCards,
    Range,
    all_dead,
    read_player,
    refuse_lone_card,
)
from lookup.poker._spec import OMAHA_HAND, Spec

Seats = tuple[int, ...]

ALL_SEATS = tuple(range(MAX_PLAYERS))
EXPECTED_PLAYERS = f"2 to {MAX_PLAYERS} players"


class _Deal:
    """The cards of a question. Sets of cards are masks, and players are known by their indexes."""

    def __init__(
        self, spec: Spec, written: Sequence[Cards], board: Cards, dead: Cards, seats: Seats
    ) -> None:
        self.hands: Sequence[int] = [0] * len(written)  # The known cards of each player.
        self.unknown: dict[int, int] = {}  # How many of a player's cards were written as "??".
        self.ranges: dict[int, Range] = {}
        self.board = 0
        self.deck = 0  # The cards that are neither known nor dead.

        # The engine reads the usual cards. It gives a hand of 0 for a player that it leaves to
        # Python, and None if anything else is unusual or wrong.
        usual = spec.ranker.read_players(written, board, dead, spec.full_hands[0])
        if usual:
            self.hands, self.board, self.deck = usual
            if all(self.hands):
                return

        unusual_hands: dict[int, HeldCards] = {}
        for index, hand in enumerate(self.hands):
            if hand:
                continue
            try:
                player = read_player(spec, written[index])
            except InputError as error:
                raise with_context(error, _name_of(seats[index])) from None
            if isinstance(player, Range):
                self.ranges[index] = player
            elif isinstance(player, HeldCards):
                unusual_hands[index] = player

        if unusual_hands or not usual:
            self._parse(spec, written, unusual_hands, board, dead)

    def _parse(
        self,
        spec: Spec,
        written: Sequence[Cards],
        unusual_hands: dict[int, HeldCards],
        board: Cards,
        dead: Cards,
    ) -> None:
        """Read all the known cards together, so that a repeat is found wherever it lies."""
        groups: list[Any] = []  # The parser says what is wrong with any that are not cards.
        for index, hand in enumerate(self.hands):
            if index in unusual_hands:
                groups.append(unusual_hands[index].known)
                self.unknown[index] = unusual_hands[index].unknown
            else:
                groups.append(written[index] if hand else ())

        board_ids, dead_ids, *hand_ids = parse_cards(spec.deck, board, dead, *groups)
        self.hands = [mask_of(ids) for ids in hand_ids]
        self.board = mask_of(board_ids)
        self.deck = spec.deck.mask & ~(self.board | mask_of(dead_ids) | sum(self.hands))


def read_request(
    spec: Spec, written: Sequence[Cards], board: Cards, dead: Cards, seats: Seats = ALL_SEATS
) -> Request:
    """The question about these players, as the user wrote them. It can always be dealt."""
    if not 2 <= len(written) <= MAX_PLAYERS:
        raise InputError(f"expected {EXPECTED_PLAYERS}, found {len(written)}")
    deal = _Deal(spec, written, board, dead, seats)

    held = [hand.bit_count() for hand in deal.hands]
    in_deck = deal.deck.bit_count()
    # An unknown card has a place in its hand, and takes a card from the deck.
    for index, unknown in deal.unknown.items():
        held[index] += unknown
        in_deck -= unknown
    if 1 in held:
        _refuse_lone_cards(spec, deal, seats)
    hand_size, to_come = _finished_sizes(spec, tuple(held), deal.board.bit_count(), in_deck, seats)

    players = _with_live_ranges(spec, deal, hand_size, seats) if deal.ranges else deal.hands
    return Request(tuple(players), hand_size, deal.board, to_come, deal.deck)


def _with_live_ranges(spec: Spec, deal: _Deal, hand_size: int, seats: Seats) -> list[int | Range]:
    """Each player's known cards, or the hands of its range that the deck can still deal."""
    players: list[int | Range] = list(deal.hands)
    live_hands = []
    for index, whole_range in deal.ranges.items():
        _check_range_size(spec, hand_size)
        live_range = whole_range.within(deal.deck)
        if not live_range.hands:
            raise all_dead(_name_of(seats[index]))
        players[index] = live_range
        live_hands.append(live_range.hands)
    if len(live_hands) > 1 and not can_be_dealt(live_hands):
        raise InputError(NEVER_TOGETHER)
    return players


def _name_of(seat: int) -> str:
    return f"player {seat + 1}"


def _refuse_lone_cards(spec: Spec, deal: _Deal, seats: Seats) -> None:
    for index, hand in enumerate(deal.hands):
        unknown = deal.unknown.get(index, 0)
        call_with_context(_name_of(seats[index]), refuse_lone_card, spec, hand, unknown)


def _check_range_size(spec: Spec, hand_size: int) -> None:
    if hand_size != spec.full_hands[0]:
        expected = f"a range's hands have {spec.full_hands[0]} cards"
        raise InputError(f"{expected}, but these have {plural(hand_size, 'card')}")


@lru_cache(1024)
def _finished_sizes(
    spec: Spec, held: tuple[int, ...], on_board: int, in_deck: int, seats: Seats
) -> tuple[int, int]:
    """The size of each finished hand, and the number of cards to come on the board.

    `held` is the number of cards that each player has so far.
    """
    board_size = spec.full_board
    hand_sizes = spec.full_hands
    if spec.any_board:
        # The board is finished as it stands, and its cards count towards each hand.
        board_size = min(on_board, spec.full_hands[0] - 1)
        hand_sizes = [spec.full_hands[0] - board_size]

    if on_board > board_size:
        allowed = f"a board of at most {board_size} cards" if board_size else "no board"
        raise InputError(f"{spec.name} has {allowed}, found {plural(on_board, 'card')}")

    most_held = max(held)
    if most_held > max(hand_sizes):
        problem = f"{spec.name} deals at most {max(hand_sizes)} cards in hand, found {most_held}"
        if most_held == OMAHA_HAND:
            problem += "; for Omaha's four, use the game omaha"
        elif spec.is_holdem:
            problem += "; the games stud and five-card deal more"
        seat = seats[held.index(most_held)]
        raise InputError(f"{_name_of(seat)}: {problem}")

    hand_size = min(size for size in hand_sizes if size >= most_held)
    to_come = board_size - on_board
    to_deal = len(held) * hand_size - sum(held) + to_come
    if to_deal > in_deck:
        deck_size = len(spec.deck.ids)
        needed = deck_size + to_deal - in_deck
        raise InputError(f"this deal needs {needed} cards, but the deck has {deck_size}")
    return hand_size, to_come
