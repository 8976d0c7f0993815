// The book on paper.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { chapters, chaptersWith, html, open } from "./book.js";

/** How far down each page of a PDF the ink reaches, from 0 to 1. */
function depths(pdf) {
  const [width, height] = [70, 100];
  const args = ["-gray", "-scale-to-x", width, "-scale-to-y", height, "-"].map(String);
  const pages = execFileSync("pdftoppm", args, { input: pdf, maxBuffer: 1e8 });
  const header = `P5\n${width} ${height}\n255\n`.length;
  const size = header + width * height;
  return Array.from({ length: pages.length / size }, (_, page) => {
    const pixels = pages.subarray(page * size + header, (page + 1) * size);
    return pixels.findLastIndex((grey) => grey < 250) / pixels.length;
  });
}

test("paper has both frames of a choice, and every step of a walk-through", async (t) => {
  const printed = async (file, caption) => {
    const { page } = await open(t, file);
    await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
    await page.emulateMedia({ media: "print" });
    const figure = page.locator("figure.explorer", { hasText: caption });
    const parts = [".picture", ".description"].map((it) => figure.locator(`${it}:visible`).count());
    const counts = await Promise.all(parts);
    const { frames } = JSON.parse(await figure.locator("script").textContent());
    await page.evaluate(() => dispatchEvent(new Event("afterprint")));
    assert.equal(await figure.locator(".picture").count(), 1);
    return [...counts, frames.length];
  };
  const [twoDeals] = chaptersWith(/<figcaption>Two deals/);
  assert.deepEqual(await printed(twoDeals, "Two deals"), [2, 2, 2]);
  const [pictures, words, steps] = await printed("maze/routes.html", "flood");
  assert.deepEqual([pictures, words], [2, steps]);
});

test("the whole book on paper", async (t) => {
  const { page, faults } = await open(t, "print.html");
  await page.emulateMedia({ media: "print" });
  const margin = { top: "1cm", right: "1cm", bottom: "1cm", left: "1cm" };
  const pdf = await page.pdf({ format: "A4", margin });

  await t.test("has a frame of every explorer, and no controls", async () => {
    const explorers = chapters.flatMap(
      (file) => html(file).match(/<figure class="explorer"/g) ?? [],
    );
    assert.equal(await page.locator(".explorer > .frame:visible").count(), explorers.length);
    assert.equal(await page.locator(".explorer > .controls:visible").count(), 0);
  });

  await t.test("asks for no gesture", () => {
    const text = execFileSync("pdftotext", ["-", "-"], { input: pdf, encoding: "utf8" });
    assert.match(text, /Night King/);
    assert.deepEqual(text.match(/.*\b(Drag|Slide|Tap|Click)\b.*/g), null);
  });

  await t.test("has no page but the last that is half empty", () => {
    const pages = depths(pdf);
    assert(pages.length > 20);
    const short = pages.slice(0, -1).flatMap((depth, index) => (depth < 0.55 ? index + 1 : []));
    assert.deepEqual(short, [], `of ${pages.length} pages, these end early: ${short}`);
  });
  assert.deepEqual(faults, []);
});
