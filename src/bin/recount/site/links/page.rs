//! What one HTML page refers to, and what in it can be referred to.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use html5ever::tokenizer::states::RawKind;
use html5ever::tokenizer::{
    BufferQueue, Tag, TagKind, Token, TokenSink, TokenSinkResult, Tokenizer, TokenizerOpts,
};

use super::address::decode;

#[derive(PartialEq, Eq, Hash)]
pub(super) struct Reference {
    pub address: String,
    /// The browser fetches it unasked, as it does an image.
    pub loaded: bool,
}

#[derive(Default)]
pub(super) struct Page {
    /// Those within `<main>`, or all of them if there is none.
    pub references: Vec<Reference>,
    /// The others, which come from the theme.
    pub around: Vec<Reference>,
    anchors: HashSet<String>,
    has_main: bool,
    has_script: bool,
    /// Where the whole page has moved to.
    moved: Option<String>,
    /// Where single anchors have moved to, by `#anchor`.
    moved_anchors: HashMap<String, String>,
}

impl Page {
    pub(super) fn parse(html: &str) -> Self {
        let input = BufferQueue::default();
        input.push_back(html.into());
        let tokenizer = Tokenizer::new(Sink::default(), TokenizerOpts::default());
        // Our sink never pauses it, so one call reads everything.
        let _ = tokenizer.feed(&input);
        tokenizer.end();
        tokenizer.sink.0.into_inner().page
    }

    pub(super) fn parse_style_sheet(css: &str) -> Self {
        let mut reader = Reader::default();
        reader.style(css);
        reader.page
    }

    pub(super) fn has_anchor(&self, fragment: &str) -> bool {
        // What follows `:~:` tells the browser what text to look for.
        let fragment = fragment.split(":~:").next().unwrap_or_default();
        // A page that is no chapter, and runs a script, may make what it likes of a fragment.
        (self.has_script && !self.has_main)
            || fragment.is_empty()
            || fragment.eq_ignore_ascii_case("top")
            || self.anchors.contains(fragment)
            || self.anchors.contains(&decode(fragment))
    }

    /// Where a reader who comes with this fragment is sent on to.
    pub(super) fn redirect(&self, fragment: &str) -> Option<String> {
        if let Some(address) = self.moved_anchors.get(&format!("#{fragment}")) {
            return Some(address.clone());
        }
        let address = self.moved.as_ref()?;
        if fragment.is_empty() {
            return Some(address.clone());
        }
        Some(format!("{}#{fragment}", address.split('#').next()?))
    }
}

#[derive(Default)]
struct Sink(RefCell<Reader>);

impl TokenSink for Sink {
    type Handle = ();

    fn process_token(&self, token: Token, _: u64) -> TokenSinkResult<()> {
        let mut reader = self.0.borrow_mut();
        match token {
            Token::TagToken(tag) if tag.kind == TagKind::EndTag => reader.close(&tag),
            Token::TagToken(tag) => {
                reader.open(&tag);
                if let Some(kind) = raw_kind(&tag) {
                    reader.raw = Some(String::new());
                    return TokenSinkResult::RawData(kind);
                }
            }
            Token::CharacterTokens(text) => {
                if let Some(raw) = &mut reader.raw {
                    raw.push_str(&text);
                }
            }
            _ => {}
        }
        TokenSinkResult::Continue
    }
}

/// How to read an element whose content is not HTML.
fn raw_kind(tag: &Tag) -> Option<RawKind> {
    match &*tag.name {
        _ if tag.self_closing => None,
        "script" => Some(RawKind::ScriptData),
        "style" | "iframe" => Some(RawKind::Rawtext),
        "textarea" => Some(RawKind::Rcdata),
        _ => None,
    }
}

#[derive(Default)]
struct Reader {
    page: Page,
    /// How many `<main>` elements are open: a chapter may hold one of its own.
    depth: usize,
    /// The text so far of the script or style that is open.
    raw: Option<String>,
}

