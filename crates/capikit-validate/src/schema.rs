//! What the API server itself checks: the CRD's schema and the object's metadata.

#[cfg(test)]
mod garde_agrees;
mod metadata;
mod suggest;
mod walk;

use capikit_meta::{__private::shown_path, FieldPath, Finding, Severity};
use capikit_scheme::{KindInfo, Scheme, VersionInfo};
use serde_json::Value;

use crate::{
    openapi::{self, Compiled, Keyword},
    rule::path,
};

/// The rules that every kind has, by the second half of their ids.
pub(crate) const RULES: [(&str, &str); 17] = [
    (
        "api_version",
        "The kind exists at the object's version. One that Cluster API v1.14 no longer serves is a warning.",
    ),
    ("undecodable", "Each value can be read as its Go type: a duration is one, and an integer fits its width."),
    ("schema_unknown_field", "Every field is one that the version has. Names are case-sensitive."),
    ("schema_type", "Each value has its JSON type."),
    ("schema_required", "Required fields are there after defaulting. `null` counts as missing."),
    ("schema_min_properties", "A block that must say something is not `{}`."),
    ("schema_enum", "A field with fixed values holds one of them."),
    ("schema_min_length", "A string is long enough, so an optional one is left out and not empty."),
    ("schema_max_length", "A string is short enough."),
    ("schema_pattern", "A string matches its pattern."),
    ("schema_format", "A time or base64 text is well-formed."),
    ("schema_range", "An integer is within its limits."),
    ("schema_item_count", "A list has neither too few items nor too many."),
    ("schema_list_duplicate", "No two items of a keyed list have the same key."),
    ("schema_cel", "The CEL rules of the CRD hold."),
    ("schema_replicas_negative", "Where the kind can be scaled, `spec.replicas` is not negative."),
    ("schema_object_metadata", "The name, namespace, labels, annotations, finalizers and owners are well-formed."),
];

/// A finding, before it knows its kind.
pub(crate) struct Violation {
    pub(crate) severity: Severity,
    pub(crate) rule: &'static str,
    pub(crate) path: FieldPath,
    pub(crate) message: String,
}

impl Violation {
    fn error(rule: &'static str, path: FieldPath, message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, rule, path, message: message.into() }
    }

    fn warning(rule: &'static str, path: FieldPath, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(rule, path, message) }
    }
}

/// The schema of one version, ready for use.
pub(crate) struct Schema {
    definition: capikit_meta::kind::Definition,
    source: Value,
    keywords: Result<Compiled, String>,
}

impl Schema {
    pub(crate) fn new(version: &VersionInfo) -> Self {
        let source = version.schema().clone();
        Self { definition: *version.definition(), keywords: Compiled::new(&without_status(&source)), source }
    }

    /// The object as the server decodes it: without nulls and status, and with the schema's own defaults.
    pub(crate) fn decode(&self, written: &Value) -> Value {
        let mut object = written.clone();
        object.as_object_mut().map(|root| root.remove("status"));
        walk::decode(&self.source, &mut object);
        object
    }

    /// Puts back the status, which a request cannot set and which defaulting therefore leaves as it is.
    pub(crate) fn restore_status(&self, mut object: Value, written: &Value) -> Value {
        if let Some(status) = written.get("status") {
            object["status"] = status.clone();
        }
        object
    }

    /// Adds to a broken keyword what only the CRD's own knowledge can.
    fn explain(&self, broken: openapi::Violation, info: &KindInfo, object: &Value) -> Violation {
        let openapi::Violation { keyword, path, message, severity } = broken;
        let better = match keyword {
            Keyword::Type if self.definition == *info.hub() => {
                suggest::older_type(info, object, &path).map(|advice| format!("{message}; {advice}"))
            }
            Keyword::Pattern => suggest::pattern_in_words(&self.source, &path),
            _ => None,
        };
        Violation { severity, rule: rule_for(keyword), path, message: better.unwrap_or(message) }
    }

    /// Checks an object as it was `written` and as it is after decoding and defaulting.
    pub(crate) fn check(
        &self,
        scheme: &Scheme,
        info: &KindInfo,
        written: &Value,
        object: &Value,
        old: Option<&Value>,
    ) -> Vec<Violation> {
        let mut found = Vec::new();
        match &self.keywords {
            Ok(keywords) => {
                found.extend(keywords.check(object).into_iter().map(|broken| self.explain(broken, info, object)))
            }
            Err(error) => found.push(Violation::error("schema_type", FieldPath::default(), error)),
        }
        walk::lists_and_rules(&self.source, object, &FieldPath::default(), &mut found);
        // The server puts up with a stored value that breaks the schema for as long as it does not change.
        found.retain(|violation| old.is_none_or(|old| !walk::is_unchanged(&self.source, violation, object, old)));

        let mut unknown = Vec::new();
        walk::unknown_fields(&self.source, written, &FieldPath::default(), &mut unknown);
        unknown.extend(metadata::unknown_fields(written));
        found.extend(unknown.into_iter().map(|field| {
            let message = suggest::place(scheme, info, &self.definition, &self.source, written, &field);
            Violation::error("schema_unknown_field", shown_path(&field), message)
        }));

        metadata::check(object, &mut found);
        if self.definition.scale_subresource().is_some()
            && object["spec"]["replicas"].as_i64().is_some_and(|count| count < 0)
        {
            found.push(Violation::error("schema_replicas_negative", path("spec.replicas"), "cannot be negative"));
        }
        if self.definition.version().starts_with("v1alpha") && self.definition.version() != "v1alpha1" {
            let message = "Cluster API has not served this version since v1.13; run `capikit convert`";
            found.push(Violation::warning("api_version", path("apiVersion"), message));
        }
        found
    }
}

fn without_status(schema: &Value) -> Value {
    let mut schema = schema.clone();
    schema["properties"].as_object_mut().map(|properties| properties.remove("status"));
    schema
}

fn rule_for(keyword: Keyword) -> &'static str {
    match keyword {
        Keyword::Type | Keyword::Combinator => "schema_type",
        Keyword::Required => "schema_required",
        Keyword::PropertyCount => "schema_min_properties",
        Keyword::Enum => "schema_enum",
        Keyword::MinLength => "schema_min_length",
        Keyword::MaxLength => "schema_max_length",
        Keyword::Pattern => "schema_pattern",
        Keyword::Format => "schema_format",
        Keyword::Range => "schema_range",
        Keyword::ItemCount => "schema_item_count",
        Keyword::UniqueItems => "schema_list_duplicate",
    }
}

/// Whether a later finding only repeats one on the schema: it is at the same place, or inside what is missing.
pub(crate) fn explains(first: &Finding, later: &Finding) -> bool {
    let covers_inside = ["/schema-type", "/schema-required"].iter().any(|rule| first.rule.ends_with(rule));
    later.is_error() && (later.path == first.path || covers_inside && later.path.starts_with(&first.path))
}
