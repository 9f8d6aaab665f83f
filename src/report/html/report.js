// The address holds the whole view, as `#ANCHOR?FILTERS`, so that any view can be linked to and Back returns to it.
"use strict";
/** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
const all = (selector, within = document) => Array.from(within.querySelectorAll(selector));
const form = /** @type {HTMLFormElement} */ (all("#filters")[0]);
const [controls, filtered, matchCount] = all(".toolbar, #filtered, #filtered span");
const fields = /** @type {HTMLSelectElement[]} */ (all("select, input", form));
const [outcome, layer, section, column, versus, search] = fields;
const columnNames = Array.from(column.options, (option) => option.value).slice(1);
const columnStyle = document.head.appendChild(document.createElement("style"));

// The findings and the rows of checks, each with its outcome in every column.
const items = all("[data-kind]").map((element) => {
  const row = document.getElementById(element.dataset.check ?? "") ?? element;
  const outcomes = element === row ? all("td", row).map((cell) => cell.className) : [];
  for (const [at, name] of element.dataset.cells?.split(" ").map((cell) => cell.split(":")) ?? []) {
    outcomes[Number(at)] = name;
  }
  // The command that repeats a finding has the same words in every finding.
  const parts = all("summary, dl, figure, th", element).map((part) => part.textContent);
  const text = `${parts.join(" ")} ${row.dataset.terms}`.toLowerCase();
  const sections = row.dataset.sections?.split(" ").map((word) => word.split("@")) ?? [];
  return { element, row, outcomes, text, sections };
});
/** @type {HTMLElement[]} */
let matches = [];
/** @type {HTMLElement[]} */
let unfolded = [];

/** The indices of the columns that are chosen: none, one, or the two to compare. */
function chosenColumns() {
  return [column, versus].filter((field) => column.value && field.value).map((field) => field.selectedIndex - 1);
}

/** @type {(item: (typeof items)[number], columns: number[], words: string[]) => boolean} */
function fits({ element, row, outcomes, text, sections }, columns, words) {
  const shown = columns.length ? columns.map((at) => outcomes[at]) : outcomes;
  const [one, other] = columns.map((at) => row.children[at + 1]?.textContent);
  // A section's cell counts the checks that apply, so only those are listed for it.
  const applies = (columns.length === 0 && !section.value) || shown.some((name) => name && name !== "skip");
  const isChosen = (/** @type {string[]} */ [name, at]) =>
    name === section.value && (!at || columns.length === 0 || columns.includes(Number(at)));
  return (
    (outcome.value ? shown.includes(outcome.value) : applies) &&
    (columns.length < 2 || one !== other) &&
    (!layer.value || element.dataset.layer === layer.value) &&
    (!section.value || sections.some(isChosen)) &&
    words.every((word) => text.includes(word))
  );
}

function filter() {
  versus.disabled = !column.value || columnNames.length < 2;
  const columns = chosenColumns();
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  const isOn = words.length > 0 || fields.some((field) => field !== search && field.value);
  for (const item of items) item.element.hidden = !fits(item, columns, words);
  const kept = [":first-child", ...columns.map((at) => `:nth-child(${at + 2})`)];
  const rule = columns.length ? `:is(.checks, .sections) tr > :not(${kept}) { display: none }` : "";
  if (columnStyle.textContent !== rule) columnStyle.textContent = rule;
  matches = isOn ? items.map((item) => item.element).filter((element) => !element.hidden) : [];
  // The folds that only a filter opened are closed again with it.
  for (const fold of unfolded) fold.toggleAttribute("open", false);
  unfolded = isOn ? all(".folded:not([open])") : [];
  for (const fold of unfolded) fold.toggleAttribute("open", true);

  const counts = ["finding", "check"].map((kind) => {
    const count = matches.filter((element) => element.dataset.kind === kind).length;
    return `${count} ${kind}${count === 1 ? "" : "s"}`;
  });
  const [some, none] =
    columns.length === 2 ? [`differ between ${column.value} and ${versus.value}`, "differs"] : ["match", "matches"];
  matchCount.textContent = matches.length ? `${counts.join(" and ")} ${some}.` : `Nothing ${none}.`;
  filtered.hidden = !isOn;
  measure();
}

