//! The ledger and the errata, made from the claims.

use recount::notebook::record::Output;

use super::{Writer, badge, results, teaser};
use crate::check::CheckedCell;
use crate::markup::{concat_map, escape};
use crate::source::{Claim, VERDICTS};

impl Writer<'_> {
    pub(super) fn ledger(&self) -> String {
        let filter = |name: &str, label: &str, options: &[(&str, &str)]| {
            let options = concat_map(options, |(value, title)| {
                format!(r#"<option value="{value}">{}</option>"#, escape(title))
            });
            format!(
                r#"<label>{label} <select id="filter-{name}"><option value="">all</option>{options}</select></label>"#
            )
        };
        format!(
            r#"<div class="ledger"><p class="filters" hidden>{}{}<output></output></p>{}</div>"#,
            filter("puzzle", "Puzzle", &self.checked.book.puzzles()),
            filter("verdict", "Verdict", &VERDICTS.map(|it| (it, it))),
            self.by_puzzle("ledger", |_| true),
        )
    }

    pub(super) fn errata(&self) -> String {
        let entries = self.by_puzzle("errata", |claim| claim.verdict == "erratum");
        format!("<div>{entries}</div>")
    }

    fn by_puzzle(&self, list: &str, wanted: fn(&Claim) -> bool) -> String {
        concat_map(self.checked.book.puzzles(), |(puzzle, title)| {
            let entries = concat_map(&self.checked.cells, |cell| {
                match &cell.outcome.place.cell.claim {
                    Some(claim) if claim.puzzle() == puzzle && wanted(claim) => {
                        self.entry(list, cell, claim)
                    }
                    _ => String::new(),
                }
            });
            if entries.is_empty() {
                return entries;
            }
            let (id, title) = (format!("{list}-{puzzle}"), escape(title));
            format!(
                r##"<section class="puzzle"><h2 id="{id}"><a class="header" href="#{id}">{title}</a></h2>{entries}</section>"##
            )
        })
    }

    /// Its heading has an id, or search would add it to the title of every later result.
    fn entry(&self, list: &str, cell: &CheckedCell<'_>, claim: &Claim) -> String {
        let (id, verdict, puzzle) = (&claim.id, claim.verdict, claim.puzzle());
        let (place, book) = (cell.outcome.place, self.checked.book);
        let checks = cell
            .outcome
            .outputs
            .iter()
            .filter(|it| matches!(it, Output::Check(_)));
        let checks: Vec<_> = checks
            .map(|it| results::ResultRow::new(it, None, None))
            .collect();
        let checks = match checks.is_empty() {
            // The ties of its statement are its checks.
            true => String::new(),
            false => self
                .pass
                .unlinked(|| teaser::omit(&results::table(checks, self.pass))),
        };
        let source = book.source(place.chapter).map(|(address, title)| {
            format!(r#"<a href="{}">{}</a>"#, escape(address), escape(title))
        });
        let source = match source {
            // The opening names it.
            _ if claim.fields.iter().any(|(name, _)| *name == "Source") => String::new(),
            Some(source) if verdict == "new" => format!("Goes beyond {source}"),
            Some(source) => format!("Source: {source}"),
            None => "The chapter names no source".into(),
        };
        let follows = concat_map(
            claim.follows.iter().flat_map(|id| book.claim(id)),
            |(place, first)| {
                let link = self.link(place, &first.id);
                format!(
                    r#"This is the slip of <a href="{link}">{}</a>, carried forward. "#,
                    first.id
                )
            },
        );
        format!(
            r#"<article class="cell entry {verdict}" data-puzzle="{puzzle}" data-verdict="{verdict}"><h3 id="{list}-{id}">{} <a href="{}">{id}</a></h3>{}{checks}<p class="remark">{follows}{source}</p></article>"#,
            badge(verdict),
            self.link(place, id),
            self.opening(cell),
        )
    }
}
