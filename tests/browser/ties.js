// Follows ties to their evidence, in either browser. It works within each page, to be quick.
import { address } from "./book.js";
import { stands } from "./sides.js";

/**
 * What a reader is shown of one tie.
 * @typedef {object} Card
 * @property {string} href
 * @property {string} text What the tie says.
 * @property {boolean} isPlain Whether that reads as it is drawn, with no fraction, power or root.
 * @property {string} value The value that it quotes, on a number's card.
 * @property {{left: string, sign: string, right: string, modulus?: string}[]} rows On a formula's card.
 * @property {string[]} faults
 */

/**
 * In the page: opens the card of each tie in the middle of the screen, where it has least room.
 * @returns {Promise<Card[]>}
 */
async function readCards() {
  document.querySelectorAll("details").forEach((fold) => (fold.open = true));
  await new Promise((resolve) => setTimeout(resolve));
  await document.fonts.ready;
  return [...document.querySelectorAll("a.tie")].map((tie) => {
    tie.scrollIntoView({ block: "center" });
    tie.focus({ focusVisible: true });
    // A window that is not in front has no events of focus.
    tie.dispatchEvent(new FocusEvent("focusin", { bubbles: true }));
    const text = tie.textContent;
    const isPlain = !tie.querySelector("mfrac, msup, msqrt");
    const card = document.getElementById(tie.getAttribute("aria-describedby"));
    if (!card?.checkVisibility()) return { href: tie.href, text, rows: [], faults: ["has no card"] };

    const box = card.getBoundingClientRect();
    const formula = (tie.closest("math") ?? tie.querySelector("math") ?? tie).getBoundingClientRect();
    const words = card.textContent.replace(/\s+/g, " ");
    const first = card.querySelector(".lines > :nth-child(2)");
    const isShortNumber = /^[−\d.,%]{1,20}$/.test(text) && isPlain;
    const modulus = words.match(/\(mod (.*?)\)/)?.[1];
    const digits = words.match(/, to (\d+) digits/)?.[1];
    const rows = [...card.querySelectorAll(".sample")].map((row) => {
      const [at, left, sign, right] = [...row.children].map((it) => it.textContent);
      return { at, left, sign, right, modulus, digits };
    });
    const isMistake = /\bPrinted\b/.test(words);
    const signs = [...(tie.closest("math") ?? tie).querySelectorAll("mo")].map((it) => it.textContent);
    const opposites = { "≠": "=≈", "≢": "≡=", "=": "≠", "<": "≥", ">": "≤", "≤": ">", "≥": "<" };
    const alike = { "≡": "≡=", "≈": "≈=" };
    const isPrinted = ({ sign }) =>
      [...((isMistake ? opposites : alike)[sign] ?? sign)].some((it) => signs.includes(it));
    const demands = {
      "has a sign on its card that is not in it": !/Left side/.test(words) || rows.every(isPrinted),
      "has too many inputs on its card": rows.length <= 3,
      "is tried at inputs, and not called a test":
        isMistake || !rows[0]?.at || /Tested at (one input|\d+ inputs).*no proof/.test(words),
      "is a mistake, and its card does not say so": isMistake === /differs from (what its|this)/.test(words),
      "has a card of over 400 characters": words.length <= 400,
      "has over 30 digits in a row on its card": !/\d{31}/.test(words),
      "is not first on its card": !isShortNumber || first?.textContent === text,
      "has a card that leads elsewhere": card.querySelector("a").href === tie.href,
      "is covered by its card": box.top >= formula.bottom || box.bottom <= formula.top,
      "has a card that is cut short":
        card.scrollHeight <= card.clientHeight + 1 && card.scrollWidth <= card.clientWidth + 1,
      "has a card off the screen":
        box.left >= 0 && box.top >= 0 && box.right <= innerWidth && box.bottom <= innerHeight,
    };
    const faults = Object.keys(demands).filter((fault) => !demands[fault]);
    const value = card.querySelector(".stated, .computed")?.textContent ?? "";
    return { href: tie.href, text, isPlain, value, rows, faults };
  });
}

