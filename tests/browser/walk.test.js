// The maze's pages as a reader uses them: walking, hints, the flood and the small maze.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE } from "./book.js";
import { LAPTOP, ask, boxOf, finger, openGame, stopClock } from "./games.js";

/**
 * Each colour's shortest route, as the command finds it.
 * @type {Record<string, {route: string, moves: number}>}
 */
const solved = ask("maze");

/** @type {Record<string, string>} */
const WAYS = { U: "Up", D: "Down", L: "Left", R: "Right" };
/** @type {Record<string, number[]>} */
const OFFSETS = { U: [0, -1], D: [0, 1], L: [-1, 0], R: [1, 0] };

/** Opens a maze, with ways to work and to read its walk. */
async function openWalk(t, options) {
  const {
    page,
    game: walk,
    table,
    button,
    status,
    score: count,
  } = await openGame(t, "walk", options);
  return {
    page,
    walk,
    table,
    button,
    status,
    count,
    /** @param {string} route */
    async type(route) {
      for (const letter of route) await page.keyboard.press(`Arrow${WAYS[letter]}`);
    },
    /**
     * Where on the screen the ring is, and each junction that a route leads to from there.
     * @param {string} route
     */
    async points(route) {
      await walk.locator("svg").evaluate((svg) => svg.scrollIntoView({ block: "center" }));
      const ring = await boxOf(walk.locator(".walker"));
      const pitch = (await boxOf(walk.locator("svg"))).width / 9;
      const points = [{ x: ring.x + ring.width / 2, y: ring.y + ring.height / 2 }];
      for (const [across, down] of [...route].map((letter) => OFFSETS[letter])) {
        const { x, y } = points[points.length - 1];
        points.push({ x: x + across * pitch, y: y + down * pitch });
      }
      return points;
    },
  };
}

/** @param {string} colour */
const best = (colour) =>
  new RegExp(`^${colour} has reached the finish in ${solved[colour].moves} moves! No route`, "i");

test("each colour walks its route by keys, and the page stays still", async (t) => {
  const { page, walk, button, status, count, type } = await openWalk(t);
  const url = page.url();
  for (const [colour, { route, moves }] of Object.entries(solved)) {
    await button(colour).click();
    assert.equal(await button(colour).getAttribute("aria-pressed"), "true");
    assert.equal(await count(), "Moves: 0");
    const box = await boxOf(walk);
    await type(route);
    assert.match(await status(), best(colour));
    assert.equal(await count(), `Moves: ${moves}`);
    assert.deepEqual(await boxOf(walk), box);
  }
  assert.equal(await walk.locator("button.done").count(), 3);
  assert.equal(page.url(), url, "an arrow key turned the page");
});

test("Tab reaches the walk and each of its buttons", async (t) => {
  const { page, walk, count, type } = await openWalk(t);
  await walk.focus();
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("Tab");
  await type("R");
  assert.equal(await count(), "Moves: 1");
  for (const button of await walk.locator("button").all()) {
    await page.keyboard.press("Tab");
    assert(await button.evaluate((element) => element === document.activeElement));
  }
});

test("the ring hides no edge's letter", async (t) => {
  const { walk, type } = await openWalk(t);
  await walk.focus();
  await type("R");
  const covered = await walk.locator("svg").evaluate((svg) => {
    const rim = /** @type {SVGCircleElement} */ (svg.querySelector(".rim"));
    const toRim = rim.getScreenCTM()?.inverse();
    return [...svg.querySelectorAll("text")].filter((letter) => {
      const { x, y, width, height } = letter.getBoundingClientRect();
      return [0.1, 0.5, 0.9].some((across) =>
        [0.25, 0.5, 0.75].some((down) => {
          const point = new DOMPoint(x + across * width, y + down * height);
          return rim.isPointInStroke(point.matrixTransform(toRim));
        }),
      );
    }).length;
  });
  assert.equal(covered, 0);
});

test("a refused move says why, and is not counted", async (t) => {
  const { button, status, count } = await openWalk(t);
  await button("Go down").click();
  assert.equal(await status(), "The way down is orange, and closed to blue.");
  await button("Go left").click();
  assert.equal(await status(), "No edge leads left from here.");
  assert.equal(await count(), "Moves: 0");
  await button("red").click();
  await button("Go down").click();
  assert.equal(await status(), "Red is in row 9, column 1: up is orange, right is orange.");
});

