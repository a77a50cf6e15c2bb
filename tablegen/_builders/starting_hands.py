"""The table `starting-hands`: the 169 classes of hands, by how they fare against any."""

from array import array
from collections.abc import Iterable
from itertools import product

from lookup._cards import FIRST_JOKER, RANKS, RIVER, SUITS, mask_of
from lookup._engine import engine
from lookup._engine.protocol import Request, WeightedHands
from lookup._suits import COMBINATIONS, PLACES
from tablegen._builders.preflop import HOLDEM_RECIPE, current_preflop
from tablegen._builders.recipe import Recipe, Report
from tablegen._packing import pack


def _build_starting_hands(report: Report) -> bytes:
    class_numbers = _starting_classes()
    examples = _even_range(class_numbers)
    players = (examples, _even_range(COMBINATIONS))
    deck = mask_of(range(FIRST_JOKER))
    request = Request(players, hand_size=2, board=0, to_come=RIVER, deck=deck)

    report("summing matchups", 0)
    # The engine fills these, at the place of each of the first player's hands.
    deals_met = array("d", [0]) * len(COMBINATIONS)
    winnings = array("d", [0]) * len(COMBINATIONS)
    engine.sum_matchups(request, current_preflop(report).matchups(), deals_met, winnings)

    # Every class meets as many deals, and the winnings are whole numbers, so they compare exactly.
    best_first = sorted(examples.hands, key=lambda hand: -winnings[PLACES[hand]])
    order = array("B", [class_numbers[hand] for hand in best_first])
    facts = {"name": "starting-hands", "kind": "order"}
    return pack(HOLDEM_RECIPE.fingerprint(), facts, {"order": order}, {})


def _starting_classes() -> dict[int, int]:
    """Map one hand of each class to the class's number, which is its cell in a grid of ranks.

    The hand is suited if its row is the higher rank.
    """
    numbers = {}
    for row, column in product(range(len(RANKS)), repeat=2):
        second_suit = 0 if row > column else 1
        hand = mask_of([len(SUITS) * row, len(SUITS) * column + second_suit])
        numbers[hand] = len(RANKS) * row + column
    return numbers


def _even_range(hands: Iterable[int]) -> WeightedHands:
    masks = array("Q", sorted(hands))
    weights = array("d", [1]) * len(masks)
    return WeightedHands(masks, weights, lightest=1, heaviest=1)


STARTING_HANDS = Recipe("starting-hands", HOLDEM_RECIPE.fingerprint, _build_starting_hands)
