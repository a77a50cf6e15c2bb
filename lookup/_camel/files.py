"""Files of hands and bids."""

from array import array
from collections.abc import Iterator

from lookup._camel.notation import CARDS, LONGEST_BID, RANK_BYTES, near_hands, read_line
from lookup._camel.table import CamelTable
from lookup._engine import engine
from lookup._reading.chunks import Source
from lookup._reading.lines import Reader, Watcher
from lookup._reading.words import SEPARATOR_BYTES
from lookup._tables.keys import PRIMES


class Bids:
    """A whole file, in its order, at 13 bytes a line."""

    def __init__(self) -> None:
        self.hands = bytearray()
        self.bids = array("Q")

    def winnings(self, table: CamelTable) -> int:
        parts = engine.sum_winnings(
            self.hands, self.bids, table.hash, table.types, bytes(PRIMES), table.digits
        )
        return sum(part << 32 * place for place, part in enumerate(parts))

    def weakest_first(self, table: CamelTable) -> Iterator[tuple[bytes, int]]:
        def hand(index: int) -> bytes:
            return bytes(self.hands[CARDS * index : CARDS * (index + 1)])

        for index in sorted(range(len(self.bids)), key=lambda index: table.strength(hand(index))):
            yield hand(index), self.bids[index]


def read_bids(source: Source, watcher: Watcher | None = None) -> Bids:
    found = Bids()

    def scan(chunk: bytes, offset: int) -> tuple[int, int]:
        hands, bids, offset, lines = engine.scan_bids(
            chunk, offset, RANK_BYTES, SEPARATOR_BYTES, LONGEST_BID
        )
        found.hands += hands
        found.bids.frombytes(bids)
        return offset, lines

    for line in Reader(source, watcher).read("hand", read_line, near_hands, scan):
        assert line  # the reader drops blank lines
        found.hands += line[0]
        found.bids.append(line[1])
    return found
