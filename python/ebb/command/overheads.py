"""Cuts the fixed cost of starting dbt, which is most of a small run. Nothing here changes a result."""

import atexit
import gc
from collections.abc import Callable
from functools import cache, wraps
from typing import Any


@cache
def cut_overheads() -> None:
    # dbt makes millions of objects that live to the end, and checking them for garbage takes a quarter of a small run.
    gc.set_threshold(200_000, 50, 100)
    atexit.register(gc.freeze)

    from dbt_common.clients.jinja import get_environment

    # dbt compiles each model twice and each hook twice per model, in a new environment every time.
    environment: Any = type(get_environment())
    environment.parse = once_per_source(environment.parse)
    environment.compile = once_per_source(environment.compile)


def once_per_source(method: Callable[..., Any]) -> Callable[..., Any]:
    """Shares the result of a Jinja environment's method among all environments of one class."""
    results: dict[tuple[type, str], Any] = {}

    @wraps(method)
    def remembering(environment: Any, source: Any, *arguments: Any, **options: Any) -> Any:
        if arguments or options or not isinstance(source, str):
            return method(environment, source, *arguments, **options)
        key = type(environment), source
        if key not in results:
            results[key] = method(environment, source)
        return results[key]

    return remembering
