import pytest

from tunesmith.errors import TunesmithError
from tunesmith.lyrics import read_lyrics


def outline(text):
    """`Label: line / line | Label: line`, with the words as they are printed."""
    return " | ".join(
        f"{section.label}: " + " / ".join(words(line) for line in section.lines)
        for section in read_lyrics(text).sections
    )


def words(line):
    return "".join(s.text + " " * (s.ends_word and s.language == "en") for s in line.syllables).strip()


@pytest.mark.parametrize(
    ("typed", "label", "kind"),
    [
        ("[Chorus]", "Chorus", "chorus"),
        ("CHORUS", "Chorus", "chorus"),
        ("**Chorus**", "Chorus", "chorus"),
        ("**[Chorus]**", "Chorus", "chorus"),
        ("## Chorus", "Chorus", "chorus"),
        ("--- chorus ---", "Chorus", "chorus"),
        ("🎵 Chorus 🎵", "Chorus", "chorus"),
        ("Final Chorus", "Chorus", "chorus"),
        ("Hook", "Hook", "chorus"),
        ("Refrain:", "Refrain", "chorus"),
        ("Verse 2:", "Verse 2", "verse"),
        ("verse two", "Verse 2", "verse"),
        ("Verse II", "Verse 2", "verse"),
        ("2nd verse", "Verse 2", "verse"),
        ("V2", "Verse 2", "verse"),
        ("[Verse 1: Ann & Bo]", "Verse 1", "verse"),
        ("[Verse 1 - softly]", "Verse 1", "verse"),
        ("Verse 1 (Ann):", "Verse 1", "verse"),
        ("(Bridge)", "Bridge", "bridge"),
        ("Pre-Chorus", "Pre-Chorus", "prechorus"),
        ("[prechorus]", "Pre-Chorus", "prechorus"),
        ("[Intro]", "Intro", "intro"),
        ("<Outro>", "Outro", "outro"),
        ("【副歌】", "副歌", "chorus"),
        ("副歌：", "副歌", "chorus"),
        ("（主歌二）", "主歌 2", "verse"),
        ("第二段", "Verse 2", "verse"),
        ("[橋段]", "橋段", "bridge"),
        ("【导歌】", "导歌", "prechorus"),
        ("[Part B]", "Part B", "verse"),
        ("{start_of_chorus}", "Chorus", "chorus"),
        ("{c: Bridge}", "Bridge", "bridge"),
    ],
)
def test_labels(typed, label, kind):
    (section,) = read_lyrics(f"{typed}\nsun\nmoon").sections
    assert (section.label, section.kind, len(section.lines)) == (label, kind, 2)


@pytest.mark.parametrize(
    "line",
    [
        "Chorus of angels",
        "(Chorus of angels)",
        "Bridge to nowhere",
        "One bridge",
        "To the end",
        "Break",
        "(Break) my heart",
        "Chorus - we all sing",
        "Words: they fail me",
        "Written by God upon my heart",
        "By Monday",
        "Repeat after me",
        "[oh yeah]",
        "Am I",
        "A",
        "A B C D E F G",
        "Ah Be Go",
    ],
)
def test_lines_that_only_look_like_something_else_are_sung(line):
    lyrics = read_lyrics(f"sun\n{line}\nmoon")
    assert [len(section.lines) for section in lyrics.sections] == [3]
    assert words(lyrics.sections[0].lines[1]).split() == [w for w in line.translate(UNSUNG).split() if w]
    assert not lyrics.notices


UNSUNG = str.maketrans("", "", "()[]:-")


