//! Asks cargo how the crate's doctests are built and run, by standing in for rustdoc.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, panic, thread};

use anyhow::{Context, Result};
use cargo_metadata::{MetadataCommand, Package, Target};
use mdbook_driver::config::RustEdition;
use serde::{Deserialize, Serialize};

use super::arguments::Arguments;
use super::cache::stamp;
use super::library::Library;
use super::toolchain::Toolchain;
use crate::markup::concat_map;
use crate::problems::{Problem, Problems};
use crate::settings::{Settings, TABLE, slashed};

/// Set while cargo calls this command in the place of rustdoc. It also starts the answer.
const AS_RUSTDOC: &str = "RECOUNT_AS_RUSTDOC";

/// What cells are compiled against, and where they run.
pub(super) struct Crate {
    /// The crate's folder or, if there is none, the book's.
    pub folder: PathBuf,
    /// Where cargo starts rustdoc.
    pub start: PathBuf,
    /// The folders that cargo writes into, its target folder first.
    pub outputs: Vec<PathBuf>,
    /// What cargo hands to rustdoc.
    pub arguments: Arguments,
    pub variables: Vec<(OsString, OsString)>,
    pub toolchain: Toolchain,
    pub library: Library,
    /// What to tell an author whose cell names a crate that it cannot reach.
    pub how_to_depend: String,
}

/// The settings that say which crate is meant.
pub(super) struct CargoQuestion {
    root: PathBuf,
    manifest: Option<PathBuf>,
    features: Vec<String>,
    edition: Option<RustEdition>,
}

/// What cargo says of it.
#[derive(Default)]
struct CargoAnswer {
    outputs: Vec<PathBuf>,
    edition: Option<&'static str>,
    /// The root of its library, and the call that tests that library's documentation.
    doctests: Option<(PathBuf, CargoCall)>,
    how_to_depend: String,
}

/// One call of rustdoc.
#[derive(Serialize, Deserialize)]
struct CargoCall {
    arguments: Vec<String>,
    variables: Vec<(OsString, OsString)>,
    folder: PathBuf,
}

impl Crate {
    /// A command with the folder and the environment that cargo gives to rustdoc.
    pub(super) fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        command.env_clear().envs(self.variables.iter().cloned());
        command.current_dir(&self.start);
        command
    }

    /// Text that changes with the compiler, its arguments and the libraries.
    pub(super) fn fingerprint(&self) -> String {
        let libraries = concat_map(&self.arguments.libraries, |file| stamp(file));
        let version = &self.toolchain.version;
        format!("{version}{:?}{:?}{libraries}", self.arguments, self.start)
    }
}

impl CargoQuestion {
    pub(super) fn new(settings: &Settings) -> Self {
        Self {
            root: settings.root.clone(),
            manifest: settings.manifest.clone(),
            features: settings.features.clone(),
            edition: settings.config.rust.edition,
        }
    }

    /// Builds the book's crate as for its doctests. Without a library, cells have only `std`.
    pub(super) fn ask(&self) -> Result<Crate> {
        let (answer, toolchain) = thread::scope(|scope| {
            let toolchain = scope.spawn(|| Toolchain::find(self.folder()));
            (self.ask_cargo(), toolchain.join())
        });
        let answer = answer?;
        let mut krate = Crate {
            folder: self.folder().to_owned(),
            start: self.folder().to_owned(),
            outputs: answer.outputs,
            arguments: Arguments::default(),
            variables: env::vars_os().collect(),
            toolchain: toolchain.unwrap_or_else(|panic| panic::resume_unwind(panic))?,
            library: Library::default(),
            how_to_depend: answer.how_to_depend,
        };
        if let Some(edition) = answer.edition {
            krate.arguments.edition = edition.into();
        }
        if let Some((root, call)) = answer.doctests {
            krate.arguments = Arguments::read(call.arguments, &call.folder, &root);
            krate.library = Library::read(&root, &krate.arguments.edition)?;
            krate.variables = call.variables;
            krate.start = call.folder;
        }
        if let Some(edition) = self.edition {
            krate.arguments.edition = serde_json::from_value(serde_json::json!(edition))?;
        }
        Ok(krate)
    }

    fn folder(&self) -> &Path {
        let folder = self.manifest.as_deref().and_then(Path::parent);
        folder.unwrap_or(&self.root)
    }

