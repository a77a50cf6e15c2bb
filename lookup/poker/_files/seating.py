"""How many players the deals of a file have, and how many cards."""

from __future__ import annotations

from lookup._cards import FLOP, NO_CARD, TURN
from lookup._errors import InputError
from lookup._wording import word_list
from lookup.poker._notation import distinct

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from lookup.poker._spec import Spec

UNFINISHED_BOARDS = (0, FLOP, TURN)
SKIP_ADVICE = "to leave such deals out, add --skip-unfinished (skip_unfinished=True in Python)"


class Seating:
    """The shape of every deal of a file.

    Once read, a deal is `size` bytes: each player's ids in turn, and then the board's. An empty
    seat is filled with NO_CARD.
    """

    def __init__(self, spec: Spec, players: int, hand_size: int, board_size: int) -> None:
        self.spec = spec
        self.players = players
        self.hand_size = hand_size
        self.board_size = board_size
        self.size = players * hand_size + board_size

    def pack(
        self, hands: Sequence[list[int]], board: list[int], written: Sequence[str], one_deck: bool
    ) -> bytes:
        """Check a deal, which may be unfinished, and give its bytes. `written` is its text."""
        fits = all(len(hand) in (0, self.hand_size) for hand in hands)
        if not fits or len(board) > self.board_size:
            raise wrong_sizes(hands, board, [(self.hand_size, self.board_size)])

        deck = self.spec.deck
        if one_deck:
            cards = iter(
                distinct(deck, [card for hand in (*hands, board) for card in hand], written)
            )
            hands = [[next(cards) for _ in hand] for hand in hands]
            board = list(cards)
        else:
            board = distinct(deck, board, written)
            hands = [distinct(deck, board + hand, written)[len(board) :] for hand in hands]
        empty_seat = [NO_CARD] * self.hand_size
        return bytes([card for hand in hands for card in hand or empty_seat] + board)

    def why_unfinished(self, hands: Sequence[list[int]], board: list[int]) -> str:
        """An empty cell may be unknown rather than folded, so a lone hand is never a winner."""
        hands_left = len(hands) - hands.count([])
        if hands_left < 2:
            return "it has only one hand" if hands_left else "it has no hands"
        if len(board) < self.board_size:
            return f"its board has {len(board)} of {self.board_size} cards"
        return ""


def wrong_sizes(
    hands: Sequence[list[int]], board: list[int], deal_sizes: Sequence[tuple[int, int]]
) -> InputError:
    held = word_list([len(hand) for hand in hands], "and")
    expected = word_list(
        f"{size} each and {on_board} on the board" for size, on_board in deal_sizes
    )
    return InputError(
        f"the players have {held} cards, and the board {len(board)}: expected {expected}"
    )


def seating_of_groups(
    spec: Spec, hands: Sequence[list[int]], board: list[int], has_board: bool
) -> Seating:
    """From a first row whose cards are in cells, or have labels."""
    held = max(map(len, hands))
    sizes = [size for size in spec.deal_sizes if size[0] == held or not held]
    # A board's column may stay empty in a game that also deals without one.
    fitting = [size for size in sizes if bool(size[1]) == has_board]
    if not board:
        fitting += [size for size in sizes if not size[1]]
    if not fitting:
        raise wrong_sizes(hands, board, spec.deal_sizes)
    hand_size, board_size = fitting[0]
    return Seating(spec, len(hands), hand_size, board_size)


def seating_of_count(
    spec: Spec, players: int, cards: int, deal_sizes: Sequence[tuple[int, int]]
) -> Seating | None:
    """From the number of cards in a first row that is not split, and may be unfinished."""
    for held, board_size in deal_sizes:
        if players * held + board_size == cards:
            return Seating(spec, players, held, board_size)
    for held, board_size in deal_sizes:
        if board_size and cards - players * held in UNFINISHED_BOARDS:
            return Seating(spec, players, held, board_size)
    return None
