// Swap in the parts of a screen that changed. The server has escaped all text in them.
import { markLoading } from "./media.js";

const screen = document.getElementById("screen");
const ASKS = "#question, #row";
const sources = new WeakMap([...screen.children].map((part) => [part, part.outerHTML]));

const whatIsAsked = () => document.querySelector(ASKS) && document.getElementById("top").dataset.ticket;

function isInUse(part) {
  const isPlaying = [...part.querySelectorAll("audio, video")].some((player) => !player.paused);
  return isPlaying || part.querySelector(".long[open]") || (part.contains(document.activeElement) && document.activeElement.matches("input, select"));
}

export function show(html, { isOwnChange }) {
  const template = Object.assign(document.createElement("template"), { innerHTML: html });
  const focused = document.activeElement.id;
  const asked = whatIsAsked();
  const parts = [...template.content.children].map((part) => {
    const old = document.getElementById(part.id);
    if (old && (sources.get(old) === part.outerHTML || (!isOwnChange && !old.matches(ASKS) && isInUse(old)))) return old;
    sources.set(part, part.outerHTML);
    if (old?.open) part.open = true;
    return part;
  });
  for (const old of [...screen.children]) if (!parts.includes(old)) old.remove();
  parts.forEach((part, place) => {
    if (screen.children[place] !== part) screen.insertBefore(part, screen.children[place] ?? null);
  });
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  if (whatIsAsked() !== asked) scrollTo(0, 0);
  markLoading();
}
