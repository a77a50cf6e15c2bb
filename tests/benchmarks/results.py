"""Results read as a user reads them, and the small calls that a program makes all day."""

import random
from functools import partial

import numpy as np
import pkrbot
from xiapl.canonicalize import canonicalize_hero_and_board_masks
from xiapl.eval import describe_hand

from lookup import poker
from tests.benchmarks.calls import each
from tests.benchmarks.hands import NAMES, race, same_groups
from tests.benchmarks.timing import Race, agree

TO_SYMBOLS, TO_LETTERS = str.maketrans("cdhs", "♣♦♥♠"), str.maketrans("♣♦♥♠", "cdhs")
evaluate = poker.evaluate


def unchecked(ours, theirs):
    """For two answers that have no common form."""


def equal(ours, theirs):
    agree([ours == theirs], [True])


def payouts_by_loop(hands, board, bets):
    strengths = [evaluate(hand, board) for hand in hands]
    payouts, below = [0.0] * len(hands), 0
    for level in sorted(set(bets)):
        players = [who for who, bet in enumerate(bets) if bet >= level]
        best = max([strengths[who] for who in players])
        winners = [who for who in players if strengths[who] == best]
        for who in winners:
            payouts[who] += (level - below) * len(players) / len(winners)
        below = level
    return payouts


def outs_by_loop(one, other, board):
    seen, first, second = {*one, *other, *board}, [], []
    for card in NAMES:
        if card not in seen:
            shown = [*board, card]
            lead = evaluate(one, shown) - evaluate(other, shown)
            if lead:
                (first if lead > 0 else second).append(card)
    return first, second


def whole_results():
    value = "evaluate_hand(mask(board), mask(one))"
    ours, theirs = "describe(one, board).title", f"describe_hand({value})"
    yield race(
        "A hand's title", "xiapl", ours, theirs, 2000, 5, unchecked, describe_hand=describe_hand
    )
    ours, theirs = "describe(one, board).cards", f"{value}.kickers"
    yield race("A hand's best cards", "xiapl's kickers", ours, theirs, 2000, 5, unchecked)
    theirs = "judge([mask(one), mask(other)], mask(board))"
    ours = "showdown([one, other, None], board).winners"
    yield race("Winners, with a folded player", "xiapl", ours, theirs, 2000, 5, same_groups)
    ours = "showdown([one, other], board).reason"
    yield race("A showdown's reason", "xiapl's winners", ours, theirs, 2000, 5, unchecked)

    rng, loop = random.Random(1), "a loop on our evaluate"

    def all_in(one, other, cards):
        return [one, other, cards[5:7], cards[7:]], rng.sample(range(10, 500), 4), cards[:5]

    def same_payouts(ours, theirs):
        agree(np.ravel(ours).astype(float), np.ravel(theirs), 1e-9)

    ours, theirs = "showdown(one, board, bets=other).payouts", "by_loop(one, board, other)"
    work = "Side pots' payouts, four players"
    yield race(work, loop, ours, theirs, 1000, 9, same_payouts, all_in, by_loop=payouts_by_loop)

    def same_outs(ours, theirs):
        equal(*([list(map(set, deal)) for deal in side] for side in (ours, theirs)))

    ours, theirs = "poker.outs([one, other], board)", "by_loop(one, other, board)"
    yield race("Outs on a turn", loop, ours, theirs, 500, 4, same_outs, by_loop=outs_by_loop)


def small_calls():
    def in_symbols(one, other, board):
        return " ".join(one + board).translate(TO_SYMBOLS), None, None

    ours, theirs = "evaluate(one)", "evaluate(one.translate(letters))"
    names = {"evaluate": evaluate, "letters": TO_LETTERS}
    work = "One call, text with suit symbols"
    yield race(work, "str.translate first", ours, theirs, 2000, 5, agree, in_symbols, **names)

    tens = list(poker.deal(10_000, seed=1).reshape(-1, 10, 7))

    def by_loop(rows):
        return [evaluate(row) for row in rows.tolist()]

    equal(poker.evaluate_many(tens[0]).tolist(), by_loop(tens[0]))
    ours = each(poker.evaluate_many, tens)
    yield Race("Ten rows", "a loop on our evaluate", ours, each(by_loop, tens), len(tens))

    ours = each(partial(poker.deal, 1), [7] * 2000)
    yield Race("Dealing one row", "pkrbot", ours, each(pkrbot.Deck().sample, [7] * 2000), 2000)
    ours, theirs = "index(one, board)", "canonical(mask(one), mask(board))"
    names = {"index": poker.indexer(2, 3).index, "canonical": canonicalize_hero_and_board_masks}
    yield race("One deal's index", "xiapl", ours, theirs, 2000, 3, same_groups, **names)
