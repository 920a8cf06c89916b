"""Short names for the array types, and the one way that kernels are compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

Bools = NDArray[np.bool_]
Bytes = NDArray[np.uint8]
Ints = NDArray[np.signedinteger[Any]]
Floats = NDArray[np.floating[Any]]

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
