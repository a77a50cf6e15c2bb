"""From text or a dict to a `Range`, remembering the last few."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache

from lookup._errors import InputError
from lookup.poker._ranges.grammar import read_parts
from lookup.poker._ranges.mappings import read_mapping
from lookup.poker._ranges.parts import Vocabulary, pack_parts
from lookup.poker._ranges.weighted import ANY_CARDS, EMPTY, Range
from lookup.poker._spec import Spec

LONGEST_KNOWN_TEXT = 1 << 15


class Reader(Vocabulary):
    """One game's ranges. It remembers the last few, by their text or their items."""

    def __init__(self, spec: Spec) -> None:
        if not spec.range_size:
            raise InputError(f"ranges cannot be used in {spec.title}: expected cards, or 'random'")
        super().__init__(spec.deck, spec.range_size)
        # A range of Omaha may take megabytes.
        self._remembered = lru_cache(256 if self.size == 2 else 8)(self._read)

    def read(self, written: str | Mapping[object, object]) -> Range:
        if isinstance(written, str):
            if len(written) < LONGEST_KNOWN_TEXT:
                return self._remembered(written)
            return self._read(written)
        copy = dict(written)  # which another thread cannot change
        keys = tuple(copy)
        weights = tuple(copy.values())
        if set(map(type, weights)) <= {float, int}:  # these never change
            return self._remembered(keys, weights)
        return self._read(keys, weights)

    def _read(self, written: str | tuple[object, ...], values: tuple[object, ...] = ()) -> Range:
        """`written` is text, or else the keys of a dict that has these values."""
        if isinstance(written, str):
            hands, weights = pack_parts(read_parts(self, written))
        else:
            hands, weights = read_mapping(self, written, values)
        found = Range(hands, weights, 0, 0).within(ANY_CARDS)
        if not found.hands:
            raise InputError(EMPTY)
        return found
