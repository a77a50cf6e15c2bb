"""What a judge gets and returns.

A game is one function, its *judge*. A hand goes in, and a *verdict* comes out: the hand's
category, its *key*, and perhaps its points. Of two hands, the one with the higher key wins.
"""

from typing import Any

Dice = tuple[int, ...]  # These are faces from 1, highest first.
Ranks = tuple[int, ...]  # These are indexes into RANKS, which a judge gets highest first.

Key = Any  # A judge may return anything that can be sorted.
Verdict = tuple[str, Key] | tuple[str, Key, int]
