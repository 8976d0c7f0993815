//! Files that are kept between builds, each under a hash of all that made it.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};

use crate::markup::hex;
use crate::staging::Staging;

/// Another build may still need a file for this long after it asked for it.
const GRACE: Duration = Duration::from_secs(3600);

/// The extension of an empty file whose time is that of its namesake's last use. A program's own
/// time will not do: only a handle that can write may set it, and then the program cannot be run.
const USED: &str = "used";

pub(super) struct Cache {
    folder: PathBuf,
    /// How many files to keep besides those in use.
    spare: usize,
    /// The names of the files in use, without their extensions.
    used: Mutex<HashSet<OsString>>,
}

impl Cache {
    pub(super) fn open(folder: PathBuf, spare: usize) -> Result<Self> {
        fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
        let used = Mutex::default();
        Ok(Self {
            folder,
            spare,
            used,
        })
    }

    pub(super) fn hash(parts: &[impl AsRef<[u8]>]) -> String {
        let mut hash = Sha256::new();
        for part in parts {
            hash.update(part.as_ref().len().to_le_bytes());
            hash.update(part);
        }
        hex(&hash.finalize()[..16])
    }

    /// A shorter hash.
    pub(super) fn number(text: &str) -> u64 {
        let hash: [u8; 32] = Sha256::digest(text).into();
        u64::from_le_bytes(std::array::from_fn(|at| hash[at]))
    }

    /// Where the file of this name belongs. It and its namesakes are now in use.
    pub(super) fn path(&self, name: &str, extension: &str) -> PathBuf {
        let path = self.folder.join(name).with_extension(extension);
        if let Ok(mut used) = self.used.lock()
            && used.insert(name.into())
        {
            let marker = File::create(path.with_extension(USED));
            let _ = marker.and_then(|marker| marker.set_modified(SystemTime::now()));
        }
        path
    }

    /// The name and the path of each file of one kind whose name starts so, in order.
    pub(super) fn files(&self, prefix: &str, extension: &str) -> Vec<(String, PathBuf)> {
        let named = |path: PathBuf| {
            let name = path.file_stem()?.to_str()?.to_owned();
            let is_wanted = name.starts_with(prefix) && path.extension()? == extension;
            is_wanted.then_some((name, path))
        };
        let mut files = Vec::from_iter(paths(&self.folder).filter_map(named));
        files.sort();
        files
    }

    /// A folder in which to make a file out of sight, so that another build never meets half of it.
    pub(super) fn scratch(&self) -> Result<Staging> {
        Staging::within(self.folder.parent().unwrap_or(&self.folder))
    }

    pub(super) fn write(&self, name: &str, extension: &str, content: &[u8]) -> Result<()> {
        let scratch = self.scratch()?;
        let fresh = scratch.path().join("fresh");
        fs::write(&fresh, content)?;
        Ok(fs::rename(fresh, self.path(name, extension))?)
    }
}

impl Drop for Cache {
    /// Removes what has gone longest without use.
    fn drop(&mut self) {
        let Ok(used) = self.used.get_mut() else {
            return;
        };
        let last_use = |path: &PathBuf| {
            fs::metadata(path.with_extension(USED))
                .ok()?
                .modified()
                .ok()
        };
        let mut unused = Vec::from_iter(paths(&self.folder));
        unused.retain(|path| {
            let is_used = path.file_stem().is_some_and(|name| used.contains(name));
            !is_used && path.extension().is_none_or(|extension| extension != USED)
        });
        unused.sort_by_cached_key(last_use);
        for file in unused.iter().rev().skip(self.spare) {
            if last_use(file).is_none_or(|time| time.elapsed().is_ok_and(|idle| idle > GRACE)) {
                let _ = fs::remove_file(file);
                let _ = fs::remove_file(file.with_extension(USED));
            }
        }
    }
}

fn paths(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path())
}

/// Text that changes whenever cargo, or an editor, writes the file.
pub(super) fn stamp(path: &Path) -> String {
    let about = fs::metadata(path).map(|about| (about.len(), about.modified().ok()));
    format!("{} {:?}\n", path.display(), about.ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_build_removes_old_files_but_none_that_another_is_using() {
        let folder = tempfile::tempdir().unwrap();
        let open = |spare| Cache::open(folder.path().into(), spare).unwrap();
        let files = [("in use", 4), ("oldest", 3), ("old", 2)].map(|(key, age)| {
            let path = open(9).path(key, "exe");
            File::create(&path).unwrap();
            let marker = File::create(path.with_extension(USED)).unwrap();
            (marker.set_modified(SystemTime::now() - GRACE * age)).unwrap();
            path
        });
        let kept = || files.each_ref().map(|path| path.exists());

        let other = open(9);
        other.path("in use", "exe");
        drop(open(2));
        assert_eq!(kept(), [true, false, true]);
        drop(open(0));
        assert_eq!(kept(), [true, false, false]);
    }
}
