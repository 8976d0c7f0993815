//! Writes a value in the form, and to the digits, that a stale number had.
//!
//! Nothing here decides whether a number is right. Each way to write the value is put to [`quote`],
//! and the first that it accepts is taken.

mod decimal;
mod latex;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use recount::exact::{Surd, parse_number};
use recount::notebook::Value;
use recount::notebook::record::{Kind, bounds, elements, kind};
use regex::Regex;

use self::decimal::Form;
use super::quote;

/// An empty tie is filled with an exact value of at most this many characters.
const SHORT: usize = 16;

/// A fraction stays one up to this many characters.
const LONGEST_FRACTION: usize = 200;

/// No longer list is written out.
const LONGEST_LIST: usize = 100;

/// How many significant digits fill an empty tie: four, unless they cannot be decided.
const SIGNIFICANT: [usize; 4] = [4, 5, 3, 2];

/// What parts the items of a list. A comma with no space after it marks thousands.
static JOINT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?<joint>,?\s+(?:and|or)\s+|,\s+)").expect("a valid pattern"));

/// A fraction or a surd with no arithmetic left to do, as words write it.
static EXACT: LazyLock<Regex> = LazyLock::new(|| {
    let root = r"[0-9]*\s*√5";
    let sum = format!(r"[0-9]+\s*[-−+]\s*{root}|{root}(?:\s*[-−+]\s*[0-9]+)?");
    let top = format!(r"[0-9][0-9,]*|{sum}|\([-−]?(?:{sum})\)");
    let vulgar = r"[0-9]*\s?[¼-¾⅐-⅞]";
    let pattern = format!(r"^[-−+]?(?:(?:{top})(?:\s*[/⁄]\s*[0-9][0-9,]*)?|{vulgar})$");
    Regex::new(&pattern).expect("a valid pattern")
});

/// A power such as `2³¹` or `10^-9`.
static POWER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^([0-9]+)([⁻⁰¹²³⁴-⁹]+|\^[-−]?[0-9]+)$").expect("a valid pattern")
});

/// Where a number is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Script {
    Words,
    Latex,
    /// In LaTeX after `\approx`, where a whole number is rounded at its last digit that is not zero.
    Approximate,
}

/// The value as `old` would have written it. If that is empty, it is the exact value or four
/// significant digits. There is none if `old` is no number or list, such as a sum.
pub(crate) fn restate(old: &str, value: &Value, script: Script) -> Option<String> {
    let old = old.trim();
    if !matches!(kind(value), Kind::List(_) | Kind::ByInput { .. }) {
        return item(old, value, script);
    }
    let (open, inside, close) = match script {
        Script::Words => ("", old, ""),
        _ => latex::brackets(old),
    };
    Some(format!("{open}{}{close}", list(inside, value, script)?))
}

fn list(old: &str, value: &Value, script: Script) -> Option<String> {
    let joint = match script {
        Script::Words => &JOINT,
        _ => &latex::JOINT,
    };
    let values = elements(value);
    let (mut items, mut joints, mut done) = (Vec::new(), Vec::new(), 0);
    for found in joint.captures_iter(old).filter_map(|it| it.name("joint")) {
        items.push(&old[done..found.start()]);
        joints.push(found.as_str());
        done = found.end();
    }
    items.push(&old[done..]);
    // One number against a list is more likely a tie that lacks its `@`.
    let is_one_for_many = !old.is_empty() && items.len() == 1 && values.len() > 1;
    if is_one_for_many || !(1..=LONGEST_LIST).contains(&values.len()) {
        return None;
    }
    let (last_joint, others) = match joints.split_last() {
        Some((last, others)) => (*last, others),
        None if script == Script::Words => (" and ", &[][..]),
        None => (", ", &[][..]),
    };
    let mut written = String::new();
    for (index, element) in values.iter().enumerate() {
        written += match index {
            0 => "",
            _ if index + 1 == values.len() => last_joint,
            _ => others.get(index - 1).unwrap_or(&", "),
        };
        written += &item(items[index.min(items.len() - 1)], element, script)?;
    }
    (script != Script::Words || quote(value, &written).is_ok()).then_some(written)
}

