"""The templates, and how much of them fits in the file."""

from collections.abc import Iterable
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from ebb.results import words


def address(view: str, id_: str) -> str:
    """Only letters, digits, % and inner punctuation, so that a mail program takes the whole of it for the link."""
    text = quote(id_, safe="")
    return f"{view}/{text[:-1]}%{ord(text[-1]):X}" if text.endswith((".", "-", "_", "~")) else f"{view}/{text}"


def as_json(value: Any) -> Markup:
    return htmlsafe_json_dumps(value, separators=(",", ":"), ensure_ascii=False)


def fitting(pieces: Iterable[Markup], budget: float) -> list[Markup]:
    """The first pieces that together take no more than `budget` bytes. Later ones are never made."""
    kept = []
    for piece in pieces:
        budget -= size([piece])
        if budget < 0:
            break
        kept.append(piece)
    return kept


def size(pieces: Iterable[Markup]) -> int:
    """Bytes in the file, with one separator each."""
    return sum(len(piece.encode()) + 1 for piece in pieces)


def fragment(template: str, **values: Any) -> Markup:
    return Markup(TEMPLATES.get_template(template).render(**values).strip())


class UnindentedLoader(PackageLoader):
    """Drops the templates' indentation, which would be repeated on hundreds of pages."""

    def get_source(self, environment: Environment, template: str) -> Any:
        source, *rest = super().get_source(environment, template)
        return ("\n".join(line.lstrip() for line in source.splitlines()), *rest)


TEMPLATES = Environment(
    loader=UnindentedLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    auto_reload=False,
)
TEMPLATES.filters |= {"address": address, "as_json": as_json} | {
    name: getattr(words, name)
    for name in ("whole", "amount", "decimal", "percent", "points", "month_name", "counted", "sentence_case")
}
