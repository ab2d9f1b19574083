"""The interface that every model has, and finding the code that runs a model's folder."""

import importlib
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Protocol, runtime_checkable

import numpy as np

from tunesmith.composing.frame import Frame
from tunesmith.composing.harmoniser import Harmoniser
from tunesmith.composing.originality import PassageIndex
from tunesmith.composing.phrase import Tune
from tunesmith.composing.plan import LinePlan
from tunesmith.composing.thesis.spec import CONTINUOUS_FAMILY, LSTM_FAMILY, TRANSFORMER_FAMILY
from tunesmith.errors import TunesmithError
from tunesmith.runtime.folder import MANIFEST, find_model, read_manifest
from tunesmith.wishes import Wishes, whole_number
from tunesmith.words import Language, Lyrics

_FAMILIES = {
    "composer": "tunesmith.composing.composer",
    "dmg": "tunesmith.composing.dmg.model",
    **dict.fromkeys((LSTM_FAMILY, CONTINUOUS_FAMILY, TRANSFORMER_FAMILY), "tunesmith.composing.thesis.model"),
}


class Model(Protocol):
    """What `compose` needs of a model. Each family's module has a class of this name that takes a folder."""

    def check(self, lyrics: Lyrics, wishes: Wishes) -> None:
        """Refuse a language or a wish that the model cannot honour."""

    def draft(
        self, plans: Sequence[LinePlan], language: Language, frame: Frame, rng: np.random.Generator, /
    ) -> list[Tune]:
        """Each line's notes, within the frame's range."""


@runtime_checkable
class Schooled(Protocol):
    """A model that learnt harmony, and that knows which passages belong to the songs that it learnt from."""

    harmoniser: Harmoniser
    passages: PassageIndex


@runtime_checkable
class Styled(Protocol):
    """A model that has styles, counting from 1."""

    styles: int
    needs_style: bool

    def in_style(self, style: int) -> Model: ...


def choose_style(model: Model, wish: object, seed: int) -> tuple[Model, int | None]:
    """The model in the style asked for. One that needs a style takes the seed's, so that takes go through them all."""
    if isinstance(model, Styled) and model.styles and (wish is not None or model.needs_style):
        style = 1 + seed % model.styles if wish is None else whole_number("style", wish, 1, model.styles)
        return model.in_style(style), style
    if wish is not None:
        raise TunesmithError("this model has no styles: leave the style out, or use the composer")
    return model, None


def load_model(name: str | Path) -> Model:
    """A shipped model by name, or the one in a folder. It is read again only when it has been retrained."""
    folder = find_model(name).resolve()
    return _load(folder, (folder / MANIFEST).stat().st_mtime_ns)


@lru_cache(maxsize=4)
def _load(folder: Path, _written: int) -> Model:
    family = read_manifest(folder).family
    if family not in _FAMILIES:
        raise TunesmithError(f"the model in {folder} is of a kind ({family!r}) that cannot compose")
    model: Model = importlib.import_module(_FAMILIES[family]).Model(folder)
    return model
