//! ClusterClasses. Their references to templates, and the patches of those, name a version of their own.

mod condition;
mod history;
mod operation;
mod parents;
pub(super) mod pointer;
mod template;
mod user;

use capikit_meta::{FieldPath, Segment};

use self::{
    history::{History, Record},
    operation::{Operation, Verb},
    user::User,
};
use super::{Migration, inputs::Inputs, route::Route};
use crate::{NoteKind, Object, note::Remark, tree::Node};

/// Each JSON patch is checked by replaying all before it, on each template that it applies to.
const MAX_OPERATIONS: usize = 1000;
const MAX_APPLICATIONS: usize = 20_000;

#[derive(Default)]
pub(super) struct Translated {
    pub(super) class: Node,
    pub(super) remarks: Vec<Remark>,
    pub(super) translated: usize,
    pub(super) left: usize,
}

/// The class at its own version, with what it says about templates moved to the migration's.
pub(super) fn translate(object: Object<'_>, migration: &Migration<'_>, inputs: &Inputs<'_>) -> Translated {
    let mut result = Translated { class: object.node.clone(), ..Translated::default() };
    let users = User::all(object, migration, inputs);
    for user in &users {
        let api_version = user.route.to.definition().api_version;
        result.class.open(user.reference.segments()).set_string("apiVersion", api_version);
    }

    let mut history = History::new(&users);
    let patches = FieldPath::from_iter(["spec", "patches"]);
    let mut definitions = Vec::new();
    for (index, patch) in object.node.find(patches.segments()).map_or(&[][..], Node::items).iter().enumerate() {
        for (inner, definition) in patch.items_of("definitions").iter().enumerate() {
            let route = definition.get("selector").and_then(|selector| Route::of(selector, migration).ok());
            if let Some(route) = route.filter(Route::moves) {
                let path = patches.join(index).join("definitions").join(inner);
                let place = Definition { path, patch: index, condition: patch.string("enabledIf"), route };
                definitions.push((definition, place));
            }
        }
    }
    if let Some(excess) = excess(definitions.iter().map(|(written, _)| *written), &history) {
        let message = format_args!("{excess}, which is more than capikit translates; split the class");
        result.remarks.push(NoteKind::Error.at(&patches, message));
        return result;
    }
    definitions.iter().for_each(|(written, place)| result.definition(written, place, &mut history));
    for user in users.iter().filter(|user| user.template.is_none() && history.patches(user)) {
        let message = "this template is not among the inputs, so its patches are translated unseen; \
            check that it has each list that they append to, and none of the names that they append";
        result.remarks.push(NoteKind::Warning.at(&user.reference, message));
    }
    parents::provide(&history, &mut result.class, &mut result.remarks);
    result
}

/// The limit that the definitions to translate are beyond, if any.
fn excess<'a>(definitions: impl Iterator<Item = &'a Node>, history: &History<'_>) -> Option<String> {
    let (mut operations, mut applications) = (0, 0);
    for definition in definitions {
        let count = definition.items_of("jsonPatches").len().max(1);
        operations += count;
        applications += count * history.selected_by(definition.get("selector")).len();
        if operations > MAX_OPERATIONS {
            return Some(format!("has more than {MAX_OPERATIONS} JSON patches for kubeadm's templates"));
        } else if applications > MAX_APPLICATIONS {
            return Some(format!("applies JSON patches to kubeadm's templates more than {MAX_APPLICATIONS} times"));
        }
    }
    None
}

/// One definition of a patch.
#[derive(Clone)]
struct Definition<'a> {
    path: FieldPath,
    patch: usize,
    /// The patch's `enabledIf`.
    condition: Option<&'a str>,
    route: Route<'a>,
}

impl Definition<'_> {
    fn operations(&self) -> FieldPath {
        self.path.join("jsonPatches")
    }
}

impl Translated {
    fn definition<'a>(&mut self, old: &Node, definition: &Definition<'a>, history: &mut History<'a>) {
        let (route, list) = (definition.route, definition.operations());
        let users = history.selected_by(old.get("selector"));
        let mut operations = Vec::new();
        for (index, written) in old.items_of("jsonPatches").iter().enumerate() {
            let (path, position) = (list.join(index), operations.len());
            let Operation { verb, effect, translation, remarks } = Operation::translate(written, &route);
            let mut record =
                Record { definition: definition.clone(), position, users: users.clone(), effect, is_left: false };
            match translation.and_then(|nodes| history.confirm(&record).map(|()| nodes)) {
                Ok(mut nodes) => {
                    // What it replaced may have been empty, and so is gone.
                    for (node, _) in nodes.iter_mut().zip(&record.effect.new).filter(|(_, change)| {
                        verb == Some(Verb::Replace)
                            && matches!(change.path.segments().last(), Some(Segment::Key(_)))
                            && history.may_lack(&record, &change.path)
                    }) {
                        node.set_string("op", "add");
                    }
                    operations.extend(nodes);
                    self.remarks.extend(remarks.into_iter().map(|remark| remark.kind.at(&path, remark.message)));
                    self.translated += 1;
                }
                Err(advice) => {
                    operations.push(written.clone());
                    self.remarks.push(NoteKind::Todo.at(&path, format_args!("this patch is left as it is: {advice}")));
                    self.left += 1;
                    record.is_left = true;
                }
            }
            history.push(record);
        }
        let new = self.class.open(definition.path.segments());
        new.entry("selector").set_string("apiVersion", route.to.definition().api_version);
        if let Some(list) = new.get_mut("jsonPatches").filter(|list| list.is_list()) {
            *list.items_mut() = operations;
        }
    }
}