test("moves are undone, and each colour keeps its own", async (t) => {
  const { page, walk, button, status, count, type } = await openWalk(t);
  const trail = () => walk.locator(".trail").getAttribute("d");
  const [start, empty] = [await status(), await trail()];
  await button("Undo").click();
  assert.deepEqual([await status(), await count()], [start, "Moves: 0"]);
  await type("UD");
  assert.deepEqual([await trail(), await count()], [empty, "Moves: 0"], "a step back undoes");
  await type(solved.blue.route.slice(0, 2));
  const twoMoves = await trail();
  await type(solved.blue.route.slice(2, 4));
  await button("Undo").click();
  await page.keyboard.press("Backspace");
  assert.equal(await trail(), twoMoves);
  await button("yellow").click();
  await type("U");
  await button("Restart").click();
  assert.deepEqual([await trail(), await count()], [empty, "Moves: 0"]);
  await button("blue").click();
  assert.equal(await count(), "Moves: 2");
});

/** A walk to the finish that never steps straight back, and is longer than the shortest route. */
function detour({ start, finish }, { moves, route }) {
  const queue = [{ at: start, letters: "" }];
  for (const { at, from, letters } of queue) {
    if (at === finish && letters.length > route.length) return letters;
    if (at === finish) continue;
    for (const [way, to] of Object.entries(moves[at])) {
      if (to !== from) queue.push({ at: to, from: at, letters: letters + way[0].toUpperCase() });
    }
  }
}

test("a longer walk is told so, and ends at the finish", async (t) => {
  const { table, button, status, count, type } = await openWalk(t);
  const traveller = table.travellers.find((it) => detour(table, it));
  const route = detour(table, traveller);
  await button(traveller.name).click();
  await type(`${route}UDLR`);
  assert.match(await status(), /reached the finish .* There is a shorter route\.$/);
  assert.equal(await count(), `Moves: ${route.length}`);
});

test("a tap anywhere on an edge beside the ring is a move, and one on the ring is none", async (t) => {
  const { page, walk, button, count, points } = await openWalk(t, { viewport: PHONE, touch: true });
  for (const share of [0, 0.35, 0.45, 0.5, 0.55, 0.65]) {
    const [ring, next] = await points("R");
    await page.touchscreen.tap(ring.x + share * (next.x - ring.x), ring.y);
    if (share > 0) await walk.getByText("Moves: 1").waitFor();
    else assert.equal(await count(), "Moves: 0");
    await button("Restart").dispatchEvent("click");
  }
});

test("a finger taps one route and drags another", async (t) => {
  const { page, walk, button, status, points } = await openWalk(t, { viewport: PHONE });
  const touch = await finger(page);
  for (const point of await points(solved.blue.route)) await touch(point);
  await walk.locator(".game-status", { hasText: best("blue") }).waitFor({ timeout: 10_000 });
  await button("yellow").click();
  const path = await points(solved.yellow.route);
  const box = await boxOf(walk);
  await touch(...path);
  assert.match(await status(), best("yellow"));
  assert.deepEqual(await boxOf(walk), box, "the drag moved the page");
});

test("a mouse drags the ring, and lets go of it", async (t) => {
  const { page, status, count, points } = await openWalk(t);
  const [start, up, , right] = await points("UDR");
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await page.mouse.move(up.x, up.y, { steps: 20 });
  await page.mouse.up();
  await page.mouse.move(start.x, start.y);
  assert.equal(await count(), "Moves: 1");
  await page.mouse.click(start.x, start.y);
  await page.mouse.click(right.x, right.y);
  assert.equal(await count(), "Moves: 1");
  assert.match(await status(), /column 2/);
});

test("dragging the ring backwards takes the move back", async (t) => {
  const { page, count, points } = await openWalk(t);
  const [start, up] = await points("U");
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await page.mouse.move(up.x, up.y, { steps: 5 });
  assert.equal(await count(), "Moves: 1");
  await page.mouse.move(start.x, start.y, { steps: 5 });
  await page.mouse.up();
  assert.equal(await count(), "Moves: 0");
});

test("any arrow moves the ring before a click, and after picking a theme", async (t) => {
  const { page, walk, count, points, type } = await openWalk(t, { viewport: LAPTOP });
  const url = page.url();
  for (const letter of "UR") {
    await page.evaluate(() => document.activeElement.blur());
    await points("");
    const box = await boxOf(walk);
    await type(letter);
    assert.deepEqual([await count(), await boxOf(walk)], ["Moves: 1", box]);
    await page.keyboard.press("Backspace");
  }
  await page.locator("#mdbook-theme-toggle").click();
  await page.locator("#mdbook-theme-navy").click();
  await walk.locator(".walker").click();
  await type("R");
  assert.deepEqual([await count(), page.url()], ["Moves: 1", url]);
});

