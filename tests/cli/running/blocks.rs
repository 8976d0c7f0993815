//! Our verdict on a block is rustdoc's.

use std::collections::BTreeSet;

use super::{CONFIG, Small, block, without_crate};
use crate::scratch::Scratch;

/// The words after `rust`, and the code. They stand in one chapter, so each has neighbours.
const SOUND: &[(&str, &str)] = &[
    ("", "assert_eq!(::own::ONE, 1);"),
    ("", "fn main() -> Result<(), u8> { Ok(()) }"),
    (
        "",
        "\"1\".parse::<u8>()?;\nOk::<(), std::num::ParseIntError>(()) // Done.",
    ),
    ("", "#![crate_name = \"named\"]\nassert!(true);"),
    ("", "#![crate_type = \"lib\"]\npub fn unused() {}"),
    ("", "#![forbid(dead_code)]\nlet _ = 1;"),
    (
        "",
        "#[cfg(any())] fn main() { panic!() }\n#[cfg(all())] fn main() {}",
    ),
    (
        "",
        "const ONE: u8 = 1;\nfn main() { assert_eq!(crate::ONE, 1) }",
    ),
    ("", "assert_eq!(include_str!(r#\"data.txt\"#), \"near\");"),
    (
        "",
        "assert_eq!(include_str!(concat!(\"data\", \".txt\")), \"near\");",
    ),
    (
        "",
        "#[path = \"module.rs\"] mod module;\nfn main() { assert!(module::SOUND) }",
    ),
    (
        "",
        "#[macro_export] macro_rules! twice { () => { 2 } }\nfn main() { twice!(); }",
    ),
    ("", "#[unsafe(no_mangle)] pub fn shared() {}"),
    ("", "#[unsafe(no_mangle)] pub fn shared() {}"),
    ("", "std::process::exit(0);"),
    (
        "",
        "let text = \"\n##not hidden\n~~~\";\nassert_eq!(text.len(), 16);",
    ),
    (
        "",
        "enum Side { Left }\nuse Side::*;\nfn main() { let Left = Left; }",
    ),
    (",edition2015", "let async = 1;"),
    (
        ",no_run",
        "unsafe extern \"C\" { fn nowhere(); }\nunsafe { nowhere() }",
    ),
    (",no_run", "own::unlinked();"),
    (",should_panic", "assert_eq!(own::ONE, 2);"),
    (",should_panic", "#![allow(unused)]\npanic!();"),
    (",should_panic", "Err(1)?;\nOk::<(), u8>(())"),
    (",compile_fail", "let byte: u8 = 256;"),
    (
        ",test_harness",
        "#[test] fn passes() {}\n#[test] #[should_panic] fn b() { panic!() }",
    ),
    (",ignore-linux,ignore-darwin,ignore-windows", "panic!();"),
];

const FAULTY: &[(&str, &str)] = &[
    ("", "assert_eq!(own::ONE, 2);"),
    ("", "fn main() -> Result<(), u8> { Err(1) }"),
    (
        "",
        "macro_rules! same { ($($t:tt)*) => { $($t)* } }\nsame! { fn main() { panic!() } }",
    ),
    (
        "",
        "#[cfg(any())] fn main() {}\n#[cfg(all())] fn main() { panic!() }",
    ),
    ("", "super::cell_0::_run();"),
    ("", "twice!();"),
    ("", "#![deny(unused)]\nlet spare = 1;"),
    ("", "#[track_caller] fn main() {}"),
    ("", "fn main<'a>() {}"),
    ("", "let open = (1;"),
    ("", "let = 1;"),
    ("", "own::unlinked();"),
    ("", "std::process::exit(1);"),
    (",no_run", "let byte: u8 = \"\";"),
    (",should_panic", "#![allow(unused)]\nassert!(true);"),
    (",should_panic", "std::process::exit(0);"),
    (",compile_fail", "let byte: u8 = 255;"),
    (",test_harness", "#[test] fn fails() { assert_eq!(1, 2) }"),
    (",ignore-nowhere", "panic!();"),
];

const LIBRARY: &str = "pub const ONE: u8 = 1;\n\
    #[inline] pub fn unlinked() { unsafe extern \"C\" { fn nowhere(); } unsafe { nowhere() } }";

fn compare(edition: &str) {
    let (mut chapter, mut expected) = (String::new(), BTreeSet::new());
    for (blocks, fails) in [(SOUND, false), (FAULTY, true)] {
        for (words, code) in blocks {
            expected.extend(fails.then(|| chapter.lines().count() + 1));
            chapter += &block(words, code);
        }
    }
    let small = Small::new(&chapter, &format!("edition = \"{edition}\""), LIBRARY)
        .with("src/data.txt", "near")
        .with("src/module.rs", "pub const SOUND: bool = true;");
    assert_eq!(small.failures(), [expected.clone(), expected]);
}

#[test]
fn in_edition_2015() {
    compare("2015");
}

#[test]
fn in_edition_2021() {
    compare("2021");
}

#[test]
fn in_edition_2024() {
    compare("2024");
}

#[test]
fn without_a_crate_the_edition_is_that_of_mdbook_test() {
    let book = Scratch::lax(&block("", "let async = 1;"));
    book.write("book.toml", CONFIG).builds();
    book.write("book.toml", format!("{CONFIG}[rust]\nedition = \"2018\""));
    assert_eq!(book.run(&[]).code, Some(1));
    assert!(!book.path("target").exists());
}

