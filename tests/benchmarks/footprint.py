"""Peak memory, and how the commands scale with their input. Linux only."""

import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.batches import ROWS, write_bids, write_deals
from tests.benchmarks.timing import spelt

# Unlike getrusage, this mark does not inherit the size of the parent process.
PEAK = "print(*[s.split()[1] for s in open('/proc/self/status') if 'VmHWM' in s], file=sys.stderr)"
HAND = ["As", "Kd", "7c", "2h", "9s", "9d", "3c"]
FIRST_ANSWERS = {
    "Python alone": "pass",
    "handrank": f"from lookup import poker; poker.evaluate({HAND})",
    "pkrbot": f"import pkrbot; pkrbot.evaluate([*map(pkrbot.Card, {HAND})])",
    "eval7": f"import eval7; eval7.evaluate([*map(eval7.Card, {HAND})])",
    "phevaluator": f"import phevaluator; phevaluator.evaluate_cards(*{HAND})",
    "treys": f"import treys; treys.Evaluator().evaluate([*map(treys.Card.new, {HAND})], [])",
}


def measure(code):
    start = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-c", f"import sys; {code}; {PEAK}"],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        check=True,
    )
    return time.perf_counter() - start, int(done.stderr) / 1024


def memory_table():
    yield "| Import and first answer | Peak memory |\n|---|--:|"
    for name, code in FIRST_ANSWERS.items():
        yield f"| {name} | {measure(code)[1]:.1f} MiB |"


def write_rolls(path, count):
    rng = random.Random(421)
    path.write_text("".join("".join(rng.choices("123456", k=3)) + "\n" for _ in range(count)))


def scaling_table():
    yield "| Command, start-up included | 1 million lines | 10 million lines |\n|---|--:|--:|"
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder, "small.txt"), Path(folder, "large.txt")
        for command, write in (
            (["poker"], lambda path, count: write_deals(path, count, 9)),
            (["camel"], write_bids),
            (["dice", "--file"], write_rolls),
        ):
            write(small, ROWS)
            large.write_bytes(small.read_bytes() * 10)
            cells = []
            for path in (small, large):
                code = f"from lookup._cli import main; assert not main({[*command, str(path)]})"
                seconds, peak = min(measure(code) for _ in range(3))
                cells.append(f"{spelt(seconds)}, {peak:.0f} MiB")
            yield f"| `handrank {' '.join(command)}` | {' | '.join(cells)} |"


def building_table():
    yield "| Build, start-up included | Time and memory |\n|---|--:|"
    own_game = "tablegen.CardRules('mine', by_sets, best_of=7)"
    builds = {
        "Every shipped table": "",
        "Hold'em alone": "'holdem', ",
        "A game of your own, the best five of seven": f"{own_game}, ",
    }
    for work, targets in builds.items():
        with tempfile.TemporaryDirectory() as folder:
            imports = "import tablegen; from tests.judges import by_sets"
            seconds, peak = measure(f"{imports}; tablegen.build({targets}out={folder!r})")
        yield f"| {work} | {spelt(seconds)}, {peak:.0f} MiB |"
