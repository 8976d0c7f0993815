//! The values that a tie has picked from its row, in words that can be read at a glance.

use std::sync::LazyLock;

use recount::notebook::Value;
use recount::notebook::record::{Check, Kind, Output, Relation, compare, elements, in_brief, kind};
use regex::Regex;

use crate::check::Pick;

/// The most characters of a value, or of a list of inputs.
const LONGEST: usize = 60;

/// A longer list is given by its ends.
const MOST_VALUES: usize = 8;

pub(super) struct Evidence<'a> {
    /// The computed side, and the expected one if the row is a check.
    sides: &'a [Value],
    check: Option<&'a Check>,
    pick: Pick,
    /// Whether the tie quotes what its check has shown to be wrong.
    pub is_mistake: bool,
}

impl<'a> Evidence<'a> {
    pub(super) fn new(output: &'a Output, pick: Pick) -> Self {
        let (sides, check) = match output {
            Output::Check(check) => (&check.values[..], Some(check)),
            Output::Shown { value, .. } => (std::slice::from_ref(value), None),
            _ => (&[][..], None),
        };
        Self {
            sides,
            check,
            pick,
            is_mistake: false,
        }
    }

    /// A `differs` check speaks only of the elements that differ, so this keeps the first of them
    /// where a tie quotes the printed side.
    pub(super) fn with_counterexample(mut self) -> Self {
        let differs = self
            .check
            .is_some_and(|it| it.relation == Relation::Differs);
        if !(differs && self.pick.is_printed) {
            return self;
        }
        let printed = self.picked(1).iter().cycle();
        let mut pairs = self.picked(0).iter().zip(printed);
        let found = pairs.position(|(a, b)| compare(a, Relation::Differs, b).is_ok());
        if let Some(offset) = found {
            self.is_mistake = true;
            if self.count() > 1 {
                let index = self.pick.part.map_or(0, |(from, _)| from) + offset;
                self.pick.part = Some((index, index + 1));
            }
        }
        self
    }

    pub(super) fn is_published(&self) -> bool {
        self.check.is_some_and(|check| check.published)
    }

    /// How many values are picked.
    pub(super) fn count(&self) -> usize {
        self.picked(0).len()
    }

    pub(super) fn computed(&self) -> String {
        written(self.picked(0))
    }

    pub(super) fn expected(&self) -> String {
        written(self.picked(1))
    }

    /// What the row's check found of the picked values: "It rounds to the published 0.5078".
    pub(super) fn finding(&self) -> Option<String> {
        let check = self.check?;
        if check.relation == Relation::Differs {
            let is_printed = |(a, b)| compare(a, Relation::Differs, b).is_err();
            let mut pairs = self.picked(0).iter().zip(self.picked(1).iter().cycle());
            // Such a check passes on one counterexample, which may be elsewhere in the list.
            if pairs.all(is_printed) {
                return None;
            }
        }
        let relation = check.relation.words();
        let expected = self.expected();
        let is_on_card = self.pick.is_printed || expected == self.computed();
        Some(match (is_on_card, check.published) {
            (true, true) => format!("It {relation} what is published"),
            (true, false) => format!("It {relation} what is expected"),
            (false, true) => format!("It {relation} the published {expected}"),
            (false, false) => format!("It {relation} {expected}"),
        })
    }

    /// The inputs of the values, or their place in a list. A lone value has none.
    pub(super) fn place(&self) -> Option<String> {
        let by_input = self.sides.iter().find_map(|side| match kind(side) {
            Kind::ByInput { names, inputs, .. } => Some((names, self.pick.of(inputs))),
            _ => None,
        });
        let point = |inputs: &Vec<Value>| Value::from(inputs).to_string();
        let place = match (by_input, self.pick.part) {
            (Some((names, [only])), _) => {
                let pairs = names.iter().zip(only);
                Vec::from_iter(pairs.map(|(name, input)| format!("{name} = {input}"))).join(", ")
            }
            (Some((names, all)), _) if names.len() > 1 => {
                let points = list(all, |inputs| format!("({})", point(inputs)));
                format!("({}) = {points}", names.join(", "))
            }
            (Some((names, all)), _) => format!("{} = {}", names.join(", "), list(all, point)),
            (None, Some((from, to))) if from + 1 == to => format!("value {to} of the list"),
            (None, Some((from, to))) => format!("values {} to {to} of the list", from + 1),
            (None, None) => return None,
        };
        Some(shortened(&place, LONGEST))
    }

    fn picked(&self, side: usize) -> &'a [Value] {
        self.pick.of(self.sides.get(side).map_or(&[][..], elements))
    }
}

/// One value in brief, or several as a list would show them.
fn written(values: &[Value]) -> String {
    let text = match values {
        [value] => in_brief(value),
        _ => list(values, |value| Value::from([value]).to_string()),
    };
    shortened(&text, LONGEST)
}

fn list<T>(items: &[T], write: impl Fn(&T) -> String) -> String {
    let joined = |items: &[T]| Vec::from_iter(items.iter().map(&write)).join(", ");
    match items {
        [.., last] if items.len() > MOST_VALUES => {
            format!("{}, …, {}", joined(&items[..3]), write(last))
        }
        _ => joined(items),
    }
}

/// The text in at most `most` characters, and with no more than 30 digits in a row. It is cut
/// between words where it can be, since part of a number would read as another number.
pub(super) fn shortened(text: &str, most: usize) -> String {
    static DIGITS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("([0-9]{12})[0-9]{13,}([0-9]{6})").expect("it is valid"));
    let text = DIGITS.replace_all(text, "$1…$2");
    if text.chars().count() <= most {
        return text.into_owned();
    }
    let start: String = text.chars().take(most - 1).collect();
    match start.rsplit_once(' ') {
        Some((words, _)) => format!("{words} …"),
        None => format!("{start}…"),
    }
}

#[cfg(test)]
mod tests {
    use super::shortened;

    #[test]
    fn text_is_cut_between_words_and_long_numbers_lose_their_middles() {
        assert_eq!(shortened("10, 200, 3000", 13), "10, 200, 3000");
        assert_eq!(shortened("10, 200, 3000", 12), "10, 200, …");
        assert_eq!(shortened("éééééé", 4), "ééé…");
        let thirty = "1234567890".repeat(3);
        assert_eq!(shortened(&thirty, 60), thirty);
        assert_eq!(
            shortened(&format!("{thirty}1 x"), 60),
            "123456789012…678901 x"
        );
    }
}
