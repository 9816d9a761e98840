// Talk to the server, and say when it is slow or gone.
import { remember } from "./memory.js";
import { show } from "./screen.js";

const BUSY_AFTER = 400;
const GIVE_UP_AFTER = 8000;
const NOTICE_LASTS = 7000;
const SILENT = "parwis is not answering. Earlier answers are saved; try again once it is running.";

const byId = (id) => document.getElementById(id);
let acting = false;
let refreshing = false;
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

async function exchange(path, options = {}) {
  try {
    const response = await fetch(path, { ...options, signal: AbortSignal.timeout(GIVE_UP_AFTER) });
    if (response.headers.get("Content-Type")?.includes("json")) return await response.json();
    return { notice: response.status < 500 ? await response.text() : SILENT };
  } catch {
    return { notice: SILENT };
  }
}

export async function act(data) {
  if (acting) return;
  acting = true;
  actions += 1;
  say("");
  const busyTimer = setTimeout(showBusy, BUSY_AFTER, true);
  const body = JSON.stringify({ ...data, ticket: byId("top")?.dataset.ticket ?? "" });
  const reply = await exchange("act", { method: "POST", headers: { "Content-Type": "application/json" }, body });
  clearTimeout(busyTimer);
  showBusy(false);
  if (reply.go_to) {
    if (data.action === "join") remember(data.name, reply.go_to);
    location.replace(reply.go_to);
    return;
  }
  if (reply.screen) show(reply.screen, { isOwnChange: true });
  say(reply.notice);
  acting = false;
}

export async function refresh() {
  if (acting || refreshing) return;
  refreshing = true;
  const before = actions;
  const reply = await exchange("screen");
  refreshing = false;
  if (actions !== before) return; // an action has brought a newer screen
  if (reply.screen) show(reply.screen, { isOwnChange: false });
  if (reply.notice || byId("notice").textContent === SILENT) say(reply.notice ?? "");
}
