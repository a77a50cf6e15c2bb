"""What the poker functions return."""

from typing import TYPE_CHECKING

from lookup.poker._first_results import Equity, Hand, Pot, Settlement, Showdown
from lookup.poker._spec import Category

if TYPE_CHECKING:
    from lookup.poker._deal_results import Deal, Tally
    from lookup.poker._other_results import (
        Choice,
        Equities,
        Expectation,
        Holding,
        Keep,
        Potential,
        ScoredHand,
    )
else:

    def __getattr__(name):
        """Each dataclass would cost the first `describe` a millisecond."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        if name in ("Deal", "Tally"):
            from lookup.poker import _deal_results as home
        else:
            from lookup.poker import _other_results as home
        return globals().setdefault(name, getattr(home, name))

    def __dir__():
        return sorted({*globals(), *__all__})


__all__ = [
    "Category",
    "Choice",
    "Deal",
    "Equities",
    "Equity",
    "Expectation",
    "Hand",
    "Holding",
    "Keep",
    "Pot",
    "Potential",
    "ScoredHand",
    "Settlement",
    "Showdown",
    "Tally",
]
