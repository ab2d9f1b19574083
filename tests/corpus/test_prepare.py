from collections import Counter

import pytest
from msgspec.structs import replace
from records import made_up_record, write_karaoke, write_pop909

from tunesmith.cli import main
from tunesmith.corpus import prepare as preparing
from tunesmith.corpus.duplicates import join_versions
from tunesmith.corpus.slips import without_words
from tunesmith.corpus.split import split_by_song
from tunesmith.corpus.store import load_corpus
from tunesmith.home import corpus_folder
from tunesmith.theory import Meter


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sources")
    for seed in range(30):
        write_pop909(folder, made_up_record(seed))
    write_karaoke(folder, made_up_record(50, do=2))
    write_karaoke(folder, made_up_record(51, lines=2))
    damaged = write_karaoke(folder, made_up_record(52))
    damaged.write_bytes(damaged.read_bytes()[:500])
    return folder


def test_prepare_recovers_a_karaoke_song_and_counts_what_it_skips(sources, capsys):
    assert main(["data", "prepare", "--from", str(sources)]) == 0
    corpus = load_corpus(corpus_folder())
    [karaoke] = [record for record in corpus.records if record.source == "yu-canales"]
    assert (karaoke.meter, karaoke.mode, round(karaoke.tempo)) == (Meter(4, 4), "major", 110)
    assert [(e.start % 48, e.do) for e in karaoke.events] == [(e.start % 48, 2) for e in made_up_record(50).events]
    assert {(skip.name[-6:], skip.reason[:10]) for skip in corpus.skipped} == {
        ("51.npy", "too short"),
        ("52.npy", "unreadable"),
    }
    printed = capsys.readouterr()
    assert "too short" in printed.out
    assert "Reading pop909" in printed.err


def test_a_stopped_run_resumes_without_reading_again(sources, tmp_path, monkeypatch):
    whole = preparing.prepare(sources, tmp_path / "whole")

    def stop(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(preparing, "BarFinder", stop)
        with pytest.raises(KeyboardInterrupt):
            preparing.prepare(sources, tmp_path / "stopped")
    monkeypatch.setattr(preparing, "read_file", stop)
    assert preparing.prepare(sources, tmp_path / "stopped") == whole


def test_versions_are_joined_by_their_words_or_their_tune():
    song, other = made_up_record(1), made_up_record(2)
    transposed_and_wordless = song.with_events(replace(e, pitch=e.pitch + 3) for e in without_words(song.events))
    new_tune = song.with_events(replace(event, pitch=60 + at * at % 11) for at, event in enumerate(song.events))
    numbers = join_versions([song, other, transposed_and_wordless, new_tune])
    assert numbers[0] == numbers[2] == numbers[3] != numbers[1]


def test_the_split_keeps_a_song_together_and_reserves_80_hymns():
    hymns = [made_up_record(seed, "openhymnal", lines=4) for seed in range(250)]
    copies = [replace(hymn, source="yu-canales") for hymn in hymns]
    records = split_by_song(hymns + copies)
    assert [record.split for record in records[:250]] == [record.split for record in records[250:]]
    counts = Counter(record.split for record in records[:250])
    assert counts["reserve"] == 80
    assert counts["train"] > counts["test"] > counts["validation"] > 0
    assert split_by_song(copies + hymns)[250:] == records[:250]
