//! Compiles plain cells many to a program, and keeps each program while all that made it stands.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::cache::Cache;
use super::cargo::Crate;
use super::diagnostics::{self, Layout};
use super::inputs::Inputs;
use super::{arguments, child};
use crate::problems::Problem;
use crate::shared::program::{self, Program};
use crate::source::Place;
use crate::staging::Staging;

/// What rustc calls a program that it reads from standard input.
const UNNAMED: &str = "<anon>";

/// What we ask of rustc, besides what cargo does.
const OURS: &str = "--crate-name rust_out -A unused -C strip=symbols --color never";

/// Enough files to go back and forth between two versions of a large book.
const SPARE: usize = 128;

/// Some file systems keep times no finer than this.
const TICK: Duration = Duration::from_secs(2);

/// Fewer cells than this are not worth a second compiler.
const SMALLEST_BATCH: usize = 16;

/// More than this in one program save little, and take much memory.
const LARGEST_BATCH: usize = 100;

/// Windows needs this extension, and no other system minds it.
const PROGRAM: &str = "exe";
const INDEX: &str = "json";

pub(super) struct Programs<'a> {
    krate: &'a Crate,
    /// How the name of each of this crate's programs starts.
    prefix: String,
    cache: Cache,
}

/// How a cell is built.
#[derive(Clone)]
pub(super) enum Membership {
    In(Member),
    /// It is left to rustdoc, with any errors that it caused among other cells.
    Out(Vec<Problem>),
}

/// A cell within a program.
#[derive(Clone)]
pub(super) struct Member {
    pub program: PathBuf,
    pub id: u64,
    pub layout: Layout,
}

/// What is kept beside a program.
#[derive(Serialize, Deserialize)]
struct ProgramIndex {
    /// For the id of each of its cells, the line that comes before the cell's first.
    starts: BTreeMap<u64, usize>,
    inputs: Inputs,
    /// The state of the inputs when it was compiled.
    state: String,
}

enum Compiled {
    Program(PathBuf),
    Messages(String),
}

impl<'a> Programs<'a> {
    pub(super) fn open(krate: &'a Crate, store: &Path) -> Result<Self> {
        Ok(Self {
            krate,
            prefix: Cache::hash(&[&krate.fingerprint(), OURS, program::HARNESS]),
            cache: Cache::open(store.join("programs"), SPARE)?,
        })
    }

    pub(super) fn scratch(&self) -> Result<Staging> {
        self.cache.scratch()
    }

