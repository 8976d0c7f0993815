//! Holds a number or a list, as prose writes it, to a computed value.

#[cfg(test)]
mod tests;

use recount::notebook::Value;
use recount::notebook::record::{Kind, Relation, compare, elements, kind};

use super::cell::Holding;
use super::trial::decide;
use crate::maths::latex::{Formula, LetterRole, Macros, parse};
use crate::maths::prose::{Exactness, Numeral};
use crate::maths::value::{Calculator, Meanings, Scope};

/// Checks text from the prose against a value: decimals by rounding, anything else exactly.
/// The error says what was computed.
///
/// A list is written `9, 8 and 7`.
pub(crate) fn quote(value: &Value, text: &str) -> Result<(), String> {
    if !matches!(kind(value), Kind::List(_) | Kind::ByInput { .. }) {
        return quote_one(value, text);
    }
    let (values, items) = (elements(value), items(text));
    if values.len() != items.len() || values.is_empty() {
        let (ours, theirs) = (values.len(), items.len());
        return Err(format!("{value} (a list of {ours}, not of {theirs})"));
    }
    let mut pairs = values.iter().zip(&items);
    pairs.try_for_each(|(element, item)| {
        quote_one(element, item).map_err(|ours| format!("{value} ({ours}, not {item})"))
    })
}

/// Splits at `and`, at `or`, and at a comma before a space. Other commas mark thousands.
fn items(text: &str) -> Vec<String> {
    let mut items = vec![Vec::new()];
    for word in text.split_whitespace() {
        let joins = matches!(word, "and" | "or");
        if let (false, Some(item)) = (joins, items.last_mut()) {
            item.push(word.strip_suffix(',').unwrap_or(word));
        }
        if joins || word.ends_with(',') {
            items.push(Vec::new());
        }
    }
    items.retain(|item| !item.is_empty());
    items.iter().map(|item| item.join(" ")).collect()
}

fn quote_one(value: &Value, text: &str) -> Result<(), String> {
    let text = text.trim();
    match (kind(value), Numeral::read(text)) {
        (Kind::Text(_), _) => compare(value, Relation::Equal, &text.into()),
        (_, Some(Err(why))) => Err(format!("{value} ({why})")),
        (Kind::Exact(_), Some(Ok(numeral))) if numeral.claim == Exactness::Round => {
            Numeral::exact(numeral.value).fits(value)
        }
        (_, Some(Ok(numeral))) => numeral.fits(value),
        (_, None) if is_arithmetic(text) => match equals(value, text) {
            Ok(true) => Ok(()),
            Ok(false) => Err(value.to_string()),
            Err(why) => Err(format!("{value} ({why})")),
        },
        (_, None) => Err(format!("{value} (`{text}` is not a number)")),
    }
}

/// Holds some arithmetic to a value, as the same text in a formula's tie would be.
fn equals(value: &Value, text: &str) -> Result<bool, Box<dyn std::error::Error>> {
    let formula = Formula::read(text, &mut Macros::default())?;
    let tokens: Vec<_> = (0..formula.tokens.len()).collect();
    let tree = parse(&formula, &tokens, &|_| LetterRole::Unknown)?.tree;
    let holding = Holding::new(&tree, value, false, true);
    let scope = Scope {
        meanings: &Meanings::default(),
        point: Vec::new(),
    };
    let test = |calculator: &mut _| holding.test(&scope, 0, calculator);
    Ok(decide(&mut Calculator::new(), test)?.holds)
}

/// Whether words read the same as a formula, as `(√5 − 1)/2` does. A formula would drop the space
/// in `2 1/2`.
fn is_arithmetic(text: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    let words: Vec<_> = text.split_whitespace().collect();
    let is_joined = |pair: &[&str]| pair[0].ends_with(is_digit) && pair[1].starts_with(is_digit);
    text.chars()
        .all(|c| is_digit(c) || " .,+-−×/√()".contains(c))
        && !words.windows(2).any(is_joined)
}