impl Reader {
    fn open(&mut self, tag: &Tag) {
        let value = |name: &str| {
            let found = tag.attrs.iter().find(|it| &*it.name.local == name);
            found.map_or("", |it| &it.value)
        };
        let element = &*tag.name;
        match element {
            "main" => {
                if !self.page.has_main {
                    self.page.around.append(&mut self.page.references);
                }
                self.page.has_main = true;
                self.depth += 1;
            }
            "script" => self.page.has_script = true,
            "meta" if value("http-equiv").eq_ignore_ascii_case("refresh") => {
                let address = value("content").split_once('=');
                self.page.moved = address.map(|(_, it)| unquote(it).to_owned());
            }
            _ => {}
        }

        for attribute in &tag.attrs {
            let text = &*attribute.value;
            match (element, &*attribute.name.local) {
                (_, "id") | ("a", "name") => _ = self.page.anchors.insert(text.to_owned()),
                ("link", "href") => self.refer(text, is_fetched(value("rel"))),
                ("a" | "area", "href" | "xlink:href") => self.refer(text, false),
                ("image" | "use" | "feimage" | "script", "href" | "xlink:href")
                | ("video", "poster")
                | ("object", "data")
                | (_, "src") => self.refer(text, true),
                (_, "srcset") => candidates(text).for_each(|it| self.refer(it, true)),
                (_, "style") => self.style(text),
                _ => {}
            }
        }
    }

    fn close(&mut self, tag: &Tag) {
        let raw = self.raw.take().unwrap_or_default();
        match &*tag.name {
            "main" => self.depth = self.depth.saturating_sub(1),
            "style" => self.style(&raw),
            "script" => {
                // This is how mdBook's templates redirect single anchors.
                if let Some((_, rest)) = raw.split_once("const fragmentMap =") {
                    let mut maps = serde_json::Deserializer::from_str(rest).into_iter();
                    self.page.moved_anchors = maps.next().and_then(Result::ok).unwrap_or_default();
                }
            }
            _ => {}
        }
    }

    /// Notes what some CSS loads.
    fn style(&mut self, css: &str) {
        let mut pieces = css.split("/*");
        let first = pieces.next();
        let uncommented = pieces.filter_map(|piece| Some(piece.split_once("*/")?.1));
        for css in first.into_iter().chain(uncommented) {
            let imports = css.split("@import").skip(1).filter_map(quoted);
            let urls = css.split("url(").skip(1);
            let urls = urls.filter_map(|rest| quoted(rest).or(rest.split(')').next()));
            imports.chain(urls).for_each(|it| self.refer(it, true));
        }
    }

    fn refer(&mut self, address: &str, loaded: bool) {
        let (page, address) = (&mut self.page, address.to_owned());
        let list = match self.depth > 0 || !page.has_main {
            true => &mut page.references,
            false => &mut page.around,
        };
        list.push(Reference { address, loaded });
    }
}

/// Whether a `<link>` of this kind makes the browser go to its address.
fn is_fetched(rel: &str) -> bool {
    let rel = rel.to_ascii_lowercase();
    let kinds = [
        "stylesheet",
        "icon",
        "manifest",
        "preload",
        "prefetch",
        "preconnect",
    ];
    kinds.iter().any(|kind| rel.contains(kind))
}

/// The addresses in a `srcset`. An address may hold commas, and the size after it may not.
fn candidates(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| c == ',' || c.is_ascii_whitespace());
        let address = rest.split_ascii_whitespace().next()?;
        rest = &rest[address.len()..];
        if !address.ends_with(',') {
            rest = rest.split_once(',').unwrap_or_default().1;
        }
        Some(address.trim_end_matches(','))
    })
}

/// The string in quotes with which this text starts.
fn quoted(text: &str) -> Option<&str> {
    let text = text.trim_start();
    let quote = text.chars().next().filter(|c| "\"'".contains(*c))?;
    text[1..].split(quote).next()
}

fn unquote(text: &str) -> &str {
    quoted(text).unwrap_or(text)
}
