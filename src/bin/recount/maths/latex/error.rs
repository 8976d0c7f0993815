//! Why some LaTeX is not understood, and where.

use super::LatexSpan;

#[derive(Clone, Debug, thiserror::Error)]
#[error("{kind}")]
pub(crate) struct SyntaxError {
    pub kind: ErrorKind,
    pub span: LatexSpan,
}

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum ErrorKind {
    #[error("a formula may have at most {bytes} bytes, and use {macros} macros")]
    TooLong { bytes: usize, macros: usize },
    #[error("the formula is nested more than {0} deep")]
    TooDeep(usize),
    #[error(r"`%` starts a comment in LaTeX: a percent sign is `\%`")]
    BarePercent,
    #[error(r"`\\` cannot break a line within a group")]
    BreakInGroup,
    #[error("a `$` in a text is never closed")]
    OpenDollar,
    #[error(r"a tie cannot hold another, or `\unchecked`")]
    WithinTie,
    /// How the command is meant to be written.
    #[error("write {0}")]
    Usage(String),
    #[error("`{0}` lacks an argument")]
    NoArgument(String),
    #[error("a number or a letter is missing")]
    NoOperand,
    #[error("`{0}` is missing")]
    Unclosed(&'static str),
    #[error("`{0}` is out of place")]
    OutOfPlace(String),
    #[error("cannot evaluate `{0}`")]
    Unknown(String),
    #[error("cannot evaluate `{0}` to this infinite limit")]
    Infinite(String),
    #[error("cannot evaluate the word `{0}`")]
    Word(String),
    #[error("`{0}` is within brackets or an argument, where no relation is checked")]
    InnerRelation(String),
    #[error("{0}")]
    Number(String),
    /// What has two usual readings, and how to say which is meant.
    #[error("{0} is ambiguous: {1}")]
    Ambiguous(&'static str, &'static str),
}

impl ErrorKind {
    pub(super) fn at(self, span: LatexSpan) -> SyntaxError {
        SyntaxError { kind: self, span }
    }

    pub(super) fn usage(how: &str) -> Self {
        Self::Usage(how.to_owned())
    }
}
