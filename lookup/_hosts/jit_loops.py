"""Makes Numba's loops raise their errors, where those loops rank hands.

Numba drops what a worker thread raises, and what a ufunc raises when compiled code calls it. Either
would leave a bad row's output unwritten, with no sign of it. So three of Numba's code generators
are wrapped here. Each wrapper leaves alone any code that does not reach `evaluate`.

Every parallel loop, be it a `prange`, a stencil, an array expression or a ufunc, runs as a kernel
that hands chunks of the work to threads. Our kernel keeps a slot on its caller's stack for the
first error of any chunk, so no two calls share anything.
"""

from collections.abc import Callable
from functools import partial, partialmethod

from llvmlite import ir
from numba.core import cgutils
from numba.core.base import BaseContext
from numba.core.codegen import CodeLibrary
from numba.core.compiler import CompileResult
from numba.core.lowering import Lower
from numba.np import npyimpl
from numba.np.ufunc import parallel
from numba.np.ufunc.wrappers import _wrapper_info as Loop  # noqa: N812
from numba.parfors import parfor_lowering

# Each compiled `evaluate` has a static variable whose name starts with this.
MARK = "handrank_game_"

FLAG = ir.IntType(32)
POINTER = cgutils.voidptr_t
SIZES = cgutils.intp_t.as_pointer()
# A NumPy loop takes its arrays, their sizes, their strides, and a pointer that Numba leaves unused.
LOOP = ir.FunctionType(ir.VoidType(), [POINTER.as_pointer(), SIZES, SIZES, POINTER])
# The slot says whether a chunk has failed, and holds the type, value and traceback of its error.
SLOT = ir.LiteralStructType([FLAG, POINTER, POINTER, POINTER])


def install() -> None:
    """Wraps Numba's code generators."""
    parallel.build_gufunc_kernel = partial(_build_kernel, parallel.build_gufunc_kernel)
    parfor_lowering.call_parallel_gufunc = partial(
        _call_kernel, parfor_lowering.call_parallel_gufunc
    )
    npyimpl._Kernel.generate = partialmethod(_call_ufunc, npyimpl._Kernel.generate)


def _ranks_hands(library: CodeLibrary) -> bool:
    # This module includes every function that the code calls, even if it came from Numba's cache.
    module = library._get_module_for_linking()
    return any(MARK in variable.name for variable in module.global_variables)


def _build_kernel(
    build: Callable[..., Loop],
    library: CodeLibrary,
    context: BaseContext,
    chunk: Loop,
    *others: object,
) -> Loop:
    """Builds a kernel that leaves any thread's error as the Python error of the calling thread."""
    if not _ranks_hands(library):
        return build(library, context, chunk, *others)
    chunk = _wrap(context, chunk, "catching", _catch_into_slot)
    kernel = build(library, context, chunk, *others)
    return _wrap(context, kernel, "raising", _raise_from_slot)


def _wrap(
    context: BaseContext,
    inner: Loop,
    prefix: str,
    generate: Callable[[BaseContext, ir.IRBuilder, ir.Function], None],
) -> Loop:
    """Makes a loop whose body is a call of `inner`, as `generate` writes it."""
    name = f"{prefix}.{inner.name}"
    library = context.codegen().create_library(name)
    module = library.create_ir_module(name)
    builder = ir.IRBuilder(ir.Function(module, LOOP, name).append_basic_block())
    generate(context, builder, ir.Function(module, LOOP, inner.name))
    builder.ret_void()
    library.add_ir_module(module)
    library.add_linking_library(inner.library)
    return Loop(library=library, env=inner.env, name=name)


def _catch_into_slot(context: BaseContext, builder: ir.IRBuilder, chunk: ir.Function) -> None:
    *arrays, spare = builder.function.args
    failed, *error = _fields(builder, builder.bitcast(spare, SLOT.as_pointer()))
    python = context.get_python_api(builder)

    # A Python error lasts only as long as its thread's state. So the state is kept for the whole
    # chunk, while the GIL is released.
    gil = python.gil_ensure()
    thread = python.save_thread()
    builder.call(chunk, [*arrays, spare])
    python.restore_thread(thread)

    with cgutils.if_unlikely(builder, cgutils.is_not_null(builder, python.err_occurred())):
        failed_before = builder.atomic_rmw("xchg", failed, FLAG(1), "seq_cst")
        with builder.if_then(cgutils.is_null(builder, failed_before)):
            python.err_fetch(*error)
        python.err_clear()
    python.gil_release(gil)


def _raise_from_slot(context: BaseContext, builder: ir.IRBuilder, kernel: ir.Function) -> None:
    *arrays, _ = builder.function.args
    slot = cgutils.alloca_once_value(builder, SLOT(None))
    builder.call(kernel, [*arrays, builder.bitcast(slot, POINTER)])

    failed, *error = [builder.load(field) for field in _fields(builder, slot)]
    with cgutils.if_unlikely(builder, cgutils.is_not_null(builder, failed)):
        python = context.get_python_api(builder)
        gil = python.gil_ensure()
        python.err_restore(*error)
        python.gil_release(gil)


def _fields(builder: ir.IRBuilder, slot: ir.Value) -> list[ir.Value]:
    return [cgutils.gep_inbounds(builder, slot, 0, index) for index in range(len(SLOT))]


def _call_kernel(
    call: Callable[..., None], lowerer: Lower, body: CompileResult, *others: object
) -> None:
    """Calls a kernel from compiled code, and looks for its error, as NumPy does for a ufunc."""
    call(lowerer, body, *others)
    if not _ranks_hands(body.library):
        return
    context, builder = lowerer.context, lowerer.builder
    python = context.get_python_api(builder)
    gil = python.gil_ensure()
    failed = cgutils.is_not_null(builder, python.err_occurred())
    python.gil_release(gil)
    with cgutils.if_unlikely(builder, failed):
        context.call_conv.return_exc(builder)


def _call_ufunc(
    ufunc: npyimpl._Kernel, call: Callable[..., ir.Value], *arguments: ir.Value
) -> ir.Value:
    """Calls a user's ufunc on one element, from compiled code, and passes on what it raises."""
    if ufunc.cres.objectmode or not _ranks_hands(ufunc.cres.library):
        return call(ufunc, *arguments)
    given, taken = ufunc.outer_sig, ufunc.inner_sig
    converted = list(map(ufunc.cast, arguments, given.args, taken.args))
    result = ufunc.context.call_internal(ufunc.builder, ufunc.cres.fndesc, taken, converted)
    return ufunc.cast(result, taken.return_type, given.return_type)
