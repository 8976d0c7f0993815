// What must hold of every game, and of the folds that keep the answers.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { PHONE, address, open } from "./book.js";
import { illegible, inaccessible, sidewaysScroll } from "./faults.js";
import { GAMES, LAPTOP, boxOf, finger, loadDice, openGame } from "./games.js";

const CONTROLS = ":is(button, input, [role=button], [role=slider]):not([aria-disabled=true])";

test("every game that has a script is in the book", () => {
  const folder = new URL("../../theme/play/", import.meta.url);
  const scripts = readdirSync(folder).map((file) => readFileSync(new URL(file, folder), "utf8"));
  const names = [...scripts.join("").matchAll(/Game\.each\(\s*"(\w+)"/g)].map((match) => match[1]);
  assert.deepEqual(Object.keys(GAMES).sort(), names.sort());
});

for (const name of Object.keys(GAMES)) {
  test(`the ${name} game`, async (t) => {
    const { page, game, status } = await openGame(t, name, { theme: "navy", viewport: PHONE });
    const url = page.url();
    await loadDice(page);
    // The rest of the page has tests of its own.
    await game.evaluate((it) => it.closest("main").replaceChildren(it.closest("[data-recount]")));

    await t.test("says what the keys do, and keeps the page and its own height", async () => {
      const said = new Set([await status()]);
      const { height } = await boxOf(game);
      await game.focus();
      for (let stops = await game.locator(CONTROLS).count(); stops > 0; stops--) {
        await page.keyboard.press("Tab");
        if ((await game.locator(":focus").count()) === 0) break;
        for (const key of ["Enter", "ArrowRight", "ArrowLeft"]) {
          await page.keyboard.press(key);
          said.add(await status());
          assert.equal((await boxOf(game)).height, height, await status());
        }
      }
      assert(said.size > 1 && (await game.getByRole("status").count()) > 0);
      assert.equal(page.url(), url);
    });

    await t.test("is still, if the reader asks for less motion", async () => {
      assert.equal(await game.evaluate((it) => it.getAnimations({ subtree: true }).length), 0);
    });

    await t.test("fits a phone, and is legible and accessible", async () => {
      assert((await boxOf(game)).height <= PHONE.height - 50, "it needs scrolling");
      for (const button of await game.locator("button").all()) {
        const { width, height } = await boxOf(button);
        assert(width >= 44 && height >= 44, `${await button.innerText()} is too small`);
      }
      const faults = [sidewaysScroll, illegible, inaccessible];
      for (const find of faults) assert.deepEqual(await find(page), []);
    });

    await t.test("fits a small laptop", async () => {
      await page.setViewportSize(LAPTOP);
      assert((await boxOf(game)).height <= LAPTOP.height - 50, "it needs scrolling");
    });

    await t.test("prints as its still picture", async () => {
      const still = page.locator(`.game.${name} + .picture svg`);
      assert.deepEqual([await game.isVisible(), await still.isVisible()], [true, false]);
      await page.emulateMedia({ media: "print" });
      assert.deepEqual([await game.isVisible(), await still.isVisible()], [false, true]);
    });
  });
}

test("a finger works the buttons that lie over a picture", async (t) => {
  const { page, button, status } = await openGame(t, "follow", { viewport: PHONE });
  await button("Go to prisoner 4").scrollIntoViewIfNeeded();
  const { x, y, width, height } = await boxOf(button("Go to prisoner 4"));
  const touch = await finger(page);
  await touch({ x: x + width / 2, y: y + height / 2 });
  await page.getByText("Prisoner 4 has heard").waitFor();
  assert.match(await status(), /his own hat is blue/);
});

for (const puzzle of ["battle", "maze", "hats", "javelin"]) {
  test(`without scripts, ${puzzle} has its picture, and its answer waits for a click`, async (t) => {
    const { page } = await open(t, `${puzzle}/puzzle.html`, { scripts: false });
    const hidden = page.locator(".answer figure").last();
    assert(await page.locator(".picture svg").first().isVisible());
    assert(!(await hidden.isVisible()));
    await page.locator(".answer > summary").click();
    assert(await hidden.isVisible());
  });
}

test("an answer opens for a link, a search or a printer, and for nothing else", async (t) => {
  const { page } = await open(t, "hats/puzzle.html");
  const isOpenAt = async (place) => {
    await page.goto(address("index.html"));
    await page.goto(address("/") + place);
    return page.locator(".answer").evaluate((answer) => answer.open);
  };
  assert(await isOpenAt("hats/puzzle.html#is-there-a-better-plan"));
  assert(await isOpenAt("maze/one-edge.html?highlight=round#can-you-make-your-own"));
  assert(!(await isOpenAt("maze/one-edge.html?highlight=through#can-you-make-your-own")));
  assert(!(await isOpenAt("hats/puzzle.html#can-you-name-your-own-hat")));
  const isOpenAfter = (event) =>
    page.locator(".answer").evaluate((answer, type) => {
      dispatchEvent(new Event(type));
      return answer.open;
    }, event);
  assert.deepEqual(
    [await isOpenAfter("beforeprint"), await isOpenAfter("afterprint")],
    [true, false],
  );
});
