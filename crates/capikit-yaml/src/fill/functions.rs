//! What the functions of placeholders make of a value, such as `${VERSION%.*}` or `${NAME:0:54}`.

use super::{glob::matching_prefixes, parse::Function};

impl Function {
    /// A bound on the steps that [`Self::apply`] takes, and on the length of its result.
    pub(super) fn cost(self, value: &str, arguments: &[String]) -> usize {
        let arguments: usize = arguments.iter().map(String::len).sum();
        match self {
            Self::ReplaceAll
            | Self::TrimShortestPrefix
            | Self::TrimLongestPrefix
            | Self::TrimShortestSuffix
            | Self::TrimLongestSuffix => (value.len() + 1).saturating_mul(arguments + 1),
            _ => value.len() + arguments,
        }
    }

    /// `None` for a substring that clusterctl cannot take.
    pub(super) fn apply(self, value: &str, arguments: &[String]) -> Option<String> {
        let [first, second] = [0, 1].map(|index| arguments.get(index).map(String::as_str));
        let (pattern, replacement) = (first.unwrap_or_default(), second.unwrap_or_default());
        let (initial, rest) = value.split_at(value.ceil_char_boundary(1));
        Some(match self {
            Self::OrDefault if value.is_empty() => arguments.concat(),
            Self::OrDefault => value.to_owned(),
            Self::Length => value.len().to_string(),
            Self::Lower => change_case(value, char::to_lowercase),
            Self::LowerFirst => change_case(initial, char::to_lowercase) + rest,
            Self::Upper => change_case(value, char::to_uppercase),
            Self::UpperFirst => change_case(initial, char::to_uppercase) + rest,
            Self::Substring => substring(value, pattern, second)?.to_owned(),
            Self::TrimShortestPrefix => trim_prefix(value, pattern, <[_]>::first),
            Self::TrimLongestPrefix => trim_prefix(value, pattern, <[_]>::last),
            Self::TrimShortestSuffix => trim_suffix(value, pattern, <[_]>::first),
            Self::TrimLongestSuffix => trim_suffix(value, pattern, <[_]>::last),
            Self::ReplaceFirst => value.replacen(pattern, replacement, 1),
            Self::ReplaceAll => value.replace(pattern, replacement),
            // Unlike the two above, these change nothing if the replacement is left out.
            Self::ReplacePrefix => {
                second.and(value.strip_prefix(pattern)).map_or(value.to_owned(), |rest| [replacement, rest].concat())
            }
            Self::ReplaceSuffix => {
                second.and(value.strip_suffix(pattern)).map_or(value.to_owned(), |rest| [rest, replacement].concat())
            }
        })
    }
}

/// Go maps one character to one, so a character such as `ß`, whose other case has several, stays.
fn change_case<I: ExactSizeIterator<Item = char>>(text: &str, change: fn(char) -> I) -> String {
    let one_to_one = |original| Some(change(original)).filter(|changed| changed.len() == 1)?.next();
    text.chars().map(|original| one_to_one(original).unwrap_or(original)).collect()
}

/// Offsets are in bytes, and a negative one counts from the end. An argument that is no number selects everything.
/// `None` for a negative length, and for a cut through a character.
fn substring<'v>(value: &'v str, offset: &str, length: Option<&str>) -> Option<&'v str> {
    let (Ok(offset), Ok(length)) = (offset.parse::<isize>(), length.map_or(Ok(isize::MAX), str::parse)) else {
        return Some(value);
    };
    let start = usize::try_from(offset).unwrap_or_else(|_| value.len().saturating_add_signed(offset));
    let end = start.checked_add_signed(length)?;
    value.get(start.min(value.len())..end.min(value.len()))
}

/// Picks one of the lengths that match.
type Choice = fn(&[usize]) -> Option<&usize>;

fn trim_prefix(value: &str, pattern: &str, choose: Choice) -> String {
    value[choose(&matching_prefixes(pattern, value)).copied().unwrap_or_default()..].to_owned()
}

/// clusterctl reverses the pattern as text, so `[a-z]` does not work in a suffix there either.
fn trim_suffix(value: &str, pattern: &str, choose: Choice) -> String {
    let reversed = |text: &str| text.chars().rev().collect::<String>();
    reversed(&trim_prefix(&reversed(value), &reversed(pattern), choose))
}
