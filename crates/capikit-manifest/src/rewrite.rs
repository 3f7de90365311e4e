//! Writing a file again with some of its objects changed.

use crate::{
    Format, Manifest, Object,
    tree::{Node, Value},
};

impl Manifest {
    /// Offers each of [`Self::objects`] in turn to `change`, which gives `None` for one that stays as it is.
    pub(crate) fn rewrite(&self, format: Format, mut change: impl FnMut(Object<'_>) -> Option<Node>) -> String {
        let mut text = String::new();
        for document in &self.documents {
            let own_text =
                document.yaml.clone().and_then(|range| self.text.get(range)).filter(|_| format == Format::Yaml);
            match (self.changed(&document.root, &mut change), own_text) {
                (Some(changed), _) => format.append(&mut text, &format.tree(&changed)),
                (None, Some(own_text)) => format.append(&mut text, own_text),
                (None, None) if document.root.value == Value::Null => {}
                (None, None) => format.append(&mut text, &format.tree(&document.root)),
            }
        }
        text
    }

    fn changed(&self, node: &Node, change: &mut dyn FnMut(Object<'_>) -> Option<Node>) -> Option<Node> {
        let Some(items) = node.list_items() else {
            return if node.value == Value::Null { None } else { change(Object { manifest: self, node }) };
        };
        let changed: Vec<_> = items.iter().map(|item| self.changed(item, change)).collect();
        let api_version = changed.iter().flatten().next()?.get("apiVersion")?.clone();

        let mut list = node.clone();
        let items = changed.into_iter().zip(items).map(|(new, old)| new.unwrap_or_else(|| old.clone()));
        list.get_mut("items")?.value = Value::List(items.collect());
        // A `MachineList` has the version of its items, and a plain `List` its own.
        if let Some(own) = list.get_mut("apiVersion").filter(|_| node.string("kind") != Some("List")) {
            *own = api_version;
        }
        Some(list)
    }
}
