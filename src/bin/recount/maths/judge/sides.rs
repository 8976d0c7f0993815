//! What each side of a statement is: a value, the name, `given` or `\unchecked`. In a statement with
//! a tie to a cell, anything else is refused.

use recount::notebook::record::{self, elements, kind};

use super::cause::{Cause, Exemption};
use super::statement::Judge;
use super::verdict::Finding;
use crate::maths::latex::{Head, Kind, LetterRole, Parsed, SyntaxError, Tree, parse};
use crate::maths::prose::words;

pub(super) struct Side {
    /// Without its unit.
    pub tokens: Vec<usize>,
    pub role: Role,
    /// The tie to a cell whose value is all of it.
    pub tie: Option<usize>,
    /// For a lone number, the words after it, which may be none.
    pub unit: Option<String>,
    /// Whether a whole number here is a rounding.
    pub is_about: bool,
    /// What came of holding it to a cell.
    pub held: Option<Finding>,
    /// Whether it needs no tie of its own.
    pub is_tied: bool,
}

pub(super) enum Role {
    Value(Tree),
    Name,
    /// With its tree, if that is a constant.
    Given(Option<Tree>),
    /// It is in no relation, so nothing is asked of it.
    Bare,
    /// It is marked `\unchecked`, or is refused. Each relation beside it shares this verdict.
    Open(Finding),
    /// No tie asks for its value. This verdict is only for a relation that needs it.
    Unread(Finding),
    /// Nothing is there, as between the two signs of `<=`.
    Empty,
}

impl Side {
    fn new(tokens: &[usize], role: Role) -> Self {
        Self {
            tokens: tokens.to_vec(),
            role,
            tie: None,
            unit: None,
            is_about: false,
            held: None,
            is_tied: false,
        }
    }

    pub(super) fn tree(&self) -> Option<&Tree> {
        match &self.role {
            Role::Value(tree) => Some(tree),
            _ => None,
        }
    }
}

