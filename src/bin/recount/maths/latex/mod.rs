//! LaTeX goes in, and statements or an error come out. Nothing here knows the value of anything.
//!
//! | Step | Modules |
//! |---|---|
//! | Macros are expanded, and each byte keeps its place in the source | `macros`, `definitions`, `traced`, `tex` |
//! | Text to tokens | `lexer`, `vocabulary`, `token` |
//! | Tokens to ties, statements and sides | `formula`, `layout`, `statements` |
//! | A side to a tree, or to a name | `parser`, `tree`, `name`, `digits` |
//! | Whether a tie or a box reads as one value | `apart` |

mod apart;
mod definitions;
mod digits;
mod error;
mod formula;
mod layout;
mod lexer;
mod macros;
mod name;
mod parser;
mod statements;
mod tex;
mod token;
mod traced;
mod tree;
mod vocabulary;

pub(crate) use definitions::Macros;
pub(super) use digits::{Digits, scientific};
pub(crate) use error::SyntaxError;
pub(crate) use formula::Formula;
pub(super) use name::Head;
pub(super) use parser::{LetterRole, Parsed, parse, spelling};
pub(super) use statements::{Lead, Statement};
pub(super) use token::{Command, Group, Kind, Sign, Token};
pub(super) use tree::{Call, Case, Function, Operation, Operator, Over, Tree};

/// Where something stands in a formula as its author wrote it, in bytes.
pub(crate) type LatexSpan = std::ops::Range<usize>;
