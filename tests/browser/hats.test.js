// The games with hats, held to the library's referee.
import assert from "node:assert/strict";
import { test } from "node:test";
import { chaptersWith, open } from "./book.js";
import { ask, loadDice, openGame, stopClock } from "./games.js";

const DEALS = ["RBBBRRBRRB", "BRRBRBBBRB", "RRRRRRRRRB"];

const dice = (deal) => [...deal].map((hat) => (hat === "B" ? 0 : 0.9));
const number = (fraction) =>
  fraction
    .split("/")
    .map(Number)
    .reduce((top, bottom) => top / bottom);

/** The hats, the words and the fates (+ or x) that are drawn, with a dot for each that is not. */
function drawn(game) {
  return game.locator(".prisoner").evaluateAll((all) => {
    const letters = (part) => all.map((it) => it.querySelector(part)?.textContent ?? ".").join("");
    const fate = (it) => (it.querySelector(".lived") ? "+" : it.querySelector(".died") ? "x" : ".");
    return [letters(".hat"), letters(".word"), all.map(fate).join("")];
  });
}

/** The same for the referee's round. */
function refereed(plan, deal) {
  const { guesses, chances } = ask("hats", "--plan", plan, "--deal", deal);
  return [deal, guesses, chances.map((chance) => (chance === "1" ? "+" : "x")).join("")];
}

test("a reader in the line sees only his view, and then the referee's round", async (t) => {
  const { page, game, button, status, score } = await openGame(t, "stand");
  for (const [label, plan] of Object.entries({ "A simple": "pairs", "A clever": "parity" })) {
    await button(label).click();
    for (const deal of DEALS) {
      const [, words, fates] = refereed(plan, deal);
      await loadDice(page, dice(deal));
      await button("Stand in place 4").click();
      const heard = [words, fates].map((row) => row.slice(0, 3).padEnd(10, "."));
      assert.deepEqual(await drawn(game), [`????${deal.slice(4)}`, ...heard]);
      const told = await game.locator(".game-unseen").textContent();
      const initials = told.match(/blue|red/g).map((colour) => colour[0].toUpperCase());
      assert.equal(initials.join(""), words.slice(0, 3) + deal.slice(4));
      await button(words[3] === "B" ? "“Blue" : "“Red").click();
      assert.deepEqual(await drawn(game), [deal, words, fates]);
    }
    assert.equal(await score(), "Lived: 3 of 3");
  }
  await loadDice(page, dice(DEALS[0]));
  await button("Stand in place 4").click();
  await button("“Red").click();
  assert.match(await status(), /blue: lightning strikes\. The plan would have had you say “blue”/);
  assert.deepEqual([(await drawn(game))[2].slice(3), await score()], ["x......", "Lived: 3 of 4"]);
});

test("a reader is dealt only places where the plan saves him, unless he asks", async (t) => {
  const { page, game, button, status } = await openGame(t, "stand");
  await loadDice(page);
  const places = new Set();
  for (let round = 0; round < 12; round++) {
    places.add(Number((await status()).match(/prisoner (\d+)\. What colour/)[1]));
    // The second of a pair repeats his helper's word.
    const word = (await drawn(game))[1].replaceAll(".", "").at(-1);
    await button(word === "B" ? "“Blue" : "“Red").dispatchEvent("click");
    assert.match(await status(), /you live/);
    await button("Next round").dispatchEvent("click");
  }
  assert(places.size > 2 && [...places].every((place) => place % 2 === 0), `${[...places]}`);
  await button("A clever").click();
  await button("Stand in place 3").click();
  assert.match(await status(), /prisoner 3\. What colour/);
  await button("A simple").click();
  assert.match(await status(), /prisoner 4\. What colour/);
  await button("Stand in place 3").click();
  assert.match(await status(), /the plan cannot save you/);
});

test("dark glasses are dark on a dark page", async (t) => {
  const { page } = await open(t, chaptersWith(/class="glasses"/)[0], { theme: "navy" });
  const glasses = page.locator(".glasses").first();
  const { fill, stroke } = await glasses.evaluate((it) => {
    const { fill, stroke } = getComputedStyle(it);
    return { fill, stroke };
  });
  assert.equal(fill, "rgb(0, 0, 0)");
  assert(![fill, "none"].includes(stroke), "they need a rim to be seen");
});

