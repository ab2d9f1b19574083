// Saved songs, and files to take away.
import { $, call, el, request } from "/common/common.js";
import { when } from "./drawing.js";
import { sung } from "./player.js";
import { complain, openSong, say, show, state, versionPath } from "./state.js";

const FILES = [
  ["Lead sheet", "PDF", "pdf"],
  ["Lead sheet", "SVG", "svg"],
  ["For a DAW", "MIDI", "mid"],
  ["For a notation program", "MusicXML", "musicxml"],
  ["For OpenUtau", "USTX", "ustx"],
  ["For Synthesizer V", "MIDI", "mid?midi_lyrics=synth"],
  ["Instrumental", "WAV", "wav"],
  ["Sung, with the band", "WAV", "wav?sing=true", true],
  ["The voice alone", "WAV", "wav?sing=true&backing=false", false],
  ["Tunesmith's song file", "JSON", "json"],
];

const entry = (name, hint, onclick) => el("button", { class: "quiet pick", onclick }, name, el("span", { class: "hint" }, hint));

async function download(file, backing) {
  const { version } = state.view;
  $("downloads").close();
  complain(null);
  if (backing !== undefined) await sung(version, backing);
  const reply = await request("GET", versionPath(`files/${file}`, version));
  const name = decodeURIComponent(reply.headers.get("Content-Disposition").split("''")[1]);
  const href = URL.createObjectURL(await reply.blob());
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  say(`Downloaded ${name}`);
}

async function listSongs() {
  const drawSong = ({ id, title, changed }) => {
    const open = () => {
      $("library").close();
      openSong(id);
    };
    const remove = async () => {
      if (!confirm(`Delete “${title}” and its whole history?`)) return;
      await call("DELETE", `/api/songs/${id}`);
      localStorage.removeItem(`draft ${id}`);
      if (state.view?.id === id) show(null);
      await listSongs();
    };
    const attributes = { class: "quiet hint", "aria-label": `Delete ${title}`, onclick: () => remove().catch(complain) };
    return el("li", {}, entry(title, when(changed), open), el("button", attributes, "Delete"));
  };
  const songs = (await call("GET", "/api/songs")).map(drawSong);
  $("songs").replaceChildren(...(songs.length ? songs : [el("li", { class: "hint" }, "Songs that you compose are saved here.")]));
}

$("files").append(...FILES.map(([name, kind, file, backing]) => el("li", {}, entry(name, kind, () => download(file, backing).catch(complain)))));
$("open-downloads").addEventListener("click", () => $("downloads").showModal());
$("open-library").addEventListener("click", () => listSongs().then(() => $("library").showModal(), complain));
$("new-song").addEventListener("click", () => {
  complain(null);
  show(null);
  $("lyrics").focus();
});
