"""Numbers and symbols as the words that are sung for them."""

import re
from collections.abc import Callable

SYMBOLS = {
    "&": "and",
    "+": "plus",
    "@": "at",
    "=": "equals",
    "%": "percent",
    "°": "degrees",
    "$": "dollars",
    "£": "pounds",
    "€": "euros",
    "¢": "cents",
}

_END = r"(?![a-z])"
_WHOLE = r"(?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+)"
_AMOUNT = rf"{_WHOLE}(?:\.[0-9]+)*"
_HALF_DAY = rf" ?[ap](?:m{_END}|\.m{_END})"
_FORMS = {
    "time": rf"(?:[01]?[0-9]|2[0-4])(?::[0-5][0-9](?![0-9])(?:{_HALF_DAY})?|(?:\.[0-5][0-9])?{_HALF_DAY})",
    "phone": r"(?:[0-9]{1,3}-){0,2}[0-9]{3}-[0-9]{4}(?![0-9])",
    "plural": rf"(?:'?[0-9]*0|[0-9]+)'?s{_END}",
    "year": r"(?<![a-z0-9])'[0-9]{2}(?![0-9])",
    "ordinal": rf"{_WHOLE}(?:st|nd|rd|th){_END}",
    "fraction": r"[0-9]+(?:/[0-9]+)+|[½⅓⅔¼¾]",
    "money": rf"[$£€]{_AMOUNT}(?:(?:k|m| thousand| million| billion){_END})?",
    "rank": rf"#{_WHOLE}",
    "amount": rf"{_AMOUNT}(?:%|k{_END})?",
}
NUMBER = re.compile("(?i:" + "|".join(_FORMS.values()) + ")")

_DIGITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_LONGEST_CARDINAL = 15
_SCALES = {"k": "thousand", "m": "million", "%": "percent"}
_CURRENCIES = {
    "$": ("dollar", "cent", "cents"),
    "£": ("pound", "penny", "pence"),
    "€": ("euro", "cent", "cents"),
}
_FRACTION_SIGNS = {"½": "1/2", "⅓": "1/3", "⅔": "2/3", "¼": "1/4", "¾": "3/4"}
_FRACTIONS = {
    "1/2": "a half",
    "1/3": "a third",
    "2/3": "two thirds",
    "1/4": "a quarter",
    "3/4": "three quarters",
}


def _words(number: int, form: str = "cardinal") -> list[str]:
    from num2words import num2words

    return [word for word in re.findall("[a-z]+", num2words(number, to=form)) if word != "and"]


def _digit_by_digit(text: str) -> list[str]:
    return [_DIGITS[int(digit)] if digit != "0" else "oh" for digit in text if digit.isdigit()]


def _cardinal(text: str) -> list[str]:
    digits = text.replace(",", "")
    is_code = digits.startswith("0") or ("," not in text and len(digits.rstrip("0")) > 4)
    if len(digits) > 1 and (is_code or len(digits) > _LONGEST_CARDINAL):
        return _digit_by_digit(digits)
    return [_DIGITS[int(digits)]] if len(digits) == 1 else _words(int(digits))


def _whole(text: str) -> list[str]:
    """A bare number, which in a song is a year wherever it could be one."""
    if text == "911":
        return _digit_by_digit(text)
    return _words(int(text), "year") if re.fullmatch("1[1-9][0-9]{2}|20[0-9]{2}", text) else _cardinal(text)


def _decimal(text: str) -> list[str]:
    whole, *parts = text.split(".")
    return _cardinal(whole) + [word for part in parts for word in ("point", *_digit_by_digit(part))]


def _quantity(text: str) -> list[str]:
    """A number with any word or sign of scale after it."""
    number = text.rstrip("abcdefghijklmnopqrstuvwxyz% ")
    scale = text[len(number) :].strip()
    return _decimal(number) + ([_SCALES.get(scale, scale)] if scale else [])


def _time(text: str) -> list[str]:
    hour, *minutes = re.findall("[0-9]+", text)
    half_day = [f"{letter}-m" for letter in "ap" if letter in text]
    if minutes and minutes != ["00"]:
        return _cardinal(str(int(hour))) + _cardinal(minutes[0]) + half_day
    return _cardinal(str(int(hour))) + (half_day or ["o'clock"])


def _plural(text: str) -> list[str]:
    *words, last = _whole(text.strip("'s"))
    if len(words) == 1 and words[0] == "one":
        words = []  # 100s are hundreds
    return [*words, last[:-1] + "ies" if last.endswith("y") else last + ("es" if last == "six" else "s")]


def _ordinal(text: str) -> list[str]:
    digits = text[:-2].replace(",", "")
    return _words(int(digits), "ordinal") if len(digits) <= _LONGEST_CARDINAL else _digit_by_digit(digits)


def _fraction(text: str) -> list[str]:
    text = _FRACTION_SIGNS.get(text, text)
    return _FRACTIONS.get(text, "").split() or [word for part in text.split("/") for word in _whole(part)]


def _money(text: str) -> list[str]:
    unit, *small_units = _CURRENCIES[text[0]]
    amount, change = text[1:], []
    if price := re.fullmatch(r"([0-9,]+)\.([0-9]{2})", amount):
        amount, cents = price[1], int(price[2])
        change = [*_words(cents), small_units[cents != 1]] if cents else []
    if change and amount == "0":
        return change
    return [*_quantity(amount), unit if amount == "1" else unit + "s", *change]


_READERS: dict[str, Callable[[str], list[str]]] = {
    "time": _time,
    "phone": _digit_by_digit,
    "plural": _plural,
    "year": lambda text: _cardinal(text[1:]),
    "ordinal": _ordinal,
    "fraction": _fraction,
    "money": _money,
    "rank": lambda text: ["number", *_cardinal(text[1:])],
    "amount": lambda text: _whole(text) if text.isdigit() else _quantity(text),
}


def say_number(token: str) -> list[str]:
    """The words for a token that `NUMBER` matched, each ready for `read_word`."""
    text = token.casefold()
    form = next((form for form, pattern in _FORMS.items() if re.fullmatch(pattern, text)), None)
    if form is None:
        raise ValueError(f"{token!r} is not a number")
    return _READERS[form](text)
