//! The way of an object through defaulting, the schema and the rules of its kind.
//!
//! A cluster stops at the first stage that fails. We go on, to report everything at once.

mod write_back;

use std::sync::OnceLock;

use capikit_meta::{FieldPath, Finding, Segment};
use capikit_openapi::Problem;
use capikit_scheme::{ConvertOptions, KindInfo, Scheme, VersionInfo};
use serde_json::{Value, json};

use crate::{
    admission::Admission,
    check::{Check, path, to_finding},
    feature_gates::FeatureGates,
    lookup::Lookup,
    rule::{CheckRule, DefaultRule, Rules},
    rule_id::{RuleInfo, Stage},
    schema::{self, SchemaStage},
    secret,
};

/// How many unreadable values are set aside so that the rules can run on the rest.
const MAX_UNREADABLE: usize = 50;

/// What an object is admitted for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    /// Only its defaults. It is checked only if it cannot be defaulted, to say why.
    Defaults,
    /// Its defaults and all findings.
    Verdict,
}

/// A [`Pipeline`] of any kind.
pub(crate) trait AnyPipeline: Send + Sync {
    fn kind(&self) -> &'static str;

    fn rules(&self) -> Vec<RuleInfo>;

    fn admit(
        &self,
        scheme: &Scheme,
        info: &KindInfo,
        object: &Value,
        old: Option<&Value>,
        lookup: &dyn Lookup,
        goal: Goal,
    ) -> Admission;

    fn patch(&self, scheme: &Scheme, info: &KindInfo, patch: &Value) -> Vec<Finding>;

    fn delete(&self, scheme: &Scheme, stored: &Value, lookup: &dyn Lookup) -> Vec<Finding>;
}

/// The rules of one kind, and the schemas of its versions.
pub(crate) struct Pipeline<K> {
    defaults: Vec<DefaultRule<K>>,
    checks: Vec<CheckRule<K>>,
    deletion_checks: Vec<CheckRule<K>>,
    gates: FeatureGates,
    /// One for each version, compiled on first use.
    schemas: OnceLock<Vec<(&'static str, OnceLock<SchemaStage>)>>,
}

impl<K: Rules> Pipeline<K> {
    pub(crate) fn boxed(gates: FeatureGates) -> Box<dyn AnyPipeline> {
        Box::new(Self {
            defaults: K::defaults(),
            checks: K::checks(),
            deletion_checks: K::deletion_checks(),
            gates,
            schemas: OnceLock::new(),
        })
    }

    fn schema(&self, info: &KindInfo, version: &VersionInfo) -> Option<&SchemaStage> {
        let slot = |version: &VersionInfo| (version.definition().api_version, OnceLock::new());
        let slots = self.schemas.get_or_init(|| info.versions().chain(info.retired()).map(slot).collect());
        let (_, schema) = slots.iter().find(|(name, _)| *name == version.definition().api_version)?;
        Some(schema.get_or_init(|| SchemaStage::new(version)))
    }

    /// The version that an object is written in and its schema, or the error that the kind has no such version.
    fn version_of<'a>(
        &self,
        info: &'a KindInfo,
        written: &Value,
    ) -> Result<(&'a VersionInfo, &SchemaStage), Vec<Finding>> {
        let unknown =
            |message| vec![to_finding::<K>(Problem::error(schema::rules::API_VERSION, path("apiVersion"), message))];
        let api_version = written["apiVersion"].as_str().unwrap_or_default();
        let version = info.written_in(api_version).map_err(|error| unknown(error.to_string()))?;
        Ok((version, self.schema(info, version).ok_or_else(|| unknown(String::new()))?))
    }
}

