// Playing the song or a few of its lines, and saying which note is sounding.
import { $, call, request } from "/common/common.js";
import { icon } from "./drawing.js";
import { complain, emit, on, say, state, versionPath } from "./state.js";

const audio = new Audio();
let loaded = null;
let turn = 0;
let sample = null;

const clock = (seconds) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
const songFile = () => `${versionPath("files/wav")}?sing=${$("performer").value === "voice"}`;

// Resolves when the sung file is ready, or to false if it is no longer wanted.
export async function sung(version, backing = true, wanted = () => true) {
  const path = `${versionPath("singing", version)}?backing=${backing}`;
  try {
    let progress = await call("POST", path);
    while (progress.state === "working" && wanted()) {
      const { done, lines } = progress;
      $("seek").hidden = true;
      $("singing").hidden = false;
      if (lines) Object.assign($("singing"), { max: lines, value: done });
      else $("singing").removeAttribute("value");
      say(lines ? `Singing line ${Math.min(done + 1, lines)} of ${lines}…` : "Warming up the voice. The first time, it is downloaded…");
      await new Promise((resolve) => setTimeout(resolve, 300));
      progress = await call("GET", path);
    }
    if (progress.state === "failed") throw new Error(progress.error);
    return progress.state === "ready";
  } finally {
    $("seek").hidden = false;
    $("singing").hidden = true;
    say("");
  }
}

async function start(path, from, prepare = async () => true) {
  const mine = ++turn;
  audio.pause();
  complain(null);
  try {
    if (loaded !== path) {
      if (!(await prepare(() => mine === turn))) return;
      const sound = await (await request("GET", path)).blob();
      if (mine !== turn) return;
      URL.revokeObjectURL(audio.src);
      audio.src = URL.createObjectURL(sound);
      loaded = path;
    }
    audio.currentTime = from;
    await audio.play();
  } catch (error) {
    if (error.name !== "AbortError") complain(error);
  }
}

export function toggle() {
  if (!audio.paused) return audio.pause();
  setSample(null);
  const { version } = state.view;
  start(songFile(), $("seek").valueAsNumber, $("performer").value === "voice" ? (wanted) => sung(version, true, wanted) : undefined);
}

// A few lines on the instrument. `element` is lit meanwhile.
export function playLines(version, first, last, element) {
  if (sample === element && !audio.paused) return audio.pause();
  setSample(element);
  start(`${versionPath("files/wav", version)}?first=${first}&last=${last}`, 0);
}

function setSample(element) {
  sample?.classList.remove("lit");
  sample = element;
}

function follow() {
  const playing = !audio.paused;
  sample?.classList.toggle("lit", playing);
  if (!sample && loaded && state.view && loaded === songFile() && (playing || audio.ended)) $("seek").value = audio.ended ? 0 : audio.currentTime;
  $("clock").value = clock($("seek").valueAsNumber);
  const at = playing && !sample ? state.view.times.findIndex(([from, to]) => from <= audio.currentTime && audio.currentTime < to) : -1;
  emit("sounding", at < 0 ? null : at);
  if (playing) requestAnimationFrame(follow);
}

for (const event of ["play", "pause"]) {
  audio.addEventListener(event, () => {
    $("play").replaceChildren(icon(audio.paused ? "play" : "pause"));
    $("play").ariaLabel = audio.paused ? "Play" : "Pause";
    follow();
  });
}

function stop() {
  turn++;
  audio.pause();
}

$("play").addEventListener("click", toggle);
$("performer").addEventListener("change", () => {
  const playing = !audio.paused && !sample;
  stop();
  if (playing) toggle();
});
$("seek").addEventListener("input", () => {
  if (!sample && loaded === songFile()) audio.currentTime = $("seek").valueAsNumber;
  $("clock").value = clock($("seek").valueAsNumber);
});

on("song", (before) => {
  const { view } = state;
  $("transport").hidden = !view;
  if (view?.version === before?.version) return;
  stop();
  if (!view) return;
  $("seek").max = view.times.at(-1)[1] + 1;
  if (view.id !== before?.id || !view.parent) $("seek").value = 0;
  $("clock").value = clock($("seek").valueAsNumber);
});

// Playing goes on from the line that was chosen.
on("chosen", () => {
  if (!state.chosen || !audio.paused) return;
  $("seek").value = Math.max(state.view.times[state.view.lines[state.chosen.first].notes[0]][0] - 0.3, 0);
  $("clock").value = clock($("seek").valueAsNumber);
});
