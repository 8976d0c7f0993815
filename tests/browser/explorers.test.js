// Every explorer, by mouse and by keyboard, against the command line, without scripts and in print.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { PHONE, chaptersWith, open, recount } from "./book.js";
import { illegible, misplaced, occursIn } from "./faults.js";
import { LAPTOP, boxOf } from "./games.js";

const withExplorers = chaptersWith(/<figure[^>]* class="[^"]*\bexplorer\b/);

/** Opens a page, and the answers on it. */
async function openAnswered(t, file, options) {
  const opened = await open(t, file, options);
  for (const answer of await opened.page.locator(".answer > summary").all()) await answer.click();
  return opened;
}

/** What the explorer shows now. Exactly one frame must be visible, with a picture and words. */
async function shown(explorer) {
  const frames = await explorer.evaluate((figure) =>
    [...figure.querySelectorAll(".frame")]
      .filter((frame) => frame.checkVisibility())
      .map((frame) => ({
        picture:
          frame.querySelector("svg")?.checkVisibility() && frame.querySelector("svg").outerHTML,
        description: frame.querySelector(".description")?.textContent.trim(),
        readings: [...frame.querySelectorAll(".readings dd")].map((dd) => dd.textContent.trim()),
        command: frame.querySelector(".command code")?.textContent.trim(),
      })),
  );
  assert.equal(frames.length, 1, "the number of visible frames");
  const [frame] = frames;
  assert(frame.picture && frame.description, "a frame needs a picture and a description");
  return { ...frame, picture: createHash("sha256").update(frame.picture).digest("hex") };
}

async function slider(input) {
  const [min, max] = await input.evaluate(({ min, max }) => [Number(min), Number(max)]);
  return {
    size: max - min + 1,
    set: (index) => input.fill(String(min + index)),
    position: async () => Number(await input.inputValue()) - min,
    async clickEnd(last) {
      const { width, height } = await input.boundingBox();
      await input.click({ position: { x: last ? width - 2 : 2, y: height / 2 } });
    },
  };
}

async function choice(radios) {
  const size = await radios.count();
  // A theme may hide the button itself, and leave its label to be clicked.
  const click = async (index) => {
    const label = await radios.nth(index).evaluateHandle((radio) => radio.labels[0]);
    await label.click();
  };
  return {
    size,
    set: (index) => radios.nth(index).evaluate((radio) => radio.click()),
    position: () => radios.evaluateAll((all) => all.findIndex((radio) => radio.checked)),
    clickEnd: (last) => click(last ? size - 1 : 0),
  };
}

/** An explorer's sliders and choices, in order, behind one interface. */
async function controlsOf(explorer) {
  const controls = [];
  const groups = new Set();
  for (const input of await explorer.locator(".controls input").all()) {
    const { type, name } = await input.evaluate(({ type, name }) => ({ type, name }));
    if (type === "range") {
      controls.push(await slider(input));
    } else if (!groups.has(name)) {
      groups.add(name);
      controls.push(await choice(explorer.locator(`input[type=radio][name="${name}"]`)));
    }
  }
  assert(controls.length > 0, "an explorer needs a control");
  return controls;
}

/** Every frame, keyed by the positions of the controls, such as "2,0". */
async function everyFrame(explorer, [control, ...others], prefix = []) {
  if (!control) {
    assert.deepEqual(await illegible(explorer.page()), [], `at ${prefix}`);
    return [[prefix.join(), await shown(explorer)]];
  }
  const frames = [];
  for (let index = 0; index < control.size; index++) {
    await control.set(index);
    frames.push(...(await everyFrame(explorer, others, [...prefix, index])));
  }
  return frames;
}

const outputs = new Map();

/** The plain output of a command such as `cargo run -- battle 4 2`, which is run without a shell. */
function outputOf(command) {
  assert.match(command, /^cargo run -- /, "a newcomer has installed nothing");
  const args = command.split(/\s+/).slice(3);
  if (!outputs.has(command)) {
    outputs.set(command, execFileSync(recount, args, { encoding: "utf8", timeout: 60_000 }));
  }
  return outputs.get(command);
}

