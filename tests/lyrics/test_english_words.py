import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tunesmith.errors import TunesmithError
from tunesmith.lyrics.english import is_arpabet, is_known, read_sung, read_word, with_reading
from tunesmith.lyrics.english.dictionary import entries, look_up
from tunesmith.lyrics.english.phones import count

FRAGMENTS = [
    *"abcdefghijklmnopqrstuvwxyzéèñøß''--",
    "in'",
    "ing",
    "ed",
    "love",
    "o'er",
    "ooo",
    "st",
    "un",
    "'s",
]
WORDS = st.lists(st.sampled_from(FRAGMENTS), min_size=1, max_size=9).map("".join)
seeded = settings(derandomize=True, deadline=None, max_examples=400)


def divided(syllables):
    return "·".join(syllable.printed for syllable in syllables)


def stresses(syllables):
    return "".join(str(syllable.accent) for syllable in syllables)


def sounds(word, before=""):
    return " ".join(syllable.reading for syllable in read_word(word, before=before))


def has_one_vowel(reading):
    return is_arpabet(reading) and sum(map(str.isdigit, reading)) == 1


@pytest.mark.parametrize(
    "printed",
    [
        "sing·ing",
        "a·lone",
        "o·cean",
        "rhy·thm",
        "re·lived",
        "fae·ries",
        "eight·y",
        "nine·ties",
        "run·ning",
        "fall·ing",
        "see·ing",
        "lit·tle",
        "ta·ble",
        "tick·le",
        "cas·tle",
        "nev·er",
        "fa·ther",
        "spe·cial",
        "a·round",
        "be·yond",
        "mem·o·ry",
        "lone·ly",
        "sim·ply",
        "some·one",
        "with·out",
        "up·on",
        "an·oth·er",
        "for·ev·er·more",
        "wher·ev·er",
        "what·e'er",
        "ex·cept",
        "en·dure",
        "res·cue",
        "ba·by",
        "did·n't",
        "James·'s",
        "ev·'ry·thing",
        "wand·'ring",
        "shin·in'",
        "o'er·whelmed",
        "Chlo·ë",
        "se·ño·ri·ta",
        "D·J",
        "U·S·A",
        "o·m·g",
        "strengths",
        "squelched",
        "hopes",
    ],
)
def test_words_are_divided_as_scores_print_them(printed):
    assert divided(read_word(printed.replace("·", ""))) == printed


@pytest.mark.parametrize(
    ("word", "pattern"),
    {
        "fire": "1", "hours": "1", "ourselves": "01", "flower": "10", "higher": "10", "every": "10",
        "different": "10", "family": "100", "trembling": "10", "heav'n": "1", "pow'r": "1", "giv'n": "1",
        "'neath": "1", "'gainst": "1", "goin": "10", "walkèd": "10", "belovèd": "010", "rosé": "12",
        "knowest": "10", "didst": "1", "th'eternal": "010", "unkissed": "01", "neighbourly": "100",
        "mm": "1", "hmmmm": "1", "shh": "1", "brrr": "1", "helloooooo": "01", "shouldnt": "10",
    }.items(),
)  # fmt: skip
def test_words_have_their_sung_stresses(word, pattern):
    assert stresses(read_word(word)) == pattern


@pytest.mark.parametrize(
    ("spelling", "usual"),
    {
        "nooo": "no", "goood": "good", "looove": "love", "yeahhh": "yeah", "babyyy": "baby", "woah": "whoa",
        "harbours": "harbors", "mesmerised": "mesmerized", "lov'd": "loved", "youll": "you'll",
        "did'nt": "didn't", "sailors'": "sailors", "lovin": "lovin'", "naïve": "naive",
    }.items(),
)  # fmt: skip
def test_other_spellings_sound_like_the_usual_one(spelling, usual):
    assert sounds(spelling) == sounds(usual)
    assert is_known(spelling)


@pytest.mark.parametrize(
    ("before", "word", "reading"),
    [
        ("to", "record", "R AH0 K AO1 R D"),
        ("the", "record", "R EH1 K ER0 D"),
        ("the", "wind", "W IH1 N D"),
        ("to", "wind", "W AY1 N D"),
        ("i", "live", "L IH1 V"),
        ("our", "lives", "L AY1 V Z"),
        ("she", "lives", "L IH1 V Z"),
        ("a", "tear", "T IH1 R"),
        ("will", "tear", "T EH1 R"),
        ("have", "read", "R EH1 D"),
        ("so", "close", "K L OW1 S"),
        ("", "close", "K L OW1 Z"),
    ],
)
def test_the_word_before_picks_among_heteronyms(before, word, reading):
    assert sounds(word, before) == reading


