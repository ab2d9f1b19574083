"""The band's instruments. Each gives one note, of a MIDI pitch and a length in seconds, with its release."""

import numpy as np

from tunesmith.audio.sound import RATE, Samples, hertz

_FLUTE_PARTIALS = (1, 0.42, 0.2, 0.07, 0.03)
_VIBRATO_HERTZ, _VIBRATO_DEPTH = 5.2, 0.006


def flute(pitch: int, seconds: float) -> Samples:
    """It tongues each note, so that repeated ones are heard, and warms a long one with vibrato."""
    time, envelope = _envelope(seconds * 0.97, attack=0.025, release=0.06)
    sway = np.clip((time - 0.25) / 0.4, 0, 1) * np.sin(np.float32(2 * np.pi * _VIBRATO_HERTZ) * time)
    phase = _phase(pitch, len(time)) + np.float32(hertz(pitch) * _VIBRATO_DEPTH / _VIBRATO_HERTZ) * sway
    partials = [(n, level) for n, level in enumerate(_FLUTE_PARTIALS, 1) if n == 1 or n * hertz(pitch) < RATE / 2]
    tone = sum(level * np.sin(n * phase) for n, level in partials)
    return np.asarray(tone * envelope * (0.8 + 0.2 * np.exp(-5 * time)), np.float32)


def electric_piano(pitch: int, seconds: float) -> Samples:
    """Frequency modulation that fades faster than the note does: a struck tine."""
    time, envelope = _envelope(seconds, attack=0.004, release=0.12)
    phase = _phase(pitch, len(time))
    tine = 0.05 * np.exp(-18 * time) * np.sin(7 * phase)
    return (np.sin(phase + (0.5 + 1.1 * np.exp(-3 * time)) * np.sin(phase)) + tine) * envelope * np.exp(-0.8 * time)


def bass(pitch: int, seconds: float) -> Samples:
    """Its upper partials carry it on small loudspeakers."""
    time, envelope = _envelope(seconds * 0.95, attack=0.008, release=0.07)
    phase = _phase(pitch, len(time))
    pluck = np.exp(-2.5 * time) * (0.6 * np.sin(2 * phase) + 0.25 * np.sin(3 * phase))
    return (np.sin(phase) + pluck) * envelope * np.exp(-0.7 * time)


def _phase(pitch: int, count: int) -> Samples:
    """Wrapped in double precision, since single would drift out of tune on a long note."""
    turns = np.arange(count) * (hertz(pitch) / RATE)
    return (turns - np.floor(turns)).astype(np.float32) * np.float32(2 * np.pi)


def _envelope(seconds: float, attack: float, release: float) -> tuple[Samples, Samples]:
    time = np.arange(round((seconds + release) * RATE), dtype=np.float32) * np.float32(1 / RATE)
    level = np.minimum(time / attack, 1) * np.clip((seconds + release - time) / release, 0, 1) ** 2
    return time, np.asarray(level, np.float32)
