//! The engine: small books, each with its expected outcome.

mod advice;
mod around;
mod cards;
mod cells;
mod claims;
mod drawing;
mod fences;
mod formulas;
mod includes;
mod markdown;
mod numbers;
mod problems;
mod ties;
mod typesetting;
mod update;

/// A cell of four lines, with the notebook in scope. Its code is on the third.
fn cell(code: &str) -> String {
    format!("```rust\nuse recount::{{exact::*, notebook::*}};\n{code}\n```\n")
}

/// A claim whose code follows its opening comment and one more line.
fn claim(label: &str, comment: &str, code: &str) -> String {
    let comment = comment.replace('\n', "\n// ");
    cell(code).replacen("rust\n", &format!("rust,{label}\n// {comment}\n"), 1)
}

/// Pieces of a chapter, and the problem that each should cause, on a line of its own from 1.
#[derive(Default)]
struct Chapter {
    text: String,
    problems: Vec<(usize, &'static str)>,
}

impl Chapter {
    fn sound(self, piece: &str) -> Self {
        let text = format!("{}{}\n\n", self.text, piece.trim_end());
        Self { text, ..self }
    }

    fn faulty(mut self, piece: &str, line: usize, cause: &'static str) -> Self {
        self.problems
            .push((self.text.lines().count() + line, cause));
        self.sound(piece)
    }

    /// Paragraphs of one line, each with its problem.
    fn each(self, faults: &[(&str, &'static str)]) -> Self {
        (faults.iter()).fold(self, |chapter, (piece, cause)| {
            chapter.faulty(piece, 1, cause)
        })
    }

    #[track_caller]
    fn fails(self) {
        crate::scratch::Scratch::strict(&self.text).fails(&self.problems);
    }
}

#[track_caller]
fn assert_has(page: &str, parts: &[&str]) {
    for part in parts {
        assert!(page.contains(part), "no `{part}` in\n{page}");
    }
}

/// What a reader sees of a page.
fn words(page: &str) -> String {
    let pieces = page
        .split('<')
        .filter(|piece| !piece.starts_with("span hidden"))
        .map(|piece| piece.split_once('>').unwrap_or_default().1);
    pieces.collect()
}
