"""Raw memory for the deep searches: an array argument would be reference-counted at every node."""

import importlib
from collections.abc import Callable
from typing import Any, Protocol, cast

from bot.ai.kernels.jit import F, types

_extending: Any = importlib.import_module("numba.extending")
_ir: Any = importlib.import_module("llvmlite.ir")

WORDS = types.CPointer(types.int64)
SHORTS = types.CPointer(types.int16)
BYTES = types.CPointer(types.uint8)
SIGNED_BYTES = types.CPointer(types.int8)
SCRATCH_WORDS = 64

# The arguments of llvm.prefetch.
FOR_READING, KEEP_CLOSE, DATA_CACHE = 0, 3, 1


class Pointer(Protocol):
    """Integers in memory. No index is checked."""

    def __getitem__(self, index: int, /) -> int: ...

    def __setitem__(self, index: int, value: int, /) -> None: ...


def _intrinsic(define: Callable[..., object]) -> Callable[[F], F]:
    """Replace a typed stub with the machine code that `define` describes."""

    def replace(_stub: F) -> F:
        return cast("F", _extending.intrinsic(define))

    return replace


def _define_start_of(_typing: object, array: Any) -> object:  # noqa: ANN401
    def emit(context: Any, builder: Any, _signature: object, values: Any) -> object:  # noqa: ANN401
        return context.make_array(array)(context, builder, values[0]).data

    return types.CPointer(array.dtype)(array), emit


def _define_scratch(_typing: object) -> object:
    def emit(_context: object, builder: Any, *_: object) -> object:  # noqa: ANN401
        with builder.goto_entry_block():
            return builder.alloca(_ir.IntType(64), SCRATCH_WORDS)

    return WORDS(), emit


def _define_prefetch(_typing: object, pointer: object, index: object) -> object:
    def emit(_context: object, builder: Any, _signature: object, values: Any) -> None:  # noqa: ANN401
        byte_pointer, option = _ir.IntType(8).as_pointer(), _ir.IntType(32)
        shape = _ir.FunctionType(_ir.VoidType(), [byte_pointer, option, option, option])
        function = builder.module.declare_intrinsic("llvm.prefetch", [byte_pointer], shape)
        address = builder.bitcast(builder.gep(values[0], [values[1]]), byte_pointer)
        builder.call(function, [address, *map(option, (FOR_READING, KEEP_CLOSE, DATA_CACHE))])

    return types.void(pointer, index), emit


@_intrinsic(_define_start_of)
def start_of(array: object) -> Pointer:
    """A pointer to the array's first item, valid for as long as someone else holds the array."""
    raise NotImplementedError


@_intrinsic(_define_scratch)
def scratch() -> Pointer:
    """`SCRATCH_WORDS` words on the stack, until the caller returns."""
    raise NotImplementedError


@_intrinsic(_define_prefetch)
def prefetch(pointer: Pointer, index: int) -> None:
    """Start fetching `pointer[index]`, so that several waits for memory overlap."""
    raise NotImplementedError
