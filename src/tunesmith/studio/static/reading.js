// How the words will be read, and correcting it.
import { $, call, el } from "/common/common.js";
import { refill, syllable } from "./drawing.js";
import { complain } from "./state.js";

const LANGUAGES = { en: "English", zh: "Mandarin", yue: "Cantonese" };
const SYSTEMS = { en: "ARPAbet", zh: "Pinyin", yue: "Jyutping" };
let latest = 0;
let timer;

const words = () => ({ lyrics: $("lyrics").value, language: $("options").elements.language.value || null });

export function readSoon(wait = 200) {
  clearTimeout(timer);
  timer = setTimeout(read, wait);
}

async function read() {
  const turn = ++latest;
  const result = $("lyrics").value.trim() ? await call("POST", "/api/lyrics", words()).catch((error) => error) : null;
  if (turn === latest) draw(result);
}

function draw(result) {
  const failed = result instanceof Error;
  const reading = failed ? null : result;
  $("reading-problem").hidden = !failed;
  $("reading-problem").textContent = failed ? result.message : "";
  const lines = reading?.sections.flatMap((section) => section.lines) ?? [];
  const summary = reading ? [`${LANGUAGES[reading.language]}, ${lines.flat().length} syllables.`, ...reading.notices] : [];
  $("summary").textContent = summary.join(" ").replace("use --language yue", "choose it under Language");
  const marks = reading?.language === "en" ? "● marks a stress." : "The numbers are tones.";
  $("reading-hint").textContent = reading ? `${marks} Choose a syllable to correct it.` : "Your words appear here as they will be sung.";
  let count = 0;
  const drawLine = (syllables) => {
    const line = count++;
    const buttons = syllables.map((each, at) => syllable("button", each, { tabindex: line || at ? -1 : 0, onclick: () => offer(line, at) }));
    return el("div", { class: "spoken" }, ...buttons);
  };
  refill($("reading"), reading?.sections.flatMap((section) => [el("h3", {}, section.label), ...section.lines.map(drawLine)]) ?? []);
}

async function offer(line, at) {
  const place = { ...words(), line, syllable: at };
  const choices = await call("POST", "/api/lyrics/choices", place).catch(complain);
  if (!choices) return;
  const readingOf = (word) => word.map((each) => each.reading).join(" ");
  const use = async (reading) => {
    try {
      const corrected = await call("POST", "/api/lyrics/correction", { ...place, reading });
      $("lyrics").value = corrected.text;
      $("lyrics").dispatchEvent(new Event("input"));
      $("corrector").close();
      draw(corrected);
    } catch (error) {
      Object.assign($("corrector-problem"), { textContent: error.message, hidden: false });
    }
  };
  const button = (word) => {
    const sounds = word[0].language === "en" ? [el("span", { class: "hint" }, readingOf(word))] : [];
    const attributes = { onclick: () => use(readingOf(word)), "aria-label": readingOf(word) };
    return el("button", attributes, ...word.map((each) => syllable("span", each)), ...sounds);
  };
  $("corrector-title").textContent = `How is “${choices[0].map((each) => each.text).join("")}” sung?`;
  $("choices").replaceChildren(...choices.map(button));
  Object.assign($("typed-reading"), { value: readingOf(choices[0]), title: SYSTEMS[choices[0][0].language] });
  $("own-reading").onsubmit = (event) => {
    event.preventDefault();
    use($("typed-reading").value);
  };
  $("corrector-problem").hidden = true;
  $("corrector").showModal();
}

// The syllables are one stop for Tab, and the arrows move among them.
$("reading").addEventListener("keydown", (event) => {
  const rows = [...$("reading").querySelectorAll(".spoken")];
  const all = rows.flatMap((row) => [...row.children]);
  const [at, row] = [all.indexOf(event.target), rows.indexOf(event.target.parentElement)];
  const next = { ArrowLeft: all[at - 1], ArrowRight: all[at + 1], ArrowUp: rows[row - 1]?.firstChild, ArrowDown: rows[row + 1]?.firstChild };
  if (!next[event.key]) return;
  event.preventDefault();
  next[event.key].focus();
});
