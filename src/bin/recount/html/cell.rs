//! A cell on the page: its claim, its code and what it produced. Also listings.

use recount::notebook::record::Output;

use super::results::{self, ResultRow, row_id};
use super::{Writer, badge, figure, printed, teaser};
use crate::check::CheckedCell;
use crate::markup::{concat_map, escape};
use crate::source::{Cell, Listing, Mode, words};

impl Writer<'_> {
    /// One line of HTML, so that Markdown leaves it alone.
    pub(super) fn cell(&self, checked: &CheckedCell<'_>) -> String {
        let (cell, outputs) = (checked.outcome.place.cell, &checked.outcome.outputs);
        let (anchor, program) = (&cell.anchor, self.pass.unlinked(|| escape(&cell.program())));
        let attributes = format!(r#"id="{anchor}" data-program="{program}" data-recount"#);
        let (results, figures) = self.outputs(checked);
        let body = self.pass.unlinked(|| self.code(cell)) + &results;

        let Some(claim) = &cell.claim else {
            // Code that only draws is folded away: the reader wants the picture.
            let draws = |it: &Output| matches!(it, Output::Figure { .. } | Output::Explorer { .. });
            if !outputs.is_empty() && outputs.iter().all(draws) {
                let summary = "<summary>The code that draws this</summary>";
                let cell =
                    format!(r#"<details class="cell" {attributes}>{summary}{body}</details>"#);
                return teaser::omit(&cell) + &figures;
            }
            return teaser::omit(&format!(r#"<div class="cell" {attributes}>{body}</div>"#))
                + &figures;
        };
        let command = escape(&self.checked.book.settings.verify_command);
        let mut body = format!(
            r#"{body}<p class="remark">Check it alone: <code>{command} {anchor}</code></p>"#
        );
        if claim.folded {
            body =
                format!(r#"<details class="fold"><summary>The working</summary>{body}</details>"#);
        }
        let body = teaser::omit(&body) + &teaser::resume_section(anchor);
        let (verdict, badge, opening) =
            (claim.verdict, badge(claim.verdict), self.opening(checked));
        format!(
            r##"<section class="cell claim {verdict}" {attributes}><h3 id="claim-{anchor}">{badge} <a href="#{anchor}">{anchor}</a></h3>{opening}{body}</section>{figures}"##
        )
    }

    /// A claim's statement and its fields.
    pub(super) fn opening(&self, checked: &CheckedCell<'_>) -> String {
        let [(_, statement), fields @ ..] = &checked.opening[..] else {
            return String::new();
        };
        // Under a red "Erratum", a bare statement would be taken for the mistake.
        let label = match &checked.outcome.place.cell.claim {
            Some(claim) if claim.verdict == "erratum" => {
                r#"<span class="correct">Correction:</span> "#
            }
            _ => "",
        };
        let mut html = format!(
            r#"<p class="statement">{label}{}</p>"#,
            self.line(statement)
        );
        if !fields.is_empty() {
            let fields = concat_map(fields, |(name, text)| {
                let class = name.to_lowercase();
                format!(
                    r#"<dt class="field-{class}">{name}</dt><dd>{}</dd>"#,
                    self.line(text)
                )
            });
            html += &format!(r#"<dl class="fields">{fields}</dl>"#);
        }
        html
    }

    fn code(&self, cell: &Cell) -> String {
        let classes: Vec<_> = words(&cell.info)
            .filter(|it| *it != "rust" && !it.contains(':'))
            .collect();
        let code = escape(&cell.written);
        let classes = concat_map(classes.iter().filter(|it| **it != "folded"), |it| {
            format!(" {}", escape(it))
        });
        let remark = match cell.fence.mode {
            Mode::Run => "",
            Mode::ShouldPanic => r#"<p class="remark">This must panic.</p>"#,
            Mode::NoRun => r#"<p class="remark">This is compiled, and not run.</p>"#,
            Mode::CompileFail => r#"<p class="remark">This must not compile.</p>"#,
        };
        format!(r#"<pre><code class="language-rust{classes}">{code}</code></pre>{remark}"#)
    }

    /// What stands within the cell's box, and the figures, which follow it at the page's width.
    fn outputs(&self, checked: &CheckedCell<'_>) -> (String, String) {
        let place = checked.outcome.place;
        let anchor = &place.cell.anchor;
        let chapter = self
            .chapter
            .file
            .replace(|c: char| !c.is_ascii_alphanumeric(), "-");
        let outputs: Vec<_> = checked
            .outcome
            .outputs
            .iter()
            .zip(&checked.captions)
            .zip(&checked.rows)
            .collect();
        let (mut within, mut figures) = (String::new(), String::new());
        for (index, group) in outputs
            .chunk_by(|a, b| a.1.is_some() && b.1.is_some())
            .enumerate()
        {
            match group[0].0 {
                (Output::Printed(text), _) => within += &printed::write(text),
                (output, Some(caption)) => {
                    let id = format!("{chapter}-{anchor}-{index}");
                    figures += &figure::write(&id, output, &self.line(caption), self.pass);
                }
                _ => {
                    let rows = group.iter().map(|((output, _), number)| {
                        let id = number.map(|number| row_id(anchor, number));
                        let quoted = number.and_then(|number| self.quoted.get(place, number));
                        ResultRow::new(output, id, quoted)
                    });
                    within += &results::table(rows, self.pass);
                }
            }
        }
        if !figures.is_empty() {
            figures = format!("<div data-recount>{figures}</div>");
        }
        (within, figures)
    }
}

/// Part of a Rust file, under its name, and moved to the left edge.
pub(super) fn listing(listing: &Listing) -> String {
    let lines = || listing.code.trim_matches('\n').lines();
    let margin = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let margin = lines()
        .filter(|line| !line.trim().is_empty())
        .map(margin)
        .min()
        .unwrap_or(0);
    let lines: Vec<_> = lines()
        .map(|line| line.get(margin..).unwrap_or_default())
        .collect();
    teaser::omit(&format!(
        r#"<figure class="listing" data-recount><figcaption>{}</figcaption><pre><code class="language-rust ignore">{}</code></pre></figure>"#,
        escape(&listing.files.join(", ")),
        escape(&lines.join("\n"))
    ))
}
