"""What users wait for outside the native look-ups: exports, the command, and columns."""

import json
import runpy
import subprocess
import tempfile
from functools import partial
from pathlib import Path

import holdem_hand_evaluator
import numpy as np
import polars
import treys

import tablegen
from lookup import dice, poker
from tests.benchmarks.batches import ROWS, random_rows, whole_process
from tests.benchmarks.calls import HANDS, deal, each, each_pair, made
from tests.benchmarks.timing import Race, agree

# It prints the best seconds of one side, after checking that both sides order the hands alike.
JS_RACE = """
import phe from "phe";
import { evaluate } from "./holdem.mjs";
const hands = HANDS;
const names = NAMES;
const codes = hands.map((hand) => phe.cardCodes(hand.map((id) => names[id])));
if (hands.some((hand, at) => evaluate(hand) + phe.evaluateCardCodes(codes[at]) !== 7463))
  throw new Error("the answers differ");
const isOurs = process.argv[2] === "ours";
const [rank, input] = isOurs ? [evaluate, hands] : [phe.evaluateCardCodes, codes];
let best = Infinity;
let total = 0;
for (let round = 0; round < 100; round++) {
  const start = performance.now();
  for (const hand of input) total += rank(hand);
  best = Math.min(best, performance.now() - start);
}
console.log(total > 0 && best / 1000);
"""
RANKING_SCRIPT = """
import sys, pkrbot
cards = {name: pkrbot.Card(name) for name in NAMES}
for line in open(PATH):
    strength = pkrbot.evaluate([cards[name] for name in line.split()])
    sys.stdout.write(f"{line.strip()},{strength},{pkrbot.handtype(strength)}\\n")
"""
NAMES = poker.card_names(range(52))


def exports():
    hands = deal(7)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "holdem.py").write_text(tablegen.export("holdem", "python"))
        exported = runpy.run_path(Path(folder, "holdem.py"))["evaluate"]
        by_treys = treys.Evaluator().evaluate
        split = [(hand[:2], hand[2:]) for hand in made(treys.Card.new, hands)]
        agree(map(exported, hands), [7463 - by_treys(*cards) for cards in split])
        ours, theirs = each(exported, hands), each_pair(by_treys, split)
        yield Race("One call, the Python export", "treys", ours, theirs, HANDS)

        Path(folder, "holdem.mjs").write_text(tablegen.export("holdem", "js"))
        script = JS_RACE.replace("HANDS", json.dumps(hands)).replace("NAMES", json.dumps(NAMES))
        Path(folder, "race.mjs").write_text(script)
        subprocess.run(["npm", "install", "--silent", "--prefix", folder, "phe"], check=True)

        def in_node(side):
            return float(subprocess.check_output(["node", "race.mjs", side], cwd=folder))

        ours, theirs = partial(in_node, "ours"), partial(in_node, "theirs")
        yield Race("One call, the JavaScript export", "phe", ours, theirs, HANDS, self_timed=True)


def columns():
    texts = [" ".join(poker.card_names(hand)) for hand in deal(7)]
    joined = [text.replace(" ", "") for text in texts]
    ours, theirs = each(poker.evaluate, joined), each(holdem_hand_evaluator.evaluate_hand, joined)
    order = partial(np.unique, return_inverse=True)
    agree(
        *(
            order(list(map(f, joined)))[1]
            for f in (poker.evaluate, holdem_hand_evaluator.evaluate_hand)
        )
    )
    yield Race("One call, seven cards as one text", "holdem-hand-evaluator", ours, theirs, HANDS)

    rolls = np.random.default_rng(1).integers(1, 7, (ROWS, 3))
    ours, theirs = partial(dice.evaluate_many, rolls), each(dice.evaluate, rolls[:HANDS].tolist())
    yield Race("1M rolls in an array", "a loop on our evaluate", ours, theirs, ROWS, HANDS)

    rows = random_rows(ROWS, 7)
    arrays = polars.Series(rows)
    ours, theirs = (partial(poker.evaluate_many, each) for each in (arrays.arr.to_list(), arrays))
    yield Race("A polars column of lists", "a column of arrays", ours, theirs, ROWS)

    strengths = poker.evaluate_many(rows[:HANDS]).tolist()
    ours, theirs = each(poker.title, strengths), each(poker.category, strengths)
    yield Race("A strength's title", "our category", ours, theirs, HANDS)


def ranking_command():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "hands.txt")
        hands = random_rows(100_000, 7).tolist()
        path.write_text("".join(" ".join(poker.card_names(hand)) + "\n" for hand in hands))
        script = RANKING_SCRIPT.replace("NAMES", repr(NAMES)).replace("PATH", repr(str(path)))
        for form, flags in (("CSV", ["--csv"]), ("text", []), ("JSON", ["--json"])):
            arguments = ["rank", "--file", str(path), *flags]
            ours = whole_process(f"from lookup._cli import main; main({arguments})")
            work = f"`handrank rank` on 100,000 hands, as {form}"
            yield Race(work, "a pkrbot script", ours, whole_process(script))
