"""One hand a call, and the time to the first answer."""

import os
import random
import subprocess
import sys
import sysconfig
import time

import eval7
import phevaluator
import pkrbot
import pokerkit
import treys

from lookup import poker
from tests.benchmarks.timing import Race, agree

HANDS = 10_000
FEW = 200


def deal(size, deck=range(52), count=HANDS):
    rng = random.Random(size)
    return [rng.sample(deck, size) for _ in range(count)]


def each(function, hands):
    def job():
        call = function
        for hand in hands:
            call(hand)

    return job


def each_pair(function, deals):
    def job():
        call = function
        for hand, board in deals:
            call(hand, board)

    return job


def each_spread(function, hands):
    def job():
        call = function
        for hand in hands:
            call(*hand)

    return job


def made(card_type, hands):
    cards = [card_type(name) for name in poker.card_names(range(52))]
    return [[cards[card] for card in hand] for hand in hands]


def in_fresh_python(code, *flags, **environment):
    def job():
        done = subprocess.run(
            [sys.executable, *flags, "-c", code],
            env=os.environ | environment,
            capture_output=True,
            check=True,
        )
        return float(done.stdout)

    return job


def time_evaluate():
    """For a process on the Python engine."""
    job = each(poker.evaluate, deal(7))
    job()
    print(_timed(job)())


def holdem():
    ids = deal(7)
    texts = [poker.card_names(hand) for hand in ids]
    agree(map(poker.evaluate, ids), [7463 - phevaluator.evaluate_cards(*hand) for hand in ids])
    ours, theirs = each(poker.evaluate, ids), each(pkrbot.evaluate, made(pkrbot.Card, ids))
    work = "One call, seven ids"
    yield Race(work, "pkrbot", ours, theirs, HANDS)
    yield Race("One call, seven texts", "pkrbot", each(poker.evaluate, texts), theirs, HANDS)
    yield Race(work, "eval7", ours, each(eval7.evaluate, made(eval7.Card, ids)), HANDS)
    yield Race(work, "phevaluator", ours, each_spread(phevaluator.evaluate_cards, ids), HANDS)
    split = [(hand[:2], hand[2:]) for hand in made(treys.Card.new, ids)]
    by_treys = each_pair(treys.Evaluator().evaluate, split)
    yield Race(work, "treys", ours, by_treys, HANDS)

    code = "from tests.benchmarks.calls import time_evaluate; time_evaluate()"
    plain = in_fresh_python(code, HANDRANK_ENGINE="python")
    yield Race("One call, Python engine", "treys", plain, _timed(by_treys), HANDS, self_timed=True)
    yield Race("One call, Python engine", "pkrbot", plain, _timed(theirs), HANDS, self_timed=True)


def _timed(job):
    def timed():
        start = time.perf_counter()
        job()
        return time.perf_counter() - start

    return timed


TWO_HANDS = "['Ah Kh', 'Qs Qd']"
FIRST_ANSWERS = {  # each with its peers beside pkrbot
    "`poker.evaluate`": (
        "poker; poker.evaluate('As Kd 7c 2h 9s 9d 3c')",
        ("xiapl", "eval7", "phevaluator", "treys", "holdem_hand_evaluator"),
    ),
    "`dice.sort`": ("dice; dice.sort([222, 321, 211])", ()),
    "a poker hand's text": ("poker; str(poker.describe('As Kd 7c 2h 9s 9d 3c'))", ("xiapl",)),
    "a roll's text": ("dice; str(dice.describe(421))", ()),
    "a Camel Cards hand's text": ("camel; str(camel.describe('KK677'))", ()),
    "a showdown's winners and reason": (
        f"poker; s = poker.showdown({TWO_HANDS}, 'Qh 7h 2c 9h 3s'); s.winners, s.reason",
        (),
    ),
    "an equity on a flop": (f"poker; poker.equity({TWO_HANDS}, 'Qh 7h 2c').shares", ()),
    "an equity before the flop": (f"poker; poker.equity({TWO_HANDS}).shares", ()),
}


def imports():
    # -S skips the .pth files of a development set-up, which import much that a peer needs.
    clock = (
        f"import site, sys, time; sys.path.append({sysconfig.get_path('platlib')!r}); "
        "start = time.perf_counter(); {}; print(time.perf_counter() - start)"
    )
    for work, (code, peers) in FIRST_ANSWERS.items():
        ours = in_fresh_python(clock.format(f"from lookup import {code}"), "-S")
        for peer in ("pkrbot", *peers):
            theirs = in_fresh_python(clock.format(f"import {peer}"), "-S")
            yield Race(f"Import and {work}", f"import {peer}", ours, theirs, self_timed=True)


def variants():
    nine = deal(9)
    omaha = poker.game("omaha").evaluate
    split = [(cards[5:], cards[:5]) for cards in nine]
    by_peer = phevaluator.evaluate_omaha_cards
    agree([omaha(*cards) for cards in split], [7463 - by_peer(*cards) for cards in nine])
    theirs = each_spread(by_peer, nine)
    yield Race("One call, omaha", "phevaluator", each_pair(omaha, split), theirs, HANDS)

    for name, hand_type, held, shared in (
        ("omaha-hi-lo", pokerkit.OmahaHoldemHand, 4, 5),
        ("stud-hi-lo", pokerkit.StandardHighHand, 7, 0),
        ("short-deck", pokerkit.ShortDeckHoldemHand, 2, 5),
        ("razz", pokerkit.RegularLowHand, 7, 0),
        ("deuce-seven", pokerkit.StandardLowHand, 5, 0),
        ("badugi", pokerkit.BadugiHand, 4, 0),
    ):
        hands = deal(held + shared, range(16 if name == "short-deck" else 0, 52))
        ready = made(lambda text: next(pokerkit.Card.parse(text)), hands[:FEW])
        ours = each_pair(poker.game(name).evaluate, [(h[:held], h[held:]) for h in hands])
        theirs = each_pair(hand_type.from_game, [(h[:held], h[held:]) for h in ready])
        if not shared:
            ours, theirs = each(poker.game(name).evaluate, hands), each(hand_type.from_game, ready)
        yield Race(f"One call, {name}", "pokerkit", ours, theirs, HANDS, FEW)

    wild = each(poker.game("holdem", wild="2", jokers=2).evaluate, deal(7, range(54)))
    plain = each(poker.evaluate, deal(7))
    yield Race("One call, deuces and jokers wild", "plain hold'em", wild, plain, HANDS)
