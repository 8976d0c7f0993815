//! Each source's scorecard lists every claim about that source, under the claim's own verdict.
//!
//! The book's build checks a scorecard's values, and that its links lead somewhere. It cannot tell
//! that a row is missing.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

const VERDICTS: [&str; 4] = ["confirmed", "erratum", "answered", "new"];

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Claim {
    id: String,
    verdict: &'static str,
}

impl Claim {
    /// The folder of its scorecard. The maze has the same source as the battle.
    fn folder(&self) -> &str {
        match self.id.split('-').next() {
            Some("maze") => "battle",
            puzzle => puzzle.unwrap(),
        }
    }
}

fn book() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("book")
}

/// The claims of every chapter under `folder`, but for the manual's examples.
fn claims_under(folder: &Path) -> BTreeSet<Claim> {
    let mut claims = BTreeSet::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() && !path.ends_with("appendix") {
            claims.extend(claims_under(&path));
        } else if path.extension().is_some_and(|ending| ending == "md") {
            claims.extend(claims_in(&fs::read_to_string(path).unwrap()));
        }
    }
    claims
}

/// Reads fences such as `rust,confirmed:battle-walk,folded`.
fn claims_in(chapter: &str) -> BTreeSet<Claim> {
    let mut claims = BTreeSet::new();
    for fence in chapter.lines().filter(|line| line.contains("```")) {
        for (label, id) in fence.split(',').filter_map(|word| word.split_once(':')) {
            claims.extend(claim(label.trim(), id.trim()));
        }
    }
    claims
}

/// Reads links whose text is a verdict, such as `[**erratum**](recount.md#battle-dead-loss)`.
fn listed_in(scorecard: &str) -> BTreeSet<Claim> {
    let mut claims = BTreeSet::new();
    for link in scorecard.split('[') {
        if let Some((text, rest)) = link.split_once("](")
            && let Some((address, _)) = rest.split_once(')')
        {
            let id = address.rsplit('#').next().unwrap();
            claims.extend(claim(text.trim_matches('*'), id));
        }
    }
    claims
}

fn claim(label: &str, id: &str) -> Option<Claim> {
    let verdict = VERDICTS.into_iter().find(|verdict| *verdict == label)?;
    let id = id.to_owned();
    Some(Claim { id, verdict })
}

fn scorecard(folder: &str) -> BTreeSet<Claim> {
    let path = book().join(folder).join("scorecard.md");
    match fs::read_to_string(&path) {
        Ok(text) => listed_in(&text),
        Err(error) => panic!("cannot read {}: {error}", path.display()),
    }
}

#[test]
fn every_claim_about_a_source_is_on_its_scorecard() {
    let mut claims = claims_under(&book());
    claims.retain(|claim| claim.verdict != "new");
    assert!(!claims.is_empty());
    claims.retain(|claim| !scorecard(claim.folder()).contains(claim));
    assert!(claims.is_empty(), "on no scorecard: {claims:#?}");
}

#[test]
fn a_scorecard_gives_each_claim_its_own_verdict() {
    let claims = claims_under(&book());
    for folder in ["battle", "hats", "javelin"] {
        let listed = scorecard(folder);
        assert!(!listed.is_empty(), "{folder}/scorecard.md lists no claim");
        let wrong = Vec::from_iter(listed.difference(&claims));
        assert!(wrong.is_empty(), "the book has no such claim: {wrong:#?}");
    }
}
