//! On generated objects of every kind, keeping the text gives the same data as the plain conversion.

use capikit_manifest::{Format, NoteKind};
use capikit_scheme::{Scheme, testing::Generator};
use serde_json::Value;

use super::{migrate_to, text_of, values};
use crate::support::{leaves, try_convert};

/// Calls `check` with objects, each with a version to convert it to and its plain conversion.
fn for_each_route(seeds: u64, check: impl Fn(&mut fastrand::Rng, Value, &str, Value)) {
    for kind in Scheme::cluster_api().kinds() {
        for (from, seed) in kind.versions().flat_map(|from| (0..seeds).map(move |seed| (from, seed))) {
            let mut random = fastrand::Rng::with_seed(seed);
            let others =
                kind.versions().map(|to| to.definition().version()).filter(|to| *to != from.definition().version());
            let Some(to) = random.choice(Vec::from_iter(others)) else { continue };
            let object = Generator::new(from).seeded(seed);
            let plain = try_convert(&object, to).unwrap().object;
            check(&mut random, object, to, plain);
        }
    }
}

/// Empty labels keep a template from vanishing, which the plain conversion lets it.
fn significant(object: &Value) -> Vec<(String, &Value)> {
    let mut leaves = leaves(object);
    leaves.retain(|(path, _)| !["/spec/template/metadata/labels", "/spec/template", "/spec"].contains(&&**path));
    // Going down adds the object's own namespace to a reference, which goes without saying.
    leaves.retain(|(path, value)| !path.ends_with("/namespace") || **value != "default");
    leaves
}

#[test]
fn every_comment_survives() {
    for_each_route(8, |random, object, to, plain| {
        let (mut text, mut comments) = (String::new(), Vec::new());
        for (number, line) in Format::Yaml.document(&object).lines().enumerate() {
            let indent = &line[..line.len() - line.trim_start().len()];
            let (comment, is_in_block_scalar) =
                (format!("# {number}."), line.contains("lines\"") || line.trim() == "\\");
            match if is_in_block_scalar { 9 } else { random.u8(..6) } {
                0 => text += &format!("{indent}{comment}\n{line}\n"),
                1 => text += &format!("\n{indent}{comment}\n{line}\n"),
                2 => text += &format!("{line}  {comment}\n"),
                _ => text += &format!("{line}\n"),
            }
            comments.extend(text.contains(&comment).then_some(comment));
        }
        let conversion = migrate_to(to, &text);
        let result = text_of(&conversion);
        assert_eq!(significant(&values(result)[0]), significant(&plain), "{text}");
        for comment in comments {
            assert_eq!(result.matches(&comment).count(), 1, "{comment} in\n{text}\n{result}");
        }
    });
}

#[test]
fn a_placeholder_can_stand_for_any_value_or_is_reported() {
    for_each_route(12, |random, mut object, to, plain| {
        let inside_spec = leaves(&object).into_iter().map(|(path, _)| path).filter(|path| path.starts_with("/spec/"));
        let Some(leaf) = random.choice(Vec::from_iter(inside_spec)) else { return };
        let pointer = if random.bool() { &leaf } else { leaf.rsplit_once('/').unwrap().0 };
        let value = std::mem::replace(object.pointer_mut(pointer).unwrap(), "${X}".into());
        // Conversion drops zeros and empty blocks, and cannot know that a placeholder will be one.
        let is_zero = |leaf: &Value| ["0", "false", "\"\"", "[]", "{}", "null"].contains(&&*leaf.to_string());
        // Nor that it will be rounded on its way through the hub.
        let is_rounded = |leaf: &Value| *leaf == "1.5s" || *leaf == "1000000h0m0s";
        if leaves(&value).iter().any(|(_, leaf)| is_zero(leaf) || is_rounded(leaf)) {
            return;
        }
        let text = Format::Yaml.document(&object).replace("\"${X}\"", "${X}");
        let conversion = migrate_to(to, &text);
        let is_reported =
            conversion.notes.iter().any(|note| note.kind != NoteKind::Warning && note.message.contains("${X}"));
        if !is_reported {
            let json = values(text_of(&conversion))[0].to_string().replace("\"${X}\"", &value.to_string());
            let inside_strings = value.to_string().trim_matches('"').to_owned();
            let mut result: Value = json.replace("${X}/", &format!("{inside_strings}/")).parse().unwrap();
            let mut plain = plain;
            // The annotation has the placeholder inside a string.
            (result["metadata"], plain["metadata"]) = (Value::Null, Value::Null);
            assert_eq!(significant(&result), significant(&plain), "{pointer} of {} to {to}", object["apiVersion"]);
        }
    });
}
