"""Ranking one roll."""

from __future__ import annotations

from lookup._engine.python.base import RankerOfIds

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from lookup._engine.protocol import PerfectHash, Roll

DIGITS = "123456789"


class DiceRanker(RankerOfIds):
    _dice = -1

    def load(
        self, perfect_hash: PerfectHash, strengths: Sequence[int], primes: Sequence[int], dice: int
    ) -> None:
        """`primes` has one for each face. Both arrays are of 16 bits."""
        self._slot, self._strengths = perfect_hash.slot, strengths
        digits = dict(zip(DIGITS, primes, strict=False)) if len(primes) <= len(DIGITS) else {}
        self._primes: dict[type, dict[Any, int]] = {int: dict(enumerate(primes, 1)), str: digits}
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
