//! Where a new book gets `recount` from. It is in no registry, so a version number will not do.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::{package, quoted};

#[derive(Debug)]
pub(super) enum Dependency {
    Path(String),
    Git { url: String, rev: Option<String> },
}

impl Dependency {
    /// What the user gave with `--from`.
    pub(super) fn given(from: &str) -> Result<Self> {
        let git = |url| Ok(Self::Git { url, rev: None });
        match from.split_once(':') {
            Some((_, rest)) if rest.starts_with("//") => git(from.to_owned()),
            // Cargo does not take git's short form, `user@host:path`.
            Some((host, path)) if host.contains('@') && !Path::new(from).exists() => {
                git(format!("ssh://{host}/{}", path.trim_start_matches('/')))
            }
            _ => Self::folder(from.as_ref())
                .context("--from takes a git address, or the folder of recount's source"),
        }
    }

    /// The source of a command that was built in this folder.
    pub(super) fn built_in(folder: &Path) -> Result<Self> {
        if let Some(dependency) = Self::cached(folder) {
            return Ok(dependency);
        }
        Self::folder(folder).ok().with_context(|| {
            format!(
                "this command was built from {}, which is gone: say where recount's source is, \
                 with --from PATH_OR_GIT_URL",
                folder.display()
            )
        })
    }

    fn folder(folder: &Path) -> Result<Self> {
        let name = package(&folder.join("Cargo.toml"))?;
        ensure!(name == "recount", "{} holds `{name}`", folder.display());
        // On Windows, cargo does not take every path that `canonicalize` gives.
        let path = if cfg!(windows) {
            std::path::absolute(folder)?
        } else {
            folder.canonicalize()?
        };
        let path = path.to_str().context("Cargo.toml takes only UTF-8 paths")?;
        Ok(Self::Path(path.to_owned()))
    }

    /// `cargo install --git` builds in `git/checkouts/NAME/COMMIT`, which cargo may clear away.
    /// The address that it came from ends each line of `git/db/NAME/FETCH_HEAD`.
    fn cached(folder: &Path) -> Option<Self> {
        let repository = folder.parent()?;
        let checkouts = repository.parent().filter(|it| it.ends_with("checkouts"))?;
        let clone = checkouts.with_file_name("db").join(repository.file_name()?);
        let fetched = fs::read_to_string(clone.join("FETCH_HEAD")).ok()?;
        let url = fetched.split_whitespace().find(|it| it.contains("://"))?;
        Some(Self::Git {
            url: url.to_owned(),
            rev: Some(folder.file_name()?.to_str()?.to_owned()),
        })
    }

    /// The keys of a dependency in `Cargo.toml`.
    pub(super) fn keys(&self) -> String {
        match self {
            Self::Path(path) => format!("path = {}", quoted(path)),
            Self::Git { url, rev } => {
                let rev = rev.as_ref().map(|rev| format!(", rev = {}", quoted(rev)));
                format!("git = {}{}", quoted(url), rev.unwrap_or_default())
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_source_that_is_gone_is_asked_for() {
        let empty = tempfile::tempdir().unwrap();
        let error = Dependency::built_in(empty.path()).unwrap_err().to_string();
        assert!(error.contains("is gone") && error.contains("--from"));
    }

    #[test]
    fn a_command_installed_from_git_gives_its_address_and_commit() {
        let git = tempfile::tempdir().unwrap();
        let clone = git.path().join("db/recount-01");
        fs::create_dir_all(&clone).unwrap();
        let line = "abc1234def\t\tbranch 'main' of https://example.com/recount\n";
        fs::write(clone.join("FETCH_HEAD"), line).unwrap();
        let dependency = Dependency::built_in(&git.path().join("checkouts/recount-01/abc1234"));
        assert_eq!(
            dependency.unwrap().keys(),
            r#"git = "https://example.com/recount", rev = "abc1234""#
        );
    }
}
