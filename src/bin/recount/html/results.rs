//! The rows under a cell: what was computed, beside what was expected, and where ties lead.

use std::sync::LazyLock;

use recount::notebook::record::{Check, InputTable, Output, Relation, elements};
use regex::{Captures, Regex};

use super::Pass;
use super::evidence::Evidence;
use super::quotes::{Quote, QuotedRow};
use crate::check::Pick;
use crate::markup::{concat_map, escape};

/// A table by input with more rows is folded.
const MOST_UNFOLDED: usize = 6;

const PUBLISHED: &str = r#"<span class="published">published</span>"#;

pub(super) fn row_id(anchor: &str, number: usize) -> String {
    format!("{anchor}-row-{number}")
}

/// A check or a shown value.
pub(super) struct ResultRow<'a> {
    output: &'a Output,
    id: Option<String>,
    /// Those that have no place yet, in order, each with its number.
    quotes: Vec<(&'a Quote, &'a usize)>,
}

pub(super) fn table<'a>(rows: impl IntoIterator<Item = ResultRow<'a>>, pass: Pass) -> String {
    let rows = concat_map(rows, |mut row| {
        let id = concat_map(&row.id, |id| format!(r#" id="{id}""#));
        format!("<tr{id}>{}</tr>", pass.unlinked(|| row.cells()))
    });
    format!(r#"<table class="results"><tbody>{rows}</tbody></table>"#)
}

impl<'a> ResultRow<'a> {
    pub(super) fn new(
        output: &'a Output,
        id: Option<String>,
        quoted: Option<&'a QuotedRow<'_>>,
    ) -> Self {
        let mut quotes = Vec::from_iter(quoted.into_iter().flat_map(|row| &row.quotes));
        quotes.sort_unstable_by_key(|(_, number)| **number);
        Self { output, id, quotes }
    }

    fn cells(&mut self) -> String {
        let (label, sides) = match self.output {
            Output::Check(check) => match &check.cases_by_input {
                Some(table) => (&check.label, self.by_input(table, Some(check))),
                None => (&check.label, self.sides(check)),
            },
            Output::Shown {
                label,
                by_input: Some(table),
                ..
            } => (label, self.by_input(table, None)),
            Output::Shown {
                label, text, value, ..
            } => {
                let side = self.side(text, false, elements(value).len());
                (label, format!(r#"<td colspan="2">{side}</td>"#))
            }
            _ => return String::new(),
        };
        let apart = concat_map(&self.quotes, |(quote, number)| {
            format!(r#"<td class="apart">{}</td>"#, self.apart(quote, **number))
        });
        format!(r#"<th scope="row">{}</th>{sides}{apart}"#, escape(label))
    }

    fn sides(&mut self, check: &Check) -> String {
        // Lists that differ may be shown by one counterexample.
        let count = |side: usize| match check.values.get(side) {
            Some(value) if check.relation != Relation::Differs => elements(value).len(),
            _ => 0,
        };
        let computed = self.side(&check.computed, false, count(0));
        let expected = self.side(&check.expected, true, count(1));
        let relation = format!(
            r#"<span class="relation">{}</span>"#,
            check.relation.words()
        );
        match check.published {
            true => format!("<td>{computed}</td><td>{relation} {expected} {PUBLISHED}</td>"),
            false => format!("<td>{computed}</td><td>{relation} {expected}</td>"),
        }
    }

    /// A value, or a list of `count`, whose elements have places of their own if all are shown.
    fn side(&mut self, text: &str, is_printed: bool, count: usize) -> String {
        let items = Vec::from_iter(text.split(", "));
        let html = if count < 2 || items.len() != count {
            escape(text)
        } else {
            let items = items.iter().enumerate().map(|(index, item)| {
                self.marked(item, escape(item), |pick| {
                    pick.is_printed == is_printed && pick.part == Some((index, index + 1))
                })
            });
            Vec::from_iter(items).join(", ")
        };
        self.marked(text, html, |pick| {
            pick.is_printed == is_printed && pick.part.is_none()
        })
    }

    /// One row for each input. Two sides that are equal, and read alike, share a column.
    fn by_input(&mut self, table: &InputTable, check: Option<&Check>) -> String {
        let reads_alike = table.rows.iter().all(|row| row.computed == row.expected);
        let has_expected = check.is_some_and(|it| it.relation != Relation::Equal || !reads_alike);
        let source = match check {
            Some(check) if check.published => PUBLISHED,
            _ => "expected",
        };

        let mut head = Vec::from_iter(table.inputs.iter().map(|name| escape(name)));
        match check {
            Some(check) if has_expected => {
                head.push("computed".into());
                head.push(match check.published {
                    true => format!("{} {PUBLISHED}", check.relation.words()),
                    false => check.relation.words().into(),
                });
            }
            Some(_) => head.push(format!("computed, and as {source}")),
            None => head.push("computed".into()),
        }

        let count = table.rows.len() + table.omitted;
        let mut body = String::new();
        for (mut index, row) in table.rows.iter().enumerate() {
            if index + 1 == table.rows.len() && table.omitted > 0 {
                let (columns, omitted) = (head.len(), table.omitted);
                body += &format!(
                    r#"<tr class="omitted"><td colspan="{columns}">… {omitted} more</td></tr>"#
                );
                index += omitted;
            }
            let is_here = |pick: Pick| pick.part == Some((index, index + 1));
            let inputs = concat_map(&row.inputs, |input| format!("<td>{}</td>", escape(input)));
            let computed = self.marked(&row.computed, escape(&row.computed), |pick| {
                is_here(pick) && !(pick.is_printed && has_expected)
            });
            body += &format!(r#"<tr>{inputs}<td class="computed">{computed}</td>"#);
            if has_expected {
                let expected = self.marked(&row.expected, escape(&row.expected), is_here);
                body += &format!("<td>{expected}</td>");
            }
            body += "</tr>";
        }

        let head = concat_map(head, |name| format!(r#"<th scope="col">{name}</th>"#));
        let marks = self.marks("", |pick| pick.part.is_none());
        let mut html = format!(
            r#"<div class="table-wrapper">{marks}<table class="by-input"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"#
        );
        if count > MOST_UNFOLDED {
            let finding = concat_map(check, |it| {
                format!(": each {} what is {source}", it.relation.words())
            });
            html = format!("<details><summary>{count} values{finding}</summary>{html}</details>");
        }
        format!(r#"<td class="cases" colspan="2">{html}</td>"#)
    }

    /// The `html` of a value that reads as `text`, with the marks of the quotes that belong to it.
    fn marked(&mut self, text: &str, html: String, belongs: impl Fn(Pick) -> bool) -> String {
        let marks = self.marks(text, belongs);
        match marks.is_empty() {
            true => html,
            false => format!(r#"<span class="value">{html}{marks}</span>"#),
        }
    }

    /// Gives the quotes that belong beside `text` their places.
    fn marks(&mut self, text: &str, belongs: impl Fn(Pick) -> bool) -> String {
        let here = self.quotes.extract_if(.., |(quote, _)| belongs(quote.pick));
        concat_map(Vec::from_iter(here), |(quote, number)| {
            self.mark(*number, &reminder(quote, text))
        })
    }

    /// The mark of a quote of several values, or of one that the row leaves out.
    fn apart(&self, quote: &Quote, number: usize) -> String {
        let evidence = Evidence::new(self.output, quote.pick);
        let value = match quote.pick.is_printed {
            _ if evidence.count() > 1 => None,
            true => Some(evidence.expected()),
            false => Some(evidence.computed()),
        };
        let reminder = reminder(quote, value.as_deref().unwrap_or_default());
        let words = Vec::from_iter(evidence.place().into_iter().chain(value)).join(": ");
        self.mark(number, &format!("{} {reminder}", escape(&words)))
    }

    /// What a tie's link leads to. It is shown only then.
    fn mark(&self, number: usize, html: &str) -> String {
        let id = self.id.as_deref().unwrap_or_default();
        format!(r#"<span class="quote" id="{id}-{number}">{html}</span>"#)
    }
}

/// How the text has a value, unless that is one of the forms in which it is `shown`.
fn reminder(quote: &Quote, shown: &str) -> String {
    static REFERENCE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("&#([0-9]+);").expect("a valid pattern"));
    let character = |found: &Captures<'_>| {
        let code = found[1].parse().ok().and_then(char::from_u32);
        String::from_iter(code)
    };
    let plain = |text: &str| text.replace('-', "−").replace(' ', "");
    let quoted = plain(&REFERENCE.replace_all(&quote.text, character));
    let mut forms = shown.split(['=', '≈']);
    match forms.any(|form| plain(form) == quoted) {
        true => String::new(),
        false => format!("<small>in the text: {}</small>", quote.text),
    }
}
