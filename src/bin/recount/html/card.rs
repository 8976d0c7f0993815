//! What a tie's card says. It is written into the attributes of the link, from which
//! `theme/ties.js` draws it. The limits here and in `evidence` keep a card under 400 characters.

use recount::notebook::record::Output;

use super::evidence::{Evidence, shortened};
use crate::check::Link;
use crate::markup::{concat_map, escape, escape_where};
use crate::maths::{Accuracy, Comparison, Sample};

/// How many characters the rows of a formula's card share.
const ROOM: usize = 225;

const MISTAKE: &str = "What was printed differs from what its cell computes";

/// The attributes of a link to `output`. They are safe in Markdown, even in a table's row.
pub(super) fn attributes(link: &Link<'_>, output: &Output) -> String {
    let evidence = Evidence::new(output, link.row.pick).with_counterexample();
    // A reader wants to see that a mistake is wrong, and not that it was rightly copied.
    let comparison = link.comparison.as_deref();
    let comparison = comparison.filter(|it| !(evidence.is_mistake && it.is_with_cell));
    let title = match comparison {
        _ if link.is_refuted => "Refuted by its cell: what was printed differs from this".into(),
        Some(comparison) => verdict(comparison),
        None if evidence.is_mistake => MISTAKE.into(),
        None => "Checked against its cell".into(),
    };
    let data = match comparison {
        Some(comparison) => vec![("sides", sides(link, comparison, &evidence))],
        None => values(link, &evidence),
    };
    let data = concat_map(data, |(name, text)| {
        let text = escape_where(&escape(&text), |c| "|`\\".contains(c));
        format!(r#" data-{name}="{text}""#)
    });
    format!(r#"title="{title}" data-recount{data}"#)
}

/// How far a formula was checked.
fn verdict(comparison: &Comparison) -> String {
    let extent = match comparison.tried {
        None => "Checked against its cell".into(),
        Some(1) => "Tested at one input".into(),
        Some(count) => format!("Tested at {count} inputs"),
    };
    let accuracy = match comparison.accuracy {
        Accuracy::Exact => String::new(),
        Accuracy::Bits(bits) => format!(", to {bits} bits"),
        Accuracy::Digits(digits) => format!(", to {digits} digits"),
        Accuracy::Estimated => ", with a part estimated and not bounded".into(),
    };
    match comparison.tried {
        None => format!("{extent}{accuracy}"),
        Some(_) => format!("{extent}{accuracy}: a test, and no proof"),
    }
}

/// The table of a formula's card, as JSON: its headings, and then for each sample the inputs, a
/// side, a sign and the other side.
fn sides(link: &Link<'_>, comparison: &Comparison, evidence: &Evidence<'_>) -> String {
    let (left, right) = match (comparison.is_with_cell, link.row.pick.is_printed) {
        (false, _) => ("Left side", "Right side"),
        (true, false) => ("Formula", "Computed"),
        (true, true) if evidence.is_published() => ("Formula", "Published"),
        (true, true) => ("Formula", "Expected"),
    };
    let right = match &comparison.modulus {
        Some(modulus) => format!("{right} (mod {})", shortened(modulus, 12)),
        None => right.into(),
    };
    let corner = if link.is_refuted {
        "Printed wrongly. In truth:"
    } else {
        ""
    };
    let mut rows = vec![[corner, left, "", &right].map(String::from).to_vec()];
    for sample in fitting(&comparison.samples) {
        let sign = sign(comparison, sample, link.is_refuted).into();
        let texts = [&sample.inputs, &sample.left, &sample.right];
        // Only a sample that is alone can be too long.
        let most = if length(sample) > ROOM {
            ROOM / 3
        } else {
            ROOM
        };
        let [inputs, left, right] = texts.map(|text| shortened(text, most));
        rows.push(vec![inputs, left, sign, right]);
    }
    serde_json::Value::from(rows).to_string()
}

/// As many samples as fit whole, and at least one. One at which a bound is met is the last to go.
fn fitting(samples: &[Sample]) -> Vec<&Sample> {
    let mut kept = Vec::from_iter(samples);
    while kept.len() > 1 && kept.iter().copied().map(length).sum::<usize>() > ROOM {
        let slack = kept.iter().rposition(|it| it.left != it.right);
        kept.remove(slack.unwrap_or(kept.len() - 1));
    }
    kept
}

fn length(sample: &Sample) -> usize {
    let texts = [&sample.inputs, &sample.left, &sample.right];
    texts.iter().map(|text| text.chars().count()).sum()
}

/// The sign that is true of a sample as it is shown. A refuted relation fails at its samples.
fn sign(comparison: &Comparison, sample: &Sample, is_refuted: bool) -> &'static str {
    let is_rough = comparison.accuracy != Accuracy::Exact && sample.left != sample.right;
    let printed = match comparison.sign {
        "=" if comparison.modulus.is_some() => "≡",
        "=" if is_rough => "≈",
        sign => sign,
    };
    match printed {
        _ if !is_refuted => printed,
        "<" => "≥",
        "≤" => ">",
        ">" => "≤",
        "≥" => "<",
        "≠" => "=",
        "≡" => "≢",
        _ => "≠",
    }
}

/// The lines of a number's card.
fn values(link: &Link<'_>, evidence: &Evidence<'_>) -> Vec<(&'static str, String)> {
    let mut lines = Vec::new();
    if link.row.pick.is_printed {
        let name = match (evidence.is_mistake, evidence.is_published()) {
            (true, _) => "printed",
            (false, true) => "published",
            (false, false) => "expected",
        };
        lines.push((name, evidence.expected()));
    }
    lines.extend(evidence.place().map(|place| ("at", place)));
    lines.push(("value", evidence.computed()));
    if !evidence.is_mistake {
        lines.extend(evidence.finding().map(|finding| ("against", finding)));
    }
    lines
}
