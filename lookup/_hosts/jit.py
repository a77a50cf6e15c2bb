"""Lets Numba compile calls of any poker or dice game's `evaluate`.

Compiled code may be cached, so it holds no address, only the pickle of its game. As with the
engine's own `evaluate`, Python gets the first call and any that is wrong. On the first, it says
where the engine's C function lies; and on the Python engine, it gets them all.

Numba's caches refer to `GameType` and `_slowly` by name, so moving either breaks cached programs.
"""

import ctypes
import pickle
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from hashlib import sha256
from types import BuiltinMethodType, MethodType

from numba import extending, literal_unroll, types
from numba.core.errors import TypingError
from numba.core.registry import cpu_target
from numba.extending import overload

from lookup import InputError, dice, poker
from lookup._engine import engine
from lookup._hosts import jit_calls, jit_loops

# At most this many ids are read of a hand, and of a board. So many cannot all be different cards.
MOST_IDS = 65
# Counting references would cost more than ranking, so the hot path does without Numba's runtime.
HOT = {"_nrt": False, "forceinline": True}
LISTS = types.List, types.ListType


@dataclass
class _OpenGame:
    game: poker.Game | dice.Game
    # Compiled code reads the addresses of the engine's function and of its ranker from here.
    addresses: "ctypes.Array[ctypes.c_int64]" = field(default_factory=ctypes.c_int64 * 2)


# The keys are pickles. No game is ever removed, since compiled code keeps its addresses.
_games: dict[bytes, _OpenGame] = {}


class GameType(types.Opaque):
    """Each game has a Numba type of its own, so compiled code needs no value for the game."""

    def __init__(self, pickled: bytes) -> None:
        self.pickled = pickled
        super().__init__(jit_loops.MARK + sha256(pickled).hexdigest()[:32])


def init() -> None:
    """Numba calls this before it first compiles."""
    for kind in (poker.Game, dice.Game, BuiltinMethodType, MethodType):
        otherwise = extending.typeof_impl.dispatch(kind)
        extending.typeof_impl.register(kind, partial(_type_of, otherwise))
    extending.register_model(GameType)(extending.models.OpaqueModel)

    @extending.unbox(GameType)
    def unbox_game(kind, game, call):
        return extending.NativeValue(call.context.get_dummy_value())

    # In `poker.evaluate`, the module stands for its game.
    @extending.lower_cast(types.Module, GameType)
    def module_as_game(context, builder, module_type, game_type, module):
        return context.get_dummy_value()

    extending.overload_method(GameType, "evaluate", jit_options=HOT)(_evaluate)
    jit_loops.install()


def _type_of(
    otherwise: Callable[[object, object], types.Type | None], value: object, context: object
) -> types.Type | None:
    """The Numba type of a game, or of a game's `evaluate`. Other values go to `otherwise`."""
    if isinstance(value, poker.Game | dice.Game):
        return _game_type(value)

    owner = getattr(value, "__self__", None)
    if isinstance(owner, engine.Ranker | engine.DiceRanker):
        # A ranker is pickled as an attribute of its game, which is the only way back to the game.
        _getattr, (owner, _attribute) = owner.__reduce__()
    is_evaluate = getattr(value, "__name__", None) == "evaluate"
    if not (is_evaluate and isinstance(owner, poker.Game | dice.Game)):
        return otherwise(value, context)

    cpu_target.typing_context.refresh()
    return cpu_target.typing_context.resolve_getattr(_game_type(owner), "evaluate")


def _game_type(game: poker.Game | dice.Game) -> GameType:
    pickled = pickle.dumps(game.__reduce__(), protocol=5)
    _games.setdefault(pickled, _OpenGame(game))
    return GameType(pickled)


def _evaluate(game, cards, board=()):
    """Given the types of a call, returns the function that Numba compiles for it."""
    room_for_ids = jit_calls.stack_words(2 * MOST_IDS)
    # The entry is 0 until Python points it at the game's addresses.
    game_entry = jit_calls.static_word(game.name)
    ask_python = jit_calls.python_caller(partial(_slowly, game.pickled))

    @extending.register_jitable(_nrt=True, forceinline=False)
    def slowly(entry, ids, held, shared):
        problem = ask_python(entry, ids, held, shared)
        if len(problem):
            raise InputError(problem)
        return ids[0]

    def evaluate(game, cards, board=()):
        ids = room_for_ids()
        entry = game_entry()
        held = _copy(cards, ids, 0)
        shared = _copy(board, ids, held)
        if entry[0]:
            strength = jit_calls.call_engine(entry[0], ids, held, shared)
            if strength:
                return strength
        return slowly(entry, ids, held, shared)

    return evaluate


def _slowly(pickled: bytes, entry_address: int, ids_address: int, held: int, shared: int) -> str:
    """Leaves the strength in place of the first id and returns "", or says what is wrong."""
    opened = _open(pickled)
    game = opened.game
    ids = (ctypes.c_int64 * (2 * MOST_IDS)).from_address(ids_address)
    hand = ids[:held]
    board = ids[held : held + shared]

    try:
        if not board:
            ids[0] = game.evaluate(hand)
        elif isinstance(game, poker.Game):
            ids[0] = game.evaluate(hand, board)
        else:
            return "a roll has no board"
    except InputError as error:
        return str(error)

    if addresses := game._ranker.addresses():
        opened.addresses[:] = list(addresses)
        entry = ctypes.c_int64.from_address(entry_address)
        entry.value = ctypes.addressof(opened.addresses)
    return ""


def _open(pickled: bytes) -> _OpenGame:
    if pickled not in _games:
        # The caller is cached code. If its table has been built again, the new rules hold.
        restore, (*key, _fingerprint) = pickle.loads(pickled)
        _games.setdefault(pickled, _OpenGame(restore(*key, None)))
    return _games[pickled]


def _copy(cards: object, ids: jit_calls.Words, start: int) -> int:
    """In compiled code, puts the cards among the ids from `start` on, and gives their number."""
    raise NotImplementedError


@overload(_copy, jit_options=HOT)
def _copy_array_or_tuple(cards, ids, start):
    return None if isinstance(cards, LISTS) else _copier(cards)


# A list cannot be read without Numba's runtime.
@overload(_copy, jit_options={"_nrt": True})
def _copy_list(cards, ids, start):
    return _copier(cards) if isinstance(cards, LISTS) else None


def _copier(kind: types.Type) -> Callable[..., int]:
    """The body of `_copy` for cards of this type."""
    if isinstance(kind, types.Omitted) or kind == types.Tuple(()):
        return lambda cards, ids, start: 0
    if not _is_row_of_integers(kind):
        raise TypingError(f"expected a row, tuple or list of integer ids, not {kind}")

    def copy_alike(cards, ids, start):
        count = min(len(cards), MOST_IDS)
        for at in range(count):
            ids[start + at] = cards[at]
        return count

    def copy_mixed(cards, ids, start):
        count = 0
        for card in literal_unroll(cards):
            if count < MOST_IDS:
                ids[start + count] = card
                count += 1
        return count

    return copy_mixed if isinstance(kind, types.Tuple) else copy_alike


def _is_row_of_integers(kind: types.Type) -> bool:
    if isinstance(kind, types.BaseTuple):
        return all(isinstance(item, types.Integer) for item in kind)
    if getattr(kind, "ndim", 1) != 1:
        return False
    return isinstance(getattr(kind, "dtype", None), types.Integer)
