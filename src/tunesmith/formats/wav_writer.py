"""The song as sound: 16-bit stereo WAV, whose time 0 is the first bar line, as in the MIDI file."""

import io
import wave
from collections.abc import Callable

from tunesmith.audio import perform
from tunesmith.audio.sound import RATE
from tunesmith.song import Song


def render(
    song: Song, *, sing: bool = False, backing: bool = True, progress: Callable[[int, int], object] | None = None
) -> bytes:
    frames, buffer = perform(song, sing=sing, backing=backing, progress=progress), io.BytesIO()
    with wave.open(buffer, "wb") as file:
        file.setparams((2, 2, RATE, len(frames), "NONE", ""))
        file.writeframes(frames.data)
    return buffer.getvalue()
