//! What a reader reads: words, and the formulas, ties and directives among them.

use std::ops::Range;
use std::sync::LazyLock;

use mdbook_markdown::MarkdownOptions;
use regex::Regex;

use super::include::directives;
use super::label::{EMPHASIS, decode, shown, superscript};
use super::map::{Map, MappedText};
use super::maths::formula_at;
use super::outline::{Class, Outline, Setting, within};
use super::written::{Notation, Unread, Written};
use crate::markup::splice;
use crate::raised::raised;

/// A tie where Markdown does not see a link: in HTML, or in a caption.
static TIE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\[([^\[\]]*)\]\(=([^()\s]+)\)").expect("a valid pattern"));

static ENTITY: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^&#?[[:word:]]{1,30};").expect("a valid pattern"));

/// Some Markdown, read.
pub(crate) struct Text {
    pub markdown: String,
    /// Where the Markdown was written.
    pub map: Map,
    /// In order, and apart from one another.
    pub marks: Vec<Mark>,
    /// What a reader reads, with a backtick for any code, and a sketch of each mark.
    pub words: String,
    /// For each byte of `words`, its offset in `markdown`.
    pub offsets: Vec<usize>,
    /// Whether it has a link or an image that is no tie.
    pub has_links: bool,
    /// As it stands after the last formula.
    pub notation: Notation,
}

pub(crate) struct Mark {
    pub span: Range<usize>,
    pub setting: Setting,
    pub content: Content,
    /// Where it stands in the words.
    pub words: Range<usize>,
}

/// A mark whose formula, if it is one, has not been read yet.
struct UnreadMark {
    span: Range<usize>,
    setting: Setting,
    content: Content<Unread>,
}

pub(crate) enum Content<Maths = Written> {
    Maths(Maths),
    Tie { label: String, name: String },
    Directive { name: String, argument: String },
}

impl Text {
    /// One line of Markdown, such as a claim's statement, in which HTML stays text.
    pub(crate) fn line(markdown: &str, notation: &Notation) -> Self {
        let outline = Outline::new(markdown, &MarkdownOptions::default(), false);
        Self::new(markdown, &outline, Vec::new(), notation.clone())
    }

    /// The same for a line that was written in a file.
    pub(super) fn traced(line: MappedText, notation: &Notation) -> Self {
        Self {
            map: line.map,
            ..Self::line(&line.text, notation)
        }
    }

    /// Plain text, in which only ties are read.
    pub(crate) fn plain(text: &str) -> Self {
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let ties: Vec<_> = TIE.find_iter(&text).map(|tie| tie.range()).collect();
        let mut markdown = String::new();
        for (at, c) in text.char_indices() {
            markdown.extend((c.is_ascii_punctuation() && !within(&ties, at)).then_some('\\'));
            markdown.push(c);
        }
        Self::line(&markdown, &Notation::default())
    }

    /// A whole chapter.
    pub(super) fn chapter(chapter: MappedText, outline: &Outline, notation: Notation) -> Self {
        let markdown = &chapter.text;
        let marks = directives(markdown).filter_map(|directive| {
            let Class::Word(setting) = outline.classes[directive.span.start] else {
                return None;
            };
            let (name, argument) = (directive.name.into(), directive.argument.into());
            Some(UnreadMark {
                span: directive.span,
                setting,
                content: Content::Directive { name, argument },
            })
        });
        Self {
            map: chapter.map,
            ..Self::new(markdown, outline, marks.collect(), notation)
        }
    }

