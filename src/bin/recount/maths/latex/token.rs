//! The tokens of a formula, with one kind for each meaning.

use std::cmp::Ordering;
use std::ops::Range;

use super::LatexSpan;
use super::tree::{Function, Operation};

#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub kind: Kind,
    /// A letter or a digit itself, the words of a text, the name of a tie, or else its spelling.
    pub text: String,
    /// Where it stands in the expanded LaTeX.
    pub place: Range<usize>,
    pub source: LatexSpan,
    /// The index of the other end, for a group, an environment, or a `\left` or `\right`.
    pub partner: Option<usize>,
    /// Whether it is a command's argument, as the `2` of `x^2` is, or the edge of one.
    pub is_argument: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    /// `7`, and `½` too
    Digit,
    /// The `.` of `0.5`
    Point,
    /// The comma of `1{,}000` or `1,000`
    Thousands,
    /// The comma of `f(1,500)`, which may be either kind
    DoubtfulComma,
    /// `x`, `\alpha`
    Letter,
    /// `\mathrm{d}`
    UprightD,
    /// `\text{for }`
    Text,
    /// `\operatorname{Var}`, `\mathrm{kg}`, `\Pr`
    Word,
    /// `+`
    Plus,
    /// `-`
    Minus,
    /// `\pm`
    PlusOrMinus,
    /// `\cdot`, `\times`
    Times,
    /// `/`, `\div`
    Slash,
    /// `\bmod`
    Remainder,
    /// `\pmod`
    Modulus,
    /// `^`
    Caret,
    /// `_`
    Underscore,
    /// `'`, `^\prime`
    Primes,
    /// `!`
    Bang,
    /// `\%`
    Percent,
    /// `^\circ`
    Degree,
    /// `\$`, `£`
    Currency,
    /// `\ldots`, `\cdots`
    Dots,
    /// `\vdots`
    DotsDown,
    /// `,`
    Comma,
    /// `;`, `\land`, and a full stop
    Stop,
    /// `\implies`, `\iff`
    Implication,
    /// `=`, `\le`, `\to`
    Relation(Sign),
    /// `(`, `\lfloor`
    Open(Bracket),
    /// `)`, `\rfloor`
    Close(Bracket),
    /// `|`, which may open or close
    Bar,
    /// `\frac`, `\sum`, `\sin`
    Command(Command),
    /// `{`, `\boxed{`, `\tie{name}{`
    Enter(Group),
    /// The `}` of any of those
    Leave(Group),
    /// `\begin{aligned}`
    Begin(Environment),
    /// `\end{aligned}`
    End(Environment),
    /// `\,`, `\right.`
    Gap,
    /// `\quad`
    Quad,
    /// `&`
    Ampersand,
    /// `\\`
    NewRow,
    /// `\sinh`, and all else that has no meaning here
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Sign {
    Equal,
    About,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Congruent,
    Incongruent,
    /// One that cannot be tested, such as `\to` or `\mid`.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Bracket {
    Round,
    Square,
    Curly,
    Angle,
    Floor,
    Ceiling,
    Absolute,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Command {
    Frac,
    Binom,
    Sqrt,
    /// `√`, which has no bar
    Radical,
    Sum,
    Product,
    Integral,
    Partial,
    Infinity,
    /// `\log`, which may have a base
    Log,
    /// `\sin`
    Function(Function),
    /// `\csc`, which is one over this function
    Reciprocal(Function),
    /// `\max`, which folds a list with this operation
    Fold(Operation),
    /// `\hat`, `\mathbb`, which make another symbol of a letter
    Accent,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Group {
    /// `{…}`, `\mathbf{…}`
    Plain,
    /// `\boxed{…}`, `\overbrace{…}`, which a reader may take for brackets
    Box,
    Tie,
    Unchecked,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Environment {
    /// `aligned`, `gather`: rows of statements, in which every second `&` parts two columns
    Lines,
    /// An `array` that is the whole formula: the same, but every `&` does
    Array,
    Cases,
    /// Any other, which has no value
    Matrix,
}

impl Token {
    /// Whether it draws something, and is not just space or style.
    pub(crate) fn is_seen(&self) -> bool {
        match self.kind {
            Kind::Begin(environment) | Kind::End(environment) => {
                matches!(environment, Environment::Cases | Environment::Matrix)
            }
            Kind::Enter(_) | Kind::Leave(_) => false,
            Kind::Gap | Kind::Quad | Kind::Ampersand | Kind::NewRow => false,
            _ => true,
        }
    }
}

impl Kind {
    pub(crate) fn is_relation(self) -> bool {
        matches!(self, Self::Relation(_))
    }

    /// Whether it stands between two operands.
    pub(crate) fn is_operator(self) -> bool {
        use Kind::{Minus, Modulus, Plus, PlusOrMinus, Remainder, Slash, Times};
        matches!(
            self,
            Plus | Minus | PlusOrMinus | Times | Slash | Remainder | Modulus
        )
    }

    pub(crate) fn is_script(self) -> bool {
        matches!(self, Self::Caret | Self::Underscore)
    }

    /// Whether it is a part of a number's digits.
    pub(crate) fn is_numeric(self) -> bool {
        matches!(self, Self::Digit | Self::Point | Self::Thousands)
    }

    pub(crate) fn is_words(self) -> bool {
        matches!(self, Self::Text | Self::Word)
    }
}

impl Sign {
    pub(crate) fn symbol(self) -> &'static str {
        match self {
            Self::Equal => "=",
            Self::About => "≈",
            Self::Unequal => "≠",
            Self::Less => "<",
            Self::AtMost => "≤",
            Self::Greater => ">",
            Self::AtLeast => "≥",
            Self::Congruent => "≡",
            Self::Incongruent => "≢",
            Self::Other => "?",
        }
    }

    /// Whether it holds if the left side stands so to the right.
    pub(crate) fn allows(self, order: Ordering) -> bool {
        match self {
            Self::Equal | Self::About | Self::Congruent => order.is_eq(),
            Self::Unequal | Self::Incongruent => order.is_ne(),
            Self::Less => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::Greater => order.is_gt(),
            Self::AtLeast => order.is_ge(),
            Self::Other => false,
        }
    }

    pub(crate) fn is_equality(self) -> bool {
        matches!(self, Self::Equal | Self::About)
    }

    pub(crate) fn is_congruence(self) -> bool {
        matches!(self, Self::Congruent | Self::Incongruent)
    }
}

impl Bracket {
    pub(super) fn closer(self) -> &'static str {
        match self {
            Self::Round => ")",
            Self::Square => "]",
            Self::Curly => r"\}",
            Self::Angle => r"\rangle",
            Self::Floor => r"\rfloor",
            Self::Ceiling => r"\rceil",
            Self::Absolute => r"\rvert",
        }
    }
}
