//! Under `mdbook serve`, a result is reused only while nothing has changed but other chapters.

use std::fs;
use std::process::Command;

use super::reuse::{CLOCK, small};
use super::{Small, block};

/// By these a cell reaches files, with no sign of it in its own code.
const LIBRARY: &str = "\
    pub fn read(file: &str) -> String { std::fs::read_to_string(file).unwrap() }\n\
    pub fn size(folder: &str) -> u64 {\n\
        let files = std::fs::read_dir(folder).unwrap().flatten();\n\
        files.map(|file| file.metadata().unwrap().len()).sum()\n\
    }";

/// A book of two chapters, with the setting that `mdbook serve` makes. This process stands for the
/// server.
fn served(code: &str) -> Small {
    small(code, LIBRARY)
        .env("MDBOOK_OUTPUT__HTML__LIVE_RELOAD_ENDPOINT", "reload")
        .with("src/SUMMARY.md", "- [A](a.md)\n- [B](more/b.md)")
        .with("src/more/b.md", "old")
}

fn reading(file: &str) -> String {
    format!("print!(\"{{}}\", own::read({file:?}));")
}

#[test]
fn an_edit_runs_only_the_cells_of_its_chapter() {
    for words in ["", ",standalone_crate"] {
        let chapter = block(words, CLOCK);
        let small = served("").with("src/a.md", &chapter);
        let first = small.printed();
        let small = small.with("src/more/b.md", "new");
        assert_eq!(small.printed(), first, "{words}");
        let small = small.with("src/a.md", &format!("{chapter}More."));
        assert_ne!(small.printed(), first, "{words}");
    }
}

#[test]
fn a_changed_chapter_counts_however_old_its_file() {
    let chapter = |prose: &str| block("", CLOCK) + prose;
    let small = served("").backdated("src/a.md", &chapter("old"));
    let first = small.printed();
    assert_ne!(
        small.backdated("src/a.md", &chapter("new")).printed(),
        first
    );
}

#[test]
fn another_server_runs_every_cell() {
    let small = served(CLOCK);
    let through_shell = || {
        let mut other = Command::new("sh");
        other.args(["-c", "\"$0\"; exit $?", env!("CARGO_BIN_EXE_recount")]);
        small.printed_by(other)
    };
    assert_ne!(through_shell(), through_shell());
}

#[test]
fn a_cell_sees_a_change_to_any_file_of_the_book() {
    for file in ["data.txt", "src/data.md", "src/more/b.md"] {
        let small = served(&reading(file)).with(file, "old");
        assert_eq!(small.printed(), "old");
        assert_eq!(small.with(file, "new").printed(), "new", "{file}");
    }
}

#[test]
fn a_cell_that_lists_the_chapters_sees_them_change() {
    let small = served("print!(\"{}\", own::size(\"src/more\"));");
    assert_eq!(small.printed(), "3");
    assert_eq!(small.with("src/more/b.md", "longer").printed(), "6");
}

#[test]
fn a_file_outside_the_book_is_read_again() {
    let outside = tempfile::NamedTempFile::new().unwrap();
    let path = outside.path().to_str().unwrap();
    let by_itself = served(&format!(
        "print!(\"{{}}\", std::fs::read_to_string({path:?}).unwrap());"
    ));
    let by_the_crate = served(&reading(path));

    fs::write(path, "old").unwrap();
    assert_eq!([by_itself.printed(), by_the_crate.printed()], ["old"; 2]);
    fs::write(path, "new").unwrap();
    let saved_unchanged = by_the_crate.with("src/a.md", &block("", &reading(path)));
    assert_eq!([by_itself.printed(), saved_unchanged.printed()], ["new"; 2]);
}
