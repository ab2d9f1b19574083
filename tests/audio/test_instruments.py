import numpy as np
import pytest
from hearing import RATE, between, frames_of, heard_pitches, level
from msgspec.structs import replace
from songs import line, random_song, song_of

import tunesmith
from tunesmith import formats
from tunesmith.song import Harmony


@pytest.mark.parametrize(("meter", "second_bar"), [("4/4", 4.0), ("3/4", 3.0), ("6/8", 2.0)])
def test_each_note_sounds_at_its_pitch_and_time(meter, second_bar):
    song = song_of(line("C4:1 A3:1 G5:1 F2:2", start=tunesmith.theory.Meter.parse(meter).bar), meter=meter, tempo=60)
    frames = frames_of(formats.render(song, ".wav"))
    assert heard_pitches(song, frames) == pytest.approx([60, 57, 79, 41], abs=0.2)
    assert np.argmax(np.abs(frames[:, 0]) > 0.01) / RATE == pytest.approx(second_bar, abs=0.01)


def test_the_band_plays_the_chord_and_its_bass_where_the_melody_rests():
    song = replace(song_of(line("r:4 A4:4"), tempo=60), chords=(Harmony(0, "D/F#"),))
    spectrum = np.abs(np.fft.rfft(between(frames_of(formats.render(song, ".wav")), 0, 4) * np.hanning(4 * RATE)))
    loudest = np.flatnonzero(spectrum > spectrum.max() / 3) / 4
    pitches = set(np.round(69 + 12 * np.log2(loudest / 440)).astype(int))
    assert (min(pitches), {pitch % 12 for pitch in pitches}) == (42, {2, 6, 9})
    assert level(between(frames_of(formats.render(song, ".wav", backing=False)), 0, 3.9)) == 0


@pytest.mark.parametrize("seed", range(6))
def test_the_mix_is_loud_never_clips_and_dies_away(seed):
    song = replace(
        random_song(seed), chords=tuple(Harmony(700 * at, each) for at, each in enumerate(["C13", "F#5", "Am"]))
    )
    frames = frames_of(formats.render(song, ".wav"))
    assert 0.85 < np.abs(frames).max() < 0.9
    assert np.abs(frames[-RATE // 10 :]).max() < 0.001


def test_hours_of_audio_are_refused():
    with pytest.raises(tunesmith.TunesmithError, match="at most 60"):
        formats.render(song_of(line("C4:1", start=10**6), tempo=30), ".wav")
