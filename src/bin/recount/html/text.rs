//! Text on the page: its ties, its formulas and its generated parts.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser};

use super::flat::flat;
use super::quotes::{Quote, unstyled};
use super::results::row_id;
use super::{Pass, Writer, card, teaser};
use crate::check::{Link, Meaning, Passage, Piece, Typeset};
use crate::markup::{concat_map, escape, escape_where};
use crate::maths::mathml::wrap_marks;
use crate::source::Setting;

impl Writer<'_> {
    /// What is to replace each piece of a passage.
    pub(super) fn prose(&self, passage: &Passage<'_>) -> Vec<(Range<usize>, String)> {
        let edit = |piece: &Piece<'_>| {
            let (mut span, html) = (piece.span.clone(), self.piece(piece));
            let is_inline = matches!(&piece.meaning, Meaning::Maths(formula) if !formula.displayed);
            // A browser will break a line between a formula and its comma, unless it is told.
            match passage.markdown[span.end..].chars().next() {
                Some(mark @ (',' | '.' | ';' | ':' | '?'))
                    if is_inline && piece.setting != Setting::Plain =>
                {
                    span.end += 1;
                    (span, format!(r#"<span class="bound">{html}{mark}</span>"#))
                }
                _ => (span, html),
            }
        };
        passage.pieces.iter().map(edit).collect()
    }

    /// A statement or a caption as one line of HTML. Any HTML in it stays text.
    pub(super) fn line(&self, passage: &Passage<'_>) -> String {
        // The leading reference keeps a first `1.` or `#` from starting a list or a heading.
        let (mut markdown, mut done, mut pieces) = ("&#32;".to_owned(), 0, Vec::new());
        // While Markdown is read, a letter holds the place of each piece.
        for (span, html) in self.prose(passage) {
            markdown += &passage.markdown[done..span.start];
            pieces.push((markdown.len(), html));
            markdown.push('x');
            done = span.end;
        }
        markdown += &passage.markdown[done..];

        let mut pieces = pieces.into_iter().peekable();
        let options = Options::ENABLE_SMART_PUNCTUATION | Options::ENABLE_STRIKETHROUGH;
        let events = Parser::new_ext(&markdown, options).into_offset_iter();
        let events = events.map(|(event, span)| match event {
            Event::Text(text) | Event::InlineHtml(text) => {
                let (mut html, mut done) = (String::new(), span.start);
                while let Some((at, piece)) = pieces.next_if(|(at, _)| *at < span.end) {
                    html += &(escape(&markdown[done..at.max(done)]) + &piece);
                    done = done.max(at + 1);
                }
                let rest = if done == span.start {
                    &*text
                } else {
                    &markdown[done..span.end]
                };
                Event::InlineHtml((html + &escape(rest)).into())
            }
            Event::Code(code) => {
                Event::InlineHtml(format!("<code>{}</code>", escape(&code)).into())
            }
            event => event,
        });
        let mut html = String::new();
        pulldown_cmark::html::push_html(&mut html, events);
        let html = html.replace("<p>", "").replace("</p>", "");
        html.trim().replace('\n', " ")
    }

    fn piece(
        &self,
        Piece {
            setting, meaning, ..
        }: &Piece<'_>,
    ) -> String {
        let plain = |text: &str| escape_where(text, |c| c.is_ascii_punctuation() || c == '\n');
        match meaning {
            Meaning::Tie { label, link } => {
                let number = unstyled(label);
                let styled = |tag: &str| format!("<{tag}>{}</{tag}>", plain(number));
                let html = match &label[..label.find(number).unwrap_or(0)] {
                    _ if *setting == Setting::Plain => return plain(number),
                    "" => plain(number),
                    "`" => styled("code"),
                    "*" | "_" => styled("em"),
                    _ => styled("strong"),
                };
                self.tie(html, &escape(number), link.as_ref(), *setting)
            }
            Meaning::Maths(formula) if *setting == Setting::Plain => plain(&formula.latex),
            Meaning::Maths(formula) => self.formula(formula, *setting),
            Meaning::Count(count) => count.to_string(),
            Meaning::Tally(kind) => kind.0(&self.checked.tally).to_string(),
            Meaning::Ledger => self.ledger(),
            Meaning::Errata => self.errata(),
        }
    }

    fn formula(&self, formula: &Typeset<'_>, setting: Setting) -> String {
        // A heading's id is made of its formulas too, and an equation may have a label or cite one.
        let is_linked = setting == Setting::Linked;
        let has_address = || {
            [" id=", "href="]
                .iter()
                .any(|it| formula.mathml.contains(it))
        };
        let is_needless = self.pass == Pass::Trial && !is_linked && !has_address();
        let only_defines_macros = formula.latex.trim().is_empty();
        if is_needless || only_defines_macros {
            return "<span></span>".into();
        }
        let html = wrap_marks(&formula.mathml, |index, part| {
            let link = formula.links.get(index).filter(|_| !is_linked)?;
            let text = flat(&part);
            Some(self.tie(part, &text, link.as_ref(), setting))
        });
        let text = flat(&formula.mathml);
        let name = concat_map(is_linked.then_some(&text), |text| link_name(text));
        let html = html.replacen('>', &format!(" data-recount{name}>"), 1);
        let html = self.tie(html, &text, formula.whole.as_ref(), setting);
        let html = teaser::formula(&html, &text, is_linked);
        match formula.displayed {
            true => format!(r#"<span class="formula">{html}</span>"#),
            false => html,
        }
    }

    /// Makes a link to the value that `text` quotes, where a link can go.
    fn tie(&self, html: String, text: &str, link: Option<&Link<'_>>, setting: Setting) -> String {
        let Some(link) = link.filter(|_| matches!(setting, Setting::Flow | Setting::Html)) else {
            return html;
        };
        let row = link.row;
        let Some(quoted) = self.quoted.get(row.place, row.number) else {
            return html;
        };
        let quote = Quote {
            pick: row.pick,
            text: text.to_owned(),
        };
        let mark = concat_map(quoted.quotes.get(&quote), |number| format!("-{number}"));
        let id = row_id(&row.place.cell.anchor, row.number) + &mark;
        let address = self.link(row.place, &id);
        let card = card::attributes(link, quoted.output);
        let name = match html.contains("<m") {
            true => link_name(text),
            false => String::new(),
        };
        format!(r#"<a class="tie" href="{address}" {card}{name}>{html}</a>"#)
    }
}

/// Not every browser finds a link's name in MathML.
fn link_name(text: &str) -> String {
    format!(r#" aria-label="{text}""#)
}
