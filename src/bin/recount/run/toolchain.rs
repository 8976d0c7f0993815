//! The `rustc` and the `rustdoc` that cargo would use.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use cargo_metadata::semver::Version;

use super::config;

/// The first release whose rustdoc takes `--test-runtool`.
const OLDEST_RUSTDOC: Version = Version::new(1, 88, 0);

pub(super) struct Toolchain {
    pub rustc: PathBuf,
    rustdoc: PathBuf,
    /// All that `rustc -vV` prints.
    pub version: String,
}

impl Toolchain {
    /// The tools for a crate in this folder. A variable, or cargo's configuration, may name them.
    pub(super) fn find(folder: &Path) -> Result<Self> {
        let rustc = config::tool("rustc", folder);
        let rustdoc = config::tool("rustdoc", folder);

        let cannot_start = || format!("cannot start {}, which compiles the cells", rustc.display());
        let answer = Command::new(&rustc).arg("-vV").current_dir(folder).output();
        let answer = answer.with_context(cannot_start)?;
        ensure!(
            answer.status.success(),
            "{}: {}",
            cannot_start(),
            String::from_utf8_lossy(&answer.stderr).trim_end()
        );
        Ok(Self {
            rustc,
            rustdoc,
            version: String::from_utf8_lossy(&answer.stdout).into_owned(),
        })
    }

    /// Fails if it is too old to hand us a doctest's program.
    pub(super) fn rustdoc(&self) -> Result<&Path> {
        let mut lines = self.version.lines();
        let release = lines.find_map(|line| line.strip_prefix("release: "));
        if let Some(found) = release.and_then(|text| Version::parse(text).ok()) {
            ensure!(
                found >= OLDEST_RUSTDOC,
                "found Rust {found}, and this book's cells need Rust {OLDEST_RUSTDOC} or later: \
                 run `rustup update`, or put a newer Rust first on the PATH"
            );
        }
        Ok(&self.rustdoc)
    }
}
