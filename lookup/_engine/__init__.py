"""The hot loops exist twice, in `c/` and in `python/`. This is the one place that chooses."""

# mypy: implicit-reexport
import os

from lookup._cards import FIRST_JOKER, PRIMES, SPELT_NOTHING, SPELT_TEN, Deck
from lookup._support import PLAIN_SEPARATORS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lookup._engine.protocol import Arrays

SEPARATOR_BYTES = bytes([byte in PLAIN_SEPARATORS.encode() for byte in range(128)]) + bytes(128)


_wanted = os.environ.get("HANDRANK_ENGINE", "").strip().lower()
_problem = ""
if TYPE_CHECKING or _wanted == "python":
    from lookup._engine import python as engine
else:
    try:
        from lookup._engine import _native as engine
    except ImportError as error:
        from lookup._engine import python as engine

        # An install may well have no extension. One that will not load is news.
        if error.name != __name__ and not isinstance(error, ModuleNotFoundError):
            _problem = f"the native engine does not load here ({error})"
ENGINE = "python" if engine.__name__.endswith("python") else "native"
NATIVE = ENGINE == "native"

if _wanted not in ("", ENGINE):
    _problem = _problem or f"HANDRANK_ENGINE is {_wanted!r}, but that engine is not available"
if _problem:
    import warnings

    warnings.warn(f"{_problem}; using {ENGINE!r}", RuntimeWarning, stacklevel=2)


def load_ranker(
    ranker: "engine.Ranker",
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
    ranker.load(high, low, choice, bytes(primes), deck.wild_mask, sizes, spellings, SEPARATOR_BYTES)


# A template of a row is steps. Each has some literal text, and then: a card, whose value is its
# place in the deal; a card that repeats one of the deal; a cell that is skipped, whose value is the
# byte that ends it; three digits or more; nothing; or the end.
CARD_STEP, ECHO_STEP, FIELD_STEP, DIGITS_STEP, TEXT_STEP, LAST_STEP = range(6)


def step(text: bytes, kind: int, value: int) -> bytes:
    """| the text:64 | a mask of its bytes:64 | its length:8 | the kind:8 | the value:8 | 0:40 |"""
    if len(text) > 8:
        return b"".join([step(text[:8], TEXT_STEP, 0), step(text[8:], kind, value)])
    fields = text, b"\xff" * len(text), bytes([len(text), kind, value])
    return b"".join([field.ljust(8, b"\0") for field in fields])
