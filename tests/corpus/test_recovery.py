"""Finding what a source leaves out: the beat, lines, bars, keys, and where the words belong."""

import numpy as np
import pytest
from msgspec.structs import replace
from records import made_up_record

from tunesmith.corpus.bars import BarFinder
from tunesmith.corpus.grid import fit_grid
from tunesmith.corpus.holes import Collocations
from tunesmith.corpus.keys import KeyFinder
from tunesmith.corpus.legato import write_lengths
from tunesmith.corpus.lines import find_lines
from tunesmith.corpus.melody_filter import check_melody, check_word_setting
from tunesmith.corpus.record import Event, Record, UnusableError
from tunesmith.corpus.slips import WordAligner
from tunesmith.corpus.viterbi import best_path
from tunesmith.evaluation.recovery import finds_bars, finds_signature, realigned_words

NOTATED = [made_up_record(seed) for seed in range(24)]
UNSEEN = made_up_record(100, do=3)


def changed(record, **fields):
    return record.with_events(replace(e, **{name: make(e) for name, make in fields.items()}) for e in record.events)


def slipped(record, at):
    """The record with one syllable lost, so that every later one comes a note early."""
    words = record.events[:at] + record.events[at + 1 :]
    return record.with_events(
        replace(w, start=n.start, length=n.length) for w, n in zip(words, record.events, strict=False)
    )


@pytest.mark.parametrize("drift", [0, 0.01])
def test_the_grid_survives_jitter_and_a_drifting_tempo(drift):
    steps = np.array([event.start for event in UNSEEN.events])
    seconds = steps * 0.05 * (1 + drift * steps / steps[-1]) + np.random.default_rng(0).normal(0, 0.008, len(steps))
    grid = fit_grid(seconds)
    assert grid.period == pytest.approx(0.15, rel=0.02)
    assert np.diff(grid.steps).tolist() == (4 * np.diff(steps)).tolist()


def test_onsets_with_no_pulse_are_unsteady():
    assert fit_grid(np.cumsum(np.random.default_rng(0).uniform(0.15, 0.9, 200))).steadiness < 0.6


def test_the_best_path_changes_state_only_when_it_pays():
    scores = np.array([[1.0, 0], [0, 1], [1, 0], [0, 5], [0, 5]])
    assert best_path(scores, np.tile([0, 1.5], (5, 1))) == ([1, 1, 1, 1, 1], 11.0)
    assert best_path(scores, np.tile([0, 0.4], (5, 1)))[0] == [0, 1, 0, 1, 1]


@pytest.mark.parametrize("case", [str, str.lower, str.upper])
def test_lines_are_found_with_or_without_capitals(case):
    found = find_lines(changed(UNSEEN, starts_line=lambda _: False, text=lambda event: case(event.text)))
    assert [event.starts_line for event in found.events] == [event.starts_line for event in UNSEEN.events]


def test_bars_and_the_beat_are_found_in_an_unseen_song():
    finder = BarFinder(NOTATED)
    assert finds_bars(finder, UNSEEN, true_lengths=True)
    assert finds_bars(finder, UNSEEN, true_lengths=False)
    late = changed(UNSEEN, start=lambda event: event.start + 3)
    assert not finds_bars(finder, late, true_lengths=True)
    assert [e.start % 48 for e in finder.mend(late).events] == [e.start % 48 for e in UNSEEN.events]


def test_bars_cannot_be_found_without_notated_songs():
    with pytest.raises(UnusableError, match="no notated songs"):
        BarFinder([]).place(UNSEEN)


def test_keys_are_found_and_followed_through_a_modulation():
    finder = KeyFinder(NOTATED)
    assert finds_signature(finder, UNSEEN)
    second_half = UNSEEN.lines()[8][0].start
    lifted = changed(UNSEEN, pitch=lambda e: e.pitch + (e.start >= second_half), do=lambda _: None)
    found = finder.fill_in(replace(lifted, mode=None))
    assert found.mode == "major"
    assert [line[0].do for line in found.lines()] == [3] * 8 + [4] * 8


def test_slipped_words_go_back_on_their_notes():
    aligner = WordAligner(NOTATED)
    truth = {event.start: event.text for event in UNSEEN.events}
    kept = [event for event in aligner.realign(slipped(UNSEEN, 45)).events if event.text]
    assert len(kept) > 0.8 * len(truth)
    assert all(truth[event.start] == event.text for event in kept)
    given, kept, right = realigned_words(aligner, UNSEEN)
    assert given >= kept >= right > 0.6 * given


def test_words_off_their_notes_are_caught():
    check_word_setting(UNSEEN)
    with pytest.raises(UnusableError, match="not on their notes"):
        check_word_setting(slipped(UNSEEN, 0))


def test_lost_words_lower_the_completeness():
    collocations = Collocations(NOTATED)
    holed = UNSEEN.with_events(event for line in UNSEEN.lines() for event in line[:1] + line[3:])
    holed = changed(holed, text=lambda event: event.text + "x")
    assert (collocations.completeness(UNSEEN), collocations.completeness(holed)) == (1, 0)


@pytest.mark.parametrize(
    ("pitches", "reason"),
    [
        ([60] * 30 + [62, 64, 65, 67], "one note"),
        ([36, 48, 43, 55, 38, 50] * 5, "leaps"),
        ([60, 62] * 3, "short"),
    ],
)
def test_what_no_voice_sings_is_filtered(pitches, reason):
    with pytest.raises(UnusableError, match=reason):
        check_melody(Record("yu-canales", "x", "en", tuple(Event(pitch) for pitch in pitches)))


def test_played_lengths_become_written_ones():
    played = [Event(60, 0, 2), Event(60, 6, 7), Event(60, 24, 16), Event(60, 96, 3, starts_line=True)]
    assert [event.length for event in write_lengths(Record("x", "x", "en", tuple(played))).events] == [
        6,
        18,
        18,
        6,
    ]
