"""Many hands or deals in one call.

`reading` turns what users give into a `Batch`, which `ranking` ranks, and `categories` classes the
strengths. `showdowns` settles deals, `masks` reads rows for equity, and `ids` deals cards and
converts the ids of other libraries. For deals that are text, `texts` finds the cards in cells, and
`written` makes hands and boards of them. Those two import NumPy, so they load only when needed.

A *pad* is a number, such as -1, that fills the end of a short row and is no card. A *seat* is one
row's place for a hand. It may be empty, and then takes the strength that `missing` gives.
"""

from lookup.poker._batches.categories import categories_of
from lookup.poker._batches.ids import convert_ids, deal
from lookup.poker._batches.masks import read_rows
from lookup.poker._batches.ranking import evaluate_many
from lookup.poker._batches.showdowns import showdown_many

__all__ = ["categories_of", "convert_ids", "deal", "evaluate_many", "read_rows", "showdown_many"]
