// What can be done to the chosen lines: takes, locks, new words and moving a note.
import { $, call, el } from "/common/common.js";
import { icon, music } from "./drawing.js";
import { playLines } from "./player.js";
import { choose, edit, on, state, versionPath, work } from "./state.js";

let offeredFor = null;

const span = ({ first, last }) => Array.from({ length: last - first + 1 }, (_, at) => first + at);
const identity = () => state.chosen && `${state.view.version} ${state.chosen.first} ${state.chosen.last}`;

export function toggleLock(lines) {
  const all = state.view.lines;
  const touched = new Set(lines.map((line) => all[line].original));
  const locking = !lines.every((line) => all[line].locked);
  const locked = [...all.keys()].filter((line) => (touched.has(all[line].original) ? locking : all[line].locked));
  edit("Saving…", "locks", { lines: locked });
}

export function moveNote(steps) {
  const note = state.chosen?.note;
  if (note !== undefined) edit("Moving the note…", "note", { note, steps, in_repeats: $("in-repeats").checked });
}

export function getTakes() {
  if (!state.chosen || state.busy) return;
  const [lines, asked] = [span(state.chosen), identity()];
  work("Writing takes…", async () => {
    const takes = await call("POST", `${versionPath("takes")}?width=${innerWidth < 860 ? 1350 : 1900}`, { lines });
    if (asked !== identity()) return "";
    offeredFor = asked;
    $("takes").replaceChildren(...takes.map(drawTake));
    $("takes").querySelector("button").focus();
    return `${takes.length} takes to compare`;
  });
}

function drawTake({ version, first, last, sheet }, at) {
  const name = `take ${at + 1}`;
  const keep = () => edit("Keeping the take…", "keep", undefined, version).then(() => $("get-takes").focus());
  const row = el(
    "li",
    {},
    el("span", { class: "hint" }, `Take ${at + 1}`),
    el("button", { "aria-label": `Play ${name}`, onclick: () => playLines(version, first, last, row) }, icon("play")),
    el("div", { class: "music" }, music(sheet)),
    el("button", { "aria-label": `Keep ${name}`, onclick: keep }, "Keep"),
  );
  return row;
}

on("chosen", () => {
  const { chosen, view } = state;
  $("inspector").hidden = !chosen;
  if (offeredFor !== identity()) $("takes").replaceChildren();
  if (!chosen) return;
  const line = view.lines[chosen.first];
  const single = chosen.first === chosen.last;
  const locked = span(chosen).every((at) => view.lines[at].locked);
  const label = view.song.sections[line.section].label;
  $("chosen").textContent = single ? `Line ${chosen.first + 1}` : label;
  $("reword").hidden = !single;
  $("line-words").value = line.text;
  $("lock").textContent = locked ? "Unlock" : "Lock";
  $("get-takes").disabled = locked;
  $("note-tools").hidden = chosen.note === undefined;
  $("repeats-choice").hidden = view.lines.filter((each) => each.original === line.original).length < 2;
});

$("get-takes").addEventListener("click", getTakes);
$("hear-lines").addEventListener("click", () => playLines(state.view.version, state.chosen.first, state.chosen.last, $("hear-lines")));
$("lock").addEventListener("click", () => toggleLock(span(state.chosen)));
$("note-up").addEventListener("click", () => moveNote(1));
$("note-down").addEventListener("click", () => moveNote(-1));
$("close-inspector").addEventListener("click", () => {
  choose(null);
  $("sheet").focus({ preventScroll: true });
});
$("reword").addEventListener("submit", (event) => {
  event.preventDefault();
  edit("Refitting the line…", "words", { line: state.chosen.first, text: $("line-words").value });
});
