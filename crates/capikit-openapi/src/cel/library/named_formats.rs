//! Kubernetes' `format` library, with which a rule checks a string against a format such as `dns1123Label`.

use capikit_machinery::names;

use super::{Function, Library};
use crate::{
    cel::{
        cost::Cost,
        types::{
            Type::{Format, String as Text},
            list, optional,
        },
        value::Value,
    },
    formats::accepts,
};

pub(in crate::cel) struct NamedFormat {
    pub(in crate::cel) name: &'static str,
    /// The length of the regular expression by which Kubernetes prices a check.
    pub(in crate::cel) pattern_size: u64,
    /// What a text must be, for the message of a failed check.
    description: &'static str,
    test: fn(&str) -> bool,
}

/// Defines `FORMATS`: each format, with the name and the code of the function that gives it.
macro_rules! formats {
    ($($name:literal, $pattern_size:literal, $description:literal, $test:expr;)*) => {
        const FORMATS: &[(NamedFormat, &str, Function)] = &[$((
            NamedFormat { name: $name, pattern_size: $pattern_size, description: $description, test: $test },
            concat!("format.", $name),
            |_| Ok(named($name).unwrap_or_default()),
        )),*];
    };
}

formats! {
    "dns1123Label", 30, "a lower-case RFC 1123 label", is_label;
    "dns1123Subdomain", 60, "a lower-case RFC 1123 subdomain", is_subdomain;
    "dns1035Label", 30, "a DNS-1035 label", is_1035_label;
    "dns1123LabelPrefix", 30, "the start of a lower-case RFC 1123 label", |text| is_label(&completed(text));
    "dns1123SubdomainPrefix", 60, "the start of a lower-case RFC 1123 subdomain", |text| is_subdomain(&completed(text));
    "dns1035LabelPrefix", 30, "the start of a DNS-1035 label", |text| is_1035_label(&completed(text));
    "qualifiedName", 60, "a qualified name, like the key of a label", |text| names::label_key(text).is_ok();
    "labelValue", 40, "the value of a label", |text| names::label_value(text).is_ok();
    "uri", 1103, "a URI", |text| accepts("uri", text);
    "uuid", 70, "a UUID", |text| accepts("uuid", text);
    "byte", 84, "base64", |text| accepts("byte", text);
    "date", 71, "a date", |text| accepts("date", text);
    "datetime", 71, "a date and a time", |text| accepts("datetime", text);
}

pub(super) fn declare(library: &mut Library) {
    for (_, name, give) in FORMATS {
        library.function(name, ([], Format), Cost::Unit, *give);
    }
    library.function("format.named", ([Text], optional(Format)), Cost::Unit, |args| {
        Ok(Value::optional(named(args.text(0)?)))
    });
    library.method("validate", ([Format, Text], optional(list(Text))), Cost::Validate, |args| {
        let format = args.format(0)?;
        let messages = || Value::from_iter([format!("must be {}", format.description).into()]);
        Ok(Value::optional((!(format.test)(args.text(1)?)).then(messages)))
    });
}

fn named(name: &str) -> Option<Value> {
    FORMATS.iter().find_map(|(format, ..)| (format.name == name).then_some(Value::Format(format)))
}

fn is_label(text: &str) -> bool {
    names::dns_label(text).is_ok()
}

fn is_subdomain(text: &str) -> bool {
    names::dns_subdomain(text).is_ok()
}

fn is_1035_label(text: &str) -> bool {
    is_label(text) && text.starts_with(|c: char| c.is_ascii_lowercase())
}

/// A prefix may end in a dash. Kubernetes then checks it with one letter in place of its last two bytes.
fn completed(prefix: &str) -> String {
    match prefix.as_bytes() {
        [start @ .., _, b'-'] => format!("{}a", String::from_utf8_lossy(start)),
        _ => prefix.to_owned(),
    }
}
