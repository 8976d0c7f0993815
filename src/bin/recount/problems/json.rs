//! A problem as `--json` gives it.

use anstream::adapter::strip_str;
use serde_json::{Value, json};

use super::{Problem, Severity, Span};

impl Problem {
    pub(crate) fn json(&self) -> Value {
        let replacement = self.replacement.as_ref().map(|it| {
            json!({
                "span": it.span.json(),
                "text": it.text,
                "command": it.mend.command(),
            })
        });
        json!({
            "severity": if self.severity == Severity::Error { "error" } else { "warning" },
            "file": self.file,
            "line": self.line,
            "span": self.span.as_ref().map(Span::json),
            "cause": self.cause,
            "notes": self.notes,
            "hints": self.hints,
            "replacement": replacement,
            "summary": self.to_string(),
            "rendered": strip_str(&self.draw()).to_string(),
        })
    }
}

impl Span {
    fn json(&self) -> Value {
        let (line, column) = self.file.position(self.bytes.start);
        let (end_line, end_column) = self.file.position(self.bytes.end);
        json!({
            "file": self.file.name,
            "line": line,
            "column": column,
            "end_line": end_line,
            "end_column": end_column,
        })
    }
}
