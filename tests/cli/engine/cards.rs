//! The evidence on a page: a tie's card, the mark at the end of its link, and a cell's tables.

use super::{assert_has, cell};
use crate::scratch::Scratch;

fn page(code: &str, prose: &str) -> String {
    Scratch::strict(&format!("{}\n{prose}\n", cell(code))).builds()
}

#[test]
fn a_card_has_a_brief_value_and_its_check() {
    let page = page(
        r#"show("list", [3, 5, 8]).named("list");
at_most("sums", ByInput::new("N").with(1..=3, |n| n * (n + 1) / 2), [1, 4, 9]).named("sums");
rounds_to("short", ratio(65, 128), published("0.5078")).named("short");
show("long", ratio(2, 3).pow(90)).named("long");
equal("same", 2 + 2, published(4)).named("same");"#,
        "[5](=list.1) [9](=sums.printed@3) [50.8%](=short) [1.4e-16](=long) [4](=same)",
    );
    assert_has(
        &page,
        &[
            r#"data-at="value 2 of the list" data-value="5">"#,
            r#"data-expected="9" data-at="N = 3" data-value="6" data-against="It is at most what is expected""#,
            r#"data-value="65/128 = 0.5078125" data-against="It rounds to the published 0.5078""#,
            r#"data-value="≈ 1.418"#,
            r#"data-value="4" data-against="It equals what is published""#,
        ],
    );
}

#[test]
fn only_a_value_that_differs_is_called_a_mistake() {
    let page = page(
        r#"differs("x", [1, 4], published([1, 5])).named("x");"#,
        "[1, 5](=x.printed) [1](=x.printed.0)",
    );
    assert_has(
        &page,
        &[
            r#"differs from what its cell computes" data-recount="" data-printed="5" data-at="value 2 of the list" data-value="4">"#,
            r#"its cell" data-recount="" data-published="1" data-at="value 1 of the list" data-value="1">"#,
        ],
    );
}

#[test]
fn a_mark_repeats_nothing_that_its_row_shows() {
    let page = page(
        r#"show("a third", ratio(-1, 3)).named("third");
show("squares", ByInput::new("n|").with(1..=99, |n| n * n)).named("squares");"#,
        r"$\tie{third}{-\frac13}$ [−0.33](=third) [9](=squares@3)

| In a table | [3600](=squares@60) |
|---|---|",
    );
    assert_has(
        &page,
        &[
            r#"id="cell-1-row-1-1"></span>"#,
            r#"id="cell-1-row-1-2"><small>in the text: −0.33</small>"#,
            r#"<span class="value">9<span class="quote" id="cell-1-row-2-1"></span>"#,
            r#"<td class="apart"><span class="quote" id="cell-1-row-2-2">n| = 60: 3600 </span>"#,
            r#"data-at="n| = 60" data-value="3600">3600</a></th>"#,
        ],
    );
}

#[test]
fn a_row_has_only_the_quotes_of_its_own_chapter() {
    let chapter = |name: &str, value: u32| {
        let code = format!(r#"show("x", ratio({value}, 8)).named("{name}");"#);
        format!("{}\n[0.{}](={name})\n", cell(&code), value * 125)
    };
    let book = Scratch::strict(&chapter("one", 1));
    book.write("src/SUMMARY.md", "- [A](a.md)\n- [B](b.md)\n");
    let page = book.write("src/b.md", chapter("three", 3)).builds();
    assert!(page.contains("0.125") && !page.contains("0.375"));
}

#[test]
fn values_by_input_are_one_table_which_is_folded_if_long() {
    let page = page(
        r#"let squares = |last: i32| ByInput::new("n").with(1..=last, |n| n * n);
equal("short", squares(2), published([1, 4]));
below("long", squares(7), 50);"#,
        "",
    );
    assert_has(
        &page.replace('\n', ""),
        &[
            r#"computed, and as <span class="published">published</span></th></tr></thead><tbody><tr><td>1</td><td class="computed">1</td></tr>"#,
            "<details><summary>7 values: each is below what is expected</summary>",
            r#"<tr><td>7</td><td class="computed">49</td><td>50</td></tr>"#,
        ],
    );
    assert_eq!(page.matches("<details>").count(), 1);
}

#[test]
fn the_later_rows_of_a_long_table_are_data_and_stay_text() {
    let page = page(
        r#"let text = concat!("</script>{", "{#include a.md}}");
table("Long", ["n", "text"], (1..=1002).map(|n| row![n, text]));"#,
        "",
    );
    assert_eq!(page.matches("<td>").count(), 2000);
    let (_, data) = page.split_once(r#"application/json">"#).unwrap();
    let (data, _) = data.split_once("</script>").unwrap();
    let text = "</script>{{#include a.md}}";
    let rows: Vec<[String; 2]> = serde_json::from_str(data).unwrap();
    assert_eq!(rows, [["1001", text], ["1002", text]]);
}

#[test]
fn a_formula_s_card_has_its_two_sides_and_says_how_it_was_tested() {
    let page = page(
        r#"let squares = ByInput::new("n").with(1..=9, |n| n * n);
show("squares", squares).named("squares").written("S");
show("one", ByInput::new("n").with([4], |n| n + 1)).named("one");"#,
        r"$\tie{squares}{S(n) \ge 10n - 25}$ $\tie{one}{2n - 3}$",
    );
    assert_has(
        &page.replace("&quot;", "'"),
        &[
            "Tested at 9 inputs: a test, and no proof",
            "['','Left side','','Right side']",
            "['n = 5','25','≥','25']",
            "Tested at one input: a test, and no proof",
            "[['','Formula','','Computed'],['n = 4','5','=','5']]",
        ],
    );
}
