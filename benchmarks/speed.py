"""Times every feature through the command line, Python and the studio, on small and tenfold inputs. Needs Linux.

Usage: python benchmarks/speed.py [cli] [python] [batch] [audio] [studio]
"""

import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import httpx
from playwright.sync_api import sync_playwright
from samples import lyric

import tunesmith
from tunesmith import formats
from tunesmith.tables import markdown_table

COMMAND = str(Path(sys.executable).with_name("tunesmith"))
SIZES = (200, 2000)
HEADER = ["200 syllables, s", "2,000, s", "ratio"]
BATCH = 40
# A child's peak starts at its parent's, so the command is run from a parent that is next to nothing.
_LAUNCHER = """
import os, sys, time
started = time.perf_counter()
_, status, usage = os.wait4(os.spawnv(os.P_NOWAIT, sys.argv[1], sys.argv[1:]), 0)
print("\\n", time.perf_counter() - started, usage.ru_maxrss / 1000)
sys.exit(bool(status))
"""


def run(*command: str) -> tuple[float, float]:
    """Seconds, and the peak megabytes of its largest process."""
    done = subprocess.run([sys.executable, "-S", "-c", _LAUNCHER, *command], capture_output=True, check=True)
    seconds, megabytes = done.stdout.split()[-2:]
    return float(seconds), float(megabytes)


def timed(job: Callable[[], object]) -> float:
    started = time.perf_counter()
    job()
    return time.perf_counter() - started


def medians(jobs: list[Callable[[], float]]) -> list[str]:
    """The small input's time over five runs, the large one's over two, and their ratio."""
    small, large = (statistics.median(job() for _ in range(runs)) for job, runs in zip(jobs, (5, 2), strict=True))
    return [f"{small:.3f}" if small < 0.1 else f"{small:.2f}", f"{large:.2f}", f"{large / small:.1f}"]


def cli() -> str:
    commands = {
        **{f"compose, {each}": f"compose {each}#.txt --language {each} --seed 1" for each in ("en", "zh", "yue")},
        **{
            f"compose --model {m}": f"compose {each}#.txt --model {m}" for m, each in (("tbc-gan", "en"), ("dmg", "zh"))
        },
        "lyrics": "lyrics en#.txt",
        "revise --line 13": "revise en#.json --line 13",
        **{f"export to {suffix}": f"export en#.json -o out{suffix}" for suffix in formats.FORMATS},
        **{f"export from {suffix}": f"export en#{suffix} -o out.json" for suffix in (".mid", ".musicxml")},
    }
    baseline = [run(sys.executable, "-c", "import numpy, onnxruntime") for _ in range(9)]
    rows = [
        [
            "import numpy, onnxruntime",
            f"{statistics.median(s for s, _ in baseline):.2f}",
            "",
            "",
            f"{baseline[0][1]:.0f}",
            "",
        ]
    ]
    for name, command in commands.items():
        peaks = dict.fromkeys(SIZES, 0.0)

        def once(size: int, command: str = command, peaks: dict[int, float] = peaks) -> float:
            seconds, peaks[size] = run(COMMAND, *command.replace("#", str(size)).split())
            return seconds

        rows.append([name, *medians([partial(once, size) for size in SIZES]), *(f"{mb:.0f}" for mb in peaks.values())])
    return markdown_table(["whole process", *HEADER, "MB", "MB, tenfold"], rows)


def python() -> str:
    def jobs(size: int) -> dict[str, Callable[[], object]]:
        song, text = tunesmith.load(f"en{size}.json"), lyric("en", size)
        return {
            "read_lyrics": partial(tunesmith.read_lyrics, text),
            **{
                f"compose, {each}": partial(tunesmith.compose, tunesmith.read_lyrics(lyric(each, size), each), seed=1)
                for each in ("en", "zh")
            },
            "revise a line": partial(tunesmith.revise, song, line=13),
            "revise with new words": partial(tunesmith.revise, song, lyrics=text + " again"),
            "transpose": partial(tunesmith.transpose, song, 2),
            **{f"save {suffix}": partial(song.save, f"out{suffix}") for suffix in formats.FORMATS},
            **{f"load {s}": partial(tunesmith.load, f"en{size}{s}") for s in (".json", ".mid", ".musicxml")},
        }

    small, large = map(jobs, SIZES)
    rows = []
    for name, job in small.items():
        job()
        times = medians([partial(timed, job), partial(timed, large[name])])
        tracemalloc.start()
        job()
        rows.append([name, *times, f"{tracemalloc.get_traced_memory()[1] / 1e6:.1f}"])
        tracemalloc.stop()
    return markdown_table(["Python, warm", *HEADER, "MB allocated"], rows)


