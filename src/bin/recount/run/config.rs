//! The two keys of cargo's configuration that we need, and that no stable cargo will print:
//! `build.rustc` and `build.rustdoc`. Every other key, and every fault in a file, is left to cargo.

use std::path::{Path, PathBuf};
use std::{env, fs};

use toml::{Table, Value};

/// Cargo refuses a circle of includes, and we need only leave it.
const DEEPEST_INCLUDE: usize = 8;

/// The program that a cargo which starts in `folder` runs as `rustc` or as `rustdoc`.
pub(super) fn tool(name: &str, folder: &Path) -> PathBuf {
    let variable = name.to_uppercase();
    let given = env::var_os(&variable).or_else(|| env::var_os(format!("CARGO_BUILD_{variable}")));
    if let Some(program) = given {
        return located(program.as_ref(), folder);
    }
    let real = folder.canonicalize().unwrap_or_else(|_| folder.into());
    let home = env::var_os("CARGO_HOME").map(|home| folder.join(home));
    let home = home.or_else(|| Some(dirs::home_dir()?.join(".cargo")));
    let mut places = real.ancestors().map(|it| it.join(".cargo")).chain(home);
    let configured = places.find_map(|place| {
        let files = ["config", "config.toml"].map(|file| place.join(file));
        named_in(files.iter().find(|file| file.exists())?, name, 0)
    });
    configured.unwrap_or(name.into())
}

/// A file's own key comes first, and then that of the last file that it includes.
fn named_in(file: &Path, name: &str, depth: usize) -> Option<PathBuf> {
    let config: Table = fs::read_to_string(file).ok()?.parse().ok()?;
    let folder = file.parent()?;
    if let Some(Value::String(program)) = config.get("build").and_then(|build| build.get(name)) {
        return Some(located(program.as_ref(), folder.parent()?));
    }
    if depth == DEEPEST_INCLUDE {
        return None;
    }
    let includes = config.get("include")?.as_array()?;
    includes.iter().rev().find_map(|include| {
        let path = include.get("path").unwrap_or(include).as_str()?;
        named_in(&folder.join(path), name, depth + 1)
    })
}

/// A bare name is sought on the `PATH`, and any other is a path from `base`.
fn located(program: &Path, base: &Path) -> PathBuf {
    match program.components().count() {
        1 => program.into(),
        _ => base.join(program),
    }
}