@pytest.mark.parametrize(
    ("call", "times"),
    [
        ("[Chorus]", 1),
        ("(chorus)", 1),
        ("Repeat chorus", 1),
        ("Chorus (repeat)", 1),
        ("[Chorus 2]", 1),
        ("[Refrain]", 1),
        ("(Back to the chorus)", 1),
        ("{chorus}", 1),
        ("重复副歌", 1),
        ("Chorus x2", 2),
        ("[Chorus x2]", 2),
        ("[Chorus] (2x)", 2),
        ("[Chorus (×3)]", 3),
        ("Chorus: x2", 2),
        ("Repeat chorus twice", 2),
        ("Repeat chorus 3 times", 3),
        ("（重复副歌两遍）", 2),
    ],
)
def test_a_label_with_no_lines_repeats(call, times):
    text = f"[Chorus]\nsing\n\nsun\nmoon\n\n{call}\n\nrain\nsnow"
    assert outline(text) == "Chorus: sing | Verse 1: sun / moon | " + "Chorus: sing | " * times + "Verse 2: rain / snow"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Chorus: sing out\nloud", "Chorus: sing out / loud"),
        ("[Verse] sun\n[Chorus] sing", "Verse: sun | Chorus: sing"),
        ("sun\nmoon\n\n[Chorus]\n\nsing\nout", "Verse 1: sun / moon | Chorus: sing / out"),
        (
            "[Verse]\n\nsun\nup\n\n[Chorus]\n\nsing\nout\n\n[Chorus]\n\nhum\nlow",
            "Verse: sun / up | Chorus: sing / out | Chorus: hum / low",
        ),
        ("[Chorus]\nsing\nout\n\n[Chorus]\n\nsing\nout", "Chorus: sing / out | Chorus: sing / out"),
        ("[Chorus]\nsing\nRepeat chorus\nsun", "Chorus: sing | Chorus: sing | Verse 1: sun"),
        ("[Chorus]\n[Verse]\nsun\n[Chorus]\nsing", "Chorus: sing | Verse: sun | Chorus: sing"),
        (
            "[Intro]\n\nsun\nmoon\n\n[Solo]\n\nrain\nsnow\n\n[Outro]",
            "Verse 1: sun / moon | Verse 2: rain / snow",
        ),
        (
            "sun\nup\n\nrain\ndown\n\nRepeat verse 1",
            "Verse 1: sun / up | Verse 2: rain / down | Verse 1: sun / up",
        ),
        (
            "sun\nup\n\nSing\nout\n\nrain\ndown\n\nsing,\nout!",
            "Verse 1: sun / up | Chorus: Sing / out | Verse 2: rain / down | Chorus: sing / out",
        ),
        ("[Bridge]\nsun\nup\n\nsun\nup", "Bridge: sun / up | Bridge: sun / up"),
        ("[Verse 1]\nsun\n\nup\n[Verse 2]\nrain", "Verse 1: sun | Verse 1b: up | Verse 2: rain"),
        ("sun\nup\n---\nrain\ndown", "Verse 1: sun / up | Verse 2: rain / down"),
        ("sun x2\nup (3x)\n我爱你×2", "Verse 1: sun / sun / up / up / up / 我爱你 / 我爱你"),
        ("sun (repeat)\nup (twice)", "Verse 1: sun / sun / up / up"),
        ("sun\nup\n(x2)\nrain", "Verse 1: sun / up | Verse 1: sun / up | Verse 2: rain"),
        ("[Chorus x2]\nsing", "Chorus: sing | Chorus: sing"),
        ("sun\n\nup\n\nhigh", "Verse 1: sun / up / high"),
        ("sun\n\nup\n\n\n\nrain\n\ndown", "Verse 1: sun / up | Verse 2: rain / down"),
        ("1. sun\nup\n2. rain\ndown", "Verse 1: sun / up | Verse 2: rain / down"),
        ("1\nsun\nup\n\n2\nrain\ndown", "Verse 1: sun / up | Verse 2: rain / down"),
        ("1 Sun\nup\n\n2 Rain\ndown", "Verse 1: Sun / up | Verse 2: Rain / down"),
        ("5.Sun\nup\n\n6.Rain\ndown", "Verse 5: Sun / up | Verse 6: Rain / down"),
        ("Verse 1:\nG D\n\nsun\nup", "Verse 1: sun / up"),
        ("[Verse]\n[G]\nsun [D]", "Verse: sun"),
        ("sun\nup\n[Guitar riff]\nrain", "Verse 1: sun / up | Verse 2: rain"),
        ("1. sun\n2. up\n3. high", "Verse 1: sun / up / high"),
        ("1 more time\n2 more times", "Verse 1: one more time / two more times"),
        ("[A]\nsun\n[B]\nsing\n[B]", "A: sun | B: sing | B: sing"),
        (
            "＊天空\n\n海洋＊\n\n山川\n河流\n\nRepeat ＊",
            "Chorus: 天空 / 海洋 | Verse 1: 山川 / 河流 | Chorus: 天空 / 海洋",
        ),
        ("男：天空\n（女）海洋", "Verse 1: 天空 / 海洋"),
        ("[00:01.00][00:20.50]sun\n[00:10]<00:10.00>up <00:11.00>high", "Verse 1: sun / up high / sun"),
        ("[00:01.00]sun\n[00:02.00]up\n[00:03.00]\n[00:09.00]rain", "Verse 1: sun / up | Verse 2: rain"),
    ],
)
def test_form(text, expected):
    assert outline(text) == expected


