"""Turning played note lengths into written ones."""

from msgspec.structs import replace

from tunesmith.corpus.record import Event, Record
from tunesmith.twelfths import STEPS

_EIGHTH = STEPS // 2


def write_lengths(record: Record) -> Record:
    """Close the small silences that a keyboard player leaves, and end other notes on an eighth."""
    events = record.events
    nexts = [*events[1:], Event(0, events[-1].start + 8 * STEPS, starts_line=True)]
    return record.with_events(replace(e, length=_written(e, after)) for e, after in zip(events, nexts, strict=True))


def _written(event: Event, following: Event) -> int:
    gap = following.start - event.start
    if gap <= STEPS or (not following.starts_line and (gap <= 1.5 * STEPS or not event.ends_word)):
        return gap
    end = event.start + max(event.length, _EIGHTH)
    return min(gap, -(-(end - 1) // _EIGHTH) * _EIGHTH - event.start)
