"""The one reader of results, for the summary, `explain`, `export` and the dashboard."""

from ebb.results.reader import Results, Row, grouped

__all__ = ["Results", "Row", "grouped"]
