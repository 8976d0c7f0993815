// The Night King's games, held to the library.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, chaptersWith, open } from "./book.js";
import { ask, loadDice, openGame, stopClock } from "./games.js";

const percent = (chance) => `${(100 * chance).toFixed(1)}%`;

test("a battle goes as the library's do, duel by duel and soldier by soldier", async (t) => {
  const { page, game, table, button, status } = await openGame(t, "field", { moving: true });
  await stopClock(page);
  await game.getByRole("slider").fill(String(table.frontier));
  const outcomes = new Set();
  for (const replay of table.replays) {
    const tosses = replay.slice(1).map(([living], duel) => (living === replay[duel][0] ? 0 : 0.9));
    await loadDice(page, tosses);
    // Each toss finds the field as the last duel left it.
    await game.evaluate((panel) => {
      const toss = Math.random;
      const count = (side) => panel.querySelectorAll(`.soldier.${side}:not(.fallen)`).length;
      window.seen = [];
      window.look = () => window.seen.push([count("living"), count("dead")]);
      Math.random = () => window.look() && toss();
    });
    await button("Watch").dispatchEvent("click");
    await page.clock.runFor(60_000);
    assert.deepEqual(await page.evaluate(() => window.look() && window.seen), replay);
    const winner = replay.at(-1)[0] > 0 ? "living" : "dead";
    assert.match(await status(), RegExp(`^The ${winner} win after ${tosses.length} duels`));
    outcomes.add(winner);
  }
  assert.equal(outcomes.size, 2);
});

test("a thousand battles close in on the library's chance", async (t) => {
  const { page, game, button, status } = await openGame(t, "field");
  await loadDice(page);
  for (const living of [1, 40, 250]) {
    await game.getByRole("slider").fill(String(living));
    assert.equal(await game.locator(".tally, .exact").count(), 0);
    await button("Fight").click();
    const { chance } = ask("battle", living, 10);
    const [, wins, exact] = (await status()).match(/won (\d+) of 1,000 .* is (.*)\.$/);
    assert.equal(exact, percent(chance));
    // By Hoeffding's inequality, fair dice miss by more than this once in a thousand seeds.
    assert(Math.abs(wins / 1000 - chance) < 0.062, await status());
  }
});

test("only the army that the reader names is judged, and another may be named", async (t) => {
  const { page, game, button } = await openGame(t, "field");
  const verdict = page.locator("[data-guess]");
  await button("Watch").click();
  assert.equal(await verdict.textContent(), "");
  for (const living of ["200", "50"]) {
    await game.getByRole("slider").fill(living);
    await button("Make this my guess").click();
    assert.match(await verdict.textContent(), RegExp(`army of ${living},`));
  }
  await game.getByRole("slider").fill("120");
  await button("Fight").click();
  await page.reload();
  assert.equal(await game.getByRole("slider").inputValue(), "50");
  assert(!(await verdict.isVisible()));
  await page.locator(".answer > summary").click();
  const chance = percent(ask("battle", 50, 10).chance);
  const short = ask("frontier", 10)[0].living - 50;
  assert.match(await verdict.innerText(), RegExp(`army of 50,.* ${chance}.* ${short} too few`));
});

test("each cell of the heat map has its number, the mean of the two that follow it", async (t) => {
  const [file] = chaptersWith(/class="middle on-dark"/).filter((it) => it.startsWith("battle"));
  const { page } = await open(t, file, { viewport: PHONE });
  const cells = await page.locator(".chart :is(.on-dark, .on-light)").evaluateAll((texts) =>
    texts.map((text) => ({
      x: Number(text.getAttribute("x")),
      y: Number(text.getAttribute("y")),
      chance: Number(text.textContent),
    })),
  );
  const columns = [...new Set(cells.map(({ x }) => x))].sort((a, b) => a - b);
  const rows = [...new Set(cells.map(({ y }) => y))].sort((a, b) => b - a);
  const chance = (living, dead) =>
    cells.find(({ x, y }) => x === columns[living] && y === rows[dead]).chance;
  assert(columns.length > 2 && rows.length > 2);
  for (let living = 1; living < columns.length; living++) {
    for (let dead = 1; dead < rows.length - 1; dead++) {
      const mean = (chance(living, dead - 1) + chance(living - 1, dead + 1)) / 2;
      // Each of the three is rounded to two places.
      assert(Math.abs(chance(living, dead) - mean) <= 0.01, `${living} against ${dead}`);
    }
  }
});

test("the mirror draws the living in their colour on the field", async (t) => {
  const colour = (part) => part.first().evaluate((it) => getComputedStyle(it).color);
  const field = await openGame(t, "field");
  const living = await colour(field.game.locator(".soldier.living"));
  const { page } = await openGame(t, "mirror");
  const strokes = await page
    .locator("polyline.lead")
    .evaluateAll((walks) => walks.map((walk) => getComputedStyle(walk).stroke));
  assert.deepEqual(strokes, [living, living]);
});

test("each of the three battles has a chart to itself", async (t) => {
  const { page } = await open(t, "battle/puzzle.html#what-does-a-big-one-look-like");
  const explorer = page.locator(".explorer").first();
  const stories = new Set();
  for (const battle of await explorer.getByRole("radio").all()) {
    await battle.check();
    assert.equal(await explorer.locator(".legend li").count(), 2);
    stories.add(await explorer.locator(".description").innerText());
  }
  assert.equal(stories.size, 3);
});

test("the mirror starts as the library draws it, and its walks give the chance", async (t) => {
  const { page, game, table } = await openGame(t, "mirror");
  for (const line of ["lead", "image"]) {
    const [live, still] = await page
      .locator(`polyline.${line}`)
      .evaluateAll((all) => all.map(({ points }) => [...points].map(({ x, y }) => [x, y])));
    assert.deepEqual(live, still);
  }
  // A Gray code reaches every walk, by one flip at a time.
  const said = await game.evaluate((panel, tosses) => {
    const buttons = panel.querySelectorAll(".game-column");
    return Array.from({ length: 2 ** tosses }, (_, walk) => {
      if (walk) buttons[Math.log2(walk & -walk)].dispatchEvent(new Event("click"));
      return panel.querySelector(".game-status").textContent;
    });
  }, table.wins.length);
  const count = (words) => said.filter((it) => it.includes(words)).length;
  const { chance } = ask("battle", (table.wins.length + 1 - table.dead) / 2, table.dead);
  assert.equal(count("the living win"), Math.round(chance * said.length));
  assert.equal(2 * count("ends above"), count("the living win"));
});
