"""Mandarin readings in context."""

import pytest

from tunesmith.lyrics.chinese import read_phrase


def spoken(text, forced=None):
    return " ".join(syllable.reading for syllable in read_phrase(text, "zh", forced or {}))


def cases(table):
    return [tuple(row.split(maxsplit=1)) for row in table.strip().splitlines()]


# The character in brackets is the one that the reading is for.
POLYPHONES = """
    把心[还]给我 huan2
    你[还]愿意 hai2
    欠你的怎么[还] huan2
    来生[还]能再见 hai2
    温柔[还]清晰 hai2
    [长]发及腰 chang2
    长[发]及腰 fa4
    散[发]光芒 fa1
    孩子[长]高了 zhang3
    路好[长] chang2
    [重]来一次 chong2
    心好[重] zhong4
    两[行]泪 hang2
    一路前[行] xing2
    古老的音[乐]盒 yue4
    快[乐]章节 le4
    化[为]灰烬 wei2
    可以[为]你唱 wei4
    我以[为]天亮了 wei2
    可以只[为]你唱 wei4
    我们[都]会好的 dou1
    繁华的[都]市 du1
    一[觉]醒来 jiao4
    睡个好[觉] jiao4
    轻轻[弹]唱 tan2
    子[弹]在飞 dan4
    一[只]猫 zhi1
    今[朝]有酒 zhao1
    [朝]着太阳 chao2
    [倒]一杯酒 dao4
    年[少]轻狂 shao4
    慢慢沉[没] mo4
    转啊[转] zhuan4
    [藏]在心底 cang2
    眼泪[落]下 luo4
    用[尽]力气 jin4
    美[似]花 si4
    泪[干]了 gan1
    [种]一棵树 zhong4
    [背]着吉他 bei1
"""
PARTICLES = """
    深情[地]望着你 de5
    勇敢[地]面对明天 de5
    沉默[地]守候 de5
    头也不回[地]走 de5
    悄悄[地]落下 de5
    倒在[地]上 di4
    雪落满[地] di4
    这片土[地] di4
    奇怪[地]球在转 di4
    爱[得]深 de5
    看[得]到海 de5
    比[得]上 de5
    [得]不到的爱 de2
    我[得]回家 dei3
    闭[着]眼 zhe5
    找不[着]家 zhao2
    为你[着]迷 zhao2
    太执[着] zhuo2
    忘不[了] liao3
    受得[了] liao3
    为难[了]自己 le5
    天亮[了] le5
    心中[的]歌 de5
    [的]确 di2
    没有目[的] di4
"""


@pytest.mark.parametrize(("marked", "reading"), cases(POLYPHONES) + cases(PARTICLES))
def test_context_chooses_the_reading(marked, reading):
    text = marked.replace("[", "").replace("]", "")
    assert spoken(text).split()[marked.index("[")] == reading


NEUTRAL_TONES = """
    朋友 peng2 you5
    花儿 hua1 er5
    女儿 nv3 er2
    爸爸妈妈 ba4 ba5 ma1 ma5
    数星星 shu3 xing1 xing5
    看看我 kan4 kan5 wo3
    天天 tian1 tian1
    走走停停 zou2 zou3 ting2 ting2
    姐姐 jie3 jie5
    想想 xiang2 xiang5
"""
YI_AND_BU = """
    一天一夜 yi4 tian1 yi2 ye4
    一步一步 yi2 bu4 yi2 bu4
    想一想 xiang3 yi5 xiang3
    第一次 di4 yi1 ci4
    唯一的爱 wei2 yi1 de5 ai4
    万一下雨 wan4 yi1 xia4 yu3
    最初一眼 zui4 chu1 yi4 yan3
    二零一四 er4 ling2 yi1 si4
    一百一十一 yi4 bai3 yi1 shi2 yi1
    不是不爱 bu2 shi4 bu2 ai4
    不一样 bu4 yi2 yang4
    好不好 hao3 bu5 hao3
"""
THIRD_TONES = """
    小老虎 xiao3 lao2 hu3
    展览馆 zhan2 lan2 guan3
    我只有 wo3 zhi2 you3
    我很好 wo2 hen2 hao3
    永远想你 yong2 yuan3 xiang2 ni3
    我也很想你 wo2 ye3 hen2 xiang2 ni3
"""


@pytest.mark.parametrize(("text", "reading"), cases(NEUTRAL_TONES) + cases(YI_AND_BU) + cases(THIRD_TONES))
def test_tones_are_as_spoken(text, reading):
    assert spoken(text) == reading


@pytest.mark.parametrize(
    ("simplified", "others"),
    [
        ("你看着我", ["妳看著我", "妳看着我"]),
        ("心里还有什么", ["心裡還有什麼", "心裏還有甚麼", "心裏還有什麽"]),
        ("睡着了", ["睡著了"]),
        ("著名的乐队", ["著名的樂隊"]),
        ("干杯", ["乾杯"]),
        ("爱么", ["愛麼"]),
        ("人人", ["人々"]),
        ("不快乐", ["\uf967快\uf914"]),
    ],
)
def test_every_spelling_reads_alike(simplified, others):
    assert {spoken(text) for text in others} == {spoken(simplified)}


def test_traditional_characters_settle_what_simplified_ones_leave_open():
    assert [spoken(character) for character in "髮發隻只乾幹"] == [
        "fa4",
        "fa1",
        "zhi1",
        "zhi3",
        "gan1",
        "gan4",
    ]


def test_an_override_is_kept_and_its_neighbours_follow_it():
    assert spoken("你好", {0: "ni3"}) == "ni3 hao3"
    assert spoken("你好", {1: "hao4"}) == "ni3 hao4"
    assert spoken("不重", {1: "chong2"}) == "bu4 chong2"
    assert spoken("看看一片", {1: "kan4", 2: "yi1"}) == "kan4 kan4 yi1 pian4"
