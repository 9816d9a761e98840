// Enlarge pictures, play one sound at a time, and say so when a file cannot be shown.
const MEDIA = "img, audio, video";

function explain(element) {
  const isSmall = !element.closest(".stage");
  const textContent = isSmall ? "No picture" : "This file cannot be shown. It is missing, damaged or of a kind that this browser lacks.";
  element.replaceWith(Object.assign(document.createElement("span"), { className: "missing", textContent }));
}

export function lookAfterMedia() {
  const screen = document.getElementById("screen");
  const dialog = document.getElementById("enlarged");
  const enlarged = dialog.querySelector("img");

  screen.addEventListener("error", (event) => event.target.matches(MEDIA) && explain(event.target), true);
  // Some failed before this script ran.
  for (const element of screen.querySelectorAll(MEDIA)) {
    if (element.error) explain(element);
    else if (element.complete) element.decode().catch(() => explain(element));
  }

  screen.addEventListener("play", (event) => {
    for (const other of screen.querySelectorAll("audio, video")) if (other !== event.target) other.pause();
  }, true);

  screen.addEventListener("click", (event) => {
    const address = event.target.closest("[data-enlarge]")?.dataset.enlarge;
    if (!address) return;
    Object.assign(enlarged, { src: address, className: "" });
    dialog.showModal();
  });
  enlarged.addEventListener("click", () => enlarged.classList.toggle("zoomed"));
}
