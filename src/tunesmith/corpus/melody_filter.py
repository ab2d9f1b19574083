"""Telling a sung melody from the bass lines, drones and arpeggios that karaoke files attach words to."""

import numpy as np

from tunesmith.corpus.record import Record, UnusableError
from tunesmith.prosody import agreement, metrical_weights, small_word_steps, stress_steps
from tunesmith.theory import METERS

_LEAST_NOTES = 16
# Human settings agree with about 0.87 of their stresses, and words that have slipped off their notes with half.
_LEAST_STRESS_AGREEMENT = 0.65
# The other sources were transcribed by musicians, so even their odd tunes are tunes.
_UNCHECKED_SOURCES = {"yu-canales", "icomposer"}


def check_melody(record: Record) -> None:
    """Raise UnusableError unless the notes move as a voice does."""
    if len(record.events) < _LEAST_NOTES:
        raise UnusableError("too short")
    if record.source not in _UNCHECKED_SOURCES:
        return
    pitches = np.array([event.pitch for event in record.events])
    moves = np.abs(np.diff(pitches))
    if len(set(pitches.tolist())) < 5 or np.mean(moves == 0) > 0.6:
        raise UnusableError("not a melody: mostly one note")
    if np.mean(moves > 7) > 0.14 or np.mean((moves == 1) | (moves == 2)) < 0.17:
        raise UnusableError("not a melody: mostly leaps")
    if np.ptp(np.percentile(pitches, [2, 98])) > 26:
        raise UnusableError("not a melody: wider than a voice")


def check_word_setting(record: Record) -> None:
    """Raise UnusableError where the stresses ignore the bars: either the words or the bars are misplaced."""
    syllables = [event for event in record.events if event.text]
    if len(syllables) < _LEAST_NOTES:
        raise UnusableError("the words are not on their notes")
    wanted = np.add(stress_steps(syllables), small_word_steps(syllables)).tolist()
    agreeing, against = agreement(
        wanted, metrical_weights([event.start for event in syllables], record.meter or METERS[0])
    )
    if agreeing < _LEAST_STRESS_AGREEMENT * (agreeing + against):
        raise UnusableError("the words are not on their notes")
