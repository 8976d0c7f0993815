//! LaTeX to MathML.

use std::collections::HashSet;
use std::sync::LazyLock;
use std::{slice, thread};

use math_core::{LatexError, LatexToMathML, MathCoreConfig, MathDisplay};
use regex::Regex;

use crate::markup::{concat_map, escape_where};
use crate::quiet;

/// The most levels in a formula's MathML.
const DEEPEST: usize = 100;

/// The parser recurses at most once for each byte of a formula, and sets no limit of its own.
const STACK_PER_BYTE: usize = 16 << 10;
const LEAST_STACK: usize = 1 << 20;

const NO_ARGUMENT: &str = r"bad LaTeX: a `&` or a `\\` seems to stand where an argument is due";

/// Commands that `math-core` lacks. A box travels through it as a colour, which `FIXUPS` finds.
const MACROS: &[(&str, &str)] = &[
    ("boxed", r"{\color[RGB]{1,2,3}{\displaystyle#1}}"),
    ("eqno", r"\qquad#1"),
];

/// A mark travels as a colour too, whose last four digits are its number.
const MARKED: &str = r#"<mrow style="color:#02"#;

/// Markup that browsers draw wrongly, and what takes its place. `theme/maths.css` does the rest.
const FIXUPS: &[(&str, &str)] = &[
    (r#"style="color:#010203;""#, r#"class="boxed""#),
    // These accents have no width, and Chromium sets them over the letter before.
    (">\u{20d7}</mo>", r#" class="small-accent">→</mo>"#),
    (">\u{20db}</mo>", r#" class="small-accent">…</mo>"#),
    (">\u{20dc}</mo>", r#" class="small-accent">....</mo>"#),
];

/// What `\ref` gives, which is the number of `\eqref` in brackets.
static BARE_REFERENCE: LazyLock<Regex> = LazyLock::new(|| {
    let pattern =
        r#"<mrow style="color:#010204;">(?<link><mtext><a [^>]*>)\((?<number>[^<]*)\)</a>"#;
    Regex::new(pattern).expect("a valid pattern")
});

/// An `\hline` under an array is the top of one empty cell, which must span every column.
static LAST_RULE: LazyLock<Regex> = LazyLock::new(|| {
    let pattern =
        r#"<mtr><mtd style="(?<rule>border-top:[^;]*;)[^"]*">(?<end></mtd></mtr></mtable>)"#;
    Regex::new(pattern).expect("a valid pattern")
});

/// A `<math>` element, or what is wrong, for each formula of a chapter and whether it is a block.
///
/// Equations are numbered through the chapter, and their ids start with `id_prefix`. Each element
/// is on one line, in which neither Markdown nor mdBook will find anything to interpret.
pub(crate) fn convert(formulas: &[(String, bool)], id_prefix: &str) -> Vec<Result<String, String>> {
    let mut labels = HashSet::new();
    let mut finish = |mathml: String| {
        check_shape(&mathml)?;
        check_labels(&mathml, &mut labels)?;
        let mended = (FIXUPS.iter()).fold(mathml, |mathml, (from, to)| mathml.replace(from, to));
        let mended = BARE_REFERENCE.replace_all(&mended, "<mrow>$link$number</a>");
        let mended =
            LAST_RULE.replace_all(&mended, r#"<mtr><mtd columnspan="99" style="$rule">$end"#);
        Ok(concat_map(pieces(&mended), |(text, tag)| {
            let is_markdown = |c: char| c.is_ascii_punctuation() && !"&#;".contains(c);
            escape_where(text, is_markdown) + &with_prefix(tag, id_prefix)
        })
        .replace(['\n', '\r'], " "))
    };
    let converted = unfailing(formulas).into_iter();
    converted
        .map(|mathml| mathml.and_then(&mut finish))
        .collect()
}

/// The command that marks the rest of its group with a number.
pub(crate) fn mark(number: usize) -> String {
    format!(r"\color[RGB]{{2,{},{}}}", number / 256, number % 256)
}

/// Puts each marked part in what `wrap` gives for its number and its `<math>` element.
///
/// Only some browsers follow a link of MathML's own, but all follow one of HTML within `<mtext>`.
/// Alone, that would count as a space, and the sign before it would lose its own.
pub(crate) fn wrap_marks(
    mathml: &str,
    mut wrap: impl FnMut(usize, String) -> Option<String>,
) -> String {
    let (mut html, mut rest) = (String::new(), mathml);
    while let Some((before, marked)) = rest.split_once(MARKED)
        && let Some((attributes, inner)) = marked.split_once('>')
    {
        let (mut depth, mut length) = (1, 0);
        for (text, tag) in pieces(inner) {
            depth += i32::from(tag.starts_with("<mrow")) - i32::from(tag == "</mrow>");
            if depth == 0 {
                break;
            }
            length += text.len() + tag.len();
        }
        let number = attributes
            .get(..4)
            .and_then(|it| usize::from_str_radix(it, 16).ok());
        let (part, after) = inner.split_at(length);
        html += before;
        html += &match number.and_then(|it| wrap(it, format!("<math>{part}</math>"))) {
            Some(link) => format!(r#"<mrow><mtext class="part">{link}</mtext><mi></mi>"#),
            None => format!("<mrow>{part}"),
        };
        rest = after;
    }
    html + rest
}

/// `math-core` panics at some misplaced marks, such as a `\\` after `\hat`. That refuses one formula.
fn unfailing(formulas: &[(String, bool)]) -> Vec<Result<String, String>> {
    on_a_deep_stack(formulas).unwrap_or_else(|| {
        let is_fatal = |it| on_a_deep_stack(slice::from_ref(it)).is_none();
        let fatal = Vec::from_iter(formulas.iter().map(is_fatal));
        let spare = |(it, is_fatal): (&(String, bool), &bool)| match is_fatal {
            true => Default::default(),
            false => it.clone(),
        };
        let rest = on_a_deep_stack(&Vec::from_iter(formulas.iter().zip(&fatal).map(spare)));
        let result = |at: usize| match &rest {
            Some(rest) if !fatal[at] => rest[at].clone(),
            _ => Err(NO_ARGUMENT.into()),
        };
        (0..formulas.len()).map(result).collect()
    })
}

fn on_a_deep_stack(formulas: &[(String, bool)]) -> Option<Vec<Result<String, String>>> {
    let longest = formulas.iter().map(|(latex, _)| latex.len()).max();
    let stack = LEAST_STACK + STACK_PER_BYTE * longest.unwrap_or(0);
    let builder = thread::Builder::new().stack_size(stack);
    thread::scope(|scope| {
        let parser = builder
            .spawn_scoped(scope, || quiet::catch(|| parse(formulas)))
            .ok()?;
        parser.join().ok()?.ok()?
    })
}

fn parse(formulas: &[(String, bool)]) -> Option<Vec<Result<String, String>>> {
    let macros = MACROS
        .iter()
        .map(|&(name, body)| (name.into(), body.into()));
    let config = MathCoreConfig {
        macros: macros.collect(),
        ..MathCoreConfig::default()
    };
    let snippets = formulas.iter().map(|(latex, block)| match block {
        true => (&**latex, MathDisplay::Block),
        false => (&**latex, MathDisplay::Inline),
    });
    let results = LatexToMathML::new(config)
        .ok()?
        .convert_all(&snippets.collect::<Vec<_>>());
    let outcomes = results
        .into_iter()
        .zip(formulas)
        .map(|(result, (latex, _))| match result {
            Err(error) => Err(explain(&error, latex)),
            Ok(converted) if converted.warnings.has_any() => Err(unresolved(&converted.mathml)),
            Ok(converted) => Ok(converted.mathml),
        });
    Some(outcomes.collect())
}

fn explain(error: &LatexError, latex: &str) -> String {
    let near: String = latex
        .get(error.0.start..)
        .unwrap_or("")
        .chars()
        .take(24)
        .collect();
    format!(
        "bad LaTeX at `{}`: {}",
        near.replace('\n', " "),
        error.error_message()
    )
}

/// Unknown commands are errors already, so a warning is of a reference that leads nowhere.
fn unresolved(mathml: &str) -> String {
    let before = mathml.split("\">(??)").next().unwrap_or_default();
    let label = before.rsplit('#').next().unwrap_or_default();
    format!(
        "no numbered equation of this chapter has the label `{}`",
        decoded(label)
    )
}

fn check_shape(mathml: &str) -> Result<(), String> {
    // How many children each open element has so far.
    let mut open: Vec<usize> = Vec::new();
    for (_, tag) in pieces(mathml) {
        if tag.starts_with("</") {
            let due = match tag.trim_matches(['<', '/', '>']) {
                "msqrt" => 1,
                "mfrac" | "mroot" | "msub" | "msup" | "munder" | "mover" => 2,
                "msubsup" | "munderover" => 3,
                _ => 0,
            };
            if open.pop().unwrap_or(0) < due {
                return Err(NO_ARGUMENT.into());
            }
        } else {
            open.last_mut().into_iter().for_each(|count| *count += 1);
            open.extend((!tag.ends_with("/>")).then_some(0));
        }
        if open.len() > DEEPEST {
            return Err(format!(
                "this formula is nested more than {DEEPEST} levels deep"
            ));
        }
    }
    Ok(())
}

fn check_labels(mathml: &str, labels: &mut HashSet<String>) -> Result<(), String> {
    let found = pieces(mathml).filter_map(|(_, tag)| attribute(tag, " id=\""));
    for (_, label, _) in found {
        if let Some(label) = labels.replace(decoded(label)) {
            return Err(format!(
                "two equations of this chapter have the label `{label}`"
            ));
        }
    }
    Ok(())
}

/// The tag with its label, if it has one, made into an id that no other chapter has.
fn with_prefix(tag: &str, prefix: &str) -> String {
    let found = attribute(tag, " id=\"").or_else(|| attribute(tag, " href=\"#"));
    let Some((before, label, after)) = found else {
        return tag.to_owned();
    };
    let id = concat_map(
        format!("{prefix}-eq-{}", decoded(label)).bytes(),
        |byte| match byte {
            b'-' | b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' => char::from(byte).to_string(),
            _ => format!("_{byte:02x}"),
        },
    );
    format!("{before}{id}{after}")
}

/// A tag, cut on either side of the value that follows `opening`.
fn attribute<'a>(tag: &'a str, opening: &str) -> Option<(&'a str, &'a str, &'a str)> {
    let (before, rest) = tag.split_at(tag.find(opening)? + opening.len());
    let (value, after) = rest.split_at(rest.find('"')?);
    Some((before, value, after))
}

fn decoded(label: &str) -> String {
    percent_encoding::percent_decode_str(label)
        .decode_utf8_lossy()
        .into_owned()
}

/// Each tag, after the text that comes before it.
fn pieces(mathml: &str) -> impl Iterator<Item = (&str, &str)> {
    let pieces = mathml.split_inclusive('>');
    pieces.map(|piece| piece.split_at(piece.rfind('<').unwrap_or(piece.len())))
}
