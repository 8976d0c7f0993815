//! The meaning of each command and character that needs no argument to be known.

use super::token::{Bracket, Command, Kind, Sign};
use super::tree::{Function, Operation};

/// Each command that is a letter, and each variant of a letter, before that letter.
const LETTERS: &str = r"
    \alpha α  \beta β  \gamma γ  \delta δ  \epsilon ε  \varepsilon ε  ϵ ε  \zeta ζ  \eta η
    \theta θ  \vartheta θ  \iota ι  \kappa κ  \lambda λ  \mu μ  \nu ν  \xi ξ  \pi π  \rho ρ
    \sigma σ  \tau τ  \upsilon υ  \phi φ  \varphi φ  ϕ φ  \chi χ  \psi ψ  \omega ω
    \Gamma Γ  \Delta Δ  \Theta Θ  \Lambda Λ  \Xi Ξ  \Pi Π  \Sigma Σ  \Upsilon Υ  \Phi Φ  \Psi Ψ
    \Omega Ω  \ell ℓ";

/// What TeX sets as a relation, and we cannot test.
const OTHER_RELATIONS: &str = r"
    : \coloneqq \eqqcolon \triangleq \doteq \sim \simeq \cong \approxeq \asymp \propto \ll \gg
    \lesssim \gtrsim \lessapprox \gtrapprox \nless \ngtr \nleq \ngeq \nsim \ncong \lneq \gneq
    \prec \preceq \succ \succeq \mid \nmid \parallel \perp \vdash \models \in \notin \ni
    \subset \subseteq \subsetneq \supset \supseteq \to \gets \rightarrow \leftarrow
    \longrightarrow \longleftarrow \leftrightarrow \mapsto \uparrow \downarrow \nearrow \searrow
    → ← ↦ ∼ ≃ ≅ ∝ ≪ ≫ ∣ ∈ ∉ ⊂ ⊆ ≔";

/// The letter that a lexeme stands for, if it is one.
pub(super) fn letter(lexeme: &str) -> Option<&str> {
    if !lexeme.is_ascii() || lexeme.starts_with('\\') {
        let mut words = LETTERS.split_whitespace();
        while let (Some(spelling), Some(letter)) = (words.next(), words.next()) {
            if spelling == lexeme {
                return Some(letter);
            }
        }
    }
    lexeme.starts_with(char::is_alphabetic).then_some(lexeme)
}

pub(super) fn kind(lexeme: &str) -> Kind {
    match lexeme {
        _ if lexeme.starts_with(char::is_numeric) => Kind::Digit,
        "." => Kind::Point,
        "{,}" => Kind::Thousands,
        "+" => Kind::Plus,
        "-" | "−" | "–" => Kind::Minus,
        r"\pm" | r"\mp" | "±" | "∓" => Kind::PlusOrMinus,
        r"\cdot" | r"\times" | "×" | "·" | "⋅" => Kind::Times,
        r"\div" | "/" | "÷" => Kind::Slash,
        r"\bmod" => Kind::Remainder,
        r"\pmod" | r"\mod" => Kind::Modulus,
        "^" => Kind::Caret,
        "_" => Kind::Underscore,
        "'" => Kind::Primes,
        "!" => Kind::Bang,
        r"\%" => Kind::Percent,
        r"\degree" | "°" => Kind::Degree,
        r"\$" | r"\pounds" | r"\euro" | r"\yen" | "£" | "€" | "¥" => Kind::Currency,
        r"\dots" | r"\ldots" | r"\cdots" | "…" | "⋯" => Kind::Dots,
        r"\vdots" | "⋮" => Kind::DotsDown,
        "," => Kind::Comma,
        ";" | r"\land" | r"\wedge" => Kind::Stop,
        r"\implies" | r"\impliedby" | r"\iff" | r"\therefore" | r"\because" => Kind::Implication,
        r"\Rightarrow" | r"\Leftarrow" | r"\Leftrightarrow" => Kind::Implication,
        r"\Longrightarrow" | r"\Longleftarrow" | r"\Longleftrightarrow" => Kind::Implication,
        r"\lor" | r"\vee" | "⇒" | "⇐" | "⇔" | "⟹" | "⟺" => Kind::Implication,
        "|" | r"\vert" => Kind::Bar,
        r"\Pr" => Kind::Word,
        r"\," | r"\;" | r"\:" | r"\>" | r"\enspace" | r"\thinspace" | "~" => Kind::Gap,
        _ if lexeme.trim_end() == r"\" => Kind::Gap,
        r"\quad" | r"\qquad" => Kind::Quad,
        "&" => Kind::Ampersand,
        r"\\" => Kind::NewRow,
        _ if let Some(bracket) = bracket(lexeme) => bracket,
        _ if let Some(command) = command(lexeme) => Kind::Command(command),
        _ if letter(lexeme).is_some() => Kind::Letter,
        _ if let Some(sign) = sign(lexeme) => Kind::Relation(sign),
        _ => Kind::Unknown,
    }
}

