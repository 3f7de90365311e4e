//! Kubernetes' lists of objects: `List`, and typed lists such as `MachineList`.

use capikit_yaml::Node;

/// The items of a list of objects; `None` for any other node. The oldest files have `items` without a `kind`.
pub(crate) fn items(node: &Node) -> Option<&[Node]> {
    let items = node.get("items").filter(|items| items.is_list())?.items();
    let is_bare = || node.entries().len() == 1 && items.iter().any(|item| item.get("apiVersion").is_some());
    node.string("kind").map_or_else(is_bare, |kind| kind.ends_with("List")).then_some(items)
}

/// Gives `apiVersion` and `kind` to those items of a typed list that have neither, because the list implies them.
pub(crate) fn add_item_headers(list: &mut Node) {
    let kind = list.string("kind").and_then(|kind| kind.strip_suffix("List")).filter(|kind| !kind.is_empty());
    let Some((api_version, kind)) = list.string("apiVersion").zip(kind) else { return };
    let header = Node::map([("apiVersion", api_version.into()), ("kind", kind.into())]);
    let Some(items) = list.get_mut("items").filter(|items| items.is_list()) else { return };

    let lacks_header =
        |item: &Node| item.is_map() && header.entries().iter().all(|entry| item.get(&entry.key).is_none());
    for item in items.children_mut().filter(|item| lacks_header(item)) {
        item.entries_mut().edit(|entries| _ = entries.splice(..0, header.entries().iter().cloned()));
    }
}

/// A copy of a list with other items, which are at `api_version`. A list without a `kind` becomes a `List`.
pub(crate) fn with_items(list: &Node, items: impl Iterator<Item = Node>, api_version: &str) -> Node {
    let mut items = Some(items);
    let entries = list.entries().iter().map(|entry| match items.take_if(|_| entry.key == "items") {
        Some(items) => ("items", Node { slot: entry.node.slot, ..Node::list(items) }),
        None => (&*entry.key, entry.node.clone()),
    });
    let header = list.get("kind").is_none().then(|| [("apiVersion", "v1".into()), ("kind", "List".into())]);
    let mut copy = Node { slot: list.slot, ..Node::map(header.into_iter().flatten().chain(entries)) };
    // A typed list has the version of its items, while a `List` keeps its own.
    if copy.string("kind") != Some("List") {
        copy.set_string("apiVersion", api_version);
    }
    copy
}
