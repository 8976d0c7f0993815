// A claim on its page: its folds, its values by input, and an erratum's correction.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, chaptersWith, open, planted } from "./book.js";

test("a folded claim shows its statement alone, until a tie leads into it", async (t) => {
  const { page } = await open(t, "battle/recount.html", { viewport: PHONE });
  const claim = page.locator(".claim:has(.fold .quote)").first();
  assert(await claim.locator(".statement").isVisible());
  assert.equal(await claim.locator("pre:visible, .results:visible").count(), 0);
  const id = await claim.locator(".quote").first().getAttribute("id");
  await page.evaluate((id) => (location.hash = id), id);
  await claim.locator(".results :has(> :target)").waitFor();
});

test("values by input stand in columns under their headings, and a long table is folded", async (t) => {
  const { page } = await open(t, "appendix/ledger.html", { viewport: PHONE });
  const tables = await page.locator(".by-input:not(.stacked)").evaluateAll((tables) =>
    tables.map((table) => {
      const lefts = (row) => [...row.cells].map((it) => it.getBoundingClientRect().left).join();
      const rows = [...table.rows];
      const isShown = table.checkVisibility();
      return { isShown, rows: rows.length - 1, columns: isShown && new Set(rows.map(lefts)).size };
    }),
  );
  const shown = tables.filter(({ isShown }) => isShown);
  assert(shown.length > 0 && shown.length < tables.length);
  assert.deepEqual(
    shown.filter(({ rows, columns }) => rows > 6 || columns !== 1),
    [],
  );
});

test("the later rows of a long table come when their fold is opened, as text", async (t) => {
  const data = '<script type="application/json">[["1001", "<b>"], ["1002", "c"]]</script>';
  const table = "<table><tbody></tbody></table>";
  const fold = `<details class="later-rows"><summary>Rest</summary>${table}${data}</details>`;
  const { page } = await planted(t, `<div data-recount>${fold}</div>`);
  const url = await page.locator('script[src*="theme/recount"]').getAttribute("src");
  await page.addScriptTag({ url });
  await page.getByText("Rest", { exact: true }).click();
  await page.getByText("1002").waitFor();
  assert.deepEqual(await page.locator("main td").allInnerTexts(), ["1001", "<b>", "1002", "c"]);
});

test("a value says what it is, wherever its length puts it", async (t) => {
  const { page } = await open(t, "battle/million.html", { viewport: { width: 1100, height: 800 } });
  const labels = await page.locator(".results > tbody > tr > td:not(.cases, .apart)").evaluateAll(
    (cells) =>
      cells.map(
        (it) => it.querySelector(".relation")?.textContent ?? getComputedStyle(it, "::before").content,
      ),
  );
  assert(labels.includes('"computed "') && labels.includes("rounds to"));
  assert(!labels.includes("none"));
});

test("an erratum says that its statement is the correction", async (t) => {
  for (const file of ["appendix/errata.html", chaptersWith(/class="cell claim erratum/)[0]]) {
    const { page } = await open(t, file);
    const statements = await page.locator(".cell.erratum .statement").allInnerTexts();
    assert(statements.length > 0);
    for (const statement of statements) assert.match(statement, /^Correction: /);
  }
});
