"""Files of hands and bids."""

import re
from array import array
from collections.abc import Iterator
from itertools import groupby, islice
from operator import itemgetter

from lookup._engine import SEPARATOR_BYTES, engine
from lookup._errors import InputError
from lookup._files import Columns, Format, Header, key_of, without_decimals
from lookup._inputs import each_word, is_near, split_words
from lookup._lines import Lines, Source
from lookup._tables.camel import spelt
from lookup._wording import bad_token, quote
from lookup.camel._table import CARDS, LETTERS, RANK_BYTES, load, ranker, read_ranks
from lookup.camel.results import Category, Standing

Batch = tuple[bytes, bytes]  # the ranks of some hands, and their 64-bit bids

HAND, BID = range(2)
LONGEST_BID = 18
# Kinds of cell to the right of a bid, which may be the end of a number such as 1,500.
NEIGHBOURS = {
    "thousand": "000",
    "padded": "0[0-9]{2}",
    "three digits": "[1-9][0-9]{2}",
    "shorter": "[0-9]{1,2}",
    "number": "[-0-9.]+",
    "text": '(?![-0-9.]+(?![^,"\r\n]))[^,"#\r\n]*',
}
UNLIKE = ("thousand",) * 2, ("three digits", "text"), ("padded", "text"), ("padded", "shorter")


