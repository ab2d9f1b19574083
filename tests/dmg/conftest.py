import random

import pytest
from msgspec.structs import replace

from tunesmith.corpus.record import Event, Record
from tunesmith.training.dmg.data import Data
from tunesmith.training.dmg.recipes import RECIPES
from tunesmith.training.dmg.trainer import train_model

READINGS = {"风": "feng1", "河": "he2", "雨": "yu3", "月": "yue4"}
TUNE = {"风": 67, "河": 64, "雨": 60, "月": 62}


def song(number, source):
    """Each character has its own note, and 月 is a melisma."""
    rng, events, do = random.Random(number), [], number % 5
    timed = source == "hsd"
    for _ in range(6):
        for at, text in enumerate(rng.choices(list(READINGS), k=3)):
            note = Event(TUNE[text] + do, 6 * len(events) * timed, 6 * timed, do=do)
            events.append(replace(note, text=text, reading=READINGS[text], starts_line=not at))
            if text == "月":
                events.append(replace(note, pitch=60 + do, start=note.start + note.length, held=True))
    return Record(source, str(number), "zh", tuple(events), mode="major", song=f"{source}/{number}")


@pytest.fixture(scope="session")
def records():
    return [song(number, source) for source in ("icomposer", "hsd") for number in range(20)]


@pytest.fixture(scope="session")
def data(records, tmp_path_factory):
    return Data(records, tmp_path_factory.mktemp("durations"))


@pytest.fixture(scope="session")
def small():
    def shrink(name, **changes):
        recipe = RECIPES[name]
        return replace(recipe, spec=replace(recipe.spec, embedding=8, width=32), rate=0.03, **changes)

    return shrink


@pytest.fixture(scope="session")
def trained(data, small, tmp_path_factory):
    folder = tmp_path_factory.mktemp("models") / "little"
    train_model(data, folder, small("dmg"), epochs=2)
    return folder