#[test]
fn a_cell_that_rustdoc_builds_keeps_its_lines() {
    let start = "#![allow(unused)]\n\nuse recount::notebook::*;\n";
    let chapter = [
        block("", &format!("{start}equal(\"sum\", 1 + 1, 3);")),
        block("", &format!("{start}\npanic!(\"late\");")),
        block("", &format!("{start}let byte: u8 = \"text\";")),
        block(",test_harness", "#[test]\nfn test() { panic!(\"tested\") }"),
        block("", "let sound = 1;\nlet = 2;"),
    ];
    Scratch::lax(&chapter.concat()).fails(&[
        (5, "sum: expected 3"),
        (13, "panicked: late"),
        (20, "--> src/a.md:20:16\n   |\n20 | let byte: u8"),
        (25, "panicked: tested"),
        (30, "expected pattern"),
    ]);
}

#[test]
fn a_main_that_rustdoc_does_not_run_is_named() {
    let book = without_crate(Scratch::lax(&block(
        "",
        "fn main() { panic!() }\nlet x = 1;",
    )));
    book.warns(&[(1, "won't be run")]);
}

#[test]
fn a_check_that_never_ran_fails_a_claim_in_any_chapter() {
    let claim = |id: &str, code: &str| {
        let sound = "// So.\nuse recount::notebook::*;\nequal(\"x\", 1, 1);";
        block(&format!(",new:{id}"), &format!("{sound}\n{code}"))
    };
    let macro_of = "macro_rules! same { ($a:expr) => { equal(\"y\", $a, 1) } }";
    let chapter = [
        claim("a", "if false { equal(\"y\", 1, 2); }"),
        claim("b", &format!("{macro_of}\nif false {{ same!(2); }}")),
        claim("c", macro_of),
        claim("d", "#[test] fn test() {}"),
        claim(
            "e",
            "#[unsafe(no_mangle)] fn f() {}\nreturn;\nequal(\"y\", 1, 2);",
        ),
        claim("f", &format!("{macro_of}\nsame!(1);")),
    ];
    let never = "never runs";
    let expected = [5, 13, 20, 27, 36].map(|line| (line, never));
    Scratch::lax(&chapter.concat()).fails(&expected);
}

/// A claim in each shape that rustdoc builds, with `last` after its check.
fn claims_for_rustdoc(last: &str) -> Vec<String> {
    let body = format!("recount::notebook::equal(\"x\", 1, 1); {last}");
    let shapes = [
        ("", format!("#![allow(unreachable_code)]\n{body}")),
        (
            "",
            format!("#![forbid(unsafe_code, rust_2018_idioms)]\n{body}\nOk::<(), u8>(())"),
        ),
        ("", format!("fn main() {{\n#![allow(unused)]\n{body} }}")),
        (
            "",
            format!("#[cfg(any())] fn main() {{}}\n#[cfg(all())] fn main() {{ {body} }}"),
        ),
        (
            ",edition2015",
            format!("assert_eq!(\"\n## a \n\".len(), 6);\n{body}"),
        ),
        (",test_harness", format!("#[test] fn test() {{ {body} }}")),
    ];
    let claim = |(number, (words, code))| {
        block(
            &format!("{words},new:c{number}"),
            &format!("// So.\n{code}"),
        )
    };
    shapes.into_iter().enumerate().map(claim).collect()
}

#[test]
fn a_claim_must_reach_its_end_whoever_builds_it() {
    let ran = Scratch::lax(&claims_for_rustdoc("").concat()).run(&["verify"]);
    assert!(ran.stdout.contains("All 6 claims hold"), "{ran:?}");

    let mut chapter = String::new();
    let mut expected = Vec::new();
    for claim in claims_for_rustdoc("std::process::exit(0);") {
        expected.push((chapter.lines().count() + 1, "ends the process"));
        chapter += &claim;
    }
    Scratch::lax(&chapter).fails(&expected);
}

#[test]
fn a_cell_does_not_show_where_its_program_is() {
    let code = "let name = std::env::args().next().unwrap();\n\
                println!(\"{name} {:?}\", std::env::current_exe().unwrap());";
    let chapter = block("", code) + &block(",standalone_crate", code);
    let page = without_crate(Scratch::lax(&chapter)).builds();
    assert_eq!(page.matches(">rust_out \"rust_out\"<").count(), 2, "{page}");
}

#[test]
fn the_last_line_counts_the_blocks() {
    let last_line = |chapter: &str, command: &str| {
        let printed = without_crate(Scratch::lax(chapter)).run(&[command]).stdout;
        printed.lines().last().unwrap().to_owned()
    };
    let cells = [block("", ""), block(",no_run", ""), block(",ignore", "")].concat();
    assert_eq!(
        last_line(&cells, "build"),
        "1 block ran (1 more had only to be compiled): every one that rustdoc would run."
    );
    for command in ["build", "verify"] {
        let line = last_line("```\npanic!()\n```\n\n    panic!()\n", command);
        let expected = "0 blocks ran, and 2 that rustdoc would run did not.";
        assert!(line.ends_with(expected), "{line}");
    }
}

#[test]
fn a_page_shows_what_a_terminal_would() {
    let progress = r#"for step in 1..4 { print!("\r{step} of 3"); }"#;
    let chapter = block("", progress) + &block(",test_harness", "#[test] fn sound() {}");
    let page = without_crate(Scratch::strict(&chapter)).builds();
    assert!(page.contains(">3 of 3</pre>"), "{page}");
    assert!(page.contains("test sound ... ok") && !page.contains("finished in"));
}
