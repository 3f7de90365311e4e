//! Turns YAML into JSON exactly as `sigs.k8s.io/yaml` does, for text that a program has printed and no user sees.
//!
//! The reader of files follows YAML 1.2 and points out where kubectl differs. That will not do here, where the answer
//! must be go-yaml's even for a text that is not YAML: it stops after the first value without a word on what follows,
//! ignores indentation inside quotes and brackets, and takes any tag. So these modules have its grammar, and share with
//! the reader of files what a plain scalar means. A `${NAME}` is ordinary text.
//!
//! | Module | Job |
//! | --- | --- |
//! | `cursor` | Characters, lines and columns |
//! | `scalars` | The text of a scalar in each style |
//! | `names` | Anchors, tags and directives |
//! | `tokens` | Punctuation and indentation |
//! | `grammar` | Tokens to lists and maps |
//! | `types` | What a scalar with its tag becomes, as a value and as a key |

mod cursor;
mod grammar;
mod names;
mod scalars;
mod tokens;
mod types;

use serde_json::Value;

use self::types::Scalar;
use crate::{
    encoding,
    error::{Error, OffsetError},
    limits::MAX_BYTES,
};

type Result<T, E = OffsetError> = std::result::Result<T, E>;

/// The JSON that Kubernetes makes of the first document of a text. Of a key that is written twice, the last counts.
///
/// ```
/// let json = capikit_yaml::yaml_to_json(b"debug: no\nmode: 0644\nsize: 5e+07")?;
/// assert_eq!(json, serde_json::json!({"debug": false, "mode": 420, "size": 50_000_000}));
/// # Ok::<(), capikit_yaml::Error>(())
/// ```
///
/// # Errors
///
/// Kubernetes would refuse the text, or it is beyond our limits on nesting and aliases. The message quotes none of it.
pub fn yaml_to_json(bytes: &[u8]) -> Result<Value, Error> {
    if let Some(word) = as_word(bytes) {
        let value = Scalar::plain(word).to_value();
        return value.map_err(|cause| OffsetError::new(0, cause.into()).locate(word));
    } else if bytes.len() > MAX_BYTES {
        return Err(Error::too_large());
    }
    let (text, _) = encoding::decode(bytes)?;
    match text.find(is_forbidden) {
        Some(offset) => Err(invalid(offset, "a control character must be written as an escape in double quotes")),
        None => grammar::first_document(&text),
    }
    .map_err(|error| error.locate(&text))
}

/// Most templates print one name, number or version, which needs no parser.
fn as_word(bytes: &[u8]) -> Option<&str> {
    let word = bytes.strip_suffix(b"\n").unwrap_or(bytes);
    let is_word = word.first().is_none_or(u8::is_ascii_alphanumeric)
        && word.iter().all(|byte| byte.is_ascii_alphanumeric() || b"-_./+=@".contains(byte));
    str::from_utf8(word).ok().filter(|_| is_word)
}

fn is_forbidden(character: char) -> bool {
    character.is_control() && !matches!(character, '\t' | '\n' | '\r' | '\u{85}')
        || matches!(character, '\u{fffe}' | '\u{ffff}')
}

fn invalid(offset: usize, cause: &str) -> OffsetError {
    OffsetError::new(offset, format!("not valid YAML: {cause}"))
}
