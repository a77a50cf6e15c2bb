"""Other libraries' frames and columns, as NumPy arrays that have lost nothing.

The libraries' own conversions drop masks, give a dictionary's null another row's value, and turn
booleans into integers. Here a *gap*, or missing value, becomes None, and a boolean stays one.
None of those libraries is imported, so their values are typed as `Any`.
"""

from collections.abc import Sequence
from typing import Any

from lookup._arrays.labels import check_in_order, without_index
from lookup._arrays.views import import_numpy, numpy_of

DEEPEST_LIST = 3  # deals, players and cards


def unwrapped(value: Any) -> Any:
    """The NumPy array that a frame, a column or a masked array holds; anything else as it is."""
    if not hasattr(value, "__array__") or isinstance(value, str):
        return value
    if numpy_of(value):
        return _from_masked(value) if hasattr(value, "mask") else value
    if hasattr(type(value), "columns"):
        value = without_index(value)
    # Subclasses are defined elsewhere, so each library is known by an attribute: pandas by `iloc`,
    # polars by `get_columns` or `has_nulls`, and pyarrow by `to_pylist`.
    if hasattr(value, "iloc"):
        return _from_pandas_frame(value) if value.ndim == 2 else _from_pandas_column(value)
    if hasattr(value, "get_columns"):
        return _side_by_side(value, [_from_polars(column) for column in value.get_columns()])
    if hasattr(value, "has_nulls"):
        return _from_polars(value)
    if hasattr(value, "column_names") and hasattr(value, "to_pylist"):
        return _side_by_side(value, [_from_arrow(column) for column in value.columns])
    if hasattr(value, "to_pylist"):
        return _from_arrow(value)
    if hasattr(value, "isna") and hasattr(value, "dtype"):  # an index of pandas, or its array
        return _from_pandas_column(value)
    return value.__array__()


def with_integers_restored(rows: Any) -> Any:
    """One gap turns a column of integers into floats. This gives its integers, and None for a gap.

    Other floats stay as they are, to be refused.
    """
    numpy = numpy_of(rows)
    if not numpy or rows.dtype.kind != "f" or rows.ndim not in (1, 2):
        return rows
    gaps = numpy.isnan(rows)
    with numpy.errstate(invalid="ignore"):
        integers = rows.astype(numpy.int64)
    if not gaps.any() or not (gaps | (integers == rows)).all():
        return rows
    return numpy.where(gaps, None, integers)


def as_array(value: object) -> Any:
    """One NumPy array, also of nested lists whose rows are such containers."""
    return _numpy().asarray(_with_rows_unwrapped(value, DEEPEST_LIST))


def unwrapped_in_order(value: object) -> Any:
    """As `unwrapped`, for items whose places have a meaning, which sorting would have moved."""
    check_in_order(value)
    return unwrapped(value)


def is_polars_text(column: object) -> bool:
    return hasattr(column, "to_list") and str(getattr(column, "dtype", "")) == "String"


def _numpy() -> Any:
    return import_numpy("reading a frame or a column")


def _with_rows_unwrapped(value: object, depth: int) -> object:
    if not isinstance(value, list | tuple):
        return unwrapped(value)
    if not depth or set(map(type, value)) <= {int, float, bool}:
        return value
    return [_with_rows_unwrapped(row, depth - 1) for row in value]


def _objects(items: Sequence[object]) -> Any:
    """One dimension, even where the items are lists of one length."""
    return _numpy().fromiter(items, object, len(items))


def _from_masked(masked: Any) -> Any:
    if not masked.mask.any():
        return masked.data
    items = masked.data.astype(object)
    items[masked.mask] = None
    return items


def _side_by_side(frame: Any, columns: list[Any]) -> Any:
    """A frame's columns as one array. Only numbers are brought to a common type."""
    numpy = _numpy()
    if not columns:
        return numpy.empty((len(frame), 0), int)
    if len({column.shape for column in columns}) > 1:
        columns = [_objects(column.tolist()) for column in columns]
    # NumPy's kinds are "i" for signed integers, "u" for unsigned ones, and "f" for floats.
    kinds = {column.dtype.kind for column in columns}
    if kinds == {"i", "u"} and numpy.result_type(*columns).kind == "f":
        columns = [column.astype(object) for column in columns]  # no integer type holds both
    elif len(kinds) > 1 and not kinds <= set("iuf"):
        columns = [column.astype(object) for column in columns]
    # Whole columns are much quicker to copy than to interleave.
    return numpy.stack(columns).swapaxes(0, 1)


def _from_pandas_frame(frame: Any) -> Any:
    types = set(frame.dtypes)
    if len(types) == 1 and isinstance(types.pop(), _numpy().dtype):
        return frame.to_numpy()
    return _side_by_side(frame, [_from_pandas_column(column) for _, column in frame.items()])


def _from_pandas_column(column: Any) -> Any:
    if isinstance(column.dtype, _numpy().dtype):
        return column.to_numpy()
    if hasattr(column.dtype, "pyarrow_dtype"):
        return _from_arrow(getattr(column, "array", column).__arrow_array__())
    if column.isna().any():
        return column.astype(object).__array__()
    return column.to_numpy(getattr(column.dtype, "numpy_dtype", None))


def _from_polars(column: Any) -> Any:
    kind = column.dtype.base_type().__name__
    if column.has_nulls():
        return _objects(column.to_list())
    if kind == "Struct":
        return unwrapped(column.struct.unnest())
    if kind == "Array":
        return _from_polars_lists(column.arr.to_list())
    if kind == "List":
        return _from_polars_lists(column)
    return column.to_numpy()


def _from_polars_lists(column: Any) -> Any:
    """Lists of one length gain a dimension, and so are ranked as fast as any array."""
    lengths = column.list.len()
    if not len(column) or not 0 < lengths.min() == lengths.max():
        return _objects(column.to_list())
    items = _from_polars(column.explode())
    return items.reshape(len(column), -1, *items.shape[1:])


def _from_arrow(column: Any) -> Any:
    if hasattr(column.type, "index_type"):  # a dictionary, whose rows are indexes of its values
        return _from_arrow(column.cast(column.type.value_type))
    if column.null_count:
        return _objects(column.to_pylist())
    if hasattr(column.type, "value_field"):
        return _from_arrow_lists(column)
    return column.__array__()


def _from_arrow_lists(column: Any) -> Any:
    """Lists of one length gain a dimension, as in `_from_polars_lists`."""
    if hasattr(column, "chunks"):
        column = column.combine_chunks()
    lengths = column.value_lengths().to_numpy()
    if not len(column) or not 0 < lengths.min() == lengths.max():
        return _objects(column.to_pylist())
    items = _from_arrow(column.flatten())
    return items.reshape(len(column), -1, *items.shape[1:])
