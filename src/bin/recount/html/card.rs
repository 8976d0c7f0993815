//! What a tie's card says. It is written into the attributes of the link, from which
//! `theme/ties.js` draws it.

use recount::notebook::record::Output;

use super::evidence::Evidence;
use crate::check::Link;
use crate::markup::{concat_map, escape, escape_where};

/// The attributes of a link to `output`. They are safe in Markdown, even in a table's row.
pub(super) fn attributes(link: &Link<'_>, output: &Output) -> String {
    let evidence = Evidence::new(output, link.row.pick).with_counterexample();
    let title = verdict(link, &evidence);
    let data = concat_map(values(link, &evidence), |(name, text)| {
        let text = escape_where(&escape(&text), |c| "|`\\".contains(c));
        format!(r#" data-{name}="{text}""#)
    });
    format!(r#"title="{title}" data-recount{data}"#)
}

fn verdict(link: &Link<'_>, evidence: &Evidence<'_>) -> String {
    match (
        link.comparison.as_ref().and_then(|it| it.tried),
        evidence.count(),
    ) {
        _ if link.is_refuted => "Refuted by its cell".into(),
        _ if evidence.is_mistake => "What was printed differs from what its cell computes".into(),
        (None, _) => "Checked against its cell".into(),
        (Some(points), all) if points < all => {
            format!("Tested against its cell at {points} of its {all} inputs")
        }
        (Some(1), _) => "Tested against its cell at one input".into(),
        (Some(points), _) => format!("Tested against its cell at {points} inputs"),
    }
}

/// The lines of a number's card.
fn values(link: &Link<'_>, evidence: &Evidence<'_>) -> Vec<(&'static str, String)> {
    let mut lines = Vec::new();
    if link.row.pick.is_printed {
        let name = match evidence.check {
            _ if evidence.is_mistake => "printed",
            Some(check) if check.published => "published",
            _ => "expected",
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
