//! One pass of mdBook's parser: which bytes of some Markdown a reader reads, and what the rest is.

use std::ops::Range;
use std::sync::LazyLock;

use mdbook_markdown::{MarkdownOptions, new_cmark_parser};
use pulldown_cmark::{CodeBlockKind, Event, LinkType, Tag, TagEnd};
use regex::Regex;

/// A comment, or a tag with its name.
static TAG: LazyLock<Regex> = LazyLock::new(|| {
    let tag = r#"</?([a-zA-Z][a-zA-Z0-9-]*)(?:[\s/](?:"[^"]*"|'[^']*'|[^<>"'])*)?>"#;
    Regex::new(&format!("(?s)<!--.*?(?:-->|$)|{tag}")).expect("a valid pattern")
});

/// The attributes whose values are read out or shown.
static SPOKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?i)\s(?:alt|title|aria-label)\s*=\s*("[^"]*"|'[^']*'|[^\s>]+)"#)
        .expect("a valid pattern")
});

/// Elements that hold no prose.
const VERBATIM: [&str; 7] = ["script", "style", "pre", "code", "kbd", "samp", "textarea"];

/// What one byte is to a reader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    /// Markdown's own marks, which vanish: `*`, `#`, a link's address.
    Markup,
    /// A tag or a comment, which vanishes too.
    Tag,
    /// Code, or an address that is shown.
    Code,
    Word(Setting),
}

/// Where words stand, which decides what may replace them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Setting {
    Flow,
    /// In a link or a heading, where another link cannot go.
    Linked,
    /// In a block of HTML, where Markdown is not read.
    Html,
    /// In a text alternative, where markup cannot go.
    Plain,
}

pub(crate) struct CodeBlock {
    /// Fences included.
    pub span: Range<usize>,
    /// The words after the fence; `None` for an indented block.
    pub info: Option<String>,
    pub text: String,
}

pub(crate) struct MarkdownLink {
    pub span: Range<usize>,
    pub address: String,
    pub setting: Setting,
}

#[derive(Default)]
pub(crate) struct Outline {
    /// One for each byte.
    pub classes: Vec<Class>,
    /// The offsets at which blocks start and end, in order.
    pub breaks: Vec<usize>,
    pub blocks: Vec<CodeBlock>,
    pub code_spans: Vec<(Range<usize>, String)>,
    pub comments: Vec<Range<usize>>,
    pub html_blocks: Vec<Range<usize>>,
    pub table_cells: Vec<Range<usize>>,
    /// Links and images.
    pub links: Vec<MarkdownLink>,
    /// The address and title of the link named `[source]`.
    pub source: Option<(String, String)>,
}

impl Outline {
    /// Without `html`, a tag is only more words.
    pub(crate) fn new(text: &str, options: &MarkdownOptions, html: bool) -> Self {
        let parser = new_cmark_parser(text, options);
        let source = parser.reference_definitions().get("source").map(|link| {
            let title = link.title.as_ref().unwrap_or(&link.dest);
            (link.dest.to_string(), title.to_string())
        });
        let mut outline = Self {
            classes: vec![Class::Markup; text.len()],
            source,
            ..Self::default()
        };
        // The class of the words within each element that is open.
        let mut open = Vec::new();
        // The closing tag of a verbatim element that stands within a paragraph.
        let mut awaited: Option<String> = None;
        for (event, span) in parser.into_offset_iter() {
            let outer = open.last().copied().unwrap_or(Class::Word(Setting::Flow));
            let words = awaited.as_ref().map_or(outer, |_| Class::Code);
            match event {
                Event::Start(tag) => open.push(outline.start(tag, span, outer)),
                Event::End(end) => {
                    open.pop();
                    if end == TagEnd::HtmlBlock && html {
                        outline.html(text, span.clone());
                    }
                    if !is_inline(end) {
                        outline.breaks.push(span.end);
                        awaited = None;
                    }
                }
                Event::Text(piece) => match outline.blocks.last_mut() {
                    Some(block) if block.span.contains(&span.start) => block.text += &piece,
                    _ => outline.classes[span].fill(words),
                },
                Event::Code(code) => {
                    outline.classes[span.clone()].fill(Class::Code);
                    outline.code_spans.push((span, code.into_string()));
                }
                Event::InlineHtml(tag) if html => {
                    outline.classes[span.clone()].fill(Class::Tag);
                    let tag = tag.to_ascii_lowercase();
                    let unclosed = outline.html(text, span);
                    awaited = awaited.filter(|end| !tag.starts_with(end)).or(unclosed);
                }
                Event::Html(_) if html => outline.classes[span].fill(Class::Word(Setting::Html)),
                Event::Html(_) | Event::InlineHtml(_) | Event::SoftBreak | Event::HardBreak => {
                    outline.classes[span].fill(words);
                }
                _ => {}
            }
        }
        outline.breaks.sort_unstable();
        outline
    }

