//! Cells are built by the tools that cargo would use.

use std::collections::BTreeSet;

use super::{Small, block};

const EDITION: &str = "edition = \"2021\"";

fn both_kinds(code: &str) -> String {
    block("", code) + &block(",standalone_crate", code)
}

#[test]
fn those_that_its_configuration_names() {
    let script = |tool| format!("#!/bin/sh\nexec {tool} --cfg chosen \"$@\"");
    let chapter = both_kinds("assert!(cfg!(chosen));") + &both_kinds("assert!(!cfg!(chosen));");
    let config = "include = [\"more.toml\"]\n[build]\njobs = \"default\"\nrustc = \"tools/rustc\"";
    let more = "[build]\nrustc = \"overruled\"\nrustdoc = \"tools/rustdoc\"";
    let small = Small::new(&chapter, EDITION, "")
        .with(".cargo/config.toml", config)
        .with(".cargo/more.toml", more)
        .with_script("tools/rustc", &script("rustc"))
        .with_script("tools/rustdoc", &script("rustdoc"));
    let opposites = BTreeSet::from([9, 13]);
    assert_eq!(small.failures(), [opposites.clone(), opposites]);
}

#[test]
fn one_that_is_too_old_is_named_once() {
    let script = "#!/bin/sh\n[ \"$1\" = -vV ] || exec rustc \"$@\"\n\
                  rustc -vV | sed 's/^release: .*/release: 1.85.0/'";
    let small = Small::new(&both_kinds("").repeat(2), EDITION, "")
        .with(".cargo/config.toml", "build.rustc = \"./old\"")
        .with_script("old", script);
    let (passed, report) = small.verify();
    assert!(!passed && !report.contains("src/a.md"), "{report}");
    let message = "found Rust 1.85.0, and this book's cells need Rust 1.88.0 or later";
    assert_eq!(report.matches(message).count(), 1, "{report}");
}

#[test]
fn cargo_is_asked_once_though_the_cells_run_twice() {
    let script = format!(
        "#!/bin/sh\necho $1 >>\"$0.log\"\nexec {:?} \"$@\"",
        env!("CARGO")
    );
    let small = Small::new(&block("", ""), EDITION, "").with_script("cargo", &script);
    let cargo = small.book.path("cargo");
    let small = small.env("CARGO", cargo.to_str().unwrap());
    let (passed, report) = small.output(crate::command(&["tamper"]));
    assert!(passed, "{report}");
    let calls = std::fs::read_to_string(small.book.path("cargo.log")).unwrap();
    assert_eq!(calls, "metadata\ntest\n");
}
