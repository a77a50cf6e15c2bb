"""Times every public function, and lists what costs over ten times its cheapest sibling.

A call's siblings differ from it in one thing: the game, the form of its input, or the part of its
result that is read. Run it as `python -m tests.benchmarks.sweep`.
"""

import argparse
import random
import time
from array import array
from collections import deque
from collections.abc import Iterator
from functools import partial
from operator import attrgetter

import eval7
import numpy as np

from lookup import InputError, camel, dice, poker
from tests.benchmarks.timing import spelt

LIMIT = 10
INPUTS, ROWS = 200, 1000
SECONDS = 0.004  # for each of three rounds
NAMES = [*poker.card_names(range(52)), "Jk"]
SYMBOLS = str.maketrans("cdhs", "♣♦♥♠")


def spaced(ids):
    return " ".join(NAMES[card] for card in ids)


CARDS = {
    "a list of ids": list,
    "a tuple of ids": tuple,
    "a set of ids": set,
    "bytes": bytes,
    "an array": partial(array, "B"),
    "a NumPy row": partial(np.array, dtype=int),
    "NumPy's integers": lambda ids: list(np.array(ids, int)),
    "a list of texts": lambda ids: spaced(ids).split(),
    "text": spaced,
    "text run together": lambda ids: spaced(ids).replace(" ", ""),
    "lower case": lambda ids: spaced(ids).lower(),
    "text with 10": lambda ids: spaced(ids).replace("T", "10"),
    "suit symbols": lambda ids: spaced(ids).translate(SYMBOLS),
    "card objects": lambda ids: list(map(eval7.Card, spaced(ids).split())),
    "a list of symbols": lambda ids: spaced(ids).translate(SYMBOLS).split(),
}
RANGES = {
    "text": lambda game, text: text,
    "a list of parts": lambda game, text: text.split(","),
    "a dict": lambda game, text: game.parse_range(text),
    "weights": lambda game, text: game.range_weights(text),
    "NumPy weights": lambda game, text: np.array(game.range_weights(text)),
}
BATCHES = {
    "uint8": lambda rows: rows,
    "int64": lambda rows: rows.astype(np.int64),
    "Fortran order": np.asfortranarray,
    "lists": np.ndarray.tolist,
}
LINES = {
    name: CARDS[name] for name in ("text", "text run together", "text with 10", "suit symbols")
}
ROLLS = {
    "a tuple": tuple,
    "a list": list,
    "an int": lambda roll: int("".join(map(str, roll))),
    "digits": lambda roll: "".join(map(str, roll)),
    "spaced digits": lambda roll: " ".join(map(str, roll)),
    "dashes": lambda roll: "-".join(map(str, roll)),
    "a NumPy row": np.array,
}
CAMEL_HANDS = {"text": "".join, "lower case": lambda hand: "".join(hand).lower(), "a list": list}


class Deal:
    """Random arguments for one call, in one game and one form."""

    def __init__(self, game, form, rng):
        self.game, self.form, self.rng = game, form, rng
        self.held, self.shown = game.DEALS[0]

    def cards(self, *sizes):
        ids = iter(self.game.deal(1, sum(sizes), seed=self.rng.getrandbits(32))[0].tolist())
        return [[next(ids) for _ in range(size)] for size in sizes]

    def groups(self, *sizes):
        return list(map(self.form, self.cards(*sizes)))

    def hand(self, shown=5):
        return self.groups(self.held, min(self.shown, shown))

    def table(self, shown=5, unseen=0):
        *hands, board = self.groups(self.held, self.held - unseen, min(self.shown, shown))
        return hands, board

    def range(self):
        return self.form(self.game, "AAxx" if self.held == 4 else "TT+,A9s+,KTs+,ATo+")

    def board(self, shown):
        return self.cards(shown)[0]

    def rows(self, players):
        rows = self.game.deal(ROWS, players * self.held + self.shown)
        hands, boards = np.split(rows, [players * self.held], axis=1)
        hands = hands.reshape(ROWS, players, -1) if players > 1 else hands
        return self.form(hands.copy()), self.form(boards.copy())

    def lines(self):
        return [list(map(self.form, self.game.deal(ROWS, 2 * self.held + self.shown).tolist()))]


