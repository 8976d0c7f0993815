//! A number in a formula: its digits, with all that a reader would take for a part of them.

use super::token::{Kind, Token};

pub(crate) struct Digits {
    /// As words would have it, such as `1,234.5%`.
    pub text: String,
    /// How many tokens it takes.
    pub length: usize,
}

impl Digits {
    /// The number that starts these tokens. `2\,000` is one, and the `12` of `\frac12` is two.
    pub(crate) fn read(tokens: &[&Token]) -> Self {
        let mut digits = Self {
            text: String::new(),
            length: 0,
        };
        let mut is_spaced = false;
        for (index, token) in tokens.iter().enumerate() {
            let text = &mut digits.text;
            let is_finished = text.ends_with(['…', '%']);
            match token.kind {
                _ if index > 0 && (token.is_argument || tokens[0].is_argument) => break,
                Kind::Enter(_) | Kind::Leave(_) => continue,
                _ if !token.is_seen() => {
                    is_spaced = true;
                    continue;
                }
                kind if kind.is_numeric() && !is_finished => {
                    // Decimals may be grouped in any way.
                    if is_spaced && !text.contains('.') {
                        text.push(' ');
                    }
                    *text += token.text.trim_matches(['{', '}']);
                }
                Kind::Dots if text.contains('.') && !is_finished => text.push('…'),
                Kind::Percent if !text.ends_with('%') => text.push('%'),
                _ => break,
            }
            digits.length = index + 1;
            is_spaced = false;
        }
        digits
    }
}

/// The text of a side that is one number such as `1e-8`. Anywhere else, `2e-1` is 2e − 1.
pub(crate) fn scientific(tokens: &[&Token]) -> Option<String> {
    let seen: Vec<_> = tokens.iter().filter(|token| token.is_seen()).collect();
    let text: String = seen.iter().map(|token| &*token.text).collect();
    let is_packed = seen.last()?.place.end - seen[0].place.start == text.len();
    let (digits, exponent) = text.split_once(['e', 'E'])?;
    let is_number = digits.parse::<f64>().is_ok() && exponent.parse::<i32>().is_ok();
    (is_packed && is_number).then_some(text)
}
