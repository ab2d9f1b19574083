"""Times composing as whole processes and in a warm one, with peak memory. Needs Linux or macOS."""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import tunesmith
from tunesmith.tables import markdown_table

EXAMPLES = Path(__file__).parents[1] / "examples"
LANGUAGES = {"en": "harbour-lights", "zh": "wanfeng", "yue": "mei-ban-che"}
BASELINE = [sys.executable, "-c", "import numpy, onnxruntime"]
COMMAND = str(Path(sys.executable).with_name("tunesmith"))
ROUNDS = 7
STANZAS = ("Verse", "Chorus", "Verse", "Bridge")


def lyric(language: str, syllables: int) -> str:
    """An example's words in a random order. No line repeats, so every one has to be composed."""
    rng, example = random.Random(syllables), (EXAMPLES / f"{LANGUAGES[language]}.txt").read_text("utf-8")
    words, word = [], []
    for syllable in tunesmith.read_lyrics(example, language).syllables():
        word.append(syllable.text)
        if syllable.ends_word:
            words, word = [*words, word], []
    lines, count = [], 0
    while count < syllables:
        line: list[list[str]] = []
        while sum(map(len, line)) < min(8, syllables - count):
            line.append(rng.choice(words))
        label = "" if len(lines) % 4 else f"\n[{STANZAS[len(lines) // 4 % 4]}]\n"
        lines.append(label + (" " * (language == "en")).join(map("".join, line)))
        count += sum(map(len, line))
    return "\n".join(lines)


def run(command: list[str], folder: str) -> tuple[float, float]:
    """Seconds and megabytes."""
    started = time.perf_counter()
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{' '.join(command)} failed")
    return time.perf_counter() - started, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def processes() -> str:
    """The commands take turns, so that a noisy machine slows them alike."""
    with tempfile.TemporaryDirectory() as folder:
        commands = {"import numpy, onnxruntime": BASELINE}
        for language in LANGUAGES:
            Path(folder, f"{language}.txt").write_text(lyric(language, 200), "utf-8")
            commands[f"compose, {language}"] = [COMMAND, "compose", f"{language}.txt", "--language", language]
        commands["compose, the English example"] = [COMMAND, "compose", str(EXAMPLES / "harbour-lights.txt")]
        for model, language in (("tbc-gan", "en"), ("transformer", "en"), ("dmg", "zh")):
            commands[f"compose --model {model}"] = [*commands[f"compose, {language}"], "--model", model]
        commands["revise --line 13"] = [COMMAND, "revise", "en.json", "--line", "13"]
        commands["export"] = [COMMAND, "export", "en.json", "-o", "a.musicxml"]
        commands["lyrics"] = [COMMAND, "lyrics", "en.txt"]
        rounds = [[run(command, folder) for command in commands.values()] for _ in range(ROUNDS)]
    figures = [[statistics.median(each) for each in zip(*runs, strict=True)] for runs in zip(*rounds, strict=True)]
    rows = [
        [name, f"{s:.2f}", f"{s / figures[0][0]:.1f}", f"{mb:.0f}"]
        for name, (s, mb) in zip(commands, figures, strict=True)
    ]
    return markdown_table(["whole process", "seconds", "× the import", "MB"], rows)


def warm() -> str:
    rows = []
    for language in LANGUAGES:
        times = []
        for syllables in (200, 2000):
            lyrics, taken = tunesmith.read_lyrics(lyric(language, syllables), language), []
            for seed in range(3):
                started = time.perf_counter()
                tunesmith.compose(lyrics, seed=seed)
                taken.append(time.perf_counter() - started)
            times.append(statistics.median(taken))
        rows.append([language, *(f"{each:.2f}" for each in times), f"{times[1] / times[0]:.1f}"])
    return markdown_table(["`compose()`, warm", "200 syllables, seconds", "2,000 syllables, seconds", "ratio"], rows)


if __name__ == "__main__":
    print(processes(), warm(), sep="\n\n")