# For each function: the forms of its input, and its arguments. A dict at their end is keywords.
POKER = {
    "best_keep": [(CARDS, lambda deal: deal.groups(5))],
    "card_ids": [(CARDS, lambda deal: deal.groups(5))],
    "card_names": [(CARDS, lambda deal: deal.groups(5))],
    "categories": [(BATCHES, lambda deal: [deal.form(np.arange(1, 250, dtype=np.uint8))])],
    "category": [
        ({"": None}, lambda deal: [deal.game.evaluate(*deal.cards(deal.held, deal.shown))])
    ],
    "chances": [
        (CARDS, lambda deal: deal.groups(deal.held - 2 * (not deal.shown), min(deal.shown, 3)))
    ],
    "classify": [(CARDS, lambda deal: deal.hand(3))],
    "combinations": [({"": None}, lambda deal: [])],
    "deal": [(CARDS, lambda deal: [1, 5, {"dead": deal.groups(2)[0]}])],
    "describe": [(CARDS, Deal.hand)],
    "equities": [(RANGES, lambda deal: [deal.range(), deal.range(), deal.board(5), {}])],
    "equity": [
        (CARDS, lambda deal: deal.table(4, unseen=not deal.shown)),
        (RANGES, lambda deal: [["random", deal.range()], deal.board(5), {"samples": 100}]),
    ],
    "equity_many": [
        (BATCHES, lambda deal: [*(each[:20] for each in deal.rows(1)), {"samples": 100}])
    ],
    "evaluate": [(CARDS, Deal.hand)],
    "evaluate_many": [(BATCHES, lambda deal: deal.rows(1))],
    "format_range": [(RANGES, lambda deal: [deal.range(), {}])],
    "histograms": [(CARDS, lambda deal: deal.groups(4))],
    "hits": [(RANGES, lambda deal: [deal.range(), deal.board(3)])],
    "indexer": [({"": None}, lambda deal: [2, 3])],
    "matchups": [(CARDS, lambda deal: deal.groups(5))],
    "outs": [(CARDS, lambda deal: deal.table(4))],
    "parse_range": [({"text": RANGES["text"]}, lambda deal: [deal.range()])],
    "payback": [({"": None}, lambda deal: [])],
    "potential": [(CARDS, lambda deal: deal.hand(4))],
    "range_weights": [(RANGES, lambda deal: [deal.range(), {}])],
    "read_deals": [(LINES, Deal.lines)],
    "showdown": [(CARDS, Deal.table), (CARDS, lambda deal: [*deal.table(), {"bets": [3, 5]}])],
    "showdown_many": [(BATCHES, lambda deal: deal.rows(2))],
    "tally": [(LINES, Deal.lines)],
}
POKER["title"] = POKER["category"]


class Throw:
    def __init__(self, game, form, rng):
        self.form, self.rng, self.count = form, rng, 3 if game == dice.game("421") else 5

    def roll(self):
        return self.form(self.rng.choices(range(1, 7), k=self.count))

    def rolls(self):
        return [[self.roll() for _ in range(100)]]


DICE = {
    "best_keep": [(ROLLS, lambda throw: [throw.roll(), throw.form([6] * throw.count), 2])],
    "best_lead": [(ROLLS, lambda throw: [throw.roll()])],
    "category": [({"": None}, lambda throw: [throw.rng.randint(1, 20)])],
    "chances": [(ROLLS, lambda throw: [throw.form([4, 2])])],
    "describe": [(ROLLS, lambda throw: [throw.roll()])],
    "evaluate": [(ROLLS, lambda throw: [throw.roll()])],
    "evaluate_many": [(ROLLS, Throw.rolls)],
    "read_rolls": [({name: ROLLS[name] for name in ("digits", "dashes")}, Throw.rolls)],
    "showdown": [(ROLLS, lambda throw: [[throw.roll(), throw.roll()]])],
    "sort": [(ROLLS, Throw.rolls)],
}


class Draw:
    def __init__(self, game, form, rng):
        self.form, self.rng = form, rng

    def hand(self):
        return [self.form(self.rng.choices("23456789TJQKA", k=5))]

    def bids(self):
        return [[f"{self.hand()[0]} {bid}" for bid in range(1, ROWS)]]


