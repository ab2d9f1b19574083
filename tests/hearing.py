"""Measuring sound with code that shares nothing with the product's."""

import io
import wave

import numpy as np

RATE = 44_100


def frames_of(wav):
    with wave.open(io.BytesIO(wav)) as file:
        assert (file.getnchannels(), file.getsampwidth(), file.getframerate()) == (2, 2, RATE)
        return np.frombuffer(file.readframes(-1), np.int16).reshape(-1, 2) / 2**15


def between(frames, start, end):
    return frames[round(start * RATE) : round(end * RATE)].mean(axis=1)


def level(samples):
    return np.sqrt(np.mean(samples**2))


def pitch_of(samples):
    """As a MIDI number, from the first strong peak of the autocorrelation."""
    lags = np.fft.irfft(np.abs(np.fft.rfft(samples, 2 * len(samples))) ** 2)[: RATE // 60]
    lags /= len(samples) - np.arange(len(lags))
    peaks = np.flatnonzero((lags[1:-1] > lags[:-2]) & (lags[1:-1] >= lags[2:])) + 1
    lag = next(peak for peak in peaks if lags[peak] > 0.9 * lags[peaks].max())
    return 69 + 12 * np.log2(RATE / lag / 440)


def heard_pitches(song, frames):
    middles = ((note.start + note.duration // 4, note.start + 3 * note.duration // 5) for note in song.notes())
    return [pitch_of(between(frames, song.seconds(start), song.seconds(end))) for start, end in middles]
