"use strict";

const KEYS = { ArrowLeft: "left", ArrowRight: "right", ArrowDown: "tie", t: "tie", u: "undo" };
const byId = (id) => document.getElementById(id);
const percent = (p) => (p < 0.005 ? "<1%" : p > 0.995 ? ">99%" : `${Math.round(100 * p)}%`);

let token = null;
let waiting = false;

// Items' text only ever goes into textContent, so it cannot become markup.
function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

function fillCard(card, item, key) {
  card.replaceChildren();
  if (item.image) card.append(Object.assign(element("img", ""), { src: item.image, alt: "" }));
  card.append(element("span", item.image || item.text ? "caption" : "name", item.name));
  if (item.text) card.append(element("span", "text", item.text));
  if (key) card.append(element("kbd", "", key));
}

function standingRow(item, highest) {
  const bar = element("span", item.shortlisted ? "bar shortlisted" : "bar");
  bar.style.width = `${(60 * item.p_best) / highest}%`;
  const chance = element("td", "chance");
  chance.append(bar, percent(item.p_best));
  const row = element("tr", "");
  row.append(element("td", "", item.name), chance);
  row.append(element("td", "", `${item.wins} of ${item.comparisons}`));
  return row;
}

function showResult({ standing, shortlist, items, proven }) {
  const highest = Math.max(...standing.map((item) => item.p_best));
  fillCard(byId("winner"), standing[0]);
  byId("verdict").textContent = proven
    ? `It is proven the best of ${items}: no answer on the other pairs could put another ahead.`
    : `It is ${percent(standing[0].p_best)} likely to be the best of ${items}. ` +
      (shortlist > 1 ? `With 90% probability the best is among the ${shortlist} in blue.` : "");
  byId("standing").replaceChildren(...standing.map((item) => standingRow(item, highest)));
}

function show(state) {
  token = state.token;
  const asking = Boolean(state.pair);
  byId("heading").textContent = asking ? "Which is better?" : "The winner";
  byId("count").textContent = `${state.spent} of ${state.budget}`;
  Object.assign(byId("progress"), { max: state.budget, value: state.spent });
  byId("question").hidden = byId("tie").hidden = !asking;
  byId("result").hidden = asking;
  byId("more").hidden = asking || state.proven;
  byId("undo").disabled = state.spent === 0;
  if (asking) {
    fillCard(byId("left"), state.pair[0], "←");
    fillCard(byId("right"), state.pair[1], "→");
  } else {
    showResult(state);
  }
}

async function exchange(url, options) {
  if (waiting) return;
  waiting = true;
  let notice = "";
  try {
    const response = await fetch(url, options);
    const state = await response.json();
    if (state.error) notice = `Not saved: ${state.error}`;
    else show(state);
    if (response.status === 409) notice = "That pair was out of date, so nothing was recorded.";
  } catch {
    notice = "parwis is not answering. Your earlier answers are saved: start it again to go on.";
  }
  Object.assign(byId("notice"), { textContent: notice, hidden: !notice });
  waiting = false;
}

function choose(choice) {
  const headers = { "Content-Type": "application/json" };
  exchange("/choice", { method: "POST", headers, body: JSON.stringify({ token, choice }) });
}

// The second click of a double click, or a held key, would answer a pair that nobody has seen.
document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-choice]");
  if (button && event.detail < 2) choose(button.dataset.choice);
});
document.addEventListener("keydown", (event) => {
  const choice = KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
  if (event.repeat && event.key === "Enter") event.preventDefault();
  if (!choice || event.altKey || event.ctrlKey || event.metaKey) return;
  if (byId("question").hidden && choice !== "undo") return;
  event.preventDefault();
  if (!event.repeat) choose(choice);
});

exchange("/state");