BIDS = [({name: CAMEL_HANDS[name] for name in ("text", "lower case")}, Draw.bids)]
CAMEL = {
    "category": [({"text": "".join}, lambda draw: [camel.evaluate(*draw.hand())])],
    "describe": [(CAMEL_HANDS, Draw.hand)],
    "evaluate": [(CAMEL_HANDS, Draw.hand)],
    "standings": BIDS,
    "winnings": BIDS,
}
WILD = {"deuces wild": poker.game("holdem", wild="2")}
FAMILIES = [
    (poker, POKER, Deal, {name: poker.game(name) for name in poker.GAMES} | WILD),
    (dice, DICE, Throw, {name: dice.game(name) for name in ("421", "poker-dice")}),
    (camel, CAMEL, Draw, {"camel": camel}),
]


def public_functions(game):
    names = getattr(game, "__all__", dir(game))
    return {name for name in names if name.islower() and name[0] != "_"}


def as_it_is(result):
    return deque(result, 0) if isinstance(result, Iterator) else result


def readings(result):
    """Each attribute of a result, and its text."""
    if not hasattr(result, "as_dict"):
        return {}
    names = [name for name in dir(result) if name[0] != "_" and not callable(getattr(result, name))]
    return {f"`.{name}`": attrgetter(name) for name in names} | {"its text": str}


def calls_of(function, make):
    """Enough for one round, unless making their arguments takes too long."""
    calls, deadline = [], time.perf_counter() + 5 * SECONDS
    while len(calls) < INPUTS and (not calls or time.perf_counter() < deadline):
        arguments = list(make())
        keywords = arguments.pop() if arguments and type(arguments[-1]) is dict else {}
        calls.append(partial(function, *arguments, **keywords))
    return calls


def cost(calls, read=as_it_is):
    def timed(some):
        start = time.perf_counter()
        for call in some:
            read(call())
        return (time.perf_counter() - start) / len(some)

    count = max(1, int(SECONDS / min(timed(calls[:1]), timed(calls[:1]))))
    return min(timed(calls[:count]) for _ in range(3))


def sibling_costs(name, games, maker, forms, arguments):
    """Each set of siblings: the game that they share, if they do, and their costs."""
    rng, by_game = random.Random(1), {}
    for title, game in games.items():
        try:
            by_form = {
                form: calls_of(getattr(game, name), partial(arguments, maker(game, spelling, rng)))
                for form, spelling in forms.items()
            }
            calls = next(iter(by_form.values()))
            parts = readings(calls[0]())
            costs = {form: cost(each) for form, each in by_form.items()}
        except InputError:
            continue  # not a question for this game
        by_game[title] = min(costs.values())
        yield title, costs
        yield title, {part: cost(calls, read) for part, read in parts.items()}
    assert by_game, f"no game answers {name}"
    yield "", by_game


def table(names):
    yield "| Function | What costs more | Time | Its cheapest sibling | Time | In |"
    yield "|---|---|--:|---|--:|---|"
    for module, recipes, maker, games in FAMILIES:
        assert set(recipes) == public_functions(next(iter(games.values()))), (
            "the sweep must know every function"
        )
        for name in filter(lambda name: not names or name in names, recipes):
            found = {}
            for forms, arguments in recipes[name]:
                for game, costs in sibling_costs(name, games, maker, forms, arguments):
                    cheapest = min(costs, key=costs.get, default=None)
                    for what, seconds in costs.items():
                        if seconds > LIMIT * costs[cheapest]:
                            row = seconds, cheapest, costs[cheapest], game
                            found.setdefault(what, []).append(row)
            for what, rows in found.items():
                seconds, cheapest, least, game = sorted(rows)[len(rows) // 2]
                where = list(dict.fromkeys(row[-1] for row in rows))
                where = f"{len(where)} games, such as {game}" if where[2:] else ", ".join(where)
                cells = what, spelt(seconds), cheapest, spelt(least), where
                yield f"| `{module.__name__.partition('.')[2]}.{name}` | {' | '.join(cells)} |"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.sweep")
    parser.add_argument("functions", nargs="*", help="default: all")
    for line in table(parser.parse_args().functions):
        print(line, flush=True)
