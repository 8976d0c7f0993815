//! A cell is built and run as cargo has its crate's doctests built and run.

use std::collections::BTreeSet;
use std::process::Command;

use super::{CONFIG, Small, block, without_crate};
use crate::scratch::Scratch;

const EDITION: &str = "edition = \"2021\"\n";
const HELPER: &str = "helper = { path = \"helper\" }\n";

/// A crate with a chapter that asserts a condition and then its opposite: each as a plain cell, and
/// as one for rustdoc. There is a package `helper` beside it, which it may depend on.
fn asserting(condition: &str, manifest: &str, library: &str) -> Small {
    let blocks = ["", "!"].map(|not| {
        let cell = |words| block(words, &format!("assert!({not}({condition}));"));
        cell("") + &cell(",standalone_crate")
    });
    let helper = "pub const SIZE: u8 = if cfg!(feature = \"large\") { 9 } else { 2 };";
    Small::new(&blocks.concat(), &format!("{EDITION}{manifest}"), library)
        .with(
            "helper/Cargo.toml",
            "[package]\nname = \"helper\"\n[features]\nlarge = []",
        )
        .with("helper/src/lib.rs", helper)
}

fn with_helper(more: &str) -> Small {
    let manifest = format!("[dependencies]\n{HELPER}{more}");
    asserting(
        "own::size() == 2",
        &manifest,
        "pub fn size() -> u8 { helper::SIZE }",
    )
}

#[track_caller]
fn assert_holds(small: &Small) {
    let opposites = BTreeSet::from([9, 13]);
    let failures = small.failures();
    assert_eq!(
        failures,
        [opposites.clone(), opposites],
        "{}",
        small.verify().1
    );
}

fn host() -> String {
    let printed = Command::new("rustc").arg("--print=host-tuple").output();
    String::from_utf8(printed.unwrap().stdout)
        .unwrap()
        .trim()
        .into()
}

#[test]
fn in_either_layout_of_the_target_folder_and_with_a_build_folder() {
    assert_holds(&with_helper(""));
    let new_layout = with_helper("").env("CARGO_UNSTABLE_BUILD_DIR_NEW_LAYOUT", "true");
    assert_holds(&new_layout.env("RUSTC_BOOTSTRAP", "1"));
    assert_holds(&with_helper("").with(".cargo/config.toml", "build.build-dir = \"work\""));
}

#[test]
fn with_the_features_that_are_on() {
    let features = "[features]\ndefault = [\"on\"]\non = []\noff = []";
    assert_holds(&asserting("cfg!(feature = \"on\")", features, ""));

    let asked = asserting("cfg!(feature = \"off\")", features, "");
    let asked = asked.with("book.toml", &format!("{CONFIG}features = [\"off\"]"));
    assert_eq!(asked.failures(), [[1, 5].into(), [9, 13].into()]);
}

#[test]
fn with_the_features_that_a_dev_dependency_adds() {
    let large = "helper = { path = \"helper\", features = [\"large\"] }";
    let manifest = format!("[dependencies]\n{HELPER}[dev-dependencies]\n{large}");
    assert_holds(&asserting(
        "own::SIZE == 9",
        &manifest,
        "pub use helper::SIZE;",
    ));
}

#[test]
fn with_all_that_a_build_script_says() {
    let script = r#"fn main() {
        println!("cargo::rustc-check-cfg=cfg(set)\ncargo::rustc-cfg=set\ncargo::rustc-env=WORD=w");
        std::fs::write(std::env::var("OUT_DIR").unwrap() + "/made", "m").unwrap();
    }"#;
    for condition in [
        r#"cfg!(set) && env!("WORD") == std::env::var("WORD").unwrap()"#,
        r#"include_str!(concat!(env!("OUT_DIR"), "/made")) == "m""#,
    ] {
        assert_holds(&asserting(condition, "", "").with("build.rs", script));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn with_a_shared_library_that_a_build_script_makes() {
    let script = r#"fn main() {
        let out = std::env::var("OUT_DIR").unwrap();
        let mut cc = std::process::Command::new("cc");
        cc.args(["-shared", "-fPIC", "seven.c", "-o", &format!("{out}/libseven.so")]);
        assert!(cc.status().unwrap().success());
        println!("cargo::rustc-link-search=native={out}\ncargo::rustc-link-lib=seven");
    }"#;
    let library = "extern \"C\" { pub fn seven() -> i32; }";
    let small = asserting("unsafe { own::seven() } == 7", "", library);
    assert_holds(
        &small
            .with("build.rs", script)
            .with("seven.c", "int seven() { return 7; }"),
    );
}

#[test]
fn with_a_named_target_and_a_procedural_macro() {
    let maker = "extern crate proc_macro; use proc_macro::TokenStream;\n\
                 #[proc_macro] pub fn yes(_: TokenStream) -> TokenStream { \"true\".parse().unwrap() }";
    let small = asserting(
        "own::yes!()",
        &format!("[dependencies]\n{HELPER}"),
        "pub use helper::yes;",
    )
    .with(
        "helper/Cargo.toml",
        "[package]\nname = \"helper\"\n[lib]\nproc-macro = true",
    )
    .with("helper/src/lib.rs", maker)
    .with(
        ".cargo/config.toml",
        &format!("build.target = {:?}", host()),
    );
    assert_holds(&small);
}

#[test]
fn with_a_profile_that_aborts() {
    assert_holds(&with_helper("[profile.dev]\npanic = \"abort\""));
}

