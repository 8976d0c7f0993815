//! Any text, as a formula and as words, gives a verdict for each relation in it. None passes for two
//! different numbers.
//!
//! ```sh
//! cargo fuzz run --fuzz-dir .fuzz --sanitizer none formula -- \
//!     -dict=.fuzz/latex.dict -max_len=200 -timeout=30 -max_total_time=300
//! ```
#![no_main]
#![allow(dead_code, unused_imports, reason = "the command uses the rest")]

#[path = "../src/bin/recount/markup.rs"]
mod markup;
#[path = "../src/bin/recount/maths/mod.rs"]
mod maths;
#[path = "../src/bin/recount/quiet.rs"]
mod quiet;
#[path = "../src/bin/recount/raised.rs"]
mod raised;

use std::sync::{Arc, LazyLock};

use maths::{Backing, Context, Formula, Letter, Letters, Macros, Table, mathml, words};
use recount::exact::{Polynomial, ratio};
use recount::notebook::{ByInput, Value};

/// Each is both the name of a tie and a letter.
static CELL: LazyLock<Letters> = LazyLock::new(|| {
    let t = &Polynomial::from('t');
    let values: [(&str, Value); 6] = [
        ("a", 1.into()),
        ("b", (-2000).into()),
        ("c", (&(t * t - 2).roots(0, 2).unwrap()[0]).into()),
        ("f", 0.25.into()),
        ("F", ByInput::new("n").with(0..3, |n| ratio(n, 2)).into()),
        ("R", (t * t).into()),
    ];
    let letter = |(name, value)| Letter::new(name, Arc::new(Table::new(value))).unwrap();
    values.into_iter().map(letter).collect()
});

/// Whether a formula passes, and is one tie of one value.
fn passes(latex: &str) -> Option<bool> {
    let formula = Formula::read(latex, &mut Macros::default()).ok()?;
    let letters = &*CELL;
    let evidence = formula.ties.iter().map(|tie| match letters.get(&tie.name) {
        Some(letter) => Backing::Cell {
            table: letter.table.clone(),
            letters,
        },
        None if tie.name == "given" => Backing::Given,
        None => Backing::Missing,
    });
    let context = Context {
        evidence: evidence.collect(),
        letters,
        is_strict: true,
        is_displayed: true,
        is_quoted: false,
        is_complete: true,
    };
    let report = maths::judge(&formula, &context);
    assert!(report.answers_each_relation(&formula));
    for (span, _) in report.open_parts() {
        assert!(latex.get(span).is_some());
    }
    formula.sketch();
    let marks = report.marks(&formula);
    let marked = formula.drawn(&marks.parts);
    if !marks.parts.is_empty()
        && let [Ok(mathml)] = &mathml::convert(&[(marked, true)], "")[..]
    {
        mathml::wrap_marks(mathml, |_, part| Some(part));
    }
    let is_one_value = matches!(&formula.ties[..], [tie] if !tie.is_relation);
    Some(is_one_value && report.refusals().is_empty())
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    words::numbers(text).for_each(|found| assert!(text.get(found.span).is_some()));
    let quotes = |name: &str| maths::quote(&CELL[name].table.value, text).is_ok();
    assert!(!(quotes("a") && quotes("b")));

    passes(text);
    passes(&format!(r"\tie{{F}}{{n/2}} = {text}"));
    let is_tied = |name| passes(&format!(r"\tie{{{name}}}{{{text}}}")) == Some(true);
    assert!(!(is_tied("a") && is_tied("b")));
    is_tied("R");
});