@pytest.mark.parametrize(
    ("word", "printed", "pattern"),
    [
        ("fi-re", "fi·re", "10"),
        ("ev-er-y", "ev·er·y", "100"),
        ("bless-ed", "bless·ed", "10"),
        ("lo-o-ove", "lo·o·ove", "100"),
        ("beauti-ful", "beau·ti·ful", "100"),
    ],
)
def test_hyphens_force_a_split_of_one_word(word, printed, pattern):
    syllables = read_word(word)
    assert (divided(syllables), stresses(syllables)) == (printed, pattern)
    assert sum(syllable.ends_word for syllable in syllables) == 1


@pytest.mark.parametrize(
    "printed", ["kind-·heart·ed", "la-·la-·la", "twen·ty-·one", "a-·walk·ing", "l-·o-·v-·e", "b-·b-·ba·by"]
)
def test_compounds_keep_their_hyphens(printed):
    syllables = read_word(printed.replace("·", ""))
    assert divided(syllables) == printed
    assert sum(syllable.ends_word for syllable in syllables) == printed.count("-") + 1


def test_a_letter_is_named_when_spelling_and_sounded_when_stammering():
    assert sounds("b-a-d") == "B IY1 EY1 D IY1"
    assert sounds("b-bad") == "B AH1 B AE1 D"


def test_abbreviations_are_written_out():
    assert [divided(read_word(word)) for word in ("Mr", "DR", "St", "BMW")] == [
        "Mis·ter",
        "DOC·TOR",
        "Saint",
        "B·M·DOU·BLE·U",
    ]
    assert divided(read_word("St", before="main")) == "Street"


def test_combining_accents_stay_with_their_letters():
    first, second = read_word(unicodedata.normalize("NFD", "déjà"))
    assert (first.text, second.text) == ("de\u0301", "ja\u0300")


@pytest.mark.parametrize(("word", "size"), [("glorp", 1), ("snarbled", 2), ("plimtering", 3), ("zorblate", 2)])
def test_invented_words_are_guessed(word, size):
    assert not is_known(word)
    assert len(read_word(word)) == size
    assert stresses(read_word(word)).count("1") == 1


def test_very_long_words_are_read_whole():
    assert len(read_word("hell" + "o" * 3000)) == 2
    assert "".join(syllable.text for syllable in read_word("tralala" * 100)) == "tralala" * 100


@seeded
@given(WORDS)
def test_any_word_keeps_its_letters_and_has_one_vowel_a_syllable(word):
    syllables = read_word(word)
    assert syllables[-1].ends_word
    assert all(syllable.text and has_one_vowel(syllable.reading) for syllable in syllables)
    written = "".join(syllable.text for syllable in syllables).replace("doubleu", "w")
    is_abbreviated = {"st", "dr", "mr", "mrs", "mt", "jr", "sr", "rd", "vs", "etc"} & set(word.split("-"))
    assert is_abbreviated or written.replace("-", "") == word.replace("-", "")


@seeded
@given(WORDS.filter(str.isascii))
def test_capitals_change_no_sound(word):
    assert sounds(word.upper()) == sounds(word)


@pytest.mark.parametrize(
    ("pieces", "readings"),
    [
        (["Te", "ll"], ("T EH1", "EH0 L")),
        (["bef", "ore"], ("B IH0", "F AO1 R")),
        (["to", "mo", "r", "row"], ("T AH0", "M AA1", "AA0", "R OW2")),
        (["fi", "re"], ("F AY1", "ER0")),
        (["mem", "ory"], ("M EH1 M", "R IY0")),
        (["heaven"], ("HH EH1 V N",)),
        ([], ()),
    ],
)
def test_a_transcribers_pieces_get_the_words_stresses(pieces, readings):
    assert read_sung(pieces) == readings


@seeded
@given(st.lists(WORDS | st.text(max_size=3), max_size=5))
def test_every_piece_gets_one_reading(pieces):
    readings = read_sung(pieces)
    assert len(readings) == len(pieces)
    assert all(map(has_one_vowel, readings))


def test_a_writers_reading_is_used():
    assert stresses(with_reading("desert", "d ih0 z er1 t")) == "01"
    assert [each.reading for each in with_reading("read", "R EH1 D")] == ["R EH1 D"]
    assert divided(with_reading("Ni-amh", "N IY1 AH0 V")) == "Ni·amh"


@pytest.mark.parametrize("reading", ["", "R D", "R EH D", "R EH1 D IY", "R EH3 D", "red", "AH0 AH0 AH0 AH0 AH1"])
def test_a_bad_reading_is_refused(reading):
    with pytest.raises(TunesmithError, match=r"read\("):
        with_reading("read", reading)


def test_bracketed_words_are_not_taken_for_readings():
    assert not any(map(is_arpabet, ["oh", "ah ah", "ow", "x2", ""]))


def test_look_up_finds_entries_throughout_the_dictionary():
    everything = entries()
    for word, phones in [*everything[::97], everything[-1]]:
        assert phones in look_up(word) or not count(phones)
    assert look_up("stilted")
    assert not look_up("zzzzzz")
