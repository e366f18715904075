"""Writes an importer's events to a file, a batch at a time, and counts what it leaves out."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from itertools import batched, chain, count
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from ebb.inputs.importers.events import (
    BOTS,
    DELETED,
    UNDATED,
    Covered,
    Deactivated,
    Event,
    EveryChannel,
    Item,
    LeftOut,
    Name,
    Note,
    Part,
    Place,
)

BATCH_ROWS = 20_000
# A clock that was never set says 1970.
EARLIEST = datetime(1971, 1, 1, tzinfo=UTC)
TEXT = pa.string()
# A row with no key only gives a member's name.
SCHEMA = pa.schema(
    {
        **dict.fromkeys(("import_community", "import_channel", "network_id", "feature"), TEXT),
        **dict.fromkeys(("key", "user_id", "user_name"), TEXT),
        "occurred_at": pa.timestamp("us", "UTC"),
        **dict.fromkeys(("event_type", "target_type", "part"), TEXT),
    }
)
type Labels = tuple[str, str, str, str]


@dataclass
class Tally:
    """What became of the events in one import. read = added + repeated + those left out."""

    read: int = 0
    added: int = 0
    repeated: int = 0
    left_out: Counter[str] = field(default_factory=Counter)
    bots: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)
    covered: date = date.min
    has_every_channel: bool = False
    deactivated: list[str] = field(default_factory=list)


class Labeller:
    """Gives each place its network and feature: its name when first imported, made distinct if another has it.

    Published scores are kept by network, so a renamed channel must not become a new one.
    """

    def __init__(self, kind: str, by: str, known: Iterable[Labels]) -> None:
        self.kind, self.by = kind, by
        self.channels = {labels[:2]: labels for labels in known}
        self.communities = {community: network for community, _, network, _ in self.channels.values()}
        self.taken: set[tuple[str | None, str]] = {
            pair for *_, network, feature in self.channels.values() for pair in ((None, network), (network, feature))
        }

    def labels(self, place: Place) -> Labels:
        ids = community, channel = f"{self.kind}:{place.community_id}", str(place.channel_id)
        if ids not in self.channels:
            if self.by == "channel":
                network, feature = self.distinct(None, place.channel, f"{place.channel} ({place.community})"), "all"
            else:
                network = self.communities.get(community) or self.distinct(None, place.community)
                self.communities[community], feature = network, self.distinct(network, place.channel)
            self.channels[ids] = (community, channel, network, feature)
        return self.channels[ids]

    def distinct(self, within: str | None, *names: str) -> str:
        choices = (str(name or self.kind).strip() for name in chain(names, (f"{names[-1]} ({n})" for n in count(2))))
        name = next(name for name in choices if (within, name) not in self.taken)
        self.taken.add((within, name))
        return name


def write_events(
    items: Iterable[Item], labeller: Labeller, keep: Collection[str], path: Path, progress: Callable[[int], None]
) -> Tally:
    tally = Tally()
    with pq.ParquetWriter(path, SCHEMA) as writer:
        for rows in batched(rows_of(items, labeller, keep, tally), BATCH_ROWS, strict=False):
            columns = [column_of(*pair) for pair in zip(zip(*rows, strict=True), SCHEMA.types, strict=True)]
            writer.write_batch(pa.record_batch(columns, schema=SCHEMA))
            progress(tally.read)
    return tally


def rows_of(
    items: Iterable[Item], labeller: Labeller, keep: Collection[str], tally: Tally
) -> Iterator[tuple[Any, ...]]:
    latest = datetime.now(UTC) + timedelta(days=1)
    place, labels, part = None, ("",) * 4, None
    for item in items:
        match item:
            case Event():
                tally.read += 1
                if item.doubt and item.doubt not in keep:
                    tally.left_out[item.doubt] += 1
                    if item.doubt == BOTS and item.user_name:
                        tally.bots[item.user_name] += 1
                elif not EARLIEST <= item.occurred_at <= latest:
                    tally.left_out[UNDATED] += 1
                else:
                    if item.place is not place:
                        place, labels = item.place, labeller.labels(item.place)
                    yield (*labels, *item[1:7], part)
            case LeftOut():
                tally.read += item.events
                tally.left_out[item.reason] += item.events
            case Name():
                yield (None,) * 5 + item + (None,) * 4
            case Note():
                tally.notes.append(item.text)
            case Covered():
                tally.covered = max(tally.covered, item.last_day)
            case EveryChannel():
                tally.has_every_channel = True
            case Deactivated() if DELETED not in keep:
                tally.deactivated.append(item.user_id)
            case Part():
                part = item.path


def column_of(values: tuple[Any, ...], kind: pa.DataType) -> pa.Array:
    try:
        return pa.array(values, kind)
    except UnicodeError, pa.ArrowTypeError:
        # JSON can hold half an emoji, or a number for an id. Parquet's text can hold neither.
        return pa.array([None if value is None else str(value).encode(errors="replace") for value in values], kind)
