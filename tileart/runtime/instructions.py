"""Machine instructions for kernels. Each has a plain form, which serves only one thread, and a compiled one.

The compiler may move an ordinary read or write, even across a fence. So numbers that threads share go only through
`read_shared`, `write_shared` and `swap_if`, which keep their order.
"""

from functools import cache
from typing import Any


def lowest_bit(bits: int) -> int:
    """The place of the lowest bit that is set."""
    return (bits & -bits).bit_length() - 1


def read_shared(numbers: Any, place: int) -> int:
    number: int = numbers[place]
    return number


def write_shared(numbers: Any, place: int, number: int) -> None:
    numbers[place] = number


def swap_if(numbers: Any, place: int, old: int, new: int) -> bool:
    """Replace a number if it is still `old`, with no other thread coming between the test and the change."""
    if numbers[place] != old:
        return False
    numbers[place] = new
    return True


@cache
def teach_numba() -> None:
    from numba.extending import lower_builtin, type_callable
    from numba.types import Array, boolean, int64, none

    def address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.gep(context.make_array(signature.args[0])(context, builder, values[0]).data, [values[1]])

    def lowest(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.cttz(values[0], context.get_constant(boolean, False))

    def read(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load_atomic(address(context, builder, signature, values), "acquire", 8)

    def write(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        builder.store_atomic(values[2], address(context, builder, signature, values), "release", 8)
        return context.get_dummy_value()

    def swap(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        outcome = builder.cmpxchg(address(context, builder, signature, values), *values[2:], "acq_rel", "monotonic")
        return builder.extract_value(outcome, 1)

    type_callable(lowest_bit)(lambda _: lambda bits: int64(int64))
    lower_builtin(lowest_bit, int64)(lowest)
    type_callable(read_shared)(lambda _: lambda numbers, place: int64(numbers, int64))
    lower_builtin(read_shared, Array, int64)(read)
    type_callable(write_shared)(lambda _: lambda numbers, place, number: none(numbers, int64, int64))
    lower_builtin(write_shared, Array, int64, int64)(write)
    type_callable(swap_if)(lambda _: lambda numbers, place, old, new: boolean(numbers, int64, int64, int64))
    lower_builtin(swap_if, Array, int64, int64, int64)(swap)
