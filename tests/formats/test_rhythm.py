from itertools import accumulate, combinations, pairwise

import pytest

from tunesmith.errors import TunesmithError
from tunesmith.formats.beams import beams
from tunesmith.formats.rhythm import Stretch, spell
from tunesmith.theory import METERS, Meter


def spelt(lengths, meter):
    """The values of a bar of notes and, where the length is negative, rests."""
    edges = pairwise(accumulate(map(abs, lengths), initial=0))
    stretches = [Stretch(*edge, length < 0) for edge, length in zip(edges, lengths, strict=True)]
    assert stretches[-1].end == meter.bar
    return spell(stretches, meter)


def printed(lengths, meter):
    """As in `[8 4] r4 4.~ 8`: denominators, with `r` for a rest, `~` for a tie and brackets for a triplet."""
    ends = set(accumulate(map(abs, lengths)))
    return " ".join(
        "[" * bool(triplet and start == triplet.start)
        + f"{'r' * rest}{1920 // shape}{'.' * dotted}{'~' * (not rest and end not in ends)}"
        + "]" * bool(triplet and end == triplet.end)
        for start, end, rest, shape, dotted, triplet in spelt(lengths, meter)
    )


@pytest.mark.parametrize(
    ("meter", "lengths", "reads"),
    [
        ("4/4", [1920], "1"),
        ("4/4", [480, 960, 480], "4 2 4"),
        ("4/4", [480, 1440], "4 2."),
        ("4/4", [240, 480, 240, 720, 240], "8 4 8 4. 8"),
        ("4/4", [240, 720, 120, 240, 120, 360, 120], "8 4. 16 8 16 8. 16"),
        ("4/4", [720, 480, 720], "4. 8~ 8 4."),
        ("4/4", [480, 720, 720], "4 4~ 8 4."),
        ("4/4", [360, 360, 240, 960], "8. 16~ 8 8 2"),
        ("4/4", [1680, 240], "2~ 4. 8"),
        ("4/4", [480, -960, 480], "4 r4 r4 4"),
        ("4/4", [240, -1680], "8 r8 r4 r2"),
        ("4/4", [-720, 240, -360, 120, 480], "r4 r8 8 r8. 16 4"),
        ("4/4", [160, 160, 160, 320, 160, 320, 320, 320], "[8 8 8] [4 8] [4 4 4]"),
        ("4/4", [480, 320, 320, 320, 480], "4 [4 8~] [8 4] 4"),
        ("4/4", [-160, 160, 640, 80, 80, 80, 720], "[r8 8 8~] 4 [16 16 16] 4."),
        ("4/4", [80] * 6 + [1440], "[16 16 16] [16 16 16] 2."),
        ("4/4", [40, -1880], "[32 r32 r32] r16 r8 r4 r2"),
        ("3/4", [720, 720], "4. 8~ 4"),
        ("3/4", [480, 720, 240], "4 4. 8"),
        ("3/4", [240, 480, 480, 240], "8 4 4 8"),
        ("3/4", [480, -960], "4 r4 r4"),
        ("3/4", [1200, 240], "2~ 8 8"),
        ("3/4", [480, 320, 320, 320], "4 [4 4 4]"),
        ("6/8", [1440], "2."),
        ("6/8", [480, 480, 480], "4 8~ 8 4"),
        ("6/8", [960, 480], "4.~ 8 4"),
        ("6/8", [360, 120, 240, -720], "8. 16 8 r4."),
        ("6/8", [360, 720, 360], "8. 16~ 8~ 8. 16~ 8"),
        ("6/8", [-480, 240, 240, -480], "r4 8 8 r8 r8"),
        ("9/8", [2160], "2.~ 4."),
        ("12/8", [2880], "1."),
        ("5/4", [2400], "2.~ 2"),
        ("7/8", [1680], "2~ 4."),
    ],
)
def test_rhythms_read_as_an_engraver_writes_them(meter, lengths, reads):
    assert printed(lengths, Meter.parse(meter)) == reads


def test_every_division_of_a_beat_into_twelfths_is_exact():
    for count in range(12):
        for cuts in combinations(range(40, 480, 40), count):
            values = spelt([end - start for start, end in pairwise((0, *cuts, 480))], Meter(1, 4))
            lengths = [v.shape * (1.5 if v.dotted else 1) * 2 / (3 if v.triplet else 2) for v in values]
            assert list(accumulate(lengths)) == [value.end for value in values]
            assert {*cuts, 480} <= {value.end for value in values}
            assert min(value.shape for value in values) >= 30


@pytest.mark.parametrize("meter", METERS, ids=str)
def test_no_note_on_the_grid_needs_more_than_six_heads_in_a_bar(meter):
    for start, end in combinations(range(0, meter.bar + 1, 40), 2):
        values = spelt([length for length in (-start, end - start, end - meter.bar) if length], meter)
        heads = [value for value in values if not value.rest]
        assert (heads[0].start, heads[-1].end) == (start, end)
        assert len(heads) <= 6


def test_a_time_that_no_value_shows_is_refused():
    with pytest.raises(TunesmithError, match="finer than"):
        spelt([96, 1824], Meter(4, 4))


@pytest.mark.parametrize(
    ("meter", "lengths", "reads"),
    [
        ("4/4", [240] * 8, "[ = = ] [ = = ]"),
        ("4/4", [240, 240, 240, 120, 120, -240, 240, 480], "[ ] [ =[ ]] . . ."),
        ("4/4", [360, 120, 120, 360, 120, 240, 120, 160, 160, 160], "[ ]< [> ] [> = ]< [ = ]"),
        ("3/4", [720, 240, 240, 240], ". . [ ]"),
        ("6/8", [360, 120, 240, 240, 240, 240], "[ =< ] [ = ]"),
        ("7/8", [240] * 7, "[ ] [ ] [ = ]"),
    ],
)
def test_beams_show_the_beat(meter, lengths, reads):
    signs = {"begin": "[", "continue": "=", "end": "]", "forward hook": ">", "backward hook": "<"}
    meter = Meter.parse(meter)
    marks = beams(spelt(lengths, meter), meter)
    assert " ".join("".join(signs[role] for role in roles) or "." for roles in marks) == reads
