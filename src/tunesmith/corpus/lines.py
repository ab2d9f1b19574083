"""Marking a record's lines where its source marks none."""

from msgspec.structs import replace

from tunesmith.corpus.record import Record
from tunesmith.importing.lines import line_starts


def find_lines(record: Record) -> Record:
    if any(event.starts_line for event in record.events):
        return record
    firsts = [index for index, event in enumerate(record.events) if not event.held]
    starts = {firsts[at] if at else 0 for at in line_starts([record.events[index] for index in firsts])}
    return record.with_events(replace(e, starts_line=True) if at in starts else e for at, e in enumerate(record.events))
