//! Strings that are hard to write as YAML, and input files that hold them in every style.

use capikit_manifest::Format;
use fastrand::Rng;
use serde_json::Value;

/// Pieces with `|` between them: words and numbers of YAML 1.1, times, indicators, white space and look-alikes of
/// placeholders and templates.
const PIECES: &str = "a|a,b|a?b|a[b]|y|N|no|On|TRUE|null|~|=|<<|.inf|-.Inf|.NaN|\
    0|1|-1|+1|1.|.5|1.30|1e3|1e+3|1e_3|1_000|0644|089|0o17|0x1F|0X1f|0b1|0b+1|0b-1|12e4567|18446744073709551616|\
    1:30|::1|2026-01-01|2026-1-1 0:0:0|2026-01-01T00:00:00Z|\
    -|- |?|? |:|: |,|[|]|{|}|#| #|&a|*a|!|!!str |>|%|@|`|'|''|\"|\\|\\n|/|\
    ---|--- |...|\n---\n|\n...\n| |  |\t|\n|\n\n|\n |\n\t|\n#|\r|\r\n|\
    \0|\u{7}|\u{1b}|\u{7f}|\u{85}|\u{9b}|\u{a0}|\u{2028}|\u{2029}|\u{202e}|\u{3000}|\u{feff}|\
    \u{fdd0}|\u{fffd}|\u{fffe}|\u{ffff}|\u{1fffe}|\u{10ffff}|\u{e9}|\u{663}|\u{1f600}|\
    $|$A|${A}|$${A}|${A:-|FIRST=${LINE%% #*}|$${A%% #*}|${A:=a: b}|${A:=[\"a\", 'b']}|${A:=${B}}|\n${A}\n|{{|{{ .a }}";

/// Each piece alone, long strings around the limit on a key, and seeded combinations.
pub(super) fn strings(combinations: usize) -> Vec<String> {
    let pieces = Vec::from_iter(PIECES.split('|').chain(["", "|", "|-"]));
    let mut random = Rng::with_seed(1);
    let combine = |_| (0..random.usize(2..5)).map(|_| pieces[random.usize(..pieces.len())]).collect();
    let long = [("k", 1000), ("k", 1025), ("\u{e9}", 1025), ("\t", 600), ("a b", 2000), ("a\n", 600)];
    let alone = pieces.iter().map(|&piece| piece.to_owned()).chain(long.map(|(piece, count)| piece.repeat(count)));
    alone.chain((0..combinations).map(combine)).collect()
}

/// A YAML document in which each list, map and string has a style that is drawn from those that can hold it.
pub(super) fn in_mixed_styles(value: &Value, random: &mut Rng) -> String {
    format!("{}\n", block(value, 0, random).trim_start())
}

/// What follows a colon or a dash, with its inner lines at this indentation.
fn block(value: &Value, indent: usize, random: &mut Rng) -> String {
    let (line, deeper) = (format!("\n{:indent$}", ""), indent + random.usize(2..5));
    match value {
        Value::Object(entries) if !entries.is_empty() && random.u8(..5) > 0 => entries
            .iter()
            .map(|(key, value)| match scalar(key, random) {
                key if key.len() > 1000 => format!("{line}? {key}{line}:{}", block(value, deeper, random)),
                key => format!("{line}{key}:{}", block(value, deeper, random)),
            })
            .collect(),
        Value::Array(items) if !items.is_empty() && random.u8(..5) > 0 => {
            items.iter().map(|item| format!("{line}-{}", block(item, deeper, random))).collect()
        }
        Value::String(text) if fits_a_block_scalar(text) && random.bool() => {
            let header = if text.ends_with('\n') { " |+" } else { " |-" };
            text.lines().fold(header.to_owned(), |block, text| block + &line + text)
        }
        Value::String(text) => format!(" {}", scalar(text, random)),
        _ => format!(" {}", flow(value, random)),
    }
}

fn flow(value: &Value, random: &mut Rng) -> String {
    match value {
        Value::Object(entries) => {
            let entries = entries.iter().map(|(key, value)| match quoted(key, random) {
                key if key.len() > 1000 => format!("? {key}: {}", flow(value, random)),
                key => format!("{key}: {}", flow(value, random)),
            });
            format!("{{{}}}", Vec::from_iter(entries).join(", "))
        }
        Value::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(|item| flow(item, random))).join(", ")),
        Value::String(text) => quoted(text, random),
        _ => value.to_string(),
    }
}

fn scalar(text: &str, random: &mut Rng) -> String {
    let is_plain = text.starts_with(['a', 'k', 's']) && text.chars().all(|c| c.is_ascii_graphic() && c != ':');
    if is_plain && random.u8(..4) > 0 { text.to_owned() } else { quoted(text, random) }
}

fn quoted(text: &str, random: &mut Rng) -> String {
    if text.chars().all(is_printable) && random.bool() {
        return format!("'{}'", text.replace('\'', "''"));
    }
    Format::Json.document(&text.into()).trim_end().to_owned()
}

fn fits_a_block_scalar(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_graphic()) && text.chars().all(|c| is_printable(c) || c == '\n')
}

fn is_printable(c: char) -> bool {
    c.is_ascii_graphic() || c == ' '
}
