//! Traces a change of a rendered object to the line that causes it.
//!
//! A rendered field has several origins: operations, the variables that they read, a template's field. The cause is the
//! one that the user has edited. So the inputs are compared too, and their edits are matched with the origins.

use std::{cell::OnceCell, collections::HashMap, sync::Arc};

use capikit_meta::{FieldPath, Segment};
use capikit_validate::{Objects, Related};
use serde_json::Value;

use super::{
    change::{Cause, Difference, Side},
    edits::{self, Edit},
    objects::{ObjectPair, cause_of},
    rendered::Rendered,
};
use crate::{
    json::{name_of, text},
    origin::Origin,
    renderer::Renderer,
    rendering::RenderedObject,
    role::Role,
};

/// How many steps of a path in a class lead to one of its patches or variables.
const ENTRY_DEPTH: usize = 3;
/// How many lead to a definition of a patch.
const DEFINITION_DEPTH: usize = 5;

/// The edits to the inputs of one Cluster. They are found on first use, because most Clusters need none.
pub(super) struct InputEdits<'a> {
    renderer: &'a Renderer<'a>,
    old: &'a Rendered<'a>,
    new: &'a Rendered<'a>,
    /// Those of the Cluster come first.
    edits: OnceCell<Vec<InputEdit<'a>>>,
}

/// One edit, with the paths at which it is written.
struct InputEdit<'a> {
    inputs: [&'a Arc<Related>; 2],
    edit: Edit,
}

impl<'a> InputEdits<'a> {
    pub(super) fn new(renderer: &'a Renderer<'a>, old: &'a Rendered<'a>, new: &'a Rendered<'a>) -> Self {
        Self { renderer, old, new, edits: OnceCell::new() }
    }

    /// The cause of an edit to a rendered object.
    pub(super) fn cause(&self, [old, new]: [&RenderedObject; 2], edit: &Edit) -> Cause {
        let on = |side, origins: Vec<Origin>| origins.into_iter().map(move |origin| Cause { side, origin });
        let [of_old, of_new] = [on(Side::Old, old.origins(&edit.old)), on(Side::New, new.origins(&edit.new))];
        let origins = match edit.difference {
            Difference::Removed => Vec::from_iter(of_old.chain(of_new)),
            _ => Vec::from_iter(of_new.chain(of_old)),
        };

        let edited = origins.iter().find_map(|origin| self.edit_at(origin, edit.path()));
        let edited = edited.or_else(|| origins.iter().find_map(|origin| self.edit_around(origin)));
        let edited = edited.or_else(|| self.change_of_class(&new.role));
        let cause = edited.map(InputEdit::cause);
        let cause = cause.or_else(|| origins.iter().find(|origin| self.is_on_one_side(origin)).cloned());
        let cause =
            cause.or_else(|| origins.iter().find_map(|origin| self.edit_that_picks(origin)).map(InputEdit::cause));
        cause.or_else(|| origins.into_iter().next()).unwrap_or_else(|| self.cluster(Side::New))
    }

