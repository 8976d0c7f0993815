//! Commands and chapters that were written for version 0.1.0 still work.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use super::scratch::Scratch;
use super::{json, text};

/// Whether `now` has all that `then` had. An object may gain keys.
fn keeps(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => then
            .iter()
            .all(|(key, then)| now.get(key).is_some_and(|now| keeps(now, then))),
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| keeps(now, then))
        }
        // The last digit of a float may depend on the machine.
        _ => match now.as_f64().zip(then.as_f64()) {
            Some((a, b)) if now.is_f64() && then.is_f64() => (a - b).abs() <= 1e-14 * b.abs(),
            _ => now == then,
        },
    }
}

/// In `commands.txt`, each command is followed by what version 0.1.0 printed for it with `--json`.
#[test]
fn released_commands_give_the_released_json() {
    let lines: Vec<&str> = include_str!("../released/commands.txt").lines().collect();
    assert_eq!(lines.len(), 60);
    for [command, then] in lines.as_chunks().0 {
        let args: Vec<&str> = command.split(' ').skip(1).collect();
        let (now, then) = (json(&args), serde_json::from_str(then).unwrap());
        assert!(keeps(&now, &then), "{command}\nnow  {now}\nthen {then}");
    }
}

#[test]
fn released_flags_draw_a_maze() {
    let folder = tempfile::tempdir().unwrap();
    let draw = |name: &str, flags: &[&str]| {
        let file = folder.path().join(name);
        text(&[&["maze", "--svg", file.to_str().unwrap()], flags].concat());
        fs::read_to_string(file).unwrap()
    };
    let (whole, red) = (draw("whole.svg", &[]), draw("a.svg", &["--colour", "red"]));
    assert!(whole.contains("<svg") && red.contains("<svg") && whole != red);
    assert_eq!(draw("b.svg", &["--color", "RED"]), red);
}

/// A book that is not strict, with the chapters of `tests/released/book`.
fn released_book() -> Scratch {
    let book = Scratch::lax("");
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/book");
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = format!("src/{}", entry.file_name().display());
        book.write(&name, fs::read(entry.path()).unwrap());
    }
    book
}

#[track_caller]
fn report(book: &Scratch, args: &[&str]) -> Value {
    let ran = book.run(&[args, &["--json"]].concat());
    assert_eq!((ran.code, &*ran.stderr), (Some(0), ""));
    serde_json::from_str(&ran.stdout).unwrap()
}

#[test]
fn a_released_chapter_builds_unchanged() {
    let book = released_book();
    let built = report(&book, &["build", "--out", "book"]);
    assert!(keeps(&built, &json!({"claims": 4, "ties": 13})), "{built}");
    assert!(Path::new(built["index"].as_str().unwrap()).is_file());

    let chapter = book.page("two dice.html");
    for part in [
        r#"id="dice-seven""#,
        "<mfrac>",
        "a price of $3",
        "A die has &lt;six&gt; faces.",
        "Costs of $1 and $2.",
        "Three rising curves.",
        "It shows 3.",
        "six faces\none die",
    ] {
        assert!(chapter.contains(part), "{part}");
    }
    let lists = book.page("lists.html");
    for part in [
        "There are 4 claims, with 1 erratum, and 1 about dice",
        "https://example.com/dice",
        "A Second Source",
        "The second paragraph.",
    ] {
        assert!(lists.contains(part), "{part}");
    }

    let seven = json!([{
        "id": "dice-seven",
        "verdict": "answered",
        "passed": true,
        "file": "src/two dice.md",
        "line": 8,
        "statement": r"Two dice make **seven** with chance $\frac16$, which is about 0.167.",
        "failures": [],
    }]);
    let verified = report(&book, &["verify", "dice-seven"]);
    assert!(keeps(&verified, &seven), "{verified}");
    for args in [&["verify"][..], &["verify", "dice-"]] {
        assert_eq!(report(&book, args).as_array().unwrap().len(), 4);
    }

    // The released ties are still held, and a wrong one still has exit code 1.
    let chapter = fs::read_to_string(book.path("src/two dice.md")).unwrap();
    book.write("src/two dice.md", chapter.replace("[16.7%]", "[16.8%]"));
    let ran = book.run(&[]);
    assert!(
        ran.code == Some(1) && ran.stderr.contains("16.8%"),
        "{ran:?}"
    );
}
