//! How many digits of a number, and how much of a list, the page and the messages show.

use crate::exact::Surd;

/// The exact form or, if that is too long to take in, twelve digits and `more`.
pub(super) fn exact(x: &Surd, more: i64) -> String {
    let text = x.to_string();
    if text.chars().count() <= 36 {
        text
    } else {
        format!("≈ {}", x.significant(12 + more))
    }
}

/// The exact form if it can be read at a glance, and thirteen digits unless it is a whole number.
pub(super) fn brief(x: &Surd) -> String {
    let exact = x.to_string();
    let is_short = exact.chars().count() <= 30;
    if is_short && !exact.contains(['/', '√']) {
        return exact;
    }
    let decimal = x.significant(13);
    let is_exact = decimal.parse().as_ref() == Ok(x);
    match (is_short, is_exact) {
        (true, true) => format!("{exact} = {decimal}"),
        (true, false) => format!("{exact} ≈ {decimal}"),
        (false, true) => decimal,
        (false, false) => format!("≈ {decimal}"),
    }
}

/// The most digits, up to `most`, to which both ends of a bracket round alike.
pub(super) fn shared(low: &Surd, high: &Surd, most: i64) -> String {
    (3..=most)
        .rev()
        .map(|count| (low.significant(count), high.significant(count)))
        .find_map(|(low, high)| (low == high).then_some(low))
        .unwrap_or_else(|| ends(low, high, 6))
}

/// Both ends of a bracket, each to `count` digits.
pub(super) fn ends(low: &Surd, high: &Surd, count: i64) -> String {
    format!("{} to {}", low.significant(count), high.significant(count))
}

/// A number in the manner of a printed one, with two further digits and `more`.
pub(super) fn like(low: &Surd, high: &Surd, printed: &str, more: i64) -> String {
    let mantissa = printed.split(['e', 'E']).next().unwrap_or(printed);
    let digits = mantissa.chars().filter(char::is_ascii_digit);
    let count = digits.skip_while(|digit| *digit == '0').count().max(1) as i64 + 2 + more;
    if printed.trim_end().ends_with('%') {
        shared(&low.scaled(2), &high.scaled(2), count) + "%"
    } else {
        shared(low, high, count)
    }
}

/// All of a short list, the two ends of a long one, or the one value that fills it.
pub(super) fn list(length: usize, item: impl Fn(usize) -> String) -> String {
    let join = |count: usize| (0..count).map(&item).collect::<Vec<_>>().join(", ");
    let fills = |first: &String| (1..length).all(|i| item(i) == *first);
    match (length > 3).then(|| item(0)).filter(fills) {
        Some(only) => format!("{only}, all {length} times"),
        None if length <= 12 => join(length),
        None => format!("{}, …, {} ({length} values)", join(3), item(length - 1)),
    }
}
