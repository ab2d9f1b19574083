// The lists of the song's lines and of its versions, and the tools that change all of it.
import { $, el } from "/common/common.js";
import { icon, refill, when } from "./drawing.js";
import { toggleLock } from "./inspector.js";
import { chooseSection, lineOf, reveal } from "./sheet.js";
import { choose, edit, on, state, travel } from "./state.js";

const rows = () => $("lines").querySelectorAll("li");

function padlock(name, lines) {
  const locked = lines.every((line) => state.view.lines[line].locked);
  const attributes = { class: "quiet padlock", "aria-label": `Lock ${name}`, "aria-pressed": String(locked) };
  return el("button", { ...attributes, onclick: () => toggleLock(lines) }, icon(locked ? "locked" : "unlocked"));
}

function picker(text, line, pick) {
  const onclick = () => {
    pick();
    reveal(line);
    $("get-takes").focus({ preventScroll: true });
  };
  return el("button", { class: "quiet pick", onclick }, text);
}

function drawSection({ label }, section) {
  const { lines } = state.view;
  const own = [...lines.keys()].filter((at) => lines[at].section === section);
  const row = (at) => el("li", {}, picker(lines[at].text, at, () => choose({ first: at, last: at })), padlock(`line ${at + 1}`, [at]));
  return [el("h3", {}, picker(label, own[0], () => chooseSection(section)), padlock(label, own)), el("ol", {}, ...own.map(row))];
}

function drawStep({ id, action, made }) {
  const attributes = { class: "quiet pick", "aria-current": id === state.view.version && "true", onclick: () => edit("Going back…", "keep", undefined, id) };
  return el("li", {}, el("button", attributes, action, el("span", { class: "hint" }, when(made))));
}

on("song", () => {
  const { view } = state;
  refill($("lines"), view?.song.sections.flatMap(drawSection) ?? []);
  refill($("history"), view?.history.map(drawStep).reverse() ?? []);
  $("key").value = view?.key.replace("#", "♯").replace("b ", "♭ ") ?? "";
  $("undo").disabled = !view?.parent;
  $("redo").disabled = !state.redo.length;
});

on("chosen", () => rows().forEach((row, at) => row.classList.toggle("chosen", state.chosen?.first <= at && at <= state.chosen.last)));

on("sounding", (note) => {
  const line = note === null ? -1 : lineOf(note);
  rows().forEach((row, at) => row.classList.toggle("lit", at === line));
});

$("recompose").addEventListener("click", () => state.busy || edit("Recomposing…", "recompose"));
$("transpose-up").addEventListener("click", () => edit("Transposing…", "transpose", { semitones: 1 }));
$("transpose-down").addEventListener("click", () => edit("Transposing…", "transpose", { semitones: -1 }));
$("undo").addEventListener("click", () => travel("undo"));
$("redo").addEventListener("click", () => travel("redo"));
