//! Plays through the `replacements` of a build and converts them, and converts its `vars`.
//!
//! Each replacement is made twice: as it is written on the old objects, and with its paths moved on the new ones. If the
//! two part ways, the object keeps the second result as its drift.

use std::{collections::HashMap, rc::Rc};

use capikit_yaml::Node;

use super::{
    dotted::{self, piece_of, read, set},
    edits::{Editor, Place},
    moved_path::{self, Moved},
    operations::is_within_limits,
    resource::{Context, Resource},
    selector::Selector,
};
use crate::migrate::shape::Shape;

/// The field that is meant where a replacement names none.
const DEFAULT_PATH: &str = "metadata.name";

/// Converts replacements and variables.
pub(super) struct Replacer<'r, 'a> {
    pub(super) context: Context<'a>,
    pub(super) editor: &'r mut Editor<'a>,
    /// The new steps of each path so far, by its address. All objects that a path is used for must agree on them.
    pub(super) paths: &'r mut HashMap<usize, Vec<String>>,
    /// What else the build has, if that cannot be followed.
    pub(super) unseen: Option<&'r str>,
}

impl<'a> Replacer<'_, 'a> {
    pub(super) fn replace(&mut self, replacement: &Place<'a>, resources: &mut [Resource<'a>]) {
        let values = match replacement.get("source") {
            Some(source) => self.read_source(&source, resources),
            None => replacement.node.get("sourceValue").map(|value| [value.clone(), value.clone()]),
        };
        for target in replacement.items_of("targets") {
            let Some(select) = target.get("select") else { continue };
            let mut picked = self.select(&select, resources);
            for reject in target.items_of("reject") {
                let rejected = self.select(&reject, resources);
                picked.retain(|index| rejected.binary_search(index).is_err());
            }
            for index in picked {
                for path in target.items_of("fieldPaths") {
                    let steps = self.move_path(Some(&path), &resources[index]);
                    match &values {
                        Some(values) => self.write(&mut resources[index], &steps, values, target.node.get("options")),
                        None => self.try_unknown_value(&path, &resources[index], &steps, target.node.get("options")),
                    }
                }
            }
        }
    }

    /// Checks a replacement whose source cannot be seen, such as a generated ConfigMap, with a sample for its value.
    fn try_unknown_value(
        &mut self,
        path: &Place<'a>,
        resource: &Resource<'a>,
        steps: &[Vec<String>; 2],
        options: Option<&Node>,
    ) {
        let Some(converter) = self.context.changing(&resource.state.node) else { return };
        let (shape, [old_steps, _]) = (Shape::of(converter.from), steps);
        let Some(field) = moved_path::resolve(old_steps, true, shape).and_then(|(path, _)| shape.at(&path)) else {
            return;
        };
        let sample = field.sample(old_steps.last().map_or("", String::as_str));
        let mut trial = Resource { drift: None, ..resource.clone() };
        self.write(&mut trial, steps, &[sample.clone(), sample], options);
        if let Some(difference) = trial.describe_drift(self.context) {
            self.editor.todo(path, difference);
        }
    }

    /// Converts an item of `vars`.
    pub(super) fn convert_variable(&mut self, variable: &Place<'a>, resources: &[Resource<'a>]) {
        let Some(reference) = variable.get("objref") else { return };
        let selector = Selector::of_replacement(reference.node);
        let Some(resource) = resources.iter().find(|resource| selector.matches(resource)) else {
            if self.context.changing(reference.node).is_some() {
                self.editor.todo(variable, "its object is not among the inputs; convert this when that is converted");
            }
            return;
        };
        self.select(&reference, resources);
        if let Some((written, converter)) = reference.get("apiVersion").zip(self.context.changing(reference.node)) {
            self.editor.set_text(&written, converter.to.definition().api_version);
        }
        let field = variable.get("fieldref").or(variable.get("fieldRef"));
        let Some(path) = field.and_then(|field| field.get("fieldPath").or(field.get("fieldpath"))) else { return };
        let Some(converter) = self.context.changing(&resource.state.node) else { return };
        let steps = dotted::split(&path.node.as_str().unwrap_or_default().replace('[', ".").replace(']', ""));
        let old_value = read(&resource.state.node, &steps);
        let new_steps = match moved_path::of(&steps, true, &converter) {
            Moved::To(new_steps) => new_steps,
            Moved::Same | Moved::Gone => steps.clone(),
        };
        let new_value = resource.in_new_build(self.context).ok().and_then(|new| read(&new, &new_steps));
        if new_value != old_value || new_steps.iter().any(|step| step.starts_with('[')) {
            let version = self.context.settings.version;
            self.editor
                .todo(&path, format_args!("{resource} has this value in another form at {version}; rewrite the path"));
        } else if new_steps != steps {
            self.editor.set_text(&path, &dotted::join(&new_steps));
        }
    }

    /// The indexes of the objects that a selector picks. Converts the selector on the way.
    fn select(&mut self, place: &Place<'a>, resources: &[Resource<'a>]) -> Vec<usize> {
        let selector = Selector::of_replacement(place.node);
        match selector.new_version(resources, self.context) {
            Ok(new_version) => new_version.write(place, self.context, self.editor),
            Err(why) => self.editor.todo(place, why),
        }
        let picked = Vec::from_iter((0..resources.len()).filter(|index| selector.matches(&resources[*index])));
        if let Some(unseen) = self.unseen.filter(|_| picked.is_empty() && !selector.converters(self.context).is_empty())
        {
            let version = self.context.settings.version;
            self.editor
                .todo(place, format_args!("this may pick objects of {unseen}; check its paths against {version}"));
        }
        picked
    }

    /// The value that is copied in the old build and in the new one.
    fn read_source(&mut self, source: &Place<'a>, resources: &[Resource<'a>]) -> Option<[Node; 2]> {
        let resource = &resources[*self.select(source, resources).first()?];
        let path = source.get("fieldPath");
        let [old_steps, new_steps] = self.move_path(path.as_ref(), resource);
        let old = read(&resource.state.node, &old_steps)?;
        let new = resource.in_new_build(self.context).ok().and_then(|new| read(&new, &new_steps));
        if new.is_none() {
            let version = self.context.settings.version;
            self.editor.todo(source, format_args!("{resource} has no such value at {version}, so the build will fail"));
        }
        Some([old, new?].map(|value| piece_of(value, source.node.get("options"))))
    }

    /// The steps of a path in the old build and in the new one. Converts the path on the way.
    fn move_path(&mut self, path: Option<&Place<'a>>, resource: &Resource<'a>) -> [Vec<String>; 2] {
        let old = dotted::split(path.and_then(|path| path.node.as_str()).unwrap_or(DEFAULT_PATH));
        let (Some(path), version) = (path, self.context.settings.version) else { return [old.clone(), old] };
        let moved = self.context.changing(&resource.state.node).map(|converter| moved_path::of(&old, true, &converter));
        let new = match moved {
            Some(Moved::To(new)) => new,
            Some(Moved::Same) => old.clone(),
            None if !self.is_outdated(&old, resource) => old.clone(),
            Some(Moved::Gone) | None => {
                self.editor
                    .todo(path, format_args!("{resource} has no such field at {version}; rewrite or remove the path"));
                old.clone()
            }
        };
        let agreed = self.paths.entry(path.address()).or_insert_with(|| new.clone()).clone();
        if agreed != new {
            let new = dotted::join(&new);
            self.editor.todo(
                path,
                format_args!("{resource} needs {new} here, and other objects do not; give it its own target"),
            );
        } else if new != old {
            self.editor.set_text(path, &dotted::join(&new));
        }
        [old, agreed]
    }

    /// Whether a path is for another version than the target version, at which an object is already.
    fn is_outdated(&self, steps: &[String], resource: &Resource<'a>) -> bool {
        let has = |version| moved_path::resolve(steps, true, Shape::of(version)).is_some();
        let group = resource.group_and_version().0;
        let others = self.context.converters(|other_group, _, kind| (other_group, kind) == (group, resource.kind()));
        others.first().is_some_and(|converter| has(converter.from) && !has(converter.to))
    }

    fn write(&self, resource: &mut Resource<'a>, steps: &[Vec<String>; 2], values: &[Node; 2], options: Option<&Node>) {
        let (mut old, new) = (resource.state.node.clone(), resource.in_new_build(self.context));
        let [old_steps, new_steps] = steps;
        let [old_value, new_value] = values;
        set(&mut old, old_steps, old_value, options);
        if !is_within_limits(&old) {
            return;
        }
        resource.set(old);
        let Ok(mut new) = new else { return };
        set(&mut new, new_steps, new_value, options);
        let is_equal = resource.state.converted(self.context).is_ok_and(|wanted| wanted.node == new);
        resource.drift = (!is_equal).then(|| Rc::new(new));
    }
}