    fn new(
        markdown: &str,
        outline: &Outline,
        mut marks: Vec<UnreadMark>,
        mut notation: Notation,
    ) -> Self {
        marks.extend(ties(markdown, outline));
        marks.extend(formulas(markdown, outline));
        marks.sort_by_key(|mark| mark.span.start);
        // What starts first wins: `$[a](=b)$` is a formula.
        let mut end = 0;
        marks.retain(|mark| {
            let apart = mark.span.start >= end;
            end = if apart { mark.span.end } else { end };
            apart
        });
        let marks = marks.into_iter().map(|it| it.read(markdown, &mut notation));
        let marks: Vec<_> = marks.collect();
        let spans: Vec<_> = marks.iter().map(|mark| mark.span.clone()).collect();
        let mut links = outline.links.iter();
        let mut text = Self {
            has_links: links.any(|link| !within(&spans, link.span.start)),
            markdown: markdown.to_owned(),
            map: Map::default(),
            marks,
            words: String::new(),
            offsets: Vec::new(),
            notation,
        };
        text.read_words(outline);
        text
    }

    fn read_words(&mut self, outline: &Outline) {
        let mut marks = self.marks.iter_mut().peekable();
        let (mut skip_to, mut block_end, mut raised_to) = (0, 0, 0);
        for (at, c) in self.markdown.char_indices() {
            let mut push = |c: char| {
                self.words.push(if at < raised_to { raised(c) } else { c });
                self.offsets.resize(self.words.len(), at);
                self.words.len()
            };
            if let Some(mark) = marks.next_if(|mark| mark.span.start == at) {
                if at >= block_end {
                    push('\n');
                }
                let sketch = mark.content.sketch();
                let end = sketch.chars().map(&mut push).last().unwrap_or_default();
                mark.words = end.saturating_sub(sketch.len())..end;
                (skip_to, block_end) = (mark.span.end, outline.block_end(mark.span.end - 1));
            }
            if at < skip_to {
                continue;
            }
            if at >= block_end {
                push('\n');
                block_end = outline.block_end(at);
            }
            match outline.classes[at] {
                Class::Word(_) if c == '&' => {
                    let entity = ENTITY.find(&self.markdown[at..]);
                    skip_to = entity.map_or(at, |entity| at + entity.end());
                    push(entity.map_or(c, |entity| decode(entity.as_str())));
                }
                Class::Word(_) => _ = push(if c == '\n' { ' ' } else { c }),
                Class::Code if at == 0 || outline.classes[at - 1] != Class::Code => _ = push('`'),
                Class::Tag
                    if c == '<'
                        && let Some(length) = superscript(&self.markdown[at..]) =>
                {
                    raised_to = at + length
                }
                Class::Tag if at < raised_to => {}
                // Neighbouring cells of an HTML table must not run together.
                Class::Tag if c == '<' && parts_words(&self.markdown[at + 1..]) => _ = push('\n'),
                _ => {}
            }
        }
    }

    pub(crate) fn formulas(&self) -> impl Iterator<Item = &Written> {
        self.marks.iter().filter_map(|mark| match &mark.content {
            Content::Maths(written) => Some(written),
            _ => None,
        })
    }

    /// The name in each tie.
    pub(crate) fn tied_names(&self) -> impl Iterator<Item = String> {
        self.marks.iter().flat_map(|mark| match &mark.content {
            Content::Tie { name, .. } => vec![name.clone()],
            Content::Maths(written) => {
                let ties = written.formula.iter().flat_map(|formula| &formula.ties);
                ties.map(|tie| tie.name.clone()).collect()
            }
            Content::Directive { .. } => Vec::new(),
        })
    }

    /// The Markdown with something else in the place of each mark.
    fn replace(&self, replacement: impl Fn(&Mark) -> String) -> String {
        let edits = self
            .marks
            .iter()
            .map(|mark| (mark.span.clone(), replacement(mark)));
        splice(&self.markdown, edits.collect())
    }

    /// Ordinary Markdown, for use outside the book: each tie gives way to its value.
    pub(crate) fn untied(&self) -> String {
        self.replace(|mark| match &mark.content {
            Content::Tie { label, .. } => label.clone(),
            Content::Maths(written) if let Ok(formula) = &written.formula => {
                format!("${}$", formula.drawn(&[]))
            }
            _ => self.markdown[mark.span.clone()].to_owned(),
        })
    }
}