async function exercise(t, page, explorer) {
  const controls = await controlsOf(explorer);
  const setting = async () => (await Promise.all(controls.map((c) => c.position()))).join();
  const [firstSetting, firstFrame] = [await setting(), await shown(explorer)];
  const frames = new Map(await everyFrame(explorer, controls));
  const assertAt = async (control, index) => {
    assert.equal(await control.position(), index);
    assert.deepEqual(await shown(explorer), frames.get(await setting()));
  };

  await t.test("opens on the frame that its controls name", () => {
    assert.deepEqual(firstFrame, frames.get(firstSetting));
  });

  await t.test("every control changes the frame", () => {
    controls.forEach((_, which) => {
      const differs = ([key, frame]) =>
        JSON.stringify(frame) !== JSON.stringify(frames.get(key.split(",").with(which, 0).join()));
      assert([...frames].some(differs), `control ${which + 1} does nothing`);
    });
  });

  await t.test("by mouse", async () => {
    for (const control of controls) {
      for (const last of [false, true, false]) {
        await control.clickEnd(last);
        await assertAt(control, last ? control.size - 1 : 0);
      }
    }
  });

  await t.test("by keyboard", async () => {
    for (const control of controls) await control.set(0);
    // Leaving the first control backwards shows that Tab reaches it, and then each of the others.
    await explorer.locator(".controls input").first().focus();
    await page.keyboard.press("Shift+Tab");
    const url = page.url();
    for (const control of controls) {
      await page.keyboard.press("Tab");
      for (const [key, index] of [
        ["ArrowRight", 1],
        ["ArrowLeft", 0],
      ]) {
        await page.keyboard.press(key);
        await assertAt(control, index);
      }
    }
    assert.equal(page.url(), url, "an arrow key turned the page");
  });

  await t.test("its readings are those of its command", () => {
    for (const { command, readings } of frames.values()) {
      if (command === undefined) continue;
      const output = outputOf(command);
      for (const reading of readings) {
        assert(occursIn(reading, output), `"${reading}" is not printed by ${command}:\n${output}`);
      }
    }
  });
  return [...frames.values()].some(({ command, readings }) => command && readings.length > 0);
}

/** The frame of each explorer on a page, where none may show its controls. */
async function stills(page) {
  assert.equal(await page.locator("figure.explorer .controls:visible").count(), 0);
  return Promise.all((await page.locator("figure.explorer").all()).map(shown));
}

const comparedWithTheCommandLine = new Set();

for (const file of withExplorers) {
  test(`${file}: the explorers work`, async (t) => {
    const { page, faults } = await openAnswered(t, file, { viewport: PHONE });
    for (const [index, explorer] of (await page.locator("figure.explorer").all()).entries()) {
      await t.test(`explorer ${index + 1}`, async (t) => {
        if (await exercise(t, page, explorer)) comparedWithTheCommandLine.add(file.split("/")[0]);
      });
    }
    assert.deepEqual([...faults, ...(await misplaced(page))], []);

    await t.test("a small laptop shows the controls and what they change together", async () => {
      await page.setViewportSize(LAPTOP);
      for (const explorer of await page.locator("figure.explorer").all()) {
        const controls = await boxOf(explorer.locator(".controls"));
        const words = await boxOf(explorer.locator(".description"));
        assert(words.y + words.height - controls.y <= LAPTOP.height - 50, "it needs scrolling");
      }
      assert.deepEqual(await illegible(page), []);
    });
  });

  test(`${file}: the default frames stand in print and without scripts`, async (t) => {
    const { page } = await openAnswered(t, file);
    const explorers = await page.locator("figure.explorer").all();
    const defaults = await Promise.all(explorers.map(shown));
    for (const explorer of explorers) {
      const [control] = await controlsOf(explorer);
      await control.set(((await control.position()) + 1) % control.size);
    }
    // Emulating print changes the styles, but sends no event.
    await page.evaluate(() => window.dispatchEvent(new Event("beforeprint")));
    await page.emulateMedia({ media: "print" });
    assert.deepEqual(await stills(page), defaults);
    const plain = await openAnswered(t, file, { scripts: false });
    assert.deepEqual(await stills(plain.page), defaults);
  });
}

// The maze and the hats are compared with it in the tests of their games.
test("the battle and the javelin have explorers that were compared with the command line", () => {
  const puzzles = ["battle", "javelin"];
  assert.deepEqual(
    puzzles.filter((puzzle) => !comparedWithTheCommandLine.has(puzzle)),
    [],
  );
});
