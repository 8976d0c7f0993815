//! Which files beside the chapters are published.

use std::fs;

use crate::command;
use crate::scratch::Scratch;

/// Builds the book, and gives those of `files` that are in the site, with what was printed.
#[track_caller]
fn published<'a>(book: &Scratch, files: &[&'a str]) -> (Vec<&'a str>, String) {
    let ran = book.run(&[]);
    assert_eq!((ran.code, &*ran.stderr), (Some(0), ""));
    let is_there = |file: &&str| book.path("book").join(file).exists();
    (files.iter().copied().filter(is_there).collect(), ran.stdout)
}

fn with_files(chapter: &str, files: &[&str]) -> Scratch {
    let book = Scratch::lax(chapter);
    for file in files {
        book.write(&format!("src/{file}"), "");
    }
    book
}

#[test]
fn hidden_files_and_backups_are_left_out_and_named() {
    let files = [
        "die.svg",
        ".well-known/security.txt",
        ".env",
        ".git/HEAD",
        "a.md~",
        "a.md.orig",
        "#a.md#",
        "in/.env",
        "in/die.svg.BAK",
        ".well-known/.env",
    ];
    let (found, printed) = published(&with_files("# A", &files), &files);
    assert_eq!(found, files[..2]);
    assert!(
        printed.contains("as private: src/#a.md# (a backup), src/.env (a secret), src/.git ("),
        "{printed}"
    );
}

#[test]
fn secrets_keys_and_other_markdown_are_left_out() {
    let files = [
        "example.env",
        "id_rsa.pub",
        "cert.pem",
        "prod.env",
        "id_rsa",
        "draft.markdown",
        "NOTES.MD",
        "deploy",
        "account.json",
    ];
    let book = with_files("# A", &files);
    let armoured = |kind: &str| format!("-----BEGIN {kind}-----\r\nAAAA\r\n");
    let in_json = serde_json::json!({ "key": armoured("PRIVATE KEY") });
    book.write("src/cert.pem", armoured("CERTIFICATE"))
        .write("src/deploy", armoured("OPENSSH PRIVATE KEY"))
        .write("src/account.json", in_json.to_string());
    let (found, printed) = published(&book, &files);
    assert_eq!(found, files[..3]);
    for file in &files[3..] {
        assert!(printed.contains(file), "{printed}");
    }
}

#[test]
fn harmless_files_are_left_out_in_silence() {
    let files = [".DS_Store", "in/Thumbs.db", "in/.gitkeep", ".editorconfig"];
    let (found, printed) = published(&with_files("# A", &files), &files);
    assert!(
        found.is_empty() && !printed.contains("Left out"),
        "{printed}"
    );
}

#[test]
fn what_the_repositorys_rules_ignore_is_left_out() {
    let files = [
        "die.svg",
        "kept.log",
        "credentials.json",
        "private/plan.txt",
        "run.log",
        "in/local.txt",
    ];
    let clean = b"# caf\ncredentials.json\n/src/private/\n*.log\n!kept.log\n";
    let as_saved = b"\xef\xbb\xbfcredentials.json\r\n# caf\xe9\r\n[z-a]\r\n/src/private/ \r\n\
                     *.log\r\n!kept.log";
    for rules in [&clean[..], as_saved] {
        let book = with_files("# A", &files);
        book.write(".gitignore", rules)
            .write("src/in/.gitignore", "/local.txt");
        assert_eq!(published(&book, &files).0, files[..2]);
    }
}

#[test]
fn rules_count_from_the_top_of_the_repository_and_no_higher() {
    let home = Scratch::lax("");
    let files = ["above.txt", "global.txt", "top.txt", "excluded.txt"];
    home.write(".gitignore", "above.txt")
        .write(".config/git/ignore", "global.txt")
        .write("work/.git", "gitdir: ../main/.git/worktrees/work\n")
        .write("main/.git/worktrees/work/commondir", "../..\n")
        .write("main/.git/info/exclude", "excluded.txt")
        .write("work/.gitignore", "guide/src/top.txt")
        .write("work/guide/book.toml", "[preprocessor.recount]")
        .write("work/guide/src/SUMMARY.md", "- [A](a.md)")
        .write("work/guide/src/a.md", "# A");
    for file in files {
        home.write(&format!("work/guide/src/{file}"), "");
    }
    let mut build = command(&[]);
    build.env("XDG_CONFIG_HOME", home.path(".config"));
    let output = build.current_dir(home.path("work/guide")).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let is_there = |file| home.path("work/guide/book").join(file).exists();
    assert_eq!(files.map(is_there), [true, true, false, false]);
}

#[test]
fn rules_that_ignore_the_whole_source_folder_are_not_used() {
    let files = ["data.json", ".env"];
    for (rules, found) in [
        ("/src\n*.json", &files[..1]),
        ("src/*", &files[..1]),
        ("SUMMARY.md\n*.json", &[]),
        ("*\n!*/\n!*.md", &[]),
    ] {
        let book = with_files("# A", &files);
        book.write(".gitignore", rules);
        assert_eq!(published(&book, &files).0, found, "{rules}");
    }
}

