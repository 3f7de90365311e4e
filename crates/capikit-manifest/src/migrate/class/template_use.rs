//! Finds the parts of a ClusterClass that use a template of a kind in the scheme: the control plane, and each class of
//! workers.

use capikit_class::selector::name_matches;
use capikit_meta::{FieldPath, Segment};
use capikit_yaml::{Node, Value};

use crate::{
    manifest::Object,
    migrate::{converter::Converter, inputs::InputIndex, settings::Settings},
};

/// One use of a template by a class. Two uses of the same template are patched separately, each on its own copy.
pub(super) struct TemplateUse<'a> {
    part: ClassPart<'a>,
    /// Where the class refers to the template.
    pub(super) reference: FieldPath,
    /// Converts from the version that the reference names.
    pub(super) converter: Converter<'a>,
    /// The template, and the converter from the version that it is written in. `None` if it is not among the inputs.
    pub(super) template: Option<(&'a Node, Converter<'a>)>,
}

/// The part of a cluster that a template is used for.
enum ClassPart<'a> {
    ControlPlane,
    /// A class of workers. `selector_key` is the key under `matchResources` that selects classes of its sort.
    Workers {
        selector_key: &'static str,
        name: &'a str,
    },
}

impl<'a> TemplateUse<'a> {
    /// All uses of templates in a class.
    pub(super) fn all(class: Object<'a>, settings: &'a Settings<'a>, inputs: &InputIndex<'a>) -> Vec<Self> {
        let spec = FieldPath::from_iter(["spec"]);
        let mut parts = vec![(spec.join("controlPlane"), Some(ClassPart::ControlPlane))];
        for (list, selector_key) in
            [("machineDeployments", "machineDeploymentClass"), ("machinePools", "machinePoolClass")]
        {
            let path = spec.join("workers").join(list);
            let items = class.node.find(path.segments()).map_or(&[][..], Node::items).iter().enumerate();
            parts.extend(items.map(|(index, item)| {
                (path.join(index), item.string("class").map(|name| ClassPart::Workers { selector_key, name }))
            }));
        }
        let template_use = |(path, part): (FieldPath, Option<ClassPart<'a>>)| {
            let (reference, node, converter) = first_reference(class.node.find(path.segments())?, &path, settings)?;
            let found =
                inputs.find(node.string("kind")?, node.string("name").unwrap_or_default(), class.namespace(), class);
            let template = found.and_then(|found| Some((found.node, Converter::of(found.node, settings).ok()?)));
            Some(Self { part: part?, reference, converter, template })
        };
        parts.into_iter().filter_map(template_use).collect()
    }

    /// Whether the selector of a patch definition picks this use.
    pub(super) fn is_selected_by(&self, selector: &Node) -> bool {
        let resources = selector
            .get("matchResources")
            .filter(|_| selector.string("kind") == Some(self.converter.to.definition().kind));
        match self.part {
            ClassPart::ControlPlane => resources
                .and_then(|resources| resources.get("controlPlane"))
                .is_some_and(|flag| *flag != Value::Bool(false).into()),
            ClassPart::Workers { selector_key, name } => {
                let patterns = resources
                    .and_then(|resources| resources.get(selector_key))
                    .map_or(&[][..], |classes| classes.items_of("names"));
                patterns.iter().filter_map(Node::as_str).any(|pattern| name_matches(pattern, name))
            }
        }
    }

    pub(super) fn has_kind_of(&self, other: &TemplateUse<'_>) -> bool {
        self.converter.to.definition() == other.converter.to.definition()
    }

    /// A selector, at the target version, that picks just these uses of one kind of template.
    pub(super) fn selector(uses: &[&TemplateUse<'_>]) -> Node {
        let mut selector = Node::map([]);
        for template_use in uses {
            let definition = template_use.converter.to.definition();
            selector.set_string("apiVersion", definition.api_version);
            selector.set_string("kind", definition.kind);
            let resources = selector.entry("matchResources");
            match template_use.part {
                ClassPart::ControlPlane => *resources.entry("controlPlane") = Value::Bool(true).into(),
                ClassPart::Workers { selector_key, name } => {
                    resources.entry(selector_key).entry("names").items_mut().push(name.into());
                }
            }
        }
        selector
    }
}

/// Finds the first reference to a kind of the scheme in a part of a class, with its path and its converter. The key is
/// `ref` or `templateRef`, depending on the version of the class.
fn first_reference<'a>(
    part: &'a Node,
    path: &FieldPath,
    settings: &'a Settings<'a>,
) -> Option<(FieldPath, &'a Node, Converter<'a>)> {
    let mut found = None;
    part.walk_paths(path, &mut |path, node| {
        let is_reference =
            matches!(path.segments().last(), Some(Segment::Key(key)) if key == "ref" || key == "templateRef");
        if found.is_none() && is_reference {
            found = Converter::of(node, settings).ok().map(|converter| (path.clone(), node, converter));
        }
        found.is_none()
    });
    found
}
