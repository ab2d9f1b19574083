// Starting up, and the keyboard.
import { $ } from "/common/common.js";
import { getTakes, moveNote } from "./inspector.js";
import "./library.js";
import "./outline.js";
import { toggle } from "./player.js";
import { chooseNote } from "./sheet.js";
import { choose, complain, openSong, sheetWidth, show, state, travel } from "./state.js";
import { openTab } from "./tabs.js";
import { compose, loadOptions } from "./words.js";

function step(by) {
  const { chosen, view } = state;
  const next = chosen?.note === undefined ? view.lines[chosen?.first ?? 0].notes[0] : chosen.note + by;
  chooseNote(Math.min(Math.max(next, 0), view.times.length - 1));
}

const ON_THE_SHEET = {
  ArrowLeft: () => step(-1),
  ArrowRight: () => step(1),
  ArrowUp: () => moveNote(1),
  ArrowDown: () => moveNote(-1),
  Enter: getTakes,
};

function shortcut({ key, ctrlKey, metaKey, shiftKey, target }) {
  const command = ctrlKey || metaKey;
  if (document.querySelector("dialog[open]")) return null;
  if (command && key === "Enter") return compose;
  if (!state.view) return null;
  if (key === "Escape") return () => choose(null);
  if (target.matches("textarea, select, input")) return null;
  if (command && key.toLowerCase() === "z") return () => travel(shiftKey ? "redo" : "undo");
  if (key === " " && !target.matches("button")) return toggle;
  const scrolling = ["ArrowUp", "ArrowDown"].includes(key) && state.chosen?.note === undefined;
  return target === $("sheet") && !scrolling ? ON_THE_SHEET[key] : null;
}

document.addEventListener("keydown", (event) => {
  const action = event.isComposing ? null : shortcut(event);
  if (!action) return;
  event.preventDefault();
  action();
});

let width = sheetWidth();
let resizing;
addEventListener("resize", () => {
  clearTimeout(resizing);
  resizing = setTimeout(() => {
    if (Math.abs(sheetWidth() - width) < 200) return;
    width = sheetWidth();
    if (state.view) openSong(state.view.id);
  }, 300);
});

$("dismiss").addEventListener("click", () => complain(null));

const wanted = location.hash.slice(1);
show(null);
await loadOptions().catch(complain);
if (/^\d+$/.test(wanted)) await openSong(wanted).then(() => state.view && openTab("lines"));
