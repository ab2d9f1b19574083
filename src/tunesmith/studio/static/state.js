// The open song, what is chosen in it, and the one place where requests that change it are run.
import { $, call } from "/common/common.js";

export const state = { view: null, chosen: null, redo: [], busy: false };
const bus = new EventTarget();

export const on = (topic, listener) => bus.addEventListener(topic, ({ detail }) => listener(detail));
export const emit = (topic, detail) => bus.dispatchEvent(new CustomEvent(topic, { detail }));

export function say(message) {
  $("status").textContent = message;
}

export function complain(error) {
  $("trouble-text").textContent = error?.message ?? "";
  $("trouble").hidden = !error;
}

// A narrow screen gets fewer bars to a system, not smaller notes.
export const sheetWidth = () => Math.round(Math.min(Math.max($("desk").clientWidth * 2.3, 1350), 2300) / 50) * 50;

export const versionPath = (action, version = state.view.version) => `/api/versions/${version}/${action}`;

let queue = Promise.resolve();

// Changes run in turn, so that each starts from the version that the one before made.
export function work(message, job) {
  return (queue = queue.then(async () => {
    complain(null);
    say(message);
    document.body.setAttribute("aria-busy", (state.busy = true));
    try {
      say((await job()) ?? "");
    } catch (error) {
      say("");
      complain(error);
    } finally {
      document.body.setAttribute("aria-busy", (state.busy = false));
    }
  }));
}

export function show(view) {
  const before = state.view;
  state.view = view;
  if (view?.id !== before?.id || view?.lines.length !== before?.lines.length) state.chosen = null;
  history.replaceState(null, "", view ? `#${view.id}` : "/");
  document.title = view?.song.title ? `${view.song.title} · Tunesmith` : "Tunesmith";
  emit("song", before);
  choose(state.chosen);
}

// `chosen` is null, or the first and last line and perhaps a note.
export function choose(chosen) {
  state.chosen = chosen;
  emit("chosen");
}

export function edit(message, action, body, version) {
  return work(message, async () => {
    const view = await call("POST", `${versionPath(action, version)}?width=${sheetWidth()}`, body);
    if (view.version !== state.view.version) state.redo = [];
    show(view);
    return "Saved";
  });
}

export function travel(direction) {
  return work(direction === "undo" ? "Undoing…" : "Redoing…", async () => {
    const from = state.view?.version;
    const target = direction === "undo" ? state.view?.parent : state.redo.at(-1);
    if (!target) return "";
    const view = await call("POST", `${versionPath("keep", target)}?width=${sheetWidth()}`);
    if (direction === "undo") state.redo.push(from);
    else state.redo.pop();
    show(view);
    return "Saved";
  });
}

export function openSong(id) {
  return work("Opening…", async () => {
    const view = await call("GET", `/api/songs/${id}?width=${sheetWidth()}`);
    if (view.id !== state.view?.id) state.redo = [];
    show(view);
  });
}
