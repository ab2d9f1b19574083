"""Routes that change a song. Each starts from a version and makes another, so none loses anything."""

from collections.abc import Collection
from pathlib import Path

from fastapi import APIRouter
from pydantic import Field

from tunesmith import api, editing
from tunesmith.composing.models import Schooled, load_model
from tunesmith.errors import TunesmithError
from tunesmith.lyrics import read_lyrics
from tunesmith.song import Song
from tunesmith.studio.context import Stored, Studio, Width, Workshop
from tunesmith.studio.store import Draft
from tunesmith.studio.views import SongView, Take, song_view, take_view
from tunesmith.studio.words import Text
from tunesmith.web import Strict
from tunesmith.wishes import whole_number
from tunesmith.words import Lyrics

router = APIRouter(prefix="/api/versions/{version}", tags=["edits"])


class Lines(Strict):
    """Counted from 0 through the song. A line's repeats always go with it."""

    lines: list[int]


class TakesWanted(Lines):
    """The seed makes the takes repeatable."""

    count: int = Field(3, ge=1, le=6)
    seed: int | None = None


class NoteMove(Strict):
    """The note counts from 0 through the song, and the steps are the key's."""

    note: int
    steps: int
    in_repeats: bool = False


class NewWords(Strict):
    """One line, counted from 0."""

    line: int
    text: str = Field(max_length=2000)


class NewLyrics(Strict):
    """All of them, as they would be typed."""

    lyrics: Text


class Transposition(Strict):
    """Up, or if negative down."""

    semitones: int


@router.post("/takes")
def takes(wanted: TakesWanted, base: Stored, studio: Studio, width: Width) -> list[Take]:
    """Other settings of those lines that are not locked. The song does not change until one is kept."""
    lines = _unlocked(base.draft, wanted.lines)
    first, last = min(lines), max(lines)
    numbers, model = [line + 1 for line in lines], _reviser(studio, base.draft.song)
    songs = api.revise_takes(base.draft.song, wanted.count, line=numbers, seed=wanted.seed, model=model)
    action = f"New take of line {first + 1}" if first == last else f"New take of lines {first + 1} to {last + 1}"
    offers = studio.store.offer([base.draft._replace(song=song, action=action) for song in songs], base)
    return [take_view(offer, first, last, width) for offer in offers]


@router.post("/keep")
def keep(base: Stored, studio: Studio, width: Width) -> SongView:
    """Make this the song's present version: a take to keep it, the parent to undo, or any in the history."""
    studio.store.keep(base)
    return song_view(studio.store, base, width)


@router.post("/locks")
def lock(wanted: Lines, base: Stored, studio: Studio, width: Width) -> SongView:
    """Lock these lines and no others."""
    lines = editing.repeats_of(base.draft.song, _checked(base.draft.song, wanted.lines))
    return song_view(studio.store, studio.store.lock(base, lines), width)


@router.post("/recompose")
def recompose(base: Stored, studio: Studio, width: Width) -> SongView:
    """Write again every line that is not locked."""
    song = base.draft.song
    lines = _unlocked(base.draft, range(len(list(song.lines()))))
    song = api.revise(song, line=[line + 1 for line in lines], model=_reviser(studio, song))
    return song_view(studio.store, studio.store.add(base.draft._replace(song=song, action="Recomposed"), base), width)


@router.post("/note")
def move_note(move: NoteMove, base: Stored, studio: Studio, width: Width) -> SongView:
    """Move a note up or down."""
    song = editing.move_note(base.draft.song, move.note, move.steps, in_repeats=move.in_repeats)
    draft = base.draft._replace(song=song, action=f"Moved a note {'up' if move.steps > 0 else 'down'}")
    return song_view(studio.store, studio.store.add(draft, base), width)


@router.post("/transpose")
def transpose(wanted: Transposition, base: Stored, studio: Studio, width: Width) -> SongView:
    """Move the whole song to another key."""
    song = editing.transpose(base.draft.song, wanted.semitones)
    draft = base.draft._replace(song=song, action=f"Transposed to {song.key}")
    return song_view(studio.store, studio.store.add(draft, base), width)


@router.post("/words")
def reword(wanted: NewWords, base: Stored, studio: Studio, width: Width) -> SongView:
    """Give a line other words. Its tune is refitted, and the other lines keep their notes."""
    old, text = base.draft.song, " ".join(wanted.text.split())
    places = editing.repeats_of(old, _checked(old, [wanted.line]))
    # The label keeps a short line from being taken for a title.
    new = list(read_lyrics(f"[Verse]\n{text}", old.language).lines())
    lyrics = editing.with_line(old.lyrics, places, new)
    typed = _retyped(base.draft.lyrics, list(old.lyrics.lines())[wanted.line].text, text, lyrics)
    draft = _refitted(studio, base.draft, lyrics, typed, f"New words for line {wanted.line + 1}")
    return song_view(studio.store, studio.store.add(draft, base), width)


@router.post("/lyrics")
def refit(wanted: NewLyrics, base: Stored, studio: Studio, width: Width) -> SongView:
    """Give the song a whole new text. Lines that did not change keep their notes."""
    lyrics = read_lyrics(wanted.lyrics, base.draft.song.language)
    draft = _refitted(studio, base.draft, lyrics, wanted.lyrics, "New words")
    return song_view(studio.store, studio.store.add(draft, base), width)


def _refitted(studio: Workshop, draft: Draft, lyrics: Lyrics, typed: str, action: str) -> Draft:
    """Locks go with their words, wherever those have moved to."""
    song = api.revise(draft.song, lyrics=lyrics, model=_reviser(studio, draft.song))
    kept = {line.words for at, line in enumerate(draft.song.lines()) if at in draft.locked}
    return Draft(song, action, typed, draft.options, [at for at, line in enumerate(song.lines()) if line.words in kept])


def _checked(song: Song, lines: Collection[int]) -> set[int]:
    last = len(list(song.lines())) - 1
    return {whole_number("line", line, 0, last) for line in lines}


def _unlocked(draft: Draft, lines: Collection[int]) -> set[int]:
    if not (free := _checked(draft.song, lines) - editing.repeats_of(draft.song, draft.locked)):
        raise TunesmithError("there is no unlocked line to write again")
    return free


def _reviser(studio: Workshop, song: Song) -> Path:
    """The song's own model, if it can revise."""
    own = studio.models.get(song.origin.model) if song.origin else None
    return own if own and isinstance(load_model(own), Schooled) else studio.model(None)


def _retyped(typed: str, old: str, new: str, lyrics: Lyrics) -> str:
    """The writer's own text with the line changed or, where that would read otherwise, the words written out."""

    def letters(text: str) -> str:
        return "".join(filter(str.isalnum, text))

    changed = "\n".join(new if letters(line) == letters(old) else line for line in typed.splitlines())
    if list(read_lyrics(changed, lyrics.language).syllables()) == list(lyrics.syllables()):
        return changed
    stanzas = ("\n".join([f"[{section.label}]", *(line.text for line in section.lines)]) for section in lyrics.sections)
    return "\n\n".join([f"Title: {lyrics.title}", *stanzas] if lyrics.title else stanzas)
