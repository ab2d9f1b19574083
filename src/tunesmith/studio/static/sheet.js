// The lead sheet: choosing notes on it, and lighting them as they sound.
import { $ } from "/common/common.js";
import { music } from "./drawing.js";
import { choose, on, state } from "./state.js";

// Each note's symbols. A tied note has several.
let symbols = [];
let lit = null;

export const lineOf = (note) => state.view.lines.findIndex((line) => note < line.notes[1]);

export function chooseNote(note) {
  choose({ first: lineOf(note), last: lineOf(note), note });
  symbols[note][0].scrollIntoView({ block: "center" });
}

export function chooseSection(section) {
  const own = (line) => line.section === section;
  choose({ first: state.view.lines.findIndex(own), last: state.view.lines.findLastIndex(own) });
}

export function reveal(line) {
  symbols[state.view.lines[line].notes[0]][0].scrollIntoView({ block: "center" });
}

function mark(kind, first, stop) {
  for (const symbol of symbols.slice(first, stop).flat()) symbol.classList.add(kind);
}

function unmark(kind) {
  for (const symbol of $("sheet").querySelectorAll(`.${kind}`)) symbol.classList.remove(kind);
}

on("song", () => {
  const { view } = state;
  $("welcome").hidden = Boolean(view);
  $("sheet").hidden = !view;
  $("sheet").replaceChildren(...(view ? [music(view.sheet)] : []));
  symbols = view?.times.map(() => []) ?? [];
  for (const symbol of $("sheet").querySelectorAll("[data-note]")) symbols[symbol.dataset.note].push(symbol);
  for (const line of view?.lines ?? []) if (line.locked) mark("locked", ...line.notes);
  lit = null;
});

on("chosen", () => {
  const { chosen, view } = state;
  unmark("chosen");
  unmark("cursor");
  if (!chosen) return;
  mark("chosen", view.lines[chosen.first].notes[0], view.lines[chosen.last].notes[1]);
  // A new take may have fewer notes.
  if (chosen.note !== undefined && lineOf(chosen.note) !== chosen.first) delete chosen.note;
  if (chosen.note !== undefined) mark("cursor", chosen.note, chosen.note + 1);
});

on("sounding", (note) => {
  if (note === lit) return;
  unmark("lit");
  lit = note;
  if (note === null) return;
  // A melisma keeps its syllable lit.
  let first = note;
  while (first > 0 && !symbols[first][0].querySelector(".syl")) first--;
  mark("lit", first, note + 1);
  const { top, bottom } = symbols[note][0].getBoundingClientRect();
  const floor = $("inspector").hidden ? innerHeight : $("inspector").getBoundingClientRect().top;
  if (top < $("transport").getBoundingClientRect().bottom || bottom > floor - 30) {
    symbols[note][0].scrollIntoView({ block: "center", behavior: "smooth" });
  }
});

$("sheet").addEventListener("click", ({ target }) => {
  const [note, label] = [target.closest("[data-note]"), target.closest(".reh")];
  if (note) chooseNote(Number(note.dataset.note));
  else if (label) chooseSection([...$("sheet").querySelectorAll(".reh")].indexOf(label));
  else choose(null);
});
