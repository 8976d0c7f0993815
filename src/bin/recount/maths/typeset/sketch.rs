//! An inline formula as the words around it see it, so that `1$\tie{five}{5}$` is found to be 15.

use crate::maths::latex::{Formula, Group, Kind};

impl Formula {
    /// Its digits and signs, with `x` for any other symbol. Each tie starts and ends with a digit.
    pub(crate) fn sketch(&self) -> String {
        let mut sketch = String::new();
        for (at, token) in self.tokens.iter().enumerate() {
            let is_before_digit = || {
                let next = self.tokens[at..].iter().find(|token| token.is_seen());
                next.is_some_and(|token| token.kind == Kind::Digit && token.text.is_ascii())
            };
            sketch += match token.kind {
                Kind::Enter(Group::Tie) if !is_before_digit() => "1",
                Kind::Leave(Group::Tie) if !sketch.ends_with(|c: char| c.is_ascii_digit()) => "x1",
                Kind::Digit if token.text.is_ascii() => &token.text,
                Kind::Stop if token.text == "." => ".",
                Kind::Point => ".",
                Kind::Thousands => ",",
                Kind::Percent => "%",
                Kind::Currency => "£",
                Kind::Caret => "²",
                Kind::Minus => "-",
                Kind::Slash => "/",
                Kind::Times => "×",
                Kind::Gap => " ",
                _ if token.is_seen() => "x",
                _ => "",
            };
        }
        sketch
    }

    /// The names of the ties that hold the first thing that is drawn, and the last.
    pub(crate) fn ties_at_edges(&self) -> [Option<&str>; 2] {
        let seen = self.seen(0..self.tokens.len());
        let name = |token: Option<&usize>| Some(&*self.ties[self.tie_at(*token?)?].name);
        [seen.first(), seen.last()].map(name)
    }
}
