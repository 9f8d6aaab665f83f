// What readers do with the HTML reports, in a browser. `.ci/browser` runs this.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("playwright-core").Locator} Locator */

const MCPROOF = resolve("target/debug/mcproof");
const folder = mkdtempSync(join(tmpdir(), "mcproof-"));

/** Runs mcproof in the folder. The word `SERVE` starts the reference server. @param {string} line */
function mcproof(line) {
  const words = line.split(" ").flatMap((word) => (word === "SERVE" ? ["--", MCPROOF, "serve"] : [word]));
  const ran = spawnSync(MCPROOF, words, { cwd: folder, encoding: "utf8" });
  assert.ok(ran.status === 0 || ran.status === 1, ran.stdout + ran.stderr);
}

const FAULTS = ["ids/negative", "progress/increases", "tools/name-format", "caching/ttl-valid"];
mcproof(`server --label SDK-1.2 --json faulty.json --html run.html SERVE --fault ${FAULTS.join(" --fault ")}`);
mcproof("server --label SDK-1.3 --json sound.json --only ids/*,progress/*,caching/* SERVE");
mcproof("fuzz --seed 7 --inputs 30 --revision 2026-07-28 --html fuzz.html SERVE --fault caching/ttl-valid");
const copies = Array.from({ length: 16 }, (_, at) => `implementation-${at}.json`);
for (const copy of copies) copyFileSync(join(folder, "faulty.json"), join(folder, copy));
mcproof(`report faulty.json sound.json ${copies.join(" ")} --html matrix.html`);

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
const context = await browser.newContext({ viewport: { width: 1280, height: 800 } });
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** Tests one report, and keeps a screenshot of where that ends.
 * @type {(name: string, address: string, steps: (page: Page) => Promise<void>) => void} */
function reader(name, address, steps) {
  test(name, async () => {
    const page = await context.newPage();
    /** @type {string[]} */
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await page.goto(`${pathToFileURL(folder)}/${address}`);
    await steps(page);
    await page.screenshot({ path: `target/screenshots/${name.replaceAll(/\W+/g, "-")}.png` });
    await page.close();
    assert.deepEqual(errors, []);
  });
}

/** Whether the start of an element is on the screen, with nothing on top of it. @param {Locator} locator */
function isInView(locator) {
  return locator.evaluate((element) => {
    const { left, top } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(left + 8, top + 8));
  });
}

/** Goes back, and waits for the page to have heard of it. @param {Page} page */
function back(page) {
  return page.evaluate(
    () =>
      new Promise((done) => {
        addEventListener("popstate", () => done(null), { once: true });
        history.back();
      }),
  );
}

/** Chooses each cell of the section table's first columns, and compares it with the rows that it leads to.
 * @type {(page: Page, columns: number) => Promise<void>} */
async function assertCellsAgree(page, columns) {
  const cells = await page.evaluate((columns) => {
    const links = document.querySelectorAll(`.sections td:nth-child(-n + ${columns + 1}) a`);
    return Array.from(/** @type {NodeListOf<HTMLAnchorElement>} */ (links), (link) => {
      link.click();
      const column = Number(link.closest("td")?.cellIndex) + 1;
      const rows = Array.from(document.querySelectorAll(`.checks tr:not([hidden]) td:nth-child(${column})`));
      const count = (/** @type {string} */ selector) => rows.filter((cell) => cell.matches(selector)).length;
      const hasTick = count(".pass, .note") === rows.length;
      return [
        [link.hash, link.lastChild?.textContent, link.firstChild?.textContent === "✓"],
        [link.hash, `${count(".pass, .note")}/${rows.length}`, hasTick],
      ];
    });
  }, columns);
  assert.ok(cells.length > 15);
  for (const [cell, rows] of cells) assert.deepEqual(cell, rows);
}

reader("the top says what was run, and counts the findings that are listed", "run.html", async (page) => {
  assert.match(await page.innerText(".overview"), /Checked a server on 2026-07-28.*\d+ of \d+ applicable checks/s);
  const verdict = await page.innerText(".verdict p");
  for (const [outcome, noun] of Object.entries({ fail: "failure", warn: "warning" })) {
    assert.match(verdict, new RegExp(`\\b${await page.locator(`.finding.${outcome}`).count()} ${noun}`));
  }
  assert.equal(await page.locator("#findings h3").first().innerText(), "In the tools, resources and prompts");
  assert.match(await page.innerText("[id='fail:progress/increases']"), /Impact\s+Progress bars.*Fix\s+Send a/s);
});

reader("a cell of the specification leads to the rows that it counts", "run.html", async (page) => {
  await assertCellsAgree(page, 2);
  await page.click("nav a[href='#specification']");
  assert.ok(await isInView(page.locator("#specification .legend span").first()));
  assert.ok((await page.locator(".sections td.partial").count()) > 0);
});

reader("a link opens its finding", "run.html#warn:tools/name-format", async (page) => {
  const finding = page.locator("[id='warn:tools/name-format']");
  assert.ok(await isInView(finding));
  assert.ok(await finding.locator(".command").isVisible());
});

