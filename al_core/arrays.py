"""Short names for the array types, the one way that kernels are compiled, and sharing arrays."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

Bools = NDArray[np.bool_]
Bytes = NDArray[np.uint8]
Ints = NDArray[np.signedinteger[Any]]
Floats = NDArray[np.floating[Any]]
Named = Mapping[str, NDArray[Any]]

_Tuple = TypeVar("_Tuple")
_Function = TypeVar("_Function", bound=Callable[..., Any])
_Array = TypeVar("_Array", bound=NDArray[Any])


def kernel(function: _Function) -> _Function:
    """Compile with Numba on first use.

    No signature is given, because arrays from Ray's object store are read-only and an eager
    signature would reject them. Kernels release the GIL, so threads scale like processes.
    """
    import numba

    return cast(_Function, numba.njit(cache=True, nogil=True, error_model="numpy")(function))


def offsets(lengths: Ints | list[int]) -> Ints:
    """Where each run starts when runs of these lengths are laid end to end, and where the last ends."""
    return np.concatenate([[0], np.cumsum(lengths)]).astype(np.int64)


def read_only(array: _Array) -> _Array:
    """Lock an array that will be shared.

    Nothing can then change it by mistake, and a kernel compiled for it also serves its copy in Ray.
    """
    array.flags.writeable = False
    return array


def by_name(value: Any, prefix: str = "") -> dict[str, NDArray[Any]]:
    """The arrays of a named tuple, and of those within it."""
    if not hasattr(value, "_fields"):
        return {prefix[:-1]: value}
    parts = (by_name(part, f"{prefix}{name}.") for name, part in value._asdict().items())
    return {name: array for part in parts for name, array in part.items()}


def from_names(kind: type[_Tuple], arrays: Named, prefix: str = "") -> _Tuple:
    """Undoes `by_name`."""
    if not hasattr(kind, "_fields"):
        return cast(_Tuple, read_only(arrays[prefix[:-1]]))
    return kind(
        *(from_names(part, arrays, f"{prefix}{name}.") for name, part in kind.__annotations__.items())
    )
