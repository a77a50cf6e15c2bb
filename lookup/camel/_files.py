"""Files of hands and bids."""

import re
from array import array
from collections.abc import Iterator
from itertools import groupby

from lookup._engine import SEPARATOR_BYTES, engine
from lookup._errors import InputError, quote
from lookup._files.chunks import Source
from lookup._files.format import Format
from lookup._files.headers import Header, keys_in
from lookup._files.lines import Reader
from lookup._support.iterables import refuse_unordered
from lookup._support.words import is_near, split_words
from lookup._tables.camel import CamelTable, spelt
from lookup.camel._notation import CARDS, LETTERS, LONGEST_BID, RANK_BYTES, read_line
from lookup.camel._table import ranker
from lookup.camel.results import Category, Standing

COLUMNS = ("hand", "hands", "cards"), ("bid", "bids", "bet")


class Bids:
    """A whole file, in its order, at 13 bytes a line."""

    def __init__(self, source: Source) -> None:
        refuse_unordered(source, "lines in the order that breaks ties")
        self.hands = bytearray()
        self.bids = array("Q")
        for hands, bids in Reader(source, BidFormat()).batches():
            self.hands += hands
            self.bids.frombytes(bids)

    def winnings(self, table: CamelTable) -> int:
        parts = engine.sum_winnings(self.hands, self.bids, table.arrays)
        return sum(part << 32 * place for place, part in enumerate(parts))

    def standings(self, table: CamelTable, jokers: bool) -> Iterator[Standing]:
        hands = [bytes(self.hands[at : at + CARDS]) for at in range(0, len(self.hands), CARDS)]
        strengths = [ranker.evaluate(spelt(hand), jokers=jokers) for hand in hands]
        weakest_first = sorted(range(len(hands)), key=strengths.__getitem__)
        for position, index in enumerate(weakest_first, 1):
            hand, bid = hands[index], self.bids[index]
            category = Category(table.category(hand))
            names = spelt(hand), table.plays_as(hand)
            yield Standing(position, *names, strengths[index], category, bid, position * bid)


def hands_in(source: Source) -> Iterator[str]:
    """Of a file in which the bids may be left out."""
    for hands, _ in Reader(source, BidFormat(needs_bids=False)).batches():
        yield from (spelt(hands[at : at + CARDS]) for at in range(0, len(hands), CARDS))


class BidFormat(Format[tuple[bytes, ...]]):
    """A batch is the ranks of some hands and their 64-bit bids, or empty."""

    noun = "hand"
    header_help = "name its columns 'hand' and 'bid'"
    ends_in_number = True

    def __init__(self, needs_bids: bool = True) -> None:
        self._needs_bids = needs_bids
        self._hand_first, self._has_columns = True, False

    def resembles(self, line: str) -> bool:
        words, has_digit = split_words(line), any(map(str.isdigit, line))
        parts = re.findall(r"[^\W_]+", line)
        for word in words + parts * has_digit:
            exact = len(word) == CARDS and not word.strip(LETTERS)
            if exact or (is_near(word, LETTERS, CARDS) and (has_digit or word.isupper())):
                return True
        runs = groupby(parts, lambda part: not part.replace("10", "T").strip(LETTERS))
        if has_digit and any(cards and len("".join(run)) > CARDS for cards, run in runs):
            return True
        if len(parts) >= CARDS and sum(len(part) == 1 and part in LETTERS for part in parts) >= 4:
            return True
        # In the shape of a hand and a bid, a line is suspect on less.
        first = words[0] if words else ""
        shaped = len(words) <= 2 and first.isalnum() and words[-1][-1].isdigit()
        cards = sum(char in LETTERS for char in first)
        return shaped and (cards >= 3 or (len(first) == CARDS and first.isupper()))

    def is_fragment(self, text: str) -> bool:
        return "".join(split_words(text)[:2]).isdigit() and len(split_words(text)) == 1

    def knows(self, key: str) -> bool:
        return any(key in names for names in COLUMNS)

    def columns(self, header: Header, cells: list[str] | None) -> list[list[int]] | None:
        if header.may_be_prose and not cells:
            return None
        groups = [[at for at, key in enumerate(header.keys) if key in names] for names in COLUMNS]
        for group, names in zip(groups, COLUMNS, strict=True):
            exact = [at for at in group if header.keys[at] == names[0]]
            group[:] = exact or group
            if len(group) > 1:
                raise InputError(f"the header {quote(header.text)} has two columns of {names[1]}")
        if groups[0] and not self._needs_bids:
            self._has_columns, self.ends_in_number = True, False
            return groups[:1]
        if len(header.names) == 2 and not header.may_be_prose:
            # One name is enough to tell which of two columns is which.
            groups = [groups[0] or [1 - groups[1][0]], groups[1] or [1 - groups[0][0]]]
        self._hand_first = groups[0] < groups[1]
        self._has_columns = all(groups)
        return groups if self._has_columns else None

    def heed(self, above: dict[str, int], first: str) -> None:
        """Only a line such as `23456 34567` can be read both ways. Others fail by themselves."""
        words = split_words(first)
        if len(words) != 2 or not all(re.fullmatch(f"[2-9]{{{CARDS}}}", each) for each in words):
            return
        for text, line in above.items():
            named = next(key for key in keys_in(text) if self.knows(key))
            if named in COLUMNS[1] and not self._has_columns:
                raise InputError(
                    f"{quote(text)} may put the bid first, or be a remark on a file with the hand "
                    f"first: reword the remark, or write the header 'bid,hand'",
                    line=line,
                )

    def needs_no_cells(self, line: str) -> bool:
        return self._hand_first and len(split_words(line)) == 2 and not re.search("[,;\t|]", line)

    def scan(self, chunk: str, offset: int, line: int) -> tuple[tuple[bytes, ...], int, int]:
        hands, bids, offset, lines = engine.scan_bids(
            chunk, offset, RANK_BYTES, SEPARATOR_BYTES, LONGEST_BID
        )
        return (hands, bids) if hands else (), offset, lines

    def parse(self, text: str, line: int) -> Iterator[tuple[bytes, ...]]:
        if not self._needs_bids and len(split_words(text[:100])) == 1:
            text += " 0"
        if found := read_line(text):
            yield found[0], array("Q", found[1:]).tobytes()
