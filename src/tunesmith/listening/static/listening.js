import { $, call, el, request } from "/common/common.js";

let sitting;

const listener = () => `/api/listeners/${localStorage.getItem("listener")}`;
const current = () => sitting.clips.find((clip) => !clip.rated);

function showOnly(id) {
  for (const part of ["welcome", "clip", "thanks"]) $(part).hidden = part !== id;
  $(id).querySelector("h2, button").focus();
}

const guarded = (job) => async (event) => {
  event?.preventDefault();
  $("trouble").hidden = true;
  await job().catch((error) => Object.assign($("trouble"), { textContent: error.message, hidden: false }));
};

function drawQuestion({ name, text }) {
  const { lowest, labels } = sitting.protocol;
  const choice = (label, at) => {
    const value = lowest + at;
    return el("label", {}, el("input", { type: "radio", name, value, required: true }), String(value), el("span", { class: "hint" }, label));
  };
  return el("fieldset", {}, el("legend", {}, text), ...labels.map(choice));
}

function setHeard(heard) {
  $("next").disabled = !heard;
  $("unheard").hidden = heard;
}

async function advance() {
  const clip = current();
  if (!clip) return showOnly("thanks");
  setHeard(false);
  URL.revokeObjectURL($("sound").src);
  $("sound").src = URL.createObjectURL(await (await request("GET", `/api/clips/${clip.name}`)).blob());
  const done = sitting.clips.filter((each) => each.rated).length;
  $("count").textContent = `Melody ${done + 1} of ${sitting.clips.length}`;
  Object.assign($("progress"), { max: sitting.clips.length, value: done });
  $("words").replaceChildren(...clip.words.map((line) => el("div", {}, line)));
  $("questions").replaceChildren(...sitting.protocol.questions.map(drawQuestion));
  showOnly("clip");
}

async function resume() {
  // A token from another test is unknown here.
  sitting = localStorage.getItem("listener") && (await call("GET", listener()).catch((error) => (error.status === 404 ? null : Promise.reject(error))));
  return sitting ? advance() : showOnly("welcome");
}

async function begin() {
  localStorage.setItem("listener", (await call("POST", "/api/listeners")).token);
  await resume();
}

async function rate() {
  const clip = current();
  const scores = Object.fromEntries([...new FormData($("clip"))].map(([name, score]) => [name, Number(score)]));
  await call("PUT", `${listener()}/ratings/${clip.name}`, { scores });
  clip.rated = true;
  await advance();
}

$("sound").addEventListener("ended", () => setHeard(true));
$("begin").addEventListener("click", guarded(begin));
$("again").addEventListener("click", guarded(begin));
$("clip").addEventListener("submit", guarded(rate));
await guarded(resume)();
