// A judge who opens the invitation again, on the same device, finds the way back to her own link.
const KEY = `parwis ${location.pathname}`;

export function remember(name, link) {
  try {
    localStorage.setItem(KEY, JSON.stringify({ name, link }));
  } catch {
    // Storage is off, and the link in the address bar still works.
  }
}

export function offerReturn() {
  const button = document.getElementById("return");
  const known = button && JSON.parse(localStorage.getItem(KEY));
  if (known) Object.assign(button, { href: known.link, textContent: `Go on as ${known.name}`, hidden: false });
}
