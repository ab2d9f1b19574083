"""Turning a spoken line into a sung one: its frames are moved onto the notes, and given the notes' pitches."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pyworld

from tunesmith.audio import sound
from tunesmith.audio.singing.analysis import FRAME, Frames, Span, analyse, find_spans
from tunesmith.audio.singing.speech import RATE, Floats, Speaker
from tunesmith.words import Syllable

LEAD = 0.3
"""Seconds of a sung line's sound that come before its first note."""

_TAIL = 0.15
_SHORTEST_PAUSE = 0.2
_CONSONANT_STRETCH, _LEAST_VOWEL = 1.1, 0.5
_GLIDE = 0.06
_VIBRATO_HERTZ, _VIBRATO_SEMITONES, _VIBRATO_AFTER = 5.4, 0.25, 0.25
_LOUDNESS, _MOST_GAIN_DB = 0.11, 15


class Part(NamedTuple):
    """A syllable with the start, end and MIDI pitch of its notes. Times are in seconds from the line's first note."""

    syllable: Syllable
    notes: tuple[tuple[float, float, int], ...]

    @property
    def start(self) -> float:
        return self.notes[0][0]

    @property
    def end(self) -> float:
        return self.notes[-1][1]


def sing_line(speaker: Speaker, parts: Sequence[Part], room: float) -> sound.Samples:
    """`room` is the time that the first consonants may take."""
    pauses = [*(after.start - part.end >= _SHORTEST_PAUSE for part, after in pairwise(parts)), True]
    speech = speaker.speak([part.syllable for part in parts], pauses)
    frames = analyse(speech)
    spans = find_spans(speech, frames)
    times = np.arange(-LEAD, parts[-1].end + _TAIL, FRAME)
    sung, spoken, levels = _anchors(parts, spans, pauses, room).T
    source = np.clip(np.interp(times, sung, spoken), 0, len(frames.voiced) - 2)
    in_vowel = np.searchsorted([edge for span in spans for edge in (span.vowel, span.vowel_end)], source) % 2 == 1
    voiced = in_vowel | frames.voiced[source.round().astype(int)]

    gain = np.interp(times, sung, levels) ** 2 * _evening_out(frames, spans, source)
    envelope = _between(frames.envelope, source) * gain[:, None] + 1e-16
    noisiness = _between(frames.noisiness, source)
    # Speech may creak or whisper where a singer's vowel is clear.
    noisiness[in_vowel] = np.minimum(noisiness[in_vowel], np.linspace(0.03, 1, noisiness.shape[1]) ** 1.5)
    samples = pyworld.synthesize(_pitches(parts, times) * voiced, envelope, noisiness, RATE, 1000 * FRAME)
    in_vowels = samples[: len(times) * round(FRAME * RATE)].reshape(len(times), -1)[in_vowel]
    return _resampled(samples * _LOUDNESS / max(np.sqrt(np.mean(in_vowels**2)) if in_vowels.size else 1, 1e-6))


def _anchors(parts: Sequence[Part], spans: Sequence[Span], pauses: Sequence[bool], room: float) -> Floats:
    """Rows of a sung time, the spoken frame that sounds then, and its level. Consonants come ahead of the beat."""
    pace, free_from = FRAME * _CONSONANT_STRETCH, -min(room, LEAD)
    anchors: list[tuple[float, float, float]] = []
    for at, (part, span, pause) in enumerate(zip(parts, spans, pauses, strict=True)):
        begins = part.start
        if not at or pauses[at - 1]:
            opening = max(span.start - 0.05 / FRAME, 0)
            lead = pace * (span.vowel - opening)
            # With no time at all before the note, the consonants must take some of it.
            begins = max(begins, min(free_from + lead / 2, (part.start + part.end) / 2))
            first = max(begins - lead, free_from)
            anchors += [(first - FRAME, opening, 0), (first + (begins - first) / 4, opening + lead / pace / 4, 1)]
        until, last = (part.end, _sounding_end(span)) if pause else (parts[at + 1].start, spans[at + 1].vowel)
        attack, release = span.hold - span.vowel, last - span.release
        squeeze = min(1, (1 - _LEAST_VOWEL / 2) * (until - begins) / (pace * (attack + release)))
        consonants = min(pace * squeeze * (last - span.vowel_end), (1 - _LEAST_VOWEL) * (until - begins))
        anchors += [
            (begins, span.vowel, 1),
            (begins + pace * squeeze * attack, span.hold, 1),
            (until - consonants - pace * squeeze * (span.vowel_end - span.release), span.release, 0.95),
            (until - consonants, span.vowel_end, 1),
        ]
        if pause:
            anchors += [(until, last, 0.8), (free_from := until + 0.06, last + 0.06 / FRAME, 0)]
            free_from += 2 * FRAME
    return np.array(anchors)


def _sounding_end(span: Span) -> float:
    """The model counts the pause after a syllable as part of it."""
    return min(span.end, span.vowel_end + 0.2 / FRAME)


def _evening_out(frames: Frames, spans: Sequence[Span], source: Floats) -> Floats:
    """A gain in power for each sung frame, since speech swallows some vowels and a singer gives each its due."""
    power = frames.envelope.sum(axis=1)
    held = [(span.hold, span.release) for span in spans]
    levels = np.array([10 * np.log10(power[min(int(a), len(power) - 1) : int(b) + 1].mean()) for a, b in held])
    gains = np.clip(0.85 * (np.median(levels) - levels), -_MOST_GAIN_DB, _MOST_GAIN_DB)
    # Consonants keep the level that they had.
    places = [each for s in spans for each in (s.vowel - 4, s.vowel, s.release, s.vowel_end + 2)]
    values = [each for gain in gains for each in (gain / 3, gain, gain, gain / 3)]
    return 10 ** (np.interp(source, np.maximum.accumulate(places), values) / 10)


def _pitches(parts: Sequence[Part], times: Floats) -> Floats:
    """In hertz. The voice glides into each note just ahead of it, and a long note grows a light vibrato."""
    starts, _, pitches = np.array([note for part in parts for note in part.notes]).T
    current = np.maximum(np.searchsorted(starts, times + _GLIDE / 3, side="right") - 1, 0)
    window = np.hanning(round(_GLIDE / FRAME) | 1)
    age = times - starts[current]
    vibrato = np.clip((age - _VIBRATO_AFTER) / 0.3, 0, 1) * np.sin(2 * np.pi * _VIBRATO_HERTZ * age)
    steps = np.pad(pitches[current] + _VIBRATO_SEMITONES * vibrato, len(window) // 2, "edge")
    return sound.hertz(np.convolve(steps, window / window.sum(), "valid"))


def _between(rows: Floats, places: Floats) -> Floats:
    below, share = np.divmod(places[:, None], 1)
    return rows[below[:, 0].astype(int)] * (1 - share) + rows[below[:, 0].astype(int) + 1] * share


def _resampled(samples: Floats) -> sound.Samples:
    """Whole seconds make quick transforms at both rates."""
    seconds = -(-len(samples) // RATE)
    upsampled = np.fft.irfft(np.fft.rfft(samples.astype(np.float32), seconds * RATE), seconds * sound.RATE)
    return (upsampled[: len(samples) * sound.RATE // RATE] * (sound.RATE / RATE)).astype(np.float32)
