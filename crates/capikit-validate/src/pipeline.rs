//! The way of an object through defaulting, the schema and the rules of its kind.
//!
//! A cluster stops at the first stage that fails. We go on, to report everything at once.

mod patch;

use std::sync::OnceLock;

use capikit_meta::{FieldPath, Finding, Segment, Severity};
use capikit_scheme::{ConvertOptions, KindInfo, Scheme, VersionInfo};
use serde_json::{Value, json};

use crate::{
    Admission, Lookup, RuleInfo, Stage,
    rule::{self, Check, CheckRule, DefaultRule, Rules},
    schema::{self, Schema},
    secret,
};

/// How many unreadable values are set aside so that the rules can run on the rest.
const MAX_UNREADABLE: usize = 50;

/// A [`Pipeline`] of any kind.
pub(crate) trait Admit: Send + Sync {
    fn kind(&self) -> &'static str;

    fn rules(&self) -> Vec<RuleInfo>;

    fn admit(
        &self,
        scheme: &Scheme,
        info: &KindInfo,
        object: &Value,
        old: Option<&Value>,
        lookup: &dyn Lookup,
    ) -> Admission;

    fn delete(&self, scheme: &Scheme, stored: &Value, lookup: &dyn Lookup) -> Vec<Finding>;
}

pub(crate) struct Pipeline<K> {
    defaults: Vec<DefaultRule<K>>,
    checks: Vec<CheckRule<K>>,
    deletion_checks: Vec<CheckRule<K>>,
    /// One for each version, compiled on first use.
    schemas: OnceLock<Vec<(&'static str, OnceLock<Schema>)>>,
}

impl<K: Rules> Pipeline<K> {
    pub(crate) fn boxed() -> Box<dyn Admit> {
        Box::new(Self {
            defaults: K::defaults(),
            checks: K::checks(),
            deletion_checks: K::deletion_checks(),
            schemas: OnceLock::new(),
        })
    }

    fn schema(&self, info: &KindInfo, version: &VersionInfo) -> Option<&Schema> {
        let slot = |version: &VersionInfo| (version.definition().api_version, OnceLock::new());
        let slots = self.schemas.get_or_init(|| info.versions().chain(info.retired()).map(slot).collect());
        let (_, schema) = slots.iter().find(|(name, _)| *name == version.definition().api_version)?;
        Some(schema.get_or_init(|| Schema::new(version)))
    }
}

impl<K: Rules> Admit for Pipeline<K> {
    fn kind(&self) -> &'static str {
        K::KIND
    }

