//! Finds the numbers in some words, and says which of them look like results.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::numeral::{self, CURRENCIES};

/// A whole number up to this may stand untied.
const LARGEST_FREE: u32 = 20;

/// What only looks like a number: addresses, dates, versions and codes.
static NO_NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    let month =
        "(?:January|February|March|April|May|June|July|August|September|October|November|December)";
    let year = "(?:1[0-9]|20)[0-9]{2}";
    let patterns = [
        r"(?:https?://|www\.|(?-u:\b)10\.[0-9]{4,9}/)\S+",
        &format!(r"{month}\s[0-9]{{1,2}},\s{year}|(?:[0-9]{{1,2}}\s)?{month}\s{year}"),
        r"[0-9]{4}-[0-9]{2}-[0-9]{2}|20[0-9]{2}\sedition",
        r"(?:Rust\s[12]|Python\s[23]|(?:mdBook|[Vv]ersion|[Ee]dition)\s[0-9])[0-9]*(?:\.[0-9]+)*",
        r"v[0-9]+(?:\.[0-9]+)+|[A-Z]{2,}-[0-9]+|[A-Za-z_]{2,}[0-9]+(?-u:\b)",
    ];
    Regex::new(&patterns.join("|")).expect("a valid pattern")
});

/// After these, what looked like a version was a measurement.
const UNITS: [&str; 10] = [
    "s", "ms", "µs", "ns", "seconds", "minutes", "times", "kB", "MB", "GB",
];
/// After these, a minus that stands apart is still a sign.
const LEADS: [&str; 8] = ["is", "are", "was", "of", "by", "to", "at", "about"];

/// No unit holds one of these.
const NUMBER_WORDS: &str = "
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety
    hundred thousand million billion trillion lakh crore dozen gross score pair half halves third
    quarter fourth fifth sixth seventh eighth ninth tenth hundredth thousandth millionth percent
    twice double triple squared cubed factorial plus minus pi";

/// A number, with its sign and all else that a reader takes as a part of it.
pub(crate) struct Found {
    pub span: Range<usize>,
    /// Whether it is a decimal, a percentage, a fraction or a large whole number.
    pub is_result: bool,
}

pub(crate) fn numbers(words: &str) -> impl Iterator<Item = Found> {
    let mut others = NO_NUMBER.find_iter(words).peekable();
    numeral::find(words).flat_map(move |span| {
        let (before, text, after) = (
            &words[..span.start],
            &words[span.clone()],
            &words[span.end..],
        );
        while others.next_if(|it| it.end() < span.end).is_some() {}
        let is_other = others.peek().is_some_and(|it| it.start() <= span.start);
        let next_word = after
            .strip_prefix([' ', '\u{a0}'])
            .and_then(|it| it.split(|c: char| !c.is_alphabetic()).next());
        if is_other && !next_word.is_some_and(|it| UNITS.contains(&it)) || is_version(text) {
            return Vec::new();
        }
        if is_list(before, text, after) {
            let mut start = span.start;
            let entries = text.split(',').map(|entry| {
                let span = start..start + entry.len();
                start = span.end + 1;
                Found {
                    span,
                    is_result: is_large(entry),
                }
            });
            return entries.collect();
        }
        let root = before.strip_suffix('√');
        // `2k` may be algebra.
        let is_result = root.is_some() || is_large(text.trim_end_matches(['k', 'K', 'M']));
        let lead = root.unwrap_or(before);
        let price = lead.strip_suffix(CURRENCIES);
        let unsigned = without_sign(price.unwrap_or(lead));
        // A currency sign is a part of the number only if a minus stands before it.
        let start = if price == Some(unsigned) {
            lead
        } else {
            unsigned
        };
        let span = start.len()..span.end;
        vec![Found { span, is_result }]
    })
}

/// Whether these words change the number that they follow, as `per cent` and `million` do.
pub(crate) fn scales(words: &str) -> bool {
    let phrase = format!(
        "1 {}",
        words.replace('\\', "").trim_start_matches([' ', '-'])
    );
    numeral::find(&phrase).next().is_some_and(|it| it.end > 1)
}

/// Whether some words after a number can be its unit, and leave it the number that it is.
pub(crate) fn is_unit(text: &str) -> bool {
    let lower = text.to_lowercase();
    let mut words = lower.split(|c: char| !c.is_alphabetic());
    let is_number = |word: &str| {
        let mut known = NUMBER_WORDS.split_whitespace();
        known.any(|it| it == word || Some(it) == word.strip_suffix('s'))
    };
    // The `2` of `m/s^2` is no second number.
    let mut digits = text.match_indices(|c: char| c.is_ascii_digit() || "½¼¾".contains(c));
    let has_number = digits.any(|(at, _)| !text[..at].ends_with(['^', '{', '-']));
    text.contains(char::is_alphabetic) && !scales(text) && !has_number && !words.any(is_number)
}

pub(crate) fn is_large(digits: &str) -> bool {
    !digits.parse().is_ok_and(|whole: u32| whole <= LARGEST_FREE)
}

/// Whether a number has three decimals or more.
pub(crate) fn is_long(number: &str) -> bool {
    let decimals = number.split_once('.').unwrap_or_default().1;
    decimals.bytes().take_while(u8::is_ascii_digit).count() >= 3
}

/// `0.5.2` is a version, but the points of `1.234.567` mark thousands.
fn is_version(text: &str) -> bool {
    let groups: Vec<_> = text.split('.').collect();
    groups.len() > 2 && groups[1..].iter().any(|it| it.len() != 3)
}

/// `(2,4)` and `1,2,3` are lists, but the comma of `0,17` may be a decimal point.
fn is_list(before: &str, text: &str, after: &str) -> bool {
    let entries: Vec<_> = text.split(',').collect();
    let is_bracketed = before.ends_with(['(', '[', '{']) && after.starts_with([')', ']', '}']);
    let is_short = |it: &&str| it.len() < 3 && it.parse::<u8>().is_ok();
    entries.len() > 2 - usize::from(is_bracketed) && entries.iter().all(is_short)
}

/// What stands before a number, less a minus that is its sign and no subtraction or dash.
fn without_sign(before: &str) -> &str {
    let is_value = |text: &str| text.ends_with(|c: char| c.is_alphanumeric() || ")]`%".contains(c));
    if let Some(rest) = before.strip_suffix(['-', '−', '–']) {
        return if is_value(rest) { before } else { rest };
    }
    let Some(rest) = before
        .trim_end_matches([' ', '\u{a0}', '\u{2009}'])
        .strip_suffix('−')
    else {
        return before;
    };
    let lead = rest.trim_end_matches(' ');
    let word = lead.rsplit(char::is_whitespace).next().unwrap_or_default();
    if is_value(lead) && !LEADS.contains(&word) {
        before
    } else {
        rest
    }
}
