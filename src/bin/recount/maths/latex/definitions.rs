//! The macros that a chapter defines.

use std::collections::HashMap;

use super::error::ErrorKind;
use super::tex::{argument, first};

/// The most bytes in a formula, with its macros expanded.
pub(super) const LONGEST: usize = 20_000;

/// Commands that `math-core` lacks: a name, a number of arguments and a body.
const BUILT_IN: [(&str, usize, &str); 5] = [
    (r"\mbox", 1, r"\text{#1}"),
    (r"\hbox", 1, r"\text{#1}"),
    // `typeset` finds this colour, and takes the brackets off.
    (r"\ref", 1, r"{\color[RGB]{1,2,4}\eqref{#1}}"),
    (r"\substack", 1, r"\begin{subarray}{c}#1\end{subarray}"),
    (r"\textcolor", 2, r"{\color{#1}#2}"),
];

/// The macros that a chapter has defined so far.
#[derive(Clone)]
pub(crate) struct Macros(HashMap<String, Macro>);

#[derive(Clone)]
pub(super) struct Macro {
    arguments: usize,
    body: String,
}

impl Default for Macros {
    fn default() -> Self {
        let entries = BUILT_IN.map(|(name, arguments, body)| {
            let body = body.to_owned();
            (name.to_owned(), Macro { arguments, body })
        });
        Self(entries.into())
    }
}

pub(super) fn is_definer(command: &str) -> bool {
    matches!(
        command,
        r"\newcommand"
            | r"\renewcommand"
            | r"\providecommand"
            | r"\DeclareMathOperator"
            | r"\def"
            | r"\gdef"
    )
}

impl Macros {
    pub(super) fn get(&self, name: &str) -> Option<&Macro> {
        self.0.get(name)
    }

    /// Takes the definition that follows a command such as `\newcommand`.
    pub(super) fn define(&mut self, definer: &str, rest: &mut &str) -> Result<(), ErrorKind> {
        let is_plain_tex = definer.ends_with("def");
        let usage = || {
            let form = if is_plain_tex {
                r"\name#1#2{body}"
            } else {
                r"{\name}[2]{body}"
            };
            ErrorKind::Usage(format!("`{definer}` as {definer}{form}, with no tie in it"))
        };
        *rest = rest.trim_start_matches('*');
        let name = argument(rest).map(str::trim).ok_or_else(usage)?;
        let arguments = if is_plain_tex {
            take_parameters(rest)
        } else {
            take_count(rest)
        };
        let arguments = arguments.ok_or_else(usage)?;
        let mut body = argument(rest).ok_or_else(usage)?.replace('\n', " ");
        let is_command = name.starts_with('\\') && first(name).0 == name;
        let is_ours = matches!(name, r"\tie" | r"\unchecked");
        if !is_command || is_ours || body == "[" || body.contains(r"\tie") {
            return Err(usage());
        }
        if definer == r"\DeclareMathOperator" {
            body = format!(r"\operatorname{{{body}}}");
        }
        self.0.insert(name.into(), Macro { arguments, body });
        Ok(())
    }
}

/// Takes the `[2]` of `\newcommand`, if there is one.
fn take_count(rest: &mut &str) -> Option<usize> {
    let Some(count) = rest.trim_start().strip_prefix('[') else {
        return Some(0);
    };
    let (count, after) = count.split_once(']')?;
    *rest = after;
    count.parse().ok().filter(|count| *count <= 9)
}

/// Takes the `#1#2` of `\def`, which the body must follow.
fn take_parameters(rest: &mut &str) -> Option<usize> {
    let mut count = 0;
    while let Some(after) = rest.trim_start().strip_prefix(&format!("#{}", count + 1)) {
        *rest = after;
        count += 1;
    }
    rest.trim_start().starts_with('{').then_some(count)
}

impl Macro {
    /// The body, with the arguments that start `rest` in their places.
    pub(super) fn substitute(&self, rest: &mut &str) -> Option<String> {
        let arguments: Option<Vec<_>> = (0..self.arguments).map(|_| argument(rest)).collect();
        let arguments = arguments?;
        let mut pieces = self.body.split('#');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (digit, after) = first(piece);
            let index = digit.parse().ok().and_then(|n: usize| n.checked_sub(1));
            match index.and_then(|index| arguments.get(index)) {
                // The caller refuses a formula that has grown so long.
                Some(_) if text.len() > LONGEST => break,
                Some(given) => text += &format!("{}{given}{}{after}", gap(&text), gap(given)),
                None => text += &format!("#{piece}"),
            }
        }
        Some(text)
    }
}

/// A space, if one is needed to keep a command from running into the letters that follow.
pub(super) fn gap(before: &str) -> &'static str {
    let stem = before.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    if stem.len() < before.len() && stem.ends_with('\\') {
        " "
    } else {
        ""
    }
}
