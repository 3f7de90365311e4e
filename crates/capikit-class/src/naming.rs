//! Naming templates: the Go templates from which controllers make the names of objects.

use capikit_go::template;
use capikit_machinery::names;
use serde_json::{Value, json};

/// The stand-in for `.random`, so that a verdict never depends on chance.
const RANDOM: &str = "x7k2p";
/// A longer name is cut short, and gets a random suffix.
const MAX_NAME_BYTES: usize = 63;

/// Runs a naming template on sample values, and checks that the result can name an object.
///
/// `data` is an object with what the template can see besides `.cluster.name` and `.random`.
///
/// # Errors
///
/// What is wrong, in words that follow the template's path.
pub fn check_template(text: &str, data: &Value) -> Result<(), String> {
    let mut data = data.as_object().cloned().unwrap_or_default();
    data.insert("cluster".into(), json!({"name": "cluster"}));
    data.insert("random".into(), json!(RANDOM));

    let name = template::render_name(text, data.into()).map_err(|error| error.to_string())?;
    let name = shortened(name.as_bytes(), RANDOM);
    names::dns_subdomain(&name).map_err(|why| format!("gives names like {name:?}, and a name {why}"))
}

/// A generated name as controllers use it: one that is too long is cut short, and ends in `random`.
pub fn shortened(name: &[u8], random: &str) -> String {
    match name.get(..MAX_NAME_BYTES.saturating_sub(random.len())) {
        Some(kept) if name.len() > MAX_NAME_BYTES => format!("{}{random}", String::from_utf8_lossy(kept)),
        _ => String::from_utf8_lossy(name).into_owned(),
    }
}