fn bracket(lexeme: &str) -> Option<Kind> {
    Some(match lexeme {
        "(" => Kind::Open(Bracket::Round),
        ")" => Kind::Close(Bracket::Round),
        "[" | r"\lbrack" => Kind::Open(Bracket::Square),
        "]" | r"\rbrack" => Kind::Close(Bracket::Square),
        r"\{" | r"\lbrace" => Kind::Open(Bracket::Curly),
        r"\}" | r"\rbrace" => Kind::Close(Bracket::Curly),
        r"\langle" | "⟨" => Kind::Open(Bracket::Angle),
        r"\rangle" | "⟩" => Kind::Close(Bracket::Angle),
        r"\lfloor" | "⌊" => Kind::Open(Bracket::Floor),
        r"\rfloor" | "⌋" => Kind::Close(Bracket::Floor),
        r"\lceil" | "⌈" => Kind::Open(Bracket::Ceiling),
        r"\rceil" | "⌉" => Kind::Close(Bracket::Ceiling),
        r"\lvert" => Kind::Open(Bracket::Absolute),
        r"\rvert" => Kind::Close(Bracket::Absolute),
        _ => return None,
    })
}

pub(super) fn sign(lexeme: &str) -> Option<Sign> {
    let mut others = OTHER_RELATIONS.split_whitespace();
    Some(match lexeme {
        "=" => Sign::Equal,
        r"\approx" | "≈" => Sign::About,
        r"\ne" | r"\neq" | "≠" => Sign::Unequal,
        r"\lt" | "<" => Sign::Less,
        r"\le" | r"\leq" | r"\leqslant" | r"\leqq" | "≤" | "⩽" => Sign::AtMost,
        r"\gt" | ">" => Sign::Greater,
        r"\ge" | r"\geq" | r"\geqslant" | r"\geqq" | "≥" | "⩾" => Sign::AtLeast,
        r"\equiv" | "≡" => Sign::Congruent,
        "≢" => Sign::Incongruent,
        _ if others.any(|other| other == lexeme) => Sign::Other,
        _ => return None,
    })
}

fn command(lexeme: &str) -> Option<Command> {
    Some(match lexeme {
        r"\frac" | r"\tfrac" | r"\dfrac" | r"\cfrac" => Command::Frac,
        r"\binom" | r"\tbinom" | r"\dbinom" => Command::Binom,
        r"\sqrt" => Command::Sqrt,
        "√" => Command::Radical,
        r"\sum" | "∑" => Command::Sum,
        r"\prod" | "∏" => Command::Product,
        r"\int" | "∫" => Command::Integral,
        r"\partial" | "∂" => Command::Partial,
        r"\infty" | "∞" => Command::Infinity,
        r"\hat" | r"\bar" | r"\tilde" | r"\vec" | r"\dot" | r"\ddot" => Command::Accent,
        r"\widehat" | r"\widetilde" | r"\overline" => Command::Accent,
        r"\mathbb" | r"\mathcal" | r"\mathfrak" | r"\mathscr" => Command::Accent,
        _ => return function(lexeme.strip_prefix('\\')?),
    })
}

/// The function of this name, as in `\sin` or `\operatorname{lcm}`.
pub(super) fn function(name: &str) -> Option<Command> {
    Some(match name {
        "log" => Command::Log,
        "ln" => Command::Function(Function::Ln),
        "exp" => Command::Function(Function::Exp),
        "sin" => Command::Function(Function::Sin),
        "cos" => Command::Function(Function::Cos),
        "tan" => Command::Function(Function::Tan),
        "arcsin" => Command::Function(Function::Arcsin),
        "arccos" => Command::Function(Function::Arccos),
        "arctan" => Command::Function(Function::Arctan),
        "csc" => Command::Reciprocal(Function::Sin),
        "sec" => Command::Reciprocal(Function::Cos),
        "cot" => Command::Reciprocal(Function::Tan),
        "min" => Command::Fold(Operation::Min),
        "max" => Command::Fold(Operation::Max),
        "gcd" => Command::Fold(Operation::Gcd),
        "lcm" => Command::Fold(Operation::Lcm),
        _ => return None,
    })
}
