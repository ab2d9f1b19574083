"""A spoken line as WORLD's frames, and where its vowels really lie among them."""

from typing import NamedTuple

import numpy as np
import pyworld
from numpy.typing import NDArray

from tunesmith.audio.singing.speech import RATE, Floats, Speech

FRAME = 0.005

_LOWEST_PITCH = 65
_VOWEL_BAND = (250, 3000)
_WITHIN_DB = 8
_SLACK = round(0.025 / FRAME)


class Frames(NamedTuple):
    """Each has a row for each frame.

    Attributes:
        envelope: Power at each frequency.
        noisiness: At each frequency, from 0 for a pure tone to 1.
        voiced: Whether the voice sounds.
        loudness: Of the voice, where vowels have their power, in decibels.
    """

    envelope: Floats
    noisiness: Floats
    voiced: NDArray[np.bool_]
    loudness: Floats


class Span(NamedTuple):
    """One syllable's frames. Its note begins at `vowel`, and is sustained between `hold` and `release`."""

    start: float
    vowel: float
    hold: float
    release: float
    vowel_end: float
    end: float


def analyse(speech: Speech) -> Frames:
    """Every other frame is measured, which halves the work."""
    times = np.arange(0, len(speech.samples) / RATE, 2 * FRAME)
    pitches = np.interp(times, speech.pitch_times, speech.pitches)
    pitches = np.where(pitches > _LOWEST_PITCH, pitches, 0)
    envelope = pyworld.cheaptrick(speech.samples, pitches, times, RATE)
    noisiness = pyworld.d4c(speech.samples, pitches, times, RATE)
    band = slice(*(round(2 * envelope.shape[1] * each / RATE) for each in _VOWEL_BAND))
    voiced = noisiness[:, 0] < 0.5
    loudness = 10 * np.log10(envelope[:, band].sum(axis=1) + 1e-12) - 15 * ~voiced
    return Frames(*(np.repeat(each, 2, axis=0) for each in (envelope, noisiness, voiced, loudness)))


def find_spans(speech: Speech, frames: Frames) -> list[Span]:
    """A vowel is the run of loud frames around the loudest one near where the model put it."""
    marks = np.clip(np.round(speech.marks / FRAME).astype(int), 0, len(frames.loudness) - 2)
    spans: list[Span] = []
    for (start, vowel, coda, end), following in zip(marks, [*marks[1:, 1], len(frames.loudness)], strict=True):
        first = max(vowel - _SLACK, round(spans[-1].vowel_end) + 1 if spans else 0)
        stop = max(min(coda + _SLACK // 2, following - _SLACK), first + 2)
        level = frames.loudness[np.minimum(np.arange(first, stop), len(frames.loudness) - 1)]
        # The edges of the window may belong to the neighbours.
        peak = int(np.argmax(level + 6 * np.hanning(len(level))))
        quiet = np.flatnonzero(level < level[peak] - _WITHIN_DB)
        begins, ends = first + max(quiet[quiet < peak], default=-1) + 1, first + min([*quiet[quiet > peak], len(level)])
        length = ends - begins
        spans.append(
            Span(min(start, begins), begins, begins + 0.25 * length, begins + 0.6 * length, ends - 0.5, max(end, ends))
        )
    return spans