impl Judge<'_> {
    pub(super) fn side(&self, index: usize) -> Side {
        let tokens = &self.statement.sides[index];
        let seen = self.formula.seen(tokens.iter().copied());
        let tie = self.formula.tie_around(self.without_unit(&seen));
        let in_tied_relation = self.tied_relation(tie).is_some();
        let is_alone = self.statement.signs.is_empty();
        let is_read = !self.cells.is_empty() && !self.context.is_quoted;
        let marked = seen.iter().find_map(|at| self.formula.unchecked_at(*at));

        if seen.is_empty() {
            return self.empty_side(index);
        }
        if let Some(marked) = marked.filter(|_| !in_tied_relation) {
            let span = self.formula.source_of(marked);
            return Side::new(
                tokens,
                Role::Open(Finding::Unchecked(span, Exemption::Marked)),
            );
        }
        if self.context.is_given(tie) {
            return self.given(tokens);
        }
        if tie.is_some() {
            return self.value(tokens);
        }
        let role = if index == 0 && (is_read || is_alone) && self.is_name(tokens) {
            Role::Name
        } else if is_alone && !self.hides_a_relation(tokens) {
            Role::Bare
        } else if is_read {
            return self.value(tokens);
        } else if is_alone {
            Role::Open(self.untested())
        } else {
            let tree = self.plain_arithmetic(tokens);
            tree.map_or_else(|| Role::Unread(self.untested()), Role::Value)
        };
        Side::new(tokens, role)
    }

    /// This tie, if it leads to a cell and holds a relation.
    pub(super) fn tied_relation(&self, tie: Option<usize>) -> Option<usize> {
        tie.filter(|tie| self.formula.ties[*tie].is_relation && self.cells.contains(tie))
    }

    /// An inline formula may open with a relation, and the words before it are then its name.
    fn empty_side(&self, index: usize) -> Side {
        let opens = |sign: &usize| {
            self.formula.seen(0..*sign).is_empty() && self.formula.tie_at(*sign).is_none()
        };
        let role = match self.statement.signs.first() {
            None => Role::Bare,
            Some(_) if self.cells.is_empty() => Role::Unread(self.untested()),
            Some(sign) if index == 0 && !self.context.is_displayed && opens(sign) => Role::Name,
            Some(_) => Role::Empty,
        };
        Side::new(&[], role)
    }

    fn parse(&self, tokens: &[usize]) -> Result<Parsed, SyntaxError> {
        parse(self.formula, tokens, &|name| self.meanings.role(name))
    }

    /// Some drawn tokens, less the last if it may be a unit.
    fn without_unit<'t>(&self, seen: &'t [usize]) -> &'t [usize] {
        let is_unit = |at: usize| {
            let token = &self.formula.tokens[at];
            let opener = &self.formula.tokens[at - 1];
            let is_script = matches!(opener.kind, Kind::Enter(_)) && opener.is_argument;
            token.kind.is_words() && !token.is_argument && !is_script && words::is_unit(&token.text)
        };
        match seen {
            [value @ .., last] if !value.is_empty() && is_unit(*last) => value,
            _ => seen,
        }
    }

    /// Reads a side, and takes off its unit if it is a lone number that has one.
    fn read(&self, tokens: &[usize]) -> Result<(Side, Parsed), SyntaxError> {
        let seen = self.formula.seen(tokens.iter().copied());
        if let Some(&unit) = seen.get(self.without_unit(&seen).len()) {
            let number: Vec<_> = tokens.iter().copied().filter(|at| *at != unit).collect();
            if let Some(parsed) = self.parse(&number).ok().filter(|it| it.tree.is_number()) {
                let mut side = Side::new(&number, Role::Bare);
                side.unit = Some(self.formula.tokens[unit].text.trim().to_owned());
                return Ok((side, parsed));
            }
        }
        let parsed = self.parse(tokens)?;
        let mut side = Side::new(tokens, Role::Bare);
        side.unit = parsed.tree.is_number().then(String::new);
        Ok((side, parsed))
    }

    /// A side that must have a value.
    pub(super) fn value(&self, tokens: &[usize]) -> Side {
        let mut side = match self.spelling(tokens) {
            Some(text) => Side::new(tokens, Role::Value(Tree::Spelling(text))),
            None => self.evaluable(tokens),
        };
        let tie = self.formula.tie_around(&side.tokens);
        side.tie =
            tie.filter(|tie| self.cells.contains(tie) && !self.formula.ties[*tie].is_relation);
        side
    }

    fn evaluable(&self, tokens: &[usize]) -> Side {
        let (mut side, parsed) = match self.read(tokens) {
            Ok(read) => read,
            Err(error) => {
                let finding = self.not_understood(tokens, error.span.clone(), Cause::Syntax(error));
                return Side::new(tokens, Role::Open(finding));
            }
        };
        let mut letters = parsed.letters.into_iter();
        side.role = match letters.find(|letter| !self.meanings.gives_value(&letter.name)) {
            None => Role::Value(parsed.tree),
            Some(letter) if !self.context.is_complete => {
                Role::Open(Finding::Unchecked(letter.span, Exemption::MissingValue))
            }
            Some(letter) => {
                let cause = Cause::UnknownLetter(self.meanings.lack(&letter.name));
                Role::Open(self.not_understood(tokens, letter.span, cause))
            }
        };
        side
    }

    /// The symbols of a tie, if they spell the text that its cell computed.
    fn spelling(&self, tokens: &[usize]) -> Option<String> {
        let table = self.context.table(self.formula.tie_around(tokens)?)?;
        let seen = self.formula.seen(tokens.iter().copied());
        let text: String = seen
            .iter()
            .map(|at| &*self.formula.tokens[*at].text)
            .collect();
        let is_spelt = |value| matches!(kind(value), record::Kind::Text(it) if *it == text);
        let values = elements(&table.value);
        let is_number = || self.parse(tokens).is_ok_and(|it| it.tree.is_number());
        (!values.is_empty() && values.iter().all(is_spelt) && !is_number()).then_some(text)
    }

    fn given(&self, tokens: &[usize]) -> Side {
        let Ok((mut side, parsed)) = self.read(tokens) else {
            return Side::new(tokens, Role::Given(None));
        };
        let is_constant = self.has_value_here(&parsed) && self.meanings.is_constant(&parsed.tree);
        side.role = Role::Given(is_constant.then_some(parsed.tree));
        side
    }

    /// With no tie, a letter that the chapter writes has no value, even if it is `e`.
    fn has_value_here(&self, parsed: &Parsed) -> bool {
        parsed.letters.iter().all(|letter| {
            let is_hidden =
                self.cells.is_empty() && self.context.letters.contains_key(&letter.name);
            self.meanings.gives_value(&letter.name) && !is_hidden
        })
    }

    /// Whether arithmetic with no tie is checked all the same.
    pub(super) fn checks_unasked(&self) -> bool {
        self.context.is_strict && !self.context.is_quoted && !self.formula.has_words()
    }

    fn plain_arithmetic(&self, tokens: &[usize]) -> Option<Tree> {
        let parsed = self.checks_unasked().then(|| self.parse(tokens))?.ok()?;
        let has_value = self.has_value_here(&parsed);
        (has_value && !matches!(parsed.tree, Tree::List(_))).then_some(parsed.tree)
    }

    /// A name's head has no value, unless it is a bare function whose inputs the tie lacks.
    fn is_name(&self, tokens: &[usize]) -> bool {
        let meanings = &self.meanings;
        let is_function = |name: &str| matches!(meanings.role(name), LetterRole::Function(_));
        match self.formula.head(tokens) {
            None => false,
            Some(Head::Other) => true,
            Some(Head::Text) => self.statement.opens_its_row,
            Some(Head::Letter {
                name,
                is_bare: true,
                ..
            }) if is_function(&name) => {
                let mut parameters = meanings.letters[&name].parameters.iter();
                parameters.any(|parameter| !meanings.is_free(parameter))
            }
            Some(Head::Letter { name, stem, .. }) => {
                let is_call = is_function(&stem) || is_function(name.trim_end_matches('\''));
                !meanings.gives_value(&name) && !is_call
            }
        }
    }

    /// Whether a relation stands within a side, such as in its brackets. That of a sum's limit is
    /// none, and a tie answers for its own.
    fn hides_a_relation(&self, side: &[usize]) -> bool {
        let mut script_end = 0;
        side.iter().any(|&at| {
            let token = &self.formula.tokens[at];
            if token.kind.is_script() && at >= script_end {
                let argument = self.formula.tokens.get(at + 1);
                script_end = argument.and_then(|it| it.partner).unwrap_or(at + 1) + 1;
            }
            token.kind.is_relation() && at >= script_end && self.formula.tie_at(at).is_none()
        })
    }
}