test("Next follows the referee's round, and lights the blues that are counted", async (t) => {
  const { page, game, button, status } = await openGame(t, "follow");
  for (const deal of DEALS.slice(0, 2)) {
    const round = refereed("parity", deal);
    await loadDice(page, dice(deal));
    await button("New hats").click();
    for (let place = 0; place < deal.length; place++) {
      const counted = round[1].slice(1, place) + deal.slice(place + 1);
      const lit = await game.locator(".lit").allTextContents();
      assert.equal(lit.join(""), counted.replaceAll("R", ""));
      const [, heard = 0, seen] = (await status()).match(/(?:heard (\d).*)?sees (\d)/);
      assert.equal(Number(heard) + Number(seen), lit.length);
      await page.keyboard.press("ArrowRight");
    }
    assert.deepEqual(await drawn(game), round);
  }
});

test("Play goes down the line until it is paused", async (t) => {
  const { page, button, status } = await openGame(t, "follow");
  await stopClock(page);
  await button("Play").dispatchEvent("click");
  await page.clock.runFor(3000);
  await button("Pause").dispatchEvent("click");
  await page.clock.runFor(60_000);
  assert.match(await status(), /Prisoner 3 /);
  await button("Play").dispatchEvent("click");
  await page.clock.runFor(60_000);
  assert.match(await status(), /^The hats come off/);
  assert(await button("Play").isVisible());
});

test("the wizard is told the referee's score, and when no deal is worse", async (t) => {
  const { game, button, status, score } = await openGame(t, "wizard");
  for (const plan of ["pairs", "parity", "coin"]) {
    await button(plan).click();
    assert.doesNotMatch(
      (await button(plan).getAttribute("class")) ?? "",
      /done/,
      "a tick is earned",
    );
    const worst = ask("hats", "--prisoners", 6, "--plan", plan, "--wizard", "listening");
    for (const hat of [1, 3]) {
      await button(`Change hat ${hat}`).click();
      const [deal] = await drawn(game);
      const { survivors } = ask("hats", "--plan", plan, "--deal", deal);
      assert.equal(await score(), `Survivors: ${survivors}`);
      assert.equal(/more harm/.test(await status()), survivors !== worst.survivors);
      if (plan !== "coin") assert.deepEqual(await drawn(game), refereed(plan, deal));
    }
  }
  assert.equal(await game.locator("button.done").count(), 3);
});

test("the slider gives the referee's score for each tremble", async (t) => {
  const { game, table, button, status } = await openGame(t, "tremble");
  assert.deepEqual(await game.locator(".curve-name").allTextContents(), ["Even deal", "Odd deal"]);
  const last = table.plans.length - 1;
  for (const [step, than] of Object.entries({ 0: "the same", 10: "more", [last]: "less" })) {
    await game.getByRole("slider").fill(step);
    await button("Change hat 2").click();
    const plan = ["--plan", "trembling", "--tremble", table.plans[step].name];
    const { survivors, chances } = ask("hats", ...plan, "--deal", (await drawn(game))[0]);
    assert.match(await status(), RegExp(`leaves ${number(survivors)} alive.* is ${than} `));
    const worst = ask("hats", ...plan, "--prisoners", table.deal.length, "--wizard", "listening");
    const gain = (await game.locator(".reading").textContent()).replace("−", "-");
    assert(Math.abs(gain - (number(worst.survivors) - table.parity)) < 1e-6, gain);
    if (than === "more") {
      const { height } = await game
        .locator(".gain-bar")
        .nth(step - 1)
        .boundingBox();
      assert(height > 20, "the gain cannot be seen");
    }
    const unsure = chances.map(number).filter((chance) => !Number.isInteger(chance));
    assert.deepEqual(
      await game.locator(".odds text").allTextContents(),
      unsure.map((chance) => `${Math.round(100 * chance)}%`),
    );
  }
});
