//! A template as the API server serves it: pruned, with its defaults, and at the version that the class asks for.

mod zero_values;

use std::sync::Arc;

use capikit_meta::Severity;
use capikit_structural::prune;
use capikit_validate::{Admission, Objects, Related};
use serde_json::Value;

use crate::{
    input::{HUB, Input, convert, refusals, unreadable},
    json::{group_and_version, path, type_of, weight},
    renderer::Renderer,
    rendering::Problem,
    rule::Rule,
};

pub(crate) struct ServedTemplate {
    pub(crate) input: Input,
    /// What a copy of it costs.
    pub(crate) weight: usize,
    /// Whether its schema is known, and so its defaults are in.
    pub(crate) has_defaults: bool,
    /// Whether its fields are those of another version than it claims.
    pub(crate) is_unconverted: bool,
    pub(crate) warnings: Vec<Problem>,
}

impl ServedTemplate {
    pub(crate) fn of(
        renderer: &Renderer<'_>,
        written: &Arc<Related>,
        api_version: &str,
    ) -> Result<Arc<Self>, Vec<Problem>> {
        let own = renderer.validator.admit(written.json(), None, &Objects::default()).ok();
        let is_own_kind = own.is_some();
        let admission = own.or_else(|| renderer.crds.admit(written.json(), None).ok());
        let has_defaults = admission.is_some();
        let (mut json, mut warnings) = match admission {
            Some(admission) => stored(renderer, written, admission)?,
            None => (written.json().clone(), Vec::new()),
        };

        let is_unconverted = !is_own_kind && json["apiVersion"] != api_version;
        if is_own_kind {
            json = through_hub(renderer, json, api_version).map_err(|error| unreadable(written, &error))?;
        } else if let Some(claimed) = json.get_mut("apiVersion") {
            *claimed = api_version.into();
        }
        let input = Input::new(renderer, written, json);
        if is_unconverted {
            let [written_in, _] = type_of(written.json());
            let message = format!(
                "{} is written in {written_in} and used in {api_version}; only its provider can convert it, so its \
                 fields are taken as they are",
                input.title()
            );
            warnings.push(Rule::TemplateVersion.unchecked(input.origin(path("apiVersion")), message));
        }
        Ok(Arc::new(Self { weight: weight(&input.json), input, has_defaults, is_unconverted, warnings }))
    }
}

/// A template as it is stored, and a warning for each field that is pruned from it. What else is wrong with it shows in
/// the objects that are made from it, unless a patch mends it.
fn stored(
    renderer: &Renderer<'_>,
    written: &Arc<Related>,
    admission: Admission,
) -> Result<(Value, Vec<Problem>), Vec<Problem>> {
    let mut errors = refusals(written, admission.findings);
    let Some(mut json) = admission.defaulted else { return Err(errors) };
    if let Some(schema) = renderer.schema_of(&json) {
        prune(schema, &mut json);
    }
    errors.retain(|error| error.finding.rule.ends_with("/schema-unknown-field"));
    for Problem { finding, .. } in &mut errors {
        finding.severity = Severity::Warning;
        finding.message.push_str("; it is rendered without the field");
    }
    Ok((json, errors))
}

/// One of our own templates after the server has stored it at the hub version, and read it at the wanted one.
fn through_hub(renderer: &Renderer<'_>, json: Value, api_version: &str) -> Result<Value, capikit_scheme::Error> {
    let (_, version) = group_and_version(api_version);
    let mut served = convert(&renderer.scheme, convert(&renderer.scheme, json, HUB)?, version)?;
    if version != HUB {
        zero_values::add(&mut served);
        // The zero values are those of v1beta1, and an older version lacks some of them.
        if let Some(schema) = renderer.schema_of(&served) {
            prune(schema, &mut served);
        }
    }
    Ok(served)
}
