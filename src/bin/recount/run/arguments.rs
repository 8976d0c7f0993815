//! Sorts the arguments that cargo hands to rustdoc by what they are for.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

/// The flags that rustdoc passes on to the compiler of each doctest.
const FOR_THE_COMPILER: [&str; 9] = [
    "--cfg",
    "--check-cfg",
    "--extern",
    "--target",
    "--sysroot",
    "--codegen",
    "-C",
    "-L",
    "-Z",
];

/// Those that concern only the crate which holds the doctests. Its lints do not reach them, nor
/// does the look of its pages.
const FOR_THE_CRATE: [&str; 19] = [
    "--crate-name",
    "--crate-type",
    "--crate-version",
    "--html-in-header",
    "--html-before-content",
    "--html-after-content",
    "--extend-css",
    "--theme",
    "--default-theme",
    "--allow",
    "--warn",
    "--force-warn",
    "--deny",
    "--forbid",
    "--cap-lints",
    "-A",
    "-W",
    "-D",
    "-F",
];

/// Those that we take for ourselves, or drop because they only shape rustdoc's report.
const FOR_US: [&str; 7] = [
    "--edition",
    "--test-run-directory",
    "--test-runtool",
    "--test-runtool-arg",
    "--test-args",
    "--color",
    "--error-format",
];

/// Each is as cargo gave it, so a relative path is from the folder where cargo starts rustdoc.
#[derive(Debug)]
pub(crate) struct Arguments {
    pub edition: String,
    /// All that rustdoc needs besides the edition and its input.
    pub rustdoc: Vec<String>,
    /// The part of that which is for rustc. `None` if there is an argument that we do not know.
    pub rustc: Option<Vec<String>>,
    /// The built libraries that cells link to.
    pub libraries: Vec<PathBuf>,
    /// The program that is to run each cell, with its arguments, if cargo is configured with one.
    pub runner: Vec<String>,
    pub run_in: Option<PathBuf>,
}

impl Default for Arguments {
    /// As for `mdbook test`.
    fn default() -> Self {
        Self {
            edition: "2015".into(),
            rustdoc: Vec::new(),
            rustc: Some(Vec::new()),
            libraries: Vec::new(),
            runner: Vec::new(),
            run_in: None,
        }
    }
}

impl Arguments {
    /// Reads those of a call in `folder`, whose input was the file `root`.
    pub(crate) fn read(given: Vec<String>, folder: &Path, root: &Path) -> Self {
        let mut sorted = Self::default();
        let mut given = given.into_iter();
        // Either path may lead through a link.
        let real = |path: PathBuf| path.canonicalize().unwrap_or(path);
        let root = real(root.to_owned());
        while let Some(argument) = given.next() {
            let Some((flag, value)) = split(&argument) else {
                if argument != "--test" && real(folder.join(&argument)) != root {
                    sorted.rustc = None;
                    sorted.rustdoc.push(argument);
                }
                continue;
            };
            let value = value.map(String::from).or_else(|| given.next());
            sorted.take(flag, value.unwrap_or_default(), folder);
        }
        sorted
    }

    /// The arguments for a rustdoc that must start somewhere other than `folder`. Whatever is seen
    /// to be a path from there is written in full.
    pub(super) fn rustdoc_away_from(&self, folder: &Path) -> Vec<String> {
        let mut moved: Vec<String> = Vec::new();
        for argument in &self.rustdoc {
            let (key, value) = argument.split_at(argument.rfind('=').map_or(0, |at| at + 1));
            let is_searched = moved.last().is_some_and(|flag| flag == "-L");
            let path = folder.join(value);
            if (is_searched || value.contains(['/', '\\', '.'])) && path.exists() {
                moved.push(format!("{key}{}", path.display()));
            } else {
                moved.push(argument.clone());
            }
        }
        moved
    }

    fn take(&mut self, flag: &str, value: String, folder: &Path) {
        match flag {
            "--edition" => self.edition = value.clone(),
            "--test-run-directory" => self.run_in = Some(folder.join(&value)),
            "--test-runtool" => self.runner.insert(0, value.clone()),
            "--test-runtool-arg" => self.runner.push(value.clone()),
            "--extern" => {
                let file = value.split_once('=').map(|(_, file)| folder.join(file));
                self.libraries.extend(file);
            }
            _ => {}
        }
        let pair = [flag.to_owned(), value];
        if let (Some(rustc), true) = (&mut self.rustc, FOR_THE_COMPILER.contains(&flag)) {
            rustc.extend(pair.clone());
        }
        if !FOR_US.contains(&flag) {
            self.rustdoc.extend(pair);
        }
    }
}

/// A flag that we know, with its value if the two are written together.
fn split(argument: &str) -> Option<(&'static str, Option<&str>)> {
    let known = [&FOR_THE_COMPILER[..], &FOR_THE_CRATE, &FOR_US].concat();
    known.into_iter().find_map(|flag| {
        let value = match argument.strip_prefix(flag)? {
            "" => None,
            rest if flag.starts_with("--") => Some(rest.strip_prefix('=')?),
            rest => Some(rest),
        };
        Some((flag, value))
    })
}

/// One argument that stands for them all, since they may be too long for a command line.
pub(super) fn in_file(arguments: &[String], scratch: &Path) -> Result<String> {
    let file = scratch.join("arguments");
    fs::write(&file, arguments.join("\n"))?;
    Ok(format!("@{}", file.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(line: &str) -> Arguments {
        let given = line.split(' ').map(String::from).collect();
        Arguments::read(given, "/w".as_ref(), "/w/src/lib.rs".as_ref())
    }

    #[test]
    fn a_value_may_follow_its_flag_or_be_joined_to_it() {
        let read = read("--edition=2021 --test src/lib.rs --cfg a --cfg=b -Cx=y -D z --color auto");
        assert_eq!(read.edition, "2021");
        assert_eq!(read.rustc.unwrap().join(" "), "--cfg a --cfg b -C x=y");
        assert_eq!(read.rustdoc.join(" "), "--cfg a --cfg b -C x=y -D z");
    }

    #[test]
    fn an_unknown_argument_leaves_every_cell_to_rustdoc() {
        let read = read("--cfg a --cfg-of-tomorrow b");
        assert_eq!(read.rustc, None);
        assert_eq!(read.rustdoc.join(" "), "--cfg a --cfg-of-tomorrow b");
    }
}
