// The built book, the binary that built it, and a browser to open it in.
//
// BOOK and RECOUNT override target/book and target/debug/recount, and CHROMIUM and FIREFOX override
// the browsers on the PATH.
import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import path from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const target = fileURLToPath(new URL("../../target", import.meta.url));
export const book = path.resolve(process.env.BOOK ?? path.join(target, "book"));
export const recount = path.resolve(process.env.RECOUNT ?? path.join(target, "debug", "recount"));

export const DESKTOP = { width: 1200, height: 900 };
export const PHONE = { width: 375, height: 700 };

assert(existsSync(path.join(book, "index.html")), `no book in ${book}: run \`cargo run\` first`);

/** Every HTML file of the book, as a path within it. */
export const files = readdirSync(book, { recursive: true })
  .filter((file) => file.endsWith(".html"))
  .map((file) => file.replaceAll(path.sep, "/"))
  .sort();

export const html = (file) => readFileSync(path.join(book, file), "utf8");

const isRedirect = (file) => /<meta http-equiv="refresh"/.test(html(file));

/** What a reader opens from disk: 404.html needs a server, and toc.html is part of the sidebar. */
export const pages = files.filter(
  (file) => !["404.html", "toc.html"].includes(file) && !isRedirect(file),
);

/** The pages without print.html, which repeats them all. */
export const chapters = pages.filter((file) => file !== "print.html");

export const address = (file) => pathToFileURL(path.join(book, file)).href;

/** Every claim's id, and the chapter that holds it. */
export const claims = chapters.flatMap((file) =>
  [...html(file).matchAll(/<section [^>]*>/g)]
    .filter(([tag]) => /class="([^"]* )?claim[ "]/.test(tag))
    .map(([tag]) => ({ file, id: tag.match(/ id="([^"]+)"/)[1] })),
);

/** The chapters whose HTML matches. There must be one, or a test of them would test nothing. */
export function chaptersWith(pattern) {
  const found = chapters.filter((file) => pattern.test(html(file)));
  assert(found.length > 0, `no chapter matches ${pattern}`);
  return found;
}

/** The program that an environment variable names, or else the first of these on the PATH. */
export function findProgram(variable, names) {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const found = names
    .flatMap((name) => folders.map((folder) => path.join(folder, name)))
    .find(existsSync);
  return process.env[variable] ?? found ?? assert.fail(`install ${names[0]}, or set ${variable}`);
}

/** The shell has no window to draw, and so opens a page in a fraction of the time. */
const CHROMIUMS = ["chromium-headless-shell", "chromium", "chromium-browser"];

let browser;
after(async () => (await browser)?.close());

/**
 * Opens a page of the book until test `t` ends, from disk or from the address `root`. `faults`
 * grows with each console error, uncaught exception and request for anything outside the book. No
 * such request leaves the browser.
 */
export async function open(t, file, options = {}) {
  const { theme = "light", viewport = DESKTOP, scripts = true, root = address("/") } = options;
  browser ??= chromium.launch({
    executablePath: findProgram("CHROMIUM", CHROMIUMS),
    args: ["--disable-gpu", "--disable-quic"],
  });
  const settings = { viewport, javaScriptEnabled: scripts, hasTouch: options.touch };
  const context = await (await browser).newContext(settings);
  t.after(() => context.close());
  context.setDefaultTimeout(60_000);
  const isOutside = (url) => ![root, "data:"].some((prefix) => url.startsWith(prefix));
  await context.route(/^https?:/, (route) =>
    isOutside(route.request().url()) ? route.abort() : route.continue(),
  );
  await context.addInitScript((name) => {
    // If storage is touched this early in a page on disk, Chromium may lose it all on a reload.
    if (name !== "light") localStorage.setItem("mdbook-theme", name);
    window.print = () => {};
  }, theme);

  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(`uncaught: ${error.message}`));
  page.on("console", (message) => {
    if (message.type() === "error")
      faults.push(`console: ${message.text()} ${message.location().url}`);
  });
  page.on("request", (request) => {
    if (isOutside(request.url())) faults.push(`outside request: ${request.url()}`);
  });
  await page.goto(root + file);
  if (scripts) await page.evaluate(() => document.fonts.ready);
  return { page, faults };
}

/** The opening page, at phone width unless told otherwise, with its text replaced. */
export async function planted(t, markup, options = { viewport: PHONE }) {
  const opened = await open(t, "index.html", options);
  await opened.page.locator("main").evaluate(async (main, text) => {
    main.innerHTML = text;
    main.getBoundingClientRect();
    await document.fonts.ready;
  }, markup);
  return opened;
}
