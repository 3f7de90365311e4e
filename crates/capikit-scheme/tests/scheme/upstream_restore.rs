//! What upstream's conversion webhook assumes of an annotation that we wrote.
//!
//! Upstream saves the whole hub object, so its restore functions rely on things that our shorter annotation has only
//! if we see to it. The assumptions here are those of Cluster API v1.14.0, and of v1.12.11 for v1alpha3 and v1alpha4.

use std::collections::BTreeSet;

use capikit_scheme::{
    Scheme,
    testing::{Generator, SEEDS, written},
};
use capikit_testdata::saved;
use serde_json::{Value, json};

use self::Assumption::{Copied, FoundBy, IndexedSchema, ZeroIsSaved};
use crate::support::{convert, object};

const COMBINATORS: [&str; 3] = ["allOf", "anyOf", "oneOf"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Assumption {
    /// The saved value replaces the spoke's, even if it is absent.
    Copied,
    /// `false` or `0` goes up as unset, unless the annotation has it too.
    ZeroIsSaved,
    /// A saved list item is looked up by this key.
    FoundBy(&'static str),
    /// In a saved variable or definition, the lists of [`COMBINATORS`] are indexed without a check of their length.
    IndexedSchema,
}

const ALPHA: &[&str] = &["v1alpha3", "v1alpha4"];
const V1BETA1: &[&str] = &["v1beta1"];
const ALL: &[&str] = &["v1alpha3", "v1alpha4", "v1beta1"];

/// Each assumption, the spokes for which upstream makes it, and how the paths that it applies to end.
///
/// A path starts with the kind, and has `[]` for a list item. Fields that the spoke lacks are not listed, because the
/// round-trip tests already show that those are saved.
const ASSUMPTIONS: &[(Assumption, &[&str], &[&str])] = &[
    (Copied, V1BETA1, &["Machine.status.phase"]),
    (Copied, &["v1alpha4"], &["KubeadmControlPlaneTemplate.spec.template.spec.machineTemplate"]),
    (Copied, ALPHA, &[".files", ".users", "KubeadmControlPlane.spec.rollout"]),
    (Copied, ALPHA, &[".status.readyReplicas", ".status.availableReplicas"]),
    (ZeroIsSaved, ALL, &[".paused", ".readOnly", ".append", ".strict", ".retryPeriodSeconds"]),
    (ZeroIsSaved, ALL, &[".unsafeSkipCAVerification", ".insecureSkipTLSVerify", ".provideClusterInfo"]),
    (ZeroIsSaved, ALL, &[".controlPlaneInitialized", ".infrastructureProvisioned"]),
    (ZeroIsSaved, ALL, &[".bootstrapDataSecretCreated", ".dataSecretCreated"]),
    (ZeroIsSaved, ALL, &[".expectedMachines", ".currentHealthy", ".remediationsAllowed"]),
    (ZeroIsSaved, ALL, &[".matchResources.controlPlane", ".infrastructureCluster", ".definitionsConflict"]),
    (ZeroIsSaved, ALL, &[".uniqueItems", ".exclusiveMaximum", ".exclusiveMinimum"]),
    (ZeroIsSaved, ALL, &[".x-kubernetes-preserve-unknown-fields", ".x-kubernetes-int-or-string"]),
    (ZeroIsSaved, ALPHA, &[".failureDomains[].controlPlane"]),
    (FoundBy("name"), ALL, &[".variables[]", ".patches[]", ".status.failureDomains[]"]),
    (FoundBy("from"), ALL, &[".variables[].definitions[]"]),
    (FoundBy("path"), ALL, &[".files[]"]),
    (FoundBy("hostPath"), ALL, &[".extraVolumes[]"]),
    (IndexedSchema, V1BETA1, &["ClusterClass.spec.variables[]", ".variables[].definitions[]"]),
];

impl Assumption {
    /// Whether upstream relies on the assumption for this value. `null` stands for an absent one.
    fn applies(self, own: &Value, saved: &Value) -> bool {
        match self {
            Copied => true,
            ZeroIsSaved => is_zero(own) || is_zero(saved),
            FoundBy(_) | IndexedSchema => !saved.is_null(),
        }
    }

    fn holds(self, own: &Value, saved: &Value) -> bool {
        match self {
            Copied | ZeroIsSaved => own == saved,
            FoundBy(key) => own[key] == saved[key],
            IndexedSchema => can_be_indexed(&own["schema"]["openAPIV3Schema"], &saved["schema"]["openAPIV3Schema"]),
        }
    }
}

fn is_zero(value: &Value) -> bool {
    *value == false || *value == 0
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// Whether the saved schema has each item of the combinators, and so has each schema that it holds, filler included.
fn can_be_indexed(own: &Value, saved: &Value) -> bool {
    let has_every_item = COMBINATORS.into_iter().all(|key| {
        let (own, saved) = (items(&own[key]), items(&saved[key]));
        own.len() == saved.len() && own.iter().zip(saved).all(|(own, saved)| can_be_indexed(own, saved))
    });
    let properties = saved["properties"].as_object().into_iter().flatten();
    let mut nested = ["additionalProperties", "items", "not"]
        .into_iter()
        .filter_map(|key| Some((&own[key], saved.get(key)?)))
        .chain(properties.map(|(name, saved)| (&own["properties"][name], saved)));
    has_every_item && nested.all(|(own, saved)| can_be_indexed(own, saved))
}

/// Calls `visit` with each path of the hub object or the annotation, and with what the two have there.
fn walk(path: &str, own: &Value, saved: &Value, visit: &mut impl FnMut(&str, &Value, &Value)) {
    visit(path, own, saved);
    let keys: BTreeSet<_> = [own, saved].into_iter().filter_map(Value::as_object).flat_map(|map| map.keys()).collect();
    for key in keys {
        walk(&format!("{path}.{key}"), &own[key], &saved[key], visit);
    }
    for (index, own) in items(own).iter().enumerate() {
        walk(&format!("{path}[]"), own, &saved[index], visit);
    }
}

/// Checks the annotation of a hub object at one spoke, and notes the assumptions that were put to the test.
fn check(hub: &Value, version: &str, tested: &mut BTreeSet<(Assumption, &str)>) {
    let annotation = saved(&convert(hub, version));
    let kind = hub["kind"].as_str().unwrap();
    walk(kind, hub, annotation.as_ref().unwrap_or(&Value::Null), &mut |path, own, saved| {
        // Some lists are paired with the spoke's by position, and upstream panics if the saved one is longer.
        assert!(!saved.is_array() || items(saved).len() == items(own).len(), "{version} {path}: {own} and {saved}");

        for &(assumption, versions, endings) in ASSUMPTIONS {
            let Some(ending) = endings.iter().find(|ending| path.ends_with(**ending)) else { continue };
            // Without an annotation nothing is copied, but a zero is still lost.
            let is_read = versions.contains(&version) && (annotation.is_some() || assumption == ZeroIsSaved);
            if is_read && assumption.applies(own, saved) {
                assert!(assumption.holds(own, saved), "{version} {path} breaks {assumption:?}: {own} and {saved}");
                tested.insert((assumption, ending));
            }
        }
    });
}

#[test]
fn annotations_of_generated_objects_are_as_upstream_assumes() {
    let mut tested = BTreeSet::new();
    for kind in Scheme::cluster_api().kinds() {
        let versions: Vec<_> = kind.versions().collect();
        let (hub, spokes) = versions.split_last().unwrap();
        let generator = Generator::new(hub);
        for seed in SEEDS {
            let object = written(kind, hub, &generator.seeded(seed)).unwrap();
            spokes.iter().for_each(|spoke| check(&object, spoke.definition().version(), &mut tested));
        }
    }
    for &(assumption, _, endings) in ASSUMPTIONS {
        for ending in endings {
            assert!(tested.contains(&(assumption, ending)), "no object tests {assumption:?} at {ending}");
        }
    }
}

/// A class that has each schema as a variable, and as a definition in its status.
fn class(schemas: &[Value]) -> Value {
    let listed = |key: &str| {
        let item = |(index, schema)| json!({key: format!("v{index}"), "required": false, "schema": {"openAPIV3Schema": schema}});
        Value::from_iter(schemas.iter().enumerate().map(item))
    };
    let status = json!({"variables": [{"name": "v0", "definitions": listed("from")}]});
    object("ClusterClass", "v1beta2", json!({"spec": {"variables": listed("name")}, "status": status}))
}

/// Asserts what the annotation of a [`class`] holds of its schemas, and that they make the round trip.
fn assert_saved_as(schemas: &[Value], expected: &[Value]) {
    let (hub, expected) = (class(schemas), class(expected));
    let spoke = convert(&hub, "v1beta1");
    let (saved, back) = (saved(&spoke).unwrap(), convert(&spoke, "v1beta2"));
    for part in ["spec", "status"] {
        assert_eq!(saved[part]["variables"], expected[part]["variables"]);
        assert_eq!(back[part]["variables"], hub[part]["variables"]);
    }
}

#[test]
fn a_saved_schema_keeps_the_length_of_its_one_of() {
    let disk = json!({
        "type": "object",
        "x-kubernetes-preserve-unknown-fields": false,
        "properties": {"size": {"type": "integer"}, "tier": {"type": "string"}},
        "oneOf": [{"required": ["size"]}, {"required": ["tier"]}],
    });
    assert_saved_as(&[disk], &[json!({"x-kubernetes-preserve-unknown-fields": false, "oneOf": [{}, {}]})]);
}

#[test]
fn combinators_keep_their_length_in_every_place_for_a_schema() {
    let places: [fn(Value) -> Value; 7] = [
        |schema| json!({"properties": {"a": schema}}),
        |schema| json!({"additionalProperties": schema}),
        |schema| json!({"items": schema}),
        |schema| json!({"not": schema}),
        |schema| json!({"allOf": [{}, schema]}),
        |schema| json!({"anyOf": [{}, schema]}),
        |schema| json!({"oneOf": [{}, schema]}),
    ];
    for combinator in COMBINATORS {
        let schema = json!({"uniqueItems": false, combinator: [{"minItems": 1}, {"maxItems": 9}]});
        let expected = json!({"uniqueItems": false, combinator: [{}, {}]});
        assert_saved_as(&places.map(|place| place(schema.clone())), &places.map(|place| place(expected.clone())));
    }
}

#[test]
fn a_variable_that_is_listed_only_for_its_neighbour_has_filler_at_every_depth() {
    let neighbour = json!({"uniqueItems": false});
    let plain = json!({"allOf": [{"anyOf": [{"minimum": 1}, {"maximum": 9}]}], "not": {"oneOf": [{"minimum": 5}]}});
    assert_saved_as(&[neighbour.clone(), plain], &[neighbour, json!({"allOf": [{"anyOf": [{}, {}]}]})]);
}

#[test]
fn combinators_alone_need_no_annotation() {
    assert_eq!(saved(&convert(&class(&[json!({"oneOf": [{"minimum": 1}, {"maximum": 9}]})]), "v1beta1")), None);
}

/// Release 0.1 wrote no filler, and an edit through the spoke can lengthen a list.
#[test]
fn a_saved_combinator_that_is_too_short_goes_up_and_is_mended_on_the_way_down() {
    let mut spoke = convert(&class(&[json!({"uniqueItems": false})]), "v1beta1");
    let (schema, one_of) = ("/spec/variables/0/schema/openAPIV3Schema", json!([{"minItems": 1}, {"maxItems": 9}]));
    spoke.pointer_mut(schema).unwrap()["oneOf"] = one_of.clone();

    let hub = convert(&spoke, "v1beta2");
    assert_eq!(hub.pointer(schema), Some(&json!({"uniqueItems": false, "oneOf": one_of})));
    let mended = saved(&convert(&hub, "v1beta1")).unwrap();
    assert_eq!(mended.pointer(schema), Some(&json!({"uniqueItems": false, "oneOf": [{}, {}]})));
}