    /// Why an object is on one side only.
    pub(super) fn cause_of_existence(&self, object: &RenderedObject, side: Side) -> Cause {
        let is_entry = |edit: &&InputEdit<'_>| {
            matches!(edit.keys()[..], ["spec", "topology", "workers", _]) && edit.is_in_entry_of(&object.role)
        };
        let is_health_check = |edit: &&InputEdit<'_>| {
            object.json["kind"] == "MachineHealthCheck"
                && edit.keys().iter().any(|key| matches!(*key, "healthCheck" | "machineHealthCheck"))
        };
        let edits = || self.edits().iter();
        let edited = edits().find(is_entry);
        let edited = edited.or_else(|| edits().filter(is_health_check).find(|edit| edit.is_in_entry_of(&object.role)));
        let edited = edited.or_else(|| self.change_of_class(&object.role)).or_else(|| edits().find(is_health_check));
        let first_origin = || Some(Cause { side, origin: object.origins(&FieldPath::default()).into_iter().next()? });
        edited.map(InputEdit::cause).or_else(first_origin).unwrap_or_else(|| self.cluster(side))
    }

    /// The edit to the Cluster that ends a hold on an upgrade.
    pub(super) fn cause_of_release(&self, annotations: &[&str]) -> Cause {
        let is_release = |edit: &&InputEdit<'_>| edit.keys().last().is_some_and(|key| annotations.contains(key));
        self.edits().iter().find(is_release).map_or_else(|| self.cluster(Side::New), InputEdit::cause)
    }

    fn cluster(&self, side: Side) -> Cause {
        Cause::at(side, side.pick([self.old, self.new]).cluster, FieldPath::default())
    }

    /// An edit at an origin, inside it, or to a block around it. The one that ends most like `field` is best.
    fn edit_at(&self, origin: &Cause, field: &FieldPath) -> Option<&InputEdit<'a>> {
        let field = edits::keys(field);
        let likeness = |edit: &&InputEdit<'_>| {
            edit.keys().iter().rev().zip(field.iter().rev()).take_while(|(own, other)| own == other).count()
        };
        self.edits().iter().rev().filter(|edit| edit.touches(origin, &origin.origin.path)).max_by_key(likeness)
    }

    /// An edit that decides whether an origin counts: to the condition or the selector of an operation, to a variable
    /// that the condition mentions, or to a variable that hides a default.
    fn edit_around(&self, cause: &Cause) -> Option<&InputEdit<'a>> {
        let Origin { object, path, .. } = &cause.origin;
        let start = |depth| FieldPath::from_iter(path.segments().iter().take(depth));
        let entry = start(ENTRY_DEPTH).find(object.json())?;
        match edits::keys(path)[..] {
            ["spec", "patches", ..] => {
                let places = [start(ENTRY_DEPTH).join("enabledIf"), start(DEFINITION_DEPTH).join("selector")];
                let edited = self.edits().iter().find(|edit| places.iter().any(|place| edit.touches(cause, place)));
                edited.or_else(|| self.edit_to_variable(|name| text(&entry["enabledIf"]).contains(name)))
            }
            ["spec", "variables", ..] => self.edit_to_variable(|name| entry["name"] == name),
            _ => None,
        }
    }

    /// An edit to a variable of the Cluster, or to an override of one.
    fn edit_to_variable(&self, is_wanted: impl Fn(&str) -> bool) -> Option<&InputEdit<'a>> {
        self.edits().iter().find(|edit| {
            let keys = edit.keys();
            keys.starts_with(&["spec", "topology"]) && keys.contains(&"variables") && edit.is_in_item(&is_wanted)
        })
    }

    /// An edit that gives the Cluster another class, or a worker another class within that.
    fn change_of_class(&self, role: &Role) -> Option<&InputEdit<'a>> {
        self.edits().iter().find(|edit| match edit.keys()[..] {
            ["spec", "topology", "classRef" | "class" | "classNamespace", ..] => true,
            ["spec", "topology", "workers", _, "class"] => edit.is_in_entry_of(role),
            _ => false,
        })
    }

    /// An edit that makes a class refer to the template of an origin, or run the operation of one at another time.
    fn edit_that_picks(&self, Cause { origin, .. }: &Cause) -> Option<&InputEdit<'a>> {
        self.edits().iter().find(|InputEdit { inputs: [_, new], edit }| match edits::keys(&edit.new)[..] {
            ["spec", "patches", ..] => edit.difference == Difference::Reordered && origin.patch.is_some(),
            [.., "templateRef" | "ref", "name"] => {
                edit.new.find(new.json()) == Some(&origin.object.json()["metadata"]["name"])
            }
            _ => false,
        })
    }

    /// Whether an origin is in an input that the other side does not have, such as a template with a new name.
    fn is_on_one_side(&self, Cause { side, origin }: &Cause) -> bool {
        let (other, wanted) = (side.pick([self.new, self.old]), identity(origin.object.json()));
        !other.inputs().any(|input| identity(input.json()) == wanted)
    }

    fn edits(&self) -> &[InputEdit<'a>] {
        self.edits.get_or_init(|| {
            let old_inputs: HashMap<_, _> = self.old.inputs().map(|old| (identity(old.json()), old)).collect();
            let pairs = self.new.inputs().filter_map(|new| Some([*old_inputs.get(&identity(new.json()))?, new]));
            let of_pair = |inputs| self.edits_to(inputs).into_iter().map(move |edit| InputEdit { inputs, edit });
            pairs.flat_map(of_pair).collect()
        })
    }

    fn edits_to(&self, [old, new]: [&'a Arc<Related>; 2]) -> Vec<Edit> {
        if old.json()["apiVersion"] == new.json()["apiVersion"] {
            return edits::between(old.json(), new.json(), None);
        }
        let pair = ObjectPair::new(self.renderer, old.json(), new.json(), &Objects::default());
        pair.edits().iter().map(|edit| pair.as_written(edit)).collect()
    }
}

/// What tells the inputs of one Cluster apart. One side may lack the namespace.
fn identity(input: &Value) -> [&str; 2] {
    [text(&input["kind"]), name_of(input)]
}

impl InputEdit<'_> {
    fn cause(&self) -> Cause {
        cause_of(&self.edit, self.inputs)
    }

    fn keys(&self) -> Vec<&str> {
        edits::keys(self.edit.path())
    }

    /// Whether the edit changes what stands at `place` in the input of an origin.
    fn touches(&self, Cause { side, origin }: &Cause, place: &FieldPath) -> bool {
        let path = side.pick([&self.edit.old, &self.edit.new]);
        // On the side that lacks an item, its path is that of the list, whose other items it does not touch.
        let lacking = side.pick([Difference::Added, Difference::Removed]);
        let covers_all_inside = ![lacking, Difference::Reordered].contains(&self.edit.difference);
        Arc::ptr_eq(side.pick(self.inputs), &origin.object)
            && (path.starts_with(place) || covers_all_inside && place.starts_with(path))
    }

    /// Whether the edit is in the Cluster's entry for the worker of a role.
    fn is_in_entry_of(&self, role: &Role) -> bool {
        let Role::Worker { name, .. } = role else { return false };
        self.keys().starts_with(&["spec", "topology", "workers"]) && self.is_in_item(|item| item == name)
    }

    /// Whether the edit is to an item of a list that has a wanted name, or inside one.
    fn is_in_item(&self, is_wanted: impl Fn(&str) -> bool) -> bool {
        let [old, new] = self.inputs;
        let mut value = if self.edit.difference == Difference::Removed { old.json() } else { new.json() };
        self.edit.path().segments().iter().any(|step| {
            value = match step {
                Segment::Key(key) => &value[key],
                Segment::Index(index) => &value[index],
            };
            matches!(step, Segment::Index(_)) && value["name"].as_str().is_some_and(&is_wanted)
        })
    }
}
