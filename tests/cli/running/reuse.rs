//! A program is reused only while nothing that made it has changed.

use std::fs::{self, File};
use std::process::Command;
use std::time::UNIX_EPOCH;

use super::{Small, block};
use crate::command;

pub(super) const CLOCK: &str = "print!(\"{:?}\", std::time::SystemTime::now());";

pub(super) fn small(code: &str, library: &str) -> Small {
    Small::new(&block("", code), "edition = \"2021\"", library)
}

impl Small {
    /// What the first cell prints in a build.
    pub(super) fn printed(&self) -> String {
        self.printed_by(command(&[]))
    }

    pub(super) fn printed_by(&self, build: Command) -> String {
        let (passed, report) = self.output(build);
        assert!(passed, "{report}");
        let page = self.book.page("a.html");
        let (_, rest) = page.split_once("class=\"printed\">").unwrap();
        rest.split('<').next().unwrap().to_owned()
    }

    /// Writes a file with a time that gives no sign of the change.
    pub(super) fn backdated(self, file: &str, content: &str) -> Self {
        let file = File::options()
            .write(true)
            .open(self.book.write(file, content).path(file));
        file.unwrap().set_modified(UNIX_EPOCH).unwrap();
        self
    }

    fn programs(&self) -> usize {
        let files = fs::read_dir(self.book.path("target/recount/programs")).unwrap();
        let names = files.map(|file| file.unwrap().file_name().into_string().unwrap());
        names.filter(|name| name.ends_with(".exe")).count()
    }
}

#[test]
fn an_edit_to_the_prose_compiles_nothing_and_every_cell_runs() {
    let small = small(CLOCK, "");
    let first = small.printed();
    let small = small.with("src/a.md", &format!("More.\n\n{}", block("", CLOCK)));
    assert_ne!(small.printed(), first);
    assert_eq!(small.programs(), 1);
}

#[test]
fn chapters_share_a_program_and_a_cell_cannot_tell() {
    let library = "#[track_caller] pub fn here() -> String { std::panic::Location::caller().to_string() }\n\
                   #[macro_export] macro_rules! module { () => { module_path!() } }";
    let small = small("print!(\"{} {}\", own::module!(), own::here());", library);
    let alone = small.printed();
    assert!(alone.contains(" src/a.md:2:"), "{alone}");

    fs::remove_dir_all(small.book.path("target/recount")).unwrap();
    let others = (0..9).map(|number| block("", &format!("let _ = {number};")));
    let small = small
        .with("src/SUMMARY.md", "- [B](b.md)\n- [A](a.md)")
        .with("src/b.md", &String::from_iter(others));
    assert_eq!((small.printed(), small.programs()), (alone, 1));
}

#[test]
fn a_variable_that_the_compiler_read() {
    let small = small("print!(\"{:?}\", option_env!(\"WORD\"));", "");
    assert_eq!(small.printed(), "None");
    let small = small.env("WORD", "old");
    assert!(small.printed().contains("old"));
    assert!(small.env("WORD", "new").printed().contains("new"));
}

#[test]
fn a_file_that_the_compiler_read() {
    let path = "concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/the word.rs\")";
    let library =
        format!("#[macro_export] macro_rules! word {{ () => {{ include_str!({path}) }} }}");
    let module = "#[path = \"../the word.rs\"] mod m;\nfn main() { print!(\"{}\", m::WORD) }";
    for code in ["print!(\"{}\", own::word!());", module] {
        let word = |word: &str| format!("pub const WORD: &str = {word:?};");
        let small = small(code, &library).backdated("the word.rs", &word("old"));
        assert!(small.printed().contains("old"));
        assert!(
            small
                .backdated("the word.rs", &word("new"))
                .printed()
                .contains("new")
        );
    }
}

#[cfg(unix)]
#[test]
fn another_version_of_the_compiler() {
    // With no library, nothing else tells the two apart.
    let script = "#!/bin/sh\nrustc \"$@\" || exit\n[ \"$1\" != -vV ] || echo \"build: $BUILD\"";
    let small = small(CLOCK, "")
        .with_script("rustc", script)
        .with("src/main.rs", "fn main() {}");
    fs::remove_file(small.book.path("src/lib.rs")).unwrap();
    let rustc = small.book.path("rustc");
    let small = small.env("RUSTC", rustc.to_str().unwrap());
    small.printed();
    let small = small.env("BUILD", "later");
    small.printed();
    assert_eq!(small.programs(), 2);
}
