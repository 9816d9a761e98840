// A judge who opens an invitation again, on the same device, finds the way back to her own link.
function remember({ study, name }) {
  localStorage.setItem(`parwis ${study}`, JSON.stringify({ name, link: location.pathname }));
}

async function offerReturn(button) {
  const known = JSON.parse(localStorage.getItem(`parwis ${button.dataset.study}`));
  if (!known) return;
  const { status } = await fetch(`${known.link}static/icon.svg`);
  if (status === 403) document.getElementById("dead-link").hidden = false;
  else Object.assign(button, { href: known.link, textContent: `Go on as ${known.name}`, hidden: false });
}

export async function keepTheWayBack() {
  const [own, button] = ["own-link", "return"].map((id) => document.getElementById(id));
  try {
    if (own) remember(own.dataset);
    if (button) await offerReturn(button);
  } catch {
    // Storage is off, and the link in the address bar still works.
  }
}
