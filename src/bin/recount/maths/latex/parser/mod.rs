//! Reads one side as a reader would read it typeset, or says where it cannot.
//!
//! ```text
//! list       = entry ("," entry)*
//! entry      = product "\bmod" power | sum
//! sum        = signed(product) (("+" | "-") signed(product))*
//! product    = power (("\cdot" | "/") signed(power) | power)*
//! power      = atom "!"? ("^" argument | "°")?
//! atom       = number | letter | call | "(" list ")" | "|" list "|" | command | cases
//! letter     = LETTER ("_" argument | "'")*
//! call       = letter "(" list ")"                      if a cell has made the letter a function
//! command    = ("\frac" | "\binom") argument argument
//!            | "\sqrt" ("[" list "]")? argument
//!            | FUNCTION ("^" argument)? ("(" list ")" | power | number letter+)
//!            | ("\min" | "\max" | "\gcd" | "\operatorname{lcm}") "(" list ")"
//!            | ("\sum" | "\prod") "_{" letter "=" list "}^" limit product
//!            | "\int" "_" limit "^" limit (sum? "d" letter | "d" letter product?)
//!            | "\frac{d" order? "}{" ("d" letter order?)+ "}" product
//!            | "\frac{d" order? letter "}{" ("d" letter order?)+ "}" ("(" list ")")?
//! cases      = "\begin{cases}" (sum "&" (sum (RELATION sum)+ | "otherwise") "\\")+ "\end{cases}"
//! argument   = "{" list "}" | TOKEN
//! limit      = argument | "\infty" | "{-\infty}"
//! signed(x)  = ("+" | "-")? x
//! ```
//!
//! Braces that are no command's argument are invisible on the page, so they group nothing here.
//! What has two usual readings, such as `1/2x`, is an error.
//!
//! The `mathlex` crate does not serve: it has no `\binom` or `\tfrac`, and it reads decimals as
//! `f64` and whole numbers as `i64`, so that a formula would be inexact before it was evaluated.

mod atoms;
mod cases;
mod commands;
mod cursor;
mod derivatives;
mod letters;
mod operators;

pub(super) use letters::letter_name;
pub(crate) use letters::spelling;

use super::LatexSpan;
use super::digits::scientific;
use super::error::{ErrorKind, SyntaxError};
use super::formula::Formula;
use super::token::{Group, Kind, Token};
use super::tree::{Function, Operation, Tree};

/// Each level of nesting is a level of recursion, and the stack is finite.
const DEEPEST: usize = 40;

/// What a letter is known to stand for.
#[derive(Clone, PartialEq)]
pub(crate) enum LetterRole {
    Unknown,
    Number,
    /// With its parameters.
    Function(Vec<String>),
}

pub(crate) struct Parsed {
    pub tree: Tree,
    /// The letters that nothing within the side binds.
    pub letters: Vec<LetterUse>,
}

#[derive(Clone)]
pub(crate) struct LetterUse {
    pub name: String,
    pub span: LatexSpan,
}

type Parsing<T = Tree> = Result<T, SyntaxError>;

/// Reads these tokens of a formula, all of them.
pub(crate) fn parse(
    formula: &Formula,
    side: &[usize],
    role: &dyn Fn(&str) -> LetterRole,
) -> Parsing<Parsed> {
    check_boxes(formula, side)?;
    let tokens: Vec<_> = side.iter().map(|at| &formula.tokens[*at]).collect();
    let mut parser = Parser {
        rest: &tokens,
        last: formula.source(side),
        role,
        depth: 0,
        within: Within::default(),
        letters: Vec::new(),
    };
    let tree = match scientific(&tokens) {
        Some(text) => parser.numeral(&text, formula.source(side))?,
        None => parser.whole(Parser::list)?,
    };
    let letters = parser.letters;
    Ok(Parsed { tree, letters })
}

/// A reader may take a box for brackets, and TeX does not.
fn check_boxes(formula: &Formula, side: &[usize]) -> Parsing<()> {
    let (Some(&first), Some(&last)) = (side.first(), side.last()) else {
        return Ok(());
    };
    for (open, token) in formula.tokens[..=last].iter().enumerate() {
        if token.kind == Kind::Enter(Group::Box)
            && let Some(close) = token.partner.filter(|close| *close > first)
            && !formula.stands_apart(&(open..close + 1), side)
        {
            let kind = ErrorKind::Ambiguous("a box within a term", "use brackets too");
            return Err(kind.at(token.source.clone()));
        }
    }
    Ok(())
}

#[derive(Clone)]
struct Parser<'a> {
    rest: &'a [&'a Token],
    /// The source of the last token that was taken, at which to report one that is missing.
    last: LatexSpan,
    role: &'a dyn Fn(&str) -> LetterRole,
    depth: usize,
    within: Within,
    letters: Vec<LetterUse>,
}

/// What is open since the last bracket.
#[derive(Clone, Default)]
struct Within {
    /// Integrals that await their differentials.
    integrals: usize,
    bars: bool,
    /// The variable of the innermost integral, once `\frac{dx}{f}` has given it.
    differential: Option<String>,
}

