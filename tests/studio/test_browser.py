import re

import pytest
from playwright.sync_api import expect
from servers import running

import tunesmith
from tunesmith.cli import main

expect.set_options(timeout=60_000)

ENGLISH = "Title: <img src=x> & co\nI read your letter twice\nAnd left it by the door"
CHINESE = "歌名：晚风\n等雨停了我们就回家\n沿着河边慢慢地走吧"


def settle(page):
    expect(page.locator("body")).to_have_attribute("aria-busy", "false")


def compose(page, address, words):
    page.goto(address)
    expect(page.get_by_label("Style").locator("option")).to_have_count(5)
    page.get_by_label("Lyrics").fill(words)
    page.keyboard.press("Control+Enter")
    expect(page.locator("#sheet .syl").first).to_be_visible()
    settle(page)


def saved_song(page, folder):
    settle(page)
    page.get_by_role("button", name="Download", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("button", name="song file").click()
    download.value.save_as(folder / "saved.json")
    return tunesmith.load(folder / "saved.json"), download.value.suggested_filename


@pytest.mark.parametrize(
    ("words", "reading", "new_line", "title", "name"),
    [
        (ENGLISH, "R EH1 D", "And threw it on the fire", "<img src=x> & co", "img src=x & co.json"),
        (CHINESE, "yu4", "沿着小路一直走到天亮", "晚风", "晚风.json"),
    ],
    ids=["en", "zh"],
)
def test_from_pasted_lyrics_through_a_restart_to_a_file(page, tmp_path, words, reading, new_line, title, name):
    with running("studio") as address:
        page.goto(address)
        page.get_by_label("Lyrics").fill(words)
        page.get_by_role("tab", name="Reading").click()
        page.locator("#reading .syllable").nth(1).click()
        page.get_by_role("button", name=reading, exact=True).click()
        expect(page.get_by_label("Lyrics")).to_have_value(re.compile(rf"\({reading}\)"))
        page.get_by_role("tab", name="Words").click()
        page.get_by_role("combobox", name="Key").select_option("G major")
        page.get_by_role("button", name="Compose", exact=True).click()
        expect(page.locator("#sheet .heading").first).to_have_text(title)
        first, _ = saved_song(page, tmp_path)

        page.get_by_role("button", name="Play", exact=True).click()
        expect(page.locator("#sheet .note.lit .syl").first).to_be_visible()
        page.get_by_role("button", name="Pause").click()

        page.locator("#sheet .syl").first.click()
        page.get_by_role("button", name="Other takes").click()
        page.get_by_role("button", name="Play take 2").click()
        expect(page.locator("#takes .lit")).to_have_count(1)
        page.get_by_role("button", name="Keep take 2").click()
        expect(page.get_by_role("button", name="Undo")).to_be_enabled()
        page.locator("#lines li .pick").nth(1).click()
        page.get_by_label("This line's words").fill(new_line)
        page.get_by_role("button", name="Change words").click()
        page.get_by_role("button", name="Transpose up").click()
        expect(page.locator("#key")).to_have_text("A♭ major")
    page.get_by_role("button", name="Transpose up").click()
    expect(page.locator("#trouble")).to_contain_text("not answering")

    with running("studio") as address:
        page.goto(address)
        page.get_by_role("button", name="My songs").click()
        page.locator("#songs .pick").click()
        page.get_by_role("button", name="Undo").click()
        expect(page.locator("#key")).to_have_text("G major")
        last, saved_as = saved_song(page, tmp_path)
    assert (saved_as, list(last.syllables())[1].syllable.reading) == (name, reading)
    assert next(last.lines()).notes != next(first.lines()).notes
    assert list(last.lyrics.lines())[1].text == new_line


def test_the_keyboard_alone_edits_a_song_and_typed_words_outlast_a_reload(page, tmp_path):
    with running("studio") as address:
        compose(page, address, ENGLISH)
        before, _ = saved_song(page, tmp_path)
        page.locator("#sheet").focus()
        for key in ("ArrowRight", "ArrowRight", "ArrowUp", "ArrowUp", "Control+z"):
            page.keyboard.press(key)
        expect(page.get_by_role("button", name="Redo")).to_be_enabled()
        after, _ = saved_song(page, tmp_path)
        moves = [new.pitch - old.pitch for old, new in zip(before.notes(), after.notes(), strict=True)]
        assert (moves[0], moves[1] in (1, 2), any(moves[2:])) == (0, True, False)

        page.locator("#sheet").focus()
        page.keyboard.press("Enter")
        expect(page.get_by_role("button", name="Play take 1")).to_be_focused()
        page.keyboard.press("Escape")
        page.get_by_label("Lock line 1").press("Enter")
        expect(page.get_by_label("Lock line 1")).to_have_attribute("aria-pressed", "true")
        expect(page.get_by_label("Lock line 1")).to_be_focused()
        page.get_by_role("button", name="Recompose").press("Enter")
        expect(page.locator("#history li")).to_have_count(4)
        again, _ = saved_song(page, tmp_path)
        assert [a == b for a, b in zip(after.lines(), again.lines(), strict=True)] == [True, False]

        page.get_by_role("tab", name="Words").click()
        page.get_by_label("Lyrics").fill("Half a thought")
        page.reload()
        expect(page.locator("#sheet .syl").first).to_be_visible()
        expect(page.get_by_label("Lyrics")).to_have_value("Half a thought")
        page.get_by_role("tab", name="Words").click()
        page.get_by_role("button", name="Keep the tune").click()
        expect(page.locator("#sheet .syl")).to_have_text(["Half", "a", "thought"])
        expect(page.get_by_role("button", name="Keep the tune")).to_be_hidden()


@pytest.mark.usefixtures("voices")
def test_singing_shows_its_progress_and_then_plays(page):
    with running("studio") as address:
        compose(page, address, ENGLISH)
        page.get_by_label("Who plays").select_option("voice")
        page.get_by_role("button", name="Play", exact=True).click()
        expect(page.locator("#singing")).to_be_visible()
        expect(page.locator("#sheet .note.lit").first).to_be_visible()


def test_a_listener_rates_every_clip_across_a_restart(page, listening_test, capsys):
    def rate(number):
        expect(page.get_by_role("heading", name=f"Melody {number} of 3")).to_be_visible()
        for question in page.locator("fieldset").all():
            question.get_by_role("radio").nth(3).check()
        expect(page.get_by_role("button", name="Next")).to_be_disabled()
        page.locator("audio").evaluate("sound => { sound.playbackRate = 16; sound.play() }")
        page.get_by_role("button", name="Next").click()

    with running("listen", "serve", listening_test) as address:
        page.goto(address)
        page.get_by_role("button", name="Begin").click()
        rate(1)
        expect(page.get_by_role("heading", name="Melody 2 of 3")).to_be_visible()
    with running("listen", "serve", listening_test, port=address.split(":")[2].strip("/")):
        page.reload()
        rate(2)
        rate(3)
        expect(page.get_by_role("heading", name="Thank you")).to_be_visible()
    assert main(["listen", "report", str(listening_test)]) == 0
    assert capsys.readouterr().out.count("4.00") == 9
