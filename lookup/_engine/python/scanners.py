"""The loops over files. A scanner may stop at any line and leave it to the parser. This
engine's take only rows of deals that follow a template."""

from array import array
from collections.abc import Sequence

from lookup._cards import NO_CARD, product_of
from lookup._engine.protocol import CamelArrays
from lookup._engine.python.ranking import Ranker
from lookup._engine.python.templates import compile_templates

WholeLines = tuple[bytes, int, int]  # Padded text, and where some whole lines start and end in it.
CAMEL_CARDS = 5


def scan_deals(
    ranker: Ranker,
    lines: WholeLines,
    line: int,
    size: int,
    steps: bytes | None,
    columns: object,
    pending: bytes,
) -> tuple[bytes, bytes, int, int, int]:
    """Read the lines after the one numbered `line`, as long as each is blank, follows one of the
    templates in `steps`, or can be read by the `columns`. With no steps, line breaks mean nothing.

    Returns `pending` and then the new ids; the 64-bit line number of each whole deal; how many
    unfinished deals it skipped; where it stopped; and the number of the last line that it took.
    """
    text, start, end = lines
    templates = compile_templates(steps) if steps else []
    ids_by_letters = ranker.ids_by_letters
    ids = bytearray(pending)
    first_line = line + 1
    while start < end:
        for pattern, in_order in templates:
            match = pattern.match(text, start, end)
            if match:
                deal = [ids_by_letters.get(card, NO_CARD) for card in in_order(match.groups())]
                break
        else:
            break
        if NO_CARD in deal or len(set(deal)) < size:
            break
        ids.extend(deal)
        start = match.end()
        line += 1
    return bytes(ids), array("Q", range(first_line, line + 1)).tobytes(), 0, start, line


def scan_bids(
    lines: WholeLines, ranks: bytes, separators: bytes, longest_bid: int
) -> tuple[bytes, bytes, int, int]:
    """Read plain lines of Camel Cards. Returns their ranks; their 64-bit bids; where it stopped;
    and how many lines it took."""
    _, start, _ = lines
    return b"", b"", start, 0


def sum_winnings(
    hands: bytes | bytearray, bids: Sequence[int], table: CamelArrays
) -> tuple[int, int, int]:
    """The total winnings of hands of five ranks each, in three parts worth 1, 2^32 and 2^64."""

    def strength(line: int) -> list[int]:
        hand = hands[CAMEL_CARDS * line : CAMEL_CARDS * (line + 1)]
        hand_type = table.types[table.hash.slot(product_of(hand))]
        return [hand_type, *map(table.digits.__getitem__, hand)]

    weakest_first = sorted(range(len(bids)), key=strength)
    total = sum(position * bids[line] for position, line in enumerate(weakest_first, 1))
    return total, 0, 0
