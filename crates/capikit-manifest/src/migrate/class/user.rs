//! The parts of a class that are made from a template of the scheme.

use capikit_class::selector::name_matches;
use capikit_meta::{FieldPath, Segment};

use crate::{
    Object,
    migrate::{Migration, inputs::Inputs, route::Route},
    tree::{Node, Value},
};

/// Each gets its own copy of its template to patch.
pub(super) struct User<'a> {
    part: Part<'a>,
    /// Where the class refers to the template.
    pub(super) reference: FieldPath,
    /// From the version of the reference.
    pub(super) route: Route<'a>,
    /// The template and the route from its own version, if it is among the inputs.
    pub(super) template: Option<(&'a Node, Route<'a>)>,
}

enum Part<'a> {
    ControlPlane,
    /// A class of workers: the key that selectors have for its sort, and its name.
    Workers(&'static str, &'a str),
}

impl<'a> User<'a> {
    pub(super) fn all(class: Object<'a>, migration: &'a Migration<'a>, inputs: &Inputs<'a>) -> Vec<Self> {
        let spec = FieldPath::from_iter(["spec"]);
        let mut parts = vec![(spec.join("controlPlane"), Some(Part::ControlPlane))];
        for (list, sort) in [("machineDeployments", "machineDeploymentClass"), ("machinePools", "machinePoolClass")] {
            let path = spec.join("workers").join(list);
            let items = class.node.find(path.segments()).map_or(&[][..], Node::items).iter().enumerate();
            parts.extend(
                items.map(|(index, item)| {
                    (path.join(index), item.string("class").map(|name| Part::Workers(sort, name)))
                }),
            );
        }
        let user = |(path, part): (FieldPath, Option<Part<'a>>)| {
            let (reference, node, route) = first_reference(class.node.find(path.segments())?, &path, migration)?;
            let found =
                inputs.find(node.string("kind")?, node.string("name").unwrap_or_default(), class.namespace(), class);
            let template = found.and_then(|found| Some((found.node, Route::of(found.node, migration).ok()?)));
            Some(Self { part: part?, reference, route, template })
        };
        parts.into_iter().filter_map(user).collect()
    }

    pub(super) fn is_selected_by(&self, selector: &Node) -> bool {
        let resources =
            selector.get("matchResources").filter(|_| selector.string("kind") == Some(self.route.to.definition().kind));
        match self.part {
            Part::ControlPlane => resources
                .and_then(|resources| resources.get("controlPlane"))
                .is_some_and(|flag| *flag != Value::Bool(false).into()),
            Part::Workers(sort, name) => {
                let patterns = resources
                    .and_then(|resources| resources.get(sort))
                    .map_or(&[][..], |classes| classes.items_of("names"));
                patterns.iter().filter_map(Node::as_str).any(|pattern| name_matches(pattern, name))
            }
        }
    }

    /// A selector for this user alone.
    pub(super) fn selector(&self) -> Node {
        let resources = match self.part {
            Part::ControlPlane => ("controlPlane", Value::Bool(true).into()),
            Part::Workers(sort, name) => (sort, Node::map([("names", Node::list([name.into()]))])),
        };
        let definition = self.route.to.definition();
        Node::map([
            ("apiVersion", definition.api_version.into()),
            ("kind", definition.kind.into()),
            ("matchResources", Node::map([resources])),
        ])
    }
}

/// The reference to a kind of the scheme, under the key that either version of a class has for it.
fn first_reference<'a>(
    part: &'a Node,
    path: &FieldPath,
    migration: &'a Migration<'a>,
) -> Option<(FieldPath, &'a Node, Route<'a>)> {
    let mut found = None;
    part.walk_paths(path, &mut |path, node| {
        let is_reference =
            matches!(path.segments().last(), Some(Segment::Key(key)) if key == "ref" || key == "templateRef");
        if found.is_none() && is_reference {
            found = Route::of(node, migration).ok().map(|route| (path.clone(), node, route));
        }
        found.is_none()
    });
    found
}
