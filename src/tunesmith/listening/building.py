"""Making a test's clips so that only their melodies differ."""

import secrets
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from pathlib import Path
from random import Random
from statistics import mean

import msgspec

from tunesmith import api, editing, formats
from tunesmith.errors import TunesmithError
from tunesmith.files import shown
from tunesmith.listening.folder import FORMAT_VERSION, MANIFEST, Clip, ListeningTest, clip_path
from tunesmith.listening.passages import Passage
from tunesmith.listening.protocols import Protocol
from tunesmith.progress import track
from tunesmith.runtime.folder import find_model
from tunesmith.song import Song

HUMAN = "human"
_MIDDLE = 65


def create(
    folder: Path,
    songs: Sequence[Sequence[Passage]],
    models: Sequence[str],
    protocol: Protocol,
    count: int,
    *,
    sing: bool,
    seed: int,
) -> ListeningTest:
    """The folder appears whole or not at all. `songs` has each song's passages."""
    if folder.exists() and any(folder.iterdir()):
        raise TunesmithError(f"{shown(folder)} is not empty: choose another folder")
    systems = {find_model(model).resolve().name: model for model in models}
    if len(systems) < len(set(models)) or HUMAN in systems:
        raise TunesmithError(f"the models' folders need different names, and none may be {HUMAN}")
    passages = _draw(songs, count, Random(seed))
    folder.resolve().parent.mkdir(parents=True, exist_ok=True)
    draft = Path(tempfile.mkdtemp(prefix=".tunesmith-", dir=folder.resolve().parent))
    try:
        (draft / "clips").mkdir()
        clips = []
        for number, passage in enumerate(track(passages, "Making the clips", transient=True), 1):
            for system, song in _settings(passage, systems, seed + number):
                clips.append(Clip(secrets.token_hex(8), system, number, tuple(x.text for x in passage.lyrics.lines())))
                centred = editing.transpose(song, round(_MIDDLE - mean(note.pitch for note in song.notes())))
                clip_path(draft, clips[-1]).write_bytes(formats.render(centred, ".wav", sing=sing, backing=False))
        test = ListeningTest(FORMAT_VERSION, protocol, tuple(clips))
        (draft / MANIFEST).write_bytes(msgspec.json.format(msgspec.json.encode(test)))
        draft.replace(folder.resolve())
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return test


def _draw(songs: Sequence[Sequence[Passage]], count: int, rng: Random) -> list[Passage]:
    """No song gives a second passage until every song has given one."""
    shuffled = [rng.sample(song, len(song)) for song in rng.sample(songs, len(songs))]
    return [passage for turn in zip_longest(*shuffled) for passage in turn if passage][:count]


def _settings(passage: Passage, systems: dict[str, str], seed: int) -> Iterator[tuple[str, Song]]:
    """All have the tempo, metre and mode of the first."""
    first = passage.human
    if first:
        yield HUMAN, first
    for system, model in systems.items():
        like = api.Options(tempo=first.tempo, meter=first.meter, key=f"C {first.key.mode}") if first else api.Options()
        song = api.compose(passage.lyrics, **(like | api.Options(model=model, seed=seed)))
        first = first or song
        yield system, song
