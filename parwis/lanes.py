"""Vector instructions that numba does not emit by itself. Only compiled code can call them."""

from typing import Any

from llvmlite import ir
from numba import float64, int64, void
from numba.core import cgutils
from numba.extending import intrinsic

LANES = 16
_DOUBLE = ir.DoubleType()
_BLOCK = ir.VectorType(_DOUBLE, LANES)


def _larger(typing: Any, a: Any, b: Any) -> Any:
    """max(a, b), where neither is NaN. A running `max` is not vectorised; a running `larger` is."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        kind = ir.FunctionType(_DOUBLE, [_DOUBLE, _DOUBLE])
        maximum = builder.module.declare_intrinsic("llvm.maxnum", [_DOUBLE], kind)
        return builder.call(maximum, values, fastmath=("nnan", "nsz"))

    return float64(float64, float64), emit


def _add_multiple(typing: Any, total: Any, factor: Any, vector: Any, blocks: Any) -> Any:
    """total += factor × vector, over the first `blocks` × LANES entries.

    On short rows, a plain loop spends more on its overlap checks and its tail than on the sums.
    """

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        totals, vectors = (
            builder.bitcast(
                context.make_array(float64[::1])(context, builder, array).data, _BLOCK.as_pointer()
            )
            for array in (values[0], values[2])
        )
        factors = _BLOCK(None)
        for lane in range(LANES):
            factors = builder.insert_element(factors, values[1], ir.IntType(32)(lane))
        with cgutils.for_range(builder, values[3]) as loop:
            target, source = builder.gep(totals, [loop.index]), builder.gep(vectors, [loop.index])
            product = builder.fmul(factors, builder.load(source, align=8), flags=["contract"])
            result = builder.fadd(builder.load(target, align=8), product, flags=["contract"])
            builder.store(result, target, align=8)

    return void(float64[::1], float64, float64[::1], int64), emit


larger: Any = intrinsic(_larger)
add_multiple: Any = intrinsic(_add_multiple)
