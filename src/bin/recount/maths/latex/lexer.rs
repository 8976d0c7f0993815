//! Cuts expanded LaTeX into tokens. What only says how to set the formula gives none, and what is
//! not known gives [`Kind::Unknown`].

use super::tex::{argument, closes, environment, first, is_text, opens};
use super::token::{Bracket, Command, Environment, Group, Kind, Sign, Token};
use super::traced::Traced;
use super::vocabulary;

pub(super) fn tokens(latex: &Traced) -> Vec<Token> {
    let mut lexer = Lexer {
        latex,
        rest: latex.text.trim_start(),
        tokens: Vec::new(),
        open: Vec::new(),
        brackets: 0,
        arguments_due: 0,
    };
    while !lexer.rest.is_empty() {
        lexer.step();
        lexer.rest = lexer.rest.trim_start();
    }
    let mut tokens = lexer.tokens;
    for at in 0..tokens.len() {
        if tokens[at].kind == Kind::Point && ends_a_sentence(&tokens[at + 1..]) {
            tokens[at].kind = Kind::Stop;
        }
    }
    tokens
}

struct Lexer<'a> {
    latex: &'a Traced,
    rest: &'a str,
    tokens: Vec<Token>,
    open: Vec<OpenGroup>,
    /// How many brackets are open.
    brackets: usize,
    /// How many arguments the last command still awaits.
    arguments_due: usize,
}

struct OpenGroup {
    token: usize,
    /// How many arguments are due once it closes.
    arguments_due: usize,
}

impl<'a> Lexer<'a> {
    fn position(&self) -> usize {
        self.latex.text.len() - self.rest.len()
    }

