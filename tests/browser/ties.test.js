// A tie's card, its link, and the way back.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, chaptersWith, html, open } from "./book.js";
import { inaccessible } from "./faults.js";
import { stands } from "./sides.js";
import { rounds, unsupported } from "./ties.js";

const CARD = "#recount-evidence";

/** Opens a page, and finds the tie in its prose that has this text. */
async function find(t, file, text, options) {
  const { page, faults } = await open(t, file, options);
  t.after(() => assert.deepEqual(faults, []));
  const tie = page.locator("p:not(.statement) > a.tie", { hasText: text }).first();
  await tie.scrollIntoViewIfNeeded();
  return { page, tie, card: page.locator(CARD) };
}

test("every card is read at a glance, bears its tie out, and leads to one mark", async (t) => {
  const files = chaptersWith(/<a class="tie"/);
  const { page } = await open(t, "index.html", { viewport: PHONE });
  const { cards, faults } = await unsupported((url) => page.goto(url).then(() => page), files);
  assert.deepEqual(faults, []);
  assert(cards.some(({ rows }) => rows.length === 3));
  assert.equal(cards.length, files.flatMap((file) => html(file).match(/<a class="tie"/g)).length);
});

test("a quote that does not fit its card's value would be noticed", () => {
  assert(rounds("47.7%", "1/2 − √5/96 ≈ 0.4767076"));
  assert(!rounds("47.8%", "1/2 − √5/96 ≈ 0.4767076"));
  assert(!rounds("106", "105"));
});

test("two sides that do not stand as their card says would be noticed", () => {
  const holds = (left, sign, right, modulus) => stands({ left, sign, right, modulus });
  assert(holds("(√5 − 1)/2", "=", "0.6180339887") && !holds("(√5 − 1)/2", "=", "0.61803398"));
  assert(holds("2x² − x/2", "=", "−x/2 + 2x²") && !holds("2x² − y", "=", "2x² − x"));
  assert(holds("1/3", "≤", "1/3") && !holds("1/3", "<", "1/3") && !holds("9/8", "≤", "1/2"));
  assert(holds("7", "≡", "1", "3") && !holds("7", "≡", "2", "3"));
  assert(holds("1/3", "≈", "0.33") && !holds("1/3", "≈", "0.35") && !holds("true", "=", "1"));
});

test("each erratum's printed result has a card that calls it a mistake", async (t) => {
  const { page } = await open(t, "appendix/errata.html");
  const fields = await page.locator(".field-printed + dd:has(a.tie)").all();
  assert(fields.length > 0);
  for (const field of fields) {
    const verdicts = await field.locator("a.tie").evaluateAll((all) => all.map((it) => it.dataset.verdict));
    assert.match(verdicts.join(), /printed differs/, await field.innerText());
  }
});

test("a mouse opens a card and can move onto it, and Escape shuts it", async (t) => {
  const { page, tie, card } = await find(t, "reading.html", "50.78%");
  await tie.hover();
  assert.match(await card.innerText(), /^In the text\s+50\.78%\s+Computed\s+65\/128 = /);
  await card.getByRole("link").hover();
  assert.deepEqual(await inaccessible(page), []);
  await page.keyboard.press("Escape");
  assert.equal(await card.count(), 0);
  await tie.hover();
  await card.waitFor();
  await page.mouse.move(0, 0);
  await card.waitFor({ state: "detached" });
});

test("Tab opens a card that describes its tie, and comes next in reading order", async (t) => {
  const { page, tie, card } = await find(t, "reading.html", "50.78%");
  await tie.focus();
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("Tab");
  assert.equal(await tie.getAttribute("aria-describedby"), await card.getAttribute("id"));
  assert.equal(await tie.locator("+ [role=note]").count(), 1);
  assert.match(await card.innerText(), /65\/128 = 0\.5078125[^]*rounds to the published 0\.5078/);
  await page.keyboard.press("Enter");
  await page.locator(".value:has(> :target)").waitFor();
  await card.waitFor({ state: "detached" });
});

test("a cell's words stay text on a card", async (t) => {
  const { tie, card } = await find(t, "reading.html", "50.78%");
  await tie.evaluate((it) => (it.dataset.value = "<b>bold</b>"));
  await tie.hover();
  assert.match(await card.innerText(), /Computed\s+<b>bold<\/b>/);
});

test("on a phone a tap opens the card, and Back undoes its link", async (t) => {
  const options = { viewport: PHONE, touch: true };
  const { page, tie, card } = await find(t, "battle/recount.html", /^0\.4892$/, options);
  await tie.tap();
  await card.waitFor();
  assert.equal(new URL(page.url()).hash, "");
  await page.mouse.move(5, 300);
  await page.waitForTimeout(400);
  const box = await card.boundingBox({ timeout: 1000 });
  assert(box.height < 240, `the card is ${box.height} px high`);
  const { y } = await tie.boundingBox();
  await card.getByRole("link").tap();
  const isInView = () => {
    const top = document.querySelector(".quote:target")?.getBoundingClientRect().top;
    const menu = document.getElementById("mdbook-menu-bar").getBoundingClientRect();
    return top > 50 && top < innerHeight - 50 && menu.top <= 0;
  };
  await page.waitForFunction(isInView);
  // However much has opened above the sentence since.
  await page.evaluate(() => document.querySelectorAll("details").forEach((it) => (it.open = true)));
  await page.goBack();
  const isBack = ([it, y]) => Math.abs(it.getBoundingClientRect().top - y) < 2;
  await page.waitForFunction(isBack, [await tie.elementHandle(), y]);
});

test("a jump up the page leaves no menu bar across it", async (t) => {
  const { page } = await open(t, "battle/recount.html", { viewport: PHONE });
  const menu = await page.evaluate(async () => {
    for (const top of [1000, 2000, 1600]) {
      const scrolled = new Promise((done) => addEventListener("scroll", done, { once: true }));
      scrollTo(0, top);
      await scrolled;
    }
    return document.getElementById("mdbook-menu-bar").getBoundingClientRect().top;
  });
  assert(menu <= 0, `the bar is at ${menu} px`);
});

test("with no script, a tie leads to its one value", async (t) => {
  const { page, tie } = await find(t, "reading.html", "50.78%", { scripts: false });
  await tie.click();
  assert.match(await page.locator(".value:has(> :target)").innerText(), /in the text: 50\.78%$/);
});
