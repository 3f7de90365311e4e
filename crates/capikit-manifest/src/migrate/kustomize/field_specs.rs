//! Converts the configurations of transformers, such as `nameReference`. They are lists of *field specs*, each with a
//! `path` and the `group`, `version` and `kind` of the objects that it is for.

use std::collections::HashSet;

use capikit_yaml::Node;

use super::{
    edits::{Editor, Place},
    moved_path::{self, Moved},
    resource::{Context, Resource},
};
use crate::migrate::{converter::Converter, shape::Shape, slots};

/// The field specs of a run.
#[derive(Default)]
pub(super) struct FieldSpecs<'a> {
    roots: Vec<Place<'a>>,
    /// Each `apiVersion` and kind that a build has.
    kinds: HashSet<(String, String)>,
}

impl<'a> FieldSpecs<'a> {
    /// Adds the field specs that are anywhere below a place.
    pub(super) fn add(&mut self, root: Place<'a>) {
        self.roots.push(root);
    }

    pub(super) fn add_kind_of(&mut self, resource: &Resource<'_>) {
        self.kinds.insert((resource.api_version.clone(), resource.kind().to_owned()));
    }

    pub(super) fn convert(&self, context: Context<'a>, editor: &mut Editor<'a>) {
        let (mut pending, mut seen) = (self.roots.clone(), HashSet::new());
        while let Some(place) = pending.pop() {
            if seen.insert(place.address()) {
                if place.node.get("fieldSpecs").is_some() || place.node.string("path").is_some() {
                    self.convert_one(&place, context, editor);
                }
                pending.extend(place.children());
            }
        }
    }

    /// Converts a field spec, or the entry of `nameReference` that names the kind which is referred to.
    fn convert_one(&self, spec: &Place<'a>, context: Context<'a>, editor: &mut Editor<'a>) {
        let [group, version, kind] =
            ["group", "version", "kind"].map(|key| spec.node.string(key).filter(|it| !it.is_empty()));
        let allows = |wanted: Option<&str>, found: &str| wanted.is_none_or(|wanted| wanted == found);
        let mut converters = context.converters(|g, v, k| allows(group, g) && allows(version, v) && allows(kind, k));
        let is_built = |converter: &Converter<'_>| {
            let definition = converter.from.definition();
            self.kinds.contains(&(definition.api_version.to_owned(), definition.kind.to_owned()))
        };
        if kind.is_none() || converters.iter().any(is_built) {
            converters.retain(is_built);
        }
        converters.dedup_by_key(|converter| converter.to.definition().kind);

        let (target, mut added) = (context.settings.version, Vec::new());
        for converter in &converters {
            let mut new = spec.node.clone();
            match moved(spec.node, converter) {
                Ok(Moved::Same) => {}
                Ok(Moved::To(steps)) => new.set_string("path", &steps.join("/")),
                // Conversion drops the namespace of a reference, so there is nothing left to set.
                Ok(Moved::Gone) if kind.is_some() => return editor.remove(spec),
                Ok(Moved::Gone) if spec.node.get("create").is_none() => continue,
                Ok(Moved::Gone) | Err(()) => {
                    let kind = converter.to.definition().kind;
                    editor.todo(
                        spec,
                        format_args!("a {kind} has this field in another form at {target}; rewrite the path"),
                    );
                    continue;
                }
            }
            if version.is_some() {
                new.set_string("version", target);
            }
            if new == *spec.node {
                continue;
            } else if kind.is_some() {
                *editor.node(spec) = new;
            } else {
                // The spec is for other kinds too, and so must stay.
                slots::forget(&mut new);
                new.set_string("kind", converter.to.definition().kind);
                added.push(new);
            }
        }
        added.retain(|new| spec.parent().is_some_and(|list| list.is_list() && !list.items().contains(new)));
        if !added.is_empty() {
            editor.insert_after(spec, added);
        }
    }
}

/// Where the path of a spec goes. `Gone` is only for a namespace, and any other field without a like successor fails.
fn moved(spec: &Node, converter: &Converter<'_>) -> Result<Moved, ()> {
    let Some(path) = spec.string("path") else { return Ok(Moved::Same) };
    let steps = Vec::from_iter(
        path.split('/').filter(|step| !step.is_empty()).map(|step| step.trim_end_matches("[]").to_owned()),
    );
    let is_list = |steps: &[String], version| {
        let shape = Shape::of(version);
        moved_path::resolve(steps, false, shape).and_then(|(path, _)| shape.at(&path)).map(Shape::is_list)
    };
    let was_list = is_list(&steps, converter.from);
    match moved_path::of(&steps, false, converter) {
        Moved::Gone if steps.last().is_none_or(|last| last != "namespace") => Err(()),
        Moved::Same if was_list == Some(false) && is_list(&steps, converter.to) == Some(true) => Err(()),
        moved => Ok(moved),
    }
}
