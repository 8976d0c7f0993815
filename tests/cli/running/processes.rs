//! A cell ends with all that it has started.

use std::fs::File;
use std::io::Read;
use std::process::{Command, Stdio};
use std::time::Duration;

use super::{CONFIG, block};
use crate::command;
use crate::scratch::Scratch;

/// A book whose cell starts a shell, which holds the pipe `held` open for as long as it lives, and
/// says so there if it lives long. `then` is what the cell goes on to do.
fn book(words: &str, then: &str, settings: &str) -> Scratch {
    let code = format!(
        "let held = std::fs::File::create(\"held\").unwrap();\n\
         let mut shell = std::process::Command::new(\"sh\");\n\
         shell.args([\"-c\", \"sleep 20; echo survived\"]).stdout(held).spawn().unwrap();\n\
         std::fs::write(\"begun\", \"\").unwrap();\n{then}"
    );
    let book = Scratch::lax(&block(words, &code));
    book.write(
        "book.toml",
        format!("{CONFIG}{settings}\n[rust]\nedition = \"2021\""),
    );
    let made = Command::new("mkfifo").arg(book.path("held")).status();
    assert!(made.unwrap().success());
    book
}

/// Builds the book, with a signal for the command once the cell has begun. Gives its messages.
fn build(book: &Scratch, signal: Option<&str>) -> (bool, String) {
    build_by(command(&[]), book, signal)
}

fn build_by(mut build: Command, book: &Scratch, signal: Option<&str>) -> (bool, String) {
    // Neither end of a pipe can be opened until the other is.
    let both_ends = File::options()
        .read(true)
        .write(true)
        .open(book.path("held"));
    let mut held = File::open(book.path("held")).unwrap();

    build.current_dir(book.path(""));
    build.stdin(Stdio::null()).stdout(Stdio::null());
    let mut build = build.stderr(Stdio::piped()).spawn().unwrap();
    while !book.path("begun").exists() && build.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(10));
    }
    if let Some(signal) = signal {
        let kill = format!("kill -{signal} {}", build.id());
        assert!(
            Command::new("sh")
                .args(["-c", &kill])
                .status()
                .unwrap()
                .success()
        );
    }
    book.write("signalled", "");
    let output = build.wait_with_output().unwrap();
    let messages = String::from_utf8(output.stderr).unwrap();
    assert!(
        std::fs::remove_file(book.path("begun")).is_ok(),
        "{messages}"
    );

    drop(both_ends);
    let mut said = String::new();
    held.read_to_string(&mut said).unwrap();
    assert_eq!(said, "");
    (output.status.success(), messages)
}

#[test]
fn when_it_comes_to_its_end() {
    assert_eq!(build(&book("", "", ""), None), (true, String::new()));
}

#[test]
fn at_its_time_limit_even_if_it_should_panic() {
    for words in ["", ",should_panic", ",should_panic,standalone_crate"] {
        let (passed, messages) = build(
            &book(words, "loop { std::thread::park() }", "timeout = 2"),
            None,
        );
        assert!(
            !passed && messages.contains("stopped after 2 s"),
            "{messages}"
        );
    }
}

#[test]
fn when_the_build_is_stopped() {
    for (words, signal) in [("", "TERM"), ("", "KILL"), (",standalone_crate", "KILL")] {
        let (passed, messages) = build(
            &book(words, "loop { std::thread::park() }", ""),
            Some(signal),
        );
        assert!(!passed && !messages.contains("stopped after"), "{messages}");
    }
}

#[test]
fn but_not_on_a_signal_that_the_build_was_told_to_ignore() {
    let wait = "while !std::path::Path::new(\"signalled\").exists() { std::thread::yield_now() }";
    let mut nohup = Command::new("nohup");
    nohup.arg(env!("CARGO_BIN_EXE_recount"));
    let built = build_by(nohup, &book("", wait, ""), Some("HUP"));
    assert_eq!(built, (true, String::new()));
}
