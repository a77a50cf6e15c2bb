"""Many hands or deals in one call."""
# mypy: implicit-reexport

from lookup.poker._batches.categories import categories_of
from lookup.poker._batches.converting import convert_ids
from lookup.poker._batches.dealing import deal
from lookup.poker._batches.indexer import Indexer
from lookup.poker._batches.rows import evaluate_many
from lookup.poker._batches.showdowns import showdown_many
