//! Values that know their inputs.

use recount::exact::ratio;
use recount::notebook::record::{Entry, Output};
use recount::notebook::*;

use crate::process::{entries, in_child};
use crate::{checks, failure};

fn squares(name: &str, last: i32) -> ByInput {
    ByInput::new(name).with(1..=last, |n| n * n)
}

#[test]
fn a_failure_names_its_inputs() {
    let sums = ByInput::new("L, D").with([[9, 3], [4, 2]], |[l, d]| l + d);
    assert_eq!(
        failure(|| equal("sum", &sums, 12)).unwrap(),
        "sum: at L = 4, D = 2, expected 12, computed 6"
    );
    assert_eq!(
        failure(|| equal("square", [1, 5], published(squares("N", 2)))).unwrap(),
        "square: at N = 2, expected 4, computed 5"
    );
}

#[test]
fn misuse_fails_by_its_cause() {
    let shifted = ByInput::new("N").with(2..=3, |n| (n - 1) * (n - 1));
    let cases = [
        (squares("N", 0), squares("N", 0), "no values by `N`"),
        (squares("L, D", 2), squares("N", 2), "each of `L, D`"),
        (
            squares("N", 1),
            ByInput::new("N").with([[1, 2]], |_| 1),
            "one has (1, 2)",
        ),
        (squares("", 2), squares("", 2), "a name of its own"),
        (squares("N, N", 2), squares("N", 2), "a name of its own"),
        (
            squares("N", 2),
            squares("M", 2),
            "at N = 1, but expected at M = 1",
        ),
        (squares("N", 2), shifted, "at N = 1, but expected at N = 2"),
        (
            squares("N", 2),
            squares("N", 3),
            "computed 2 values, expected 3",
        ),
    ];
    for (computed, expected, cause) in cases {
        let message = failure(|| equal("x", computed, expected)).expect(cause);
        assert!(message.contains(cause), "{message}");
    }
    for unfit in [squares("N", 0), squares("L, D", 2)] {
        assert!(failure(|| show("x", unfit)).is_some());
    }
}

#[test]
fn a_long_table_keeps_its_first_rows_and_its_last() {
    let cases = [(1, 1, 0), (50, 50, 0), (51, 50, 1), (100, 50, 50)];
    let cell = || _ = cases.map(|(length, ..)| at_least("x", squares("N", length), 1));
    for (check, (length, rows, omitted)) in checks(false, cell).into_iter().zip(cases) {
        let table = check.cases_by_input.unwrap();
        assert_eq!((table.rows.len(), table.omitted), (rows, omitted));
        let last = table.rows.last().unwrap();
        assert_eq!(last.inputs, [length.to_string()]);
        assert_eq!(last.computed, (length * length).to_string());
        assert_eq!(last.expected, "1");
    }
}

#[test]
fn a_shown_table_has_decimals_and_no_expected_side() {
    let mut values = ByInput::new("n, plan");
    values.push(row![5, "wary"], ratio(131, 16));
    let outputs = entries(&mut in_child(|| _ = show("x", values)), "check");
    let [
        Entry::Output(Output::Shown {
            by_input: Some(table),
            ..
        }),
    ] = outputs.as_slice()
    else {
        panic!("{outputs:?}");
    };
    assert_eq!(table.inputs, ["n", "plan"]);
    assert_eq!(table.rows[0].inputs, ["5", "wary"]);
    assert_eq!(table.rows[0].computed, "131/16 = 8.1875");
    assert_eq!(table.rows[0].expected, "");
}

#[test]
fn it_plots_as_its_points_do() {
    let chart = || Chart::new("N", "square");
    assert_eq!(
        format!("{:?}", chart().line("x", &squares("N", 3))),
        format!("{:?}", chart().line("x", [(1, 1), (2, 4), (3, 9)]))
    );
}
