"""Composing on held-out lyrics, and the tables that set the songs beside human ones."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from statistics import mean
from typing import Unpack

import numpy as np

from tunesmith import api
from tunesmith.composing.models import Schooled, Styled, load_model
from tunesmith.corpus.record import Record, Split
from tunesmith.corpus.songs import lyrics_of, record_of
from tunesmith.corpus.store import load_corpus
from tunesmith.errors import TunesmithError
from tunesmith.evaluation.songcraft.baseline import five_gram_songs
from tunesmith.evaluation.songcraft.excerpts import excerpts, feature_matrix, shuffled
from tunesmith.evaluation.songcraft.form import measure_form
from tunesmith.evaluation.songcraft.measures import measure
from tunesmith.evaluation.songcraft.two_sample import Side, balanced_accuracy, side_of, tell_apart
from tunesmith.home import corpus_folder
from tunesmith.progress import track
from tunesmith.runtime.folder import SHIPPED, shipped_models
from tunesmith.tables import markdown_table
from tunesmith.theory import METERS
from tunesmith.wishes import Wishes
from tunesmith.words import LANGUAGE_NAMES, Language

# For each language: where its lyrics come from, and the human melodies that ours must pass for.
_LYRICS: dict[Language, tuple[str, ...]] = {
    "en": ("cocopops",),
    "zh": ("hsd", "icomposer"),
    "yue": ("cantopop", "icomposer"),
}
_MELODIES: dict[Language, str] = {"en": "cocopops", "zh": "pop909", "yue": "cantopop"}
_OTHER_HUMANS: dict[Language, str] = {"en": "yu-canales", "zh": "hsd", "yue": "pop909"}
_MEANS = ("chorus_lifts", "split_words", "particle_downbeats")
_STYLE_MEASURES = ("stress", "leaps", "in_scale", "repeats", "steps", "span", "rhythm_bits")


class Benchmark:
    """On the test songs. The validation songs are for tuning."""

    def __init__(self, records: Sequence[Record], split: Split = "test") -> None:
        self._training = [record for record in records if record.split == "train"]
        self._held_out = [record for record in records if record.split == split]

    def human(self, *sources: str, language: Language | None = None) -> list[Record]:
        return [r for r in self._held_out if r.source in sources and language in (None, r.language)]

    def lyrics(self, language: Language) -> list[Record]:
        """One version of each song."""
        return list(
            {r.song: r for r in self.human(*_LYRICS[language], language=language)[::-1] if r.has_words}.values()
        )

    def compose(self, language: Language, first_seed: int = 0, /, **options: Unpack[api.Options]) -> list[Record]:
        songs = track(self.lyrics(language), f"Composing in {LANGUAGE_NAMES[language]}", transient=True)
        return [
            record_of(api.compose(lyrics_of(record), **(options | api.Options(seed=seed))), record.song)
            for seed, record in enumerate(songs, first_seed)
        ]

    def report(self, folder: Path, rivals: Sequence[Path]) -> str:
        parts = []
        for language, name in LANGUAGE_NAMES.items():
            if not (lyrics := self.lyrics(language)):
                continue
            models = [model for model in dict.fromkeys([folder.resolve(), *rivals]) if _sings(model, lyrics[0])]
            if folder.resolve() not in models:
                continue
            songs = {model.name: self.compose(language, model=model) for model in models}
            columns = {"human quartiles": _column([r for r in lyrics if r.meter == METERS[0]], quartiles=True)}
            columns |= {model: _column(records) for model, records in songs.items()}
            if language == "en":
                columns |= {
                    f"{folder.name} in {m}": _column(self.compose("en", model=folder, meter=m)) for m in METERS[1:]
                }
            parts += [f"{name}, {len(lyrics)} lyrics:", _table(columns), self._two_samples(language, songs)]
        model = load_model(folder)
        if isinstance(model, Schooled) and isinstance(model, Styled) and model.styles and self.lyrics("en"):
            parts.append(self.styles(folder, model.styles))
        if not parts:
            raise TunesmithError("the corpus has no held-out lyrics that this model can sing")
        return "\n\n".join(parts)

    def styles(self, folder: Path, count: int, languages: Sequence[Language] = tuple(LANGUAGE_NAMES)) -> str:
        """Every lyric in every style. The classifier gets a song's mean features, with its words held out."""
        by_style = [
            [song for language in languages for song in self.compose(language, 1000 * style, model=folder, style=style)]
            for style in range(1, count + 1)
        ]
        columns = {f"style {style}": _column(songs) for style, songs in enumerate(by_style, 1)}
        table = _table(
            {
                name: {m: column[m] for m in _STYLE_MEASURES if m in column} | _habits(songs)
                for (name, column), songs in zip(columns.items(), by_style, strict=True)
            }
        )
        cut = [[(list(excerpts(song, METERS[0], 4)), song.song) for song in songs] for songs in by_style]
        sets = [np.array([feature_matrix(parts, METERS[0]).mean(0) for parts, _ in own if parts]) for own in cut]
        accuracy = balanced_accuracy(sets, [[song for parts, song in own if parts] for own in cut])
        return f"Styles, {len(by_style[0])} lyrics each, told apart {_percent(accuracy)} of the time:\n\n{table}"

    def _two_samples(self, language: Language, songs: Mapping[str, Sequence[Record]]) -> str:
        source, rng = _MELODIES[language], np.random.default_rng(0)
        human = side_of(self.human(source))
        sides = {name: side_of(records) for name, records in songs.items()} | {
            "shuffled": Side([shuffled(part, rng) for part in human.parts], human.songs),
            "5-gram": side_of(five_gram_songs([r for r in self._training if r.source == source], 100)),
            f"human, {_OTHER_HUMANS[language]}": side_of(self.human(_OTHER_HUMANS[language])),
        }
        rows = [[name, str(len(side.parts)), _percent(tell_apart(human, side))] for name, side in sides.items()]
        return markdown_table([f"against {len(human.parts)} excerpts of {source}", "excerpts", "told apart"], rows)


