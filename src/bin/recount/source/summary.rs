//! The summary against the source folder. mdBook names no line when it cannot load a chapter, and
//! says nothing of one that is left out.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};

use mdbook_summary::{Summary, SummaryItem, parse_summary};
use percent_encoding::percent_decode_str;
use walkdir::WalkDir;

use super::claim::is_labelled;
use super::file;
use super::outline::Outline;
use crate::problems::{File, Problem, Problems};
use crate::settings::{Settings, slashed};
use crate::shared::fence::Fence;
use crate::shared::saved::is_scratch;

const SUMMARY: &str = "SUMMARY.md";

/// The summary, if mdBook will be able to load every chapter in it, and quickly. With `read`, it
/// also reads each one, to name any that mdBook could not.
pub(crate) fn check_listed(settings: &Settings, read: bool) -> Result<Summary, Problems> {
    let name = settings.name(SUMMARY.as_ref());
    let unreadable = |error| Problem::new(&name, 1, format!("{error:#}"));
    let text = file::read(&settings.source().join(SUMMARY)).map_err(unreadable)?;
    let summary = parse_summary(&text).map_err(unreadable)?;

    let saved = File::new(&name, text.clone());
    let mut problems = Problems::default();
    let mut items = summary.prefix_chapters.clone();
    items.extend(summary.numbered_chapters.clone());
    items.extend(summary.suffix_chapters.clone());
    while let Some(item) = items.pop() {
        let SummaryItem::Link(link) = item else {
            continue;
        };
        items.extend(link.nested_items);
        let Some(path) = link.location else { continue };
        let (on_disk, shown) = (settings.source().join(&path), path.to_string_lossy());
        let names_it = |line: &str| line.replace("%20", " ").contains(&*shown);
        let line = || text.lines().position(names_it).unwrap_or(0) + 1;
        let decoded = percent_decode_str(&shown).decode_utf8_lossy();
        let cause = if path.components().any(|part| part == Component::RootDir) {
            format!("`{shown}` must be a path within the source folder")
        } else if on_disk.exists() {
            let unreadable = read.then(|| file::read(&on_disk).err()).flatten();
            if let Some(error) = unreadable.or(file::check(&on_disk).err()) {
                problems.add(Problem::new(&settings.name(&path), 1, error));
            }
            continue;
        } else if settings.source().join(&*decoded).exists() {
            format!("mdBook decodes only %20 here: write `{shown}` as `{decoded}`")
        } else if settings.config.build.create_missing {
            continue;
        } else {
            format!("there is no chapter {}", settings.name(&path))
        };
        problems.add(Problem::on_line(&saved, line(), cause));
    }
    problems.into_result().map(|_| summary)
}

/// Finds the cells that no page would show. `listed` has the chapters and what they include.
pub(super) fn check_unlisted(settings: &Settings, listed: &HashSet<&str>, problems: &mut Problems) {
    // No entry of `strict` is likely to name a file that the summary forgot.
    let (source, has_strict) = (settings.source(), !settings.strict.is_empty());
    let walk = WalkDir::new(&source).into_iter().filter_entry(|entry| {
        entry.depth() == 0
            || !(is_scratch(entry.file_name()) || settings.is_build_output(entry.path()))
    });
    for entry in walk.flatten() {
        let path = entry.path().strip_prefix(&source).unwrap_or(entry.path());
        let name = settings.name(path);
        if !name.ends_with(".md") || listed.contains(&*name) || entry.file_type().is_dir() {
            continue;
        }
        let text = match file::read(entry.path()) {
            Ok(text) => text,
            Err(error) => {
                let problem = Problem::new(&name, 1, format!("cannot read this file: {error}"));
                problems.add(problem.lint_unless(has_strict));
                continue;
            }
        };
        for block in Outline::new(&text, &settings.markdown(), true).blocks {
            let info = block.info.unwrap_or_default();
            if Fence::read(&info).is_some() {
                let (summary, link) = (settings.name(SUMMARY.as_ref()), link_to(path));
                let cause = format!("this cell is in no chapter: add `{link}` to {summary}");
                let file = File::new(&name, text);
                let problem = Problem::on_line(&file, file.line_at(block.span.start), cause);
                problems.add(problem.lint_unless(has_strict || is_labelled(&info)));
                break;
            }
        }
    }
}

fn link_to(path: &Path) -> String {
    format!("- [Title]({})", slashed(path).replace(' ', "%20"))
}

/// A mistyped entry of `strict` would leave its chapters lax in silence.
pub(super) fn check_strict(settings: &Settings, problems: &mut Problems) {
    let missing = |path: &&PathBuf| !settings.source().join(path).exists();
    for path in settings.strict.iter().filter(missing) {
        let config = file::read(&settings.root.join("book.toml")).unwrap_or_default();
        let line = config.lines().position(|line| line.starts_with("strict"));
        let cause = format!(
            "`strict` lists {}, which does not exist",
            settings.name(path)
        );
        problems.add(Problem::on_line(
            &File::new("book.toml", config),
            line.unwrap_or(0) + 1,
            cause,
        ));
    }
}
