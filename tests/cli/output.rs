//! The output folder, between one build and the next.

use std::fs;

use crate::command;
use crate::scratch::Scratch;

fn read(book: &Scratch, file: &str) -> String {
    fs::read_to_string(book.path(file)).unwrap()
}

#[test]
fn a_renamed_image_goes_and_a_users_copy_of_a_page_stays() {
    let book = Scratch::lax("# A\n\n![A die](old.svg)\n");
    book.write("src/old.svg", "<svg/>").builds();
    let notes = read(&book, "book/index.html") + "my notes";
    book.write("book/my-notes.html", &notes)
        .write("book/Thumbs.db", "");

    fs::rename(book.path("src/old.svg"), book.path("src/new.svg")).unwrap();
    let redirect = "[output.html.redirect]\n'/b.html' = 'a.html'\n";
    book.write("book.toml", read(&book, "book.toml") + redirect)
        .write("src/demo.html", "<p>demo</p>")
        .write(
            "src/a.md",
            "# A\n\n![A die](new.svg) [x](demo.html) [y](b.md#a)\n",
        )
        .builds();
    assert!(book.path("book/new.svg").exists() && !book.path("book/old.svg").exists());
    assert_eq!(read(&book, "book/my-notes.html"), notes);

    book.write("src/SUMMARY.md", "- [A](a.md)\n- [Notes](my-notes.md)\n");
    let ran = book.write("src/my-notes.md", "# Notes\n").run(&[]);
    assert_eq!(ran.code, Some(2));
    assert!(ran.stderr.contains("my-notes.html is not part"), "{ran:?}");
    assert_eq!(read(&book, "book/my-notes.html"), notes);
}

#[test]
fn a_checkout_of_a_pages_branch_is_built_into_from_anywhere() {
    let book = Scratch::lax("# A\n");
    let hosts = ["pages/.git/HEAD", "pages/CNAME", "pages/.nojekyll"];
    for file in hosts {
        book.write(file, "mine");
    }
    assert_eq!(book.run(&["build", "--out", "pages"]).code, Some(0));

    book.write("src/a.md", "# Again\n");
    let mut within = command(&["build", "--out", ".."]);
    let output = within.current_dir(book.path("pages/css")).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    assert!(read(&book, "pages/a.html").contains("Again"));
    assert_eq!(hosts.map(|file| read(&book, file)), ["mine"; 3]);
}

#[test]
fn a_build_with_no_record_is_moved_aside_and_nothing_withdrawn_is_left() {
    let book = Scratch::lax("# A\n");
    book.write("book/index.html", "edited")
        .write("book/withdrawn.html", "old");
    let ran = book.run(&[]);
    assert!(
        ran.stdout.contains(".recount-old/1: delete that"),
        "{ran:?}"
    );
    assert!(book.page("index.html").contains("<h1"));
    assert!(!book.path("book/withdrawn.html").exists());
    assert_eq!(read(&book, ".recount-old/1/index.html"), "edited");
    assert_eq!(read(&book, ".recount-old/1/withdrawn.html"), "old");

    // Only the book's own folder is ours to clear.
    fs::rename(book.path("book"), book.path("site")).unwrap();
    fs::remove_file(book.path("site/.recount-files")).unwrap();
    assert_eq!(book.run(&["build", "--out", "site"]).code, Some(2));
}

#[test]
fn a_second_output_moves_the_pages_and_builds_again() {
    let book = Scratch::lax("# A\n");
    book.builds();
    book.write(
        "book.toml",
        read(&book, "book.toml") + "[output.markdown]\n",
    );
    for title in ["# One", "# Two"] {
        let ran = book.write("src/a.md", title).run(&[]);
        assert!(ran.stdout.contains("book/html/index.html"), "{ran:?}");
        assert_eq!(read(&book, "book/markdown/a.md").trim(), title);
    }
    assert!(!book.path("book/index.html").exists());

    // A host wants the first page at the top of the folder that it is given.
    let ran = book.run(&["build", "--out", "pages"]);
    assert!(ran.stdout.contains("pages/index.html"), "{ran:?}");
    assert!(read(&book, "pages/index.html").contains("Two"));
    assert!(!book.path("pages/markdown").exists());
}

#[test]
fn the_chapters_folder_is_refused() {
    let book = Scratch::lax("# A\n");
    let ran = book.run(&["build", "--out", "src/site"]);
    assert_eq!(ran.code, Some(2));
    assert!(ran.stderr.contains("the chapters are in"), "{ran:?}");
    assert!(!book.path("src/site").exists());
}
