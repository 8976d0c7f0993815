//! A chapter, read once: its includes, its cells and its text.

use std::collections::HashSet;
use std::fmt::Display;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::cell::{Cell, CodeLine};
use super::claim::{Claim, is_labelled};
use super::expansion::{self, Expansion};
use super::file::plain;
use super::map::{MappedText, Spot};
use super::outline::{CodeBlock, Outline, lines};
use super::text::Text;
use super::traps;
use super::written::Notation;
use crate::problems::{File, Problem, Problems};
use crate::settings::{Settings, slashed};
use crate::shared::code::Code;
use crate::shared::fence::{Fence, Mode, words};
use crate::shared::saved::normalise;

pub(crate) struct Chapter {
    /// From the book's root, as in `book/battle/puzzle.md`.
    pub file: String,
    /// Its page, from the root of the site.
    pub page: String,
    /// The folder that holds it.
    pub folder: PathBuf,
    /// If it is in a part of the summary, the title of that, and then of the top-level chapter
    /// that it is or comes under.
    pub headings: Vec<String>,
    pub strict: bool,
    /// With its includes expanded.
    pub text: Text,
    /// The files that it includes, from the book's root.
    pub included: HashSet<String>,
    pub cells: Vec<Cell>,
    /// How many blocks rustdoc would run that are no cells, since they do not say that they are Rust.
    pub unmarked: usize,
    pub listings: Vec<Listing>,
    /// The address and title of the link named `[source]`.
    pub source: Option<(String, String)>,
    /// The address of each link and image, with its span.
    pub links: Vec<(String, Range<usize>)>,
    /// Its file, as that was read.
    saved: Arc<File>,
    /// The span in the text of what each include gave, and the line of its directive.
    includes: Vec<(Range<usize>, usize)>,
}

/// A `rust,ignore` block that shows part of a Rust file.
pub(crate) struct Listing {
    pub span: Range<usize>,
    pub files: Vec<String>,
    pub code: String,
}

impl Chapter {
    /// Reads the chapter at `path`, which is to become `page`. `content` is what mdBook hands to
    /// us, and `saved` what it found in the file.
    pub(crate) fn read(
        settings: &Settings,
        (path, page): (&Path, &Path),
        (content, saved): (&str, Option<&str>),
        problems: &mut Problems,
    ) -> Self {
        let name = settings.name(path);
        let file = File::new(&name, plain(saved.unwrap_or(content)));
        let mut markdown = normalise(content);
        if let Some(offset) = markdown.find('\r') {
            let line = markdown[..offset].split('\n').count();
            let problem = Problem::on_line(&file, line, "a line ends in a lone carriage return");
            problems.add(problem.hint("save the chapter with LF or CRLF").lint());
            markdown = markdown.replace('\r', "\n");
        }
        let mut traced = MappedText::of_file(&markdown, &file);

        let mut outline = Outline::new(&markdown, &settings.markdown(), true);
        let blame = |directive, cause| match traced.map.locate(&directive) {
            Some(span) => problems.add(Problem::at(span, cause)),
            None => problems.add(Problem::new(&name, 1, cause)),
        };
        let mut expansions = expansion::expand(&markdown, &outline, (&settings.root, &name), blame);
        let line_of = |it: &Expansion| traced.map.spot(it.span.start).map_or(1, |it| it.line());
        let directive_lines: Vec<_> = expansions.iter().map(line_of).collect();
        if !expansions.is_empty() {
            traced = expansion::apply(&traced, &mut expansions);
            outline = Outline::new(&traced.text, &settings.markdown(), true);
        }

        let (on_disk, links) = (settings.source().join(path), outline.links.iter());
        let included = expansions.iter().flat_map(|it| it.included.map.files());
        let spans = expansions.iter().map(|it| it.span.clone());
        let mut chapter = Self {
            strict: (settings.strict_paths().iter()).any(|it| Path::new(&name).starts_with(it)),
            file: name,
            page: slashed(&page.with_extension("html")),
            folder: on_disk.parent().unwrap_or(&on_disk).to_owned(),
            headings: Vec::new(),
            text: Text::chapter(traced, &outline, Notation::new(settings)),
            included: included.map(|file| file.name.clone()).collect(),
            cells: Vec::new(),
            unmarked: outline
                .blocks
                .iter()
                .filter(|it| traps::is_unmarked(it))
                .count(),
            listings: Vec::new(),
            source: outline.source.take(),
            links: links
                .map(|it| (it.address.clone(), it.span.clone()))
                .collect(),
            saved: file,
            includes: spans.zip(directive_lines).collect(),
        };
        for trap in traps::find(&chapter.text.markdown, &outline, &expansions) {
            let problem = match trap.is_of_directive {
                true => chapter.error(chapter.line_at(trap.offset), trap.cause),
                false => chapter.error_at(chapter.rest_of_line(trap.offset), trap.cause),
            };
            problems.add(problem.hints(trap.hint).lint_unless(trap.claim));
        }
        for block in outline.blocks {
            let inside = expansion::overlapping(&expansions, &block.span);
            problems.extend(chapter.take(block, inside));
        }
        chapter
    }

