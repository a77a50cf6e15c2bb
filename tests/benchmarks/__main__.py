import argparse
import os

from lookup import ENGINE
from tests.benchmarks import (
    batches,
    calls,
    compiled,
    draws,
    frames,
    generated,
    hands,
    new_ranges,
    odds,
    ranges,
    report,
    results,
    slow_paths,
    small_games,
    steps,
    timing,
)

TOPICS = {
    "One hand": [calls.holdem, results.small_calls, compiled.compiled],
    "At the table": [hands.inner_loop, hands.at_the_table, results.whole_results],
    "Starting a program": [calls.imports],
    "Arrays": [batches.arrays, batches.simulations, frames.frames, steps.steps, slow_paths.columns],
    "Files": [batches.files, slow_paths.ranking_command],
    "Equity of ranges": [new_ranges.new_ranges, odds.equities, odds.samples],
    "Every hand of a range": [ranges.every_hand, steps.solver],
    "Chances and keeps": [draws.draws],
    "Exports": [slow_paths.exports],
    "Other games": [calls.variants, generated.generated, small_games.cribbage],
}
GROUPS = {group.__name__: group for groups in TOPICS.values() for group in groups}

parser = argparse.ArgumentParser(prog="python -m tests.benchmarks")
parser.add_argument("groups", nargs="*", help=f"any of {', '.join(GROUPS)} (default: all)")
parser.add_argument("--seconds", type=float, default=2, help="the least time for each race")
parser.add_argument("--docs", action="store_true", help="rewrite docs/speed.md and its chart")
options = parser.parse_args()
if ENGINE != "native":
    parser.error("the native engine is not built here: install with `pip install -e .`")
if set(options.groups) - set(GROUPS) or (options.docs and options.groups):
    parser.error(f"name groups out of {', '.join(GROUPS)}; --docs takes them all")

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an install has bytecode, as the peers do
print(report.machine(), report.HEADING, sep="\n\n")
outcomes = {}
for name in options.groups or GROUPS:
    found = outcomes[GROUPS[name]] = timing.run_apart(GROUPS[name], options.seconds)
    print(*map(report.row, found), sep="\n", flush=True)
if options.docs:
    report.write_docs(
        {
            topic: [each for group in groups for each in outcomes[group]]
            for topic, groups in TOPICS.items()
        }
    )