@pytest.mark.parametrize(
    "heading",
    [
        "Harbour Light\n\n",
        "Title: Harbour Light\n",
        "# Harbour Light\n",
        "“Harbour Light”\n\n",
        "Harbour Light\n=============\n",
        "Harbour Light\nby Ann Lee\n\n",
        "Harbour Light\nWords and music by Ann Lee\n",
        "Harbour Light\n[Verse 1]\n",
        "[ti:Harbour Light]\n[ar:Ann Lee]\n",
        "{title: Harbour Light}\n",
        "《Harbour Light》\n作词：某人\n作曲 : 某人\n",
    ],
)
def test_a_title_is_kept_and_announced_but_not_sung(heading):
    lyrics = read_lyrics(heading + "sun\nmoon")
    assert lyrics.title == "Harbour Light"
    assert [syllable.text for syllable in lyrics.syllables()] == ["sun", "moon"]
    assert any("Harbour Light" in notice for notice in lyrics.notices)


@pytest.mark.parametrize("opening", ["Oh\n", "Oh my love,\n\n", "[Intro]\nOh\n\n", "Oh x2\n\n"])
def test_a_sung_first_line_is_no_title(opening):
    lyrics = read_lyrics(opening + "sun\nmoon")
    assert (lyrics.title, next(lyrics.syllables()).text) == ("", "Oh")


@pytest.mark.parametrize(
    "credit",
    [
        "作词：某人",
        "詞/曲：某人",
        "编曲 Arranger：某人",
        "Lyrics: Ann Lee",
        "© 2020 Ann Lee",
        "Capo 2",
        "Key: G major",
    ],
)
def test_credits_are_announced_but_not_sung(credit):
    lyrics = read_lyrics(f"sun\nmoon\n\n{credit}")
    assert [syllable.text for syllable in lyrics.syllables()] == ["sun", "moon"]
    assert lyrics.notices == (f'Credits and notes, not sung: "{credit}" (line 4).',)


@pytest.mark.parametrize(
    ("text", "chords"),
    [
        ("G  Em\tC  D\nsun up", ("G", "Em", "C", "D")),
        ("| F♯m7b5 | B7(#9) | E/G# - Asus4 | N.C.\nsun up", ("F#m7b5", "B7(#9)", "E/G#", "Asus4")),
        ("C-G-Am-F\nsun up", ("C", "G", "Am", "F")),
        ("[G]sun u[Cmaj7]p", ("G", "Cmaj7")),
        ("Intro: G D\n\nAm\nsun up", ("Am",)),
    ],
)
def test_chords_stay_with_their_words(text, chords):
    lyrics = read_lyrics(text)
    ((line,),) = (section.lines for section in lyrics.sections)
    assert (words(line), line.chords) == ("sun up", chords)
    assert lyrics.notices[0].startswith("Chords, not sung")


def test_a_repeat_of_nothing_is_announced():
    assert read_lyrics("sun\nup\nRepeat chorus").notices == ('Left out, for want of words: "Chorus" (line 3).',)


def test_a_repeat_count_of_zero_is_refused():
    with pytest.raises(TunesmithError, match="line 2: a repeat count"):
        read_lyrics("sun\nup x0")
