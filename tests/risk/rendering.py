"""Renders the project's macros and models for DuckDB without starting dbt, and runs them on a test's tables."""

import datetime
import re
from functools import cache
from types import SimpleNamespace

import jinja2

from harness import PROJECT

JINJA = jinja2.Environment(extensions=["jinja2.ext.do", "jinja2.ext.loopcontrols"])
MACRO = re.compile(r"{%-? macro (\w+)\(.*?{%-? endmacro -?%}", re.DOTALL)


class Returned(Exception):
    pass


def give(value):
    raise Returned(value)


@cache
def sources():
    """Each macro's source, by name."""
    return {found[1]: found[0] for file in PROJECT.glob("macros/**/*.sql") for found in MACRO.finditer(file.read_text())}


class Macros(dict):
    """The `ebb` namespace. Keyword arguments replace macros, or add some."""

    def __init__(self, engine="duckdb", settings=None, **replaced):
        settings = {"events": "events", "members": True} | (settings or {})
        super().__init__({"given_settings": lambda: settings, "run_id": lambda: "'run'"} | replaced)
        self.context = {
            "ebb": self,
            "return": give,
            "ref": lambda name: name,
            "config": lambda **_: "",
            "var": lambda name, default=None: settings.get(name.removeprefix("ebb_"), default),
            "target": SimpleNamespace(type=engine, name="test"),
            "adapter": SimpleNamespace(dispatch=lambda name, _: self[f"default__{name}"]),
            "modules": SimpleNamespace(re=re, datetime=datetime),
            "dbt": SimpleNamespace(
                type_string=lambda: "text",
                datediff=lambda start, end, part: f"date_diff('{part}', {start}, {end})",
                dateadd=lambda part, number, day: f"{day} + interval ({number}) {part}",
            ),
        }

    def __contains__(self, name):
        return super().__contains__(name) or name in sources()

    def __missing__(self, name):
        macro = getattr(JINJA.from_string(sources()[name], self.context).module, name)

        def call(*arguments, **options):
            try:
                return macro(*arguments, **options)
            except Returned as returned:
                return returned.args[0]

        self[name] = call
        return call

    def render(self, sql):
        return JINJA.from_string(sql, self.context).render()

    def model(self, name):
        """A model's SQL, in which other models go by their bare names."""
        (file,) = PROJECT.glob(f"models/**/{name}.sql")
        return self.render(file.read_text())
