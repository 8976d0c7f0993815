use super::*;

const OTHERS: [(&str, &str); 10] = [
    ("index.html", "<main><h1 id=home></main><script></script>"),
    (
        "sub/index.html",
        "<h2 id='même'></h2><a name=old></a><p id=50%25>",
    ),
    ("sub/a b.png", ""),
    ("bare/Pic.svg", ""),
    ("app.html", "<script>route()</script>"),
    (
        "moved.html",
        r##"<meta http-equiv="refresh" content="0; URL=sub/index.html">
        <script>const fragmentMap = {"#was":"index.html#home","#lost":"no.html"} ;</script>"##,
    ),
    (
        "away.html",
        r#"<meta http-equiv=refresh content="0; url=https://example.com/">"#,
    ),
    (
        "astray.html",
        r#"<meta http-equiv=refresh content="0; url=no.html">"#,
    ),
    (
        "circle.html",
        r#"<meta http-equiv=refresh content="0; url='circle.html'">"#,
    ),
    (
        "kept.html",
        r##"<main></main><script>const fragmentMap = {"#was":"./#home"};</script>"##,
    ),
];

/// The faults of a chapter in `sub/` with this content.
fn faults(content: &str) -> Vec<BadLink> {
    let folder = tempfile::tempdir().unwrap();
    let page = format!(
        "<link rel=stylesheet href=theme.css><body id=frame><main><h1 id=here>{content}</main>\
         <a href=next.html>"
    );
    for (name, text) in OTHERS.into_iter().chain([("sub/page.html", &*page)]) {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let chapters = ["sub/page.html".into()];
    let pages = Pages::read(folder.path(), &chapters).unwrap();
    pages.check(&chapters).unwrap()
}

fn link(address: &str) -> String {
    format!(r#"<a href="{address}">x</a>"#)
}

#[track_caller]
fn assert_fault(content: &str, cause: &str, is_lint: bool) {
    let faults = faults(content);
    let says =
        |it: &BadLink| it.cause.contains(cause) || it.hint.is_some_and(|it| it.contains(cause));
    assert!(
        matches!(&faults[..], [it] if says(it) && it.doubt.is_some() == is_lint),
        "{content}: {faults:?}"
    );
}

#[test]
fn links_that_a_browser_can_follow_pass() {
    let links = r"# #here #frame #top #here:~:text=a ?q=1 ./ . .. ../ ../sub ../sub/#old
        index.html#m%C3%AAme index.html#même index.html#50%25 ../index.html?x=1&amp;y=a/b#home
        a%20b.png ..\bare\Pic.svg#view ../print.html#any ../app.html#/route ../moved.html
        ../moved.html#old ../moved.html#was ../away.html#any ../kept.html#was
        https://example.com/no.html //example.com mailto:a@example.com javascript:void(0)";
    let links = links.split_whitespace().chain(["", " a b.png "]);
    let faults = faults(&links.map(link).collect::<String>());
    assert!(faults.is_empty(), "{faults:?}");
}

#[test]
fn a_dead_link_is_an_error_with_its_cause() {
    for (address, cause) in [
        ("no.html", "broken link `no.html`: there is no sub/no.html"),
        ("#Here", "sub/page.html has no `#Here`"),
        ("../#d%C3%A9", "index.html has no `#dé`"),
        ("../bare/", "there is no bare/index.html"),
        ("index.html/", "there is no sub/index.html/index.html"),
        ("print.html", "there is no sub/print.html"),
        ("../bare/pic.svg", "but there is bare/Pic.svg"),
        ("README.html", "link to index.md"),
        ("..%5Cindex.html", "write / between folders"),
        (r"C:\notes\a.html", "a path on one computer"),
        ("FILE:///notes/a.html", "a path on one computer"),
        ("../moved.html#no", "sub/index.html has no `#no`"),
        ("../moved.html#lost", "there is no no.html"),
        ("../astray.html", "there is no no.html"),
        ("../circle.html", "circle"),
    ] {
        assert_fault(&link(address), cause, false);
    }
}

#[test]
fn every_way_to_load_a_file_is_checked() {
    for html in [
        "<img src='@'>",
        "<IMG alt=x SRC=@ >",
        r#"<img srcset="data:image/png;base64,AA 1x,@ 2x, a%20b.png">"#,
        r#"<source srcset="@, a%20b.png 2x">"#,
        "<script src=@></script>",
        "<iframe src=@><img src=unseen.png></iframe>",
        "<link href=@ rel='Stylesheet'>",
        "<video poster=@>",
        "<object data=@>",
        "<svg><image href='@'/><use href='#here'/></svg>",
        "<svg><style/><use xlink:href='@'/></svg>",
        "<p style='background: url(@)'>",
        "<style>/* url(unseen.png) */ p { background: url( '@' ) }</style>",
        r#"<style>@import "@";</style>"#,
        "<main></main><img src=@><img src=@>",
    ] {
        let with = |address| {
            html.replace('@', address)
                .replace(&format!("{address}import"), "@import")
        };
        assert!(faults(&with("a%20b.png")).is_empty(), "{html}");
        assert_fault(&with("no.png"), "cannot load `no.png`", false);
        for outside in ["https://example.com/a", "//example.com/a"] {
            assert_fault(&with(outside), "loaded from outside", true);
        }
    }
    assert_fault("<img src=''>", "the address is empty", false);
}

#[test]
fn what_only_looks_like_an_address_is_left_alone() {
    let content = "<!-- <img src=no.png> --><code>&lt;img src=no.png&gt;</code>
        <script>let a = '<a href=no.html>';</script><textarea><img src=no.png></textarea>
        <link rel=license href=https://example.com/><img data-src=no.png src='data:,'>";
    assert!(faults(content).is_empty());
}

#[test]
fn a_link_that_depends_on_where_the_book_is_served_is_a_lint() {
    assert_fault(&link("../../api/"), "out of the book's folder", true);
    for address in ["/no.html", "/index.html"] {
        assert_fault(&link(address), "the server's root", true);
    }
}

#[test]
fn a_fault_gives_its_page_and_its_address() {
    let faults = faults(&link("no.html?a=1&amp;b=2"));
    assert_eq!(faults[0].page, "sub/page.html");
    assert_eq!(faults[0].address, "no.html?a=1&b=2");
}
