//! A cell's value, made ready for formulas: its inputs, its variables, and a way to find a row.

use std::collections::{BTreeSet, HashMap};
use std::sync::OnceLock;

use recount::notebook::Value;
use recount::notebook::record::{Kind, elements, kind};

use crate::maths::latex::spelling;
use crate::maths::prose::Numeral;

pub(crate) struct Table {
    pub value: Value,
    index: OnceLock<Index>,
}

#[derive(Default)]
struct Index {
    inputs: Vec<String>,
    variables: Vec<String>,
    /// The key of each input, for each row.
    keys: Vec<Vec<String>>,
    by_first_key: HashMap<String, Vec<usize>>,
}

/// Each input's name, as the parser spells it, and its value. A later one hides an earlier.
pub(crate) type Inputs<'a> = Vec<(String, &'a Value)>;

impl Table {
    pub(crate) fn new(value: Value) -> Self {
        let index = OnceLock::new();
        Self { value, index }
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let mut index = Index {
                variables: variables(&self.value).into_iter().collect(),
                ..Index::default()
            };
            if let Kind::ByInput { names, inputs, .. } = kind(&self.value) {
                index.inputs = names.iter().map(|name| spelt(name)).collect();
                index.keys = inputs
                    .iter()
                    .map(|row| row.iter().map(key).collect())
                    .collect();
            }
            for (row, keys) in index.keys.iter().enumerate() {
                let first = keys.first().cloned().unwrap_or_default();
                index.by_first_key.entry(first).or_default().push(row);
            }
            index
        })
    }

    pub(crate) fn inputs(&self) -> &[String] {
        &self.index().inputs
    }

    /// Those of its polynomials, in the order of the alphabet.
    pub(crate) fn variables(&self) -> &[String] {
        &self.index().variables
    }

    /// The number of points: one, if it has no inputs.
    pub(crate) fn len(&self) -> usize {
        self.index().keys.len().max(1)
    }

    pub(crate) fn point(&self, row: usize) -> Inputs<'_> {
        match kind(&self.value) {
            Kind::ByInput { inputs, .. } => self
                .inputs()
                .iter()
                .cloned()
                .zip(inputs.get(row).into_iter().flatten())
                .collect(),
            _ => Vec::new(),
        }
    }

    /// The rows whose first inputs have these keys. `None` stands for any.
    pub(crate) fn find(&self, wanted: &[Option<String>]) -> Vec<usize> {
        let index = self.index();
        let mut rows = match wanted.first() {
            Some(Some(first)) => index.by_first_key.get(first).cloned().unwrap_or_default(),
            _ => (0..index.keys.len()).collect(),
        };
        let fits =
            |(key, wanted): (&String, &Option<String>)| wanted.as_ref().is_none_or(|it| it == key);
        rows.retain(|row| {
            wanted.len() <= index.inputs.len() && index.keys[*row].iter().zip(wanted).all(fits)
        });
        rows
    }
}

/// The name of an input or a variable, as the parser spells it.
pub(super) fn spelt(name: &str) -> String {
    spelling(name).unwrap_or_else(|| name.to_owned())
}

fn variables(value: &Value) -> BTreeSet<String> {
    match kind(value) {
        Kind::Polynomial(polynomial) => {
            let names: BTreeSet<_> = polynomial
                .terms()
                .flat_map(|(factors, _)| factors)
                .collect();
            names.into_iter().map(|name| spelt(name)).collect()
        }
        Kind::List(_) | Kind::ByInput { .. } => {
            elements(value).iter().flat_map(variables).collect()
        }
        _ => BTreeSet::new(),
    }
}

/// What two inputs share if they are the same: exactly, or else as the page shows them.
pub(super) fn key(input: &Value) -> String {
    match kind(input) {
        Kind::Exact(x) => x.to_string().replace(' ', ""),
        _ => key_of_text(&input.to_string()),
    }
}

pub(crate) fn key_of_text(text: &str) -> String {
    match Numeral::read(text) {
        Some(Ok(numeral)) => numeral.value.to_string(),
        _ if text.contains('√') => text.replace(' ', "").replace('-', "−"),
        _ => text.replace(' ', "-"),
    }
}
