//! Checks the string formats that end in a check digit: `creditcard`, `isbn10` and `isbn13`.

use super::text::{is_match, is_space};

/// Whether a text is a card number of a known issuer that passes the Luhn check. Characters other than digits are
/// ignored.
pub(super) fn is_credit_card(text: &str) -> bool {
    let number: String = text.chars().filter(char::is_ascii_digit).collect();
    let has_issuer = match number.len() {
        13 => number.starts_with('4'),
        14 => is_match!("^3(0[0-5]|6|8)", &number),
        15 => is_match!("^(34|37|1800|2131)", &number),
        16 => is_match!("^(35|4|5[1-5]|6011|65)", &number),
        _ => false,
    };
    let weighted = digits(&number).rev().zip([1, 2].into_iter().cycle()).map(|(digit, weight)| digit * weight);
    has_issuer && weighted.map(|product| product / 10 + product % 10).sum::<u32>().is_multiple_of(10)
}

pub(super) fn is_isbn10(text: &str) -> bool {
    let number = without_separators(text);
    is_match!("^[0-9]{9}[0-9X]$", &number) && weighted_sum(&number, 1..).is_multiple_of(11)
}

pub(super) fn is_isbn13(text: &str) -> bool {
    let number = without_separators(text);
    is_match!("^[0-9]{13}$", &number) && weighted_sum(&number, [1, 3].into_iter().cycle()).is_multiple_of(10)
}

fn without_separators(text: &str) -> String {
    text.replace(|c| c == '-' || is_space(c), "")
}

/// The value of each digit. `X`, which can end an ISBN-10, counts as ten.
fn digits(number: &str) -> impl DoubleEndedIterator<Item = u32> {
    number.chars().map(|c| c.to_digit(10).unwrap_or(10))
}

fn weighted_sum(number: &str, weights: impl Iterator<Item = u32>) -> u32 {
    digits(number).zip(weights).map(|(digit, weight)| digit * weight).sum()
}
