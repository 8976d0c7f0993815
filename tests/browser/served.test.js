// The book served under a sub-path, as on GitHub Pages.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { test } from "node:test";
import { book, open, pages, html } from "./book.js";

const PREFIX = "/someone/puzzles/";
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript" };

/** Serves the book until test `t` ends, and returns its address. */
async function serve(t) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const file = path.join(book, pathname.slice(PREFIX.length) || "index.html");
    const body = pathname.startsWith(PREFIX) && (await readFile(file).catch(() => null));
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[path.extname(file)] ?? "" });
    response.end(body || "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}${PREFIX}`;
}

test("no page has an address that climbs out of the book", () => {
  const root = `http://localhost${PREFIX}`;
  const outside = pages.flatMap((file) =>
    [...html(file).matchAll(/<[a-z][^<>]* (?:href|src)="([^":]*)"/g)]
      .filter(([, address]) => !new URL(address, root + file).href.startsWith(root))
      .map(([, address]) => `${file}: ${address}`),
  );
  assert.deepEqual(outside, []);
});

test("the sidebar, ties, search and the maths font work under a sub-path", async (t) => {
  const root = await serve(t);
  const { page, faults } = await open(t, "", { root });
  await page.locator('#mdbook-sidebar a[href$="javelin/tower.html"]').click();
  await page.waitForURL(`${root}javelin/tower.html`);
  const fonts = await page.evaluate(async () =>
    (await document.fonts.load('1em "Latin Modern Math"')).map((font) => font.status),
  );
  assert.deepEqual(fonts, ["loaded"]);
  await page.locator("main > p a.tie").first().click();
  await page.locator(".results :has(> :target)").waitFor();

  await page.goto(`${root}javelin/fair.html?search=maze`);
  await page.locator('#mdbook-searchresults a[href*="maze/"]').first().click();
  await page.waitForURL(`${root}maze/**`);
  assert.deepEqual(faults, []);
});
