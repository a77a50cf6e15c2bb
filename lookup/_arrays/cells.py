"""Columns of text, with each distinct cell listed once, so that it need be read only once.

None of the libraries of frames is imported, so their values are typed as `Any`.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from lookup._arguments import is_missing
from lookup._arrays.containers import DEEPEST_LIST, unwrapped
from lookup._arrays.labels import without_index
from lookup._arrays.views import numpy_in_use, numpy_of

if TYPE_CHECKING:
    from lookup._hints import Integers


class Column(NamedTuple):
    """A column's cells, most of which are listed once however many rows hold them."""

    cells: Sequence[object]
    places: Integers  # for each row, the place of its cell among `cells`

    def cell_in(self, row: int) -> object:
        return self.cells[self.places[row]]


def is_frame(value: object) -> bool:
    return hasattr(type(value), "columns")


def holds_text(value: Any) -> bool:
    """Whether the first item that is not missing is text, in a frame, an array or nested lists."""
    is_table = is_frame(value) or (numpy_of(value) and value.ndim == 2 and value.dtype.kind == "O")
    if is_table and not len(value):
        return True  # It has no items, and an array of ids could not have its shape.
    return isinstance(_first_item(value, DEEPEST_LIST), str)


def columns_of(frame: Any) -> list[Column]:
    """The columns of a frame of pandas, polars or pyarrow."""
    return [_read_column(column) for column in _own_columns(frame)]


def column_of(cells: Sequence[object]) -> Column:
    """Python's values as a column. Only texts are compared, since 1 equals True."""
    numpy = numpy_in_use()
    distinct: list[object] = []
    place_by_key: dict[object, int] = {}
    places = []
    for cell in cells:
        key = cell if isinstance(cell, str) else id(cell)
        place = place_by_key.get(key)
        if place is None:
            place = len(distinct)
            place_by_key[key] = place
            distinct.append(cell)
        places.append(place)
    return Column(distinct, numpy.array(places, numpy.intp))


def _first_item(value: Any, depth: int) -> object:
    """None if every item is missing. An iterator counts as an item, since looking would use it."""
    if numpy_of(value) and value.dtype.kind != "O":
        return "" if value.dtype.kind in "UT" else 0  # NumPy's two kinds of text, or numbers
    if hasattr(value, "as_py"):
        value = value.as_py()
    is_array = hasattr(value, "__array__") and getattr(value, "ndim", 1) > 0
    if depth < 0 or not (is_array or isinstance(value, list | tuple)):
        return None if is_missing(value) else value
    if is_frame(value):
        value = _own_columns(value)
    elif not hasattr(value, "__iter__"):
        value = unwrapped(value)

    for part in value:
        item = _first_item(part, depth - 1)
        if item is not None:
            return item
    return None


def _own_columns(frame: Any) -> list[Any]:
    frame = without_index(frame)
    if hasattr(frame, "iloc"):
        return [column for _, column in frame.items()]
    if hasattr(frame, "get_columns"):
        return list(frame.get_columns())
    return list(frame.columns)


def _read_column(column: Any) -> Column:
    """Each library finds its own distinct texts, without making a Python string for every row."""
    if isinstance(_first_item(column, depth=0), str):
        if hasattr(column, "iloc"):
            return _from_pandas(column)
        if hasattr(column, "has_nulls") and str(column.dtype) != "Object":
            return _from_polars(column)
        if hasattr(column, "to_pylist"):
            return _from_arrow(column)
    return column_of(unwrapped(column).tolist())


def _from_pandas(column: Any) -> Column:
    try:
        places, texts = column.factorize()
    except TypeError:  # A column of objects has a list among its texts.
        return column_of(column.tolist())
    # A missing cell has the place -1, which is that of the last cell.
    return Column([*texts.to_numpy(object).tolist(), ""], places)


def _from_polars(column: Any) -> Column:
    texts = column.cast(str).fill_null("")
    distinct = texts.unique()
    places = texts.replace_strict(distinct, numpy_in_use().arange(len(distinct)))
    return Column(distinct.to_list(), places.to_numpy())


def _from_arrow(column: Any) -> Column:
    if hasattr(column.type, "index_type"):  # a dictionary, whose chunks may number texts apart
        column = column.cast(column.type.value_type)
    texts = column.cast("large_string").fill_null("")
    if hasattr(texts, "chunks"):
        texts = texts.combine_chunks()
    encoded = texts.dictionary_encode()
    return Column(encoded.dictionary.to_pylist(), encoded.indices.to_numpy())
