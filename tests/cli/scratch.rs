//! Small books for the command to check. Their cells use this crate.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use tempfile::TempDir;

use crate::command;

pub(crate) struct Scratch(TempDir);

/// What a command did.
#[derive(Debug)]
pub(crate) struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Scratch {
    /// A book whose one chapter, `src/a.md`, is strict.
    pub(crate) fn strict(chapter: &str) -> Self {
        Self::with(chapter, "strict = true")
    }

    pub(crate) fn lax(chapter: &str) -> Self {
        Self::with(chapter, "")
    }

    /// `more` goes at the end of `book.toml`, within our table.
    pub(crate) fn with(chapter: &str, more: &str) -> Self {
        let book = Self(tempfile::tempdir().unwrap());
        let manifest = Path::new(env!("CARGO_MANIFEST_DIR")).join("Cargo.toml");
        let config = format!(
            "[output.html.playground]\nrunnable = false\n\n[preprocessor.recount]\n\
             renderers = [\"html\"]\nbefore = [\"links\"]\nmanifest = {manifest:?}\n{more}\n"
        );
        book.write("book.toml", config)
            .write("src/SUMMARY.md", "- [A](a.md)\n")
            .write("src/a.md", chapter);
        book
    }

    pub(crate) fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    pub(crate) fn write(&self, file: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    pub(crate) fn run(&self, args: &[&str]) -> Ran {
        let output = command(args).current_dir(&self.0).output().unwrap();
        Ran {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// Builds the book without a warning, and gives the content of its first page.
    #[track_caller]
    pub(crate) fn builds(&self) -> String {
        let ran = self.run(&[]);
        assert!(
            ran.code == Some(0) && ran.stderr.is_empty(),
            "{}",
            ran.stderr
        );
        self.page("index.html")
    }

    /// The content of a page that has been built.
    #[track_caller]
    pub(crate) fn page(&self, name: &str) -> String {
        let page = fs::read_to_string(self.path("book").join(name)).unwrap();
        page[page.find("<main>").unwrap()..page.find("</main>").unwrap()].to_owned()
    }

    /// Checks that the build fails with just these problems, each a line of `src/a.md` and a part
    /// of its message.
    #[track_caller]
    pub(crate) fn fails(&self, expected: &[(usize, &str)]) {
        let ran = self.run(&["--json"]);
        assert_eq!(ran.code, Some(1), "{}", ran.stderr);
        assert_problems(&ran, "error", expected);
        assert!(!self.path("book/index.html").exists());
    }

    /// The same for warnings, with which the book still builds.
    #[track_caller]
    pub(crate) fn warns(&self, expected: &[(usize, &str)]) {
        let ran = self.run(&["--json"]);
        assert_eq!(ran.code, Some(0), "{}", ran.stderr);
        assert_problems(&ran, "warning", expected);
    }
}

impl Ran {
    /// The problems of a command that was given `--json`.
    pub(crate) fn problems(&self) -> Vec<Value> {
        let lines = self.stderr.lines().filter(|line| line.starts_with('{'));
        lines
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }
}

#[track_caller]
fn assert_problems(ran: &Ran, severity: &str, expected: &[(usize, &str)]) {
    let mut found = ran.problems();
    found.retain(|problem| problem["severity"] == severity);
    let found = Vec::from_iter(found.iter().map(|it| it["summary"].as_str().unwrap()));
    let all = found.join("\n");
    assert_eq!(found.len(), expected.len(), "{all}");
    for (problem, (line, cause)) in found.iter().zip(expected) {
        let fits = problem.starts_with(&format!("src/a.md:{line}: ")) && problem.contains(cause);
        assert!(fits, "expected line {line} and `{cause}` in\n{all}");
    }
}
