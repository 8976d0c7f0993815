//! `recount update` mends what is stale, and loses nothing.

use std::fs;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::{assert_has, cell, claim};
use crate::command;
use crate::scratch::Scratch;

const VALUES: &str = r#"show("x", ratio(2, 3)).named("x"); show("y", [1200, 7, 8]).named("y");"#;

fn read(book: &Scratch, file: &str) -> String {
    fs::read_to_string(book.path(file)).unwrap()
}

/// Some text before an update and after it, given with `«old|new»` for each change.
fn versions(text: &str) -> [String; 2] {
    let mut pieces = text.split('«');
    let start = pieces.next().unwrap();
    let [mut before, mut after] = [start; 2].map(String::from);
    for piece in pieces {
        let (change, rest) = piece.split_once('»').unwrap();
        let (old, new) = change.split_once('|').unwrap();
        before.extend([old, rest]);
        after.extend([new, rest]);
    }
    [before, after]
}

/// Checks that a command makes just these changes to these files, that the book then verifies,
/// and that the command then has nothing to do.
#[track_caller]
fn mends(args: &[&str], files: &[(&str, &str)]) {
    let book = Scratch::strict("");
    for (file, text) in files {
        book.write(file, &versions(text)[0]);
    }
    let ran = book.run(args);
    assert_eq!((ran.code, &*ran.stderr), (Some(0), ""));
    assert_eq!(book.run(args).stdout, "Nothing was changed.\n");
    for (file, text) in files {
        assert_eq!(read(&book, file), versions(text)[1]);
    }
    assert_eq!(book.run(&["verify"]).code, Some(0));
}

#[test]
fn a_tie_is_mended_wherever_it_stands() {
    let prose = "\u{feff}# Déjà [«0.1|0.7»](=x)\n\n\
        Ça fait [**«10.0%|66.7%»**](=x), [«|2/3»](=x) or [`«1/2|2/3»`](=x), not `[1](=x)`.\n\n\
        | é | b |\n|---|---|\n| [«0.10|0.67»](=x) | [«0.1…|0.6…»](=x) |\n\n\
        > It is [«1,000,\n> 2 or 3|1,200,\n> 7 or 8»](=y).\n\n\
        <p>[«|2/3»](=x) and [«1.0 &times; 10<sup>3</sup>|6.7 &times; 10<sup>-1</sup>»](=x)</p>\n\n\
        [\\$«0.10|0.67»](=x) is still [0.667](=x).\n\n\
        {{#include b.txt:part}}\n\n{{#include b.txt:part}}\n\n\
        - ```rust,new:a\n  // Voilà [«0.1|0.7»](=x) and [«1,\n  //   2 and 3|1200,\n  //   7 and 8»](=y).\n  \
          // Source: page [«|7»](=y.1)\n  let _ = \"[0.1](=x)\";\n  ```\n\n";
    let part =
        "[0.1](=x)\nANCHOR: part\nÉté: [«0.1|0.7»](=x), {{#include in/c.txt}}\nANCHOR_END: part";
    for line_end in ["\n", "\r\n"] {
        let files = [
            (
                "src/a.md",
                &*(prose.to_owned() + &cell(VALUES)).replace('\n', line_end),
            ),
            ("src/b.txt", &part.replace('\n', line_end)),
            ("src/in/c.txt", "\u{feff}[«5%|67%»](=x)"),
        ];
        mends(&["update"], &files);
    }
}

#[test]
fn a_changed_model_is_followed_in_words_and_in_formulas() {
    let model = r#"let hit = |n: i32| ratio(1, 1) - ratio(7, 8).pow(n);
        show("hit", ByInput::new("n").with(1..=6, hit)).named("hit");
        show("four", hit(4)).named("four");"#;
    let text = r"Two throws give [«|15/64»](=hit@2), three [«0.4213|0.3301»](=hit@3), and four
[«51.8%|41.4%»](=four), which is $\tie{four}{«\frac{671}{1296}|\frac{1695}{4096}»}$.

> $$
> p = \tie{four}{«\tfrac12|\tfrac{1695}{4096}»}
>   \approx «0.518|0.414» \approx «52\%|41\%»
> $$

| é | $\tie{hit@2}{«|\frac{15}{64}»}$ | [$«0.17|0.13»$](=hit@1) |
|---|---|---|

It opens $\tie{hit.0..2}{«0.167, 0.306|0.125, 0.234»}$.

```rust,new:a
// Ça fait $\tie{four}{«0.51\ldots|0.41\ldots»}
// \approx «5.2 \times 10^{-1}|4.1 \times 10^{-1}»$.
```

";
    for line_end in ["\n", "\r\n"] {
        let chapter = (text.to_owned() + &cell(model)).replace('\n', line_end);
        mends(&["update"], &[("src/a.md", &chapter)]);
    }
}

