import { $ } from "/common/common.js";
import { on, state } from "./state.js";

const NAMES = ["words", "reading", "lines", "history"];
const needsSong = (name) => NAMES.indexOf(name) > 1;
let current;

export function openTab(name) {
  current = name;
  for (const each of NAMES) {
    Object.assign($(`tab-${each}`), { ariaSelected: each === name, tabIndex: each === name ? 0 : -1 });
    $(`tab-${each}`).disabled = needsSong(each) && !state.view;
    $(`panel-${each}`).hidden = each !== name;
  }
  $("compose").hidden = needsSong(name);
  $("recompose").hidden = name !== "lines";
}

for (const name of NAMES) {
  $(`tab-${name}`).addEventListener("click", () => openTab(name));
  $(`tab-${name}`).addEventListener("keydown", ({ key }) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!step) return;
    const open = NAMES.filter((each) => !$(`tab-${each}`).disabled);
    openTab(open.at((open.indexOf(name) + step) % open.length));
    $(`tab-${current}`).focus();
  });
}

on("song", () => openTab(state.view ? current : "words"));
openTab("words");
