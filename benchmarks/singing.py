"""How well the voice is understood, and how true it is to its notes. Needs `pip install transformers`.

Usage: python benchmarks/singing.py [WHISPER_SIZE] [-tuning]
"""

import io
import re
import sys
import wave
from pathlib import Path

import numpy as np
import pyworld
from nltk import edit_distance
from scipy import signal
from transformers import pipeline

import tunesmith
from tunesmith import formats
from tunesmith.tables import markdown_table

RATE = 16_000
VOICES = ("alto", "tenor", "soprano", "bass")
# Where a vowel begins can be told from the sound alone only after one of these.
VOICELESS = re.compile(r"(P|T|K|F|S|SH|CH|TH) [AEIOU]|(?:[ptkfsxqc]|[sc]h)(?![iuv][aeo])[aeiouv]")


def sing(song: tunesmith.Song) -> np.ndarray:
    with wave.open(io.BytesIO(formats.render(song, ".wav", sing=True, backing=False))) as file:
        samples = np.frombuffer(file.readframes(-1), np.int16)[::2] / 2**15
        return signal.resample_poly(samples, RATE, file.getframerate())


def units(text: str, language: str) -> list[str]:
    """English words, or Mandarin syllables without their tones, which the melody replaces."""
    if language == "en":
        return re.findall(r"[a-z0-9]+", text.lower().replace("'", ""))
    text = "".join(filter(str.isalnum, text))[:100]
    return [syllable.reading[:-1] for syllable in tunesmith.read_lyrics(f"[Verse]\n{text or 'a'}", "zh").syllables()]


def cents_off(song: tunesmith.Song, samples: np.ndarray) -> list[float]:
    """By the median pitch from a fifth to three fifths of the way through each note. Unvoiced is a miss."""
    pitches, times = pyworld.harvest(samples, RATE, 60, 1100)
    errors = []
    for note in song.notes():
        start, length = song.seconds(note.start), song.seconds(note.duration)
        heard = np.median(pitches[(times >= start + 0.2 * length) & (times <= start + 0.6 * length)])
        errors.append(abs(1200 * np.log2(max(heard, 1) / 440) - 100 * (note.pitch - 69)))
    return errors


def onset_errors(song: tunesmith.Song, samples: np.ndarray) -> list[float]:
    """When the power under 1 kHz last rose through a quarter of its level in the note, against the note's start."""
    low = signal.sosfiltfilt(signal.butter(4, 1000, fs=RATE, output="sos"), samples)
    power, errors = np.convolve(low**2, np.hanning(RATE // 50), "same"), []
    for sung in song.syllables():
        start, length = (round(RATE * song.seconds(each)) for each in (sung.notes[0].start, sung.notes[0].duration))
        if VOICELESS.match(sung.syllable.reading):
            middle = start + length // 2
            quiet = np.flatnonzero(power[:middle] < np.median(power[start : start + length]) / 4)
            errors.append(1000 * abs(max(quiet, default=0) - start) / RATE)
    return errors


def measure(language: str, lines: list[str], listen: object) -> list[str]:
    wrong, total, cents, onsets = 0, 0, [], []
    for seed, line in enumerate(lines):
        song = tunesmith.compose(f"[Verse]\n{line}", seed=seed, voice=VOICES[seed % len(VOICES)])
        samples = sing(song)
        heard = listen(samples.astype(np.float32), generate_kwargs={"language": language, "max_new_tokens": 40})["text"]
        words = units(line, language)
        mistakes = min(edit_distance(words, units(heard, language)), len(words))
        wrong, total = wrong + mistakes, total + len(words)
        cents += cents_off(song, samples)
        onsets += onset_errors(song, samples)
        if mistakes:
            print(f"{VOICES[seed % len(VOICES)]}: {line} -> {heard}", file=sys.stderr)
    in_tune = np.mean(np.array(cents) <= 50)
    return [
        language,
        f"{wrong / total:.1%} of {total}",
        f"{in_tune:.1%} of {len(cents)}",
        f"{np.median(onsets):.0f} ms of {len(onsets)}",
    ]


if __name__ == "__main__":
    size, suffix = [*sys.argv[1:], "small"][0], "".join(sys.argv[2:])
    whisper = pipeline("automatic-speech-recognition", f"openai/whisper-{size}", num_beams=1)
    folder = Path(__file__).parent / "lyrics"
    rows = [
        measure(language, (folder / f"lines-{language}{suffix}.txt").read_text("utf-8").splitlines(), whisper)
        for language in ("en", "zh")
    ]
    print(markdown_table(["language", "misheard", "notes within 50 cents", "median vowel onset error"], rows))