impl<K: Rules> AnyPipeline for Pipeline<K> {
    fn kind(&self) -> &'static str {
        K::KIND
    }

    fn rules(&self) -> Vec<RuleInfo> {
        let defaults = self.defaults.iter().map(|rule| rule.id.info(K::KIND, Stage::Default));
        let schema = schema::rules::ALL.iter().map(|id| id.info(K::KIND, Stage::Schema));
        let checks = self.checks.iter().chain(&self.deletion_checks).map(|rule| rule.id.info(K::KIND, Stage::Check));
        defaults.chain(schema).chain(checks).collect()
    }

    fn admit(
        &self,
        scheme: &Scheme,
        info: &KindInfo,
        written: &Value,
        old: Option<&Value>,
        lookup: &dyn Lookup,
        goal: Goal,
    ) -> Admission {
        let (version, schema) = match self.version_of(info, written) {
            Ok(found) => found,
            Err(findings) => return Admission { defaulted: None, findings },
        };
        let mut object = schema.decode(written.clone());
        let (typed, unreadable) = read::<K>(&object, scheme);
        let old_typed = old.and_then(|old| read::<K>(old, scheme).0);

        let mut check = Check { gates: self.gates, ..Check::new(written, old_typed.as_ref(), scheme, lookup) };
        let mut could_default = typed.is_some() && unreadable.is_empty();
        if let Some(mut typed) = typed {
            // A class is large, and has no defaults.
            let before = (!self.defaults.is_empty()).then(|| typed.clone());
            for rule in &self.defaults {
                check.rule = rule.id;
                rule.run.inspect(|run| run(&mut typed, &mut check));
            }
            could_default &= !check.findings.iter().any(Finding::is_error);
            if let Some(before) = before.filter(|before| *before != typed) {
                let [before, after] = [&before, &typed].map(|hub| at_version(json!(hub), version, scheme));
                write_back::apply_difference(&before, &after, &mut object);
                if version.definition() != info.hub() {
                    write_back::fill_required(version.structure(), &after, &mut object);
                }
                K::add_zero_values(&mut object);
            }
            if goal == Goal::Defaults && could_default {
                return Admission { defaulted: Some(schema::restore_status(object, written)), findings: Vec::new() };
            }
            run_checks(&self.checks, &typed, &mut check);
        }

        // The old object may be large, so its typed form goes before it is copied for the schema.
        let rule_findings = check.findings;
        drop(old_typed);
        let old = old.map(|old| at_version(old.clone(), version, scheme));
        let mut schema_problems = schema.check(scheme, info, written, &object, old);
        schema_problems.iter_mut().for_each(K::adjust_schema_problem);
        let undecodable =
            unreadable.into_iter().map(|(field, why)| Problem::error(schema::rules::UNDECODABLE, field, why));
        let mut later = Vec::from_iter(undecodable.map(to_finding::<K>));
        later.extend(with_written_paths(rule_findings, info, version, &object));
        schema::drop_explained(&mut later, &schema_problems);

        let findings = schema_problems.into_iter().map(to_finding::<K>).chain(later);
        let findings = secret::with_public_values(findings, written, version.structure());
        Admission { defaulted: could_default.then(|| schema::restore_status(object, written)), findings }
    }

    fn patch(&self, scheme: &Scheme, info: &KindInfo, patch: &Value) -> Vec<Finding> {
        match self.version_of(info, patch) {
            Ok((version, schema)) => {
                let findings = schema.check_patch(scheme, info, patch).into_iter().map(to_finding::<K>);
                secret::with_public_values(findings, patch, version.structure())
            }
            Err(findings) => findings,
        }
    }

    fn delete(&self, scheme: &Scheme, stored: &Value, lookup: &dyn Lookup) -> Vec<Finding> {
        let Some(typed) = read::<K>(stored, scheme).0 else { return Vec::new() };
        let mut check = Check { gates: self.gates, ..Check::new(stored, Some(&typed), scheme, lookup) };
        run_checks(&self.deletion_checks, &typed, &mut check);
        check.findings
    }
}

fn run_checks<K: Rules>(rules: &[CheckRule<K>], object: &K, check: &mut Check<'_, K>) {
    for rule in rules {
        check.rule = rule.id;
        if let Some(run) = rule.run {
            let findings = rule.freshness.run(|check| run(object, check), check);
            check.findings.extend(findings);
        }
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
        let is_set_aside = unreadable.len() < MAX_UNREADABLE && write_back::clear(&field, object.to_mut());
        unreadable.push((field.clone(), message.strip_prefix(&format!("{field}: ")).unwrap_or(&message).to_owned()));
        if !is_set_aside {
            return (None, unreadable);
        }
    }
}

/// An object at the version of the request, or as it is if it cannot be converted.
fn at_version(object: Value, version: &VersionInfo, scheme: &Scheme) -> Value {
    let definition = version.definition();
    let options = ConvertOptions::default().find_unknown_fields(false);
    let converted = (object["apiVersion"] != definition.api_version)
        .then(|| scheme.convert_value(&object, definition.version(), &options));
    converted.and_then(Result::ok).map_or(object, |converted| converted.object)
}

/// Gives the findings on the hub's form of an object the paths of the version that it was written in.
fn with_written_paths(
    mut findings: Vec<Finding>,
    info: &KindInfo,
    version: &VersionInfo,
    object: &Value,
) -> Vec<Finding> {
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