    /// Notes the start of an element, and gives the class of the words within it.
    fn start(&mut self, tag: Tag<'_>, span: Range<usize>, outer: Class) -> Class {
        if !is_inline(tag.to_end()) {
            self.breaks.push(span.start);
        }
        let Class::Word(setting) = outer else {
            return outer;
        };
        let is_image = matches!(tag, Tag::Image { .. });
        match tag {
            Tag::CodeBlock(kind) => {
                self.classes[span.clone()].fill(Class::Code);
                let info = match kind {
                    CodeBlockKind::Fenced(info) => Some(info.into_string()),
                    CodeBlockKind::Indented => None,
                };
                let text = String::new();
                self.blocks.push(CodeBlock { span, info, text });
            }
            Tag::HtmlBlock => self.html_blocks.push(span),
            Tag::TableCell => self.table_cells.push(span),
            Tag::Heading { .. } => return Class::Word(Setting::Linked),
            Tag::Link {
                link_type: LinkType::Autolink | LinkType::Email,
                ..
            } => return Class::Code,
            Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } => {
                let address = dest_url.into_string();
                self.links.push(MarkdownLink {
                    span,
                    address,
                    setting,
                });
                let plain = is_image || setting == Setting::Plain;
                return Class::Word(if plain {
                    Setting::Plain
                } else {
                    Setting::Linked
                });
            }
            _ => {}
        }
        outer
    }

    /// Tells the tags in some HTML from its words. Gives the closing tag of a verbatim element
    /// that it leaves open.
    fn html(&mut self, text: &str, span: Range<usize>) -> Option<String> {
        let lower = text[span.clone()].to_ascii_lowercase();
        let classes = &mut self.classes[span.clone()];
        let mut at = 0;
        while let Some(tag) = TAG.captures_at(&lower, at) {
            let whole = tag.get_match();
            classes[whole.range()].fill(Class::Tag);
            at = whole.end();
            let Some(name) = tag.get(1) else {
                let comment = span.start + whole.start()..span.start + at;
                self.comments.push(comment);
                continue;
            };
            for spoken in SPOKEN.captures_iter(whole.as_str()) {
                let value = spoken.get(1).map_or(0..0, |value| value.range());
                classes[whole.range()][value].fill(Class::Word(Setting::Plain));
            }
            if VERBATIM.contains(&name.as_str()) && !whole.as_str().starts_with("</") {
                let closing = format!("</{}", name.as_str());
                let Some(length) = lower[at..].find(&closing) else {
                    classes[at..].fill(Class::Code);
                    return Some(closing);
                };
                classes[at..at + length].fill(Class::Code);
                at += length;
            }
        }
        None
    }

    /// Where the block that holds this offset ends.
    pub(crate) fn block_end(&self, offset: usize) -> usize {
        let next = self.breaks.partition_point(|at| *at <= offset);
        self.breaks.get(next).copied().unwrap_or(self.classes.len())
    }
}

/// Whether one of these spans, which are in order, holds the offset.
pub(super) fn within(spans: &[Range<usize>], offset: usize) -> bool {
    let next = spans.partition_point(|span| span.end <= offset);
    spans.get(next).is_some_and(|span| span.contains(&offset))
}

/// Each line of a span, after its offset.
pub(super) fn lines<'a>(
    text: &'a str,
    span: &Range<usize>,
) -> impl Iterator<Item = (usize, &'a str)> + use<'a> {
    let lines = text[span.clone()].split('\n');
    lines.scan(span.start, |next, line| {
        let start = std::mem::replace(next, *next + line.len() + 1);
        Some((start, line))
    })
}

fn is_inline(end: TagEnd) -> bool {
    use TagEnd::{Emphasis, Image, Link, Strikethrough, Strong};
    matches!(end, Emphasis | Strong | Strikethrough | Link | Image)
}
