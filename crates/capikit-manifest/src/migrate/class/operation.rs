//! One JSON patch. It is translated by converting a template that has nothing but the value which it writes.

use capikit_meta::{FieldPath, Segment};

use super::{pointer, template};
use crate::{
    Format, NoteKind,
    migrate::{
        carry::Carried,
        hold::Keep,
        route::{Fate, Route, first_items, with_items_of},
        shape::Shape,
    },
    note::Remark,
    tree::Node,
};

/// Stands for the value of a variable or a template, so that it can be found in the converted item.
const MARKER: &str = "patched-value";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verb {
    Add,
    Replace,
    Remove,
}

#[derive(Clone, Copy)]
enum Source<'a> {
    Nothing,
    Value(&'a Node),
    Variable(&'a str),
    Template(&'a str),
}

/// A value that is set, or else removed. Where the real one is not known, a likeness stands in.
#[derive(Clone)]
pub(super) struct Change {
    pub(super) path: FieldPath,
    pub(super) value: Option<Node>,
}

/// What an operation does to a template, at either version.
#[derive(Default)]
pub(super) struct Effect {
    pub(super) old: Option<Change>,
    pub(super) new: Vec<Change>,
    pub(super) risk: Risk,
}

/// How a translation can be wrong for a particular template.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Risk {
    #[default]
    None,
    /// It appends what used to be set by name.
    Duplicate,
    /// It overwrites a block that has gained or lost fields.
    Overlap,
}

pub(super) struct Operation {
    pub(super) verb: Option<Verb>,
    pub(super) effect: Effect,
    /// An operation for each new change, or else what the user has to do.
    pub(super) translation: Result<Vec<Node>, String>,
    pub(super) remarks: Vec<Remark>,
}

struct Translator<'a> {
    route: &'a Route<'a>,
    written: &'a Node,
    verb: Verb,
    source: Source<'a>,
    path: FieldPath,
    effect: Effect,
    remarks: Vec<Remark>,
}

impl Operation {
    pub(super) fn translate(written: &Node, route: &Route<'_>) -> Self {
        let verb = match written.string("op") {
            Some("add") => Some(Verb::Add),
            Some("replace") => Some(Verb::Replace),
            Some("remove") => Some(Verb::Remove),
            _ => None,
        };
        let (text, from) = (written.string("path").unwrap_or_default(), written.get("valueFrom"));
        let source = (written.get("value").map(Source::Value))
            .or_else(|| from?.string("variable").map(Source::Variable))
            .or_else(|| from?.string("template").map(Source::Template))
            .unwrap_or(Source::Nothing);
        let (Some(known), Some(path)) = (verb, pointer::parse(text, Shape::of(route.from))) else {
            let translation = match verb.and(pointer::parse(text, Shape::of(route.to))) {
                Some(_) => Ok(vec![written.clone()]),
                None => Err(format!(
                    "it is no known operation on a field of {}; mend or remove it",
                    route.from.definition().version()
                )),
            };
            return Self { verb, effect: Effect::default(), translation, remarks: Vec::new() };
        };
        let source = if known == Verb::Remove { Source::Nothing } else { source };
        let mut translator =
            Translator { route, written, verb: known, source, path, effect: Effect::default(), remarks: Vec::new() };
        let translation = match translator.renamed_collection() {
            Some(collection) => translator.member(&collection),
            None => translator.field(),
        };
        Self { verb, effect: translator.effect, translation, remarks: translator.remarks }
    }
}

