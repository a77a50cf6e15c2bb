import argparse

from lookup import ENGINE
from tests.benchmarks import batches, calls, generated, hands, odds, ranges, report, timing

GROUPS = {
    group.__name__: group
    for group in (
        calls.holdem,
        hands.at_the_table,
        calls.imports,
        batches.arrays,
        batches.simulations,
        batches.files,
        calls.variants,
        generated.generated,
        odds.equities,
        odds.samples,
        ranges.every_hand,
    )
}

parser = argparse.ArgumentParser(prog="python -m tests.benchmarks")
parser.add_argument("groups", nargs="*", help=f"any of {', '.join(GROUPS)} (default: all)")
parser.add_argument("--seconds", type=float, default=2, help="the least time for each race")
parser.add_argument("--docs", action="store_true", help="rewrite docs/speed.md and its chart")
options = parser.parse_args()
if ENGINE != "native":
    parser.error("the native engine is not built here: install with `pip install -e .`")
if set(options.groups) - set(GROUPS) or (options.docs and options.groups):
    parser.error(f"name groups out of {', '.join(GROUPS)}; --docs takes them all")

print(report.machine(), report.HEADING, sep="\n\n")
outcomes = []
for name in options.groups or GROUPS:
    for outcome in timing.run_apart(GROUPS[name], options.seconds):
        outcomes.append(outcome)
        print(report.row(outcome), flush=True)
if options.docs:
    report.write_docs(outcomes)
