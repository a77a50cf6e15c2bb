"""Lets Numba compile calls of any poker or dice game's `evaluate`.

Compiled code may be cached, so it holds no address, only the pickle of its game. As with the
engine's own `evaluate`, Python gets the first call and any that is wrong. On the first, it says
where the engine's C function lies; and on the Python engine, it gets them all.
"""

import ctypes
import pickle
from functools import partial
from hashlib import sha256
from itertools import count as count_from
from types import BuiltinMethodType, MethodType
from typing import Any

from llvmlite import ir
from numba import extending, literal_unroll, types
from numba.core import cgutils
from numba.core.errors import TypingError
from numba.core.registry import cpu_target
from numba.extending import intrinsic, overload
from numba.parfors import parfor_lowering

from lookup import InputError, dice, poker
from lookup._engine import engine

PREFIX = "handrank_game_"
ROOM = 65  # for the ids of a hand, and of a board. So many cannot all be different cards.
HOT = {"_nrt": False, "forceinline": True}  # counting references would cost more than ranking
WORD = ir.IntType(64)
LISTS = types.List, types.ListType
WORDS = types.CPointer(types.int64)
RANK_IDS = ir.FunctionType(WORD, [WORD, WORD.as_pointer(), WORD, WORD])

# By pickle: a game, and the addresses of its function and its ranker. Code may use them for ever.
_games: dict[bytes, tuple[Any, Any]] = {}
_last_error: list[Any] = [0, ""]  # its number, and its message
_error_numbers = count_from(1)


class GameType(types.Opaque):
    def __init__(self, pickled: bytes) -> None:
        self.pickled = pickled
        super().__init__(f"{PREFIX}{sha256(pickled).hexdigest()[:32]}")


def init() -> None:
    """Numba calls this before it first compiles."""
    for kind in (poker.Game, dice.Game, BuiltinMethodType, MethodType):
        extending.typeof_impl.register(
            kind, partial(_type_of, extending.typeof_impl.dispatch(kind))
        )
    extending.register_model(GameType)(extending.models.OpaqueModel)
    # The type says all, so there is no value. In `poker.evaluate`, the module stands for its game.
    extending.unbox(GameType)(
        lambda kind, value, call: extending.NativeValue(call.context.get_dummy_value())
    )
    extending.lower_cast(types.Module, GameType)(lambda context, *_: context.get_dummy_value())
    extending.overload_method(GameType, "evaluate", jit_options=HOT)(_evaluate)
    parfor_lowering.call_parallel_gufunc = partial(
        _call_in_parallel, parfor_lowering.call_parallel_gufunc
    )


def _call_in_parallel(call: Any, lowerer: Any, body: Any, *others: Any, **named: Any) -> Any:
    """Numba drops what the threads of a parallel loop raise. So after a loop whose body ranks
    hands, the calling thread raises any error that came meanwhile."""
    if PREFIX not in body.library.get_llvm_str():
        return call(lowerer, body, *others, **named)
    check = partial(_python_call, lowerer.context, lowerer.builder, _raise_if_later, types.int64)
    before = check([WORD(-1)])
    result = call(lowerer, body, *others, **named)
    check([before])
    return result


def _raise_if_later(before: int) -> int:
    number, problem = _last_error
    if 0 <= before < number:
        raise InputError(problem)
    return int(number)


def _type_of(otherwise: Any, value: Any, context: Any) -> Any:
    game, ranker = value, getattr(value, "__self__", None)
    if isinstance(ranker, engine.Ranker | engine.DiceRanker) and value.__name__ == "evaluate":
        game = ranker.__reduce__()[1][0]
    if not isinstance(game, poker.Game | dice.Game):
        return otherwise(value, context)
    pickled = pickle.dumps(game.__reduce__(), 5)
    _games.setdefault(pickled, (game, (ctypes.c_int64 * 2)()))
    if game is value:
        return GameType(pickled)
    cpu_target.typing_context.refresh()
    return cpu_target.typing_context.resolve_getattr(GameType(pickled), "evaluate")


def _evaluate(game, cards, board=()):
    known, ask = _known_entry(game.name), _call_python(partial(_slowly, game.pickled))

    @extending.register_jitable(_nrt=True, forceinline=False)
    def slowly(entry, ids, held, shared):
        problem = ask(entry, ids, held, shared)
        if len(problem):
            raise InputError(problem)
        return ids[0]

    def evaluate(game, cards, board=()):
        ids, entry = _room(), known()
        held = _copy(cards, ids, 0)
        shared = _copy(board, ids, held)
        strength = _call_engine(entry[0], ids, held, shared) if entry[0] else 0
        return strength or slowly(entry, ids, held, shared)

    return evaluate


