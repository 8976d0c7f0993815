//! The verdicts on one formula. Its problems, its marks, its count and its listing are all read
//! from them, and from nothing else.

use std::ops::Range;

use super::cause::Exemption;
use super::untied::Untied;
use super::verdict::{Finding, Refusal, Support, Verdict};
use crate::maths::latex::{Formula, Kind, LatexSpan};

#[derive(Default)]
pub(crate) struct Report {
    pub verdicts: Vec<Verdict>,
    /// The numbers that look like results, and that no cell stands behind.
    pub untied: Vec<Untied>,
}

/// How much of a formula is checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Coverage {
    Whole,
    Part,
    Not,
    /// It is all marked `given`.
    Given,
}

/// What is to be marked on the page.
pub(crate) struct Marks {
    /// The evidence to which each mark leads.
    pub links: Vec<Support>,
    /// Runs of tokens, in order, each with the index of its link.
    pub parts: Vec<(Range<usize>, usize)>,
    /// Whether one link stands for all that is drawn.
    pub is_whole: bool,
}

impl Report {
    pub(super) fn add(&mut self, tokens: Vec<usize>, finding: Finding) {
        self.verdicts.push(Verdict { tokens, finding });
    }

    fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.verdicts.iter().map(|verdict| &verdict.finding)
    }

    /// Each problem once, though it may stand against several relations.
    pub(crate) fn refusals(&self) -> Vec<&Refusal> {
        let mut refusals = Vec::new();
        for finding in self.findings() {
            if let Finding::Refused(refusal) = finding {
                refusals.push(&**refusal);
            }
        }
        refusals.sort_by_key(|refusal| (refusal.span.start, refusal.span.end));
        refusals.dedup_by_key(|refusal| refusal.span.clone());
        refusals
    }

    /// Each part that keeps the formula from being whole, with the reason.
    pub(crate) fn open_parts(&self) -> Vec<(LatexSpan, String)> {
        let part = |finding: &Finding| match finding {
            Finding::Holds(_) | Finding::Supposed | Finding::Names => None,
            Finding::Unchecked(span, reason) => Some((span.clone(), reason.to_string())),
            Finding::Refused(refusal) => Some((refusal.span.clone(), refusal.cause.to_string())),
        };
        let mut parts: Vec<_> = self.findings().filter_map(part).collect();
        parts.sort_by_key(|(span, _)| (span.start, span.end));
        parts.dedup_by_key(|(span, _)| span.clone());
        parts
    }

    /// Whether all that is open in it is a source's, which the book only quotes.
    pub(crate) fn is_quotation(&self) -> bool {
        let is_quoted = |finding| matches!(finding, &Finding::Unchecked(_, Exemption::Quoted));
        self.findings().any(is_quoted)
    }

    pub(crate) fn coverage(&self) -> Coverage {
        let is_open = !self.open_parts().is_empty();
        let is_supposed = |finding: &Finding| matches!(finding, Finding::Supposed);
        match (self.findings().any(Finding::holds), is_open) {
            (true, false) => Coverage::Whole,
            (true, true) => Coverage::Part,
            (false, false) if self.findings().any(is_supposed) => Coverage::Given,
            (false, _) => Coverage::Not,
        }
    }

    /// Whether every relation and every tie in the formula has a verdict, as tests and the fuzzer demand.
    #[cfg_attr(not(test), allow(dead_code, reason = "the command does not ask"))]
    pub(crate) fn answers_each_relation(&self, formula: &Formula) -> bool {
        let units = formula.units(0..formula.tokens.len());
        let starts = units.iter().map(|unit| unit.start);
        let mut signs = starts.filter(|at| formula.tokens[*at].kind.is_relation());
        let answered: Vec<_> = self.verdicts.iter().flat_map(|it| &it.tokens).collect();
        let mut ties = formula.ties.iter().filter(|tie| tie.name != "given");
        signs.all(|sign| answered.contains(&&sign))
            && ties.all(|tie| answered.iter().any(|token| tie.tokens.contains(token)))
    }

    /// Whether a tie's Printed relation was shown to fail.
    pub(crate) fn refutes(&self, tie: usize) -> bool {
        self.findings().any(|finding| {
            matches!(finding, Finding::Holds(support) if support.is_refuted && support.tie == Some(tie))
        })
    }

    /// A token belongs to the first verdict that marks it. Neighbours that were held to the same
    /// cell share a link.
    pub(crate) fn marks(&self, formula: &Formula) -> Marks {
        let mut owners: Vec<Option<&Support>> = vec![None; formula.tokens.len()];
        for verdict in &self.verdicts {
            if let Finding::Holds(support @ Support { tie: Some(_), .. }) = &verdict.finding {
                for token in &verdict.tokens {
                    owners[*token].get_or_insert(support);
                }
            }
        }
        let name = |support: &Support| support.tie.map(|tie| &formula.ties[tie].name);
        // A shared link tells of the side that was tried least. A lone number has nothing to tell.
        let tried = |support: &Support| match &support.comparison {
            Some(comparison) => comparison.tried.unwrap_or(0),
            None => usize::MAX,
        };
        let mut marks = Marks {
            links: Vec::new(),
            parts: Vec::new(),
            is_whole: true,
        };
        let mut previous: Option<&Support> = None;
        for (at, owner) in owners.into_iter().enumerate() {
            let token = &formula.tokens[at];
            let Some(support) = owner else {
                if token.is_seen() {
                    marks.is_whole &= matches!(token.kind, Kind::Comma | Kind::Stop);
                    previous = None;
                }
                continue;
            };
            let joins = previous.is_some_and(|previous| {
                let are_values = previous.is_with_cell() && support.is_with_cell();
                std::ptr::eq(previous, support) || are_values && name(previous) == name(support)
            });
            match marks.links.last_mut().filter(|_| joins) {
                Some(link) if tried(support) < tried(link) => *link = support.clone(),
                Some(_) => {}
                None => marks.links.push(support.clone()),
            }
            let link = marks.links.len() - 1;
            match marks.parts.last_mut() {
                Some((part, last)) if *last == link && part.end == at => part.end = at + 1,
                _ => marks.parts.push((at..at + 1, link)),
            }
            previous = Some(support);
        }
        marks.is_whole &= marks.links.len() == 1;
        marks
    }
}
