//! What the root of the crate's library says about its doctests.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::shared::code::Code;
use crate::shared::saved::normalise;

#[derive(Default)]
pub(super) struct Library {
    /// Its `#![doc(test(…))]` attributes.
    pub attributes: String,
    folder: PathBuf,
    /// The real paths of the files whose doctests find what they include from that folder.
    adopted: Vec<PathBuf>,
}

impl Library {
    pub(super) fn read(root: &Path, edition: &str) -> Result<Self> {
        let source = fs::read_to_string(root);
        let source = source.with_context(|| format!("cannot read {}", root.display()))?;
        let code = Code::lex(normalise(&source));
        let folder = root.parent().unwrap_or(root).to_owned();

        // Before edition 2024, a doctest stands where its file is included.
        let mut adopted = Vec::new();
        if edition < "2024" {
            let includes = code.find(&["doc", "=", "include_str", "!", "("]);
            let files = includes.filter_map(|at| code.string(at + 5));
            adopted.extend(files.filter_map(|file| folder.join(file).canonicalize().ok()));
        }
        Ok(Self {
            attributes: test_attributes(&code),
            folder,
            adopted,
        })
    }

    /// The library's folder, if that is where this chapter's doctests find what they include.
    pub(super) fn folder_for(&self, chapter: &Path) -> Option<&Path> {
        let is_adopted = self.adopted.contains(&chapter.canonicalize().ok()?);
        is_adopted.then_some(&self.folder)
    }
}

/// The attributes at the top of a crate that hold a `test(…)` within a `doc(…)`.
fn test_attributes(code: &Code) -> String {
    let mut attributes = String::new();
    let mut start = 0;
    while code.has_at(start, &["#", "!", "["]) {
        let end = code.closing(start + 2);
        let calls = |name| (start..end).any(|at| code.has_at(at, &[name, "("]));
        if calls("doc") && calls("test") {
            attributes += &code.text[code.tokens[start].bytes.start..code.tokens[end].bytes.end];
        }
        start = end + 1;
    }
    attributes
}
