//! `{{#include …}}` and its kin. mdBook expands each one, but only a level at a time: left alone
//! it loops on a circle, and gives nothing for a missing anchor.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use anyhow::{Context, Result, bail, ensure};
use mdbook_driver::book::{Book, BookItem, Chapter};
use mdbook_driver::builtin_preprocessors::LinkPreprocessor;
use mdbook_driver::config::Config;
use mdbook_preprocessor::{Preprocessor, PreprocessorContext};
use regex::Regex;

use super::file;
use super::map::{MappedText, Spot};
use crate::markup::concat_map;
use crate::problems::File;
use crate::settings::slashed;
use crate::shared::code::hidden;

/// As deep as mdBook goes.
const DEEPEST: usize = 10;

/// How many includes one chapter may make, those within others counted.
const MOST: usize = 2000;

/// As in mdBook, an escape runs to the last `}}` of its line.
static DIRECTIVE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\\\{\{#.*\}\}|\{\{\s*#([[:word:]]+)(\s[^}]*)?\}\}").expect("a valid pattern")
});

/// A `{{#name argument}}` that is not escaped.
pub(super) struct Directive<'a> {
    pub span: Range<usize>,
    pub name: &'a str,
    pub argument: &'a str,
}

pub(super) fn directives(text: &str) -> impl Iterator<Item = Directive<'_>> {
    DIRECTIVE.captures_iter(text).filter_map(|found| {
        Some(Directive {
            span: found.get_match().range(),
            name: found.get(1)?.as_str(),
            argument: found.get(2).map_or("", |words| words.as_str().trim()),
        })
    })
}

impl Directive<'_> {
    pub(super) fn is_include(&self) -> bool {
        let names = ["include", "rustdoc_include", "playground", "playpen"];
        names.contains(&self.name) && !self.argument.is_empty()
    }

    /// The file that an include names.
    fn file(&self) -> &str {
        let end = |c: char| c == ':' || c.is_whitespace();
        self.argument.split(end).next().unwrap_or_default()
    }

    /// The same from the book's root, given the file that holds the directive.
    pub(super) fn file_from(&self, holder: &str) -> String {
        slashed(&Path::new(holder).with_file_name(self.file()))
    }
}

/// Expands the includes of one chapter, within its limits.
pub(super) struct Includes<'a> {
    root: &'a Path,
    count: usize,
    bytes: usize,
    /// The file and the argument of each include that is being expanded.
    open: Vec<(PathBuf, String)>,
}

impl<'a> Includes<'a> {
    pub(super) fn new(root: &'a Path) -> Self {
        Self {
            root,
            count: 0,
            bytes: 0,
            open: Vec::new(),
        }
    }

    /// The text for a directive that stands in the file `holder`, from the book's root.
    pub(super) fn expand(&mut self, directive: &Directive<'_>, holder: &str) -> Result<MappedText> {
        let depth = self.open.len();
        let text = self.try_expand(directive, holder);
        self.open.truncate(depth);
        text.with_context(|| format!("broken include `{}`", directive.argument))
    }

    fn try_expand(&mut self, directive: &Directive<'_>, holder: &str) -> Result<MappedText> {
        let (name, relative) = (
            directive.file(),
            Path::new(holder).with_file_name(directive.file()),
        );
        let (path, rest) = (self.root.join(&relative), &directive.argument[name.len()..]);
        if !path.exists() && rest.starts_with(' ') {
            bail!("there is no file `{name}`: mdBook ends the name at a space, so rename the file");
        }
        let is_playground = matches!(directive.name, "playground" | "playpen");
        ensure!(
            !(is_playground && rest.starts_with(':')),
            "a playground shows a whole file, and takes no anchor or lines: for a part of `{name}`, \
             use `#rustdoc_include` in a `rust` block"
        );
        self.count += 1;
        ensure!(self.count <= MOST, "a chapter may make {MOST} includes");
        let whole = file::read(&path).with_context(|| format!("cannot read `{name}`"))?;

        let key = (path.canonicalize()?, rest.to_owned());
        ensure!(!self.open.contains(&key), "it includes itself");
        ensure!(self.open.len() < DEEPEST, "includes nest {DEEPEST} deep");
        self.open.push(key);

        let level = one_level(directive.name, rest, &File::new(&slashed(&relative), whole))?;
        let blank = |line: &str| {
            line.trim().is_empty() || (directive.name != "include" && hidden(line).is_some())
        };
        if rest.starts_with(':') && level.text.lines().all(blank) {
            bail!(
                "`{name}` has nothing at the lines or anchor `{}`",
                &rest[1..]
            );
        }
        self.bytes += level.text.len();
        ensure!(self.bytes <= file::LARGEST, file::too_large());

        let (mut included, mut done) = (MappedText::default(), 0);
        for inner in directives(&level.text).filter(Directive::is_include) {
            let expanded = self.expand(&inner, &relative.to_string_lossy())?;
            included.append(&level, done..inner.span.start);
            included.append(&expanded, 0..expanded.text.len());
            done = inner.span.end;
        }
        included.append(&level, done..level.text.len());
        Ok(included)
    }
}

/// What mdBook gives for `{{#name FILErest}}`, for this file.
///
/// It is shown only the number of each line, and any anchor on it. So it goes no deeper, and its
/// answer says which lines it took.
fn one_level(name: &str, rest: &str, file: &Arc<File>) -> Result<MappedText> {
    let lines: Vec<_> = file.text.lines().collect();
    let numbers = concat_map(lines.iter().enumerate(), |(index, line)| {
        let anchor = line.find("ANCHOR").map_or("", |at| &line[at..]);
        format!("{index} {}\n", anchor.replace('{', "("))
    });
    let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
    fs::write(folder.path().join("file"), numbers)?;
    let mut config = Config::default();
    config.book.src = ".".into();
    let context = PreprocessorContext::new(folder.path().into(), config, "html".into());
    let content = format!("{{{{#{name} file{rest}}}}}");
    let chapter = BookItem::Chapter(Chapter::new("", content, "chapter.md", Vec::new()));
    let book = LinkPreprocessor::new().run(&context, Book::new_with_items(vec![chapter]))?;

    let mut included = MappedText::default();
    for answer in book
        .chapters()
        .flat_map(|it| it.content.split_inclusive('\n'))
    {
        let (mark, numbered) = answer.split_at(if answer.starts_with("# ") { 2 } else { 0 });
        let end = if answer.ends_with('\n') { "\n" } else { "" };
        match numbered
            .split_once(' ')
            .and_then(|it| it.0.parse::<usize>().ok())
        {
            Some(index) => {
                let spot = file.line(index + 1).map(|it| Spot::copy(file, it.start));
                included.push(mark, spot.clone().map(Spot::near));
                included.push(&format!("{}{end}", lines[index]), spot);
            }
            None => included.push(answer, None),
        }
    }
    Ok(included)
}
