"""What the labels of a frame or a series say: which columns are no data, and what order they have.

None of the libraries of frames is imported, so their values are typed as `Any`.
"""

import re
from typing import Any

from lookup._errors import InputError
from lookup._wording import quote

STORED_INDEX = "__index_level_"  # how pandas starts the name of an index in Parquet or Feather
# What `reset_index` and `with_row_index` call an index, and what `read_csv` calls one with no name.
# The pattern ends in a bar so that it matches an empty name too.
LIKELY_INDEX = re.compile(r"index|level_0|Unnamed: 0(\.[0-9]+)?|")


def without_index(frame: Any) -> Any:
    """The frame without any column that is surely pandas' index. A likely one is refused.

    Small row numbers are valid ids of cards, so nothing later could tell them from cards.
    """
    names = [name for name in _column_names(frame) if isinstance(name, str)]
    stored = [name for name in names if name.startswith(STORED_INDEX)]
    if hasattr(frame, "column_names"):
        metadata = frame.schema.pandas_metadata or {}
        stored += [name for name in metadata.get("index_columns", ()) if name in names]

    for name in filter(LIKELY_INDEX.fullmatch, names):
        if name not in stored:
            problem = f"the column {quote(name)} looks like the numbers of the rows"
            raise InputError(f"{problem}: drop it, or rename it if it holds data", token=name)

    if not stored:
        return frame
    if hasattr(frame, "iloc"):
        return frame.drop(columns=stored)
    return frame.select([name for name in names if name not in stored])


def labels_of(value: Any) -> list[object]:
    """The labels of a frame's columns or a series' items, less what all of them have in common.

    So "w_AsKs" gives "AsKs", as does the ("w", "AsKs") of a pivot. Other values have no labels.
    """
    if hasattr(type(value), "columns"):
        labels = _column_names(without_index(value))
    elif hasattr(value, "iloc"):
        labels = list(value.index)
    else:
        return []
    if len(labels) > 1 and all(isinstance(label, tuple) for label in labels):
        labels = _without_common_levels(labels)
    if len(labels) > 1 and all(isinstance(label, str) for label in labels):
        labels = _without_common_ends(labels)
    return labels


def check_in_order(value: object) -> None:
    """Refuse items whose places have a meaning, unless their labels are numbers that rise."""
    labels = labels_of(value)
    if len(set(labels)) <= 1:
        return
    subject = f"the labels of this {type(value).__name__}"
    if not all(str(label).isdecimal() for label in labels):
        problem = f"{subject} are not numbers, so the order of its items is not known"
        advice = "label a frame's columns by hands, such as 'AsKs', or pass a dict by hand"
        raise TypeError(f"{problem}: {advice}; or pass .to_numpy() if they are in order")

    numbers = [int(str(label)) for label in labels]
    if numbers == sorted(numbers):
        return
    if isinstance(labels[0], str):
        example = f"weights[[str(place) for place in range({len(labels)})]]"
        advice = f"select them by number, as in {example}, since text has '10' before '2'"
    else:
        advice = "sort it by them, or pass .to_numpy() to ignore them"
    raise TypeError(f"{subject} are its places in another order: {advice}")


def _column_names(frame: Any) -> list[Any]:
    return list(frame.column_names if hasattr(frame, "column_names") else frame.columns)


def _without_common_levels(labels: list[Any]) -> list[Any]:
    levels = [level for level in zip(*labels, strict=False) if len(set(level)) > 1]
    if len(levels) == 1:
        return list(levels[0])
    return list(zip(*levels, strict=True))


def _without_common_ends(labels: list[str]) -> list[str]:
    prefix = _common_start(labels)
    rests = [label.removeprefix(prefix) for label in labels]
    suffix = _common_start([rest[::-1] for rest in rests])[::-1]
    return [rest.removesuffix(suffix) for rest in rests]


def _common_start(texts: list[str]) -> str:
    """What the first and the last in the alphabet share, all those between them share too."""
    start = min(texts)
    last = max(texts)
    while not last.startswith(start):
        start = start[:-1]
    return start