impl Translator<'_> {
    /// The new place of the path's parent, if that was a map and is a list, or the reverse.
    fn renamed_collection(&self) -> Option<FieldPath> {
        let parent = self.path.parent()?;
        let old = Shape::of(self.route.from).at(&parent).filter(|shape| shape.is_map() || shape.is_list())?;
        self.route
            .fate(&parent)
            .place
            .filter(|place| Shape::of(self.route.to).at(place).is_some_and(|new| new.is_list() != old.is_list()))
    }

    fn convert(&mut self, value: Option<Node>) -> Result<Carried, String> {
        self.effect.old = Some(Change { path: self.path.clone(), value: value.clone() });
        let carried = self.route.convert(&self.route.probe(&self.path, value.unwrap_or_default()), Keep::default());
        carried.map_err(|error| format!("its value cannot be converted ({})", error.message))
    }

    /// The written operation with another path.
    fn moved_to(&self, path: &FieldPath) -> Node {
        let mut moved = self.written.clone();
        moved.set_string("path", &pointer::text(path));
        moved
    }

    /// For one of kubeadm's flags.
    fn member(&mut self, collection: &FieldPath) -> Result<Vec<Node>, String> {
        let whole = format!("patch all of {} instead", pointer::text(collection));
        let is_listed = matches!(self.path.segments().last(), Some(Segment::Key(_)));
        let value = match self.source {
            Source::Value(value) => Some(value.clone()),
            Source::Variable(_) | Source::Template(_) if is_listed => Some(MARKER.into()),
            Source::Nothing => None,
            _ => return Err(format!("the name that it adds is known only when it runs; {whole}")),
        };
        let carried = self.convert(value)?;
        if self.verb != Verb::Add {
            return Err(format!("a patch cannot pick an item of a list by its name; {whole}, or change the template"));
        }
        let members = carried.node.find(first_items(collection).segments());
        let (step, member) =
            members.and_then(|members| members.steps().next()).ok_or("it has no value; give it one")?;
        let path = collection.join(if is_listed { pointer::END.into() } else { step });
        self.effect.new.push(Change { path: path.clone(), value: Some(member.clone()) });
        self.effect.risk = if is_listed { Risk::Duplicate } else { Risk::None };
        self.remarks = carried.remarks;

        let mut moved = self.moved_to(&path);
        let action = match self.source {
            Source::Variable(name) => template::quoted_variable(name),
            Source::Template(text) => template::after_key(text).ok_or_else(|| {
                format!("its template must give a name and a value now, and its path be {}", pointer::text(&path))
            })?,
            _ => {
                let slot = moved.entry("value").slot;
                *moved.entry("value") = Node { slot, ..member.clone() };
                return Ok(vec![moved]);
            }
        };
        let item = template::literal(&Format::Yaml.tree(member));
        let (before, after) = item.rsplit_once(MARKER).ok_or(whole)?;
        let from = moved.entry("valueFrom");
        let slot = from.children().next().and_then(|source| source.slot);
        from.value =
            Node::map([("template", Node { slot, ..[before, &action, after].concat().as_str().into() })]).value;
        Ok(vec![moved])
    }

    fn field(&mut self) -> Result<Vec<Node>, String> {
        let (route, fate) = (self.route, self.route.fate(&self.path));
        let outline = if let Source::Template(text) = self.source { template::outline(text) } else { None };
        let sample = || Shape::of(route.from).at(&self.path).map(|shape| shape.sample(""));
        let value = match self.source {
            Source::Nothing => None,
            Source::Value(value) => Some(value.clone()),
            Source::Template(_) | Source::Variable(_) => {
                outline.clone().filter(|outline| outline.is_collection() && !fate.is_unchanged).or_else(sample)
            }
        };
        let carried = self.convert(value.clone())?;
        let arrived = fate.place.as_ref().and_then(|place| carried.node.find(first_items(place).segments()));
        if let Some(place) = &fate.place {
            // What converts to nothing, like an empty list, still resets the field.
            let value = arrived.cloned().or_else(|| value.as_ref().map(|value| self.emptied(value, place)));
            self.effect.new.push(Change { path: place.clone(), value: value.filter(|_| self.verb != Verb::Remove) });
        }
        let strays = route.strays(&self.path, &carried.node, fate.place.as_ref()).into_iter();
        self.effect.new.extend(strays.map(|(path, value)| Change {
            path: with_items_of(&self.path, &path).unwrap_or(path),
            value: Some(value.clone()),
        }));
        self.effect.risk = if fate.is_unchanged { Risk::None } else { Risk::Overlap };

        let Some(first) = self.effect.new.first().filter(|_| !fate.is_saved) else {
            return Err(no_place(&fate, route));
        };
        let keeps_shape = || {
            outline.is_some()
                && arrived == outline.as_ref()
                && self.effect.new.len() == 1
                && carried.remarks.iter().all(|remark| remark.kind == NoteKind::Warning)
        };
        let target = pointer::text(&first.path);
        match self.source {
            Source::Value(_) => {
                self.remarks = carried.remarks;
                Ok(self
                    .effect
                    .new
                    .iter()
                    .enumerate()
                    .map(|(index, change)| self.with_value(change, index == 0))
                    .collect())
            }
            Source::Variable(name) if !fate.is_unchanged => Err(format!(
                "its variable {name} must give what {} takes at {target}; change the variable, or use a template",
                route.version()
            )),
            Source::Template(_) if !fate.is_unchanged && !keeps_shape() => Err(format!(
                "the output of its template must change shape; rewrite it for what {} takes at {target}",
                route.version()
            )),
            _ => Ok(vec![self.moved_to(&first.path)]),
        }
    }

    /// The value in the type that the new field has, if it is an empty one.
    fn emptied(&self, value: &Node, place: &FieldPath) -> Node {
        match Shape::of(self.route.to).at(place) {
            Some(shape) if shape.is_list() => Node::list([]),
            Some(shape) if shape.is_map() || shape.is_struct() => Node::map([]),
            _ => value.clone(),
        }
    }

    /// The first change takes the written operation's place, and the others are added.
    fn with_value(&self, Change { path, value }: &Change, is_first: bool) -> Node {
        if !is_first {
            return addition(path, Node { slot: None, ..value.clone().unwrap_or_default() });
        }
        let mut moved = self.moved_to(path);
        moved.entry("value").value = value.clone().unwrap_or_default().value;
        moved
    }
}

pub(super) fn addition(path: &FieldPath, value: Node) -> Node {
    Node::map([("op", "add".into()), ("path", pointer::text(path).as_str().into()), ("value", value)])
}

fn no_place(fate: &Fate, route: &Route<'_>) -> String {
    match (&fate.loss, fate.elsewhere.as_slice()) {
        (Some(reason), _) => format!("its field is gone ({reason}); remove the patch"),
        (None, []) => format!("{} cannot hold its field; remove the patch", route.version()),
        (None, elsewhere) => {
            format!("patch {} instead", Vec::from_iter(elsewhere.iter().map(pointer::text)).join(" and "))
        }
    }
}
