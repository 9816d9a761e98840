// Talk to the server, and say when it is slow or gone.
import { show } from "./screen.js";

const BUSY_AFTER = 400;
const POLL_GIVES_UP_AFTER = 30000;
const NOTICE_LASTS = 7000;
const SILENT = "parwis is not answering. Earlier answers are saved; try again once it is running.";

const byId = (id) => document.getElementById(id);
const ticket = () => byId("top")?.dataset.ticket ?? "";
let acting = false;
let polling = false;
let actions = 0;
let noticeTimer;

export function say(text) {
  Object.assign(byId("notice"), { textContent: text, hidden: !text });
  clearTimeout(noticeTimer);
  if (text !== SILENT) noticeTimer = setTimeout(() => (byId("notice").hidden = true), NOTICE_LASTS);
}

function showBusy(isBusy) {
  byId("busy").hidden = !isBusy;
  byId("screen").setAttribute("aria-busy", isBusy);
}

// It never gives up on a slow server, which may yet save the answer.
async function exchange(path, options) {
  try {
    const query = path === "news" ? `?ticket=${ticket()}` : location.search;
    const response = await fetch(path + query, options);
    if (response.status === 403) location.reload(); // that page explains a dead link
    if (response.headers.has("Content-Disposition")) return { file: await response.blob() };
    if (response.headers.get("Content-Type")?.includes("json")) return await response.json();
    return { notice: response.status < 500 && response.status !== 403 ? await response.text() : SILENT };
  } catch {
    return { notice: SILENT };
  }
}

async function whileBusy(path, options) {
  acting = true;
  actions += 1;
  say("");
  const busyTimer = setTimeout(showBusy, BUSY_AFTER, true);
  const reply = await exchange(path, options);
  clearTimeout(busyTimer);
  showBusy(false);
  acting = Boolean(reply.go_to);
  return reply;
}

export async function act(data) {
  if (acting) return;
  const body = JSON.stringify({ ...data, ticket: ticket() });
  const reply = await whileBusy("act", { method: "POST", headers: { "Content-Type": "application/json" }, body });
  if (reply.go_to) {
    location.replace(reply.go_to);
    return;
  }
  if (reply.screen) show(reply.screen, { isOwnChange: true });
  say(reply.notice);
}

export async function download(name) {
  if (acting) return;
  const { file, notice } = await whileBusy(name);
  if (file) Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name }).click();
  say(file ? `Downloaded ${name}.` : notice);
}

// After a silence the whole screen is fetched, since the last action may or may not have counted.
export async function poll() {
  const wasSilent = byId("notice").textContent === SILENT;
  const path = wasSilent ? "screen" : document.querySelector("[data-poll]")?.dataset.poll;
  if (!path || acting || polling) return;
  polling = true;
  const before = actions;
  const reply = await exchange(path, { signal: AbortSignal.timeout(POLL_GIVES_UP_AFTER) });
  polling = false;
  if (actions !== before) return; // an action has brought a newer screen
  if (reply.screen) show(reply.screen, { isOwnChange: false });
  if (reply.notice || wasSilent) say(reply.notice ?? "parwis is answering again.");
}
