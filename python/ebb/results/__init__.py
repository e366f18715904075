"""The one reader of results, for the summary, `explain`, `export` and the dashboard. It reads public tables only."""

from ebb.results.reader import Results, Row, grouped

__all__ = ["Results", "Row", "grouped"]