#[test]
fn with_a_library_that_is_not_named_as_its_package() {
    let small = asserting("other::SIZE == 2", &format!("[dependencies]\n{HELPER}"), "");
    let helper = "[package]\nname = \"helper\"\n[lib]\nname = \"other\"";
    assert_holds(&small.with("helper/Cargo.toml", helper));
}

#[test]
fn with_another_default_member() {
    assert_holds(&with_helper(
        "[workspace]\ndefault-members = [\"helper\", \".\"]",
    ));
}

#[test]
fn with_more_arguments_than_a_command_line_takes() {
    let features = (0..1500).map(|number| format!("f{number:0>100} = []\n"));
    assert_holds(&with_helper(&format!(
        "[features]\n{}",
        String::from_iter(features)
    )));
}

#[test]
fn with_the_flags_that_the_user_gives_to_rustdoc() {
    let small = asserting("cfg!(given) && !cfg!(debug_assertions)", "", "");
    assert_holds(&small.env(
        "RUSTDOCFLAGS",
        "--cfg given -Cdebug-assertions=no -D warnings",
    ));
}

#[test]
fn with_a_relative_path_among_those_flags() {
    for condition in ["true", "include_str!(\"data.txt\") == \"near\""] {
        let flags = r#"build.rustdocflags = ["--html-in-header", "header.html"]"#;
        let small = asserting(condition, "", "")
            .with(".cargo/config.toml", flags)
            .with("header.html", "<meta>")
            .with("src/data.txt", "near");
        assert_holds(&small);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn with_a_path_that_only_the_linker_knows_to_be_one() {
    let small = asserting("true", "", "").with("flags", "--gc-sections");
    assert_holds(&small.env("RUSTDOCFLAGS", "-Clink-arg=-Wl,@flags"));
}

#[cfg(unix)]
#[test]
fn through_a_symbolic_link() {
    let small = with_helper("");
    let elsewhere = tempfile::tempdir().unwrap();
    let link = elsewhere.path().join("link");
    std::os::unix::fs::symlink(small.book.path(""), &link).unwrap();
    let manifest = link.join("Cargo.toml");
    assert_holds(&small.with("book.toml", &format!("{CONFIG}manifest = {manifest:?}")));
}

#[test]
fn with_includes_from_the_folder_that_its_edition_says() {
    for (edition, found) in [("2021", "library"), ("2024", "chapter")] {
        let cell = |expected| {
            block(
                "",
                &format!("assert_eq!(include_str!(\"data.txt\"), {expected:?});"),
            )
        };
        let chapter = cell(found) + &cell("neither");
        let manifest = format!("edition = \"{edition}\"\n[lib]\npath = \"code/lib.rs\"");
        let small = Small::new(&chapter, &manifest, "")
            .with("code/lib.rs", "#![doc = include_str!(\"../src/a.md\")]")
            .with("code/data.txt", "library")
            .with("src/data.txt", "chapter");
        assert_eq!(small.failures(), [[5].into(), [5].into()], "{edition}");
    }
}

#[test]
fn with_a_macro_that_includes_the_file_that_it_is_given() {
    let library = "#[macro_export] macro_rules! text { ($file:expr) => { include_str!($file) } }";
    let small = asserting("own::text!(\"data.txt\") == \"near\"", "", library);
    assert_holds(&small.with("src/data.txt", "near"));
}

#[test]
fn a_file_that_is_not_there_is_said_where_to_be() {
    let book = without_crate(Scratch::lax(&block("", "include_str!(\"gone.txt\");")));
    book.fails(&[(2, "the path is taken from the chapter's folder")]);
}

#[test]
fn with_the_attributes_that_the_crate_gives_its_doctests() {
    let chapter = ["", ",compile_fail"].map(|words| block(words, "let spare = 1;"));
    let library = "// Words.\n#![cfg_attr(all(), doc(test(attr(deny(unused)))))]";
    let small = Small::new(&chapter.concat(), EDITION, library);
    assert_eq!(small.failures(), [[1].into(), [1].into()]);
}

#[cfg(unix)]
#[test]
fn with_the_configured_linker_and_runner() {
    let config = format!(
        "[target.{}]\nlinker = \"./wrap\"\nrunner = \"env RAN=1\"",
        host()
    );
    let small = asserting("std::env::var(\"RAN\").is_ok()", "", "")
        .with(".cargo/config.toml", &config)
        .with_script("wrap", "#!/bin/sh\necho >>\"$0.log\"\nexec cc \"$@\"");
    small.verify();
    // One program for the plain cells, and one for each of the others.
    assert_eq!(std::fs::read(small.book.path("wrap.log")).unwrap().len(), 3);
    assert_holds(&small);
}

#[test]
fn a_cell_with_no_library_to_reach_a_crate_through_is_told_why() {
    let chapter = block("", "println!(\"{}\", 6 * 7);") + &block("", "helper::two();");
    for (manifest, hint) in [
        (
            "[workspace]",
            "Cargo.toml has no [package], so set `manifest`",
        ),
        ("[package]\nname = \"own\"\n[workspace]", "add src/lib.rs"),
        (
            "[package]\nname = \"own\"\n[lib]\npath = \"src/main.rs\"\ncrate-type = [\"cdylib\"]\n[workspace]",
            "add \"rlib\" to `crate-type`",
        ),
    ] {
        let book = Scratch::lax(&chapter);
        book.write("book.toml", CONFIG)
            .write("Cargo.toml", manifest);
        book.write("src/main.rs", "fn main() {}")
            .fails(&[(6, hint)]);
    }
}
