"""Made hands and draws, in hold'em."""

from typing import Any

from lookup._cards import mask_of
from lookup._errors import InputError, plural
from lookup._tables.holdem import read_draws
from lookup.poker import results
from lookup.poker._notation import parse_cards
from lookup.poker._spec import Spec


class Holdings(dict[int, "results.Holding"]):
    """The result for each answer of the engine."""

    def __init__(self, made: list[str], draws: list[str]) -> None:
        self.made, self.draws = made, draws

    def __missing__(self, key: int) -> "results.Holding":
        draws = tuple(name for bit, name in enumerate(self.draws, 8) if key >> bit & 1)
        return self.setdefault(key, results.Holding(self.made[key & 0xFF], draws))


def load_holdings(spec: Spec) -> Holdings:
    if spec.name != "holdem" or spec.deck.wild:
        game = "a game with wild cards" if spec.deck.wild else spec.name
        raise InputError(f"made hands and draws have names only in holdem, not in {game}")
    classes, made, draws = read_draws(spec.high.indexes)
    spec.ranker.load_classes(classes)
    return Holdings(made, draws)


def classify(spec: Spec, cards: Any, board: Any) -> int:
    hand, shown = parse_cards(spec.deck, cards, board)
    if len(hand) != 2:
        raise InputError(f"expected 2 cards in hand, found {len(hand)}")
    return spec.ranker.classify_masks(mask_of(hand), checked_board(mask_of(shown)))


def checked_board(board: int) -> int:
    if not 3 <= board.bit_count() <= 5:
        raise InputError(
            f"expected a board of 3 to 5 cards, found {plural(board.bit_count(), 'card')}"
        )
    return board
