//! A lone number from LaTeX to words, and back in the spelling that it had.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::raised::lowered;

/// Each sign as words have it, and its spellings in LaTeX, the usual one first.
const SPELLINGS: [(&str, &[&str]); 9] = [
    ("√5", &[r"\sqrt{5}", r"\sqrt5", r"\sqrt 5"]),
    ("…", &[r"\ldots", r"\dots", r"\cdots", "...", "…"]),
    (" × ", &[r" \times ", r"\times ", r" \times", r"\times"]),
    (" · ", &[r" \cdot ", r"\cdot ", r" \cdot", r"\cdot"]),
    ("%", &[r"\%"]),
    ("$", &[r"\$"]),
    ("\u{2009}", &[r"\,"]),
    (",", &["{,}", ","]),
    ("−", &["-", "−"]),
];

const BRACKETS: [(&str, &str); 6] = [
    ("(", ")"),
    ("[", "]"),
    (r"\{", r"\}"),
    (r"\left(", r"\right)"),
    (r"\left[", r"\right]"),
    (r"\left\{", r"\right\}"),
];

/// A comma that parts the items of a list, with the space after it. `{,}` and `\,` are no such.
pub(super) static JOINT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\{,\}|\\,|(?<joint>,(?:\s|\\[ ,;]|\\quad)*)").expect("a valid pattern")
});

static FRACTION: LazyLock<Regex> = LazyLock::new(|| {
    let argument = r"\s*(?:\{([^{}]*)\}|([0-9]))";
    Regex::new(&format!(r"^([−+]?)\s*\\[td]?frac{argument}{argument}$")).expect("a valid pattern")
});

static BRACED_EXPONENT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\^\{([−+]?[0-9]+)\}").expect("a valid pattern"));

static EXPONENT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\^([-−+]?[0-9]+)|[⁻⁰¹²³⁴-⁹]+").expect("a valid pattern"));

/// The bracket that opens a list, its items, and the bracket that closes it.
pub(super) fn brackets(list: &str) -> (&str, &str, &str) {
    let around = |&(open, close): &(&'static str, &'static str)| {
        Some((
            open,
            list.strip_prefix(open)?.strip_suffix(close)?.trim(),
            close,
        ))
    };
    BRACKETS.iter().find_map(around).unwrap_or(("", list, ""))
}

/// There is none if the LaTeX has a letter, or a command that no number needs.
pub(super) fn as_words(latex: &str) -> Option<String> {
    let mut words = latex.trim().to_owned();
    for (sign, spellings) in SPELLINGS {
        for spelling in spellings {
            words = words.replace(spelling, sign);
        }
    }
    words = BRACED_EXPONENT.replace_all(&words, "^$1").into_owned();
    if let Some(found) = FRACTION.captures(&words) {
        let argument = |first: usize| found.get(first).or(found.get(first + 1));
        let top = argument(2)?.as_str().trim();
        let bottom = argument(4)?.as_str().trim();
        words = match top.trim_start_matches('−').contains(['+', '−']) {
            true => format!("{}({top})/{bottom}", &found[1]),
            false => format!("{}{top}/{bottom}", &found[1]),
        };
    }
    let is_foreign = |c: char| c.is_ascii_alphabetic() || "{}\\".contains(c);
    (!words.contains(is_foreign)).then_some(words)
}

pub(super) fn from_words(words: &str, old: &str) -> String {
    let mut latex = words.to_owned();
    if let Some((top, bottom)) = words.split_once('/').filter(|_| !old.contains('/')) {
        let mut commands = [r"\tfrac", r"\dfrac"].into_iter();
        let command = commands.find(|it| old.contains(it)).unwrap_or(r"\frac");
        let (sign, top) = top.split_at(top.len() - top.trim_start_matches('−').len());
        latex = format!(
            "{sign}{command}{{{}}}{{{bottom}}}",
            top.trim_matches(['(', ')'])
        );
    }
    let braced = |found: &Captures<'_>| {
        let digits = match found.get(1) {
            Some(digits) => digits.as_str().to_owned(),
            None => found[0].chars().map(lowered).collect(),
        };
        match digits.len() == 1 && old.contains('^') && !old.contains("^{") {
            true => format!("^{digits}"),
            false => format!("^{{{digits}}}"),
        }
    };
    latex = EXPONENT.replace_all(&latex, braced).into_owned();
    // In this order, the comma of a `\,` is not taken for one that marks thousands.
    for (sign, spellings) in SPELLINGS.iter().rev() {
        let spelling = spellings.iter().find(|it| old.contains(**it));
        latex = latex.replace(sign, spelling.unwrap_or(&spellings[0]));
    }
    latex
}
