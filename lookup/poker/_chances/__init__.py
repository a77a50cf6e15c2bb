"""What one hand has made, what it will make from the cards to come, and which cards to keep."""

from lookup.poker._chances.categories import chances
from lookup.poker._chances.holdings import Holdings
from lookup.poker._chances.keeps import Keeper

__all__ = ["Holdings", "Keeper", "chances"]
