"""Timing for the benchmarks, on equal terms for every contender."""

import os
import time
from collections.abc import Callable, Mapping
from typing import NamedTuple

import duckdb

# By default, what keeps a whole process under 4 GB.
MEMORY_LIMIT = os.environ.get("EBB_MEMORY_LIMIT", "3GB")


class Timed[Result](NamedTuple):
    seconds: float
    result: Result


def race[Result](contenders: Mapping[str, Callable[[], Result]], rounds: int = 3) -> dict[str, Timed[Result]]:
    """Each contender's fastest run. They take turns, so that a busy spell on the machine slows them all."""
    fastest: dict[str, Timed[Result]] = {}
    for _ in range(rounds):
        for name, run in contenders.items():
            started = time.perf_counter()
            result = run()
            seconds = time.perf_counter() - started
            if name not in fastest or seconds < fastest[name].seconds:
                fastest[name] = Timed(seconds, result)
    return fastest


def connect(out: str) -> duckdb.DuckDBPyConnection:
    """DuckDB for a peer, set up as ebb's is, and spilling beside its output file."""
    spill = f"{out}.spill"
    return duckdb.connect(
        config={"preserve_insertion_order": False, "memory_limit": MEMORY_LIMIT, "temp_directory": spill}
    )
