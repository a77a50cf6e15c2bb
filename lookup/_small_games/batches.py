"""One field of many hands, in one call."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterator
from itertools import chain, islice, repeat
from typing import TYPE_CHECKING, Any

from lookup._arguments import is_missing, read_integer
from lookup._arrays import integer_view, numpy_of, rows_of, unwrapped, with_integers_restored
from lookup._arrays.output import new_output, read_missing
from lookup._cards import NO_CARD
from lookup._engine import engine
from lookup._errors import InputError, MissingValueError, call_with_context, with_context
from lookup._inputs import is_blank, plain
from lookup._jobs import run_rows
from lookup._tables.outcomes import MAX_PIECES
from lookup._wording import number_text, plural
from lookup.poker._batches.ranking import JOB, NO_HAND
from lookup.poker._batches.reading import ONE_HAND_A_ROW, each_row, unpadded
from lookup.poker._notation import rereadable

if TYPE_CHECKING:
    from lookup._small_games.reading import PieceReader
    from lookup._tables.outcomes import Value

Rows = memoryview | Iterator[Any]  # An array with a row of ids for each hand, or each as written.
NO_ROW = object()


class Batch:
    """Gives each hand its field's value, or for a field of text an index into `_texts`."""

    def __init__(
        self,
        ranker: engine.OutcomeRanker,
        reader: PieceReader,
        outcome_of: Callable[[object, object], int],
        values: list[Value | None],
        field: str,
        missing: object,
    ) -> None:
        """`values` has the field for each outcome, and starts with that of no legal play."""
        self._ranker = ranker
        self._reader = reader
        self._outcome_of = outcome_of
        self._field = field
        self._texts = None
        self._is_flag = type(values[1]) is bool and (missing is None or type(missing) is bool)

        # `_if_blank` is for a row with no hand. It is None if such a row is an error.
        if isinstance(values[1], str):
            self._texts = [missing, *values[1:]]
            self._numbers = array("i", range(len(values)))
            self._if_blank = None if missing is None else 0
        else:
            self._if_blank = read_missing(int(missing) if type(missing) is bool else missing)
            if_illegal = self._if_blank if values[0] is None else values[0]
            self._numbers = array("i", [int(value or 0) for value in (if_illegal, *values[1:])])
        self._allows_illegal = values[0] is not None or missing is not None

    def evaluate(self, rows: object, shared: object, given_pad: object) -> Any:
        pad = None if given_pad is None else self._read_pad(given_pad)
        container = with_integers_restored(unwrapped(rows))
        numpy = numpy_of(container)
        hands = self._read_hands(container)
        for_all, by_row = self._read_shared(shared)

        if isinstance(hands, memoryview) and not isinstance(by_row, Iterator):
            numbers = new_output((len(hands),), as_numpy=numpy is not None)
            self._rank_arrays(hands, for_all, by_row, pad, memoryview(numbers))
        else:
            numbers = self._rank_each(hands, for_all, by_row, pad)

        if self._texts:
            return [self._texts[number] for number in memoryview(numbers)]
        if numpy:
            return numpy.asarray(numbers, bool if self._is_flag else "i")
        return numbers

    def _read_pad(self, given: object) -> int:
        pad = read_integer(given, "an integer for pad")
        if pad in range(256) and self._reader.dealing.code_by_id[pad] != NO_CARD:
            piece = self._reader.dealing.text_of([pad])
            raise InputError(f"the id {pad} could be {piece} or a pad: pad with -1")
        if not -(1 << 63) <= pad < 1 << 63:
            raise InputError(f"expected a pad that fits 64 bits, not {number_text(pad)}")
        return pad

    def _read_hands(self, container: Any) -> Rows:
        ids = integer_view(container, "ids")
        if ids is not None and ids.ndim == 2:
            return ids
        # A roll may be one number, such as 421.
        if ids is not None and not (ids.ndim == 1 and self._reader.dealing.faces):
            raise InputError(ONE_HAND_A_ROW.format(ids.shape))
        return each_row(container)

    def _read_shared(self, given: object) -> tuple[list[int], Rows | None]:
        """The ids that all the rows share; or else those of each row."""
        if given is None:
            return [], None
        shared = with_integers_restored(unwrapped(plain(given)))
        if numpy_of(shared) and shared.ndim == 0:
            shared = shared.item()
        if isinstance(shared, str) or not hasattr(shared, "__iter__"):
            return call_with_context("shared", self._reader.read, shared), None

        size = self._reader.dealing.shared
        ids = integer_view(shared, "ids")
        if ids is not None and ids.ndim == 2:
            return [], ids
        if ids is not None and numpy_of(shared) and size == 1 and ids.ndim == 1 and len(ids) != 1:
            return [], memoryview(shared[:, None])
        items = each_row(shared)
        first_items = list(islice(items, MAX_PIECES + 1))
        if len(first_items) == size and all(map(self._is_one_piece, first_items)):
            return call_with_context("shared", self._reader.read, first_items), None
        return [], chain(first_items, items)

    def _is_one_piece(self, item: object) -> bool:
        if is_missing(item) or (hasattr(item, "__iter__") and not isinstance(item, str)):
            return False
        return len(call_with_context("shared", self._reader.read, item)) == 1

    def _rank_arrays(
        self,
        hands: memoryview,
        for_all: list[int],
        by_row: memoryview | None,
        pad: int | None,
        out: memoryview,
    ) -> None:
        if by_row is not None and len(by_row) != len(hands):
            raise _unequal_counts(f"{plural(len(hands), 'hand')} and {len(by_row)} of those")

        def shared_of(part: slice) -> memoryview | None:
            if by_row is not None:
                return by_row[part]
            return memoryview(bytes(for_all)).cast("B", (1, len(for_all))) if for_all else None

        def rank(part: slice) -> int:
            return engine.rank_outcomes(
                self._ranker,
                hands[part],
                shared_of(part),
                pad,
                self._numbers,
                self._allows_illegal,
                self._if_blank,
                out[part],
            )

        def refuse(row: int) -> None:
            part = slice(row, row + 1)
            shared = for_all if by_row is None else next(rows_of(by_row[part]))
            self._rank_one(next(rows_of(hands[part])), shared, pad)

        run_rows(rank, refuse, (len(hands),), JOB, None)

    def _rank_each(
        self, hands: Rows, for_all: list[int], by_row: Rows | None, pad: int | None
    ) -> array[int]:
        shared_rows = repeat(for_all) if by_row is None else _in_turn(by_row)
        numbers = array("i")
        try:
            for hand in _in_turn(hands):
                shared = next(shared_rows, NO_ROW)
                if shared is NO_ROW:
                    raise _unequal_counts("none for this hand")
                numbers.append(self._rank_one(hand, shared, pad))
        except (InputError, TypeError) as error:
            raise with_context(error, f"row {len(numbers)}", len(numbers)) from None
        if by_row is not None and next(shared_rows, NO_ROW) is not NO_ROW:
            raise _unequal_counts(f"more of those than the {plural(len(numbers), 'hand')}")
        return numbers

    def _rank_one(self, hand: Any, shared: object, pad: int | None) -> int:
        outcome: int | None = self._ranker.read_outcome(hand, shared)
        if outcome is None:
            hand = unpadded(pad, rereadable(hand))
            if is_blank(hand):
                if self._if_blank is None:
                    raise MissingValueError(NO_HAND)
                return self._if_blank
            outcome = self._outcome_of(hand, unpadded(pad, shared))
        if outcome == 0 and not self._allows_illegal:
            problem = f"the hand is no legal play, and so has no {self._field}"
            raise InputError(f"{problem}; missing= gives such a row a value")
        return self._numbers[outcome]


def _in_turn(rows: Rows) -> Iterator[Any]:
    return rows_of(rows) if isinstance(rows, memoryview) else rows


def _unequal_counts(found: str) -> InputError:
    return InputError(f"expected one `shared` for all, or one for each hand; found {found}")
