//! Formulas are checked against values that are made here, with no book and no cell.

mod calculus;
mod generated;
mod layouts;
mod marks;
mod notation;
mod remedies;
mod statements;
mod values;

use std::sync::Arc;

use proptest::test_runner::{Config, RngSeed};
use recount::exact::{Polynomial, ratio};
use recount::notebook::{ByInput, Value};

use super::{
    Backing, Context, Coverage, Formula, Letter, Letters, Macros, Report, Table, judge, mathml,
};

/// The values of one cell, by name. A name that starts with a capital is written as a letter too.
#[derive(Default)]
struct Cell {
    tables: Vec<(&'static str, Arc<Table>)>,
    letters: Letters,
    is_quoted: bool,
    is_inline: bool,
}

impl Cell {
    fn with(mut self, name: &'static str, value: impl Into<Value>) -> Self {
        let table = Arc::new(Table::new(value.into()));
        if name.starts_with(char::is_uppercase) {
            self.letters
                .extend([Letter::new(name, table.clone()).unwrap()]);
        }
        self.tables.push((name.split('(').next().unwrap(), table));
        self
    }

    fn judged(&self, latex: &str) -> Result<(Formula, Report), String> {
        let formula = Formula::read(latex, &mut Macros::default());
        let formula = formula.map_err(|error| error.to_string())?;
        let letters = &self.letters;
        let evidence =
            formula
                .ties
                .iter()
                .map(|tie| match self.tables.iter().find(|it| it.0 == tie.name) {
                    Some((_, table)) => Backing::Cell {
                        table: table.clone(),
                        letters,
                    },
                    None if tie.name == "given" => Backing::Given,
                    None => Backing::Missing,
                });
        let context = Context {
            evidence: evidence.collect(),
            letters,
            is_strict: true,
            is_displayed: !self.is_inline,
            is_quoted: self.is_quoted,
            is_complete: true,
        };
        let report = judge(&formula, &context);
        assert!(report.answers_each_relation(&formula), "{latex}");
        Ok((formula, report))
    }

    /// The error has a line for each problem.
    fn check<T>(&self, latex: &str, look: impl FnOnce(&Formula, Report) -> T) -> Result<T, String> {
        let (formula, report) = self.judged(latex)?;
        let causes = report.refusals().into_iter().map(|it| it.cause.to_string());
        let causes: Vec<_> = causes.collect();
        if !causes.is_empty() {
            return Err(causes.join("\n"));
        }
        Ok(look(&formula, report))
    }

    fn report(&self, latex: &str) -> Result<Report, String> {
        self.check(latex, |_, report| report)
    }

    /// Each formula has one problem, whose cause holds the words beside it.
    #[track_caller]
    fn refuses(&self, cases: &[(&str, &str)]) {
        for (latex, wanted) in cases {
            let why = self.report(latex).map(drop).expect_err(latex);
            assert!(
                why.contains(wanted) && !why.contains('\n'),
                "{latex}: {why}"
            );
        }
    }
}

fn draw(latex: &str) -> Result<String, String> {
    let formula = Formula::read(latex, &mut Macros::default()).unwrap();
    mathml::convert(&[(formula.drawn(&[]), true)], "").remove(0)
}

fn holds(latex: &str, value: &Value) -> Result<(), String> {
    Cell::default()
        .with("a", value)
        .report(&format!(r"\tie{{a}}{{{latex} }}"))
        .map(drop)
}

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(0),
        failure_persistence: None,
        ..Config::default()
    }
}

/// The cell that most tests of statements use.
fn cell() -> Cell {
    let [t, u] = &['t', 'u'].map(Polynomial::from);
    let fibonacci = ByInput::new("n").with(0..=7, |n| [0, 1, 1, 2, 3, 5, 8, 13][n]);
    let pairs = (0..3).flat_map(|n| [[n, 2], [n, 3]]);
    Cell::default()
        .with("a", ratio(1, 6))
        .with("b", ratio(1, 3))
        .with("five", 5)
        .with("seven", 7)
        .with("zero", 0)
        .with("sums", ByInput::new("N").with(1..=4, |n| n * (n + 1) / 2))
        .with("torn", t * t + t - 1)
        .with("F", fibonacci)
        .with(
            "V",
            ByInput::new("m, k").with(pairs, |[m, k]: [u32; 2]| k.pow(m)),
        )
        .with("R", (t * t + 1) / 2)
        .with("Q(u, t)", u - t)
        .with("C", &(t * t + t - 1).roots(0, 1).unwrap()[0])
        .with("X", 2_f64.sqrt())
}

#[track_caller]
fn covers(coverage: Coverage, formulas: &[&str]) {
    for latex in formulas {
        let report = cell()
            .report(latex)
            .unwrap_or_else(|why| panic!("{latex}: {why}"));
        assert_eq!(
            (report.coverage(), report.untied.len()),
            (coverage, 0),
            "{latex}"
        );
    }
}
