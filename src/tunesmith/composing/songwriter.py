"""From lyrics to a whole song with any model: the frame, the plan, the tunes, the chords."""

import dataclasses
from bisect import bisect_right
from collections.abc import Collection, Sequence
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import Self

import numpy as np
from msgspec.structs import replace

from tunesmith.composing.arrange import arrange, chart, find_downbeats
from tunesmith.composing.frame import Frame, choose_frame
from tunesmith.composing.harmoniser import Harmoniser
from tunesmith.composing.models import Model, Schooled, choose_style, load_model
from tunesmith.composing.originality import PassageIndex
from tunesmith.composing.phrase import Phrase, Tune
from tunesmith.composing.plan import LinePlan, plan_song
from tunesmith.errors import TunesmithError
from tunesmith.progression import written_out
from tunesmith.runtime.folder import find_model
from tunesmith.song import Origin, Song
from tunesmith.wishes import Wishes
from tunesmith.words import Lyrics

_DEFAULT = "composer"
_MOST_TRIES = 30


class Songwriter:
    """A model, and the style that was asked of it."""

    def __init__(self, model: Model, name: str, style: int | None = None) -> None:
        self._model, self._name, self._style = model, name, style

    @classmethod
    def load(cls, model: str | Path | None, style: int | None) -> Self:
        """By name or folder. Songs record the name alone: they get shared, and a path can say who its user is."""
        return cls(load_model(model or _DEFAULT), Path(model or _DEFAULT).resolve().name, style)

    @classmethod
    def for_song(cls, song: Song, model: str | Path | None, style: int | None) -> Self:
        """Unless told otherwise, a model that wrote the song goes on in the same style."""
        writer = cls.load(model, style)
        if style is None and song.origin and song.origin.model == writer._name:
            writer._style = song.origin.style
        return writer

    def check_style(self) -> None:
        choose_style(self._model, self._style, 0)

    def compose(self, lyrics: Lyrics, title: str, wishes: Wishes, seed: int) -> Song:
        self._model.check(lyrics, wishes)
        rng = np.random.default_rng(seed)
        frame = choose_frame(wishes, lyrics, rng)
        return self._write(lyrics, title, plan_song(lyrics, frame, rng), frame, seed, rng)

    def revise(
        self, written: Song, lyrics: Lyrics, lines: Collection[int], seed: int, rivals: Sequence[Song] = ()
    ) -> Song:
        """The new lines differ from the old ones, and from those of `rivals`: earlier takes of this revision."""
        from tunesmith.composing import revision

        if not isinstance(self._model, Schooled):
            raise TunesmithError(f"the model {self._name} cannot revise a song: use the composer")
        song = revision.rebarred(written)
        frame, rng = revision.frame_of(song), np.random.default_rng(seed)
        plans = plan_song(lyrics, frame, rng)
        revision.plan_revision(song, plans, lines, frame)
        for rival in rivals:
            for plan, phrase in zip(plans, revision.phrases_of(revision.rebarred(rival), frame), strict=True):
                plan.unlike += (phrase.tones,) * (bool(plan.unlike) and plan.is_open)
        revised = self._write(
            lyrics, lyrics.title or song.title, plans, frame, seed, rng, revision.downbeats_of(song)[0]
        )
        origin = revised.origin and replace(revised.origin, revised=True)
        # Chords under the new lines alone would ring on under the old ones.
        chords = revised.chords if song.chords or any(plan.has_chord_line for plan in plans) else ()
        return replace(revised, meter=written.meter, tempo=written.tempo, origin=origin, chords=chords)

    def _write(
        self,
        lyrics: Lyrics,
        title: str,
        plans: Sequence[LinePlan],
        frame: Frame,
        seed: int,
        rng: np.random.Generator,
        first_downbeat: int = 0,
    ) -> Song:
        model, style = choose_style(self._model, self._style, seed)
        harmoniser, index = (model.harmoniser, model.passages) if isinstance(model, Schooled) else _shipped()
        tunes = _original_tunes(model, index, plans, lyrics, frame, rng)
        phrases = [plan.kept or Phrase(tune, plan.bars, plan.chords) for plan, tune in zip(plans, tunes, strict=True)]
        phrases = harmoniser.harmonise(plans, phrases, frame, rng)
        downbeats = find_downbeats(phrases, frame, first_downbeat)
        origin = Origin(self._name, seed, frame.range, style, frame.mood, written_out(frame.chords))
        sections, chords = arrange(lyrics, phrases, downbeats, frame), chart(lyrics, phrases, downbeats)
        return Song(title, lyrics.language, frame.key, frame.meter, frame.tempo, sections, origin, chords)


def _original_tunes(
    model: Model, index: PassageIndex, plans: Sequence[LinePlan], lyrics: Lyrics, frame: Frame, rng: np.random.Generator
) -> list[Tune]:
    """A line that completes a passage of a known song is drawn again."""
    trying = plans
    for attempt in range(_MOST_TRIES):
        tunes = model.draft(trying, lyrics.language, frame, rng)
        if not (borrowed := _borrowed_lines(index, plans, tunes, attempt)):
            return tunes
        trying = [
            plan.afresh(tune) if at in borrowed else dataclasses.replace(plan, kept=Phrase(tune, plan.bars))
            for at, (plan, tune) in enumerate(zip(trying, tunes, strict=True))
        ]
    raise TunesmithError("every try came too close to an existing song: give another seed, or revise more lines")


def _borrowed_lines(index: PassageIndex, plans: Sequence[LinePlan], tunes: Sequence[Tune], attempt: int) -> set[int]:
    """For each known passage, a line in it that may be rewritten. They take turns, since one may have no way out."""
    ends = list(accumulate(map(len, tunes)))
    originals = [at if plan.repeats is None else plan.repeats for at, plan in enumerate(plans)]
    borrowed: set[int] = set()
    for first, last in index.find([tone.pitch for tune in tunes for tone in tune]):
        free = [
            line for line in originals[bisect_right(ends, first) : bisect_right(ends, last) + 1] if plans[line].is_open
        ]
        if free and borrowed.isdisjoint(free):
            borrowed.add(free[-1 - attempt % len(free)])
    return borrowed


@cache
def _shipped() -> tuple[Harmoniser, PassageIndex]:
    """The papers' models have no chords or index of their own."""
    folder = find_model(_DEFAULT)
    return Harmoniser(folder), PassageIndex.load(folder)
