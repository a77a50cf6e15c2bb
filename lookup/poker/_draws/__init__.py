"""What one hand will make from the cards to come, and which cards to keep for them."""
# mypy: implicit-reexport

from lookup.poker._draws.categories import chances
from lookup.poker._draws.keeps import Keeper