class Bids:
    """A whole file, in its order, at 13 bytes a line."""

    def __init__(self, source: Source, columns: Columns) -> None:
        self.hands, self.bids = bytearray(), array("Q")
        for hands, bids in BidFormat().read(source, columns):
            self.hands += hands
            self.bids.frombytes(bids)

    def winnings(self, jokers: bool) -> int:
        parts = engine.sum_winnings(self.hands, self.bids, load(jokers))
        return sum(part << 32 * place for place, part in enumerate(parts))

    def standings(self, jokers: bool) -> Iterator[Standing]:
        """Only one number a line is held, its strength above its place in the file."""
        table, jokers, hands = load(jokers), bool(jokers), spelt(bytes(self.hands))
        starts = range(0, len(hands), CARDS)
        keys = (ranker.evaluate(hands[at : at + CARDS], jokers=jokers) << 40 | at for at in starts)
        for position, key in enumerate(sorted(keys), 1):
            strength, at = divmod(key, 1 << 40)
            hand, bid = bytes(self.hands[at : at + CARDS]), self.bids[at // CARDS]
            yield Standing(
                position=position,
                hand=spelt(hand),
                plays_as=table.plays_as(hand),
                strength=strength,
                category=Category(table.category(hand)),
                bid=bid,
                winnings=position * bid,
            )


def hands_in(source: Source, columns: Columns) -> Iterator[str]:
    """Of a file in which the bids may be left out."""
    for hands, _ in BidFormat(needs_bids=False).read(source, columns):
        yield from (spelt(hands[at : at + CARDS]) for at in range(0, len(hands), CARDS))


class BidFormat(Format):
    noun, usual_header = "hand", "id,hand,bid"
    names = "hands?|cards", "bids?|bet"

    def __init__(self, needs_bids: bool = True) -> None:
        self._needs_bids = needs_bids
        self.needs_order = "lines in the order that breaks ties" * needs_bids
        self._neighbours: dict[str, str] = {}  # of each kind that was met, the bid and that cell

    def holds_data(self, line: str) -> bool:
        words, has_digit = split_words(line), any(map(str.isdigit, line))
        parts = re.findall(r"[^\W_]+", line)
        for word in words + parts * has_digit:
            exact = len(word) == CARDS and not word.strip(LETTERS)
            if exact or (is_near(word, LETTERS, CARDS) and (has_digit or word.isupper())):
                return True
        runs = groupby(parts, lambda part: not part.replace("10", "T").strip(LETTERS))
        if has_digit and any(cards and len("".join(run)) >= CARDS for cards, run in runs):
            return True
        # In the shape of a hand and a bid, a line is suspect on less.
        first = words[0] if words else ""
        shaped = len(words) <= 2 and first.isalnum() and words[-1][-1].isdigit()
        cards = sum(char in LETTERS for char in first)
        return shaped and (cards >= 3 or (len(first) == CARDS and first.isupper()))

    def is_out_of_order(self, text: str) -> bool:
        parts = self.mentions(text)
        return parts != sorted(parts)

    def lacks(self, header: Header, row: str) -> list[str]:
        needed = ["the hand", "the bid"][: 1 + self._needs_bids]
        return [name for part, name in enumerate(needed) if part not in header.parts]

    def obey(self, header: Header, cells: list[str]) -> None:
        for part, name in enumerate(("hand", "bid")):
            own = [at for at, each in enumerate(header.parts) if each == part]
            chosen = [at for at in own if key_of(header.names[at]) == name] or own
            if len(chosen) > 1:
                raise self.unclear(f"the header {quote(header.text)} has two columns of {name}s")
            for at in set(own).difference(chosen * (self._needs_bids or part == HAND or not cells)):
                header.parts[at] = None
        self.header, self._neighbours = header, {}

    def scan(self, lines: Lines, last_row: str) -> Batch | None:
        header = self.header
        if header and header.row_delimiter:
            return self._scan_cells(header, lines) if BID in header.parts else None
        if header and header.named[0] == BID:
            return None
        spelling = RANK_BYTES, SEPARATOR_BYTES, LONGEST_BID
        hands, bids, lines.offset, taken = engine.scan_bids(lines.at_hand, *spelling)
        lines.number += taken
        return (hands, bids) if hands else None

    def _scan_cells(self, header: Header, lines: Lines) -> Batch | None:
        hand, bid = header.parts.index(HAND), header.parts.index(BID)
        patterns = {hand: f"[{LETTERS}]{{{CARDS}}}", bid: f"[0-9]{{1,{LONGEST_BID}}}(?:\\.0)?"}
        if self._neighbours:  # a new kind of neighbour is left to `_check_neighbour`
            kinds = NEIGHBOURS.keys() - self._neighbours.keys() - {"number", "text"}
            new = "|".join(map(NEIGHBOURS.__getitem__, kinds))
            met = "|".join(map(NEIGHBOURS.__getitem__, self._neighbours))
            patterns[bid + 1] = f'(?!(?:{new or "(?!)"})[,"\r\n])(?:{met})'
        rows = header.plain_rows(lines, patterns)
        hands = "".join(map(itemgetter(hand), rows)).encode().translate(RANK_BYTES)
        bids = " ".join(map(itemgetter(bid), rows)).replace(".0", "").split()
        return (hands, array("Q", map(int, bids)).tobytes()) if rows else None

    def read_line(self, text: str, line: int) -> list[Batch]:
        if not self._needs_bids and len(split_words(text[:100])) == 1:
            text += " 0"
        elif self.header and self.header.named[0] == BID:
            text = " ".join(reversed(split_words(text[:100])))
        return _read_bid(text)

    def read_cells(self, header: Header, cells: list[str], line: int) -> list[Batch]:
        hand = cells[header.parts.index(HAND)]
        if len(split_words(hand)) != 1:
            raise bad_token(hand, f"is not a hand: expected {CARDS} cards")
        if BID not in header.parts:
            return _read_bid(f"{hand} 0")
        bid = header.parts.index(BID)
        if header.row_delimiter == "," and header.parts[bid + 1 : bid + 2] == [None]:
            self._check_neighbour(cells[bid], cells[bid + 1], header.names[bid + 1])
        return _read_bid(f"{hand} {cells[bid]}")

    def _check_neighbour(self, bid: str, cell: str, name: str) -> None:
        """Three digits are a cell of their own only where the rest of that column is like them."""
        met = self._neighbours
        kind = next((kind for kind, own in NEIGHBOURS.items() if re.fullmatch(own, cell)), "text")
        if len(cell) != 3 or kind in ("number", "text") or re.fullmatch("[1-9][0-9]{0,2}", bid):
            met.setdefault(kind, f"{bid},{cell}")
        for doubt in (met[one] for one, other in UNLIKE if one in met and other in met):
            first, _, rest = doubt.partition(",")
            both = f"the number {first}{rest}, or {first} and a cell of the column {quote(name)}"
            advice = "write numbers without commas, or put semicolons between the cells"
            raise bad_token(doubt, f"may be {both}: {advice}")


def _read_bid(line: str) -> list[Batch]:
    if not (words := list(islice(each_word(without_decimals(line)), 3))):
        return []
    hand = read_ranks(words[0])
    if len(words) == 1:
        raise InputError(f"expected a bid after the hand {quote(words[0])}", token=words[0])
    bid = words[1]
    if not (bid.isascii() and bid.isdigit()):
        raise bad_token(bid, "is not a bid: expected a whole number")
    if len(bid) > LONGEST_BID:
        problem = f"the bid {quote(bid)} has {len(bid)} digits; the limit is {LONGEST_BID}"
        raise InputError(problem, token=bid)
    if len(words) > 2:
        problem = f"expected only a hand and a bid, but {quote(words[2])} follows {quote(bid)}"
        raise InputError(problem, token=words[2])
    return [(hand, array("Q", [int(bid)]).tobytes())]