#[test]
fn unchecked_marks_each_part_that_is_not_understood() {
    let text = r"Né: $\tie{x}{\frac23} = «\aleph_0 \oplus 1|\unchecked{\aleph_0 \oplus 1}» = «\beth \otimes 2|\unchecked{\beth \otimes 2}»$.

```rust,new:a
// It is $\tie{x}{\frac23} = «\aleph_0
//   \oplus 1|\unchecked{\aleph_0
//   \oplus 1}»$.
```

";
    let chapter = (text.to_owned() + &cell(VALUES)).replace('\n', "\r\n");
    mends(&["update", "--unchecked"], &[("src/a.md", &chapter)]);
}

#[test]
fn the_manuals_loop_goes_as_it_is_shown() {
    let manual = include_str!("../../../book/appendix/writing.md");
    let blocks = |fence: &str, close: &'static str| {
        let starts = manual.split(fence).skip(1);
        let blocks = starts.map(|rest| rest.split(close).next().unwrap());
        Vec::from_iter(blocks.map(|block| block.replace("book/dice.md", "src/a.md")))
    };
    let shown = blocks("```text\n", "```");
    let book = Scratch::strict(&blocks("````markdown\n", "````")[0]);
    assert_eq!(book.run(&["update"]).stdout, shown[0]);

    book.write(
        "src/a.md",
        read(&book, "src/a.md").replace("faces = 6", "faces = 8"),
    );
    assert_has(&book.run(&[]).stderr, &[&shown[1]]);
    assert_eq!(book.run(&["update"]).code, Some(0));
    assert_has(
        &read(&book, "src/a.md"),
        &[r"\frac{3}{32}", "[9.4%]", "[3/32]"],
    );
}

#[test]
fn each_change_is_printed_and_what_cannot_be_mended_remains() {
    let chapter = format!("[0.1](=x) [](=x) [nine](=x)\n\n{}", cell(VALUES));
    let book = Scratch::strict(&chapter);
    let ran = book.run(&["update"]);
    let said = "src/a.md:1: 0.1 → 0.7\nsrc/a.md:1: (empty) → 2/3\nMade 2 changes in 1 file.\n";
    assert_eq!((ran.code, &*ran.stdout), (Some(1), said));
    assert_has(&ran.stderr, &["`nine` is not a number", "has 1 problem\n"]);

    let ran = book.write("src/a.md", &chapter).run(&["update", "--json"]);
    let changes: Value = serde_json::from_str(&ran.stdout).unwrap();
    assert_eq!(
        changes[0],
        json!({"file": "src/a.md", "line": 1, "old": "0.1", "new": "0.7"})
    );
}

