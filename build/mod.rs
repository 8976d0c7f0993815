//! Writes `doctests.rs` and `embedded.rs`.

#[path = "../src/bin/recount/shared/mod.rs"]
#[allow(dead_code, reason = "the command uses the rest")]
mod shared;

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};
use walkdir::WalkDir;

use shared::code::Code;
use shared::fence::Fence;
use shared::program::{Program, is_plain};
use shared::saved;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// That of this crate, in which the cells are compiled.
const EDITION: &str = "2024";

/// What the book is made from. Its listings come from `src`.
const ROOTS: [&str; 4] = ["book.toml", "book", "theme", "src"];

pub(crate) fn generate() -> Result {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let chapters = chapters();
    fs::write(out.join("doctests.rs"), doctests(&chapters)?)?;

    // A build script cannot tell that it is being installed.
    println!("cargo::rerun-if-env-changed=RECOUNT_EMBED");
    let embeds = env::var("PROFILE")? == "release" || env::var_os("RECOUNT_EMBED").is_some();
    let (modules, cells) = cells(if embeds { &chapters } else { &[] })?;
    let files = files(if embeds { &ROOTS } else { &[] })?;
    let rust = format!(
        "{modules}pub static FILES: &[(&str, &[u8])] = &[{files}];\n\
         pub static FILE: &str = file!();\n\
         pub static CELLS: &[(&str, isize, fn() -> std::process::ExitCode)] = &[{cells}];\n"
    );
    Ok(fs::write(out.join("embedded.rs"), rust)?)
}

/// The files that the summary links to. The command judges the summary, with mdBook's parser,
/// which would add much to the first build if it had to be compiled for this script too.
fn chapters() -> Vec<String> {
    println!("cargo::rerun-if-changed=book/SUMMARY.md");
    let mut chapters = Vec::new();
    for event in Parser::new(&read("book/SUMMARY.md")) {
        let Event::Start(Tag::Link { dest_url, .. }) = event else {
            continue;
        };
        let file = format!("book/{}", dest_url.replace("%20", " "));
        if Path::new(&file).is_file() {
            chapters.push(file);
        } else if file.ends_with(".md") {
            println!("cargo::rerun-if-changed={file}");
        }
    }
    chapters
}

/// With nothing but one attribute on its module, a test is named by its chapter and line.
fn doctests(chapters: &[String]) -> Result<String> {
    let mut rust = String::new();
    for (index, file) in chapters.iter().enumerate() {
        let name = file.trim_start_matches("book/").trim_end_matches(".md");
        let name = name
            .replace(|c: char| !c.is_ascii_alphanumeric(), "_")
            .to_lowercase();
        let path = within("CARGO_MANIFEST_DIR", file);
        writeln!(
            rust,
            "#[doc = include_str!({path})] mod _{index}_{name} {{}}"
        )?;
    }
    Ok(rust)
}

/// The entries of `FILES`: all but hidden files and editors' backups.
fn files(roots: &[&str]) -> Result<String> {
    let mut entries = String::new();
    for root in roots {
        println!("cargo::rerun-if-changed={root}");
        let walk = WalkDir::new(root).sort_by_file_name().into_iter();
        for entry in walk.filter_entry(|entry| !saved::is_scratch(entry.file_name())) {
            let file = entry?.path().to_string_lossy().replace('\\', "/");
            if Path::new(&file).is_file() {
                let path = within("CARGO_MANIFEST_DIR", &file);
                writeln!(entries, "({file:?}, include_bytes!({path})),")?;
            }
        }
    }
    Ok(entries)
}

/// A module for each cell, and the entries of `CELLS`.
fn cells(chapters: &[String]) -> Result<(String, String)> {
    let cells: Vec<_> = chapters.iter().flat_map(|it| read_cells(it)).collect();
    let program = Program::modules(&(0..).zip(&cells).collect(), "crate::shared::harness");
    let mut entries = String::new();
    for (code, (number, start)) in cells.iter().zip(program.starts) {
        writeln!(entries, "({:?}, {start}, cell_{number}::_run),", code.text)?;
    }
    Ok((program.rust, entries))
}

/// The plain cells of a chapter that run.
fn read_cells(file: &str) -> Vec<Code> {
    let text = read(file);
    let (mut events, mut cells) = (Parser::new(&text), Vec::new());
    while let Some(event) = events.next() {
        if let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) = event
            && let Some(fence) = Fence::read(&info).filter(|fence| fence.mode.runs())
        {
            let pieces = events.by_ref().map_while(|event| match event {
                Event::Text(piece) => Some(piece.into_string()),
                _ => None,
            });
            let code = Code::read(&pieces.collect::<String>());
            cells.extend(is_plain(&fence, &code, EDITION).then_some(code));
        }
    }
    cells
}

fn read(file: &str) -> String {
    saved::normalise(&fs::read_to_string(file).unwrap_or_default())
}

/// Rust for the path of `file`. A literal path would go stale when the crate is packaged.
fn within(folder: &str, file: &str) -> String {
    format!("concat!(env!({folder:?}), \"/\", {file:?})")
}