    fn lexeme(&mut self) -> &'a str {
        let lexeme;
        (lexeme, self.rest) = first(self.rest.trim_start());
        lexeme
    }

    fn argument(&mut self) -> &'a str {
        argument(&mut self.rest).unwrap_or_default()
    }

    fn step(&mut self) {
        let start = self.position();
        let lexeme = self.lexeme();
        if self.skip_setting(lexeme) {
            return;
        }
        let (kind, text) = self.read(lexeme, start);
        let place = start..self.position();
        let mut token = Token {
            kind,
            text,
            source: self.latex.source(place.clone()),
            place,
            partner: None,
            is_argument: self.arguments_due > 0,
        };
        self.arguments_due = self.arguments_due.saturating_sub(1);

        if opens(lexeme) || matches!(kind, Kind::Enter(_)) {
            self.open.push(OpenGroup {
                token: self.tokens.len(),
                arguments_due: std::mem::take(&mut self.arguments_due),
            });
        } else if closes(lexeme)
            && let Some(group) = self.open.pop()
        {
            let here = self.tokens.len();
            let opener = &mut self.tokens[group.token];
            opener.partner = Some(here);
            token.partner = Some(group.token);
            token.is_argument = opener.is_argument;
            self.arguments_due = group.arguments_due;
        }
        match kind {
            Kind::Open(_) => self.brackets += 1,
            Kind::Close(_) => self.brackets = self.brackets.saturating_sub(1),
            _ => {}
        }
        self.arguments_due += self.arguments_of(&token);
        self.tokens.push(token);
    }

    /// How many arguments follow a token. An unknown command is taken to have those in braces.
    fn arguments_of(&self, token: &Token) -> usize {
        let is_braced = self.rest.trim_start().starts_with('{');
        match token.kind {
            Kind::Command(Command::Frac | Command::Binom) => 2,
            Kind::Command(Command::Sqrt) => usize::from(!self.rest.trim_start().starts_with('[')),
            Kind::Close(Bracket::Square) if self.closes_a_degree() => 1,
            Kind::Command(Command::Accent) | Kind::Caret | Kind::Underscore | Kind::Modulus => 1,
            Kind::Unknown => usize::from(is_braced),
            _ => 0,
        }
    }

    /// Whether a `]` here is that of `\sqrt[3]`.
    fn closes_a_degree(&self) -> bool {
        let is_square = |token: &Token| {
            matches!(
                token.kind,
                Kind::Open(Bracket::Square) | Kind::Close(Bracket::Square)
            )
        };
        let opener = self.tokens.iter().rposition(is_square);
        let before = opener.and_then(|at| self.tokens[..at].last());
        before.is_some_and(|token| token.kind == Kind::Command(Command::Sqrt))
    }

    /// Takes a command that only says how to set the formula, with all that belongs to it.
    fn skip_setting(&mut self, command: &str) -> bool {
        match command {
            r"\!" | r"\displaystyle" | r"\textstyle" | r"\scriptstyle" => {}
            r"\limits" | r"\nolimits" | r"\nonumber" | r"\notag" | r"\hline" => {}
            r"\bf" | r"\rm" | r"\it" => {}
            r"\label" | r"\tag" | r"\eqno" | r"\color" | r"\hspace" | r"\mspace" | r"\phantom"
            | r"\hphantom" | r"\vphantom" => {
                let option = self.rest.strip_prefix('[');
                if let Some((_, after)) = option.and_then(|option| option.split_once(']')) {
                    self.rest = after;
                }
                self.argument();
            }
            r"\kern" | r"\mkern" | r"\hskip" | r"\mskip" => {
                let is_length = |c: char| c.is_ascii_digit() || " .-".contains(c);
                let unit = self.rest.trim_start_matches(is_length);
                self.rest = unit.get(2..).unwrap_or(unit);
            }
            r"\mathrm" if self.rest.trim_start().starts_with('d') => return false,
            _ if is_style(command) && !self.rest.trim_start().starts_with('{') => {}
            _ => return false,
        }
        true
    }

    /// The kind and the text of the token that starts with this lexeme.
    fn read(&mut self, lexeme: &'a str, start: usize) -> (Kind, String) {
        let kind = match lexeme {
            _ if let Some(name) = environment(lexeme) => self.environment(lexeme, name),
            _ if let Some(words) = self.words(lexeme) => return words,
            "{" => Kind::Enter(Group::Plain),
            "}" => self.leave(),
            r"\tie" => {
                let name = self.argument().trim();
                return (self.enter(Group::Tie), name.into());
            }
            r"\unchecked" => self.enter(Group::Unchecked),
            r"\boxed" | r"\underline" | r"\overbrace" | r"\underbrace" => self.enter(Group::Box),
            _ if is_style(lexeme) => self.enter(Group::Plain),
            _ if is_size(lexeme) => return self.sized(lexeme),
            "^" | "_" if self.follows_a_brace() => Kind::Unknown,
            "^" if let Some(raised) = self.raised() => return raised,
            "." if let Some(rest) = self.rest.strip_prefix("..") => {
                self.rest = rest;
                return (Kind::Dots, "…".into());
            }
            "," if marks_thousands(&self.latex.text[..start], self.rest) => match self.brackets {
                0 => Kind::Thousands,
                _ => Kind::DoubtfulComma,
            },
            _ if let Some(sign) = self.compound_sign(lexeme) => {
                let spelling = &self.latex.text[start..self.position()];
                return (Kind::Relation(sign), spelling.into());
            }
            _ => vocabulary::kind(lexeme),
        };
        let text = vocabulary::letter(lexeme).unwrap_or(lexeme);
        (kind, text.into())
    }

    fn environment(&mut self, lexeme: &str, name: &str) -> Kind {
        if closes(lexeme) {
            return match self.opener().map(|token| token.kind) {
                Some(Kind::Begin(environment)) => Kind::End(environment),
                _ => Kind::Unknown,
            };
        }
        if name.ends_with("array") {
            self.argument();
        }
        let is_inner = |token: &Token| token.is_seen() || token.kind == Kind::Enter(Group::Tie);
        Kind::Begin(match name {
            "aligned" | "align" | "gathered" | "gather" => Environment::Lines,
            "equation" | "multline" | "split" => Environment::Lines,
            "array" if !self.tokens.iter().any(is_inner) => Environment::Array,
            "cases" | "dcases" => Environment::Cases,
            _ => Environment::Matrix,
        })
    }

    /// Takes the argument of a command that sets words, as `\text{if}` and `\mathrm{kg}` do.
    fn words(&mut self, command: &str) -> Option<(Kind, String)> {
        let mut rest = self.rest;
        let is_upright = matches!(command, r"\mathrm" | r"\mathit" | r"\mathsf");
        if !is_text(command) && !is_upright && command != r"\operatorname" {
            return None;
        }
        let words = argument(&mut rest).unwrap_or_default();
        let is_word = words.trim().starts_with(char::is_alphabetic)
            && !words.contains(['\\', '=', '<', '>', '.']);
        let kind = match words {
            "d" => Kind::UprightD,
            "e" if is_upright => Kind::Letter,
            _ if is_upright && !is_word => return None,
            _ if words.trim().is_empty() => Kind::Gap,
            _ if is_text(command) => Kind::Text,
            _ if !is_upright && let Some(function) = vocabulary::function(words.trim()) => {
                Kind::Command(function)
            }
            _ => Kind::Word,
        };
        self.rest = rest;
        Some((kind, words.into()))
    }

    fn opener(&self) -> Option<&Token> {
        self.open.last().map(|group| &self.tokens[group.token])
    }

    fn enter(&mut self, group: Group) -> Kind {
        match self.rest.trim_start().strip_prefix('{') {
            Some(contents) => self.rest = contents,
            None => return Kind::Unknown,
        }
        Kind::Enter(group)
    }

    /// The `}` of an `\overbrace` takes its label along, if that is only words.
    fn leave(&mut self) -> Kind {
        let Some(opener) = self.opener() else {
            return Kind::Unknown;
        };
        let Kind::Enter(group) = opener.kind else {
            return Kind::Unknown;
        };
        if is_brace(opener)
            && let Some(mut rest) = self.rest.trim_start().strip_prefix(['^', '_'])
            && argument(&mut rest).is_some_and(is_only_words)
        {
            self.rest = rest;
        }
        Kind::Leave(group)
    }

    /// Whether a script here is the label of an `\overbrace`, and so no power.
    fn follows_a_brace(&self) -> bool {
        let opener = self.tokens.last().and_then(|token| token.partner);
        opener.is_some_and(|at| is_brace(&self.tokens[at]))
    }

    /// Takes the bracket that follows a command such as `\left`.
    fn sized(&mut self, size: &str) -> (Kind, String) {
        let bracket = self.lexeme();
        let kind = match (size, vocabulary::kind(bracket)) {
            (r"\left", Kind::Bar) => Kind::Open(Bracket::Absolute),
            (r"\right", Kind::Bar) => Kind::Close(Bracket::Absolute),
            (_, Kind::Point) => Kind::Gap,
            (_, kind @ (Kind::Open(_) | Kind::Close(_) | Kind::Bar | Kind::Slash)) => kind,
            _ => Kind::Unknown,
        };
        (kind, bracket.into())
    }

    /// Takes the `\prime` or the `\circ` that follows `^`.
    fn raised(&mut self) -> Option<(Kind, String)> {
        let mut rest = self.rest;
        let script = argument(&mut rest)?.replace(' ', "");
        let primes = script.replace(r"\prime", "'");
        let raised = match &*script {
            r"\circ" => (Kind::Degree, "°".into()),
            _ if primes != script && primes.chars().all(|c| c == '\'') => (Kind::Primes, primes),
            _ => return None,
        };
        self.rest = rest;
        Some(raised)
    }

    /// Takes a relation of several lexemes, such as `\not=` or `\overset{?}{=}`.
    fn compound_sign(&mut self, lexeme: &str) -> Option<Sign> {
        let mut rest = self.rest;
        match lexeme {
            r"\not" | ":" | r"\mathrel" | r"\mathbin" => {}
            // A note with a number to be tied is left to be read.
            r"\overset" | r"\underset" | r"\stackrel" => {
                let note = argument(&mut rest)?;
                if note.contains(['.', '%']) || note.contains(r"\tie") {
                    return None;
                }
            }
            _ => return None,
        }
        let sign = vocabulary::sign(argument(&mut rest)?.trim())?;
        self.rest = rest;
        Some(match (lexeme, sign) {
            (r"\mathrel" | r"\mathbin", sign) => sign,
            (r"\not", Sign::Equal) => Sign::Unequal,
            (r"\not", Sign::Congruent) => Sign::Incongruent,
            // A note over the sign may change its meaning.
            _ => Sign::Other,
        })
    }
}

