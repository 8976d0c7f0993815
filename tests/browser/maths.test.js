// Maths that Chromium draws wrongly without the theme's help, judged by its pixels.
import assert from "node:assert/strict";
import { test } from "node:test";
import { planted } from "./book.js";

/** A formula as drawn in a paragraph: rows of pixels, each true where there is ink. */
async function ink(t, mathml) {
  const { page } = await planted(t, `<p><math data-recount>${mathml}</math></p>`);
  const png = await page.locator("math").first().screenshot();
  return page.evaluate(async (base64) => {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${base64}` });
    await image.decode();
    const { width, height } = image;
    const canvas = new OffscreenCanvas(width, height).getContext("2d");
    canvas.drawImage(image, 0, 0);
    const { data } = canvas.getImageData(0, 0, width, height);
    return Array.from({ length: height }, (_, y) =>
      Array.from({ length: width }, (_, x) => data[4 * (y * width + x) + 1] < 200),
    );
  }, png.toString("base64"));
}

test("there is clear space under the bar of a root", async (t) => {
  const rows = await ink(t, "<msqrt><mi>n</mi></msqrt>");
  const overTheLetter = rows.map((row) => (row.slice(-8).includes(true) ? "#" : " ")).join("");
  assert.match(overTheLetter, /#+ {2,}#+/);
});

test("a stroke and a box are drawn", async (t) => {
  const blank = '<mspace width="20px" height="20px"></mspace>';
  const stroke = '<mrow class="menclose-updiagonalstrike"></mrow>';
  const struck = await ink(t, `<menclose notation="updiagonalstrike">${blank}${stroke}</menclose>`);
  const [high, low] = [struck.at(5), struck.at(-6)].map((row) => row.indexOf(true));
  assert(low >= 0 && high > low, "the stroke must rise to the right");
  const boxed = await ink(t, `<mrow class="boxed">${blank}</mrow>`);
  assert(boxed.slice(2, -2).every((row) => row.includes(true)));
});

test("the dotted line under a lone exponent is thin, and clear of it", async (t) => {
  const tie = '<a class="tie" href="#" data-recount><math><mn>2</mn></math></a>';
  const exponent = `<mrow><mtext class="part">${tie}</mtext><mi></mi></mrow>`;
  const rows = await ink(t, `<msup><mspace height="12px" width="1px"></mspace>${exponent}</msup>`);
  assert.match(rows.map((row) => (row.includes(true) ? "#" : " ")).join(""), /^ *#{5,} +# *$/);
});
