"""The composer's surprise at held-out songs, beside a 5-gram's and its own with the words shuffled."""

from collections.abc import Hashable, Iterator, Sequence
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from tunesmith.composing.columns import BRANCHES, COLUMNS, INDEX
from tunesmith.corpus.record import Record, fullest_versions
from tunesmith.corpus.store import load_corpus
from tunesmith.evaluation.ngram import Context, KneserNey
from tunesmith.home import corpus_folder
from tunesmith.progress import track
from tunesmith.runtime.folder import read_vocabulary
from tunesmith.tables import markdown_table
from tunesmith.training.composer import load_network, measure
from tunesmith.training.examples import Example, make_example
from tunesmith.training.windows import hide_plan
from tunesmith.words import LANGUAGE_NAMES

_ORDER = 5
_NAMES = [branch.name for branch in BRANCHES]
_ASPECTS = {"pitch": ("pitch",), "rhythm": ("rest", "duration")}


def evaluate(folder: Path) -> str:
    return report(folder, load_corpus(corpus_folder()).records)


def report(folder: Path, records: Sequence[Record]) -> str:
    """Nats a note on the test songs that have words, with the plan hidden so that it gives nothing away."""
    network, vocabulary = load_network(folder), read_vocabulary(folder)
    rows = []
    for language, name in LANGUAGE_NAMES.items():
        songs = fullest_versions(record for record in records if record.language == language)
        training = [
            make_example(song, vocabulary) for song in track(songs, name, transient=True) if song.split == "train"
        ]
        baselines = {branch: _fit(training, branch) for branches in _ASPECTS.values() for branch in branches}
        tests = [song for song in songs if song.split == "test" and song.has_words]
        # Karaoke words were kept where they fit their notes, which flatters the words' worth, so they stand apart.
        for title, karaoke in ((name, False), (f"{name} karaoke", True)):
            if not (part := [song for song in tests if (song.source == "yu-canales") == karaoke]):
                continue
            rng = np.random.default_rng(0)
            examples = [hide_plan(make_example(song, vocabulary)) for song in part]
            shuffled = [hide_plan(make_example(shuffle_words(song, rng), vocabulary, repeats_of=song)) for song in part]
            figures = [
                {branch: _score(model, examples, branch) for branch, model in baselines.items()},
                *(dict(zip(_NAMES, measure(network, each), strict=True)) for each in (examples, shuffled)),
            ]
            for aspect, branches in _ASPECTS.items():
                rows.append(
                    [
                        title,
                        str(len(part)),
                        aspect,
                        *(f"{sum(each[b] for b in branches):.3f}" for each in figures),
                    ]
                )
    return markdown_table(["test songs", "count", "aspect", "5-gram", "model", "lyrics shuffled"], rows)


def shuffle_words(record: Record, rng: np.random.Generator) -> Record:
    """The same notes, lines and melismas, with the song's syllables in a random order."""
    syllables = [event for event in record.events if event.text]
    drawn = (syllables[index] for index in rng.permutation(len(syllables)))
    return record.with_events(
        replace(
            event,
            text=(word := next(drawn)).text,
            reading=word.reading,
            ends_word=word.ends_word,
            breath=word.breath,
        )
        if event.text
        else event
        for event in record.events
    )


def _observations(examples: Sequence[Example], branch: str) -> Iterator[tuple[Context, Hashable]]:
    """Each known choice with the four notes before it. The baseline is told where lines begin and end too."""
    for example in examples:
        column = {
            name: example.rows[:, INDEX[name]].tolist()
            for name in (*_NAMES, "syllables_done", "syllables_left", "held")
        }
        notes = column["pitch"] if branch == "pitch" else list(zip(column["rest"], column["duration"], strict=True))
        notes = [None] * (_ORDER - 1) + notes
        for at in np.flatnonzero(example.known[:, _NAMES.index(branch)]).tolist():
            edge = (
                column["syllables_done"][at] == 0,
                column["syllables_left"][at] == 1,
                column["held"][at] > 0,
            )
            given = column["rest"][at] if branch == "duration" else None
            before = notes[at : at + _ORDER - 1][::-1]
            context = (before[0], edge, *before[1:]) if branch == "pitch" else (edge, given, *before)
            yield context, column[branch][at]


def _fit(examples: Sequence[Example], branch: str) -> KneserNey:
    return KneserNey(_observations(examples, branch), COLUMNS[branch])


def _score(model: KneserNey, examples: Sequence[Example], branch: str) -> float:
    nats = [model.nats(*observation) for observation in _observations(examples, branch)]
    return sum(nats) / len(nats) if nats else float("nan")
