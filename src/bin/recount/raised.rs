//! The raised digits of an exponent, as in `10⁻⁸`.

use recount::exact::RAISED;

/// A digit, raised. Anything else is taken for a minus.
pub(crate) fn raised(c: char) -> char {
    c.to_digit(10).map_or('⁻', |digit| RAISED[digit as usize])
}

/// The plain digit for a raised one, and a hyphen for any minus. Anything else stays.
pub(crate) fn lowered(c: char) -> char {
    match RAISED.iter().position(|raised| *raised == c) {
        Some(digit) => char::from(b'0' + digit as u8),
        None if matches!(c, '⁻' | '−') => '-',
        None => c,
    }
}
