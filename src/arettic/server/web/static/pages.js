// Conveniences only: every page works without this file.

const LIVE_MILLISECONDS = 2000;

for (const button of document.querySelectorAll("[data-copy]")) {
  // Browsers offer the clipboard only over HTTPS and on localhost.
  button.hidden = !navigator.clipboard;
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(button.previousElementSibling.textContent);
    button.textContent = "Copied";
  });
}

// On a phone the sections scroll sideways, and the current one may start out of sight.
const current = document.querySelector(".sidebar [aria-current]");
current?.parentElement.scrollTo(current.offsetLeft - (innerWidth - current.offsetWidth) / 2, 0);

document.addEventListener("click", ({ target }) => {
  if (!target.closest(".switcher")) document.querySelector(".switcher")?.removeAttribute("open");
});

// A page that holds `data-live` fetches itself again until it no longer does.
async function refresh() {
  if (!document.querySelector("[data-live]")) return;
  const busy = () => document.hidden || document.querySelector(":popover-open");
  const response = busy() ? null : await fetch(location.href).catch(() => null);
  if (response?.ok) {
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
    const [shown, next] = [document, fresh].map((page) => page.querySelector("main"));
    if (!busy() && shown.innerHTML !== next.innerHTML) shown.replaceWith(next);
  }
  setTimeout(refresh, LIVE_MILLISECONDS);
}
setTimeout(refresh, LIVE_MILLISECONDS);
