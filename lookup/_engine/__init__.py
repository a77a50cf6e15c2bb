"""The hot loops exist twice, in `c/` and in `python/`. This is the one place that chooses."""

import os

from lookup._cards import FIRST_JOKER, PRIMES, SPELT_NOTHING, SPELT_TEN, Deck, mask_of
from lookup._support import PLAIN_SEPARATORS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lookup._engine.protocol import Arrays, Engine, Ranker

SEPARATOR_BYTES = bytes([byte in PLAIN_SEPARATORS.encode() for byte in range(128)]) + bytes(128)


def _choose(wanted: str) -> "tuple[str, Engine]":
    if wanted != "python":
        try:
            from lookup._engine import _native
        except ImportError:
            pass
        else:
            return "native", _native  # type: ignore[return-value]
    from lookup._engine import python

    return "python", python


_wanted = os.environ.get("HANDRANK_ENGINE", "").strip().lower()
ENGINE, engine = _choose(_wanted)
NATIVE = ENGINE == "native"

if _wanted not in ("", ENGINE):
    import warnings

    warnings.warn(
        f"HANDRANK_ENGINE is {_wanted!r}, but that engine is not available; using {ENGINE!r}",
        RuntimeWarning,
        stacklevel=2,
    )


def load_ranker(
    ranker: "Ranker",
    deck: Deck,
    high: "Arrays",
    low: "Arrays | None",
    choice: tuple[int, int, int],
    sizes: bytes,
    wild_prime: int = 0,
) -> None:
    primes = bytearray(FIRST_JOKER + deck.jokers)
    for card in deck.ids:
        primes[card] = wild_prime if card in deck.wild else PRIMES[card // 4]
    spellings = bytearray([SPELT_NOTHING]) * (1 << 16)
    for text, card in (*deck.spellings.items(), ("10", SPELT_TEN)):
        spellings[ord(text[0]) | ord(text[1]) << 8] = card
    wild = mask_of(deck.wild)
    ranker.load(high, low, choice, bytes(primes), wild, sizes, spellings, SEPARATOR_BYTES)
