// What search finds, and what its teasers say.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, address, chaptersWith, claims, open } from "./book.js";

/** Tags, entities, LaTeX, ties, Rust, and the brackets around what teasers leave out. */
const NOT_PROSE = /<\/\w+>|<\w+ [\w-]+=|&(\w+|#\w+);|\\[a-z]{2,}|\$\$|\]\(=|use recount|\?;|[⦗⦘⦃⦙⦄]/;

/** The manual shows markup on purpose. */
const isManual = (target) => /\/appendix\/(?!ledger|errata)/.test(target);

const resultsOf = (page) =>
  page.locator("#mdbook-searchresults li").evaluateAll((items) =>
    items.map((item) => ({
      target: item.querySelector("a").href.replace(/\?[^#]*/, ""),
      text: item.textContent,
    })),
  );

/** Opens the search bar, and returns a function from words to their results. */
async function openSearch(t, options) {
  const { page, faults } = await open(t, "index.html?search=puzzle", options);
  t.after(() => assert.deepEqual(faults, []));
  await page.locator("#mdbook-searchresults li").first().waitFor();
  const search = async (words) => {
    await page.locator("#mdbook-searchbar").evaluate((bar, value) => {
      // mdBook searches when a key is released.
      Object.assign(bar, { value }).dispatchEvent(new KeyboardEvent("keyup"));
    }, words);
    return resultsOf(page);
  };
  return { page, search };
}

test("search finds every claim by its id, and shows only prose", async (t) => {
  const { search } = await openSearch(t);
  const faults = new Set();
  for (const { file, id } of claims) {
    const results = await search(id);
    if (!results.slice(0, 3).some(({ target }) => target === `${address(file)}#claim-${id}`)) {
      faults.add(`${id} is not among the first three results for its id`);
    }
    for (const { target, text } of results) {
      if (!isManual(target) && NOT_PROSE.test(text)) faults.add(`in ${target}: ${text}`);
    }
  }
  assert.deepEqual([...faults], []);
});

test("no teaser can hold a flattened formula, or a chart's labels", async (t) => {
  const { page } = await openSearch(t);
  const teasable = await page.evaluate(() => {
    const sections = Object.entries(window.search.index.documentStore.docs);
    return sections.map(([index, { body }]) => [window.search.doc_urls[index], body]);
  });
  for (const file of ["javelin/fair.html", "battle/puzzle.html"]) {
    const bodies = teasable.filter(([url]) => url.startsWith(file)).map(([, body]) => body);
    const text = bodies.join().replace(/\s/g, "");
    await page.goto(address(file));
    const flattened = await page
      .locator("main :is(math:has(msqrt, mfrac, msup), .chart)")
      .allTextContents();
    // Short ones, such as "12", occur by chance.
    const long = flattened.map((it) => it.replace(/\s/g, "")).filter((it) => it.length > 5);
    assert(text.length > 1000 && long.length > 0);
    assert.deepEqual(
      long.filter((it) => text.includes(it)),
      [],
    );
  }
});

test("a flat formula is one word to a teaser, which cannot cut it short", async (t) => {
  const { page } = await openSearch(t);
  const words = await page.evaluate(() =>
    Object.values(window.search.index.documentStore.docs).flatMap(({ body }) => body.split(" ")),
  );
  assert(words.some((word) => word.replace(/\s/g, "").startsWith("p(L,D)")));
});

test("the errata are found by that word, and by a source's author", async (t) => {
  const { search } = await openSearch(t);
  for (const words of ["errata", "Jandhyala"]) {
    const first = (await search(words)).slice(0, 5).map(({ target }) => target);
    assert.match(first.join(), /appendix\/errata\.html/, words);
  }
});

test("a result has its true title, and a formula as plain text", async (t) => {
  const { page, search } = await openSearch(t);
  const titles = await page.evaluate(() =>
    Object.values(window.search.index.documentStore.docs).map((it) => it.breadcrumbs),
  );
  assert(titles.some((title) => title.includes("Errata » ")));
  assert.deepEqual(
    titles.filter((title) => / » (confirmed|erratum|answered|new) \S+-\S+ » /.test(title)),
    [],
  );
  const results = await search("javelin-answer");
  const { text } = results.find(({ target }) => target.endsWith("#claim-javelin-answer"));
  assert.match(text, /\(229\s−\s60√5\)\/192/);
});

test("an American spelling finds the British one", async (t) => {
  const { search } = await openSearch(t);
  const targets = (await search("colorblind")).map(({ target }) => target);
  assert.match(targets.join(), /hats\/colourblind\.html/);
});

test("each result leads to a match that is marked and in view", async (t) => {
  const { page, search } = await openSearch(t, { viewport: PHONE });
  // A name far down its section, another spelling, another form of a word, and a formula's digits.
  const addresses = [];
  for (const words of ["Sakaguchi", "colorblind", "guessings", "0.4939370904"]) {
    assert((await search(words)).length > 0, words);
    const results = page.locator("#mdbook-searchresults li");
    const links = results.filter({ hasText: words === "colorblind" ? /colourblind/ : /./ });
    addresses.push(await links.locator("a").first().evaluate((link) => link.href));
  }
  for (const address of addresses) {
    await page.goto(address);
    await page.waitForFunction(() =>
      [...document.querySelectorAll("main mark")].some((mark) => {
        const { top, bottom } = mark.getBoundingClientRect();
        return mark.checkVisibility() && top >= 0 && bottom <= innerHeight;
      }),
    );
  }
});

test("text after a claim is filed under its own section, which is listed once", async (t) => {
  const { page, search } = await openSearch(t);
  const results = await search("0.4939370904");
  const targets = results.map(({ target }) => target);
  assert.deepEqual(targets, [...new Set(targets)]);
  assert(targets.some((target) => !isManual(target)));
  for (const target of targets.filter((it) => !isManual(it))) {
    await page.goto(target);
    const text = await page.locator(":target").evaluate((heading) => {
      if (heading.closest(".claim")) return heading.closest(".claim").textContent;
      const headings = [...document.querySelectorAll("main :is(h1, h2, h3):not(.claim *)")];
      const range = new Range();
      range.selectNodeContents(document.querySelector("main"));
      range.setStartBefore(heading);
      const next = headings[headings.indexOf(heading) + 1];
      if (next) range.setEndBefore(next);
      return range.toString();
    });
    assert(text.includes("0.4939370904"), target);
    assert.doesNotMatch(target, /#recount-after-/);
  }
});

test("a match in a shut fold is shown, and other folds stay shut", async (t) => {
  const [file] = chaptersWith(/class="fold"[^]*class="fold"/);
  const { page: plain } = await open(t, file);
  const id = await plain.locator(".claim:has(.fold)").first().getAttribute("id");
  const { page } = await open(t, `${file}?highlight=notebook#claim-${id}`);
  await page.locator(`#${id} .fold mark`).first().waitFor();
  assert.equal(await page.locator(".fold[open]").count(), 1);
});

test("a highlight leaves a formula's letters and signs as they were", async (t) => {
  const formulas = async (query) => {
    const { page } = await open(t, `javelin/fair.html${query}`);
    assert.equal((await page.locator("main mark").count()) > 0, query !== "");
    return page.locator("main :is(mi, mo)").evaluateAll((all) => all.map((it) => it.innerHTML));
  };
  assert.deepEqual(await formulas("?highlight=c%20%2B"), await formulas(""));
});

test("teasers are prose even if the index comes before the theme's script", async (t) => {
  const { page } = await open(t, "index.html");
  await page.route(/theme\/search.*\.js$/, async (route) => {
    await page.locator("#mdbook-searchresults li").first().waitFor();
    await route.continue();
  });
  await page.goto(`${address("index.html")}?search=threshold`);
  const results = (await resultsOf(page)).filter(({ target }) => !isManual(target));
  assert(results.length > 0);
  for (const { text } of results) assert.doesNotMatch(text, NOT_PROSE);
  assert.match(page.url(), /\?search=threshold$/);
});
