"""How kernels are compiled, fed and run on threads.

Kernels release the GIL and run on a plain thread pool. Numba's own parallel loops compile slowly, and its
fallback threading layer aborts the process when two of dbt's threads enter it at once.
"""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

import numba
import numpy as np
from numpy.typing import ArrayLike, DTypeLike

# The cores that this process may use, unless the environment variable of the same name says otherwise.
THREADS: int = numba.config.NUMBA_NUM_THREADS  # type: ignore[attr-defined]


def kernel(function: Callable[..., Any]) -> Any:
    """A cached kernel holds copies of those that it calls, but is recompiled only when its own file changes."""
    compiled = numba.njit(function, nogil=True, error_model="numpy")
    # Where Numba finds no folder that it may write to, each run compiles afresh.
    with suppress(RuntimeError):
        compiled.enable_caching()
    return compiled


def frozen(values: ArrayLike, dtype: DTypeLike) -> np.ndarray:
    """A contiguous, read-only array of that type: Numba compiles afresh for each type, layout and writability."""
    view = np.require(values, dtype, ["C_CONTIGUOUS", "ALIGNED", "ENSUREARRAY"]).view()
    view.flags.writeable = False
    return view


def in_threads[Task, Result](work: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
    """Each task's result, in the tasks' order. Closing the iterator drops the tasks that have not started."""
    with ThreadPoolExecutor(THREADS) as pool:
        yield from pool.map(work, tasks)


def spans(length: int, pieces: int) -> list[tuple[int, int]]:
    """0..length cut into at most that many even, non-empty (start, stop) ranges."""
    size = max(1, -(-length // pieces))
    return [(start, min(start + size, length)) for start in range(0, length, size)]
