//! LaTeX as TeX cuts it up: commands, characters and arguments.

/// The comma within a number.
pub(super) const THOUSANDS: &str = "{,}";

/// Whether a command sets its argument as words, as `\text` does.
pub(super) fn is_text(command: &str) -> bool {
    matches!(
        command,
        r"\text" | r"\textrm" | r"\textit" | r"\textbf" | r"\textsf" | r"\texttt" | r"\textnormal"
    )
}

/// The name in `\begin{name}` or `\end{name}`, without its star.
pub(super) fn environment(command: &str) -> Option<&str> {
    let name = command.strip_prefix(r"\begin{");
    let name = name.or(command.strip_prefix(r"\end{"))?;
    Some(name.trim_end_matches(['}', '*']))
}

/// Whether this starts a group, which `closes` ends.
pub(super) fn opens(lexeme: &str) -> bool {
    matches!(lexeme, "{" | r"\left") || lexeme.starts_with(r"\begin{")
}

pub(super) fn closes(lexeme: &str) -> bool {
    matches!(lexeme, "}" | r"\right") || lexeme.starts_with(r"\end{")
}

/// The first command or character of some text, and what follows it.
pub(super) fn first(text: &str) -> (&str, &str) {
    let character = |text: &str| text.chars().next().map_or(0, char::len_utf8);
    let length = match text.strip_prefix('\\') {
        _ if text.starts_with(THOUSANDS) => THOUSANDS.len(),
        Some(name) if name.starts_with("begin{") || name.starts_with("end{") => {
            text.find('}').map_or(text.len(), |brace| brace + 1)
        }
        Some(name) => match name.bytes().take_while(u8::is_ascii_alphabetic).count() {
            0 => 1 + character(name),
            letters => 1 + letters,
        },
        None => character(text),
    };
    text.split_at(length)
}

/// Takes a braced group or a single token, as TeX does, and gives it without its braces.
pub(super) fn argument<'a>(text: &mut &'a str) -> Option<&'a str> {
    let start = text.trim_start();
    let (mut rest, mut depth) = (start, 0);
    loop {
        let token;
        (token, rest) = first(rest);
        depth += i32::from(token == "{") - i32::from(token == "}");
        if token.is_empty() || depth < 0 {
            return None;
        }
        if depth == 0 {
            let taken = &start[..start.len() - rest.len()];
            *text = rest;
            return Some(if token == "}" {
                &taken[1..taken.len() - 1]
            } else {
                taken
            });
        }
    }
}
