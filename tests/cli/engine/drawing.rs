//! Charts, and the maths that needs help to be drawn.

use super::{Chapter, assert_has, cell};
use crate::scratch::Scratch;

/// A cell that shows `Chart::new("x", "y")` after these calls.
fn figure(calls: &str) -> String {
    cell(&format!(
        r#"figure(Chart::new("x", "y"){calls}, "c", "a");"#
    ))
}

/// The markup of each chart.
fn drawn<const N: usize>(charts: [&str; N]) -> [String; N] {
    let page = Scratch::lax(&charts.map(figure).join("\n")).builds();
    let mut charts = page.split(r#"<svg class="chart""#).skip(1);
    std::array::from_fn(|_| {
        let chart = charts.next().unwrap();
        chart.split("</svg>").next().unwrap().to_owned()
    })
}

fn labels(chart: &str) -> String {
    let texts = chart.split("</text>").map(|it| it.rsplit('>').next());
    Vec::from_iter(texts.flatten()).join(" ").trim().to_owned()
}

/// An attribute of each bar.
fn bars(chart: &str, name: &str) -> Vec<f64> {
    let tags = chart.split('<').filter(|tag| tag.contains("url(#"));
    let values = tags.filter_map(|tag| tag.split_once(&format!(" {name}=\"")));
    values
        .map(|(_, rest)| rest.split('"').next().unwrap().parse().unwrap())
        .collect()
}

#[test]
fn axes_are_labelled_at_any_size() {
    let [large, tiny, logs, dollars] = drawn([
        r#".line("s", [(1e12, 0), (5e12, 1)])"#,
        r#".log_x().line("s", [(1e-15, 0), (1e-11, 1)])"#,
        r#".log_y().dots("s", [(0, 1), (1, 10_000)])"#,
        r#".line("s", [(0, 0), (1, 1)]).level("in $ or $US", 1)"#,
    ]);
    assert_has(&labels(&large), &["2×10¹²", "4×10¹²"]);
    assert_has(&labels(&tiny), &["10⁻¹⁵ 10⁻¹⁴ 10⁻¹³ 10⁻¹² 10⁻¹¹"]);
    assert_has(&labels(&logs), &["1 10 100 1000 10000"]);
    assert_has(&labels(&dollars), &["in $ or $US"]);
}

#[test]
fn bars_are_as_long_as_their_values() {
    let [upright, flat] = drawn([
        r#".bars("s", [("one", 2), ("two", 6)])"#,
        r#".bars("s", [(2, "one"), (6, "two")])"#,
    ]);
    for (chart, length) in [(upright, "height"), (flat, "width")] {
        assert_has(&labels(&chart), &["one two"]);
        let lengths = bars(&chart, length);
        assert_eq!(lengths.len(), 2);
        assert!((lengths[1] / lengths[0] - 3.0).abs() < 0.01, "{lengths:?}");
    }
}

#[test]
fn a_heat_map_writes_its_values_where_they_have_room() {
    let [roomy, tight, alike, crowded] = drawn([
        ".heat([(0, 0, 0.125), (1, 0, 7.75)])",
        ".heat((0..10).map(|x| (x, 0, 0.5_f64.powi(x))))",
        ".heat((0..10).map(|x| (x, 0, 0.501 + f64::from(x) / 1000.0)))",
        ".heat((0..20).map(|x| (x, 0, f64::from(x) / 2.0 + 0.25)))",
    ]);
    assert_has(&roomy, &["on-dark", "on-light"]);
    assert_has(&labels(&roomy), &["0.125 7.75"]);
    assert_has(&labels(&tight), &["1.00 0.50 0.25 0.13 0.06"]);
    assert!(!alike.contains("on-dark") && !crowded.contains("on-dark"));
}

#[test]
fn dots_of_different_names_differ_in_shape() {
    let dots = ["a", "b", "c", "d"].map(|name| format!(".dots({name:?}, [(0, 0)])"));
    let [chart] = drawn([&dots.concat()]);
    // The middle of the data's area is at (249.5, 159).
    assert_has(
        &chart,
        &[
            r#"<circle cx="249.5" cy="159" r="3.5""#,
            r#"<rect x="246" y="155.5" width="7" height="7""#,
            "M249.5 155.43L246 161.38L253 161.38Z",
            "M249.5 154.45L254.05 159L249.5 163.55L244.95 159Z",
        ],
    );
}

#[test]
fn a_word_too_long_for_its_room_is_broken() {
    let [chart] = drawn([r#".bars("s", [(1, "é".repeat(20))])"#]);
    assert_has(&labels(&chart), &["ééééééééé ééééééééé éé "]);
}

#[test]
fn a_chart_that_would_mislead_is_refused() {
    let faults = [
        (r#".log_y().bars("s", [(1, 0)])"#, "needs positive numbers"),
        (r#".bars("s", [(1, 2), (1, 3)])"#, "two bars named `s`"),
        (r#".dots("s", [("a", 1)]).upright("", 2)"#, "use one kind"),
        (".heat([(0, 0, 1), (0, 0, 2)])", "has two cells at"),
        (r#".dots("s", [(0, 0)]).x_range(1.0, 0.0)"#, "rising range"),
    ];
    let add = |chapter: Chapter, (calls, cause)| chapter.faulty(&figure(calls), 1, cause);
    faults.into_iter().fold(Chapter::default(), add).fails();
}

/// `theme/maths.css` draws these classes, and the browser's tests look at the result.
#[test]
fn boxes_strokes_and_arrows_are_marked_for_the_theme() {
    let page = Scratch::lax(r"$\boxed{x} \cancel{a} \vec{v}$").builds();
    let classes = ["\"boxed\"", "menclose-updiagonalstrike", "small-accent\">→"];
    assert_has(&page, &classes);
    assert!(!page.contains("color:"));
}
