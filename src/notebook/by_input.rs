//! Values that know which inputs they belong to.

use std::{iter, vec};

use super::record::{InputRow, InputTable};
use super::value::{Kind, Value};

/// A longer table keeps its first rows and its last.
const MOST_ROWS: usize = 50;

/// A list of values, each labelled with the inputs that gave it.
///
/// Any check and [`show`](super::show) take one. A failure then names the inputs, as in
/// "at N = 3", and the page shows a table. The expected side is one value, a list, or another
/// `ByInput` with the same inputs in the same order.
///
/// ```
/// use recount::notebook::*;
///
/// let squares = ByInput::new("N").with(2..=4, |n| n * n);
/// equal("squares", &squares, [4, 9, 16]);
///
/// let mut sums = ByInput::new("a, b");
/// sums.push([1, 2], 1 + 2);
/// sums.push([3, 4], 3 + 4);
/// at_most("sums", sums, 7);
/// ```
///
/// A check fails if there are no values, or if a value has not one input for each name.
#[derive(Clone, Debug)]
#[must_use]
pub struct ByInput {
    names: Vec<String>,
    inputs: Vec<Vec<Value>>,
    values: Vec<Value>,
}

impl ByInput {
    /// No values yet, for inputs with these names, such as `"N"` or `"L, D"`.
    pub fn new(names: impl AsRef<str>) -> Self {
        let names = names.as_ref().split(',');
        Self {
            names: names.map(|name| name.trim().to_owned()).collect(),
            inputs: Vec::new(),
            values: Vec::new(),
        }
    }

    /// Adds a value. Several inputs are a list: `[4, 2]`, or `row![4, 0.5]` if their types differ.
    pub fn push(&mut self, input: impl Into<Value>, value: impl Into<Value>) {
        self.inputs.push(input.into().elements().to_vec());
        self.values.push(value.into());
    }

    /// Adds what `value` gives for each of `inputs`.
    pub fn with<I: Clone + Into<Value>, V: Into<Value>>(
        mut self,
        inputs: impl IntoIterator<Item = I>,
        mut value: impl FnMut(I) -> V,
    ) -> Self {
        for input in inputs {
            self.push(input.clone(), value(input));
        }
        self
    }
}

impl From<ByInput> for Value {
    fn from(source: ByInput) -> Self {
        Self(Kind::ByInput {
            names: source.names,
            inputs: source.inputs,
            values: source.values,
        })
    }
}

impl From<&ByInput> for Value {
    fn from(source: &ByInput) -> Self {
        source.clone().into()
    }
}

/// Each input with its value, as the points of a [`Chart`](super::Chart). Several inputs come as
/// one list, which is no coordinate.
impl IntoIterator for &ByInput {
    type Item = (Value, Value);
    type IntoIter = iter::Zip<vec::IntoIter<Value>, vec::IntoIter<Value>>;

    fn into_iter(self) -> Self::IntoIter {
        let as_one = |inputs: &Vec<Value>| match inputs.as_slice() {
            [only] => only.clone(),
            several => several.into(),
        };
        let inputs: Vec<Value> = self.inputs.iter().map(as_one).collect();
        inputs.into_iter().zip(self.values.clone())
    }
}

/// The inputs of a value that has them.
#[derive(Clone, Copy)]
pub(super) struct Inputs<'a> {
    names: &'a [String],
    rows: &'a [Vec<Value>],
}

impl<'a> Inputs<'a> {
    /// The inputs of `value` if it has any, or what is wrong with them.
    pub(super) fn of(value: &'a Value) -> Result<Option<Self>, String> {
        let Kind::ByInput { names, inputs, .. } = &value.0 else {
            return Ok(None);
        };
        let all = names.join(", ");
        let unfit = |(i, name): (usize, &String)| name.is_empty() || names[..i].contains(name);
        if names.iter().enumerate().any(unfit) {
            return Err(format!("each input needs a name of its own, not `{all}`"));
        }
        if inputs.is_empty() {
            return Err(format!("there are no values by `{all}`"));
        }
        match inputs.iter().find(|row| row.len() != names.len()) {
            Some(row) => Err(format!(
                "each value needs one input for each of `{all}`, but one has ({})",
                Value::from(row)
            )),
            None => Ok(Some(Self {
                names,
                rows: inputs,
            })),
        }
    }

    /// The inputs of either side of a check. If both have inputs, they must be the same.
    pub(super) fn shared(computed: &'a Value, expected: &'a Value) -> Result<Option<Self>, String> {
        let (ours, theirs) = match (Self::of(computed)?, Self::of(expected)?) {
            (Some(ours), Some(theirs)) => (ours, theirs),
            (ours, theirs) => return Ok(ours.or(theirs)),
        };
        let alike = |(a, b): (&Value, &Value)| {
            a.bounds() == b.bounds() && (a.bounds().is_some() || a.to_string() == b.to_string())
        };
        let mut pairs = ours.rows.iter().zip(theirs.rows);
        let unlike = |(a, b): (&Vec<Value>, &Vec<Value>)| {
            ours.names != theirs.names || !a.iter().zip(b).all(alike)
        };
        match pairs.position(unlike) {
            Some(i) => Err(format!(
                "the inputs differ: computed at {}, but expected at {}",
                ours.place(i),
                theirs.place(i)
            )),
            None => Ok(Some(ours)),
        }
    }

    /// Where the value with this index belongs: `L = 4, D = 2`.
    pub(super) fn place(self, index: usize) -> String {
        let pairs = self.names.iter().zip(&self.rows[index]);
        let pairs = pairs.map(|(name, input)| format!("{name} = {}", input.as_element()));
        pairs.collect::<Vec<_>>().join(", ")
    }

    /// The table for the page. `sides` gives the computed and the expected text at an index.
    pub(super) fn table(self, sides: impl Fn(usize) -> (String, String)) -> InputTable {
        let last = self.rows.len() - 1;
        let first = last.min(MOST_ROWS - 1);
        let row = |index: usize| {
            let (computed, expected) = sides(index);
            InputRow {
                inputs: self.rows[index].iter().map(Value::as_element).collect(),
                computed,
                expected,
            }
        };
        InputTable {
            inputs: self.names.to_vec(),
            rows: (0..first).chain([last]).map(row).collect(),
            omitted: last - first,
        }
    }
}
