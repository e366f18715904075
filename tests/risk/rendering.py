"""Builds the project's models on a test's tables, without starting dbt. Hooks and contracts do not run."""

import datetime
import re
import runpy
from functools import cache
from types import SimpleNamespace

import duckdb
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
    return {
        found[1]: found[0] for file in PROJECT.glob("macros/**/*.sql") for found in MACRO.finditer(file.read_text())
    }


class Macros(dict):
    """The `ebb` namespace. Keyword arguments replace macros."""

    def __init__(self, ref=str, engine="duckdb", settings=None, **replaced):
        settings = {"events": "events", "members": True} | (settings or {})
        super().__init__({"given_settings": lambda: settings, "run_id": lambda: "'run'"} | replaced)
        self.context = {
            "ebb": self,
            "return": give,
            "ref": ref,
            "is_incremental": lambda: False,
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


class Warehouse:
    """Some given tables. Any other that is asked for is built from its model, with whatever that refers to."""

    def __init__(self, tables, **options):
        self.connection = duckdb.connect(config={"threads": 1})
        self.macros = Macros(self.ref, **options)
        self.built = set(tables)
        for name, frame in tables.items():
            dates = [f"{column}::date as {column}" for column in ("score_month", "observed_until") if column in frame]
            self.connection.from_df(frame).select(f"* replace ({', '.join(dates)})" if dates else "*").create(name)

    def ref(self, name):
        if name not in self.built:
            self.built.add(name)
            (file,) = PROJECT.glob(f"models/**/{name}.*")
            if file.suffix == ".sql":
                self.connection.execute(f"create table {name} as {self.macros.render(file.read_text())}")
            else:
                dbt = SimpleNamespace(ref=lambda other: self.connection.table(self.ref(other)))
                self.connection.from_arrow(runpy.run_path(file)["model"](dbt, None)).create(name)
        return name

    def query(self, sql):
        """The rows of some SQL, which may use macros and ref()."""
        return self.connection.sql(self.macros.render(sql)).df()

    def __getitem__(self, name):
        return self.query(f"select * from {self.ref(name)} order by all")
