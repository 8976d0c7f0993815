//! The files and the variables that the compiler read for a program.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::cache::Cache;
use super::cargo::Crate;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Inputs {
    files: Vec<PathBuf>,
    variables: Vec<String>,
}

impl Inputs {
    /// Rustc gives each file a rule of its own, and each variable a comment.
    pub(super) fn read(dep_info: &str, folder: &Path) -> Self {
        let mut inputs = Self::default();
        for line in dep_info.lines() {
            if let Some(pair) = line.strip_prefix("# env-dep:") {
                let name = pair.split_once('=').map_or(pair, |(name, _)| name);
                inputs.variables.push(name.to_owned());
            } else if let Some(file) = line.strip_suffix(':') {
                inputs.files.push(folder.join(file.replace("\\ ", " ")));
            }
        }
        inputs
    }

    /// A hash that changes with any of them.
    pub(super) fn state(&self, krate: &Crate) -> String {
        let files = self.files.iter().map(|file| {
            let content = fs::read(file).map(|bytes| Cache::hash(&[bytes]));
            format!("{file:?} {:?}", content.ok())
        });
        let variables = self.variables.iter().map(|wanted| {
            // Windows ignores the case of a name.
            let all = krate.variables.iter();
            let found = all.filter(|(name, _)| name.eq_ignore_ascii_case(wanted));
            format!("{wanted} {:?}", Vec::from_iter(found))
        });
        Cache::hash(&Vec::from_iter(files.chain(variables)))
    }

    pub(super) fn changed_since(&self, time: SystemTime) -> bool {
        let modified = |file| fs::metadata(file).and_then(|about| about.modified());
        let is_older = |file| modified(file).is_ok_and(|modified| modified < time);
        !self.files.iter().all(is_older)
    }
}