/// Whether a command changes only how its argument looks.
fn is_style(command: &str) -> bool {
    matches!(
        command,
        r"\mathbf" | r"\boldsymbol" | r"\bm" | r"\mathrm" | r"\mathit" | r"\mathsf" | r"\mathtt"
    )
}

/// Whether a command gives the size of the bracket that follows.
fn is_size(command: &str) -> bool {
    let size = command.trim_end_matches(['l', 'r']);
    matches!(command, r"\left" | r"\right" | r"\middle")
        || matches!(size, r"\big" | r"\Big" | r"\bigg" | r"\Bigg")
}

fn is_brace(token: &Token) -> bool {
    matches!(&*token.text, r"\overbrace" | r"\underbrace")
}

/// Whether some LaTeX is one text of words, and not a number or a relation.
fn is_only_words(latex: &str) -> bool {
    let (command, mut rest) = first(latex.trim());
    let words = argument(&mut rest).filter(|_| is_text(command) && rest.is_empty());
    words.is_some_and(|words| words.contains(char::is_alphabetic) && !words.contains('='))
}

/// Whether a bare comma stands within a number, as in `12,000`.
fn marks_thousands(before: &str, after: &str) -> bool {
    let digits = after.bytes().take_while(u8::is_ascii_digit).count();
    let before = before.trim_end_matches('}');
    digits == 3 && before.ends_with(|c: char| c.is_ascii_digit())
}

/// Whether a point before these tokens is a full stop.
fn ends_a_sentence(after: &[Token]) -> bool {
    use Kind::{Ampersand, End, Enter, Gap, Leave, NewRow, Quad, Text};
    let mut kinds = after.iter().map(|token| token.kind);
    let next = kinds.find(|kind| !matches!(kind, Gap | Enter(_) | Leave(_)));
    matches!(next, None | Some(Quad | Ampersand | NewRow | End(_) | Text))
}
