// Ways to open a game, to load its dice, and to ask the library what should have happened.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chapters, html, open, recount } from "./book.js";

/**
 * @import { Locator, Page } from "playwright-core"
 * @typedef {{x: number, y: number}} Point
 */

/** What a small laptop's browser leaves for the page. */
export const LAPTOP = { width: 1280, height: 650 };

/** The page of each game. If it has several, a puzzle's first page is the one. */
export const GAMES = {};
for (const file of chapters) {
  for (const name of html(file).match(/(?<=data-game=")\w+/g) ?? []) {
    if (!GAMES[name] || file.endsWith("puzzle.html")) GAMES[name] = file;
  }
}

/** What the command says, given these arguments. */
export function ask(...words) {
  const args = [...words.map(String), "--json"];
  return JSON.parse(execFileSync(recount, args, { encoding: "utf8", timeout: 60_000 }));
}

/** Opens a game, and any fold around it. Its scenes end at once, unless `moving` is set. */
export async function openGame(t, name, { file = GAMES[name], moving, ...options } = {}) {
  const { page, faults } = await open(t, file, options);
  t.after(() => assert.deepEqual(faults, []));
  if (!moving) await page.emulateMedia({ reducedMotion: "reduce" });
  const game = page.locator(`.game.${name}`);
  await game.evaluate((panel) => panel.closest("details")?.setAttribute("open", ""));
  const holder = page.locator(`.picture [data-game="${name}"]`);
  return {
    page,
    game,
    table: JSON.parse(await holder.getAttribute("data-table")),
    button: (label) => game.getByRole("button", { name: new RegExp(`^${label}`, "i") }).first(),
    status: () => game.locator(".game-status").innerText(),
    score: () => game.locator(".game-score").innerText(),
  };
}

/** Makes these the page's next random numbers. After them come those of a seeded generator. */
export function loadDice(page, numbers = []) {
  return page.evaluate((queue) => {
    let state = 1;
    Math.random = () => queue.shift() ?? (state = (state * 48271) % 2147483647) / 2147483647;
  }, numbers);
}

/** Stops the page's clock, so that a scene goes on only when the test runs the clock. */
export async function stopClock(page) {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
}

/**
 * Where something that must be visible is on the screen.
 * @param {Locator} locator
 */
export async function boxOf(locator) {
  return (await locator.boundingBox()) ?? assert.fail(`${locator} is not visible`);
}

/**
 * A function that puts a finger down, draws it through some points and lifts it.
 * @param {Page} page
 * @returns {Promise<(...points: Point[]) => Promise<void>>}
 */
export async function finger(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setTouchEmulationEnabled", { enabled: true });
  /** @type {(type: "touchStart" | "touchMove" | "touchEnd", ...points: Point[]) => unknown} */
  const send = (type, ...touchPoints) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints });
  return async (first, ...others) => {
    await send("touchStart", first);
    for (const point of others) await send("touchMove", point);
    await send("touchEnd");
  };
}
