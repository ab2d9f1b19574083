// Small pieces that several panels draw.
import { el } from "/common/common.js";

const SVG = "http://www.w3.org/2000/svg";

export function icon(name) {
  const picture = document.createElementNS(SVG, "svg");
  picture.classList.add("icon");
  picture.appendChild(document.createElementNS(SVG, "use")).setAttribute("href", `#i-${name}`);
  return picture;
}

// Parsed as XML, where the escaped words stay words.
export const music = (svg) => new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;

export function syllable(tag, { text, reading, accent, language, ends_word }, attributes = {}) {
  const english = language === "en";
  const kinds = ["syllable", ends_word && "ends", english && accent === 1 && "stressed"].filter(Boolean).join(" ");
  const mark = el("small", { "aria-hidden": "true" }, english ? "·●○"[accent] : reading);
  const spoken = english ? ["unstressed", "stressed", "lightly stressed"][accent] : reading;
  const label = { class: kinds, lang: language, "aria-label": `${text}, ${spoken}`, ...attributes };
  return el(tag, label, text + (english && !ends_word ? "-" : ""), mark);
}

export const when = (seconds) => new Date(1000 * seconds).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

// Drawing a list again must not take the keyboard's place from it.
export function refill(parent, children) {
  const place = [...parent.querySelectorAll("button")].indexOf(document.activeElement);
  parent.replaceChildren(...children);
  parent.querySelectorAll("button")[place]?.focus();
}
