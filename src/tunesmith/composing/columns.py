"""The integer columns that describe a note to the composer network. In a column that can be unknown, 0 means so."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tunesmith.runtime.spec import BranchSpec, NetworkSpec

LONGEST = 96
"""The longest rest or note, in twelfths of a quarter."""
PITCHES = 48
"""Four octaves up from a low do. A song's median pitch lies in the octave that starts at `MIDDLE`."""
MIDDLE = 18
WORDS = 768
AHEAD = (1, 2, 3, 4)
ALIGNMENTS = ("head", "tail")
"""A syllable has two counterparts in the line that it answers: counting from the start, and from the end."""

_PLACES = 49
_SOUNDS = 48

SONG = {"language": 3, "idiom": 4, "meter": 4, "mode": 2, "whole": 4}
TEMPO = {"tempo": 12}
LYRIC = {
    "sound": _SOUNDS,
    "sound_before": _SOUNDS,
    **{f"sound_{ahead}": _SOUNDS for ahead in AHEAD},
    "word": WORDS,
    "breath": 3,
    "syllables_done": 17,
    "syllables_left": 25,
}
FORM = {"section": 7, "lines_done": 9, "lines_left": 9}
PHRASE = {"bars": 10, "clock": 82, "room": 42, "pace": 16, "onset_room": 42, "onset_pace": 16}
REGISTER = {"centre": 13, "lift": 14}
GOAL = {"goal": 13}
ANSWER = {
    "same_rhythm": 5,
    "same_tune": 5,
    "syllables_more": 12,
    **{
        f"{alignment}_{name}": size
        for alignment in ALIGNMENTS
        for name, size in {
            "place": _PLACES,
            "gap": 50,
            "length": 50,
            "pitch": PITCHES + 1,
            "notes": 4,
            "rest_shift": _PLACES,
            "duration_shift": _PLACES,
            "pitch_shift": _PLACES,
            "move_shift": _PLACES,
        }.items()
    },
}
PAST = {
    "held": 4,
    "cursor": _PLACES,
    "last_rest": 50,
    "last_length": 50,
    "last_pitch": PITCHES + 1,
    "last_move": 26,
}
NOW = {
    "rest": LONGEST + 1,
    "duration": LONGEST + 1,
    "pitch": PITCHES,
    "hold": 2,
    "onset": _PLACES,
    "silence": 50,
    "length": 50,
    "end": _PLACES,
    "move": 26,
    "move_shift": _PLACES,
    "bar": _PLACES,
    "pitches": _PLACES,
}
PLAN = (TEMPO, FORM, PHRASE, REGISTER, GOAL, ANSWER)
"""What the song's plan tells the network. Training hides each group at times, so any can be left unknown."""

COLUMNS = {name: size for group in (SONG, LYRIC, *PLAN, PAST, NOW) for name, size in group.items()}
INDEX = {name: index for index, name in enumerate(COLUMNS)}


def _answers(name: str) -> tuple[str, ...]:
    return tuple(f"{alignment}_{name}" for alignment in ALIGNMENTS)


BRANCHES = (
    BranchSpec("rest", ("cursor", "sound"), ("cursor", *_answers("rest_shift")), "bar"),
    BranchSpec(
        "duration",
        ("silence", "onset", "onset_room", "onset_pace", "sound_1"),
        ("onset", *_answers("duration_shift")),
        "bar",
    ),
    BranchSpec(
        "pitch",
        ("silence", "onset", "length", "last_pitch", "sound"),
        ("move_shift", *_answers("pitch_shift"), *_answers("move_shift")),
        "pitches",
    ),
    BranchSpec("hold", ("onset", "length", "end", "pitch", "move")),
)


def network_spec(width: int, layers: int, heads: int, context: int) -> NetworkSpec:
    inputs = tuple(name for name in COLUMNS if name not in NOW and "shift" not in name and "onset" not in name)
    return NetworkSpec(COLUMNS, inputs, BRANCHES, width, layers, heads, context)


class Rows:
    """A matrix with a row for each note, read and written by column name."""

    def __init__(self, matrix: NDArray[np.int64]) -> None:
        self.matrix = matrix

    def __getitem__(self, name: str) -> NDArray[np.int64]:
        return self.matrix[:, INDEX[name]]

    def __setitem__(self, name: str, values: ArrayLike) -> None:
        self.matrix[:, INDEX[name]] = values

    def clipped(self) -> NDArray[np.int64]:
        return np.minimum(np.maximum(self.matrix, 0), _HIGHEST)


_HIGHEST = np.array(list(COLUMNS.values())) - 1
