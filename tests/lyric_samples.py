"""Seeded lyrics of every shape, from small stocks of our own words."""

import random
from pathlib import Path

EXAMPLES = Path(__file__).parents[1] / "examples"

_STOCK = {
    "en": """the a and of to in I you my your we river morning window alone tomorrow remember beautiful fire
    light rain road home dreamin' ev'ry away never carry slowly golden shadow understand heart café sooo
    1985 & broken-hearted don't I'm zorbling impossible celebration oh""".split(),
    "zh": """我 你 的 了 在 晚风 月亮 慢慢 回家 等待 远方
        一起 不要 忘记 时间 眼睛 走过 小河 明天 唱着 歌 baby 2024""".split(),
    "yue": """我 你 嘅 咗 喺 唔 屋企 落雨 今晚
        聽日 月光 街燈 一齊 記得 等緊 返嚟 故事 海邊 鍾意""".split(),
}
_LABELS = ["", "", "[Verse]", "[Chorus]", "Bridge:", "(Pre-Chorus)", "[Outro]"]


def random_lyrics(seed, language, sections=None):
    rng = random.Random(seed)
    joiner = " " if language == "en" else ""

    def line():
        words = rng.choices(_STOCK[language], k=rng.choice([1, 2, 3, 4, 5, 5, 6, 6, 7, 9, 16]))
        return joiner.join(word + rng.choice(["", "", "", "", "", ", ", " "]) for word in words)

    stanzas = [
        "\n".join([rng.choice(_LABELS), *(line() for _ in range(rng.choice([1, 2, 3, 4, 4, 5, 12])))]).strip()
        for _ in range(sections or rng.randint(1, 2))
    ]
    return "\n\n".join(stanzas + rng.choices(stanzas, k=rng.randint(0, 2)))


def random_options(seed):
    rng = random.Random(seed)
    compass = rng.choice(
        [
            {},
            {"voice": rng.choice(["soprano", "alto", "tenor", "bass"])},
            {"range": "C4-G4"},
            {"range": "C2-C7"},
        ]
    )
    keys = ["C", "E minor", "F"] if compass.get("range") == "C4-G4" else ["Gb", "C# minor", "Bb", "A minor", "B"]
    return compass | {
        "key": rng.choice([None, rng.choice(keys)]),
        "meter": rng.choice(["4/4", "3/4", "6/8"]),
        "tempo": rng.choice([None, None, 30, 72, 132, 200, 300]),
        "mood": rng.choice([None, "dark"]),
        "seed": seed,
    }