def evaluate(folder: Path) -> str:
    load_model(folder)
    rivals = [SHIPPED.resolve() / name for name in shipped_models()]
    return Benchmark(load_corpus(corpus_folder()).records).report(folder, rivals)


def _sings(folder: Path, record: Record) -> bool:
    try:
        load_model(folder).check(lyrics_of(record), Wishes.parse(*[None] * 7))
    except TunesmithError:
        return False
    return True


def _column(records: Sequence[Record], *, quartiles: bool = False) -> dict[str, str]:
    """Medians over the songs, or means for what is rare or all-or-nothing."""
    figures = [measure(r, r.meter) | measure_form(r, r.meter) for r in records if r.meter]
    column = {}
    for name in figures[0] if figures else ():
        if values := [value for each in figures if (value := each[name]) is not None]:
            shown = [mean(values)] if name in _MEANS else np.percentile(values, [25, 50, 75] if quartiles else [50])
            column[name] = " ".join(
                f"{value:.{0 if name == 'span' else 3 if name == 'leaps' else 2}f}" for value in shown
            )
    return column


def _habits(records: Sequence[Record]) -> dict[str, str]:
    habits: dict[str, Callable[[Record], float]] = {
        "notes on a beat": lambda r: mean(event.start % 12 == 0 for event in r.events),
        "notes on a sixteenth": lambda r: mean(event.start % 6 != 0 for event in r.events),
        "notes in melismas": lambda r: mean(event.held for event in r.events),
    }
    return {name: f"{np.median([habit(record) for record in records]):.2f}" for name, habit in habits.items()}


def _table(columns: Mapping[str, Mapping[str, str]]) -> str:
    names = dict.fromkeys(name for column in reversed(list(columns.values())) for name in column)
    return markdown_table(
        ["", *columns], [[name, *(column.get(name, "") for column in columns.values())] for name in names]
    )


def _percent(value: float | None) -> str:
    return "too few songs" if value is None else f"{value:.1%}"
