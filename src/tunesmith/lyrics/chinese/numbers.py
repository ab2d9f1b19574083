"""Numbers in Chinese lyrics, read out as characters."""

import re
import unicodedata

from tunesmith.lyrics.chinese.script import ChineseLanguage

_DIGIT = "[0-9０-９]"
NUMBER = re.compile(
    f"{_DIGIT}{{1,2}}[:：][0-5０-５]{_DIGIT}(?!{_DIGIT})"
    f"|(?:{_DIGIT}{{1,3}}(?:,{_DIGIT}{{3}})+(?!{_DIGIT})|{_DIGIT}+)(?:[.．]{_DIGIT}+)?[%％]?"
)

# What may follow a count, as against a name, a date or an ordinal.
_MEASURE = (
    "[个個只隻条條颗顆次遍天年岁歲周週晚夜秒分点點时時人位名双雙对對杯瓶碗朵片张張本首句封滴场場种種份件块塊元蚊"
    "米里斤吨噸步圈倍辈輩世生把支枝根座棵间間头頭匹辆輛台架部段声聲行页頁道盏盞束粒枚趟回百千万萬亿億多]"
    "|小[时時]|公[里斤分尺]|光年|英里|星期|[礼禮]拜"
)
# Known by their digits: years, puns (520 is 我爱你, 1314 一生一世), emergency lines and count-ins.
_NAMES = r"(?:19|20)\d\d|52[01]|530|1314|886|11[09]|911|123|321|(\d)\1\1"
_LONGEST_BARE_QUANTITY = 3
_LONGEST_QUANTITY = 12
_TRADITIONAL = str.maketrans("两万亿点", "兩萬億點")


def say_number(token: str, following: str, language: ChineseLanguage, traditional: bool, preceding: str = "") -> str:
    """Spell a match of `NUMBER` in characters.

    The text around it tells a count (2个 两个) from a year (2024年), a date (2月) or an ordinal (第2个).
    """
    number = unicodedata.normalize("NFKC", token)
    if ":" in number:
        said = _time(*number.split(":"))
    elif number.isdecimal():
        said = _whole_number(number, following.lstrip(), ordinal=preceding.rstrip().endswith("第"))
    else:
        whole, _, fraction = number.removesuffix("%").replace(",", "").partition(".")
        said = _quantity(whole) + (f"点{_digits(fraction)}" if fraction else "")
        if number.endswith("%"):
            said = "百分之" + ("百" if said == "一百" else said)
    if language == "yue":
        # Cantonese prefers 二百五十 to 两百五十.
        said = re.sub("两(?=[百千].)", "二", said)
    return said.translate(_TRADITIONAL) if traditional else said


def _whole_number(number: str, following: str, ordinal: bool) -> str:
    if ordinal or (len(number) <= 2 and re.match("[月日号號楼樓]|年[级級]|分之", following)):
        return _quantity(number)
    if _is_said_by_digits(number, following):
        return _digits(number)
    return "两" if number == "2" and re.match(_MEASURE, following) else _quantity(number)


def _is_said_by_digits(number: str, following: str) -> bool:
    # Leading zeros (007), generations (90后) and years, but for 1000年.
    if re.match(r"0\d|\d0[后後]|(?!1000)[12]\d{3}年", number + following[:1]):
        return True
    if re.fullmatch(_NAMES, number):
        return not re.match("[个個次遍元块塊朵米]|公里|[天年夜岁歲]$", following[:2])
    is_long = len(number) > _LONGEST_BARE_QUANTITY and not re.fullmatch(r"\d\d0{2,7}", number)
    return is_long and not re.match(_MEASURE, following)


def _time(hours: str, minutes: str) -> str:
    hour = "两点" if int(hours) == 2 else f"{_quantity(hours)}点"
    if minutes == "00":
        return hour
    return hour + (_digits(minutes) if minutes < "10" else _quantity(minutes)) + "分"


def _digits(number: str) -> str:
    return "".join("零一二三四五六七八九"[int(digit)] for digit in number)


def _quantity(number: str) -> str:
    if len(number) > _LONGEST_QUANTITY:
        return _digits(number)
    import cn2an

    return re.sub("^二(?=[百千万亿])|二(?=千)", "两", cn2an.an2cn(int(number)))
