//! The numbers in a formula that look like results, and that no cell stands behind: each decimal
//! and percentage, and a side that is a number but no small whole one. Other numbers are taken for
//! coefficients.

use super::sides::{Role, Side};
use super::statement::Judge;
use super::verdict::Remedy;
use crate::maths::latex::{Command, Digits, Formula, Function, Kind, LatexSpan, Token, scientific};
use crate::maths::prose::words;

pub(crate) struct Untied {
    pub span: LatexSpan,
    pub number: String,
    pub remedy: Option<Remedy>,
}

pub(super) fn in_sides(judge: &Judge<'_>, sides: &[Side]) -> Vec<Untied> {
    let formula = judge.formula;
    let mut found = Vec::new();
    for (index, side) in sides.iter().enumerate().filter(|(_, side)| !side.is_tied) {
        let beside = index.saturating_sub(1)..(index + 1).min(sides.len() - 1);
        let is_bound = beside
            .into_iter()
            .any(|sign| !judge.sign(sign).is_equality());
        let has_lost_its_tie = !formula.unchecked.is_empty();
        for cell in cells(formula, &side.tokens) {
            let mut numbers = decimals(formula, cell);
            if numbers.is_empty() {
                numbers.extend(whole_side(formula, cell));
            }
            for tokens in numbers {
                let span = formula.source(&tokens);
                let remedy = match side.role {
                    _ if !formula.ties_in(&tokens).is_empty() => None,
                    Role::Value(_) if is_bound && !judge.cells.is_empty() => {
                        Some(Remedy::Give(span.clone()))
                    }
                    _ => has_lost_its_tie.then(|| Remedy::Uncheck(span.clone())),
                };
                let number = formula.quote(&tokens);
                found.push(Untied {
                    span,
                    number,
                    remedy,
                });
            }
        }
    }
    found
}

/// The numbers within a formula's words, remarks included.
pub(super) fn in_words(formula: &Formula) -> Vec<Untied> {
    let mut found = Vec::new();
    for (at, token) in formula.tokens.iter().enumerate() {
        if token.kind.is_words() && is_free(formula, at) {
            let results = words::numbers(&token.text).filter(|number| number.is_result);
            found.extend(results.map(|number| Untied {
                span: token.source.clone(),
                number: token.text[number.span].to_owned(),
                remedy: None,
            }));
        }
    }
    found
}

fn is_free(formula: &Formula, token: usize) -> bool {
    formula.tie_at(token).is_none() && formula.unchecked_at(token).is_none()
}

/// A side, or each entry if it holds a matrix or `cases`.
fn cells<'a>(formula: &Formula, side: &'a [usize]) -> Vec<&'a [usize]> {
    let mut depth = 0_usize;
    let cells = side.split(|at| match formula.tokens[*at].kind {
        Kind::Begin(_) => {
            depth += 1;
            true
        }
        Kind::End(_) => {
            depth = depth.saturating_sub(1);
            true
        }
        Kind::Ampersand | Kind::NewRow | Kind::Relation(_) => depth > 0,
        _ => false,
    });
    cells.collect()
}

/// The tokens of each decimal and percentage.
fn decimals(formula: &Formula, side: &[usize]) -> Vec<Vec<usize>> {
    let tokens: Vec<_> = side.iter().map(|at| &formula.tokens[*at]).collect();
    let seen = formula.seen(side.iter().copied());
    if scientific(&tokens).is_some() && is_free(formula, seen[0]) {
        return vec![seen];
    }
    let mut found = Vec::new();
    let mut index = 0;
    while index < side.len() {
        if !tokens[index].kind.is_numeric() {
            index += 1;
            continue;
        }
        let digits = Digits::read(&tokens[index..]);
        let is_misgrouped = digits.text.split(',').skip(1).any(|group| group.len() != 3);
        let is_decimal = digits.text.trim_end_matches('.').contains(['.', '%']);
        if (is_decimal || is_misgrouped) && is_free(formula, side[index]) {
            found.push(side[index..index + digits.length].to_vec());
        }
        index += digits.length;
    }
    found
}

/// The tokens of a side, less its unit, if it is all numbers and no small whole one.
fn whole_side(formula: &Formula, side: &[usize]) -> Option<Vec<usize>> {
    let mut tokens = side.to_vec();
    let seen = formula.seen(side.iter().copied());
    if let [_, .., last] = seen[..]
        && formula.tokens[last].kind.is_words()
        && words::is_unit(&formula.tokens[last].text)
    {
        tokens.retain(|at| *at != last);
        tokens.pop_if(|at| formula.tokens[*at].kind == Kind::Gap);
    }
    let mut digits = String::new();
    let mut operates = false;
    for at in formula.seen(tokens.iter().copied()) {
        let token = &formula.tokens[at];
        match token.kind {
            _ if !is_free(formula, at) => digits.push(' '),
            Kind::Thousands => {}
            Kind::Digit if token.text.is_ascii() => digits += &token.text,
            Kind::Digit => {
                digits += " 1 ";
                operates = true;
            }
            _ if is_operation(token) => {
                digits.push(' ');
                operates = true;
            }
            Kind::Command(Command::Accent) if token.text == r"\overline" => digits.push(' '),
            Kind::Letter | Kind::UprightD | Kind::Text | Kind::Word => return None,
            Kind::Command(_) | Kind::Unknown => return None,
            _ => digits.push(' '),
        }
    }
    let mut numbers = digits.split_whitespace();
    numbers
        .any(|it| operates || words::is_large(it))
        .then_some(tokens)
}

/// Whether a token makes of small whole numbers one that is not.
fn is_operation(token: &Token) -> bool {
    use Command::{Binom, Frac, Radical, Sqrt};
    match token.kind {
        Kind::Slash | Kind::Caret | Kind::Command(Frac | Binom | Sqrt | Radical) => true,
        Kind::Command(Command::Function(Function::Ln)) => true,
        Kind::Letter => token.text == "π",
        Kind::Text | Kind::Word => words::scales(&token.text),
        _ => false,
    }
}
