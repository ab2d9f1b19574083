import pytest

import tunesmith
from tunesmith.lyrics.corrections import choices, correct, word_at


@pytest.mark.parametrize(
    ("text", "line", "syllable", "reading", "corrected"),
    [
        ("I read what you read", 0, 4, "r eh1 d", "I read what you read(R EH1 D)"),
        ("I read(R IY1 D), you read", 0, 1, "R EH1 D", "I read(R EH1 D), you read"),
        (
            "Title: Fire\nMy fire\nSo hot\nMy fire",
            2,
            1,
            "F AY1 R",
            "Title: Fire\nMy fire(F AY1 R)\nSo hot\nMy fire(F AY1 R)",
        ),
        ("[G]We’re here x2", 1, 0, "W ER1", "[G]We’re(W ER1) here x2"),
        ("重来很重要", 0, 3, "chóng", "重来很重(chong2)要"),
        ("我哋重要", 0, 2, "cung4", "我哋重(cung4)要"),
    ],
)
def test_the_reading_is_written_after_that_word_alone(text, line, syllable, reading, corrected):
    assert correct(text, None, line, syllable, reading) == corrected


@pytest.mark.parametrize(
    ("text", "reading", "cause"), [("21 guns", "T W EH1 N IY0", "type it out"), ("read", "red", "write ARPAbet")]
)
def test_what_cannot_be_corrected_says_why(text, reading, cause):
    with pytest.raises(tunesmith.TunesmithError, match=cause):
        correct(text, None, 0, 0, reading)


@pytest.mark.parametrize(("text", "other"), [("record", "R EH1 K ER0 D"), ("fire", "F AY1 R"), ("长", "zhang3")])
def test_the_choices_have_the_other_common_reading(text, other):
    offered = choices(word_at(tunesmith.read_lyrics(text), 0, 0))
    assert other in [" ".join(syllable.reading for syllable in word) for word in offered]
