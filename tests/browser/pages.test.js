// What must hold of every page.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { DESKTOP, PHONE, book, chapters, chaptersWith, files, open, planted } from "./book.js";
import { inaccessible, misplaced, sidewaysScroll, unfold } from "./faults.js";

test("no page but the print page is over 1 MB", () => {
  const heavy = (file) => file !== "print.html" && statSync(path.join(book, file)).size > 1e6;
  assert.deepEqual(files.filter(heavy), []);
});

for (const file of chapters) {
  test(`${file} is sound on a phone in the dark, and on a desktop in the light`, async (t) => {
    const { page, faults } = await open(t, file, { theme: "navy", viewport: PHONE });
    assert.equal(await page.locator("html.navy").count(), 1, "the theme is not in use");
    await unfold(page);
    faults.push(...(await misplaced(page)), ...(await inaccessible(page)));

    await page.setViewportSize(DESKTOP);
    await page.locator("#mdbook-theme-light").dispatchEvent("click");
    await page.locator("html.light").waitFor();
    await page.evaluate(() => document.getAnimations().forEach((fade) => fade.finish()));
    faults.push(...(await misplaced(page)), ...(await inaccessible(page, ["color-contrast"])));
    assert(faults.length === 0, faults.join("\n"));
  });
}

for (const theme of ["rust", "coal", "ayu"]) {
  test(`code, comments and what search marks stand out in the ${theme} theme`, async (t) => {
    const [file] = chaptersWith(/class="cell claim erratum/);
    const { page } = await open(t, `${file}?highlight=the`, { theme });
    for (const part of ["mark", ".hljs-comment"]) {
      await page.locator(`main ${part}`).first().waitFor({ state: "attached" });
    }
    await unfold(page);
    assert.deepEqual(await inaccessible(page, ["color-contrast"]), []);
  });
}

test("a table that is stacked on a phone keeps its headings, and unstacks", async (t) => {
  const { page } = await open(t, "appendix/command-line.html", { viewport: PHONE });
  const table = page.locator(".table-wrapper > table").first();
  const words = await table.textContent();
  await table.locator("td").first().evaluate((cell) => (cell.style.minWidth = "330px"));
  await page.setViewportSize({ ...PHONE, width: PHONE.width + 1 });
  await table.and(page.locator(".stacked")).waitFor();
  assert.deepEqual(
    await table.locator("tbody tr").last().locator("td + td .heading").allTextContents(),
    await table.locator("thead th + th").allTextContents(),
  );
  await page.setViewportSize(DESKTOP);
  await table.and(page.locator(":not(.stacked)")).waitFor();
  assert.equal(await table.textContent(), words);
});

test("on a phone, no scorecard sets a sentence a word to a line", async (t) => {
  for (const file of chapters.filter((it) => it.endsWith("scorecard.html"))) {
    const { page } = await open(t, file, { viewport: PHONE });
    const cells = await page
      .locator("main td")
      .evaluateAll((all) => all.map((it) => ({ text: it.innerText, width: it.offsetWidth })));
    assert(cells.length > 0);
    assert.deepEqual(
      cells.filter(({ text, width }) => width < 100 && text.length > 40),
      [],
    );
  }
});

test("a title in the contents that has no page folds its chapters", async (t) => {
  const { page } = await open(t, "index.html");
  const item = page.locator("#mdbook-sidebar li:has(> span > span + .chapter-fold-toggle)").last();
  const title = item.getByRole("button");
  for (const [press, isOpen] of [
    [() => title.click(), true],
    [() => title.press("Enter"), false],
  ]) {
    await press();
    assert.equal(await item.locator("ol").first().isVisible(), isOpen);
    assert.equal(await title.getAttribute("aria-expanded"), String(isOpen));
  }
});

test("with no scripts, the contents show every chapter", async (t) => {
  const { page } = await open(t, "toc.html", { scripts: false });
  assert((await page.locator("ol ol a[href]").count()) > 0);
  assert.equal(await page.locator("a[href]:not(:visible)").count(), 0);
});

test("a formula that is too wide for a phone shrinks, or else scrolls by itself", async (t) => {
  const sum = (terms) =>
    `<p><math data-recount>${"<mi>x</mi><mo>+</mo>".repeat(terms)}<mi>y</mi></math></p>`;
  const { page } = await planted(t, sum(2) + sum(11) + sum(40));
  await page.evaluate(() => dispatchEvent(new Event("resize")));
  const kinds = await page.locator("math").evaluateAll((all) => all.map((it) => it.className));
  assert.deepEqual(kinds, ["", "shrunk", "scrolls"]);
  assert.deepEqual(await sidewaysScroll(page), []);
});

test("the first page's counts add up, and its pictures lead only to the puzzles", async (t) => {
  const { page } = await open(t, "index.html");
  const sum = await page.getByText("The recount comes to").innerText();
  const [all, ...kinds] = sum.split(".")[0].match(/\d+/g).map(Number);
  assert.equal(kinds.length, 4);
  assert.equal(
    kinds.reduce((a, b) => a + b),
    all,
  );
  const cards = await page.locator(".cards > ul > li").evaluateAll((cards) =>
    cards.map((card) => {
      card.scrollIntoView({ block: "center" });
      const [box, ink] = [card, card.querySelector(".picture svg")].map((it) =>
        it.getBoundingClientRect(),
      );
      const over = document.elementFromPoint(ink.x + ink.width / 2, ink.y + ink.height / 2);
      const links = [over.closest("a"), ...card.querySelectorAll("a")];
      const isCentred = Math.abs(ink.left - box.left - (box.right - ink.right)) < 2;
      return isCentred && links.every((link) => link?.href.endsWith("/puzzle.html"));
    }),
  );
  assert.deepEqual(cards, [true, true, true, true]);
});

test("each card on the first page has a picture", async (t) => {
  const { page } = await open(t, "index.html");
  const pictures = await page
    .locator(".cards > ul > li")
    .evaluateAll((cards) =>
      cards.map((card) => card.querySelector(".picture svg")?.checkVisibility()),
    );
  assert.deepEqual(pictures, [true, true, true, true]);
});
