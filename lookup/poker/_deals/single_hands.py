"""Files with one hand a row."""

import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from lookup._errors import InputError, listed, quote
from lookup._files.columns import CELL
from lookup._files.format import Format
from lookup._files.headers import Header
from lookup._support.words import each_word, split_words
from lookup.poker._deals.roles import count_cards
from lookup.poker._deals.titles import resembles_deal
from lookup.poker._spec import Spec

if TYPE_CHECKING:
    from lookup.poker.results import Hand

HELD = re.compile(r"(?:(?:hole|pocket|hero|player|hand)(?:hand|cards?|c)?|cards?|c)\d?")
SHARED = re.compile(r"(?:board|community|flop|turn|river)(?:cards?|c)?\d?")
RESULT = re.compile("best|result")  # such a column repeats some of the cards


class HandFormat(Format[list[tuple[str, "Hand"]]]):
    """A batch is hands as they were written, each with its description."""

    noun = "hand"
    header_help = "name its columns of cards 'hand' or 'card1', 'card2' and so on, and 'board'"

    def __init__(self, spec: Spec, describe: Callable[[Any, Any], "Hand"], board: str) -> None:
        self._spec, self._describe, self._board = spec, describe, board

    def resembles(self, line: str) -> bool:
        return resembles_deal(line) or count_cards(line) > 0

    def is_fragment(self, text: str) -> bool:
        return 0 < count_cards(text) < self._spec.total_sizes[-1]

    def knows(self, key: str) -> bool:
        return bool(HELD.fullmatch(key) or SHARED.fullmatch(key))

    def columns(self, header: Header, cells: list[str] | None) -> list[list[int]] | None:
        if not cells:
            return None
        keys, counts = header.keys, list(map(count_cards, cells))

        def has_cards(at: int) -> bool:
            """A column named `hand` may hold a category. `card3` can only hold a card."""
            numbered = re.fullmatch(r"(?!player|hand)\D+\d", keys[at])
            return bool(counts[at] or numbered or not cells[at].strip())

        held, shared = (
            [at for at, key in enumerate(keys) if name.fullmatch(key) and has_cards(at)]
            for name in (HELD, SHARED)
        )
        others = [at for at, key in enumerate(keys) if at not in held + shared and counts[at]]
        others = [at for at in others if not RESULT.search(keys[at])]
        whole = [at for at in held if counts[at] > 1]
        if header.may_be_prose and (others or not held):
            return None
        if len(whole) > 1 or any(keys[at] for at in others):
            names = listed((quote(header.names[at]) for at in sorted(whole + others)), "and")
            raise InputError(
                f"the cards under {names} may be one hand, or several: {self.header_help}; "
                "for deals of two players, use `handrank poker`"
            )
        if shared and self._board:
            raise InputError(f"there is a column {quote(header.names[shared[0]])}, and --board too")
        return [sorted(held + others), shared] if held else None

    def scan(self, chunk: str, offset: int, line: int) -> tuple[list[tuple[str, "Hand"]], int, int]:
        return [], offset, 0

    def parse(self, text: str, line: int) -> Iterator[list[tuple[str, "Hand"]]]:
        held, _, shared = text.partition(CELL)
        if any(each_word(text)):
            hand = self._describe(held, shared or self._board)
            yield [(" ".join(split_words(text)), hand)]
