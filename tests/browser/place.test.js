// The reader's place, through a reload, Back and the switch that hides code. Also an answer's fold.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, chaptersWith, html, open } from "./book.js";

const LAPTOP = { width: 1280, height: 650 };

/** The chapter with the most of its text in an answer. */
const answerLength = (file) => html(file).split('class="answer"').at(-1).length;
const [CHAPTER] = chaptersWith(/class="answer"/).sort((a, b) => answerLength(b) - answerLength(a));

/** Opens the answer, and scrolls a paragraph in the middle of it to near the top of the screen. */
async function readOn(t, viewport) {
  const { page, faults } = await open(t, CHAPTER, { viewport });
  t.after(() => assert.deepEqual(faults, []));
  await page.locator(".answer > summary").last().click();
  const paragraphs = page.locator(".answer").last().locator("> p");
  const paragraph = paragraphs.nth(Math.floor((await paragraphs.count()) / 2));
  await paragraph.evaluate((it) => scrollBy(0, it.getBoundingClientRect().top - 5));
  return { page, paragraph };
}

/** Waits until an element is shown this far down the screen. */
async function reaches(locator, top) {
  const isThere = ([it, top]) =>
    it.checkVisibility() && Math.abs(it.getBoundingClientRect().top - top) < 2;
  await locator.page().waitForFunction(isThere, [await locator.elementHandle(), top]);
}

for (const [name, viewport] of Object.entries({ phone: PHONE, laptop: LAPTOP })) {
  test(`on a ${name}, a reload and Back return to the same paragraph of an answer`, async (t) => {
    const { page, paragraph } = await readOn(t, viewport);
    await page.waitForFunction(() => Math.abs(history.state?.recountPlace?.top - 5) < 2);
    await page.reload();
    await reaches(paragraph, 5);

    await page.locator("a[rel~=next]").first().dispatchEvent("click");
    await page.waitForURL((url) => !url.href.endsWith(CHAPTER));
    await page.goBack();
    await reaches(paragraph, 5);
  });

  test(`on a ${name}, the text of an answer stays where it is when code is hidden`, async (t) => {
    const { page, paragraph } = await readOn(t, viewport);
    for (const name of ["Hide code", "Show code"]) {
      await page.getByRole("button", { name }).dispatchEvent("click");
      await reaches(paragraph, 5);
    }
  });
}

for (const [where, file, kind] of [
  ["its own page", "reading.html", '[href^="reading.html"]'],
  ["another page", "appendix/errata.html", ""],
]) {
  test(`after a tie to ${where} and Back, Tab goes on from the tie`, async (t) => {
    const { page } = await open(t, file);
    const tie = page.locator(`main p > a.tie${kind}:visible`).last();
    await tie.focus();
    await page.keyboard.press("Tab");
    const next = await page.evaluate(() => document.activeElement.outerHTML.split(">")[0]);
    await page.keyboard.press("Shift+Tab");
    await page.keyboard.press("Enter");
    await page.locator(".quote:target").waitFor({ state: "attached" });
    await page.goBack();
    await tie.and(page.locator(":focus")).waitFor();
    await page.keyboard.press("Tab");
    assert.equal(await page.evaluate(() => document.activeElement.outerHTML.split(">")[0]), next);
  });
}

test("an address opens the folds around what it names", async (t) => {
  const { page } = await open(t, CHAPTER);
  const id = await page.locator(".answer .cell[id]").last().getAttribute("id");
  const { page: linked } = await open(t, `${CHAPTER}#${id}`);
  await linked.locator(":target").waitFor();
});

test("an answer's button says what a press will do", async (t) => {
  const { page } = await open(t, CHAPTER);
  const button = page.locator(".answer > summary").last();
  const label = await button.innerText();
  assert.match(label, /^Show /);
  for (const expected of [label.replace("Show", "Hide"), label]) {
    await button.click();
    await button.filter({ hasText: expected }).waitFor();
  }
});