    /// How each cell is built, or `None` for a plain cell that has yet to be compiled.
    pub(super) fn find(&self, places: &[Place<'_>]) -> Vec<Option<Membership>> {
        let ids = places
            .iter()
            .map(|place| self.is_plain(*place).then(|| id(*place)));
        let ids = Vec::from_iter(ids);
        let mut kept = HashMap::new();
        for (name, file) in self.cache.files(&self.prefix, INDEX) {
            let text = fs::read(file).unwrap_or_default();
            if let Ok(index) = serde_json::from_slice::<ProgramIndex>(&text)
                && ids.iter().flatten().any(|id| index.starts.contains_key(id))
                && index.inputs.state(self.krate) == index.state
                && let program = self.cache.path(&name, PROGRAM)
                && program.exists()
            {
                for (id, start) in index.starts {
                    kept.insert(id, Member::new(&program, id, start));
                }
            }
        }
        let membership = |id: Option<u64>| match id {
            Some(id) => kept.get(&id).cloned().map(Membership::In),
            None => Some(Membership::Out(Vec::new())),
        };
        ids.into_iter().map(membership).collect()
    }

    fn is_plain(&self, place: Place<'_>) -> bool {
        let given = &self.krate.arguments;
        given.rustc.is_some()
            && self.krate.library.attributes.is_empty()
            && program::is_plain(&place.cell.fence, &place.cell.code, &given.edition)
    }

    /// Compiles plain cells, in one program if they all compile together.
    pub(super) fn build(&self, places: &[Place<'_>]) -> Result<Vec<Membership>> {
        if places.is_empty() {
            return Ok(Vec::new());
        }
        let cells = places.iter().map(|place| (id(*place), &place.cell.code));
        let program = Program::new(&cells.collect());
        let start = |place: &Place<'_>| program.starts[&id(*place)];
        let messages = match self.compile(&program)? {
            Compiled::Messages(messages) => messages,
            Compiled::Program(path) => {
                let member = |place| Member::new(&path, id(place), start(&place));
                return Ok(places
                    .iter()
                    .map(|it| Membership::In(member(*it)))
                    .collect());
            }
        };

        let errors = Vec::from_iter(diagnostics::errors(&messages));
        let mut memberships = Vec::new();
        let mut blameless = Vec::new();
        for (at, place) in places.iter().enumerate() {
            let layout = Layout::new(UNNAMED, start(place).cast_signed());
            let own = errors.iter().filter(|it| layout.is_about(it, place.cell));
            let problems = own.map(|error| layout.problem(*place, error, self.krate));
            let problems = Vec::from_iter(problems);
            if problems.is_empty() {
                blameless.push(at);
            }
            memberships.push(Membership::Out(problems));
        }
        // An error that names no cell, such as the linker's, is sought by halves.
        let retries = match blameless.len() {
            count if count < places.len() => vec![&blameless[..]],
            1 => Vec::new(),
            count => blameless.chunks(count.div_ceil(2)).collect(),
        };
        for retry in retries {
            let built = self.build(&Vec::from_iter(retry.iter().map(|at| places[*at])))?;
            for (at, membership) in retry.iter().zip(built) {
                memberships[*at] = membership;
            }
        }
        Ok(memberships)
    }

    fn compile(&self, program: &Program) -> Result<Compiled> {
        let krate = self.krate;
        let scratch = self.cache.scratch()?;
        let given = krate.arguments.rustc.as_deref().unwrap_or_default();
        let mut rustc = krate.command(&krate.toolchain.rustc);
        rustc.args(OURS.split(' '));
        rustc.args(["--edition", &krate.arguments.edition]);
        rustc.arg(arguments::in_file(given, scratch.path())?);
        rustc.args(["-", "--emit=link,dep-info", "--out-dir"]);
        rustc.arg(scratch.path());

        let started = SystemTime::now();
        let (messages, passed) =
            child::compile(rustc, &program.rust).context("cannot run rustc")?;
        // The target decides how the program's name ends.
        let output = |extension| scratch.path().join("rust_out").with_extension(extension);
        let mut outputs = ["", "exe"].map(output).into_iter();
        let Some(fresh) = outputs.find(|file| passed && file.is_file()) else {
            return Ok(Compiled::Messages(messages));
        };

        let dep_info = fs::read_to_string(output("d")).context("rustc wrote no dep-info")?;
        let inputs = Inputs::read(&dep_info, &krate.start);
        let mut state = inputs.state(krate);
        if inputs.changed_since(started - TICK) {
            // There is no telling which version the compiler saw, so no later build may take this.
            state += &format!("{started:?}");
        }
        let name = format!("{}-{}", self.prefix, Cache::hash(&[&program.rust, &state]));
        let path = self.cache.path(&name, PROGRAM);
        // Another build may have put the same program there, and be running it.
        if let Err(error) = fs::rename(fresh, &path)
            && !path.exists()
        {
            return Err(error.into());
        }
        let index = ProgramIndex {
            starts: program.starts.clone(),
            inputs,
            state,
        };
        self.cache
            .write(&name, INDEX, &serde_json::to_vec(&index)?)?;
        Ok(Compiled::Program(path))
    }
}

impl Member {
    fn new(program: &Path, id: u64, start: usize) -> Self {
        Self {
            program: program.to_owned(),
            id,
            layout: Layout::new(UNNAMED, start.cast_signed()),
        }
    }
}

/// How many of so many cells go in one program, so that the cores share the work evenly.
pub(super) fn batch_size(cells: usize) -> usize {
    let busy_cores = rayon::current_num_threads()
        .min(cells / SMALLEST_BATCH)
        .max(1);
    let rounds = cells.div_ceil(busy_cores * LARGEST_BATCH).max(1);
    cells.div_ceil(busy_cores * rounds).max(1)
}

/// A cell is known by its code, so that nothing about it depends on what it was compiled with.
fn id(place: Place<'_>) -> u64 {
    Cache::number(&place.cell.code.text)
}