    fn rules(&self) -> Vec<RuleInfo> {
        let info = |stage, name, summary: &'static str| RuleInfo {
            id: rule::id(K::KIND, name),
            stage,
            summary: summary.trim(),
        };
        let defaults = self.defaults.iter().map(|rule| info(Stage::Default, rule.name, rule.summary));
        let schema = schema::RULES.iter().map(|(name, summary)| info(Stage::Schema, name, summary));
        defaults
            .chain(schema)
            .chain(
                self.checks.iter().chain(&self.deletion_checks).map(|rule| info(Stage::Check, rule.name, rule.summary)),
            )
            .collect()
    }

    fn admit(
        &self,
        scheme: &Scheme,
        info: &KindInfo,
        written: &Value,
        old: Option<&Value>,
        lookup: &dyn Lookup,
    ) -> Admission {
        let finding = |severity, name, field, message| Finding::new(severity, rule::id(K::KIND, name), field, message);
        let version = info.written_in(written["apiVersion"].as_str().unwrap_or_default());
        let (version, schema) = match version.map(|version| (version, self.schema(info, version))) {
            Ok((version, Some(schema))) => (version, schema),
            other => {
                let message = other.err().map(|error| error.to_string()).unwrap_or_default();
                let unknown = finding(Severity::Error, "api_version", rule::path("apiVersion"), message);
                return Admission { defaulted: None, findings: vec![unknown] };
            }
        };
        let mut object = schema.decode(written);
        let (typed, unreadable) = read::<K>(&object, scheme);
        let old_typed = old.and_then(|old| read::<K>(old, scheme).0);

        let mut check = Check::new(written, old_typed.as_ref(), scheme, lookup);
        let mut could_default = typed.is_some() && unreadable.is_empty();
        if let Some(mut typed) = typed {
            let before = typed.clone();
            for rule in &self.defaults {
                check.rule = rule.name;
                rule.run.inspect(|run| run(&mut typed, &mut check));
            }
            could_default &= !check.findings.iter().any(Finding::is_error);
            if typed != before {
                let [before, after] = [&before, &typed].map(|hub| at_version(&json!(hub), version, scheme));
                patch::apply_difference(&before, &after, &mut object);
                if version.definition() != info.hub() {
                    patch::fill_required(version.schema(), &after, &mut object);
                }
                K::reencode(&mut object);
            }
            check.run(&self.checks, &typed);
        }

        let old = old.map(|old| at_version(old, version, scheme));
        let violations = schema.check(scheme, info, written, &object, old.as_ref()).into_iter();
        let mut findings: Vec<_> =
            violations.map(|found| finding(found.severity, found.rule, found.path, found.message)).collect();
        findings.iter_mut().for_each(K::reconsider);
        let mut later = Vec::from_iter(
            unreadable.into_iter().map(|(field, why)| finding(Severity::Error, "undecodable", field, why)),
        );
        later.extend(in_own_terms(check.findings, info, version, &object));
        // What follows from a fault that the schema has named says nothing new.
        later.retain(|later| !findings.iter().any(|first| first.is_error() && schema::explains(first, later)));
        findings.extend(later);

        for finding in &mut findings {
            finding.value = secret::public_value(written, &finding.path, version.hinted_schema());
        }
        Admission { defaulted: could_default.then(|| schema.restore_status(object, written)), findings }
    }

    fn delete(&self, scheme: &Scheme, stored: &Value, lookup: &dyn Lookup) -> Vec<Finding> {
        let Some(typed) = read::<K>(stored, scheme).0 else { return Vec::new() };
        let mut check = Check::new(stored, Some(&typed), scheme, lookup);
        check.run(&self.deletion_checks, &typed);
        check.findings
    }
}

/// Reads an object as the hub's type, without the values that cannot be read, and says what is wrong with those.
fn read<K: Rules>(object: &Value, scheme: &Scheme) -> (Option<K>, Vec<(FieldPath, String)>) {
    let (mut object, mut unreadable) = (std::borrow::Cow::Borrowed(object), Vec::new());
    loop {
        let error = match scheme.read(&object.to_string()) {
            Ok(typed) => return (Some(typed), unreadable),
            Err(error) => error,
        };
        let (field, message) = (error.path(), error.to_string());
        let is_set_aside = unreadable.len() < MAX_UNREADABLE && patch::clear(&field, object.to_mut());
        unreadable.push((field.clone(), message.strip_prefix(&format!("{field}: ")).unwrap_or(&message).to_owned()));
        if !is_set_aside {
            return (None, unreadable);
        }
    }
}

/// An object at the version of the request, or as it is if it cannot be converted.
fn at_version(object: &Value, version: &VersionInfo, scheme: &Scheme) -> Value {
    let definition = version.definition();
    let options = ConvertOptions::default().find_unknown_fields(false);
    let converted = (object["apiVersion"] != definition.api_version)
        .then(|| scheme.convert_value(object, definition.version(), &options));
    converted.and_then(Result::ok).map_or_else(|| object.clone(), |converted| converted.object)
}

/// Gives the findings on the hub's form of an object the paths of the version that it was written in.
fn in_own_terms(mut findings: Vec<Finding>, info: &KindInfo, version: &VersionInfo, object: &Value) -> Vec<Finding> {
    if version.definition() != info.hub()
        && !findings.is_empty()
        && let Ok(moves) = info.moves(version, object)
    {
        for finding in &mut findings {
            let own = moves.nearest_in_spoke(&finding.path);
            // An item of a list that was a map has no place of its own.
            let is_misplaced = |end: &usize| {
                let parent: FieldPath = own.segments()[..*end].iter().cloned().collect();
                matches!(own.segments()[*end], Segment::Index(_)) && parent.find(object).is_some_and(Value::is_object)
            };
            let end = (0..own.segments().len()).find(is_misplaced).unwrap_or(own.segments().len());
            finding.path = own.segments()[..end].iter().cloned().collect();
        }
    }
    findings
}
