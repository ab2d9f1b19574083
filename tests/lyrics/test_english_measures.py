import math

from tunesmith.corpus.record import Event, Record
from tunesmith.evaluation.syllables import syllable_agreement
from tunesmith.lyrics.english.dictionary import look_up
from tunesmith.lyrics.english.letter_to_sound import LetterToSound
from tunesmith.training.letter_to_sound import accuracy, fit, letter_labels


def test_agreement_counts_words_and_skips_held_notes():
    events = (
        Event(60, text="o", ends_word=False),
        Event(62, held=True),
        Event(64, text="pen"),
        Event(64, text="fi", ends_word=False),
        Event(62, text="re"),
    )
    records = [Record("test", "a", "en", events), Record("test", "b", "zh", (Event(60, text="我"),))]
    assert syllable_agreement(records) == 0.5
    assert math.isnan(syllable_agreement([]))


def test_letters_are_labelled_with_their_sounds():
    assert letter_labels("knocks", look_up("knocks")[0]) == ["N", "", "AA1", "K", "", "S"]
    assert letter_labels("axe", look_up("axe")[0]) == ["AE1", "K S", ""]


def test_a_fitted_model_reads_a_regular_spelling_that_it_has_not_seen():
    consonants, vowels = "bdfklmnpst", {"a": "AE1", "i": "IH1"}
    lexicon = {
        first + vowel + last: [(first.upper(), sound, last.upper())]
        for first in consonants
        for vowel, sound in vowels.items()
        for last in consonants
    }
    unseen = {word: lexicon.pop(word) for word in ("bat", "sip")}
    assert accuracy(LetterToSound(fit(lexicon, epochs=30)), unseen)["every sound"] == 1