reader("Back returns from a finding to its check, and on to the cell", "run.html#specification", async (page) => {
  const cell = page.locator(".sections tr", { hasText: "Progress" }).locator("td.fail a").first();
  await cell.scrollIntoViewIfNeeded();
  const position = await page.evaluate(() => scrollY);
  await cell.click();
  const row = page.locator("[id='check:progress/increases']");
  await row.locator("td:visible a").click();
  assert.ok(await isInView(page.locator("[id='fail:progress/increases']")));
  await back(page);
  assert.ok(await isInView(row));
  const matches = await page.innerText("#filtered span");
  await back(page);
  assert.ok(await page.isHidden("#filtered"));
  assert.equal(await page.evaluate(() => scrollY), position);
  await page.goForward();
  await page.reload();
  assert.equal(await page.innerText("#filtered span"), matches);
});

reader("a search counts its matches and goes to them", "run.html", async (page) => {
  await page.keyboard.press("/");
  await page.keyboard.type("ids/negative");
  assert.equal(await page.innerText("#filtered span"), "1 finding and 1 check match.");
  assert.ok(await isInView(page.locator("[id='fail:ids/negative']")));
  await page.keyboard.press("Enter");
  await page.keyboard.press("Enter");
  assert.ok(await isInView(page.locator("[id='check:ids/negative']")));
  await page.fill("[name=search]", "no such words");
  assert.equal(await page.innerText("#filtered span"), "Nothing matches.");
  await back(page);
  assert.equal(await page.inputValue("[name=search]"), "ids/negative");
});

reader("a check that does not apply is folded away, and says why", "run.html", async (page) => {
  const row = page.locator("[id='check:http/origin-checked']");
  assert.ok(await row.isHidden());
  await page.evaluate(() => location.assign("#check:http/origin-checked"));
  await row.waitFor();
  assert.ok(await isInView(row));
  assert.match(await row.innerText(), /only for other transports/);
});

reader("a fuzz report names its seed and holds its reproducer", "fuzz.html", async (page) => {
  assert.match(await page.innerText(".overview"), /Fuzzed a server.*\d+ inputs.*--seed 7/s);
  assert.ok((await page.locator(".sections td.partial").count()) > 0);
  assert.equal(await page.locator(".sections td.pass").count(), 0, "a campaign completes no section");
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(".reproducer a")]);
  const written = readFileSync(join(folder, "mcproof-findings", download.suggestedFilename()), "utf8");
  assert.equal(readFileSync(await download.path(), "utf8"), written);
  assert.equal(await page.textContent(".reproducer pre"), written);
});

reader("the matrix names revisions and versions, and links to the evidence", "matrix.html", async (page) => {
  await assertCellsAgree(page, 1);
  await page.click("nav a[href='#checks']");
  assert.match(await page.locator(".checks thead").first().innerText(), /faulty\s+SDK-1\.2\s+sound\s+SDK-1\.3/);
  const cell = page.locator("[id='check:caching/ttl-valid'] td a").first();
  assert.match(await cell.innerText(), /✗\s+2026-07-28$/);
  await cell.click();
  const finding = page.locator("[id='fail:caching/ttl-valid:faulty']");
  assert.ok(await isInView(finding));
  assert.match(await finding.locator(".sequence").innerText(), /ttlMs/);
});

reader("the matrix compares any two columns", "matrix.html", async (page) => {
  await page.selectOption("[name=column]", "faulty");
  await page.selectOption("[name=versus]", "implementation-15");
  assert.equal(await page.innerText("#filtered span"), "Nothing differs.");
  await page.selectOption("[name=versus]", "sound");
  assert.equal(await page.locator("[id='check:ids/negative'] td:visible").count(), 2);
  assert.ok(await page.isHidden("[id='check:ids/zero']"));
});

reader("the matrix keeps its labels when it is scrolled", "matrix.html#specification", async (page) => {
  await page.setViewportSize({ width: 900, height: 600 });
  const table = page.locator("#specification .scroll");
  const scrolled = await table.evaluate((element) => {
    element.scrollIntoView();
    element.scrollTo(element.scrollWidth, element.scrollHeight);
    return element.scrollLeft > 0 && element.scrollTop > 0;
  });
  assert.ok(scrolled);
  assert.ok(await isInView(table.locator("thead th").last()));
  assert.ok(await isInView(table.locator("tbody th").last()));
});

reader("the matrix loses no column in print", "matrix.html", async (page) => {
  await page.emulateMedia({ media: "print" });
  // What the margins leave of upright A4 paper.
  await page.setViewportSize({ width: 688, height: 1000 });
  const cut = await page.locator("table :is(th, td):visible").evaluateAll((cells) =>
    cells.filter((cell) => cell.getBoundingClientRect().right > innerWidth || cell.scrollWidth > cell.clientWidth + 1)
      .map((cell) => cell.textContent),
  );
  assert.deepEqual(cut, []);
  await page.locator("#checks").scrollIntoViewIfNeeded();
});
