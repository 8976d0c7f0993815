//! From the bad links of the finished pages to problems in the chapters.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use super::links::BadLink;
use crate::problems::{Problem, Problems};
use crate::source::{Book, Chapter};

/// Reports each error, and one warning for each kind of doubt: an adopted book may have hundreds of
/// links that rightly lead to a site beside it. Of two reports on one address, the first is kept.
pub(super) fn bad_links(book: &Book, mut links: Vec<BadLink>, problems: &mut Problems) {
    let mut seen = HashSet::new();
    links.retain(|link| seen.insert((link.page.clone(), link.address.clone(), link.doubt)));

    let mut doubts = BTreeMap::<_, Vec<_>>::new();
    for link in &links {
        let chapter = book.chapters.iter().find(|it| it.page == link.page);
        match (chapter, link.doubt) {
            (Some(chapter), Some(kind)) if !chapter.strict => {
                doubts.entry(kind).or_default().push((chapter, link));
            }
            (Some(chapter), _) => problems.add(locate(chapter, link, &link.cause)),
            (None, _) => {
                let file = book.settings.name(link.page.as_ref());
                problems.add(Problem::new(&file, 1, &link.cause).hints(link.hint));
            }
        }
    }
    for alike in doubts.into_values() {
        let (chapter, first) = alike[0];
        let cause = match alike.len() {
            1 => first.cause.clone(),
            count => format!("{} (the first of {count} such addresses)", first.cause),
        };
        problems.add(locate(chapter, first, &cause).lint());
    }
}

fn locate(chapter: &Chapter, link: &BadLink, cause: &str) -> Problem {
    let span = span_of(chapter, &link.address);
    chapter.error_at(span, cause).hints(link.hint)
}

/// The text that an address on a page most likely came from.
fn span_of(chapter: &Chapter, address: &str) -> Range<usize> {
    let bare = |address: &str| {
        let address = percent_encoding::percent_decode_str(address).decode_utf8_lossy();
        address.replace(".html", ".md")
    };
    let mut links = chapter.links.iter();
    let link = links.find(|(written, _)| bare(written) == bare(address));
    let find = |text: &str| {
        let start = chapter.text.markdown.find(text)?;
        Some(start..start + text.len())
    };
    link.map(|(_, span)| span.clone())
        .or_else(|| find(address))
        .or_else(|| find(&bare(address)))
        .unwrap_or_default()
}
