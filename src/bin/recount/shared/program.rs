//! Makes one program of several plain cells, which is much quicker to build than one for each.

use std::collections::BTreeMap;

use super::code::Code;
use super::fence::Fence;

pub(crate) const HARNESS: &str = include_str!("harness.rs");

/// Words by which a cell could notice its neighbours or where it stands, or could reach them.
const REACHING: [&str; 8] = [
    "crate",
    "super",
    "extern",
    "type_name",
    "type_name_of_val",
    "Location",
    "Backtrace",
    "global_asm",
];

/// Macros whose value depends on where they are called.
const PLACED: [&str; 7] = [
    "module_path",
    "file",
    "line",
    "column",
    "include",
    "include_str",
    "include_bytes",
];

/// The attributes that mean the same in a module as at the root of a crate.
const LOCAL: [&str; 9] = [
    "allow", "cfg", "default", "derive", "inline", "must_use", "repr", "rustfmt", "test",
];

/// Whether we are sure that, if a cell compiles as a module among others, then it compiles and
/// behaves as it would for rustdoc.
pub(crate) fn is_plain(fence: &Fence, code: &Code, edition: &str) -> bool {
    let is_harmless = |at: usize| match code.word(at) {
        "#" => code.word(at + 1) == "[" && LOCAL.contains(&code.word(at + 2)),
        "main" => code.main() == Some(at) && code.word(at + 1) == "(",
        word if PLACED.contains(&word) => code.word(at + 1) != "!",
        word => !REACHING.contains(&word),
    };
    fence.is_usual()
        && fence.edition.as_ref().is_none_or(|own| own == edition)
        && code.lexes
        && (0..code.tokens.len()).all(is_harmless)
}

pub(crate) struct Program {
    pub rust: String,
    /// For each cell's id, the line that comes before its first.
    pub starts: BTreeMap<u64, usize>,
}

impl Program {
    /// A module for each cell, whose `_run` runs it. `harness` is the path of that module.
    pub(crate) fn modules(cells: &BTreeMap<u64, &Code>, harness: &str) -> Self {
        let mut rust = String::new();
        let mut starts = BTreeMap::new();
        let mut line = 1;
        for (id, code) in cells {
            let (open, close) = code.wrapper();
            let module = format!(
                "pub mod cell_{id} {{ {open}\n{}{close} pub fn _run() -> \
                 ::std::process::ExitCode {{ {harness}::run(main) }} }}\n",
                code.text
            );
            starts.insert(*id, line);
            line += module.matches('\n').count();
            rust += &module;
        }
        Self { rust, starts }
    }

    /// A whole program, which runs whichever of the cells it is asked for.
    pub(crate) fn new(cells: &BTreeMap<u64, &Code>) -> Self {
        let mut program = Self::modules(cells, "crate::_harness");
        let arms = cells
            .keys()
            .map(|id| format!("Some({id}) => cell_{id}::_run(),\n"));
        program.rust += &format!(
            "mod _harness {{\n{HARNESS}}}\n\
             fn main() -> ::std::process::ExitCode {{ match _harness::chosen() {{\n\
             {}_ => ::std::process::ExitCode::FAILURE }} }}\n",
            arms.collect::<String>()
        );
        program
    }
}
