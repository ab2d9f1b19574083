// The lyrics, the options, and composing.
import { $, call, el } from "/common/common.js";
import { readSoon } from "./reading.js";
import { complain, edit, on, sheetWidth, show, state, work } from "./state.js";
import { openTab } from "./tabs.js";

const STYLES = ["Steady", "Stepwise", "Melismatic", "Declaimed"];
const EXAMPLES = {
  en: "Title: Paper Kite\n\n[Verse]\nYou flew a yellow paper kite\nAbove the empty sand\nI watched it pulling for the light\nAnd dancing in your hand\n\n[Chorus]\nSo let it go, let it rise\nOver the town and the sea\nSomewhere in those open skies\nA string leads back to me",
  zh: "歌名：纸风筝\n\n[主歌]\n你放起黄色的风筝\n在空空的沙滩上\n我看它追着那阵风\n一直飞向太阳\n\n[副歌]\n让它飞 让它飞得远\n飞过了小城和海边\n天空里总有一根线\n带你回到我身边",
};
const fields = $("options").elements;
const capital = (text) => text[0].toUpperCase() + text.slice(1);
const option = (value, text = value) => el("option", { value }, text);
const draftKey = (view = state.view) => `draft ${view?.id ?? "new"}`;

export async function loadOptions() {
  const menu = await call("GET", "/api/options");
  fields.key.append(...menu.keys.map((key) => option(key)));
  fields.meter.append(...menu.meters.map((meter) => option(meter)));
  fields.voice.append(...Object.keys(menu.voices).map((voice) => option(voice, capital(voice))));
  fields.model.append(...menu.models.map((model) => el("option", { selected: model === "composer" }, model)));
  await loadStyles();
}

async function loadStyles(wanted = "") {
  const model = fields.model.value;
  const count = await call("GET", `/api/models/${encodeURIComponent(model)}/styles`);
  const name = (at) => (model === "composer" ? STYLES[at] : `Style ${at + 1}`);
  fields.style.replaceChildren(option("", "Any"), ...Array.from({ length: count }, (_, at) => option(at + 1, name(at))));
  fields.style.value = wanted;
}

function setLyrics(text) {
  $("lyrics").value = text;
  readSoon(0);
}

export function compose() {
  if (state.busy || !$("options").reportValidity()) return;
  const chosen = Object.fromEntries([...new FormData($("options"))].filter(([, value]) => value));
  work("Composing…", async () => {
    const body = { ...chosen, lyrics: $("lyrics").value, song: state.view?.id };
    const view = await call("POST", `/api/songs?width=${sheetWidth()}`, body);
    const typedMeanwhile = $("lyrics").value !== body.lyrics;
    localStorage.removeItem(draftKey());
    if (typedMeanwhile) localStorage.setItem(draftKey(view), $("lyrics").value);
    Object.assign(state, { redo: [], chosen: null });
    show(view);
    openTab("lines");
    $("sheet").focus({ preventScroll: true });
    $("transport").scrollIntoView();
    return "Saved";
  });
}

// Words that are typed and not yet composed outlast a reload, and any edit to the song.
$("lyrics").addEventListener("input", () => {
  localStorage.setItem(draftKey(), $("lyrics").value);
  offerRefit();
  readSoon();
});

function offerRefit() {
  $("refit").hidden = !state.view || state.view.lyrics.replaceAll("\r\n", "\n") === $("lyrics").value;
}

$("refit").addEventListener("click", () => edit("Refitting the tune…", "lyrics", { lyrics: $("lyrics").value }));

on("song", (before) => {
  const { view } = state;
  if (localStorage.getItem(draftKey()) === view?.lyrics) localStorage.removeItem(draftKey());
  const text = localStorage.getItem(draftKey()) ?? view?.lyrics ?? "";
  if (view && view.id !== before?.id) {
    $("options").reset();
    for (const [name, value] of Object.entries(view.options)) if (fields[name]) fields[name].value = value;
    fields.model.value ||= "composer";
    loadStyles(view.options.style).catch(complain);
  }
  if (text !== $("lyrics").value || !before) setLyrics(text);
  offerRefit();
  $("compose").textContent = view ? "Compose again" : "Compose";
});

$("options").addEventListener("submit", (event) => {
  event.preventDefault();
  compose();
});
fields.language.addEventListener("change", () => readSoon(0));
fields.model.addEventListener("change", () => loadStyles().catch(complain));
for (const [language, text] of Object.entries(EXAMPLES)) {
  $(`example-${language}`).addEventListener("click", () => {
    if ($("lyrics").value.trim() && !confirm("Replace your words with the example?")) return;
    setLyrics(text);
    compose();
  });
}