    /// Keeps a block if it is a cell or a listing. `inside` is what was included in it.
    fn take(&mut self, block: CodeBlock, inside: &[Expansion]) -> Option<Problem> {
        let CodeBlock { span, info, text } = block;
        let (info, line) = (info?, self.line_at(span.start));
        let mut files: Vec<_> = inside.iter().filter_map(|it| it.file.clone()).collect();
        files.dedup();
        let Some(fence) = Fence::read(&info) else {
            let from_rust = !files.is_empty() && files.iter().all(|file| file.ends_with(".rs"));
            if from_rust && words(&info).eq(["rust", "ignore"]) {
                let code = text;
                self.listings.push(Listing { span, files, code });
            }
            return None;
        };
        let (claim, fault) =
            match Claim::read(&info, &self.traced_code(&span, &text), &self.text.notation) {
                Ok(Some(_)) if fence.mode != Mode::Run => {
                    (None, Some(self.error(line, "a claim must run to its end")))
                }
                Ok(Some(_)) if !files.is_empty() => {
                    let problem =
                        self.error(line, "`cargo test --doc` cannot see an included claim");
                    (None, Some(problem.hint("write it in its chapter")))
                }
                Ok(claim) => (claim, None),
                Err(cause) => (None, Some(self.error(line, cause))),
            };
        let comment = claim.as_ref().map_or(0, |claim| claim.lines);
        let written = text.lines().skip(comment).collect::<Vec<_>>().join("\n");
        let numbered = format!("cell-{}", self.cells.len() + 1);
        let fault = fault.map(|it| it.lint_unless(is_labelled(&info)));
        let origins = lines(&self.text.markdown, &span).skip(1);
        let origins = origins
            .take(text.lines().count())
            .map(|(at, line)| CodeLine {
                line: self.line_at(at),
                included: expansion::source(inside, &(at..at + line.len() + 1)),
            });
        let origins = origins.collect();
        self.cells.push(Cell {
            span,
            line,
            anchor: claim.as_ref().map_or(numbered, |claim| claim.id.clone()),
            info,
            fence,
            written: written.trim_matches('\n').to_owned(),
            code: Code::read(&text),
            source: text,
            origins,
            claim,
        });
        fault
    }

    /// The code of the block with this span. Each line of it ends a line of the Markdown, after
    /// any margin.
    fn traced_code(&self, block: &Range<usize>, code: &str) -> MappedText {
        let mut written = lines(&self.text.markdown, block).skip(1);
        let mut traced = MappedText::default();
        for line in code.split_inclusive('\n') {
            let spot = written.next().and_then(|(start, written)| {
                let margin = written.strip_suffix(line.trim_end_matches('\n'))?;
                self.text.map.spot(start + margin.len())
            });
            traced.push(line, spot);
        }
        traced
    }

    /// What is written from an offset in the text to the end of its line.
    fn rest_of_line(&self, offset: usize) -> Range<usize> {
        let line = self.text.markdown[offset..].lines().next();
        let line = line.unwrap_or_default();
        offset + line.len() - line.trim_start().len()..offset + line.len()
    }

    /// The line in the chapter's file, from 1, of an offset in its text. For included text, it is
    /// the line of the directive.
    pub(crate) fn line_at(&self, offset: usize) -> usize {
        let next = (self.includes).partition_point(|(span, _)| span.end <= offset);
        match self.includes.get(next) {
            Some((span, line)) if span.contains(&offset) => *line,
            _ => self.text.map.spot(offset).as_ref().map_or(1, Spot::line),
        }
    }

    /// An error on a line of the chapter's file.
    pub(crate) fn error(&self, line: usize, cause: impl Display) -> Problem {
        Problem::on_line(&self.saved, line, cause).strict(self.strict)
    }

    /// An error at some bytes of the chapter's text, in whichever file they were written.
    pub(crate) fn error_at(&self, bytes: Range<usize>, cause: impl Display) -> Problem {
        match self.text.map.locate(&bytes) {
            Some(span) => Problem::at(span, cause).strict(self.strict),
            None => self.error(self.line_at(bytes.start), cause),
        }
    }
}