/**
 * What is marked at the end of a link. A whole table has no `value`.
 * @typedef {{fault?: string, value?: string, quote?: string}} Mark
 */

/**
 * In the page: each address that a tie may have, with what it marks.
 * @returns {[string, Mark][]}
 */
function readMarks() {
  document.querySelectorAll("details").forEach((fold) => (fold.open = true));
  const read = (target) => {
    const holders = [target, target.parentElement, target.parentElement.closest(".value")];
    const marked = holders.find((it) => it && getComputedStyle(it).outlineStyle !== "none");
    if (!marked?.checkVisibility()) return { fault: "leads to nothing that is marked" };
    if (marked.matches(".table-wrapper")) return {};
    const [value, quote] = marked.innerText.split("in the text: ").map((it) => it.trim());
    return { value, quote };
  };
  return [...document.querySelectorAll(".results .quote")].map((target) => {
    location.replace(`#${target.id}`);
    return [location.href, read(target)];
  });
}

/**
 * Whether a plain decimal or percentage is a rounding of the last number of a value. This owes
 * nothing to the command's arithmetic. Any other quote passes.
 * @param {string} text
 * @param {string} exact
 * @returns {boolean}
 */
export function rounds(text, exact) {
  const number = (it) => Number(it.replace("−", "-").replaceAll(",", ""));
  const [, digits, places, percent] = text.match(/^([−-]?[\d,]*\d(?:\.(\d+))?)(%?)$/) ?? [];
  const value = number(exact.split(/[=≈] /).at(-1).replace(/%$/, "e-2")) * (percent ? 100 : 1);
  if (!digits || Number.isNaN(value)) return true;
  const slack = 0.5 * 10 ** -(places?.length ?? 0) + 1e-9 * Math.abs(value);
  return Math.abs(value - number(digits)) <= slack;
}

/**
 * What is wrong with the mark at the end of a tie's link. It must have the tie's own form of a
 * number, once.
 * @param {Card} card
 * @param {Mark} mark
 * @returns {string[]}
 */
function misleading({ text, isPlain }, { fault, value, quote }) {
  if (fault) return [fault];
  if (value === undefined || !isPlain || !/^[−\d.,%]+$/.test(text)) return [];
  const forms = [...value.split(/[=≈:] /), quote ?? ""].map((it) => it.trim().replace("-", "−"));
  const count = forms.slice(value.includes(": ") ? -2 : 0).filter((it) => it === text).length;
  return count === 1 ? [] : [`leads to "${value}", in the text "${quote}"`];
}

/**
 * The faults of the cards of these pages, and of the marks at the ends of their links.
 * @param {(url: string) => Promise<{evaluate: Function}>} visit
 * @param {string[]} files
 * @returns {Promise<{cards: Card[], faults: string[]}>}
 */
export async function unsupported(visit, files) {
  const cards = [];
  const marks = new Map();
  const noteMarks = async (page) => {
    for (const [href, mark] of await page.evaluate(readMarks)) marks.set(href, mark);
  };
  for (const file of files) {
    const page = await visit(address(file));
    cards.push(...(await page.evaluate(readCards)).map((card) => ({ ...card, file })));
    await noteMarks(page);
  }
  for (const card of cards) {
    if (!marks.has(card.href)) await noteMarks(await visit(card.href.split("#")[0]));
    card.faults.push(...misleading(card, marks.get(card.href) ?? { fault: "leads nowhere" }));
  }
  const faults = cards.flatMap(({ file, text, isPlain, value, rows, faults }) => {
    for (const row of rows.filter((it) => !stands(it))) {
      faults.push(`shows that ${row.left} ${row.sign} ${row.right}`);
    }
    if (isPlain && value && !rounds(text, value)) faults.push(`is no rounding of ${value}`);
    return faults.map((fault) => `${file}: ${text} ${fault}`);
  });
  return { cards, faults };
}
