"""Three ranges, without a loop over pairs of opposing hands.

Of two sets of hands, the pairs with no card in common weigh the product of their totals, less
the products of the totals that hold each card, plus the hands in both, which went twice.
Sums run in the order of the C, so that they round alike.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import reduce
from itertools import permutations
from operator import add
from typing import cast

from lookup._cards import FIRST_JOKER, ids_of
from lookup._engine.protocol import Boards, Request, WeightedHands
from lookup._engine.python.ranges import ranked_runouts, sweep_two
from lookup._engine.python.rank import Lookup
from lookup._engine.python.ranker import Ranker

Combo = tuple[int, int, float]  # two ids, and a weight
PLAYERS = range(3)
NO_WEIGHTS = [0.0] * FIRST_JOKER


class Hands:
    """Some hands of each range."""

    def __init__(self) -> None:
        self.all = [0.0 for _ in PLAYERS]
        self.by_card = [NO_WEIGHTS.copy() for _ in PLAYERS]
        self.by_hand: list[dict[int, list[float]]] = [defaultdict(NO_WEIGHTS.copy) for _ in PLAYERS]
        # For each player, over the hands that both others have: the products of their weights.
        self.both = [0.0 for _ in PLAYERS]
        self.both_by_card = [NO_WEIGHTS.copy() for _ in PLAYERS]

    def add(self, level: list[list[Combo]]) -> None:
        for who, combos in enumerate(level):
            for a, b, weight in combos:
                self.all[who] += weight
                for one, other in ((a, b), (b, a)):
                    self.by_card[who][one] += weight
                    self.by_hand[who][one][other] = weight
                for second, third in permutations(set(PLAYERS) - {who}):
                    product = weight * self.by_hand[second][a][b]
                    self.both[third] += product
                    self.both_by_card[third][a] += product
                    self.both_by_card[third][b] += product

    def weigh(self, who: int, combos: list[Combo]) -> float:
        if not (self.all[who - 1] and self.all[who - 2]):
            return 0.0
        return reduce(add, (own * self._pairs_beside(who, a, b) for a, b, own in combos), 0.0)

    def _pairs_beside(self, who: int, a: int, b: int) -> float:
        """The weight of the two others' pairs of hands that can be dealt beside this one."""
        j, k = (who + 1) % 3, (who + 2) % 3
        x, xa, xb = self.by_card[j], self.by_hand[j][a], self.by_hand[j][b]
        y, ya, yb = self.by_card[k], self.by_hand[k][a], self.by_hand[k][b]
        columns = zip(x, xa, xb, y, ya, yb, strict=True)
        holding = [(p - pa - pb) * (q - qa - qb) for p, pa, pb, q, qa, qb in columns]
        clashing: float = reduce(add, [reduce(add, holding[suit::4]) for suit in range(4)])
        both = self.both_by_card[who]
        return float(
            (self.all[j] - x[a] - x[b] + xa[b]) * (self.all[k] - y[a] - y[b] + ya[b])
            - (clashing - holding[a] - holding[b])
            + (self.both[who] - both[a] - both[b] + xa[b] * ya[b])
        )


def sweep_ranges(ranker: Ranker, request: Request, boards: Boards) -> Sequence[float]:
    """Weights of deals. For two ranges: those that each wins, and those that they tie.

    For three: those that each wins alone, those that each does not lose, and those all tie.
    """
    return (sweep_two if len(request.players) == 2 else _sweep_three)(ranker.high, request, boards)


def _sweep_three(lookup: Lookup, request: Request, boards: Boards) -> Sequence[float]:
    ranges = [
        {
            hand: cast(Combo, (*ids_of(hand & -hand), *ids_of(hand & hand - 1), weight))
            for hand, weight in zip(player.hands, player.weights, strict=True)
        }
        for player in cast(tuple[WeightedHands, ...], request.players)
    ]
    hands = [hand for combos in ranges for hand in combos]
    alone, not_lost, all_tie = [0.0 for _ in PLAYERS], [0.0 for _ in PLAYERS], 0.0
    for times, strengths in ranked_runouts(lookup, hands, request.board, request.deck, boards):
        levels: dict[int, list[list[Combo]]] = defaultdict(lambda: [[] for _ in PLAYERS])
        for who, combos in enumerate(ranges):
            for hand in filter(strengths.__contains__, combos):
                is_bystander = who >= len(ranges) - request.bystanders
                levels[0 if is_bystander else strengths[hand]][who].append(combos[hand])
        passed = Hands()
        for _, level in sorted(levels.items()):
            below = [passed.weigh(who, level[who]) for who in PLAYERS]
            passed.add(level)
            present = sum(map(bool, level))
            for who in PLAYERS:
                alone[who] += times * below[who]
                up_to = passed.weigh(who, level[who]) if present > 1 else below[who]
                not_lost[who] += times * up_to
            if all(level):
                tied = Hands()
                tied.add(level)
                all_tie += times * tied.weigh(0, level[0])
    return *alone, *not_lost, all_tie
