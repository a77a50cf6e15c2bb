"""Checking the fields that a judge gives, and numbering its different answers.

An *answer* is a key and the values of the fields. Answers are numbered as they are met, and are
sorted into outcomes once all are known.
"""

import keyword
import re
import reprlib
from bisect import bisect_left
from collections.abc import Hashable, Mapping
from functools import cmp_to_key
from numbers import Integral
from typing import Any, Generic, NamedTuple

from lookup._arrays.output import INT32
from lookup._errors import InputError
from lookup._tables.outcomes import RESERVED_FIELDS, Value, is_field_name
from lookup._wording import word_list
from tablegen._builders.judging import Hand, Judge, read_key
from tablegen._builders.ordering import KeyOrder
from tablegen._rules.verdicts import Key

NOT_DEALT = 0  # This marks a cell that no deal reaches.
NO_PLAY = 1
MOST_OUTCOMES = 0xFFFF - NO_PLAY
USABLE_TEXT = re.compile(r"[^\0\ud800-\udfff]*")  # A table holds UTF-8, up to a zero byte.


class StoredOutcome(NamedTuple):
    strength: int
    values: tuple[Value, ...]


class AnswerBook(Generic[Hand]):
    def __init__(self, judge: Judge[Hand]) -> None:
        self.field_types: dict[str, type] = {}
        self._judge = judge
        self._first_hand: Hand | None = None  # This is the first that was a legal play.
        self._names: list[str] = []  # These are all the names that it had, `key` included.
        # Each different key has an index, by which it and the first hand that had it are found.
        self._keys: dict[int, Key] = {}
        self._hands: dict[int, Hand] = {}
        by_index: Judge[int] = Judge(
            judge.game, self._keys.get, lambda index: judge.show(self._hands[index])
        )
        self._order = KeyOrder(by_index, self._keys)
        self._rising_indexes: list[int] = []
        self._numbers: dict[tuple[int, tuple[Value, ...]], int] = {}
        self._numbers_by_verdict: dict[Hashable, int] = {}

    def number(self, hand: Hand, verdict: Any) -> int:
        """Return the number of a verdict's answer. Each different verdict is checked only once."""
        if verdict is None:
            return NO_PLAY
        if not isinstance(verdict, dict | Mapping):
            problem = f"gave {reprlib.repr(verdict)} for {self._judge.show(hand)}"
            raise self._judge.fault(f"{problem}: expected a dict of fields, or None", hand)

        # The types count too, since 1 equals both True and 1.0.
        signature = (*verdict.items(), *map(type, verdict.values()))
        try:
            return self._numbers_by_verdict[signature]
        except (KeyError, TypeError):
            number = self._number_new_verdict(hand, verdict)
        if _is_plain(tuple(verdict.values())):
            self._numbers_by_verdict[signature] = number
        return number

    def sort_into_outcomes(self) -> tuple[list[StoredOutcome], list[int]]:
        """Return the outcomes, weakest first, and the place from 1 of each numbered answer."""
        if not self._numbers:
            raise InputError(f"the judge of {self._judge.game} gave None for every hand")
        tiers = self._order.tiers()
        self._order.refuse_contradictions(tiers)
        strengths = {index: strength for strength, tier in enumerate(tiers, 1) for index in tier}

        answers = [StoredOutcome(strengths[index], values) for index, values in self._numbers]
        outcomes = sorted(set(answers))
        places = {outcome: place for place, outcome in enumerate(outcomes, 1)}
        # The first two numbers are NOT_DEALT and NO_PLAY, and both become outcome 0.
        return outcomes, [0, 0, *[places[answer] for answer in answers]]

    def _number_new_verdict(self, hand: Hand, verdict: Mapping[str, object]) -> int:
        if self._first_hand is None:
            self._adopt_fields(hand, verdict)
        elif verdict.keys() != set(self._names):
            first = f"{_listed(self._names)} for {self._judge.show(self._first_hand)}"
            second = f"{_listed(verdict)} for {self._judge.show(hand)}"
            problem = f"gave the fields {first}, but {second}: expected the same for every hand"
            raise self._judge.fault(problem, hand)

        values = tuple([self._read_value(hand, name, verdict[name]) for name in self.field_types])
        # With neither a key nor points, all hands tie.
        key = verdict.get("key", verdict.get("points", 0))
        answer = (self._index_of_key(hand, key), values)
        if answer not in self._numbers and len(self._numbers) == MOST_OUTCOMES:
            self._order.refuse_contradictions(self._order.tiers())
            problem = (
                f"gave over {MOST_OUTCOMES:,} different answers, which is all that a table holds"
            )
            raise self._judge.fault(f"{problem}: give fewer fields, or a coarser key", hand)
        return self._numbers.setdefault(answer, NO_PLAY + 1 + len(self._numbers))

    def _adopt_fields(self, hand: Hand, verdict: Mapping[str, object]) -> None:
        for name in verdict:
            if not isinstance(name, str) or not is_field_name(name) or keyword.iskeyword(name):
                others = word_list([*RESERVED_FIELDS, "a keyword"])
                expected = f"an identifier in ASCII that starts with a letter, and is not {others}"
                raise self._judge.fault(
                    f"gave a field {reprlib.repr(name)}: expected {expected}", hand
                )
        self._first_hand = hand
        self._names = list(verdict)
        for name in self._names:
            if name != "key":
                self.field_types[name] = type(self._plain_value(hand, name, verdict[name]))

    def _read_value(self, hand: Hand, name: str, given: object) -> Value:
        value = self._plain_value(hand, name, given)
        if type(value) is not self.field_types[name]:
            assert self._first_hand is not None
            earlier = f"{self.field_types[name].__name__} for {self._judge.show(self._first_hand)}"
            problem = (
                f"gave {name} as {earlier}, but {reprlib.repr(given)} for {self._judge.show(hand)}"
            )
            raise self._judge.fault(f"{problem}: expected one type for every hand", hand)
        return value

    def _plain_value(self, hand: Hand, name: str, value: object) -> Value:
        """NumPy's values and the members of enums become plain ones."""
        if type(value).__name__ in ("bool", "bool_"):
            return bool(value)
        if isinstance(value, str) and USABLE_TEXT.fullmatch(value):
            return str.__str__(value)
        if isinstance(value, Integral) and int(value) in INT32:
            return int(value)
        problem = f"gave {reprlib.repr(value)} as the {name} of {self._judge.show(hand)}"
        expected = "a whole number of 32 bits, a boolean, or text with no zero byte"
        raise self._judge.fault(f"{problem}: expected {expected}", hand)

    def _index_of_key(self, hand: Hand, key: Key) -> int:
        """A key need not be hashable, so it is looked for among the others in their order."""
        index = len(self._keys)
        self._keys[index] = read_key(self._judge, hand, key)
        self._hands[index] = hand
        by_key = cmp_to_key(self._order.compare)
        rising = self._rising_indexes
        place = bisect_left(rising, by_key(index), key=by_key)
        if place < len(rising) and self._order.compare(rising[place], index) == 0:
            del self._keys[index]
            return rising[place]
        rising.insert(place, index)
        return index


def _is_plain(value: object) -> bool:
    """Return whether a value is hashed by its contents, which cannot change."""
    if isinstance(value, tuple):
        return all(map(_is_plain, value))
    return isinstance(value, int | float | str)


def _listed(names: Mapping[str, object] | list[str]) -> str:
    return reprlib.repr(list(names))