def _slowly(pickled: bytes, entry: int, address: int, held: int, shared: int) -> str:
    """Leaves the strength in place of the first id, or says what is wrong."""
    if pickled not in _games:  # cached code; if its table was built again, the new rules hold
        restore, (*key, _) = pickle.loads(pickled)
        _games.setdefault(pickled, (restore(*key, None), (ctypes.c_int64 * 2)()))
    (game, addresses), ids = _games[pickled], (ctypes.c_int64 * (2 * ROOM)).from_address(address)
    if shared and isinstance(game, dice.Game):
        return "a roll has no board"
    try:
        ids[0] = game.evaluate(ids[:held], *[ids[held : held + shared]] * bool(shared))
    except InputError as error:
        _last_error[:] = next(_error_numbers), str(error)
        return str(error)
    if found := game._ranker.addresses():
        addresses[:] = found
        ctypes.c_int64.from_address(entry).value = ctypes.addressof(addresses)
    return ""


def _copy(cards: Any, ids: Any, start: int) -> int:
    """In compiled code: puts the cards among the ids, and gives their number."""
    raise NotImplementedError


@overload(_copy, jit_options=HOT)
def _copy_without_counting(cards, ids, start):
    return None if isinstance(cards, LISTS) else _copy_for(cards)


@overload(_copy, jit_options={"_nrt": True})
def _copy_list(cards, ids, start):
    return _copy_for(cards) if isinstance(cards, LISTS) else None


def _copy_for(cards: Any) -> Any:
    if isinstance(cards, types.Omitted) or cards == types.Tuple(()):
        return lambda cards, ids, start: 0
    if isinstance(cards, types.BaseTuple):
        items = list(cards)
    else:
        items = [getattr(cards, "dtype", None)] if getattr(cards, "ndim", 1) == 1 else [None]
    if not all(isinstance(item, types.Integer) for item in items):
        raise TypingError(f"expected a row, tuple or list of integer ids, not {cards}")

    def copy_alike(cards, ids, start):
        count = min(len(cards), ROOM)
        for at in range(count):
            ids[start + at] = cards[at]
        return count

    def copy_mixed(cards, ids, start):
        count = 0
        for card in literal_unroll(cards):
            if count < ROOM:
                ids[start + count] = card
                count += 1
        return count

    return copy_mixed if isinstance(cards, types.Tuple) else copy_alike


@intrinsic
def _room(typing):
    return WORDS(), lambda context, builder, *_: cgutils.alloca_once(builder, WORD, size=2 * ROOM)


def _known_entry(name: str) -> Any:
    """A static variable, for the address of a game's addresses. It starts as 0."""

    def generate(context: Any, builder: Any, *_: Any) -> Any:
        variable = cgutils.add_global_variable(builder.module, WORD, name)
        variable.linkage, variable.initializer = "internal", WORD(0)
        return variable

    return intrinsic(lambda typing: (WORDS(), generate))


@intrinsic
def _call_engine(typing, entry, ids, held, shared):
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        addresses = builder.inttoptr(arguments[0], WORD.as_pointer())
        function, ranker = (builder.load(builder.gep(addresses, [WORD(at)])) for at in (0, 1))
        return builder.call(
            builder.inttoptr(function, RANK_IDS.as_pointer()), [ranker, *arguments[1:]]
        )

    return types.int64(types.int64, WORDS, types.int64, types.int64), generate


def _call_python(function: Any) -> Any:
    """It takes two addresses and two counts, and gives text."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        words = [builder.ptrtoint(each, WORD) for each in arguments[:2]] + list(arguments[2:])
        return _python_call(context, builder, function, types.unicode_type, words)

    signature = types.unicode_type(WORDS, WORDS, types.int64, types.int64)
    return intrinsic(lambda typing, entry, ids, held, shared: (signature, generate))


def _python_call(context: Any, builder: Any, function: Any, gives: Any, words: list[Any]) -> Any:
    """Code that calls a function on some integers. The GIL is held for just that long."""
    python = context.get_python_api(builder)
    state = python.gil_ensure()
    python.err_clear()  # the calling thread's own part of a parallel loop may have left one
    objects = [python.unserialize(python.serialize_object(function))]
    objects += map(python.long_from_longlong, words)
    found = python.call_function_objargs(objects[0], objects[1:])
    for each in objects:
        python.decref(each)
    with cgutils.if_unlikely(builder, cgutils.is_null(builder, found)):
        python.gil_release(state)
        context.call_conv.return_exc(builder)
    value = python.to_native_value(gives, found).value
    python.decref(found)
    python.gil_release(state)
    return value
