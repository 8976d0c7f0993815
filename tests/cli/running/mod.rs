//! How cells are built and run: as rustdoc would, afresh when they must be, and never for ever.

mod blocks;
mod crates;
mod included;
#[cfg(unix)]
mod processes;
mod reuse;
#[cfg(target_os = "linux")]
mod served;
#[cfg(unix)]
mod toolchains;

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use crate::command;
use crate::scratch::Scratch;

const CONFIG: &str = "[preprocessor.recount]\nrenderers = [\"html\"]\n";

/// A small crate, `own`, whose one chapter is also its doctests.
struct Small {
    book: Scratch,
    variables: Vec<(&'static str, String)>,
}

impl Small {
    /// `manifest` follows the package's name, and `library` goes at the top of its `lib.rs`.
    fn new(chapter: &str, manifest: &str, library: &str) -> Self {
        let book = Scratch::lax(chapter);
        let workspace = if manifest.contains("[workspace]") {
            ""
        } else {
            "[workspace]"
        };
        let package = format!("[package]\nname = \"own\"\n{manifest}\n{workspace}");
        let library = format!("#![cfg_attr(doctest, doc = include_str!(\"a.md\"))]\n{library}");
        book.write("book.toml", CONFIG)
            .write("Cargo.toml", package)
            .write("src/lib.rs", library);
        let variables = vec![(
            "CARGO_TARGET_DIR",
            book.path("target").display().to_string(),
        )];
        Self { book, variables }
    }

    fn with(self, file: &str, content: &str) -> Self {
        self.book.write(file, content);
        self
    }

    #[cfg(unix)]
    fn with_script(self, file: &str, content: &str) -> Self {
        use std::os::unix::fs::PermissionsExt;

        let path = self.book.write(file, content).path(file);
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
        self
    }

    fn env(mut self, name: &'static str, value: &str) -> Self {
        self.variables.push((name, value.into()));
        self
    }

    fn prepare(&self, mut command: Command) -> Command {
        command.envs(self.variables.clone());
        command.current_dir(self.book.path(""));
        command
    }

    /// Whether a command passes, and all that it prints.
    fn output(&self, command: Command) -> (bool, String) {
        let output = self.prepare(command).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat());
        (output.status.success(), text.unwrap())
    }

    fn verify(&self) -> (bool, String) {
        self.output(command(&["verify"]))
    }

    /// The lines on which the blocks open that fail: first for rustdoc, and then for us.
    fn failures(&self) -> [BTreeSet<usize>; 2] {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["test", "--doc", "--package", "own"]);
        let (passed, report) = self.output(cargo);
        let failed = report.lines().filter(|line| line.ends_with("... FAILED"));
        let lines = failed.filter_map(|it| it.split_once("(line ")?.1.split_once(')'));
        let theirs: BTreeSet<_> = lines.map(|(line, _)| line.parse().unwrap()).collect();
        assert_eq!(passed, theirs.is_empty(), "{report}");

        let chapter = fs::read_to_string(self.book.path("src/a.md")).unwrap();
        let fences = chapter
            .lines()
            .zip(1..)
            .filter(|it| it.0.starts_with("```rust"));
        let fences: Vec<usize> = fences.map(|(_, line)| line).collect();
        let (passed, report) = self.output(command(&["verify", "--json"]));
        let opening = |json: &str| {
            let problem: serde_json::Value = serde_json::from_str(json).ok()?;
            let summary = problem["summary"].as_str()?;
            let (line, _) = summary.strip_prefix("src/a.md:")?.split_once(':')?;
            let line: usize = line.parse().unwrap();
            let fence = fences.iter().copied().rfind(|fence| *fence <= line);
            fence.filter(|_| problem["severity"] == "error")
        };
        let ours: BTreeSet<_> = report.lines().filter_map(opening).collect();
        assert_eq!(passed, ours.is_empty(), "{report}");
        [theirs, ours]
    }
}

/// The same book with no crate, for which nothing waits on cargo.
fn without_crate(book: Scratch) -> Scratch {
    let config = fs::read_to_string(book.path("book.toml")).unwrap();
    let lines = config.lines().filter(|line| !line.starts_with("manifest"));
    let config = Vec::from_iter(lines).join("\n");
    book.write("book.toml", config + "\n[rust]\nedition = \"2024\"");
    book
}

fn block(words: &str, code: &str) -> String {
    format!("```rust{words}\n{code}\n```\n\n")
}
