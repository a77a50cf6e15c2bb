"""From the arguments of an equity question to a checked request that the engine can deal."""

from collections.abc import Sequence
from typing import Any

from lookup._cards import mask_of
from lookup._cards.pots import MAX_PLAYERS
from lookup._engine.protocol import Request
from lookup._errors import InputError, plural, within
from lookup._support.iterables import as_list
from lookup.poker._equity.overlap import check_dealable
from lookup.poker._notation import parse_cards
from lookup.poker._ranges.range import Range
from lookup.poker._ranges.reading import all_dead, read_player
from lookup.poker._spec import Spec

SEATS = range(MAX_PLAYERS)
OTHER_GAMES = "; the games stud and five-card deal more"
EXPECTED = f"2 to {MAX_PLAYERS} players"


def read_request(spec: Spec, players: Any, board: Any, dead: Any) -> Request:
    size = spec.full_hands[0]
    if found := spec.ranker.read_players(players, board, dead, spec.known_ranges, size):
        holdings, shown, deck = found
        count, to_come = len(holdings), spec.full_board - shown.bit_count()
        if count > 1 and to_come >= 0 and deck.bit_count() >= size * count + to_come:
            if None not in holdings:
                return _request(holdings, size, shown, to_come, deck)
            players = list(players)
            for who in [who for who, holding in enumerate(holdings) if holding is None]:
                holding = _holding(spec, who, players[who])
                players[who] = "random" if type(holding) is tuple and not holding else holding
            holdings = [p if h is None else h for p, h in zip(players, holdings, strict=True)]
            if all(type(holding) in (int, Range) for holding in holdings):
                return _request(holdings, size, shown, to_come, deck)
    return read_any_request(spec, listed_players(players), board, dead)


def listed_players(players: Any) -> list[Any]:
    return as_list(players, "players", 1000, EXPECTED)


def _holding(spec: Spec, who: int, player: Any) -> Any:
    try:
        return player if type(player) is Range else read_player(spec, player)
    except InputError as error:
        raise within(error, f"player {who + 1}") from None


def _request(
    holdings: Sequence[Any],
    size: int,
    board: int,
    to_come: int,
    deck: int,
    seats: Sequence[int] = SEATS,
) -> Request:
    players, ranges = list(holdings), []
    for who, holding in enumerate(holdings):
        if type(holding) is Range:
            live = players[who] = holding.within(deck)
            if not live.hands:
                raise all_dead(f"player {seats[who] + 1}")
            ranges.append(live.hands)
    if len(ranges) > 1:
        check_dealable(ranges)
    return tuple.__new__(Request, (tuple(players), size, board, to_come, deck, 0))


def read_any_request(
    spec: Spec, written: list[Any], board: Any, dead: Any, seats: Sequence[int] = SEATS
) -> Request:
    """`seats` are the players' places among all, folded ones too."""
    if not 2 <= len(written) <= MAX_PLAYERS:
        raise InputError(f"expected {EXPECTED}, found {len(written)}")
    holdings = [_holding(spec, who, player) for who, player in zip(seats, written, strict=False)]
    known = [() if isinstance(holding, Range) else holding for holding in holdings]
    shown, gone, *held = parse_cards(spec.deck, board, dead, *known)
    hand_size, board_size = _sizes(spec, held, shown, seats)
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
    return _request(dealt, hand_size, mask_of(shown), board_size - len(shown), deck, seats)


def _sizes(
    spec: Spec, held: list[list[int]], shown: list[int], seats: Sequence[int]
) -> tuple[int, int]:
    """Of each finished hand, and of the finished board."""
    board_size, sizes = spec.full_board, spec.full_hands
    if spec.any_board:
        board_size = min(len(shown), sizes[0] - 1)
        sizes = [sizes[0] - board_size]
    if len(shown) > board_size:
        allowed = f"a board of at most {board_size} cards" if board_size else "no board"
        raise InputError(f"{spec.name} has {allowed}, found {plural(len(shown), 'card')}")
    for who, cards in zip(seats, held, strict=False):
        if len(cards) > max(sizes):
            raise InputError(
                f"player {who + 1}: {spec.name} deals at most {max(sizes)} cards in hand, "
                f"found {len(cards)}{OTHER_GAMES * (spec.name == 'holdem' and not spec.deck.wild)}"
            )
    return min(size for size in sizes if size >= max(map(len, held))), board_size
