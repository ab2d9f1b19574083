"""The paper's Figures 2 and 3."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from tunesmith.charts import save_chart
from tunesmith.composing.barring import fit_rhythm, sing
from tunesmith.composing.dmg.network import Network
from tunesmith.composing.dmg.tokens import DURATION_FOLDER
from tunesmith.composing.frame import Frame
from tunesmith.composing.plan import plan_song
from tunesmith.evaluation.dmg.benchmark import Result
from tunesmith.evaluation.dmg.measures import pitches
from tunesmith.evaluation.dmg.samples import draw_samples
from tunesmith.lyrics import read_lyrics
from tunesmith.song import Line, Note, Section, Song, Sung
from tunesmith.theory import METERS, SCALE, Key, Range
from tunesmith.twelfths import TICKS_PER_STEP, bar_steps

_FRAME = Frame(Key(0, "major"), METERS[0], 76, Range.parse("A3-E5"))
_LINES = "春花秋月何时了\n往事知多少"  # Li Yu, tenth century
_SHOWN = range(7, 42)


def draw_pitch_histograms(results: Mapping[str, Result], path: Path) -> None:
    """Figure 2: a panel a model, with its styles' pitches overlaid."""
    rows = -(-len(results) // 2)
    figure = Figure(figsize=(9, 2.3 * rows), layout="constrained")
    panels = figure.subplots(rows, 2, sharex=True, sharey=True, squeeze=False).flat
    for (name, result), panel in zip(results.items(), panels, strict=False):
        for style, melodies in enumerate(result.by_style, 1):
            notes = [pitch for melody in melodies for pitch in pitches(melody)]
            shares = np.bincount(notes, minlength=_SHOWN.stop)[_SHOWN] / max(len(notes), 1)
            panel.bar(_SHOWN, 100 * shares, width=0.9, alpha=0.55, label=f"style {style}")
        ticks = [pitch for pitch in _SHOWN if pitch % 12 in SCALE]
        panel.set_xticks(ticks, [_name(_FRAME.low_do + pitch) for pitch in ticks], fontsize=8)
        panel.set_title(name, fontsize=10)
        if len(result.by_style) > 1:
            panel.legend(frameon=False, fontsize=8)
    figure.supylabel("% of notes", fontsize=10)
    save_chart(figure, path)


def sample_lines(folder: Path) -> Song:
    """Figure 3: the same two lines in each style. Unlike `compose`, it leaves wrong notes and octaves as drawn."""
    pitch, duration = Network(folder), Network(folder / DURATION_FOLDER)
    rng = np.random.default_rng(0)
    plans = plan_song(read_lyrics(_LINES, "zh"), _FRAME, rng)
    pair = [plan.syllables for plan in plans]
    [rhythm] = draw_samples(duration, [pair], None, rng, forced=True).melodies
    sections, downbeat = [], 0
    for style in range(1, pitch.spec.styles + 1):
        [tune] = draw_samples(pitch, [pair], style, rng, forced=True).melodies
        lines = []
        for plan, lengths, tokens in zip(plans, rhythm, tune, strict=True):
            notes: list[list[Note]] = [[] for _ in plan.syllables]
            for start, length, height, syllable in sing(fit_rhythm(lengths, plan, _FRAME), lengths, tokens, _FRAME):
                ticks = (downbeat + start) * TICKS_PER_STEP, length * TICKS_PER_STEP
                notes[syllable].append(Note(*ticks, _FRAME.low_do + height))
            lines.append(Line(tuple(map(Sung, plan.syllables, map(tuple, notes)))))
            downbeat += plan.bars * bar_steps(_FRAME.meter)
        sections.append(Section(f"Style {style}", "verse", tuple(lines)))
    return Song(folder.name, "zh", _FRAME.key, _FRAME.meter, _FRAME.tempo, tuple(sections))


def _name(pitch: int) -> str:
    letter, _, octave = _FRAME.key.spell(pitch)
    return f"C{octave}" if letter == "C" else letter
