//! `recount new`: a crate with a book, from the files in `templates/`.

use std::fs;
use std::io::ErrorKind;
use std::path::{self, Path};

use anyhow::{Context, Result, bail};

use super::dependency::Dependency;
use super::edit::Document;
use super::{Changes, add_switches, is_taken, quoted, theme};

macro_rules! template {
    ($file:literal) => {
        template!($file, $file)
    };
    ($file:literal, $stored:literal) => {
        (
            $file,
            include_str!(concat!("../../../../templates/", $stored)),
        )
    };
}

/// Three are stored under other names, so that cargo and git take them for plain files.
const TEMPLATES: [(&str, &str); 11] = [
    template!(".github/workflows/pages.yml", "pages.yml"),
    template!(".gitignore", "gitignore"),
    template!("Cargo.toml", "Cargo.toml.in"),
    template!("README.md"),
    template!("book/SUMMARY.md"),
    template!("book/dice.md"),
    template!("book/ledger.md"),
    template!("build.rs"),
    template!("src/dice.rs"),
    template!("src/lib.rs"),
    template!("tests/dice.rs"),
];

const CONFIG: &str = include_str!("../../../../templates/book.toml");

/// Rust's keywords, and the crates that a cell can already see.
const RESERVED: &str = "abstract alloc as async await become box break const continue core crate \
    do dyn else enum extern false final fn for gen if impl in let loop macro match mod move mut \
    override priv proc_macro proptest pub recount ref return self static std struct super test \
    trait true try type typeof unsafe unsized use virtual where while yield";

/// Makes a book in `root`, whose crate takes `recount` from a path or a git address.
pub(crate) fn create(root: &Path, from: Option<&str>) -> Result<Changes> {
    let dependency = match from {
        Some(from) => Dependency::given(from)?,
        None => Dependency::built_in(env!("CARGO_MANIFEST_DIR").as_ref())?,
    };
    let real = root.canonicalize().or_else(|_| path::absolute(root))?;
    let title = real.file_name().map(|name| name.to_string_lossy());
    let title = title.with_context(|| format!("{} does not name a folder", root.display()))?;
    check_vacant(root)?;

    let mut changes = Changes::default();
    let package = package_name(&title);
    for (file, template) in TEMPLATES {
        let text = template
            .replace("@PACKAGE@", &package)
            .replace("@CRATE@", &package.replace('-', "_"))
            .replace("@SOURCE@", &dependency.keys());
        changes.write(root, file, text)?;
    }
    let mut config = Document::new(&CONFIG.replace("@TITLE@", &quoted(&title)))?;
    add_switches(&mut config, true)?;
    theme::install(root, &mut config, true, &mut changes)?;
    changes.write(root, "book.toml", config.text())?;

    if let Dependency::Path(path) = dependency {
        changes.notes.push(format!(
            "The crate takes recount from {path}. Before you publish, put a git address in its \
             place in Cargo.toml: GitHub cannot reach that folder."
        ));
    }
    Ok(changes)
}

/// The folder may hold hidden files, as a fresh clone does, unless we would write over one.
fn check_vacant(root: &Path) -> Result<()> {
    let unusable = || format!("cannot make a book in {}", root.display());
    // Only once it exists can a path such as `new/../old` be seen for the folder that it is.
    match fs::create_dir_all(root) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            bail!("{}: it is not a folder", unusable())
        }
        made => made.with_context(unusable)?,
    }
    let entries = fs::read_dir(root).with_context(unusable)?.flatten();
    let shown = entries.filter(|it| !it.file_name().to_string_lossy().starts_with('.'));
    let ours = TEMPLATES.iter().map(|(file, _)| root.join(file));
    let taken = ours.filter(|path| is_taken(path));
    if let Some(path) = shown.map(|it| it.path()).chain(taken).min() {
        bail!(
            "{} is there already: choose a new or empty folder or, for an mdBook that you have, \
             run `recount init` in its folder",
            path.display()
        );
    }
    Ok(())
}

/// The nearest thing to a folder's name that cargo takes, and that a cell can `use`.
fn package_name(folder: &str) -> String {
    let folder = folder.to_lowercase();
    let words = folder.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    let name = Vec::from_iter(words.filter(|word| !word.is_empty())).join("-");
    let reserved = RESERVED.split(' ').any(|it| it == name.replace('-', "_"));
    if reserved || !name.starts_with(|c: char| c.is_ascii_lowercase()) {
        return format!("book-{name}").trim_end_matches('-').to_owned();
    }
    name
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_folder_gives_a_name_that_a_cell_can_use() {
        for (folder, name) in [
            ("dice", "dice"),
            ("My \"Puzzles\" v1.2", "my-puzzles-v1-2"),
            ("two_dice", "two_dice"),
            ("2048", "book-2048"),
            ("match", "book-match"),
            ("Recount", "book-recount"),
            ("骰子", "book"),
        ] {
            assert_eq!(package_name(folder), name);
        }
    }
}
