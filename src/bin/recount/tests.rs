//! Arbitrary Markdown is either written or refused by line, and never makes the engine panic.
//! Includes are expanded as mdBook would expand them.

use mdbook_driver::book::{Book as Contents, BookItem, Chapter};
use mdbook_driver::builtin_preprocessors::LinkPreprocessor;
use mdbook_driver::config::Config;
use mdbook_preprocessor::{Preprocessor, PreprocessorContext};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::problems::Problems;
use crate::run::{Ending, Outcome};
use crate::settings::Settings;
use crate::source::Book;
use crate::{check, html};

const PIECE: &str = concat!(
    r"```|~~~|rust|\n```rust\n|\n```\n|,new:a|,ignore|text|\n|\n\n|\r\n|\r|\t|// s|# |fn main|",
    r"\$|\$\$|\\\\\(|\\\\\)|\\tie\{given\}|\\frac|\{|\}|\{\{#|\}\}|count|ledger|include |",
    r"\[|\]|!\[|\]\(=given\)|\(=a\)|\(|\)|0\.500|%|> |- |: |    |\*|_|&|&#36;|;|,|",
    r#"<p>|</p>|<code>|<img alt="|">|<!--|-->|`|\||\n\|-\|\n|#|\\|é|\u{fffc}|\u{fdd2}|\PC"#,
);

/// We have mdBook expand each include alone, at the start of a line. If this fails, it has begun to
/// indent or quote what it includes, and `source/expansion.rs` must do the same.
#[test]
fn an_include_in_a_list_or_a_quotation_is_expanded_as_mdbook_expands_it() {
    let root = tempfile::tempdir().unwrap();
    std::fs::create_dir(root.path().join("src")).unwrap();
    std::fs::write(root.path().join("src/b.txt"), "one\n  two\n\nthree\n").unwrap();
    std::fs::write(
        root.path().join("src/c.txt"),
        "- in\n\n  {{#include b.txt}}",
    )
    .unwrap();
    let text = "- a\n\n  {{#include b.txt}}\n\n1. {{#include b.txt:1:2}}\n\n> {{#include b.txt}}\n\n\
                - b\n\n  ```text\n  {{#rustdoc_include b.txt:2}}\n  ```\n\n{{#include c.txt}}\n";
    let chapter = Chapter::new("A", text.into(), "a.md", Vec::new());
    let contents = Contents::new_with_items(vec![BookItem::Chapter(chapter)]);

    let settings = Settings::new(root.path(), Config::default()).unwrap();
    let ours = Book::read(settings, (&contents, &contents), &mut Problems::default());
    let context = PreprocessorContext::new(root.path().into(), Config::default(), "html".into());
    let theirs = LinkPreprocessor::new().run(&context, contents).unwrap();
    let theirs = &theirs.chapters().next().unwrap().content;
    assert_eq!(theirs.matches("two").count(), 5);
    assert_eq!(ours.chapters[0].text.markdown, *theirs);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_chapter_is_written_or_refused_by_line(
        pieces in prop::collection::vec(PIECE, 0..32),
        strict: bool,
    ) {
        let (text, root) = (pieces.concat(), tempfile::tempdir().unwrap());
        std::fs::create_dir(root.path().join("src")).unwrap();
        let mut config = Config::default();
        config.set("preprocessor.recount.strict", strict).unwrap();
        let chapter = Chapter::new("A", text.clone(), "a.md", Vec::new());
        let contents = Contents::new_with_items(vec![BookItem::Chapter(chapter)]);

        let settings = Settings::new(root.path(), config).unwrap();
        let mut problems = Problems::with_strict(settings.strict_paths());
        let book = Book::read(settings, (&contents, &contents), &mut problems);
        let outcomes = book.cells().map(|place| Outcome::unrun(place, Ending::Finished));
        let checked = check::check(&book, outcomes.collect(), &mut problems);
        prop_assert_eq!(html::chapters(&checked, html::Pass::Whole).len(), 1);

        let lines = 1..=text.split(['\n', '\r']).count();
        for problem in problems.errors().chain(problems.warnings()) {
            let message = problem.to_string();
            let is_placed = lines.clone().any(|it| message.starts_with(&format!("src/a.md:{it}: ")));
            prop_assert!(is_placed, "{}", message);
            prop_assert!(problem.draw().contains("src/a.md:"), "{}", message);
        }
    }
}
