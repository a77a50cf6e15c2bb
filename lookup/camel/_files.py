"""Files of hands and bids."""

from array import array
from collections.abc import Iterator

from lookup._base.cards import PRIMES
from lookup._engine import SEPARATOR_BYTES, engine
from lookup._files.chunks import Source
from lookup._files.lines import Reader
from lookup.camel._notation import CARDS, LONGEST_BID, RANK_BYTES, near_hands, read_line
from lookup.camel._table import CamelTable, spelt
from lookup.camel.results import Category, Standing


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

    def standings(self, table: CamelTable) -> Iterator[Standing]:
        hands = [bytes(self.hands[at : at + CARDS]) for at in range(0, len(self.hands), CARDS)]
        strengths = list(map(table.strength, hands))
        weakest_first = sorted(range(len(hands)), key=strengths.__getitem__)
        for position, index in enumerate(weakest_first, 1):
            hand, bid = hands[index], self.bids[index]
            category = Category(table.category(hand))
            names = spelt(hand), table.plays_as(hand)
            yield Standing(position, *names, strengths[index], category, bid, position * bid)


def read_bids(source: Source) -> Bids:
    found = Bids()

    def scan(chunk: str, offset: int) -> tuple[int, int]:
        hands, bids, offset, lines = engine.scan_bids(
            chunk, offset, RANK_BYTES, SEPARATOR_BYTES, LONGEST_BID
        )
        found.hands += hands
        found.bids.frombytes(bids)
        return offset, lines

    for line in Reader(source).read("hand", read_line, near_hands, scan):
        assert line  # the reader drops blank lines
        found.hands += line[0]
        found.bids.append(line[1])
    return found