fn item(old: &str, value: &Value, script: Script) -> Option<String> {
    if script == Script::Words {
        return in_words(old, value);
    }
    if let Kind::Polynomial(polynomial) = kind(value) {
        return item(old, &polynomial.as_constant()?.into(), script);
    }
    // In a formula, a power of anything but ten is arithmetic.
    let is_arithmetic = |words: &String| POWER.captures(words).is_some_and(|it| &it[1] != "10");
    let words = latex::as_words(old).filter(|words| !is_arithmetic(words))?;
    let rounded = Form::read(&words).filter(|_| script == Script::Approximate);
    let new = match rounded.and_then(|form| form.write_approximate(value)) {
        Some(new) => new,
        None => in_words(&words, value)?,
    };
    if new == words {
        return Some(old.to_owned());
    }
    // Text from a cell goes into a formula only if it is a number.
    (Form::read(&new).is_some() || EXACT.is_match(&new) || POWER.is_match(&new))
        .then(|| latex::from_words(&new, old))
}

fn in_words(old: &str, value: &Value) -> Option<String> {
    let is_right = |text: &String| !text.is_empty() && quote(value, text).is_ok();
    if let Some(old) = Some(old.to_owned()).filter(is_right) {
        return Some(old);
    }
    if let Kind::Text(text) = kind(value) {
        // Any other character might be read as Markdown.
        let is_plain = |c: char| c.is_alphanumeric() || " .,%/+-−√×⁻()".contains(c);
        return Some(text.clone()).filter(|it| it.chars().all(is_plain) && is_right(it));
    }
    let (number, _) = bounds(value)?;
    let form = Form::read(old);
    let mut ways = Vec::new();
    if let Some(form) = &form {
        // A float may be too near a half to be rounded at the old digit.
        ways.extend([form.write(&number, 0), form.write(&number, 1)]);
    } else if EXACT.is_match(old) {
        ways.extend([vulgar(old, &number), exact(&number, LONGEST_FRACTION)]);
    } else if let Some(old) = POWER.captures(old) {
        ways.push(power(&old[1], &old[2], &number));
    } else if !old.is_empty() {
        return None;
    }
    ways.push(exact(&number, SHORT));
    let rounded = SIGNIFICANT
        .iter()
        .map(|count| Form::significant(&number, *count).write(&number, 0));
    let new = ways.into_iter().chain(rounded).flatten().find(is_right)?;
    let new = match old.contains('-') && !old.contains('−') {
        true => new.replace('−', "-"),
        false => new,
    };
    Some(
        match old.contains(',') && EXACT.is_match(&new) && !new.contains([',', '√']) {
            true => decimal::with_commas(&new),
            false => new,
        },
    )
}

fn exact(number: &Surd, longest: usize) -> Option<String> {
    Some(number.to_string()).filter(|text| text.chars().count() <= longest)
}

/// A number such as `9½`, if the old one was like that and there is a character for it.
fn vulgar(old: &str, number: &Surd) -> Option<String> {
    let symbols = || ('¼'..='¾').chain('⅐'..='⅞');
    let size = number.as_rational()?;
    let (sign, size) = match *number < 0.into() {
        true => ("−", -size),
        false => ("", size.clone()),
    };
    symbols().find(|symbol| old.contains(*symbol))?;
    let part = symbols().find(|symbol| parse_number(&symbol.to_string()) == Ok(size.fract()))?;
    let whole = size.to_integer().to_string();
    Some(format!("{sign}{}{part}", whole.trim_start_matches('0')))
}

/// The nearest power of the old base.
fn power(base: &str, old_exponent: &str, number: &Surd) -> Option<String> {
    let exponent = number.to_f64().log(base.parse().ok()?).round() as i64;
    Some(format!(
        "{base}{}",
        decimal::exponent_like(old_exponent, exponent)
    ))
}
