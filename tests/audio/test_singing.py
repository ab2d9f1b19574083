import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from hearing import between, frames_of, heard_pitches, level
from songs import line, song_of

import tunesmith
from tunesmith import formats
from tunesmith.audio.singing import voice_for
from tunesmith.audio.singing.phonemes import sounds_of
from tunesmith.cli import main
from tunesmith.lyrics.chinese.dictionaries import pinyin_syllables
from tunesmith.song import Line, Sung
from tunesmith.words import Syllable


def set_to(words, tune, start=1920):
    notes, syllables = line(tune, start=start).notes, list(tunesmith.read_lyrics(f"[Verse]\n{words}").syllables())
    groups = [*((note,) for note in notes[: len(syllables) - 1]), notes[len(syllables) - 1 :]]
    return Line(tuple(map(Sung, syllables, groups)))


@pytest.mark.parametrize(
    ("reading", "sounds"),
    [
        ("S T R EH1 NG TH", "stɹ|ˈɛ|ŋθ"),
        ("DH AH0", "ð|ə|"),
        ("HH M", "h|m|"),
        ("zhi1", "ꭧ|ɨ→|"),
        ("xue2", "ɕɥ|e↗|"),
        ("yuan3", "ɥ|ɛ↓|n"),
        ("you4", "j|ou↘|"),
        ("wen4", "w|ə↘|n"),
        ("gui1", "kw|ei→|"),
        ("yi1", "|i→|"),
        ("bo1", "pw|o→|"),
        ("nv3", "n|y↓|"),
        ("ng2", "|ŋ↗|"),
    ],
)
def test_readings_become_the_voices_sounds(reading, sounds):
    assert "|".join(sounds_of(Syllable("x", reading, "en" if reading.isupper() else "zh"))) == sounds


def test_every_mandarin_syllable_has_a_vowel():
    assert [each for each in pinyin_syllables() if not sounds_of(Syllable("x", f"{each}1", "zh")).vowel] == []


@pytest.mark.parametrize("reading", ["QQ1", " ", "AA7"])
def test_a_reading_that_was_mistyped_in_a_song_file_is_named(reading):
    with pytest.raises(tunesmith.TunesmithError, match="cannot sing 'love'"):
        sounds_of(Syllable("love", reading, "en"))


def test_the_voice_suits_the_range_and_the_language():
    songs = [song_of(set_to(words, tune)) for words in ("la", "啦") for tune in ("G4:1", "G3:1")]
    assert [voice_for(song)[:2] for song in songs] == ["af", "am", "zf", "zm"]


@pytest.mark.usefixtures("voices")
@pytest.mark.parametrize(
    ("words", "tune"), [("See the sky", "E4:1 G4:1 r:1 C5:1 A4:1"), ("送给她", "C3:1 E3:1 r:1 G3:1 D3:1")]
)
def test_the_words_are_sung_in_tune_with_consonants_ahead_and_a_repeat_is_sung_once(words, tune):
    song, told = song_of(set_to(words, tune), set_to(words, tune, 5760), tempo=120), []
    frames = frames_of(formats.render(song, ".wav", sing=True, backing=False, progress=lambda *news: told.append(news)))
    assert heard_pitches(song, frames) == pytest.approx([note.pitch for note in song.notes()], abs=0.5)
    assert told == [(1, 1)]
    hiss = between(frames, 1.93, 1.97)
    assert level(hiss[1:] - hiss[:-1]) > 0.5 * level(hiss) > 0.001
    breath, rest, vowel = (level(between(frames, start, start + 0.1)) for start in (1.62, 3.1, 2.1))
    assert rest < breath < vowel / 10


@pytest.mark.usefixtures("voices")
def test_a_hurried_line_that_starts_on_the_first_tick_is_sung():
    song = song_of(set_to("Strengths, hmm, splashed", "C4:1/4 D4:1/4 E4:1/4", start=0), tempo=300)
    assert level(between(frames_of(formats.render(song, ".wav", sing=True, backing=False)), 0, 0.2)) > 0.05


def test_cantonese_is_offered_the_instrument(tmp_path, capsys):
    (tmp_path / "a.txt").write_text("我哋喺海邊", "utf-8")
    assert main(["compose", str(tmp_path / "a.txt"), "--sing", "-o", str(tmp_path / "a.wav")]) == 1
    assert "no Cantonese voice: leave singing out, and an instrument" in capsys.readouterr().err


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyworld", None)
    with pytest.raises(tunesmith.TunesmithError, match=r'singing needs the sing extra: .*"\.\[sing\]"'):
        formats.render(song_of(line("C4:1")), ".wav", sing=True)


def test_a_damaged_voice_file_is_named(tmp_path, monkeypatch):
    (tmp_path / "af_heart.bin").write_text("<html>Not found</html>")
    monkeypatch.setenv("TUNESMITH_VOICES", str(tmp_path))
    with pytest.raises(tunesmith.TunesmithError, match=r"af_heart\.bin is damaged"):
        formats.render(song_of(line("C5:1")), ".wav", sing=True)


class Hub(BaseHTTPRequestHandler):
    """Serves ten bytes as every file, but cuts them short until it is `mended`."""

    mended, downloads = False, 0

    def do_HEAD(self):
        self.send_response(200)
        for header in ("ETag", "abc"), ("X-Repo-Commit", self.path.split("/")[4]), ("Content-Length", "10"):
            self.send_header(*header)
        self.end_headers()

    def do_GET(self):
        Hub.downloads += 1
        self.send_response(200)
        self.send_header("Content-Length", "10" if Hub.mended else "4")
        self.end_headers()
        self.wfile.write(b"0123456789" if Hub.mended else b"0123")

    def log_message(self, *_):
        pass


def test_a_failed_download_is_one_line_and_the_next_succeeds_once(tmp_path):
    song_of(line("C5:1")).save(tmp_path / "a.json")
    fetch = "from tunesmith.audio.singing.downloads import *; print(voice_file('voices/af_heart.bin').read_text())"
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        settings = os.environ | {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "TUNESMITH_VOICES": ""}

        def run(*arguments):
            return subprocess.run(
                [sys.executable, *arguments], env=settings, cwd=tmp_path, capture_output=True, text=True, check=False
            )

        failed = run("-m", "tunesmith", "export", "a.json", "--sing", "-o", "a.wav")
        Hub.mended, Hub.downloads = True, 0
        assert [run("-c", fetch).stdout for _ in range(2)] == ["0123456789\n"] * 2
        hub.shutdown()
    assert (failed.returncode, failed.stderr.count("\n"), Hub.downloads) == (1, 1, 1)
    assert "TUNESMITH_VOICES" in failed.stderr
    assert not (tmp_path / "a.wav").exists()


@pytest.mark.usefixtures("voices")
def test_a_long_line_is_sung_in_parts_with_every_note_in_tune():
    song, told = song_of(set_to("So " * 16, "C4:1/2 E4:1/2 " * 8), tempo=100), []
    frames = frames_of(formats.render(song, ".wav", sing=True, backing=False, progress=lambda *news: told.append(news)))
    assert heard_pitches(song, frames) == pytest.approx([60, 64] * 8, abs=0.5)
    assert told[-1] == (2, 2)