test("an arrow that is held down scrolls past the maze", async (t) => {
  const { page, walk } = await openWalk(t, { viewport: { width: 1280, height: 400 } });
  const { y, height } = await boxOf(walk);
  while ((await page.evaluate(() => scrollY)) < y + height) {
    await page.keyboard.down("ArrowDown");
    assert.equal(await walk.evaluate((it) => it.matches(":focus")), false);
  }
});

test("an arrow turns the page once the maze is out of sight", async (t) => {
  const { page, type } = await openWalk(t, { viewport: PHONE });
  await page.locator("main > p").last().scrollIntoViewIfNeeded();
  await type("R");
  await page.waitForURL(/routes\.html/);
});

test("the board briefly repeats a status that is off the screen", async (t) => {
  const viewport = { width: 1280, height: 400 };
  const { page, walk, button, table, type } = await openWalk(t, { theme: "navy", viewport });
  const notice = async () => {
    const [box, board] = [await boxOf(walk.locator(".notice")), await boxOf(walk.locator("svg"))];
    assert(box.y > board.y && box.y + box.height < board.y + board.height);
    const words = await walk.locator(".notice").innerText();
    await page.clock.runFor(3000);
    assert(!(await walk.locator(".notice").isVisible()));
    return words;
  };
  await stopClock(page);
  await walk.locator("svg").evaluate((svg) => svg.scrollIntoView({ block: "end" }));
  await type("D");
  assert.match(await notice(), /closed to blue/);
  assert(await walk.locator(".refusal circle").isVisible());
  await button("red").dispatchEvent("click");
  await type(solved.red.route);
  assert.match(await notice(), best("red"));
  const channels = table.travellers[2].fill.match(/\w\w/g).map((hex) => parseInt(hex, 16));
  const stroke = await walk.locator(".tread").evaluate((it) => getComputedStyle(it).stroke);
  assert.equal(stroke, `rgb(${channels.join(", ")})`);
});

test("two tabs keep each other's walks, and each its own traveller", async (t) => {
  const { page, button, count, type } = await openWalk(t);
  const other = await page.context().newPage();
  await other.goto(page.url());
  await button("red").click();
  await type(solved.red.route.slice(0, 5));
  await other.getByRole("button", { name: "Red", exact: true }).click();
  await other.getByText("Moves: 5").waitFor();
  await other.getByRole("button", { name: "Yellow" }).click();
  await other.keyboard.press(`Arrow${WAYS[solved.yellow.route[0]]}`);
  await page.reload();
  assert.equal(await button("red").getAttribute("aria-pressed"), "true");
  assert.equal(await count(), "Moves: 5");
  await button("yellow").click();
  assert.equal(await count(), "Moves: 1");
});

test("a stored walk is taken as far as it is legal", async (t) => {
  const { page, button, count } = await openWalk(t);
  await button("Go up").click();
  await page.evaluate(() => {
    const key = Object.keys(localStorage).find((it) => it.startsWith("recount-walks"));
    localStorage.setItem(key, '[["down", "toString", null, "right", "left", "up"], 7]');
  });
  await page.reload();
  assert.equal(await count(), "Moves: 1");
});

test("the hint fades the closed edges, and only Answer shows a route", async (t) => {
  const { page, walk, button, type } = await openWalk(t);
  const revealed = async () => {
    const text = await page.locator("main").innerText();
    const colours = Object.keys(solved).filter((colour) => text.includes(solved[colour].route));
    return [colours, await walk.locator(".route > g").count()];
  };
  const faded = () => walk.locator(".closed").evaluateAll((all) => all.map((g) => g.dataset.paint));
  assert.deepEqual(await faded(), []);
  await walk.getByRole("switch", { name: "Hint" }).click();
  assert.deepEqual(await faded(), ["black", "yellow", "red", "orange"]);
  await type("LLRUD");
  for (const [colour, { moves }] of Object.entries(solved)) {
    await button(colour).click();
    assert.deepEqual(await revealed(), [[], 0]);
    await button("Answer").click();
    assert.deepEqual(await revealed(), [[colour], moves - 1]);
  }
});

test("the small maze's answer is folded away, and solves it with nothing in the way", async (t) => {
  const options = { file: "maze/one-edge.html", viewport: PHONE };
  const { page, walk, button, status, points, type } = await openWalk(t, options);
  const answer = page.locator("details.answer");
  assert(!(await answer.locator("p").first().isVisible()));
  await answer.locator("summary").first().click();
  const [, colour] = (await answer.innerText()).match(/Only (\w+) gets through/) ?? [];
  const caption = await answer.locator("figcaption").innerText();
  const [, route] = caption.match(/ is ([UDLR]+)\./) ?? [];
  await button(colour).click();
  await points("");
  await type(route);
  assert.match(await status(), /No route is shorter/);
  assert(!(await walk.locator(".notice").isVisible()));
});
