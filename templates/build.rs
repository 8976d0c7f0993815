//! Makes a doctest module of each chapter that the summary lists.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use pulldown_cmark::{Event, Parser, Tag};

const SUMMARY: &str = "book/SUMMARY.md";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={SUMMARY}");
    let summary = fs::read_to_string(SUMMARY).map_err(|error| format!("{SUMMARY}: {error}"))?;
    let summary = summary.trim_start_matches('\u{feff}');

    let mut modules = String::new();
    for (index, file) in Parser::new(summary).filter_map(chapter).enumerate() {
        let name = file.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let path = format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/book/\", {file:?})");
        writeln!(modules, "#[doc = include_str!({path})]")?;
        writeln!(modules, "mod _{index}_{} {{}}", name.to_lowercase())?;
    }
    let out = env::var("OUT_DIR")?;
    Ok(fs::write(Path::new(&out).join("chapters.rs"), modules)?)
}

/// The file that a link such as `[Two dice](two%20dice.md)` names. A draft chapter has none.
fn chapter(event: Event<'_>) -> Option<String> {
    match event {
        Event::Start(Tag::Link { dest_url, .. }) if !dest_url.is_empty() => {
            Some(dest_url.replace("%20", " "))
        }
        _ => None,
    }
}
