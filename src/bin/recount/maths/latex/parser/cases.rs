//! The `cases` environment.

use super::{Parser, Parsing, unexpected};
use crate::maths::latex::error::ErrorKind;
use crate::maths::latex::statements::is_condition;
use crate::maths::latex::token::{Kind, Sign, Token};
use crate::maths::latex::tree::{Case, Operation, Tree};

const USAGE: &str = r"each case as a value, `&`, and a relation or \text{otherwise}";

impl Parser<'_> {
    pub(super) fn cases(&mut self) -> Parsing {
        self.next();
        let usage = self.error(ErrorKind::usage(USAGE));
        let contents = split(self.rest, |kind| matches!(kind, Kind::End(_)))[0];
        self.rest = &self.rest[contents.len()..];
        self.next().ok_or(usage.clone())?;

        let mut cases = Vec::new();
        for row in split(contents, |kind| kind == Kind::NewRow) {
            match split(row, |kind| kind == Kind::Ampersand)[..] {
                [value, condition] => cases.push(Case {
                    value: self.part(unpunctuated(value), Self::entry)?,
                    conditions: self.part(unpunctuated(condition), Self::condition)?,
                    is_taken: Default::default(),
                }),
                _ if row.iter().any(|token| token.is_seen()) => return Err(usage),
                _ => {}
            }
        }
        Ok(Tree::Cases(cases))
    }

    fn condition(&mut self) -> Parsing<Vec<(Tree, Sign)>> {
        if let Some(token) = self.peek().filter(|token| token.kind == Kind::Text) {
            self.next();
            match token.text.trim_matches([' ', '.', ',']) {
                "otherwise" | "else" => return Ok(Vec::new()),
                words if is_condition(words) => {}
                _ => return Err(unexpected(token)),
            }
        }
        let mut conditions = Vec::new();
        let mut left = self.entry()?;
        while let Some(token) = self.next() {
            let sign = match token.kind {
                Kind::Relation(Sign::About | Sign::Other) => None,
                Kind::Relation(sign) if !sign.is_congruence() => Some(sign),
                _ => None,
            };
            let unknown = ErrorKind::Unknown(token.text.clone());
            let sign = sign.ok_or_else(|| self.error(unknown))?;
            let right = self.entry()?;
            conditions.push((left.then(Operation::Subtract, right.clone()), sign));
            left = right;
        }
        if conditions.is_empty() {
            return Err(self.error(ErrorKind::usage(USAGE)));
        }
        Ok(conditions)
    }
}

/// Cuts tokens at each of some kind that is in no inner environment.
fn split<'a>(tokens: &'a [&'a Token], is_edge: impl Fn(Kind) -> bool) -> Vec<&'a [&'a Token]> {
    let mut depth = 0_usize;
    let parts = tokens.split(|token| {
        let parts = depth == 0 && is_edge(token.kind);
        match token.kind {
            Kind::Begin(_) => depth += 1,
            Kind::End(_) => depth = depth.saturating_sub(1),
            _ => {}
        }
        parts
    });
    parts.collect()
}

/// Without a comma or a full stop at the end.
fn unpunctuated<'a>(tokens: &'a [&'a Token]) -> &'a [&'a Token] {
    match tokens.iter().rposition(|token| token.is_seen()) {
        Some(last) if matches!(tokens[last].kind, Kind::Comma | Kind::Stop) => &tokens[..last],
        _ => tokens,
    }
}
