"""Ranking one roll."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from lookup._engine.protocol import PerfectHash, Roll

DIGITS = "123456789"


class DiceRanker:
    def __init__(self, fallback: Callable[..., int], reduced: tuple[object, ...]) -> None:
        self._fallback, self._reduced = fallback, reduced
        self._dice = -1
        self._primes: dict[type, dict[Any, int]] = {}

    def __reduce__(self) -> tuple[object, ...]:
        return self._reduced

    def load(
        self, perfect_hash: PerfectHash, strengths: Sequence[int], primes: Sequence[int], dice: int
    ) -> None:
        self._slot, self._strengths = perfect_hash.slot, strengths
        digits = dict(zip(DIGITS, primes, strict=False)) if len(primes) <= len(DIGITS) else {}
        self._primes = {int: dict(enumerate(primes, 1)), str: digits}
        self._dice = dice

    def evaluate(self, roll: Roll) -> int:
        """The strength of a roll, from 1. Higher wins."""
        faces: Any = str(roll) if type(roll) is int and 0 < roll < 10**8 else roll
        if type(faces) in (str, tuple, list) and len(faces) == self._dice:
            product = 1
            try:
                for face in faces:
                    product *= self._primes[type(face)][face]
                return self._strengths[self._slot(product)]
            except KeyError:
                pass
        return self._fallback(roll)
