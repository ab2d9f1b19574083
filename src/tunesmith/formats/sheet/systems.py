"""Where a lead sheet's systems break: at sections, then at lyric lines, and inside a line only if it must."""

from collections.abc import Sequence

from tunesmith.formats.common import label_bar, section_bars
from tunesmith.song import Song

# Against a system that is half empty, which costs 1.
_INSIDE_A_LINE, _OVER_A_SECTION, _MOST_BARS = 1.5, 1.2, 8
_FULL = 0.85


def system_starts(song: Song, widths: Sequence[float]) -> list[int]:
    """The index of each system's first bar. `widths` are the bars' least, as shares of a system's."""
    sections = {bar for bar, _ in section_bars(song) if bar > 1}
    lines = {label_bar(line.notes[0].start, line.notes[-1].end, song.meter) for line in song.lines()}
    best = [(0.0, 0)]
    for stop in range(1, len(widths) + 1):
        options: list[tuple[float, int]] = []
        for start in range(stop - 1, max(stop - _MOST_BARS - 2, -1), -1):
            fill = sum(widths[start:stop])
            if fill > 1 and options:
                break
            cost = 4 * max(_FULL - fill, 0) ** 2 + _OVER_A_SECTION * len(sections.intersection(range(start + 1, stop)))
            options.append((best[start][0] + cost + _INSIDE_A_LINE * (start > 0 and start not in lines), start))
        best.append(min(options))
    starts = [best[-1][1]]
    while starts[-1]:
        starts.append(best[starts[-1]][1])
    return starts[::-1]
