//! What makes a cell a claim: the label on its fence, and its opening comment.

use std::ops::Range;

use super::map::MappedText;
use super::outline::lines;
use super::text::Text;
use super::written::Notation;
use crate::shared::fence::words;

/// The verdicts, in the order that a book lists them.
pub(crate) const VERDICTS: [&str; 4] = ["confirmed", "erratum", "answered", "new"];

/// What an erratum must say besides its statement.
const ERRATUM_FIELDS: [&str; 4] = ["Where", "Printed", "Correct", "Effect"];

pub(crate) struct Claim {
    pub id: String,
    pub verdict: &'static str,
    pub statement: Text,
    /// An erratum's fields, and any `Source` other than the chapter's, by name.
    pub fields: Vec<(&'static str, Text)>,
    /// The erratum whose slip this one only carries forward.
    pub follows: Option<String>,
    /// Whether the page folds it down to its statement.
    pub folded: bool,
    /// How many lines the opening comment takes.
    pub lines: usize,
}

/// Whether a fence, or a line that was meant as one, tries to label a claim.
pub(super) fn is_labelled(info: &str) -> bool {
    let labels = words(info).filter_map(|word| word.split_once([':', '=']));
    labels.into_iter().any(|(word, _)| VERDICTS.contains(&word))
}

impl Claim {
    /// The claim in a block whose fence is like `rust,erratum:battle-dead-loss`.
    pub(super) fn read(
        info: &str,
        code: &MappedText,
        notation: &Notation,
    ) -> Result<Option<Self>, String> {
        let mut labels = words(info).filter_map(|word| word.split_once(':'));
        let Some((word, id)) = labels.next() else {
            return Ok(None);
        };
        let Some(verdict) = VERDICTS.into_iter().find(|verdict| *verdict == word) else {
            let known = VERDICTS.join(", ");
            return Err(format!("unknown verdict `{word}`: use one of {known}"));
        };
        if labels.next().is_some() {
            return Err("a cell holds one claim, with one verdict".into());
        }
        let plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-';
        if !id.starts_with(|c: char| c.is_ascii_lowercase()) || !id.chars().all(plain) {
            return Err(format!(
                "bad id `{id}`: use small letters, digits and hyphens, and start with a letter"
            ));
        }

        let comments = comments(&code.text);
        let (statement, mut fields) = split_fields(verdict, code, &comments);
        if statement.text.is_empty() {
            return Err(format!(
                "claim `{id}` must open with its statement, as a `//` comment"
            ));
        }
        let has = |name: &&str| fields.iter().any(|(field, _)| field == name);
        let missing = ERRATUM_FIELDS.iter().filter(|name| !has(name));
        let missing: Vec<_> = missing.map(|name| format!("a `// {name}:` line")).collect();
        if verdict == "erratum" && !missing.is_empty() {
            let missing = missing.join(", ");
            return Err(format!(
                "erratum `{id}` needs {missing} after its statement"
            ));
        }
        let follows = fields.iter().position(|(name, _)| *name == "Follows");
        let follows = follows.map(|index| fields.remove(index).1.text);
        let fields = fields.into_iter();
        Ok(Some(Self {
            id: id.to_owned(),
            verdict,
            statement: Text::traced(statement, notation),
            fields: fields
                .map(|(name, text)| (name, Text::traced(text, notation)))
                .collect(),
            follows,
            folded: words(info).any(|word| word == "folded"),
            lines: comments.len(),
        }))
    }

    /// The id up to its first hyphen.
    pub(crate) fn puzzle(&self) -> &str {
        self.id.split('-').next().unwrap_or_default()
    }

    /// The statement, which has no name, and then each field.
    pub(crate) fn texts(&self) -> impl Iterator<Item = (&'static str, &Text)> {
        let fields = self.fields.iter().map(|(name, text)| (*name, text));
        [("", &self.statement)].into_iter().chain(fields)
    }
}

/// Where the words stand on each line of the opening comment.
fn comments(code: &str) -> Vec<Range<usize>> {
    let lines = lines(code, &(0..code.len()));
    let comments = lines.take_while(|(_, line)| line.starts_with("//"));
    comments
        .map(|(start, line)| trimmed(code, start + "//".len()..start + line.len()))
        .collect()
}

fn trimmed(text: &str, span: Range<usize>) -> Range<usize> {
    let words = text[span.clone()].trim_start();
    let start = span.end - words.len();
    start..start + words.trim_end().len()
}

fn split_fields(
    verdict: &str,
    code: &MappedText,
    comments: &[Range<usize>],
) -> (MappedText, Vec<(&'static str, MappedText)>) {
    let mut names = vec!["Source"];
    if verdict == "erratum" {
        names.extend(ERRATUM_FIELDS.into_iter().chain(["Follows"]));
    }
    let mut statement = MappedText::default();
    let mut fields: Vec<(&str, MappedText)> = Vec::new();
    for comment in comments.iter().filter(|comment| !comment.is_empty()) {
        let mut words = comment.clone();
        let (head, _) = code.text[words.clone()].split_once(':').unwrap_or_default();
        if let Some(name) = names.iter().find(|name| **name == head) {
            fields.push((name, MappedText::default()));
            words = trimmed(&code.text, words.start + head.len() + 1..words.end);
        }
        let joined = fields.last_mut().map_or(&mut statement, |(_, text)| text);
        if !joined.text.is_empty() {
            joined.text.push(' ');
        }
        joined.append(code, words);
    }
    (statement, fields)
}
