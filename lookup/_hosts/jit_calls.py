"""The steps of a compiled `evaluate` that Numba's Python cannot express, written as LLVM code.

An intrinsic is a function that Numba calls with the types of its arguments. It returns a signature,
and a function that generates the code.
"""

# Numba compares the signatures of what it compiles, so those functions have no annotations.
# mypy: disable-error-code="no-untyped-def, untyped-decorator"

from collections.abc import Callable, MutableSequence

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.base import BaseContext
from numba.extending import intrinsic

WORD = ir.IntType(64)
WORDS = types.CPointer(types.int64)
# The engine's C function takes a ranker, the ids, and how many are in the hand and on the board.
RANK_IDS = ir.FunctionType(WORD, [WORD, WORD.as_pointer(), WORD, WORD])

# To compiled code, a pointer to words is a sequence.
Words = MutableSequence[int]


def stack_words(count: int) -> Callable[[], Words]:
    """An intrinsic that gives a pointer to `count` words on the caller's stack."""

    def generate(context, builder, signature, arguments):
        return cgutils.alloca_once(builder, WORD, size=count)

    return _without_arguments(generate)


def static_word(name: str) -> Callable[[], Words]:
    """An intrinsic that gives a pointer to a static variable, which starts as 0."""

    def generate(context, builder, signature, arguments):
        variable = cgutils.add_global_variable(builder.module, WORD, name)
        variable.linkage = "internal"
        variable.initializer = WORD(0)
        return variable

    return _without_arguments(generate)


def _without_arguments(generate: Callable[..., ir.Value]) -> Callable[[], Words]:
    pointer: Callable[[], Words] = intrinsic(lambda typing: (WORDS(), generate))
    return pointer


@intrinsic
def call_engine(typing, addresses, ids, held, shared):
    """Ranks the ids, given where the addresses of the engine's function and its ranker lie."""

    def generate(context, builder, signature, arguments):
        addresses, ids, held, shared = arguments
        pair = builder.inttoptr(addresses, WORD.as_pointer())
        function = builder.inttoptr(builder.load(pair), RANK_IDS.as_pointer())
        ranker = builder.load(builder.gep(pair, [WORD(1)]))
        return builder.call(function, [ranker, ids, held, shared])

    return types.int64(types.int64, WORDS, types.int64, types.int64), generate


def python_caller(function: Callable[[int, int, int, int], str]) -> Callable[..., str]:
    """An intrinsic that calls `function` on two pointers, as addresses, and two counts."""

    def generate(context, builder, signature, arguments):
        entry, ids, held, shared = arguments
        words = [builder.ptrtoint(entry, WORD), builder.ptrtoint(ids, WORD), held, shared]
        return _call_python(context, builder, function, words)

    signature = types.unicode_type(WORDS, WORDS, types.int64, types.int64)
    caller: Callable[..., str] = intrinsic(
        lambda typing, entry, ids, held, shared: (signature, generate)
    )
    return caller


def _call_python(
    context: BaseContext, builder: ir.IRBuilder, function: Callable[..., str], words: list[ir.Value]
) -> ir.Value:
    """Generates a call from integers to text, which holds the GIL for just that long."""
    python = context.get_python_api(builder)
    gil = python.gil_ensure()

    # The loop of a ufunc goes on after an element raises. That error must outlive this call.
    with python.err_push(keep_new=True):
        callee = python.unserialize(python.serialize_object(function))
        integers = [python.long_from_longlong(word) for word in words]
        result = python.call_function_objargs(callee, integers)
        for reference in (callee, *integers):
            python.decref(reference)

    with cgutils.if_unlikely(builder, cgutils.is_null(builder, result)):
        python.gil_release(gil)
        context.call_conv.return_exc(builder)

    text = python.to_native_value(types.unicode_type, result).value
    python.decref(result)
    python.gil_release(gil)
    return text
