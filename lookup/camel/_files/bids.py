"""A whole file of hands and bids, and what it wins."""

from array import array
from collections.abc import Iterator

from lookup._engine import engine
from lookup._files.lines import Source
from lookup._files.names import Columns
from lookup._files.reader import read_file
from lookup._tables.camel import spelt
from lookup.camel._files.formats import BidFormat
from lookup.camel._table import CARDS, load, ranker
from lookup.camel.results import Category, Standing

INDEX_BITS = 40


class Bids:
    """The hands and bids of a file, in its order, at 13 bytes a line."""

    def __init__(self, source: Source, columns: Columns) -> None:
        self._hands = bytearray()
        self._bids = array("Q")
        for hands, bids in read_file(source, BidFormat(), columns):
            self._hands += hands
            self._bids.frombytes(bids)

    def __len__(self) -> int:
        return len(self._bids)

    def winnings(self, jokers: bool) -> int:
        low, middle, high = engine.sum_winnings(self._hands, self._bids, load(jokers))
        return low + (middle << 32) + (high << 64)

    def standings(self, jokers: bool) -> Iterator[Standing]:
        table = load(jokers)
        # To save memory, one number stands for each line: its strength above its index.
        keys = []
        for index in range(len(self)):
            strength = ranker.evaluate(spelt(self._hand(index)), jokers=bool(jokers))
            keys.append(strength << INDEX_BITS | index)
        keys.sort()

        for position, key in enumerate(keys, 1):
            strength, index = divmod(key, 1 << INDEX_BITS)
            hand = self._hand(index)
            yield Standing(
                position=position,
                hand=spelt(hand),
                plays_as=table.plays_as(hand),
                strength=strength,
                category=Category(table.category(hand)),
                bid=self._bids[index],
                winnings=position * self._bids[index],
            )

    def _hand(self, index: int) -> bytes:
        return bytes(self._hands[CARDS * index : CARDS * (index + 1)])
