//! What the letters of a formula mean: a tie's inputs and variables, and what cells have written.

use std::collections::HashMap;
use std::sync::Arc;

use recount::notebook::record::{Kind, kind};

use super::table::{Inputs, Table};
use crate::maths::latex::{LetterRole, Tree, spelling};

/// A value for which a letter stands.
#[derive(Clone)]
pub(crate) struct Letter {
    pub table: Arc<Table>,
    /// The inputs and variables that a call's arguments give, in order.
    pub parameters: Vec<String>,
}

pub(crate) type Letters = HashMap<String, Letter>;

impl Letter {
    /// Reads the argument of `written`, such as `F` or `Q(h, d)`, and gives the letter's name too.
    pub(crate) fn new(written: &str, table: Arc<Table>) -> Result<(String, Self), String> {
        let (name, listed) = written.split_once('(').unwrap_or((written, ""));
        let name = spelling(name).ok_or(format!(
            "`{written}` is no letter: write one such as `F`, `\\gamma'` or `v_B`"
        ))?;
        if matches!(kind(&table.value), Kind::List(_)) {
            return Err(format!(
                "`{written}` cannot stand for a list, whose values have no inputs"
            ));
        }
        let mut parameters = [table.inputs(), table.variables()].concat();
        if !listed.is_empty() {
            let listed = listed.trim_end().trim_end_matches(')').split(',');
            let known = |it: &str| spelling(it).filter(|it| parameters.contains(it));
            let listed: Option<_> = listed.map(known).collect();
            parameters = listed.ok_or(format!(
                "the arguments of `{written}` must be among ({})",
                parameters.join(", ")
            ))?;
        }
        Ok((name, Self { table, parameters }))
    }

    /// What a call gives for an input or a variable, if it gives anything.
    pub(super) fn argument<'a>(&self, parameter: &str, arguments: &'a [Tree]) -> Option<&'a Tree> {
        arguments.get(self.parameters.iter().position(|it| it == parameter)?)
    }
}

/// What holds throughout one statement.
#[derive(Default)]
pub(crate) struct Meanings {
    pub letters: Letters,
    /// Those of its ties. They hide any letter of the same name.
    pub inputs: Vec<String>,
    pub variables: Vec<String>,
}

impl Meanings {
    pub(crate) fn add(&mut self, table: &Table) {
        self.inputs.extend_from_slice(table.inputs());
        self.variables.extend_from_slice(table.variables());
        for name in table.inputs().iter().chain(table.variables()) {
            self.letters.remove(name);
        }
    }

    pub(crate) fn role(&self, name: &str) -> LetterRole {
        match self.letters.get(name).map(|letter| &letter.parameters[..]) {
            Some([]) => LetterRole::Number,
            Some(parameters) => LetterRole::Function(parameters.to_vec()),
            None if self.is_free(name) => LetterRole::Number,
            None => LetterRole::Unknown,
        }
    }

    /// Whether a cell gives this letter a meaning.
    pub(crate) fn knows(&self, name: &str) -> bool {
        self.is_free(name) || self.letters.contains_key(name)
    }

    /// Whether it is an input or a variable, and so takes many values.
    pub(crate) fn is_free(&self, name: &str) -> bool {
        let mut names = self.inputs.iter().chain(&self.variables);
        names.any(|it| it == name)
    }

    /// Whether it has a value, from a cell or as `e` and `π` have.
    pub(crate) fn gives_value(&self, name: &str) -> bool {
        self.knows(name) || matches!(name, "e" | "π")
    }

    /// Whether a tree is the same at every input.
    pub(crate) fn is_constant(&self, tree: &Tree) -> bool {
        !tree.mentions(&|name| self.is_free(name)) && !self.leaves_a_parameter(tree)
    }

    /// Whether a call within a tree takes an input or a variable from the tie, as a bare `F` does.
    fn leaves_a_parameter(&self, tree: &Tree) -> bool {
        if let Tree::Call(call) = tree
            && let Some(Letter { table, .. }) = self.letters.get(&call.name)
            && call.arguments.len() < table.inputs().len() + table.variables().len()
        {
            return true;
        }
        let mut children = tree.children().into_iter();
        children.any(|child| self.leaves_a_parameter(child))
    }

    /// Why a letter has no value.
    pub(crate) fn lack(&self, name: &str) -> String {
        let mut names = [&self.inputs[..], &self.variables].concat();
        names.dedup();
        let noun = if self.variables.is_empty() {
            "inputs"
        } else {
            "variables"
        };
        match &*names.join(", ") {
            "" => format!(
                "`{name}` has no value, since the cell gives no inputs and does not write it"
            ),
            _ if self.is_free(name) => {
                format!("`{name}` has no value at the inputs of the other tie")
            }
            names => format!("`{name}` has no value: the cell's {noun} are {names}"),
        }
    }
}

/// The same, at one point.
pub(crate) struct Scope<'a> {
    pub meanings: &'a Meanings,
    pub point: Inputs<'a>,
}

impl Scope<'_> {
    /// Such as `L = 4, D = 2`.
    pub(crate) fn describe(&self) -> String {
        let pairs = self.point.iter().map(|(name, x)| format!("{name} = {x}"));
        Vec::from_iter(pairs).join(", ")
    }
}
