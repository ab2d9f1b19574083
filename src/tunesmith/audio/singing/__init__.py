"""A voice that sings the words: Kokoro speaks each line, and the WORLD vocoder sets the speech to its notes."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from statistics import median

import numpy as np

from tunesmith.audio.singing.line import LEAD, Part, sing_line
from tunesmith.audio.singing.phonemes import sounds_of
from tunesmith.audio.singing.speech import AT_ONCE, Speaker
from tunesmith.audio.sound import RATE, Samples, Track
from tunesmith.song import Song, Sung

# A high voice and a low one.
_VOICES = {"en": ("af_heart", "am_michael"), "zh": ("zf_xiaoxiao", "zm_yunxi")}
_HIGH_FROM = 60
_BREATH_SECONDS, _BREATH_GAP, _BREATH_LEVEL = 0.28, 0.12, 0.004
# Memory grows with what is spoken in one go.
_MOST_SYLLABLES = 14


def sing_song(song: Song, track: Track, progress: Callable[[int, int], object] | None = None) -> None:
    """A line that comes again with the same words and notes is sung once."""
    for sung in song.syllables():
        sounds_of(sung.syllable)
    speaker = Speaker(voice_for(song))
    entries = defaultdict(list)
    silent_from = 0.0
    for line in song.lines():
        for syllables in _utterances(line.syllables):
            zero = syllables[0].notes[0].start
            parts = tuple(
                Part(
                    s.syllable,
                    tuple((song.seconds(n.start - zero), song.seconds(n.end - zero), n.pitch) for n in s.notes),
                )
                for s in syllables
            )
            start = song.seconds(zero)
            entries[parts, min(start, LEAD)].append(start)
            if start - silent_from > _BREATH_SECONDS + _BREATH_GAP:
                track.add(start - _BREATH_SECONDS - _BREATH_GAP, _breath())
            silent_from = start + parts[-1].end
    pool = ThreadPoolExecutor(AT_ONCE)
    try:
        sounds = pool.map(lambda line: sing_line(speaker, *line), entries)
        for done, (starts, sound) in enumerate(zip(entries.values(), sounds, strict=True), 1):
            for start in starts:
                track.add(start - LEAD, sound)
            if progress:
                progress(done, len(entries))
    finally:
        pool.shutdown(cancel_futures=True)


def _utterances(line: Sequence[Sung]) -> Iterator[Sequence[Sung]]:
    """A long line is parted after the longest word ending near its middle."""
    if len(line) <= _MOST_SYLLABLES:
        yield line
        return
    cut = max(
        range(len(line) // 3, 2 * len(line) // 3),
        key=lambda at: (line[at - 1].syllable.ends_word, line[at].notes[0].start - line[at - 1].notes[0].start),
    )
    yield from _utterances(line[:cut])
    yield from _utterances(line[cut:])


def voice_for(song: Song) -> str:
    voices = _VOICES["zh" if any(sung.syllable.language == "zh" for sung in song.syllables()) else "en"]
    return voices[median(note.pitch for note in song.notes()) < _HIGH_FROM]


@cache
def _breath() -> Samples:
    """Noise through the resonances of an open mouth."""
    count = round(_BREATH_SECONDS * RATE)
    frequencies = np.fft.rfftfreq(count, 1 / RATE)
    mouth = sum(level / (1 + ((frequencies - peak) / 350) ** 2) for peak, level in ((900, 0.6), (1600, 1), (2900, 0.6)))
    noise = np.fft.irfft(np.fft.rfft(np.random.default_rng(0).standard_normal(count)) * mouth, count)
    return (_BREATH_LEVEL * noise / noise.std() * np.hanning(count)).astype(np.float32)
