"""MIDI files as other programs write them."""

import mido


def track(*events):
    """From pairs of a tick and a message."""
    messages, now = mido.MidiTrack(), 0
    for tick, message in sorted(events, key=lambda event: event[0]):
        messages.append(message.copy(time=tick - now))
        now = tick
    return messages


def notes(pitches, step=96, length=96, start=0, channel=0):
    for at, pitch in enumerate(pitches):
        yield start + at * step, mido.Message("note_on", note=pitch, channel=channel)
        yield start + at * step + length, mido.Message("note_on", note=pitch, velocity=0, channel=channel)


def words(texts, kind="lyrics", step=96, start=0):
    """Parted by bars. An empty one leaves its note bare."""
    return [(start + at * step, mido.MetaMessage(kind, text=text)) for at, text in enumerate(texts.split("|")) if text]


def save(path, *tracks, encoding="latin-1"):
    mido.MidiFile(ticks_per_beat=96, charset=encoding, tracks=list(tracks)).save(path)
    return path


def lines_of(song):
    return [
        " ".join(
            s.syllable.printed + "-" * (not s.syllable.ends_word) + "_" * (len(s.notes) - 1) for s in line.syllables
        )
        for line in song.lines()
    ]
