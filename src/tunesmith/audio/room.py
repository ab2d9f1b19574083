"""From a dry mono track to the finished stereo mix."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from tunesmith.audio.sound import RATE, Samples

_BLOCK = 2**18
_ECHO = round(1.1 * RATE)
_WET, _PEAK = 0.22, 0.89


def master(dry: Samples, *, reverb: bool) -> NDArray[np.int16]:
    """Frames of (left, right), whose loudest is a decibel under full scale."""
    stereo = _reverberate(dry) if reverb else np.stack([dry, dry], axis=1)
    stereo *= _PEAK * np.iinfo(np.int16).max / max(stereo.max(), -stereo.min(), 1e-6)
    return stereo.astype(np.int16)


def _reverberate(dry: Samples) -> Samples:
    stereo = np.zeros((len(dry) + _BLOCK, 2), np.float32)
    for start in range(0, len(dry), _BLOCK - _ECHO):
        spectrum = np.fft.rfft(dry[start : start + _BLOCK - _ECHO], _BLOCK)
        for side, room in enumerate(_room()):
            stereo[start : start + _BLOCK, side] += np.fft.irfft(spectrum * room)
    return stereo[: len(dry)]


@cache
def _room() -> NDArray[np.complex64]:
    """The spectrum of each side's response: the sound itself, then noise that dies away, with no boom or hiss."""
    time = np.arange(_ECHO) / RATE
    echo = np.random.default_rng(0).standard_normal((2, _ECHO)) * np.exp(-6 * time) * (time > 0.02)
    frequencies = np.fft.rfftfreq(_BLOCK, 1 / RATE)
    colour = frequencies / (frequencies + 150) / (1 + (frequencies / 4000) ** 2)
    wet = np.fft.rfft(echo / np.linalg.norm(echo, axis=1, keepdims=True), _BLOCK)
    return (1 + _WET * colour * wet).astype(np.complex64)
