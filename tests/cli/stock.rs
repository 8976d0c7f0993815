//! The command as a preprocessor, given what stock mdBook would send it.

use std::fs::{self, File};

use serde_json::{Value, json};

use crate::command;
use crate::scratch::Scratch;

/// Whether mdBook may go on with a book of this configuration, and what the command said.
fn preprocess(book: &Scratch, mut config: Value) -> (bool, String) {
    config["preprocessor"]["recount"]["renderers"] = json!(["html"]);
    let chapter = json!({ "Chapter": {
        "name": "A", "content": fs::read_to_string(book.path("src/a.md")).unwrap(),
        "number": null, "sub_items": [], "path": "a.md", "source_path": "a.md", "parent_names": [],
    }});
    let context = json!({
        "root": book.path(""), "config": config, "renderer": "html", "mdbook_version": "0.5.99",
    });
    book.write(
        "input",
        json!([context, { "items": [chapter] }]).to_string(),
    );
    let input = File::open(book.path("input")).unwrap();
    let output = command(&["preprocess"]).stdin(input).output().unwrap();
    (
        output.status.success(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

#[track_caller]
fn assert_says(book: &Scratch, config: Value, passes: bool, message: &str) {
    let (passed, said) = preprocess(book, config);
    assert!(passed == passes && said.contains(message), "{said}");
}

/// `mdbook serve` sets these two.
fn serving() -> Value {
    json!({ "output": { "html": { "live-reload-endpoint": "reload", "site-url": "/" } } })
}

#[test]
fn a_build_dir_that_holds_what_the_book_is_made_from_is_refused() {
    let book = Scratch::lax("# A");
    book.write("theme/head.hbs", "");
    for folder in ["src", ".", "./new/../src/", "theme"] {
        for mut config in [json!({}), serving()] {
            config["build"] = json!({ "build-dir": folder });
            assert_says(&book, config, false, "would erase");
        }
    }
    assert_eq!(preprocess(&book, json!({})), (true, String::new()));

    // The command's own build would otherwise move the chapters aside.
    let ran = Scratch::with("# A", "[build]\nbuild-dir = 'src'").run(&[]);
    assert!(
        ran.code == Some(2) && ran.stderr.contains("would erase"),
        "{ran:?}"
    );
}

#[test]
fn a_secret_is_refused_even_while_serving() {
    for file in [".env", "prod.env", "#.env#", ".netrc", ".aws/credentials"] {
        let book = Scratch::lax("# A");
        book.write(&format!("src/{file}"), "");
        let name = file.split('/').next().unwrap();
        for config in [json!({}), serving()] {
            let refusal = format!("would publish src/{name} (a secret)");
            assert_says(&book, config, false, &refusal);
        }
    }
    let book = Scratch::lax("# A");
    book.write("src/.tools/deep/.env.local", "");
    assert_says(&book, serving(), false, "src/.tools/deep/.env.local");
}

#[test]
fn a_private_file_is_refused_except_while_serving() {
    for (file, named) in [
        (".git/HEAD", ".git (a repository's history)"),
        ("demo/out/CACHEDIR.TAG", "demo/out (build output)"),
        ("credentials.json", "credentials.json (ignored by git)"),
        (".env.example", ".env.example (hidden)"),
        ("a.md~", "a.md~ (a backup)"),
        ("id_rsa", "id_rsa (a private key)"),
        ("draft.markdown", "draft.markdown (Markdown"),
    ] {
        let book = Scratch::lax("# A");
        book.write(".gitignore", "credentials.json")
            .write(&format!("src/{file}"), "");
        for part in [&format!("would publish src/{named}"), "`recount build`"] {
            assert_says(&book, json!({}), false, part);
        }
        assert_eq!(preprocess(&book, serving()), (true, String::new()));
    }
}

#[cfg(unix)]
#[test]
fn a_link_that_leaves_the_book_is_refused() {
    let (book, outside) = (Scratch::lax("# A"), Scratch::lax(""));
    outside.write("notes/a.txt", "");
    std::os::unix::fs::symlink(outside.path("notes"), book.path("src/notes")).unwrap();
    assert_says(&book, json!({}), false, "src/notes (a link that leaves");
    assert_eq!(preprocess(&book, serving()), (true, String::new()));
    outside.write("notes/.netrc", "");
    assert_says(&book, serving(), false, "src/notes/.netrc (a secret)");
}

#[test]
fn what_is_harmless_or_asked_for_is_allowed() {
    let book = Scratch::lax("![A die](.art/die.svg)");
    for file in [
        ".art/die.svg",
        ".art/.DS_Store",
        ".gitignore",
        ".nojekyll",
        ".well-known/security.txt",
        // mdBook copies no such file.
        ".drafts/b.md",
    ] {
        book.write(&format!("src/{file}"), "");
    }
    assert_eq!(preprocess(&book, json!({})), (true, String::new()));

    book.write("src/.art/sketch.svg", "");
    assert_says(&book, json!({}), false, "publish src/.art/sketch.svg (");
    let listed = json!({ "preprocessor": { "recount": { "publish": [".art/sketch.svg"] } } });
    assert_eq!(preprocess(&book, listed), (true, String::new()));
}

#[test]
fn a_link_from_the_servers_root_is_judged_alike_when_built_and_when_served() {
    let book = Scratch::lax("[API](/api/index.html)");
    let built = preprocess(
        &book,
        json!({ "output": { "html": { "site-url": "/guide/" } } }),
    );
    assert!(
        built.0 && built.1.contains("the server's root"),
        "{built:?}"
    );
    assert_eq!(preprocess(&book, serving()), built);
}

#[test]
fn a_later_mdbooks_keys_are_accepted_or_the_two_versions_are_named() {
    let book = Scratch::with(
        "# A",
        "[output.html]\nlater = 1\nsearch.later = 2\nsearch.enable = false",
    );
    let html = json!({ "later": 1, "search": { "later": 2 } });
    assert_eq!(
        preprocess(&book, json!({ "output": { "html": html } })),
        (true, String::new())
    );
    assert_says(
        &book,
        json!({ "build": { "later": 1 } }),
        false,
        "what mdBook 0.5.99 sent",
    );

    let ran = book.run(&[]);
    assert!(
        ran.code == Some(0) && ran.stderr.contains("`output.html.search.later`"),
        "{ran:?}"
    );
    let page = fs::read_to_string(book.path("book/a.html")).unwrap();
    assert!(page.contains("<main>") && !page.contains("mdbook-searchbar"));
}