#[test]
fn a_link_to_a_secret_fails() {
    let book = with_files("# A\n\n[Settings](.env)\n", &[".env", ".ssh/logo.png"]);
    book.fails(&[(3, "`.env` leads to a secret")]);
    book.write("src/a.md", "# A")
        .write("src/look.css", "p { background: url(.ssh/logo.png) }");
    let ran = book.run(&[]);
    assert_eq!(ran.code, Some(1), "{ran:?}");
    assert!(ran.stderr.contains("src/look.css:1"), "{ran:?}");
}

#[test]
fn a_link_to_a_folder_asks_for_its_files_only_if_the_folder_is_private() {
    let files = [
        "api/index.html",
        "api/.data/a.json",
        "open/index.html",
        "open/.notes",
        "api/.env",
        "api/.git/HEAD",
        "api/id_rsa",
    ];
    let book = with_files("[API](api/) [Open](open/) [Home](./)", &files);
    book.write(".gitignore", "api/");
    assert_eq!(published(&book, &files).0, files[..3]);
}

#[test]
fn the_key_publish_names_what_a_script_loads() {
    let files = [".htaccess", "data/a.json", "data/.env", "b.json"];
    let with_list = |list: &str| {
        let book = Scratch::with("# A", &format!("publish = [{list}]"));
        book.write(".gitignore", "*.json");
        for file in files {
            book.write(&format!("src/{file}"), "");
        }
        book
    };
    let book = with_list("'.htaccess', './data/'");
    assert_eq!(published(&book, &files).0, files[..2]);
    for (list, cause) in [
        ("'data/.env'", "a secret is never published"),
        ("'c.json'", "lists src/c.json"),
        ("'../book.toml'", "not in the chapters' folder"),
        ("'a.md'", "copies no `.md` file"),
    ] {
        let ran = with_list(list).run(&[]);
        assert!(ran.code == Some(2) && ran.stderr.contains(cause), "{ran:?}");
    }
}

#[test]
fn what_a_page_links_to_is_published_until_the_link_goes() {
    let files = [
        ".art/die.svg",
        ".art/demo.html",
        ".art/demo.css",
        ".art/back.png",
        ".icon.png",
        ".art/sketch.svg",
        ".env",
    ];
    let book = with_files("![A die](.art/die.svg) [Demo](.art/demo.html)", &files);
    book.write("src/.art/demo.html", "<link rel=stylesheet href=demo.css>")
        .write("src/.art/demo.css", "p { background: url(back.png) }")
        .write("theme/head.hbs", "<link rel=icon href='/.icon.png'>");
    assert_eq!(published(&book, &files).0, files[..5]);
    assert_eq!(
        published(book.write("src/a.md", "# A"), &files).0,
        [".icon.png"]
    );
}

#[cfg(unix)]
#[test]
fn a_symbolic_link_is_followed_only_to_what_is_public_or_linked_to() {
    let (book, outside) = (
        Scratch::lax("# A"),
        with_files("", &["id", "api/index.html", "api/a.js"]),
    );
    book.write("logo.svg", "")
        .write(".env", "")
        .write("token.json", "")
        .write(".gitignore", "/token.json");
    for (name, target) in [
        ("logo.svg", book.path("logo.svg")),
        ("key", outside.path("src/id")),
        ("api", outside.path("src/api")),
        ("settings.txt", book.path(".env")),
        ("data.json", book.path("token.json")),
        ("circle", book.path("src")),
        (".#a.md", "an.editor@work".into()),
    ] {
        std::os::unix::fs::symlink(target, book.path("src").join(name)).unwrap();
    }
    let files = [
        "logo.svg",
        "api/a.js",
        "key",
        "settings.txt",
        "data.json",
        "circle",
    ];
    assert_eq!(published(&book, &files).0, files[..1]);
    assert_eq!(
        published(book.write("src/a.md", "[API](api/)"), &files).0,
        files[..2]
    );
    let ran = book.write("src/a.md", "[Mine](settings.txt)").run(&[]);
    assert!(ran.stderr.contains("leads to a secret"), "{ran:?}");
}

#[test]
fn chapters_in_the_books_own_folder_bring_no_build_output_with_them() {
    let book = Scratch::with("", "[book]\nsrc = '.'");
    book.write("SUMMARY.md", "- [A](src/a.md)")
        .write("target/debug/program", "")
        .write("target/package/README.md", "```rust\n```");
    assert_eq!(book.run(&["build", "--out", "site"]).code, Some(0));
    let files = ["src/a.html", "target", "book", "site"];
    for _ in 0..2 {
        assert_eq!(published(&book, &files).0, files[..1]);
    }
}

#[test]
fn what_book_toml_names_is_still_found() {
    let html = "[output.html]\nadditional-js = ['./js/../a.js']\ninput-404 = 'lost.md'\n\
                theme = 'skin'\nedit-url-template = 'https://example.com/{path}'";
    let book = Scratch::with("# A", html);
    book.write("a.js", "")
        .write("js/b.js", "")
        .write("src/lost.md", "Astray")
        .write("skin/head.hbs", "<meta name=mine>")
        .builds();
    let page = fs::read_to_string(book.path("book/a.html")).unwrap();
    for part in ["a.js", "<meta name=mine>", "https://example.com/src/a.md"] {
        assert!(page.contains(part), "{part}");
    }
    assert!(book.page("lost.html").contains("Astray"));
}
