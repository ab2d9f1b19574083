from contextlib import suppress
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from notated_samples import score, sung

from tunesmith.corpus.notated import to_record
from tunesmith.corpus.record import UnusableError
from tunesmith.corpus.sources import cantopop, cocopops, openewld, openhymnal
from tunesmith.twelfths import bar_steps

FOUR_BARS = "a b c d | " * 4


def record(text, tempo=None):
    return to_record(score(text, tempo), "test", "song")


def starts(text):
    return {event.text: event.start for event in record(text).events}


@pytest.mark.parametrize(
    ("bar", "meter", "expected", "tempo"),
    [
        ("2/2 a:2 b:2", "4/4", [0, 24], 90),
        ("2/4 a b", "4/4", [0, 24], 180),
        ("4/2 a:4 b:4", "4/4", [0, 24], 45),
        ("3/2 a:4 b:2", "3/4", [0, 24], 45),
        ("3/8 a b:1/2", "3/4", [0, 24], 180),
        ("6/4 a:3 b:3", "6/8", [0, 18], 45),
        ("6/4 a:4 b:2", "3/4", [0, 24], 45),
        ("9/8 a b:1/2 c:3", "3/4", [0, 8, 12], 60),
        ("12/8 a:3 b:3", "6/8", [0, 36], 90),
        ("a:2 b", "3/4", [0, 24], 90),
        ("a:3/2 b:3/2", "6/8", [0, 18], 90),
        ("2/4 a:2 b:2", "4/4", [0, 24], 90),
        ("5/4 a:3 b:2", "None", [0, 36], 90),
    ],
)
def test_metres_are_rewritten(bar, meter, expected, tempo):
    result = record(bar, 90)
    assert (str(result.meter), [e.start for e in result.events], result.tempo) == (meter, expected, tempo)


def test_a_pickup_ends_on_the_bar_line():
    assert starts("4/4 up | down b c d").items() >= {"up": 36, "down": 48}.items()


def test_a_bar_split_in_two_is_one_bar():
    assert starts(f"4/4 {FOUR_BARS} end:3 | up | down:4").items() >= {"up": 228, "down": 240}.items()


def test_an_odd_bar_keeps_its_downbeat_and_its_pickup():
    found = starts(f"4/4 {FOUR_BARS} 2/4 end:3/2 up:1/2 | 4/4 down:4")
    assert (found["end"], found["up"], found["down"]) == (192, 234, 240)


def test_a_pickup_after_a_full_bar_leads_into_the_next():
    assert starts(f"4/4 {FOUR_BARS} a:2 b:2 | up:2 | down:4")["up"] == 264


def test_a_song_of_changing_metres_has_none():
    assert record("4/4 a b c d | 3/4 a b c | " * 4 + "4/4 a:4").meter is None


def test_wordless_passages_are_dropped_and_melismas_kept():
    assert sung(record("4/4 _ one _ r | _ _ two:1/2 " + "_:1/4 " * 14)) == "one _ two"


def test_text_is_cleaned_and_punctuation_is_a_breath():
    assert sung(record('4/4 "Oh, (’tis) lov- in’!"')) == "Oh, 'tis lov- in',"


def test_a_line_that_runs_into_an_interlude_stays_in_its_section():
    result = record("4/4 >Verse Here we go a- | >Solo long:2 r:2 | r:3 And | >Chorus sing it out loud")
    marks = [(e.text, e.section) for e in result.events if e.starts_section]
    assert marks == [("Here", "verse"), ("And", "chorus")]
    assert [e.section for e in result.events] == ["verse"] * 5 + ["chorus"] * 5


def assert_well_formed(result):
    assert all(a.start + a.length <= b.start for a, b in pairwise(result.events))
    assert all(e.length > 0 and e.held != bool(e.text) for e in result.events)
    assert not result.events[0].held


LENGTHS = st.sampled_from(["1/32", "1/5", "1/3", "1/2", "1", "3"])


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.lists(st.tuples(st.sampled_from(["a", "b-", "_", "r"]), LENGTHS), min_size=1, max_size=5)))
def test_any_bars_give_ordered_notes_and_true_bar_lines_after_them(bars):
    odd = "".join(" ".join(map(":".join, bar)) + " | " for bar in bars[:4])
    result = record(f"4/4 {FOUR_BARS * 6} {odd} {FOUR_BARS} last:4")
    assert_well_formed(result)
    assert result.events[-1].start % bar_steps(result.meter) == 0


@pytest.mark.parametrize("source", [cantopop, cocopops, openewld, openhymnal])
def test_real_songs_are_well_formed_and_in_their_keys(unpacked, source):
    events = []
    for path in source.files(unpacked(source.__name__.rpartition(".")[2]))[::12]:
        with suppress(UnusableError):
            result = source.read(path)
            assert_well_formed(result)
            events += [event for event in result.events if event.do is not None]
    assert sum((e.pitch - e.do) % 12 in (0, 2, 4, 5, 7, 9, 11) for e in events) > 0.9 * len(events) > 0
