// Follows ties to their evidence, in either browser. It works within each page, and opens it twice.
import { address } from "./book.js";

/**
 * What a reader is shown of one tie.
 * @typedef {object} Card
 * @property {string} href
 * @property {string} text What the tie says.
 * @property {boolean} isPlain Whether that reads as it is drawn, with no fraction, power or root.
 * @property {string} value The value that it quotes, on a number's card.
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
    if (!card?.checkVisibility()) return { href: tie.href, text, faults: ["has no card"] };

    const box = card.getBoundingClientRect();
    const formula = (tie.closest("math") ?? tie.querySelector("math") ?? tie).getBoundingClientRect();
    const words = card.textContent.replace(/\s+/g, " ");
    const first = card.querySelector(".lines > :nth-child(2)");
    const isShortNumber = /^[−\d.,%]{1,20}$/.test(text) && isPlain;
    const demands = {
      "has a card of over 400 characters": words.length <= 400,
      "has over 30 digits in a row on its card": !/\d{31}/.test(words),
      "is not first on its card": !isShortNumber || first?.textContent === text,
      "is a mistake, and its card does not say so":
        !card.querySelector(".printed") || !/^Printed/.test(words) || /differs/.test(words),
      "has a card that leads elsewhere": card.querySelector("a").href === tie.href,
      "is covered by its card": box.top >= formula.bottom || box.bottom <= formula.top,
      "has a card that is cut short":
        card.scrollHeight <= card.clientHeight + 1 && card.scrollWidth <= card.clientWidth + 1,
      "has a card off the screen":
        box.left >= 0 && box.top >= 0 && box.right <= innerWidth && box.bottom <= innerHeight,
    };
    const faults = Object.keys(demands).filter((fault) => !demands[fault]);
    const value = card.querySelector(".printed, .computed")?.textContent ?? "";
    return { href: tie.href, text, isPlain, value, faults };
  });
}

/**
 * In the page: what is marked when the address names each id, or why nothing is.
 * @param {string[]} ids
 * @returns {{fault?: string, value?: string, quote?: string}[]}
 */
function readMarks(ids) {
  document.querySelectorAll("details").forEach((fold) => (fold.open = true));
  const candidates = [...document.querySelectorAll(".results :is(.value, .quote, .table-wrapper)")];
  return ids.map((id) => {
    location.replace(`#${id}`);
    const marked = candidates.filter((it) => getComputedStyle(it).outlineStyle !== "none");
    if (marked.length !== 1) return { fault: `leads to ${marked.length} marked values` };
    if (!marked[0].checkVisibility()) return { fault: "leads to a hidden value" };
    if (marked[0].matches(".table-wrapper")) return {};
    const [value, quote] = marked[0].innerText.split("in the text: ").map((it) => it.trim());
    return { value, quote };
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
 * @param {{fault?: string, value?: string, quote?: string}} mark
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
  for (const file of files) {
    const found = await (await visit(address(file))).evaluate(readCards);
    cards.push(...found.map((card) => ({ ...card, file })));
  }
  for (const url of new Set(cards.map(({ href }) => href.split("#")[0]))) {
    const here = cards.filter(({ href }) => href.startsWith(`${url}#`));
    const ids = [...new Set(here.map(({ href }) => href.split("#")[1]))];
    const marks = await (await visit(url)).evaluate(readMarks, ids);
    for (const card of here) {
      card.faults.push(...misleading(card, marks[ids.indexOf(card.href.split("#")[1])]));
    }
  }
  const faults = cards.flatMap(({ file, text, isPlain, value, faults }) => {
    if (isPlain && value && !rounds(text, value)) faults.push(`is no rounding of ${value}`);
    return faults.map((fault) => `${file}: ${text} ${fault}`);
  });
  return { cards, faults };
}
