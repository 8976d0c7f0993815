// Robot Javelin's games, held to the library's simulation and to its exact model.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, open } from "./book.js";
import { GAMES, ask, boxOf, finger, loadDice, openGame, stopClock } from "./games.js";

const LETTERS = ["h", "d", "l", "u"];

/** What the square should say of these four numbers. */
function reading([h, d, l, u]) {
  const { chance } = ask("javelin", "--threshold", h, "--leak", d, "--low", l, "--high", u);
  return (text) => assert(Math.abs(text.match(/[\d.]+(?=%)/) - 100 * chance) < 0.00501, text);
}

test("each contest ends as the library's does, against the puzzle's Spears", async (t) => {
  const { page, game, table, button, status, score } = await openGame(t, "contest");
  const { leak, low, high } = ask("javelin");
  assert.deepEqual([table.d, table.l, table.u], [leak.value, low.value, high.value]);
  const stories = new Set();
  for (const { throws, keeps, won } of table.replays) {
    await loadDice(page, throws);
    await button("Throw$").dispatchEvent("click");
    assert.match(await status(), RegExp(`You threw ${throws[0].toFixed(3)}`));
    await button(keeps ? "Keep" : "Throw again").dispatchEvent("click");
    const heard = throws[0] < leak.value ? "below" : "above";
    assert.match(await status(), RegExp(`heard “${heard}”.* You ${won ? "win" : "lose"}`));
    stories.add((await status()).replace(/[\d.]+|You.*/g, ""));
  }
  assert.equal(stories.size, 4, "Spears should keep, and throw again, on hearing each word");
  const wins = table.replays.filter(({ won }) => won).length;
  assert.match(await score(), RegExp(`^You ${wins}, Spears ${table.replays.length - wins} `));

  await t.test("the history shows each threshold, and lasts until it is reset", async () => {
    await page.reload();
    const strips = await game.locator(".throws").evaluateAll((all) =>
      all.map((strip) =>
        [...strip.children].map((mark) => ({
          distance: mark.cx.baseVal.value / 390,
          isDisc: mark.matches(".disc"),
        })),
      ),
    );
    [leak, low, high].forEach(({ value }, strip) => {
      for (const { distance, isDisc } of strips[strip]) assert.equal(isDisc, distance > value);
    });
    const [ours, onBelow, onAbove] = strips.map((marks) => marks.length);
    assert.deepEqual([ours, onBelow + onAbove], [table.replays.length, table.replays.length]);
    assert.match(await game.locator(".game-unseen").textContent(), /“below” up to 0\.\d+, “above”/);
    await button("Reset").click();
    assert.equal(await game.locator(".throws > *").count(), 0);
    assert.equal(await score(), "You 0, Spears 0");
  });

  await t.test("a narrow loss is told in enough digits", async () => {
    await loadDice(page, [0.70001, 0, 0.70004, 0]);
    await button("Throw$").click();
    await button("Keep").click();
    assert.match(await status(), /You lose, 0\.70001 to 0\.70004\./);
  });

  await t.test("the labels of the shortest throws keep clear of the names", async () => {
    await loadDice(page, [0.001, 0.002, 0.001, 0.003]);
    await button("Throw$").click();
    await button("Throw again").click();
    for (const lane of await game.locator(".lane").all()) {
      const name = await boxOf(lane.locator("> text").first());
      const label = await boxOf(lane.locator(".throw text").last());
      assert(label.x > name.x + name.width);
    }
  });
});

test("a hasty reader loses no contest from the score, and Enter alone plays on", async (t) => {
  const { page, button, score } = await openGame(t, "contest", { moving: true });
  await stopClock(page);
  await loadDice(page, [0.9, 0, 0.8, 0, 0.1, 0, 0.8, 0]);
  await button("Throw$").focus();
  for (let press = 0; press < 4; press++) await page.keyboard.press("Enter");
  await page.clock.runFor(60_000);
  assert.match(await score(), /^You 1, Spears 1 /);
});

