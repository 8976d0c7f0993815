//! Formulas are checked against values that are made here, with no book and no cell.

mod generated;
mod notation;
mod statements;
mod values;

use std::sync::Arc;

use proptest::test_runner::{Config, RngSeed};
use recount::notebook::Value;

use super::{Context, Evidence, Formula, Letter, Letters, Macros, Report, Table, judge, mathml};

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

    fn check<T>(&self, latex: &str, look: impl FnOnce(&Formula, Report) -> T) -> Result<T, String> {
        let formula = Formula::read(latex, &mut Macros::default());
        let formula = formula.map_err(|error| error.to_string())?;
        let letters = &self.letters;
        let evidence =
            formula
                .ties
                .iter()
                .map(|tie| match self.tables.iter().find(|it| it.0 == tie.name) {
                    Some((_, table)) => Evidence::Cell {
                        table: table.clone(),
                        letters,
                    },
                    None if tie.name == "given" => Evidence::Given,
                    None => Evidence::Missing,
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
