"""What is done with a file's deals: counted, or handed over one by one."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import chain, repeat
from operator import itemgetter

from lookup._cards import NAMES
from lookup._engine import engine
from lookup._files import read
from lookup._support.iterables import refuse_unordered
from lookup.poker._deal_results import Deal, Tally
from lookup.poker._deals.reading import DealFormat

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lookup._files import Columns
    from lookup._lines import Source
    from lookup.poker._deals.reading import Deals

# By deal: its line; 0 or 1 for who takes more, or 2 for a draw; and each player's strength.
Verdicts = tuple[Sequence[int], list[int], list[int], list[int]]

BATCH = 64  # deals, below which a call of the engine is not worth its cost


def tally(source: Source, form: DealFormat, columns: Columns) -> Tally:
    totals, waiting = [0, 0, 0], list[bytes]()

    def count() -> None:
        ids, waiting[:] = b"".join(waiting), []
        for index, new in enumerate(engine.count_winners(form.spec.ranker, ids, *form.dealt)):
            totals[index] += new

    for ids, lines in _batches(source, form, columns):
        waiting.append(ids)
        if len(waiting) >= BATCH or len(lines) >= BATCH:
            count()
    count()
    return Tally(*totals)


def read_deals(source: Source, form: DealFormat, columns: Columns) -> Iterator[Deal]:
    batches = _batches(source, form, columns)
    return chain.from_iterable(_as_results(*deals, *form.dealt) for deals in batches)


def verdicts(source: Source, form: DealFormat, columns: Columns) -> Iterator[Verdicts]:
    """For each batch as it is read, so that a pipe is never kept waiting."""
    ranker = form.spec.ranker
    for ids, lines in _batches(source, form, columns):
        held, shared = form.dealt
        size = 2 * held + shared
        cards = [ids[at::size] for at in range(size)]
        board = cards[2 * held :]
        first, second = (
            list(
                map(
                    ranker.evaluate,
                    zip(*own, strict=True),
                    zip(*board, strict=True) if shared else repeat(()),
                )
            )
            for own in (cards[:held], cards[held : 2 * held])
        )
        if form.spec.low:
            rows = (ids[at : at + size] for at in range(0, len(ids), size))
            counts = (engine.count_winners(ranker, row, held, shared) for row in rows)
            winners = [each.index(1) for each in counts]
        else:
            pairs = zip(first, second, strict=True)
            winners = [0 if a > b else 1 if b > a else 2 for a, b in pairs]
        yield lines, winners, first, second


def _batches(source: Source, form: DealFormat, columns: Columns) -> Iterator[Deals]:
    if form.is_wrapped:
        refuse_unordered(source, "lines whose cards follow one another")
    return read(source, form, columns)


def _as_results(ids: bytes, lines: Sequence[int], held: int, shared: int) -> list[Deal]:
    """Column by column, so that no loop runs in Python."""
    size, names = 2 * held + shared, itemgetter(*ids)(NAMES)
    cards = [names[at::size] for at in range(size)]
    hands = zip(zip(*cards[:held]), zip(*cards[held : 2 * held]))  # noqa: B905
    boards = zip(*cards[2 * held :]) if shared else repeat(())  # noqa: B905
    results = list(map(object.__new__, repeat(Deal, len(lines))))
    for name, values in (("line", lines), ("hands", hands), ("board", boards)):
        deque(map(vars(Deal)[name].__set__, results, values), 0)
    return results
