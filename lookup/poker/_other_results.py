"""The results that are loaded only when one of them is needed."""

from array import array
from dataclasses import dataclass, field
from fractions import Fraction
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from lookup._engine import engine
from lookup._support.lazy import Lazy, later
from lookup.poker._first_results import Equity, Hand

if TYPE_CHECKING:
    from lookup._support.hints import Floats


@later("points")
@dataclass(frozen=True)
class ScoredHand(Hand):
    """A hand of a game that has points."""

    points: int = 0


@dataclass(frozen=True)
class Expectation(Equity):
    """Equity with bets. `shares` are of the contested chips, and counts are of the main pot."""

    payouts: tuple[float, ...] = ()
    net: tuple[float, ...] | None = None
    returned: tuple[float, ...] = ()

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "returned" not in state:  # release 1 counted a bet that went back in the shares
            payouts, whole = state["payouts"], sum(state["payouts"])
            pairs = zip(payouts, state["net"] or payouts, strict=True)
            bets = [float(f"{paid - net:.12g}") for paid, net in pairs]
            returned = tuple(max(bet - sorted(bets)[-2], 0.0) for bet in bets)
            state["returned"], contested = returned, whole - sum(returned)
            if any(returned) and contested:
                pairs = zip(payouts, returned, strict=True)
                state["shares"] = tuple((paid - own) / contested for paid, own in pairs)
                state["errors"] = tuple(each * whole / contested for each in state["errors"])
        vars(self).update(state)


@dataclass(frozen=True, eq=False, repr=False)
class Equities:
    """Each field has an item for each of `combinations()`. NumPy input gives NumPy arrays."""

    shares: "array[float]"  # NaN for a hand that is outside the range, or has no deal
    met: "array[float]"  # the opposing weight that it can meet; 0 where its share is NaN
    weights: "array[float]"  # its own, or 0 if it is dead

    @property
    def share(self) -> float:
        """That of the whole range, as `equity` gives it."""
        return engine.mean_share(*self._vectors())

    def grid(self) -> "Floats":
        """The share of each class of hands, 13 by 13: aces first, suited above the diagonal."""
        from lookup._support.arrays import import_numpy

        return import_numpy("grid").array(self._cells())  # type: ignore[no-any-return]

    def _cells(self) -> list[list[float]]:
        from lookup._cards.grid import PLACES

        vectors = self._vectors()
        return [
            [engine.mean_share(*[array("d", pick(each)) for each in vectors]) for pick in picks]
            for picks in ([itemgetter(*cell) for cell in row] for row in PLACES)
        ]

    def _vectors(self) -> list["array[float]"]:
        from lookup._support.arrays import as_doubles

        return [as_doubles(each) for each in (self.shares, self.weights, self.met)]

    def _bytes(self) -> tuple[bytes, ...]:
        return self.shares.tobytes(), self.met.tobytes(), self.weights.tobytes()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Equities) and self._bytes() == other._bytes()

    def __hash__(self) -> int:
        return hash(self._bytes())

    def __repr__(self) -> str:
        return f"<Equities of {sum(map(bool, self.met)):,} hands, {self.share:.2%} in all>"

    def __str__(self) -> str:
        from lookup._render.grid import share_lines

        return "\n".join([*share_lines(self._cells()), f"Equity: {self.share:.2%}"])

    def _repr_svg_(self) -> str:
        from lookup._render.svg import range_picture

        return range_picture([f"Equity: {self.share:.2%}"], self._cells(), is_equity=True, hits={})


@dataclass(frozen=True)
class Potential:
    now: float  # the share if the cards were shown now
    positive: float  # the chance of coming from behind
    negative: float  # and of falling behind
    share: float  # on the river
    mean_square: float  # of the share on each runout

    def __str__(self) -> str:
        return (
            f"Now {self.now:.2%}, on the river {self.share:.2%}; "
            f"potential +{self.positive:.2%} / -{self.negative:.2%}"
        )


@dataclass(frozen=True)
class Holding:
    made: str
    draws: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.made}; {', '.join(self.draws)}" if self.draws else self.made


@dataclass(frozen=True)
class Choice:
    keep: tuple[str, ...]  # in the order dealt
    points: Fraction  # their mean, once the others are replaced

    def __str__(self) -> str:
        return (
            f"Keep {' '.join(self.keep) or 'nothing'}: {float(self.points):.4f} points on average"
        )


@later("choices")
@dataclass(frozen=True)
class Keep(Lazy, Choice):
    """The best choice of cards to keep."""

    choices: tuple[Choice, ...] = field(repr=False)  # all of them, best first


for _kind in (Choice, Equities, Expectation, Holding, Keep, Potential, ScoredHand):
    _kind.__module__ = "lookup.poker.results"
