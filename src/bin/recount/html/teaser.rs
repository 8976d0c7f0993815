//! Keeps out of search teasers what would read wrongly there.
//!
//! mdBook indexes all of a page's text, flattened, so that √5 becomes 5. Such parts stand between
//! hidden brackets, and `theme/search.js` cuts them from the teasers. Search still finds their words.

pub(super) fn omit(html: &str) -> String {
    format!("<span hidden>⦗</span>{html}<span hidden>⦘</span>")
}

/// Ends what search files under a claim's heading. `theme/search.js` gives what follows back to the
/// section in which the claim stands.
pub(super) fn resume_section(anchor: &str) -> String {
    format!(r#"<div hidden><h3 id="recount-after-{anchor}">…</h3></div>"#)
}

/// A formula, for which teasers have its text, whole. A heading's id is made of its words, so
/// there no text may be added.
pub(super) fn formula(html: &str, text: &str, is_heading: bool) -> String {
    let is_flat = !["<mfrac", "<msqrt", "<mroot", "<msu", "<munder", "<mover"]
        .iter()
        .any(|tag| html.contains(tag));
    match (is_heading, is_flat) {
        (false, _) => format!("<span hidden>⦃{text}⦙</span>{html}<span hidden>⦄</span>"),
        (true, true) => format!("<span hidden>⦃</span>{html}<span hidden>⦄</span>"),
        (true, false) => omit(html),
    }
}
