"""Made hands and draws in hold'em, such as "top pair" and "gutshot".

The engine finds them in the table of draws, and gives a *key*: the index of the made hand in its
low 8 bits, and above those a bit for each draw.
"""

from collections import defaultdict
from itertools import chain
from math import fsum

from lookup._cards import FLOP, RIVER, ids_of
from lookup._engine.protocol import Cards
from lookup._errors import InputError
from lookup._suits import PAIRS
from lookup._tables.holdem import load_draws
from lookup._wording import plural
from lookup.poker._notation import check_count, parse_cards, read_masks
from lookup.poker._ranges import Player, read_live_vector
from lookup.poker._spec import Spec
from lookup.poker.results import Holding

MADE_BITS = 8


class Holdings:
    """Answers `classify` and `hits`. Making it loads the table of draws into the engine."""

    def __init__(self, spec: Spec) -> None:
        if not spec.is_holdem:
            game = "a game with wild cards" if spec.deck.wild else spec.name
            raise InputError(f"made hands and draws have names only in holdem, not in {game}")
        self._made, self._draws = load_draws(spec.ranker, spec.high.indexes.ljust(1 << 16, b"\0"))
        self._spec = spec

    def by_key(self, key: int) -> Holding:
        draw_bits, made_index = divmod(key, 1 << MADE_BITS)
        draws = tuple(name for bit, name in enumerate(self._draws) if draw_bits >> bit & 1)
        return Holding(made=self._made[made_index], draws=draws)

    def key_of(self, cards: Cards, board: Cards) -> int:
        """For cards that the engine could not read by itself."""
        hand_ids, board_ids = parse_cards(self._spec.deck, cards, board)
        check_count(hand_ids, 2, " in hand")
        _check_board(board_ids)
        return int(self._spec.ranker.classify(hand_ids, board_ids))

    def hits(self, hands: Player, board: Cards, dead: Cards) -> dict[str, float]:
        _, board_mask, deck = read_masks(self._spec, (), board, dead)
        weights, heaviest = read_live_vector(self._spec, hands, deck, "range")
        board_ids = ids_of(board_mask)
        _check_board(board_ids)

        classify = self._spec.ranker.classify
        weights_by_key = defaultdict[int, list[float]](list)
        for hand, weight in zip(PAIRS, weights, strict=True):
            if weight:
                # Dividing by the heaviest keeps the sums from overflowing.
                weights_by_key[classify(hand, board_ids)].append(weight / heaviest)

        weights_by_name: dict[str, list[float]] = {name: [] for name in self._made + self._draws}
        for key, weights_of_key in weights_by_key.items():
            holding = self.by_key(key)
            for name in (holding.made, *holding.draws):
                weights_by_name[name] += weights_of_key
        whole = fsum(chain.from_iterable(weights_by_key.values()))
        return {name: fsum(parts) / whole for name, parts in weights_by_name.items()}


def _check_board(board: list[int]) -> None:
    if not FLOP <= len(board) <= RIVER:
        raise InputError(f"expected a board of 3 to 5 cards, found {plural(len(board), 'card')}")