function measure() {
  const height = getComputedStyle(controls).position === "sticky" ? controls.offsetHeight : 0;
  document.documentElement.style.setProperty("--toolbar", `${height}px`);
}

/** Unfolds an element and marks it as the one that the reader came for. @param {Element | null | undefined} target */
function mark(target) {
  for (const element of all(".current")) element.classList.remove("current");
  if (!target?.matches("[data-kind]")) return;
  target.classList.add("current");
  for (const fold of all("details", target)) fold.toggleAttribute("open", true);
  for (let fold = target.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) {
    fold.open = true;
  }
}

/** Shows what the address names. */
function show() {
  const [anchor, query] = location.hash.slice(1).split("?");
  const values = new URLSearchParams(query);
  for (const field of fields) {
    field.value = values.get(field.name) ?? "";
    // A link from another report may name a column or a section that this one lacks.
    if (field.selectedIndex < 0) field.value = "";
  }
  filter();
  const target = document.getElementById(anchor) ?? matches[0];
  if (target) target.hidden = false;
  mark(anchor ? target : null);
  /** @type {number[][] | undefined} */
  const positions = history.state?.positions;
  if (positions) scrollers().forEach((element, at) => element.scrollTo(positions[at][0], positions[at][1]));
  else target?.scrollIntoView();
}

function scrollers() {
  return [document.documentElement, ...all(".scroll")];
}

/** Notes how far the reader has scrolled, for when they come back to this view. */
function remember() {
  history.replaceState({ positions: scrollers().map((element) => [element.scrollLeft, element.scrollTop]) }, "");
}

/** Goes to the view that the form describes. The keys of one search make one entry in the history. */
function submit(anchor = "", isTyping = false) {
  const given = fields.filter((field) => field.value && (field !== versus || column.value));
  const query = String(new URLSearchParams(given.map((field) => [field.name, field.value])));
  const address = `#${anchor}${query && "?"}${query.replaceAll("%2F", "/")}`;
  if (isTyping && history.state?.isTyping) {
    history.replaceState({ isTyping }, "", address);
  } else {
    remember();
    history.pushState({ isTyping }, "", address);
  }
  show();
}

function next() {
  const at = matches.findIndex((element) => element.classList.contains("current"));
  if (matches.length) submit(matches[(at + 1) % matches.length].id);
}

function clear() {
  form.reset();
  submit();
}

for (const row of all(".checks tbody tr")) {
  all("td", row).forEach((cell, at) => {
    if (cell.firstElementChild) return;
    const link = document.createElement("a");
    link.href = `#${row.id}?${new URLSearchParams({ column: columnNames[at] })}`;
    link.ariaLabel = cell.className;
    link.append(...cell.childNodes);
    cell.append(link);
  });
}

form.hidden = false;
form.addEventListener("input", (event) => submit("", event.target === search));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  next();
});
all("[name=next]")[0].addEventListener("click", next);
all("[name=clear]")[0].addEventListener("click", clear);

document.addEventListener("click", (event) => {
  const link = /** @type {Element} */ (event.target).closest("a[href^='#']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  remember();
  history.pushState(null, "", link.getAttribute("href"));
  show();
});

document.addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== search) {
    event.preventDefault();
    search.focus({ preventScroll: true });
  } else if (event.key === "Escape" && !filtered.hidden) {
    event.preventDefault();
    clear();
  }
});

all("[name=theme]")[0].addEventListener("click", () => {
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

// Paper cannot be unfolded. Only the long lists that the page folds away stay so.
/** @type {HTMLElement[]} */
let openedForPrint = [];
addEventListener("beforeprint", () => {
  openedForPrint = all(".finding:not([open]), .run .more:not([open])");
  for (const details of openedForPrint) details.toggleAttribute("open", true);
});
addEventListener("afterprint", () => openedForPrint.forEach((details) => details.toggleAttribute("open", false)));

addEventListener("resize", measure);
addEventListener("popstate", show);
show();