impl UnreadMark {
    fn read(self, markdown: &str, notation: &mut Notation) -> Mark {
        let content = match self.content {
            Content::Maths(unread) => Content::Maths(unread.read(markdown, &self.span, notation)),
            Content::Tie { label, name } => Content::Tie { label, name },
            Content::Directive { name, argument } => Content::Directive { name, argument },
        };
        Mark {
            span: self.span,
            setting: self.setting,
            content,
            words: 0..0,
        }
    }
}

impl Content {
    /// Enough of it to tell whether a number beside it runs into it. It is never empty.
    fn sketch(&self) -> String {
        let is_digit = |c: char| c.is_ascii_digit();
        let sketch = match self {
            Self::Tie { label, .. } => match label.trim_matches(EMPHASIS) {
                label if label.contains(char::is_numeric) && !label.starts_with(is_digit) => {
                    Some(format!("1{label}"))
                }
                label => Some(label.to_owned()),
            },
            Self::Maths(written) if written.displayed => Some("\n".into()),
            Self::Maths(written) => written.formula.as_ref().ok().map(|it| it.sketch()),
            Self::Directive { .. } => None,
        };
        sketch.filter(|it| !it.is_empty()).unwrap_or("`".into())
    }
}

/// Whether the tag whose name starts `rest` ends a word.
fn parts_words(rest: &str) -> bool {
    let name = rest.trim_start_matches('/');
    let name = name.split(|c: char| !c.is_ascii_alphabetic()).next();
    !["", "a", "b", "i", "em", "strong", "span"].contains(&name.unwrap_or_default())
}

fn ties(markdown: &str, outline: &Outline) -> Vec<UnreadMark> {
    let mut found = Vec::new();
    for link in &outline.links {
        let written = &markdown[link.span.clone()];
        let label = written
            .strip_prefix('[')
            .and_then(|it| it.rsplit_once("]("));
        if let (Some(name), Some((label, _))) = (link.address.strip_prefix('='), label) {
            found.push(tie(link.span.clone(), link.setting, label, name));
        }
    }
    for written in TIE.captures_iter(markdown) {
        let span = written.get_match().range();
        if let Class::Word(setting @ (Setting::Html | Setting::Plain)) = outline.classes[span.start]
        {
            found.push(tie(span, setting, &written[1], &written[2]));
        }
    }
    found
}

fn tie(span: Range<usize>, setting: Setting, label: &str, name: &str) -> UnreadMark {
    // A label that runs over a line's end may have a quotation's `>` in it.
    let lines = label
        .lines()
        .map(|line| line.trim_start_matches([' ', '>']));
    let label = lines.collect::<Vec<_>>().join(" ");
    let content = match label.strip_prefix('$').and_then(|it| it.strip_suffix('$')) {
        Some(latex) => Content::Maths(Unread {
            latex: latex.to_owned(),
            tie: Some(name.to_owned()),
            displayed: false,
            ambiguous: false,
        }),
        None => Content::Tie {
            label: shown(&label),
            name: name.to_owned(),
        },
    };
    UnreadMark {
        span,
        setting,
        content,
    }
}

fn formulas(markdown: &str, outline: &Outline) -> Vec<UnreadMark> {
    let (mut found, mut done) = (Vec::new(), 0);
    for (at, opener) in markdown.match_indices(['$', '\\']) {
        // Of `\\(`, the first backslash is Markdown's and the second is a word.
        let word = outline.classes.get(at + usize::from(opener == "\\"));
        if at >= done
            && let Some(&Class::Word(setting)) = word
            && let Some(mut formula) = formula_at(markdown, at, outline)
        {
            let ambiguous = within(&outline.table_cells, at) && formula.latex.contains(r"\|");
            if ambiguous {
                formula.latex = formula.latex.replace(r"\|", "|");
            }
            done = formula.span.end;
            found.push(UnreadMark {
                span: formula.span,
                setting,
                content: Content::Maths(Unread {
                    tie: None,
                    latex: formula.latex,
                    displayed: formula.displayed,
                    ambiguous,
                }),
            });
        }
    }
    found
}