#[test]
fn nothing_changes_if_a_cell_fails() {
    let failures = [
        cell("panic!();"),
        cell("no Rust"),
        claim("new:a", "It adds.", r#"equal("sum", 1 + 1, 3);"#),
    ];
    for failure in failures {
        let chapter = format!("[0.1](=x)\n\n{}{failure}", cell(VALUES));
        let book = Scratch::strict(&chapter);
        let ran = book.run(&["update"]);
        assert_eq!((ran.code, read(&book, "src/a.md")), (Some(1), chapter));
        assert_has(&ran.stderr, &["a cell fails"]);
    }
}

#[test]
fn a_name_that_is_given_twice_is_one_problem_and_changes_nothing() {
    let copy = cell(r#"show("x", 5).named("x");"#);
    let chapter = format!("{copy}{}[0.7](=x) $\\tie{{x}}{{0.7}}$", cell(VALUES));
    let book = Scratch::strict(&chapter);
    book.fails(&[(7, "already used in the cell at src/a.md:1")]);
    let ran = book.run(&["update"]);
    assert_eq!((ran.code, read(&book, "src/a.md")), (Some(1), chapter));
}

#[test]
fn unchecked_never_mends_a_stale_number() {
    let chapter = format!("[0.1](=x) $\\tie{{x}}{{0.1}}$\n\n{}", cell(VALUES));
    let book = Scratch::strict(&chapter);
    let ran = book.run(&["update", "--unchecked"]);
    assert_eq!((ran.code, read(&book, "src/a.md")), (Some(1), chapter));
}

#[test]
fn a_read_only_file_is_left_alone_and_the_others_are_mended() {
    let chapter = format!("[0.1](=x) {{{{#include b.txt}}}}\n\n{}", cell(VALUES));
    let book = Scratch::strict(&chapter);
    book.write("src/b.txt", "[0.1](=x)");
    let mut rights = fs::metadata(book.path("src/a.md")).unwrap().permissions();
    rights.set_readonly(true);
    fs::set_permissions(book.path("src/a.md"), rights).unwrap();

    let ran = book.run(&["update"]);
    assert_eq!((ran.code, read(&book, "src/a.md")), (Some(1), chapter));
    assert_has(&ran.stderr, &["src/a.md is left alone: it is read-only"]);
    assert_eq!(read(&book, "src/b.txt"), "[0.7](=x)");
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_and_its_file_keeps_its_rights() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let [before, after] = versions(&format!("[«0.1|0.7»](=x)\n\n{}", cell(VALUES)));
    let book = Scratch::strict("");
    let [link, file] = ["src/a.md", "notes/a.md"].map(|it| book.path(it));
    book.write("notes/a.md", before);
    fs::set_permissions(&file, fs::Permissions::from_mode(0o664)).unwrap();
    fs::remove_file(&link).unwrap();
    symlink("../notes/a.md", &link).unwrap();

    assert_eq!(book.run(&["update"]).code, Some(0));
    assert!(link.is_symlink());
    assert_eq!(read(&book, "notes/a.md"), after);
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o664);
    assert_eq!(fs::read_dir(book.path("notes")).unwrap().count(), 1);
}

#[test]
fn a_file_that_is_saved_while_the_cells_run_is_left_alone() {
    let book = Scratch::strict("");
    // The cell plays the editor.
    let save = format!(
        r#"std::fs::write({:?}, "Now [0.2](=x)").unwrap();"#,
        book.path("src/b.txt")
    );
    let chapter = format!(
        "[0.1](=x) {{{{#include b.txt}}}}\n\n{}{}",
        cell(VALUES),
        cell(&save)
    );
    book.write("src/a.md", chapter)
        .write("src/b.txt", "Was [0.1](=x)");

    let ran = book.run(&["update"]);
    assert_eq!(
        (ran.code, &*read(&book, "src/b.txt")),
        (Some(1), "Now [0.2](=x)")
    );
    assert_has(
        &ran.stderr,
        &["src/b.txt is left alone: it was saved while"],
    );
    assert!(read(&book, "src/a.md").starts_with("[0.7](=x)"));
}

#[test]
fn a_cell_that_never_gives_the_same_value_is_named() {
    let changing = r#"show("x", std::process::id()).named("x");"#;
    let ran = Scratch::strict(&format!("[](=x)\n\n{}", cell(changing))).run(&["update"]);
    assert_eq!(ran.code, Some(1));
    assert_has(&ran.stdout, &["Made 1 change in"]);
    assert_has(&ran.stderr, &["stale again"]);
}

#[test]
fn a_book_that_is_not_here_is_not_written_to() {
    let folder = tempfile::tempdir().unwrap();
    let output = command(&["update"]).current_dir(&folder).output().unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
}

/// What may stand round a tie, which takes the place of the `@`.
const SETTINGS: [&str; 8] = [
    "Naïve @ words",
    "## Ça @",
    "| a | b |\n|---|---|\n| é | @ |",
    "> - one\n>   𝔘 *@*",
    "<p>@</p>",
    "```rust,new:c-ID\n//\tÉté, and\n// then @.\n```",
    "{{#include ID.txt}}",
    "`[1](=gone)` \t @  ",
];

const LABEL: &str =
    r"|−?[1-9](,000)?(\.[0-9]{1,6}…?)?(%| × 10⁻³|e4| million)?|[1-9]/[1-9]|2½|\(√5 − 1\)/2";

/// A file's bytes, but for the labels of its ties to `v`.
fn without_labels(text: &str) -> Vec<&str> {
    let mut pieces: Vec<_> = text.split("](=v.").collect();
    let last = pieces.len() - 1;
    for piece in &mut pieces[..last] {
        *piece = piece.rsplit_once('[').unwrap().0;
    }
    pieces
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 6,
        max_shrink_iters: 0,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn after_an_update_the_book_verifies_and_only_labels_have_changed(
        ties in prop::collection::vec((0..SETTINGS.len(), LABEL, 0..300usize, any::<bool>()), 60),
        mark in "\u{feff}?",
    ) {
        let values = r#"let values = (0..100).flat_map(|n: i64| {
            let x = ratio(n * n * n - 5000, 7 + n * n).pow(n as i32 % 5 - 1);
            [Value::from(&x), Surd::from(x.clone()).to_f64().into(), (Surd::root_five() * Surd::from(x)).into()]
        });
        show("v", Value::from_iter(values)).named("v");"#;
        let mut files = Vec::new();
        let mut chapter = mark + "# A\n\n" + &cell(values);
        for (id, (setting, label, index, is_windows)) in ties.iter().enumerate() {
            let tie = format!("[{label}](=v.{index})");
            let line_end = if *is_windows { "\r\n" } else { "\n" };
            let piece = SETTINGS[*setting].replace("ID", &id.to_string());
            if piece.contains("#include") {
                files.push((format!("src/{id}.txt"), format!("\u{feff}é{line_end}{tie}")));
            }
            chapter += &format!("\n{}\n", piece.replace('@', &tie)).replace('\n', line_end);
        }
        files.push(("src/a.md".into(), chapter));
        let book = Scratch::strict("");
        for (file, text) in &files {
            book.write(file, text);
        }

        let ran = book.run(&["update"]);
        prop_assert_eq!((ran.code, &*ran.stderr), (Some(0), ""));
        prop_assert_eq!(book.run(&["verify"]).code, Some(0));
        let updated = Vec::from_iter(files.iter().map(|(file, _)| read(&book, file)));
        prop_assert_eq!(book.run(&["update"]).stdout, "Nothing was changed.\n");
        for ((file, before), after) in files.iter().zip(&updated) {
            prop_assert_eq!(&read(&book, file), after);
            prop_assert_eq!(without_labels(before), without_labels(after));
        }
    }
}
