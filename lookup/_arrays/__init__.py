"""Users' arrays. NumPy is imported only for a result that must be one of its.

`containers` turns other libraries' frames and columns into arrays, and `labels` reads their labels.
`cells` finds the distinct cells of columns of text. `views` reads any buffer of numbers, and
`floats` the digits of narrow floats. `output` checks, makes and fills the array of results.
"""

from lookup._arrays.containers import (
    as_array,
    is_polars_text,
    unwrapped,
    unwrapped_in_order,
    with_integers_restored,
)
from lookup._arrays.labels import labels_of
from lookup._arrays.views import (
    import_numpy,
    integer_view,
    items_of,
    numpy_of,
    place_in,
    rows_of,
    shape_of,
    without_gaps,
)

__all__ = [
    "as_array",
    "import_numpy",
    "integer_view",
    "is_polars_text",
    "items_of",
    "labels_of",
    "numpy_of",
    "place_in",
    "rows_of",
    "shape_of",
    "unwrapped",
    "unwrapped_in_order",
    "with_integers_restored",
    "without_gaps",
]
