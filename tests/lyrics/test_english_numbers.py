import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tunesmith.lyrics.english import NUMBER, SYMBOLS, is_known, say_number

SAID = {
    "0": "zero",
    "17": "seventeen",
    "101": "one hundred one",
    "1,000": "one thousand",
    "1,985": "one thousand nine hundred eighty five",
    "1000000": "one million",
    "1972": "nineteen seventy two",
    "1905": "nineteen oh five",
    "2005": "two thousand five",
    "2024": "twenty twenty four",
    "'69": "sixty nine",
    "'70s": "seventies",
    "80's": "eighties",
    "1960s": "nineteen sixties",
    "100s": "hundreds",
    "22ND": "twenty second",
    "3.14": "three point one four",
    "$1": "one dollar",
    "$5.50": "five dollars fifty cents",
    "£0.01": "one penny",
    "$2 million": "two million dollars",
    "10k": "ten thousand",
    "100%": "one hundred percent",
    "3:15": "three fifteen",
    "4:05": "four oh five",
    "9:00": "nine o'clock",
    "5am": "five a-m",
    "11:30 P.M": "eleven thirty p-m",
    "24/7": "twenty four seven",
    "½": "a half",
    "#1": "number one",
    "007": "oh oh seven",
    "911": "nine one one",
    "555-0134": "five five five oh one three four",
    "90210": "ninety thousand two hundred ten",
    "5550134": "five five five oh one three four",
}


@pytest.mark.parametrize(("token", "words"), SAID.items())
def test_numbers_are_found_and_said(token, words):
    assert NUMBER.findall(f"at {token}, then") == [token]
    assert say_number(token) == words.split()


@pytest.mark.parametrize(
    ("line", "tokens"),
    [("1,2,3", ["1", "2", "3"]), ("5 amber lights", ["5"]), ("I was 17.", ["17"]), ("2step", ["2"])],
)
def test_a_number_takes_nothing_from_its_neighbours(line, tokens):
    assert NUMBER.findall(line) == tokens


def test_any_length_of_digits_is_said():
    assert say_number("7" * 5000) == ["seven"] * 5000


@settings(derandomize=True, deadline=None, max_examples=500)
@given(st.lists(st.sampled_from([*"0001259,.:/-'$%#sk ", "th", "pm", "000"]), max_size=12).map("".join))
def test_whatever_is_found_is_said_in_known_words(line):
    for token in NUMBER.findall(line):
        words = say_number(token)
        assert words
        assert all(map(is_known, words))


def test_symbols_are_known_words():
    assert SYMBOLS["&"] == "and"
    assert all(map(is_known, SYMBOLS.values()))
