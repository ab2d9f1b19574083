"""Songs as sound."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from tunesmith.audio import band
from tunesmith.audio.room import master
from tunesmith.audio.sound import Track
from tunesmith.errors import TunesmithError
from tunesmith.song import Song
from tunesmith.voices import check_singable

MAX_MINUTES = 60
_RING_SECONDS = 1.5


def perform(
    song: Song, *, sing: bool, backing: bool, progress: Callable[[int, int], object] | None = None
) -> NDArray[np.int16]:
    """Stereo frames of the melody, sung or on a flute, over the band."""
    seconds = song.seconds(song.bars * song.meter.bar)
    if seconds > 60 * MAX_MINUTES:
        raise TunesmithError(f"the song lasts {seconds / 60:.0f} minutes, and audio is at most {MAX_MINUTES}")
    track = Track(seconds + _RING_SECONDS)
    if sing:
        check_singable(sung.syllable for sung in song.syllables())
        from tunesmith.audio.singing import sing_song

        sing_song(song, track, progress)
    else:
        band.play_melody(song, track)
    if backing:
        band.play_backing(song, track)
    # A voice on its own is for mixing elsewhere, so it stays dry.
    return master(track.samples, reverb=backing or not sing)
