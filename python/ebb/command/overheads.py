"""Cuts the fixed cost of running dbt, which is most of a small run. Nothing here changes a result.

It leaves out work that matters only to someone who edits the project, or reads dbt's debug log.
"""

import atexit
import gc
import re
from contextlib import suppress
from functools import cache, cached_property
from importlib.metadata import version
from typing import Any

import jinja2

FIRST_WORD = re.compile(r"(?:\s|--.*\n)*+\w+\s")


@cache
def cut_overheads() -> None:
    # dbt makes millions of objects that live to the end, and checking them for garbage takes a quarter of a small run.
    gc.set_threshold(200_000, 50, 100)
    atexit.register(gc.freeze)

    # These reach into dbt, so a release that they were not tested with is left as it is.
    if version("dbt-core").startswith("1.12."):
        skip_preparations()
        keep_templates()
        skip_debug_events()
        skip_tokenising()


def skip_preparations() -> None:
    import parsedatetime
    from dbt_common import behavior_flags, dataclass_schema

    checked: Any = dataclass_schema.dbtClassMixin
    flag: Any = behavior_flags.BehaviorFlagRendered
    # To check the project's own YAML against its schemas, dbt has to build those first.
    checked.validate = classmethod(lambda *_: None)
    # Each of dbt's flags would walk the call stack, to learn where it was declared.
    flag._default_source = lambda _: "dbt"
    # The result of each statement is a table that sets up two parsers of dates.
    parsedatetime.Constants = cache(parsedatetime.Constants)


def keep_templates() -> None:
    """dbt compiles every template afresh, in each run and several times in one. Jinja's own cache can keep them."""
    from dbt_common.clients import jinja

    environment: Any = type(jinja.get_environment())
    compile_, new_environment, versions = environment.compile, jinja.get_environment, version("dbt-common")
    shared_environment = cache(lambda native: new_environment(native=native))
    codes: dict[str, Any] = {}

    def compile_once(self: Any, source: str) -> Any:
        key = f"{versions} {jinja2.__version__} {type(self).__name__} {source}"
        # The profile's values and quoted vars are the user's, and may be secrets, so they stay off the disk.
        if key not in codes and type(self) is environment and not source.startswith('{{ "'):
            with suppress(OSError, RuntimeError):
                kept = jinja2.FileSystemBytecodeCache()
                bucket = kept.get_bucket(self, key, None, source)
                if not bucket.code:
                    bucket.code = compile_(self, source)
                    kept.set_bucket(bucket)
                codes[key] = bucket.code
        return codes.get(key) or codes.setdefault(key, compile_(self, source))

    def get_environment(node: Any = None, capture_macros: bool = False, native: bool = False) -> Any:
        return new_environment(node, True, native) if capture_macros else shared_environment(native)

    environment.compile, environment.parse = compile_once, staticmethod(cache(jinja.get_environment().parse))
    jinja.get_environment = get_environment


def skip_debug_events() -> None:
    """dbt converts and formats thousands of them before it looks at the log's level."""
    from dbt_common.events import base_types, event_manager

    manager: Any = event_manager.EventManager
    debug: Any = base_types.DebugLevel
    fire = manager.fire_event

    def postpone(event: Any, *arguments: Any, **fields: Any) -> None:
        vars(event)["given"] = arguments, fields

    def convert(event: Any) -> Any:
        arguments, fields = vars(event)["given"]
        base_types.BaseEvent.__init__(event, *arguments, **fields)
        return event.pb_msg

    def fire_if_shown(self: Any, event: Any, level: Any = None, *others: Any, **options: Any) -> None:
        if (level or event.level_tag()) != "debug":
            fire(self, event, level, *others, **options)

    debug.__init__, debug.pb_msg, manager.fire_event = postpone, cached_property(convert), fire_if_shown
    debug.pb_msg.__set_name__(debug, "pb_msg")


def skip_tokenising() -> None:
    """To put a model's ephemeral parents in front of it, dbt tokenises all of its SQL. The first word is enough."""
    from dbt import compilation

    inject = compilation.inject_ctes_into_sql

    def inject_at_start(sql: str, ctes: Any) -> str:
        end = found.end() if (found := FIRST_WORD.match(sql)) else len(sql)
        return inject(sql[:end], ctes) + sql[end:]

    compilation.inject_ctes_into_sql = inject_at_start