def batch() -> str:
    rows = []
    for name, chorus in (("every other stanza the chorus", True), ("no line repeated", False)):
        for seed in range(BATCH):
            Path(f"batch{seed}.txt").write_text(lyric("en", SIZES[0], seed, chorus=chorus), "utf-8")
        seconds, megabytes = run(COMMAND, "compose", *(f"batch{seed}.txt" for seed in range(BATCH)))
        rows.append([name, f"{BATCH / seconds:.1f}", f"{megabytes:.0f}"])
    return markdown_table([f"{BATCH} lyrics of 200 syllables", "songs a second", "MB a process"], rows)


def audio() -> str:
    rows = []
    for language, size in (("en", 55), ("en", 550), ("zh", 550)):
        song = tunesmith.compose(tunesmith.read_lyrics(lyric(language, size)), seed=1)
        song.save("audio.json")
        length = song.seconds(song.bars * song.meter.bar)
        for name, options in (("instrumental", []), ("sung", ["--sing"])):
            seconds, megabytes = run(COMMAND, "export", "audio.json", "-o", "out.wav", *options)
            rows.append(
                [
                    f"{language}, {name}",
                    f"{length:.0f}",
                    f"{seconds:.1f}",
                    f"{length / seconds:.1f}",
                    f"{megabytes:.0f}",
                ]
            )
    return markdown_table(["export to .wav", "plays for, s", "takes, s", "× real time", "MB"], rows)


def studio() -> str:
    command = [COMMAND, "studio", "--port", "0", "--no-browser"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env=os.environ | {"TUNESMITH_HOME": "home"}
    ) as server:
        try:
            address = re.findall(r"http\S+", server.stdout.readline())[0]
            with httpx.Client(
                base_url=address, timeout=600, event_hooks={"response": [httpx.Response.raise_for_status]}
            ) as client:
                table = markdown_table(["studio, warm", *HEADER], [*_requests(client), _on_the_page(address)])
                peak = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())[0]
                return f"{table}\n\nThe server's peak was {int(peak) / 1000:.0f} MB. {_under_load(client)}"
        finally:
            server.terminate()


def _requests(client: httpx.Client) -> Iterator[list[str]]:
    def jobs(size: int) -> dict[str, Callable[[], object]]:
        words = {"lyrics": lyric("en", size)}
        view = client.post("/api/songs", json=words).json()
        version = f"/api/versions/{view['version']}"
        return {
            "read the lyrics": partial(client.post, "/api/lyrics", json=words),
            "compose": partial(client.post, "/api/songs", json=words),
            "open a song": partial(client.get, f"/api/songs/{view['id']}"),
            "three takes of a line": partial(client.post, f"{version}/takes", json={"lines": [12]}),
            "new words for a line": partial(
                client.post, f"{version}/words", json={"line": 12, "text": "Over the hill"}
            ),
            "move a note": partial(client.post, f"{version}/note", json={"note": 9, "steps": 1}),
            "fetch the sound": partial(client.get, f"{version}/files/wav"),
        }

    small, large = map(jobs, SIZES)
    return ([name, *medians([partial(timed, job), partial(timed, large[name])])] for name, job in small.items())


def _on_the_page(address: str) -> list[str]:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()

        def once(size: int) -> float:
            page.goto(address)
            page.fill("#lyrics", lyric("en", size))
            page.wait_for_selector("#summary:has-text('syllables')")
            return page.evaluate("""() => new Promise((done) => {
                const started = performance.now();
                const finish = () => done((performance.now() - started) / 1000);
                const painted = () => requestAnimationFrame(() => setTimeout(finish));
                new MutationObserver(painted).observe(document.getElementById("sheet"), { childList: true });
                document.getElementById("compose").click();
            })""")

        return ["from Compose to the painted sheet", *medians([partial(once, size) for size in SIZES])]


def _under_load(client: httpx.Client) -> str:
    compose = partial(client.post, "/api/songs", json={"lyrics": lyric("en", SIZES[0])})
    with ThreadPoolExecutor(20) as pool:
        crowd = timed(lambda: list(pool.map(lambda _: compose(), range(20))))
    path, times = f"/api/versions/{compose().json()['version']}/singing", []
    progress = client.post(path).json()
    while progress["state"] == "working" and len(times) < 8:
        times += [timed(compose)] if progress["lines"] else []
        time.sleep(0.2)
        progress = client.get(path).json()
    singing = (
        f"While a song was being sung, composing took {statistics.median(times):.2f} s." if times else progress["error"]
    )
    return f"Twenty clients composing at once took {crowd:.1f} s in all. {singing}"


if __name__ == "__main__":
    parts = {part.__name__: part for part in (cli, python, batch, audio, studio)}
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for size in SIZES:
            for language in ("en", "zh", "yue"):
                Path(f"{language}{size}.txt").write_text(lyric(language, size), "utf-8")
            run(COMMAND, "compose", f"en{size}.txt", "--seed", "1")
        for name in sys.argv[1:] or parts:
            print(parts[name](), end="\n\n", flush=True)
