// Every page in Firefox. Playwright drives only its own build of it, so this uses Puppeteer.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import puppeteer from "puppeteer-core";
import { PHONE, address, findProgram, pages } from "./book.js";
import { misplaced, unfold } from "./faults.js";
import { unsupported } from "./ties.js";

const firefox = await puppeteer.launch({
  browser: "firefox",
  executablePath: findProgram("FIREFOX", ["firefox-esr", "firefox"]),
  defaultViewport: PHONE,
  // Scroll bars lie over the page, as on a phone.
  extraPrefsFirefox: { "ui.useOverlayScrollbars": 1 },
  timeout: 120_000,
});
after(() => firefox.close());

const errors = [];

/** Each address gets a new tab. After a second load, Puppeteer may use a handle from the first. */
async function visit(url) {
  const old = await firefox.pages();
  const page = await firefox.newPage();
  await Promise.all(old.slice(1).map((it) => it.close()));
  page.setDefaultTimeout(120_000);
  page.on("pageerror", (error) => errors.push(`uncaught: ${error.message}`));
  page.on("console", (message) => {
    if (message.type() === "error") errors.push(`console: ${message.text()}`);
  });
  await page.evaluateOnNewDocument(() => void (window.print = () => {}));
  await page.goto(url);
  return page;
}

/** In the page: the parts of formulas that have too many children, or too few. */
function malformed() {
  const kinds = { 2: "mfrac, mroot, msub, msup, munder, mover", 3: "msubsup, munderover" };
  return Object.entries(kinds)
    .flatMap(([count, kind]) => [
      ...document.querySelectorAll(`:is(${kind}):not(:has(> :nth-child(${count}):last-child))`),
    ])
    .map((it) => `malformed: ${it.outerHTML}`);
}

for (const file of pages) {
  test(`${file} is sound in Firefox`, async () => {
    const page = await visit(address(file));
    assert(await page.$("#code-switch"), "the theme's scripts have not run");
    // The print page repeats the others.
    const faults = file === "print.html" ? [] : await unfold(page).then(() => misplaced(page));
    // Firefox may lay out a formula that it has only half read, so we count in the finished page.
    faults.push(...errors.splice(0).filter((it) => !it.includes("Incorrect number of children")));
    faults.push(...(await page.evaluate(malformed)));
    assert(faults.length === 0, faults.join("\n"));
  });
}

test("ties show their evidence in Firefox, and Back returns to the sentence", async () => {
  const { cards, faults } = await unsupported(visit, ["reading.html", "javelin/fair.html"]);
  assert(cards.length > 20);
  assert.deepEqual(faults, []);

  const page = await visit(address("reading.html"));
  const tie = await page.$('p > a.tie[href^="reading.html"]');
  await tie.hover();
  const link = await page.waitForSelector("#recount-evidence a");
  const top = await tie.evaluate((it) => it.getBoundingClientRect().top);
  await link.click();
  await page.waitForSelector(".results :has(> :target)", { visible: true });
  await page.evaluate(() => history.back());
  const isBack = (it, top) => !location.hash && Math.abs(it.getBoundingClientRect().top - top) < 2;
  await page.waitForFunction(isBack, {}, tie, top);
});

test("an error in Firefox is noticed", async () => {
  const page = await visit(address("index.html"));
  const thrown = new Promise((resolve) => page.once("pageerror", resolve));
  await page.addScriptTag({ content: 'console.error("logged"); throw new Error("thrown");' });
  await thrown;
  assert.match(errors.splice(0).join(), /console: logged.*uncaught: .*thrown/);
});
