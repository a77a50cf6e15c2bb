"""Writes the figures into docs/speed.md, and draws its chart."""

import platform
import re
from importlib.metadata import version
from itertools import chain
from pathlib import Path

from lookup._engine import _native
from tests.benchmarks import footprint
from tests.benchmarks.page import PAGE, ratio, write_sections
from tests.benchmarks.timing import spelt
from tests.helpers import ROOT

PEERS = (
    "pkrbot",
    "eval7",
    "phevaluator",
    "treys",
    "pokerkit",
    "pokerfast",
    "poker-equity",
    "pokyr",
    "xiapl",
    "cribbage-scorer",
    "holdem-hand-evaluator",
)
# The page leaves out the races that only set one of our calls beside another.
OUTSIDERS = re.compile("|".join([*PEERS, "import", "phe", "script", "loop", "Numba", "judge"]))
HEADING = "| Work | handrank | Beside | Its time | Ratio |\n|---|--:|---|--:|--:|"


def row(outcome):
    race = outcome.race
    times = ratio(outcome.ratio) if outcome.ratio >= 1 else f"**{ratio(outcome.ratio)}**"
    cells = race.work, spelt(outcome.ours), race.peer, spelt(outcome.theirs), times
    return f"| {' | '.join(cells)} |"


def machine():
    cpu = dict(re.findall(r"^(.+?)\s*: (.*)$", Path("/proc/cpuinfo").read_text(), re.MULTILINE))
    model = f"{cpu.get('model name')} (family {cpu.get('cpu family')}, model {cpu.get('model')})"
    return (
        f"Processor: {model}, {int(cpu['processor']) + 1} cores; "
        f"kernels: {_native.use_kernel('default')}, portable.\n"
        f"Python {platform.python_version()}, {platform.python_compiler()}.\n"
        f"Peers: {', '.join(f'{peer} {version(peer)}' for peer in PEERS)}."
    )


def sizes_table():
    yield "| Table | Bytes |\n|---|--:|"
    sizes = {path.stem: path.stat().st_size for path in sorted(ROOT.glob("data/*.tbl"))}
    for name, size in [*sizes.items(), ("All", sum(sizes.values()))]:
        yield f"| {name} | {size:,} |"


def write_docs(by_topic):
    tables = []
    for topic, found in by_topic.items():
        rows = [row(outcome) for outcome in found if OUTSIDERS.search(outcome.race.peer)]
        if rows:
            tables.append(["", f"### {topic}", "", HEADING, *rows])
    write_sections(
        {
            "races": [machine(), *chain.from_iterable(tables)],
            "scaling": footprint.scaling_table(),
            "building": footprint.building_table(),
            "memory": footprint.memory_table(),
            "sizes": sizes_table(),
        }
    )
    outcomes = chain.from_iterable(by_topic.values())
    draw([each for each in outcomes if each.race.peer in PEERS], PAGE.with_suffix(".svg"))


def draw(outcomes, path):
    import matplotlib
    from matplotlib.figure import Figure

    matplotlib.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "handrank"})
    figure = Figure(figsize=(9, 0.27 * len(outcomes) + 0.8), layout="constrained")
    axes = figure.subplots()
    places = range(len(outcomes))
    ratios = [outcome.ratio for outcome in outcomes]
    colours = ["#2b6cb0" if value >= 1 else "#c05621" for value in ratios]
    axes.barh(places, [value - 1 for value in ratios], left=1, color=colours)
    for place, value in zip(places, ratios, strict=True):
        axes.text(max(value, 1) * 1.08, place, ratio(value), va="center", fontsize=9)
    labels = [f"{outcome.race.work} / {outcome.race.peer}" for outcome in outcomes]
    axes.set_yticks(places, labels, fontsize=9)
    axes.set(xscale="log", xlabel="Times as fast as the peer", ylim=(len(outcomes), -1))
    axes.set_xlim(min(*ratios, 1) / 1.5, max(ratios) * 4)
    axes.axvline(1, color="black", linewidth=0.8)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, metadata={"Date": None} if path.suffix == ".svg" else None)
