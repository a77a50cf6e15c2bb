"""Arrays of hands, and whole files."""

import ctypes
import inspect
import random
import re
import subprocess
import sys
import sysconfig
import tempfile
from collections import Counter
from functools import partial
from operator import attrgetter
from pathlib import Path

import numpy as np
import pkrbot
import polars
from pokerfast import equity as ompeval

from lookup import camel, poker
from lookup._engine import _native
from tests.benchmarks.timing import Race, agree

ROWS = 1_000_000
DEALS = 300_000
NAMES = poker.card_names(range(52))


def random_rows(count, width, deck=52):
    rng = np.random.default_rng(width)
    decks = np.tile(np.arange(deck, dtype=np.uint8), (count, 1))
    return np.ascontiguousarray(rng.permuted(decks, axis=1)[:, :width])


def arrays():
    rows, out = random_rows(ROWS, 7), np.empty(ROWS, np.uint16)
    their_out = (ctypes.c_uint16 * ROWS)()
    theirs = partial(ompeval._load().pf_evaluate, rows.tobytes(), ROWS, 7, their_out)
    theirs()
    ours = partial(poker.evaluate_many, rows, out=out, threads=1)
    order = partial(np.unique, return_inverse=True)
    for kernel in map(_native.use_kernel, ("default", "portable")):
        agree(order(ours())[1], order(np.array(their_out))[1])
        yield Race(f"1M rows, {kernel}", "pokerfast", ours, theirs, ROWS)
    _native.use_kernel("default")

    dealt = partial(poker.evaluate_many, poker.deal(ROWS, seed=1), out=out, threads=1)
    yield Race("1M rows of int16, as `deal` gives them", "pokerfast on bytes", dealt, theirs, ROWS)
    sizes = np.random.default_rng(1).integers(5, 8, (ROWS, 1))
    padded = np.where(sizes > np.arange(7), rows.astype(np.int8), -1)
    padded = partial(poker.evaluate_many, padded, pad=-1, out=out, threads=1)
    yield Race("1M rows of int8, with pads", "pokerfast on full rows", padded, theirs, ROWS)
    held, shown = map(np.ascontiguousarray, np.split(random_rows(ROWS, 9), [4], axis=1))
    omaha = partial(poker.game("omaha").evaluate_many, held, shown, out=out, threads=1)
    yield Race("1M Omaha rows", "pokerfast on hold'em", omaha, theirs, ROWS)
    yield Race("Dealing 1M rows", "pokerfast ranking them", partial(poker.deal, ROWS), theirs, ROWS)
    wide = partial(poker.evaluate_many, rows.astype(np.int64), out=out, threads=1)
    yield Race("1M rows of int64", "pokerfast on bytes", wide, theirs, ROWS)
    game = poker.game("holdem", wild="2", jokers=2)
    wild = partial(game.evaluate_many, random_rows(ROWS, 7, 54), out=out, threads=1)
    yield Race("1M rows, deuces and jokers wild", "plain hold'em", wild, ours, ROWS)

    many = partial(poker.evaluate_many, np.tile(rows, (10, 1)), out=np.tile(out, 10))
    two, one = partial(many, threads=2), partial(many, threads=1)
    yield Race("10M rows, two threads", "one thread", two, one, 10 * ROWS)