    fn ask_cargo(&self) -> Result<CargoAnswer> {
        let setting = format!("set `manifest` in [{TABLE}] to the Cargo.toml of one that has");
        let mut answer = CargoAnswer::default();
        let Some(manifest) = &self.manifest else {
            answer.how_to_depend =
                format!("the book has no crate with that dependency, so {setting}");
            return Ok(answer);
        };
        let cargo = Cargo {
            question: self,
            manifest,
        };
        let metadata = cargo.command(&["metadata", "--no-deps", "--format-version=1"]);
        let metadata = MetadataCommand::parse(cargo.run(metadata)?);
        let metadata = metadata.context("cannot understand cargo")?;
        let outputs = [Some(metadata.target_directory), metadata.build_directory];
        answer.outputs = outputs.into_iter().flatten().map(PathBuf::from).collect();

        let real = manifest.canonicalize().ok();
        let is_ours = |it: &&Package| it.manifest_path.canonicalize().ok() == real;
        let Some(package) = metadata.packages.iter().find(is_ours) else {
            answer.how_to_depend = format!("{} has no [package], so {setting}", cargo.name());
            return Ok(answer);
        };
        answer.edition = Some(package.edition.as_str());

        let has_doctests = |it: &&Target| it.is_lib() || it.is_rlib() || it.is_proc_macro();
        let is_foreign = |it: &Target| it.is_cdylib() || it.is_dylib() || it.is_staticlib();
        let advice = if let Some(library) = package.targets.iter().find(has_doctests) {
            answer.doctests = Some((library.src_path.clone().into(), cargo.listen(package)?));
            "cells can use the book's crate and its dependencies: add one with `cargo add --dev`"
        } else if package.targets.iter().any(is_foreign) {
            "cells cannot link to this kind of library, as doctests cannot: add \"rlib\" to \
             `crate-type` in Cargo.toml"
        } else {
            "cells reach other crates through the crate's library, as doctests do: add \
             src/lib.rs, which may be empty"
        };
        answer.how_to_depend = advice.into();
        Ok(answer)
    }
}

struct Cargo<'a> {
    question: &'a CargoQuestion,
    manifest: &'a Path,
}

impl Cargo<'_> {
    fn name(&self) -> String {
        let name = self.manifest.strip_prefix(&self.question.root);
        slashed(name.unwrap_or(self.manifest))
    }

    fn listen(&self, package: &Package) -> Result<CargoCall> {
        let mut command = self.command(&["test", "--doc", "--package", &package.id.repr]);
        command.args(["--features", &self.question.features.join(",")]);
        command.env("RUSTDOC", env::current_exe()?);
        command.env(AS_RUSTDOC, "");
        let output = self.run(command)?;
        let answer = output.lines().find_map(|it| it.strip_prefix(AS_RUSTDOC));
        let answer = answer.context("cargo would not test the crate's documentation")?;
        let mut call: CargoCall = serde_json::from_str(answer)?;
        (call.variables).retain(|(name, _)| name != "RUSTDOC" && name != AS_RUSTDOC);
        Ok(call)
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
        command.args(arguments).args(["--quiet", "--manifest-path"]);
        command
            .arg(self.manifest)
            .current_dir(self.question.folder());
        // An outer cargo leaves these behind, and some build scripts start afresh on seeing them.
        for (name, _) in env::vars_os() {
            let starts = |start: &&str| name.to_string_lossy().starts_with(start);
            if ["CARGO_PKG_", "CARGO_MANIFEST_", "OUT_DIR"]
                .iter()
                .any(starts)
            {
                command.env_remove(name);
            }
        }
        command
    }

    fn run(&self, mut command: Command) -> Result<String> {
        let output = command.stdin(Stdio::null()).output();
        let output = output.context("cannot start cargo, which builds the book's crate")?;
        if !output.status.success() {
            let messages = String::from_utf8_lossy(&output.stderr);
            let cause = format!("the crate does not build\n{}", messages.trim_end());
            return Err(Problems::from(Problem::new(&self.name(), 1, cause)).into());
        }
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }
}

/// The line to print, if cargo has called this command in the place of rustdoc.
pub(super) fn answer_as_rustdoc() -> Option<Result<String>> {
    env::var_os(AS_RUSTDOC).map(|_| {
        let mut arguments = Vec::new();
        for argument in env::args_os().skip(1) {
            let argument = argument.to_str().context("rustdoc takes only UTF-8")?;
            // Cargo puts a long command in a file, which lasts no longer than this call.
            match argument.strip_prefix('@') {
                Some(file) => arguments.extend(fs::read_to_string(file)?.lines().map(String::from)),
                None => arguments.push(argument.to_owned()),
            }
        }
        let call = CargoCall {
            arguments,
            variables: env::vars_os().collect(),
            folder: env::current_dir()?,
        };
        Ok(format!("{AS_RUSTDOC}{}", serde_json::to_string(&call)?))
    })
}