impl Parser<'_> {
    /// Reads everything that is left. All input passes through here, so none can go unread.
    fn whole<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsing<T>) -> Parsing<T> {
        let result = read(self)?;
        match self.peek() {
            Some(token) => Err(unexpected(token)),
            None => Ok(result),
        }
    }

    fn list(&mut self) -> Parsing {
        let first = self.entry()?;
        if !self.sees(Kind::Comma) {
            return Ok(first);
        }
        let mut entries = vec![first];
        while self.eat(Kind::Comma) {
            entries.push(self.entry()?);
        }
        Ok(Tree::List(entries))
    }

    fn entry(&mut self) -> Parsing {
        let is_signed = self.sees(Kind::Minus);
        let is_bracketed = self.at_bracket();
        let mut tree = self.signed(Self::product)?;
        let is_closed = !tree.reaches_on() || is_bracketed;
        if !is_signed && is_closed && self.eat(Kind::Remainder) {
            tree = tree.then(Operation::Remainder, self.power()?);
            let is_operator = |token: &Token| token.kind.is_operator();
            if !self.at_factor() && !self.peek().is_some_and(is_operator) {
                return Ok(tree);
            }
        } else {
            tree = self.sum_after(tree)?;
            if !self.eat(Kind::Remainder) {
                return Ok(tree);
            }
        }
        Err(self.ambiguous(r"the reach of `\bmod`", r"write (a + b) \bmod m"))
    }

    fn sum(&mut self) -> Parsing {
        let first = self.signed(Self::product)?;
        self.sum_after(first)
    }

    fn sum_after(&mut self, first: Tree) -> Parsing {
        let mut steps = Vec::new();
        loop {
            let operation = match self.peek().map(|token| token.kind) {
                Some(Kind::Plus) => Operation::Add,
                Some(Kind::Minus) => Operation::Subtract,
                _ => return Ok(first.chain(steps)),
            };
            self.next();
            steps.push((operation, self.signed(Self::product)?));
        }
    }

    fn signed(&mut self, read: fn(&mut Self) -> Parsing) -> Parsing {
        if self.eat(Kind::Minus) {
            return Ok(read(self)?.apply(Function::Negate));
        }
        self.eat(Kind::Plus);
        read(self)
    }

    fn product(&mut self) -> Parsing {
        let first = self.power()?;
        Ok(first.chain(self.factors()?))
    }

    /// The rest of a product, after its first factor.
    fn factors(&mut self) -> Parsing<Vec<(Operation, Tree)>> {
        let mut steps = Vec::new();
        loop {
            let follows_slash = matches!(steps.last(), Some((Operation::Divide, _)));
            let step = if self.eat(Kind::Slash) {
                (Operation::Divide, self.signed(Self::power)?)
            } else if self.eat(Kind::Times) {
                (Operation::Multiply, self.signed(Self::power)?)
            } else if self.at_factor() {
                (Operation::Multiply, self.factor_beside(follows_slash)?)
            } else {
                return Ok(steps);
            };
            steps.push(step);
        }
    }

    /// A factor that follows another with no sign between them.
    fn factor_beside(&mut self, follows_slash: bool) -> Parsing {
        let factor = self.power()?;
        if follows_slash {
            return Err(self.ambiguous("a product after `/`, as in 1/2x,", r"use \frac"));
        }
        Ok(factor)
    }

    fn power(&mut self) -> Parsing {
        let mut tree = self.deeper(Self::atom)?;
        if self.eat(Kind::Bang) {
            tree = tree.apply(Function::Factorial);
        }
        if self.eat(Kind::Degree) {
            tree = tree.apply(Function::Degrees);
        } else if self.eat(Kind::Caret) {
            tree = tree.then(Operation::Power, self.argument("^")?);
        }
        Ok(tree)
    }

    fn deeper<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsing<T>) -> Parsing<T> {
        if self.depth >= DEEPEST {
            return Err(self.error(ErrorKind::TooDeep(DEEPEST)));
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    /// Whether the next token starts a factor, rather than ending the product.
    fn at_factor(&self) -> bool {
        self.peek().is_some_and(|token| match token.kind {
            Kind::Close(_) | Kind::Comma => false,
            Kind::Bar => !self.within.bars,
            kind => !kind.is_relation() && !kind.is_operator() && !self.at_last_differential(),
        })
    }

    /// An error at the last token that was taken.
    fn error(&self, kind: ErrorKind) -> SyntaxError {
        kind.at(self.last.clone())
    }

    fn ambiguous(&self, what: &'static str, advice: &'static str) -> SyntaxError {
        self.error(ErrorKind::Ambiguous(what, advice))
    }
}

/// The error for a token that cannot stand where it does.
fn unexpected(token: &Token) -> SyntaxError {
    let text = token.text.trim().to_owned();
    let kind = match token.kind {
        Kind::Text | Kind::Word => ErrorKind::Word(text),
        Kind::Relation(_) => ErrorKind::InnerRelation(text),
        Kind::Caret => ErrorKind::Ambiguous("a second `^`", "use brackets"),
        Kind::DoubtfulComma => ErrorKind::Ambiguous(
            "a comma before three digits, within brackets,",
            "write `1, 500` or `1{,}500`",
        ),
        Kind::Plus | Kind::Minus | Kind::Times | Kind::Slash => ErrorKind::OutOfPlace(text),
        Kind::Close(_) | Kind::Comma | Kind::Stop | Kind::UprightD => ErrorKind::OutOfPlace(text),
        _ => ErrorKind::Unknown(text),
    };
    kind.at(token.source.clone())
}
