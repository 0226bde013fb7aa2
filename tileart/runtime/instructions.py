"""Processor instructions that kernels need and numba does not offer.

Each is a plain Python function, which serves only one thread. `register_instructions` gives it a compiled form.

The compiler may move an ordinary read or write, even across a fence. So numbers that threads share go only through
the atomic operations `read_shared`, `write_shared` and `compare_and_swap`, which keep their order.
"""

from functools import cache
from typing import Any

_INT64_BYTES = 8


def lowest_bit(bits: int) -> int:
    """The index of the lowest bit that is set, which is the count of trailing zeros. `bits` must not be 0."""
    return (bits & -bits).bit_length() - 1


def read_shared(numbers: Any, index: int) -> int:
    """Read a number atomically. No later read or write can move before this one."""
    number: int = numbers[index]
    return number


def write_shared(numbers: Any, index: int, number: int) -> None:
    """Write a number atomically. No earlier read or write can move after this one."""
    numbers[index] = number


def compare_and_swap(numbers: Any, index: int, old: int, new: int) -> bool:
    """Replace a number if it is still `old`, and say whether it was. No other thread can come in between."""
    if numbers[index] != old:
        return False
    numbers[index] = new
    return True


@cache
def register_instructions() -> None:
    """Tell numba the type of each function above, and the LLVM instruction that it compiles to."""
    from numba.extending import lower_builtin, type_callable
    from numba.types import Array, boolean, int64, none

    def address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        """A pointer to `numbers[index]`, which are the first two arguments."""
        numbers = context.make_array(signature.args[0])(context, builder, arguments[0])
        return builder.gep(numbers.data, [arguments[1]])

    def emit_lowest_bit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], context.get_constant(boolean, False))

    def emit_read(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pointer = address(context, builder, signature, arguments)
        return builder.load_atomic(pointer, "acquire", _INT64_BYTES)

    def emit_write(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pointer = address(context, builder, signature, arguments)
        builder.store_atomic(arguments[2], pointer, "release", _INT64_BYTES)
        return context.get_dummy_value()

    def emit_swap(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pointer = address(context, builder, signature, arguments)
        old, new = arguments[2:]
        value_and_success = builder.cmpxchg(pointer, old, new, "acq_rel", "monotonic")
        return builder.extract_value(value_and_success, 1)

    type_callable(lowest_bit)(lambda _: lambda bits: int64(int64))
    lower_builtin(lowest_bit, int64)(emit_lowest_bit)

    type_callable(read_shared)(lambda _: lambda numbers, index: int64(numbers, int64))
    lower_builtin(read_shared, Array, int64)(emit_read)

    type_callable(write_shared)(lambda _: lambda numbers, index, number: none(numbers, int64, int64))
    lower_builtin(write_shared, Array, int64, int64)(emit_write)

    type_callable(compare_and_swap)(lambda _: lambda numbers, index, old, new: boolean(numbers, int64, int64, int64))
    lower_builtin(compare_and_swap, Array, int64, int64, int64)(emit_swap)
