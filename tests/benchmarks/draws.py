"""What a hand will make, and what to keep."""

import ctypes
from functools import partial
from itertools import count, product

from pokerfast import equity as ompeval

import tablegen
from lookup import dice, poker
from tests.benchmarks.batches import random_rows
from tests.benchmarks.calls import deal, each
from tests.benchmarks.timing import Race

FIVE_CARD_HANDS = 2_598_960


def draws():
    hands, peer = deal(2, count=20), "our exact equity of three hands"
    three = partial(poker.equity, ["AhKh", "QsQd", "7c6c"], threads=1)
    yield Race("Chances of a hand, preflop", peer, each(poker.chances, hands), three, len(hands), 1)

    rows, out = random_rows(FIVE_CARD_HANDS, 5).tobytes(), (ctypes.c_uint16 * FIVE_CARD_HANDS)()
    theirs = partial(ompeval._load().pf_evaluate, rows, FIVE_CARD_HANDS, 5, out)
    jacks, hands, peer = (
        poker.game("jacks-or-better"),
        deal(5, count=200),
        "pokerfast on every hand",
    )
    yield Race("The best cards to keep", peer, each(jacks.best_keep, hands), theirs, len(hands), 1)
    ours = each(lambda hand: jacks.best_keep(hand).choices, hands)
    yield Race("All 32 choices of cards to keep", peer, ours, theirs, len(hands), 1)
    jackpots = count(801)
    yield Race(
        "A payback, with new pays",
        peer,
        lambda: jacks.payback({"royal flush": next(jackpots)}),
        theirs,
    )

    table = tablegen.encode("poker-dice")
    for work, ask in (
        ("Five dice, a first keep", lambda: dice.game(table).best_keep(66531, "five of a kind")),
        ("Five dice, a first lead", lambda: dice.game(table).best_lead(66531)),
    ):
        yield Race(work, "describing every throw", ask, partial(every_throw, table))


def every_throw(table):
    describe = dice.game(table).describe
    return [describe(throw).category for throw in product(range(1, 7), repeat=5)]