def simulations():
    out = np.empty(ROWS, np.uint16)
    rank = partial(poker.evaluate_many, out=out, threads=1)
    rows = random_rows(ROWS, 7)
    seven, ours = partial(rank, rows), "our seven-card rows"
    split = partial(rank, rows[:, :2].copy(), rows[:, 2:].copy())
    yield Race("Rows of hands and of boards", ours, split, seven, ROWS)
    one_board = partial(rank, poker.deal(ROWS, 2, dead=rows[0, 2:], seed=1), rows[0, 2:])
    yield Race("Rows of hands, one board", ours, one_board, seven, ROWS)

    for name, held in (("holdem", 2), ("omaha", 4)):
        game, cards = poker.game(name), poker.deal(ROWS // 6, 6 * held + 5, seed=1)
        hands, boards = cards[:, 5:].reshape(-1, 6, held), cards[:, :5]
        showdowns = partial(game.showdown_many, hands, boards, threads=1)
        ranking = partial(
            game.evaluate_many, hands.reshape(-1, held), boards.repeat(6, 0), threads=1
        )
        yield Race(
            f"Showdowns of six, {name}", "ranking their hands", showdowns, ranking, len(hands)
        )

    texts = [" ".join(poker.card_names(row)) for row in rows[:100_000].tolist()]
    as_list = partial(poker.evaluate_many, texts)
    for name, column in (("NumPy", np.array(texts)), ("polars", polars.Series(texts))):
        yield Race(
            f"A {name} column of text",
            "a list",
            partial(poker.evaluate_many, column),
            as_list,
            len(texts),
        )


def tally_by_pkrbot(path):
    known = {name: pkrbot.Card(name) for name in NAMES}
    first = second = draws = 0
    with open(path) as file:
        for line in file:
            cards = [known[word] for word in line.split()]
            if len(cards) == 10:
                one, other = pkrbot.evaluate(cards[:5]), pkrbot.evaluate(cards[5:])
            else:
                one, other = pkrbot.evaluate(cards[:2] + cards[4:]), pkrbot.evaluate(cards[2:])
            if one > other:
                first += 1
            elif one < other:
                second += 1
            else:
                draws += 1
    return first, second, draws


def winnings_by_sorting(path):
    def key(line):
        hand = line[0]
        return sorted(Counter(hand).values(), reverse=True), [
            "23456789TJQKA".index(c) for c in hand
        ]

    with open(path) as file:
        lines = sorted((line.split() for line in file), key=key)
    return sum(position * int(bid) for position, (_, bid) in enumerate(lines, 1))


def write_deals(path, count, size):
    names = np.array([f"{name} " for name in poker.card_names(range(52))], "S3")
    text = names[random_rows(count, size)].view(np.uint8)
    text[:, -1] = ord("\n")
    path.write_bytes(text.tobytes())


def write_bids(path, count):
    rng = random.Random(7)
    hands = ("".join(rng.choices("23456789TJQKA", k=5)) for _ in range(count))
    path.write_text("".join(f"{hand} {rng.randint(1, 1000)}\n" for hand in hands))


def whole_process(code):
    # -S skips the .pth files of a development set-up, which an installed command does not have.
    start = f"import site, sys; sys.path.append({sysconfig.get_path('platlib')!r})\n"
    command = [sys.executable, "-S", "-c", start + code]
    return partial(subprocess.run, command, stdout=subprocess.DEVNULL, check=True)


def six_seats_as_csv(count):
    rng = random.Random(6)
    lines = ["id,seat1,seat2,seat3,seat4,seat5,seat6,board"]
    for number, ids in enumerate(random_rows(count, 17).tolist()):
        cards = [NAMES[card] for card in ids]
        seats = [" ".join(cards[2 * seat : 2 * seat + 2]) for seat in range(6)]
        for seat in rng.sample(range(6), rng.randrange(5)):
            seats[seat] = ""
        lines.append(",".join([str(number), *seats, " ".join(cards[12:])]))
    return "\n".join(lines)


def files():
    counts = attrgetter("first", "second", "draws")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "input.txt")
        for size in (9, 10):
            write_deals(path, DEALS, size)
            ours, theirs = partial(poker.tally, path), partial(tally_by_pkrbot, path)
            agree(counts(ours()), theirs())
            yield Race(f"300,000 deals of {size} cards", "a pkrbot script", ours, theirs)
        write_deals(path, DEALS, 9)
        plain, other = path.read_text(), Path(folder, "other.txt")
        cells = re.sub("(..) (..) (..) (..) (.*)", r"\1 \2,\3 \4,\5", plain)
        with_ids = "".join(f"{n},{row}" for n, row in enumerate(cells.splitlines(True), 1))
        for how, text in (
            ("as CSV with a header", f"hero,villain,board\n{cells}"),
            ("as CSV with an id column", f"id,hero,villain,board\n{with_ids}"),
            ("with 10", plain.replace("T", "10")),
            ("with suit symbols", plain.translate(str.maketrans("cdhs", "♣♦♥♠"))),
            ("with labels", re.sub("(.{6})(.{6})(.*)", r"Ann: \1Bob: \2Board: \3", plain)),
        ):
            other.write_text(text, "utf-8")
            ours = partial(poker.tally, other)
            agree(counts(ours()), theirs())
            yield Race(f"300,000 deals {how}", "the script, on the plain file", ours, theirs)

        plain_file = partial(poker.tally, path)
        other.write_text(plain.replace("\n", " # a note\n"))
        ours = partial(poker.tally, other)
        agree(counts(ours()), theirs())
        yield Race("300,000 deals that end in a comment", "the plain file", ours, plain_file)
        other.write_text(six_seats_as_csv(DEALS))
        yield Race("300,000 deals of six seats, some empty", "the plain file", ours, plain_file)

        write_deals(path, 1000, 9)
        ours = whole_process(f"from lookup._cli import main; main(['poker', {str(path)!r}])")
        script = f"import pkrbot; NAMES = {NAMES}\n{inspect.getsource(tally_by_pkrbot)}"
        script = whole_process(f"{script}print(tally_by_pkrbot({str(path)!r}))")
        yield Race("`handrank poker` on 1,000 deals, whole process", "the script", ours, script)
        write_bids(path, ROWS)
        ours, theirs = partial(camel.winnings, path), partial(winnings_by_sorting, path)
        agree([ours()], [theirs()])
        yield Race("Camel Cards, 1M lines", "a sorted script", ours, theirs)
