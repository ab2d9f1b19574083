"""Whatever a reader is given, it makes something that can be written, or it refuses in one line."""

import json
import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from karaoke_samples import notes, save, track, words
from songs import random_song

import tunesmith
from tunesmith import formats

pytestmark = pytest.mark.filterwarnings("ignore::tunesmith.LyricsNotice")
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)
PIECES = [
    *"\n\n  -'\"()[]<>&+_/\\@:,.…0７é风嘅\0\ufeff😀",
    "la",
    "fi-re",
    "[Chorus]",
    "x2",
    "Am",
    "(chong2)",
    "\r",
    "hmm",
]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=30).map("".join)
ODD_VALUES = ["", "0", "-1", "1e9", "999999999", "0.001", "nan", "x", "风", "1+2"]


def written_or_refused(read):
    try:
        song = read()
        files = [formats.render(song, suffix) for suffix in (".json", ".mid", ".ustx")]
        if song.bars < 200:
            files.append(formats.render(song, ".musicxml"))
    except tunesmith.TunesmithError as error:
        return 0 < len(str(error)) < 500 and "\n" not in str(error)
    return all(files)


@seeded
@given(texts)
def test_any_lyrics(text):
    assert written_or_refused(lambda: tunesmith.compose(text, seed=0))


@seeded
@given(st.lists(texts.map(lambda text: text[:6].replace("|", "")), max_size=12), st.integers(0, 150))
def test_any_words_in_a_midi_file(tmp_path_factory, events, step):
    path = tmp_path_factory.getbasetemp() / "any.mid"
    save(path, track(*words("|".join(events), step=step), *notes([60, 62, 64] * 3)), encoding="utf-8")
    assert written_or_refused(lambda: tunesmith.load(path))


@pytest.mark.parametrize("seed", range(10))
def test_damaged_midi(seed, tmp_path):
    rng, whole = random.Random(seed), formats.render(random_song(seed), ".mid")
    for _ in range(30):
        data = bytearray(whole)
        for _ in range(rng.randint(1, 3)):
            data[rng.randrange(len(data))] = rng.randrange(256)
        (tmp_path / "a.mid").write_bytes(data[: rng.choice([len(data)] * 9 + [rng.randrange(len(data))])])
        assert written_or_refused(lambda: tunesmith.load(tmp_path / "a.mid"))


@pytest.mark.parametrize("seed", range(10))
def test_musicxml_with_odd_values_and_missing_elements(seed, tmp_path):
    rng, whole = random.Random(seed), formats.render(random_song(seed, lines=1, words=2), ".musicxml").decode()
    leaves = list(re.finditer(r"<([\w-]+)[^<>]*>([^<>]+)</\1>", whole))
    for leaf in rng.sample(leaves[:40], 15) + rng.sample(leaves, 15):
        start, end = leaf.span(rng.choice([0, 2, 2]))
        (tmp_path / "a.xml").write_text(whole[:start] + rng.choice(ODD_VALUES) + whole[end:], "utf-8")
        assert written_or_refused(lambda: tunesmith.load(tmp_path / "a.xml"))


@pytest.mark.parametrize("seed", range(10))
def test_song_files_with_odd_values(seed, tmp_path):
    rng, whole = random.Random(seed), formats.render(random_song(seed, lines=1, words=2), ".json").decode()
    for value in rng.sample(list(re.finditer(r'(?<=: )("[^"]*"|-?\d+)', whole)), 25):
        odd = json.dumps(rng.choice([*ODD_VALUES, None, [], {}, 0, -1, 1, 127, 2**70, 0.5, True]))
        (tmp_path / "a.json").write_text(whole[: value.start()] + odd + whole[value.end() :], "utf-8")
        assert written_or_refused(lambda: tunesmith.load(tmp_path / "a.json"))
        assert written_or_refused(lambda: tunesmith.revise(tunesmith.load(tmp_path / "a.json"), line=1, seed=0))
