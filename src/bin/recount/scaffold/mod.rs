//! Starts a book of the user's own: a new one, or an mdBook that they have already.

mod adopt;
mod create;
mod dependency;
mod edit;
mod theme;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

pub(crate) use adopt::adopt;
pub(crate) use create::create;

/// What a command did.
#[derive(Default)]
pub(crate) struct Changes {
    /// The files that it wrote, from the book's folder.
    pub written: Vec<String>,
    /// What the user should know, or has still to do.
    pub notes: Vec<String>,
}

impl Changes {
    fn write(&mut self, root: &Path, file: &str, content: impl AsRef<[u8]>) -> Result<()> {
        let path = root.join(file);
        fs::create_dir_all(path.parent().unwrap_or(root))
            .and_then(|()| fs::write(&path, content))
            .with_context(|| format!("cannot write {}", path.display()))?;
        self.written.push(file.to_owned());
        Ok(())
    }
}

/// Writes the keys that change how a page looks, where `book.toml` lacks them.
fn add_switches(config: &mut edit::Document, on: bool) -> Result<()> {
    for (key, comment) in [
        (
            "maths",
            "Set $…$ and \\\\(…\\\\) as MathML. If false, recount sets only a formula that holds a tie.",
        ),
        (
            "listings",
            "Put a frame around each cell, and the file's name over an included listing.",
        ),
    ] {
        config.get_or_add(&format!("preprocessor.recount.{key}"), on, comment)?;
    }
    Ok(())
}

/// Whether there is anything at this path, even a link that leads nowhere.
fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// The name of the package that a manifest describes.
fn package(manifest: &Path) -> Result<String> {
    let unreadable = || format!("cannot read {}", manifest.display());
    let text = fs::read_to_string(manifest).with_context(unreadable)?;
    let table: toml::Table = text.parse().with_context(unreadable)?;
    let name = table.get("package").and_then(|it| it.get("name")?.as_str());
    let name = name.with_context(|| format!("{} has no [package]", manifest.display()))?;
    Ok(name.to_owned())
}

/// Text as a TOML string.
fn quoted(text: &str) -> String {
    toml::Value::from(text).to_string()
}
