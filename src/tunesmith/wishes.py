"""What the user asks of a song, checked before any work is done."""

from numbers import Integral
from typing import Self, cast, get_args

from tunesmith.errors import TunesmithError
from tunesmith.frozen import Frozen
from tunesmith.progression import Bars, parse_progression
from tunesmith.song import MAX_TEMPO, MIN_TEMPO
from tunesmith.theory import METERS, Key, Meter, Mood, Range

VOICES = {"soprano": "C4-G5", "alto": "G3-D5", "tenor": "C3-G4", "bass": "F2-C4"}
DEFAULT_RANGE = "A3-E5"
_NARROWEST = 7
PIANO = Range.parse("A0-C8")


class Wishes(Frozen, frozen=True):
    """None leaves the choice to the composer."""

    key: Key | None
    meter: Meter
    tempo: int | None
    range: Range
    mood: Mood
    chords: Bars = ()

    def __post_init__(self) -> None:
        if self.meter not in METERS:
            raise TunesmithError(f"the metre must be one of {', '.join(map(str, METERS))}, not {self.meter}")
        if self.mood not in get_args(Mood):
            raise TunesmithError(f"the mood must be bright or dark, not {self.mood!r}")
        span = self.range.high - self.range.low
        if span < _NARROWEST:
            raise TunesmithError("the range is too narrow for a tune: it must span a fifth or more, like C4-G4")
        if self.range.low < PIANO.low or self.range.high > PIANO.high:
            raise TunesmithError("the range must lie between A0 and C8")
        if self.key:
            self.check_key(self.key)

    def check_key(self, key: Key) -> None:
        if (key.tonic - self.range.low) % 12 > self.range.high - self.range.low:
            raise TunesmithError(f"the range has no {key.tonic_name} for a song in {key} to end on")

    @classmethod
    def parse(
        cls, key: object, meter: object, tempo: object, voice: object, compass: object, mood: object, chords: object
    ) -> Self:
        """From options as users give them: text, values of the right class, or None."""
        if voice is not None:
            if compass is not None:
                raise TunesmithError("give either a voice or a range, not both")
            if (compass := VOICES.get(str(voice).lower())) is None:
                raise TunesmithError(f"the voice must be one of {', '.join(VOICES)}, not {voice!r}")
        return cls(
            None if key is None else Key.parse(str(key)),
            METERS[0] if meter is None else Meter.parse(str(meter)),
            None if tempo is None else whole_number("tempo", tempo, MIN_TEMPO, MAX_TEMPO),
            compass if isinstance(compass, Range) else Range.parse(DEFAULT_RANGE if compass is None else str(compass)),
            "bright" if mood is None else cast(Mood, str(mood).lower()),
            ()
            if chords is None
            else parse_progression(" ".join(map(str, chords)) if isinstance(chords, list | tuple) else str(chords)),
        )


def whole_number(name: str, value: object, least: int, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not least <= int(value) <= most:
        raise TunesmithError(f"the {name} must be a whole number from {least} to {most:,}, not {value!r}")
    return int(value)
