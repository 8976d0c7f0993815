// Judges the two sides on a formula's card, with arithmetic that owes nothing to the command's.

const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const TOKEN = /\d+(?:\.\d+)?(?:e[−-]?\d+)?|[⁰¹²³⁴⁵⁶⁷⁸⁹]+|\S/gu;

/**
 * The value of a number, a surd or a polynomial. Each letter stands for a number of its own.
 * @param {string} text
 * @returns {number} NaN if it cannot be read.
 */
export function valueOf(text) {
  const tokens = text.replace(/^≈/, "").match(TOKEN) ?? [];
  const takes = (pattern) => pattern.test(tokens[0] ?? "") && tokens.shift();

  const atom = () => {
    if (takes(/^√$/)) return Math.sqrt(atom());
    if (takes(/^\($/)) {
      const inner = sum();
      return takes(/^\)$/) ? inner : NaN;
    }
    const token = tokens.shift() ?? "?";
    return /^\p{L}$/u.test(token) ? Math.log(token.codePointAt(0)) % 1 : Number(token.replace("−", "-"));
  };
  const power = () => {
    const base = atom();
    if (takes(/^%$/)) return base / 100;
    const raised = takes(new RegExp(`^[${RAISED}]`));
    return raised ? base ** Number([...raised].map((it) => RAISED.indexOf(it)).join("")) : base;
  };
  const product = () => {
    let value = power();
    while (tokens.length > 0 && !/^[+−)-]$/.test(tokens[0])) {
      value = takes(/^\/$/) ? value / power() : value * power();
    }
    return value;
  };
  const sum = () => {
    let value = 0;
    do {
      takes(/^\+$/);
      value += takes(/^[−-]$/) ? -product() : product();
    } while (/^[+−-]$/.test(tokens[0] ?? ""));
    return value;
  };
  const value = sum();
  return tokens.length === 0 ? value : NaN;
}

/**
 * Whether the two sides stand in the relation, as a reader of ten digits would judge.
 * @param {{left: string, sign: string, right: string, modulus?: string, digits?: string}} row
 * @returns {boolean}
 */
export function stands({ left, sign, right, modulus, digits }) {
  const [a, b] = [left, right].map(valueOf);
  if (Number.isNaN(a + b)) return left === right && ["=", "≈", "≤", "≥"].includes(sign);
  // Beside "≈" the shorter decimal is a rounding, or the card says to how many digits they agree.
  const places = [left, right].map((text) => text.match(/^[−-]?\d+(?:\.(\d+))?(%?)$/));
  const shown = places.filter(Boolean).map(([, end = "", percent]) => end.length + 2 * percent.length);
  const rounding = 10 ** -(digits ?? Math.min(...shown));
  const noise = 2e-9 * Math.max(Math.abs(a), Math.abs(b));
  const gap = modulus ? (a - b) % valueOf(modulus) : a - b;
  const isEqual = Math.abs(gap) <= noise;
  const relations = {
    "=": isEqual,
    "≡": isEqual,
    "≈": isEqual || Math.abs(gap) <= rounding,
    "≠": gap !== 0,
    "≢": gap !== 0,
    "<": a < b,
    ">": a > b,
    "≤": a <= b || isEqual,
    "≥": a >= b || isEqual,
  };
  return relations[sign] ?? false;
}
