//! A problem as the terminal shows it, in the manner of rustc.

use annotate_snippets::{AnnotationKind, Element, Level, Origin, Renderer, Snippet};

use super::{Problem, Severity, Span};

/// Longer lines than this, in bytes, are named and not shown.
const LONGEST_SHOWN: usize = 4000;

impl Problem {
    /// With colours, which the stream that prints it may strip.
    pub(crate) fn draw(&self) -> String {
        if self.is_the_compilers() {
            let hints = self.hints.iter().map(|hint| format!("\n  = help: {hint}"));
            return self.cause.clone() + &String::from_iter(hints);
        }
        self.draw_as(match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Lint | Severity::Warning => Level::WARNING,
        })
    }

    /// The same for a part of a formula that is only listed, and is no fault.
    pub(crate) fn draw_unchecked(&self) -> String {
        self.draw_as(Level::NOTE.with_name("unchecked"))
    }

    fn draw_as(&self, level: Level<'_>) -> String {
        let mut elements = Vec::new();
        match (&self.span, self.included()) {
            (Some(directive), Some(included)) => elements.extend([
                excerpt(included, AnnotationKind::Primary, None),
                excerpt(directive, AnnotationKind::Context, Some("included here")),
            ]),
            (Some(span), None) => elements.push(excerpt(span, AnnotationKind::Primary, None)),
            (None, _) => elements.push(
                Origin::path(&self.file)
                    .line(self.line)
                    .char_column(1)
                    .into(),
            ),
        }
        // A panic's message may have many lines.
        let (title, rest) = self.cause.split_once('\n').unwrap_or((&self.cause, ""));
        let notes = self.notes.iter().map(String::as_str);
        for note in [rest].into_iter().chain(notes).filter(|it| !it.is_empty()) {
            elements.push(Level::NOTE.message(note).into());
        }
        let mend = self.replacement.as_ref().map(|it| {
            let command = it.mend.command();
            format!("`{command}` writes {}", it.text)
        });
        for hint in self.hints.iter().cloned().chain(mend) {
            elements.push(Level::HELP.message(hint).into());
        }
        Renderer::styled().render(&[level.primary_title(title).elements(elements)])
    }

    /// Whether the cause is an error that rustc has drawn, at this very place.
    fn is_the_compilers(&self) -> bool {
        let (file, line) = match self.included() {
            Some(span) => (&span.file.name, span.line()),
            None => (&self.file, self.line),
        };
        self.cause.starts_with("error") && self.cause.contains(&format!("--> {file}:{line}:"))
    }
}

/// The lines of a span, with a mark under it.
fn excerpt<'a>(span: &'a Span, kind: AnnotationKind, label: Option<&'a str>) -> Element<'a> {
    let lines = span.whole_lines();
    if lines.len() > LONGEST_SHOWN {
        let (line, column) = span.file.position(span.bytes.start);
        return Origin::path(&span.file.name)
            .line(line)
            .char_column(column)
            .into();
    }
    let within = span.bytes.start - lines.start..span.bytes.end - lines.start;
    Snippet::source(&span.file.text[lines])
        .path(&span.file.name)
        .line_start(span.line())
        .annotation(kind.span(within).label(label))
        .into()
}