test("the square gives the model's chance, in every order and with ties", async (t) => {
  const { game, score } = await openGame(t, "square");
  const orders = (rest) =>
    rest.length
      ? rest.flatMap((it, i) => orders(rest.toSpliced(i, 1)).map((o) => [it, ...o]))
      : [[]];
  for (const tenths of [...orders([1, 4, 6, 9]), [5, 5, 5, 5], [10, 0, 0, 10]]) {
    await game.getByRole("slider").evaluateAll((handles, steps) => {
      handles.forEach((handle, i) => {
        for (const key of ["Home", ...Array(steps[i]).fill("PageUp")]) {
          handle.dispatchEvent(new KeyboardEvent("keydown", { key }));
        }
      });
    }, tenths);
    reading(tenths.map((it) => it / 10))(await score());
  }
});

test("the square's shading averages to its chance", async (t) => {
  const { game, score } = await openGame(t, "square");
  const average = await game.locator(".regions > rect").evaluateAll((regions) => {
    /** How far a point is from Spears' colour to Java-lin's. */
    const shade = (region, x, y) => {
      const gradient = document.getElementById(region.style.fill.match(/#([\w-]+)/)?.[1]);
      if (!gradient) return 0.5;
      const [dx, dy] = [gradient.x2.baseVal.value, gradient.y2.baseVal.value];
      const [from, , to] = [...gradient.children].map((stop) => stop.offset.baseVal);
      const along = ((x * dx + y * dy) / (dx * dx + dy * dy) - from) / (to - from);
      return Math.min(Math.max(along, 0), 1);
    };
    let sum = 0;
    for (const region of regions) {
      const { x, y, width, height } = region.getBBox();
      for (let i = x + 0.5; i < x + width; i++) {
        for (let j = y + 0.5; j < y + height; j++) sum += shade(region, i, j);
      }
    }
    return sum / 380 ** 2;
  });
  assert(Math.abs((await score()).match(/[\d.]+(?=%)/) - 100 * average) < 0.02, `${average}`);
});

test("a finger drags each threshold, and the page stays still", async (t) => {
  const { page, game, status, score } = await openGame(t, "square", { viewport: PHONE });
  await game.evaluate((panel) => panel.scrollIntoView({ block: "center" }));
  const [touch, square] = [await finger(page), await boxOf(game.locator(".border"))];
  const values = [0.8, 0.2, 0.6, 0.4];
  for (const [index, letter] of LETTERS.entries()) {
    const { x, y, width, height } = await boxOf(game.locator(`.handle.${letter}`));
    const start = { x: x + width / 2, y: y + height / 2 };
    const [across, up] = [square.width * values[index], square.height * (1 - values[index])];
    await touch(start, {
      ...start,
      ...(index < 2 ? { x: square.x + across } : { y: square.y + up }),
    });
  }
  assert.deepEqual((await status()).match(/[\d.]+/g).map(Number), values);
  reading(values)(await score());
  assert.deepEqual(await boxOf(game.locator(".border")), square);
});

test("two handles that meet at a corner can each be taken, and Reset brings all back", async (t) => {
  const { page, game, button, status } = await openGame(t, "square", { viewport: PHONE });
  const start = await status();
  await game.evaluate((panel) => panel.scrollIntoView({ block: "center" }));
  const touch = await finger(page);
  const middle = async (part) => {
    const { x, y, width, height } = await boxOf(game.locator(part));
    return { x: x + width / 2, y: y + height / 2 };
  };
  const corners = [
    { h: "Home", l: "End" },
    { h: "End", u: "End" },
    { d: "Home", l: "Home" },
    { d: "End", u: "Home" },
  ];
  for (const corner of corners) {
    for (const taken of Object.keys(corner)) {
      for (const [letter, key] of Object.entries(corner)) {
        await game.locator(`.handle.${letter}`).dispatchEvent("keydown", { key });
      }
      await touch(await middle(`.handle.${taken}`), await middle(".border"));
      assert.match(await status(), RegExp(`${taken} = 0\\.50`));
    }
  }
  await button("Reset").click();
  assert.equal(await status(), start);
});

test("the square is in the open, before any fold", async (t) => {
  const { page } = await open(t, GAMES.square);
  assert(await page.locator(".game.square").isVisible());
});
