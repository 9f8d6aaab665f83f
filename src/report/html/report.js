"use strict";
const form = /** @type {HTMLFormElement} */ (document.getElementById("filters"));
const summary = /** @type {HTMLElement} */ (document.getElementById("filtered"));
const [search, outcome, theme] = ["search", "outcome", "theme"].map(
  (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name)),
);
/** @type {(selector: string) => HTMLElement[]} */
const all = (selector) => Array.from(document.querySelectorAll(selector));
const items = all("[data-outcomes]").map((element) => ({
  element,
  outcomes: (element.dataset.outcomes ?? "").split(" "),
  text: `${element.textContent} ${element.dataset.terms ?? ""}`.toLowerCase(),
}));

function filter() {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  for (const { element, outcomes, text } of items) {
    element.hidden = (outcome.value !== "" && !outcomes.includes(outcome.value)) || !words.every((word) => text.includes(word));
  }
  const hidden = items.filter(({ element }) => element.hidden).length;
  summary.textContent = hidden ? `The filter hides ${hidden} of ${items.length} entries. Escape clears it.` : "";
}

form.hidden = false;
form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());

document.addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== search) {
    event.preventDefault();
    search.focus();
  } else if (event.key === "Escape") {
    form.reset();
    filter();
  }
});

for (const link of all("[data-search]")) {
  link.addEventListener("click", () => {
    form.reset();
    search.value = link.dataset.search ?? "";
    filter();
  });
}

theme.addEventListener("click", () => {
  const root = document.documentElement.dataset;
  const dark = root.theme ? root.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.theme = dark ? "light" : "dark";
});

for (const button of navigator.clipboard ? all(".command button") : []) {
  button.hidden = false;
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(button.previousSibling?.textContent ?? "");
    button.textContent = "Copied";
  });
  button.addEventListener("blur", () => (button.textContent = "Copy"));
}

// Paper cannot be unfolded.
/** @type {HTMLElement[]} */
let folded = [];
addEventListener("beforeprint", () => {
  folded = all("details:not([open])");
  folded.forEach((details) => details.toggleAttribute("open", true));
});
addEventListener("afterprint", () => folded.forEach((details) => details.toggleAttribute("open", false)));
