//! Applies the operations of a JSON patch as kustomize does. It departs from RFC 6902 in two ways: `replace` also sets
//! a key that is missing, and a negative index counts from the end.

use capikit_yaml::Node;
use jsonptr::Pointer;

/// No object that a cluster stores has more values, or is nested deeper. `copy` could go beyond both quickly.
const MAX_VALUES: usize = 1 << 20;
const MAX_DEPTH: usize = 200;

/// The object after some operations; `None` if one fails.
pub(super) fn apply(object: &Node, operations: &[Node]) -> Option<Node> {
    let mut object = object.clone();
    operations.iter().try_for_each(|operation| apply_one(&mut object, operation))?;
    Some(object)
}

fn apply_one(object: &mut Node, operation: &Node) -> Option<()> {
    let path = tokens(operation.string("path")?)?;
    let value = || operation.get("value").cloned().unwrap_or_default();
    let from = || tokens(operation.string("from")?);
    match operation.string("op")? {
        "add" => add(object, &path, value())?,
        "remove" => _ = remove(object, &path)?,
        "replace" if find(object, path.split_last()?.1)?.is_map() => add(object, &path, value())?,
        "replace" => *find(object, &path)? = value(),
        "move" => {
            let moved = remove(object, &from()?)?;
            add(object, &path, moved)?;
        }
        "copy" => {
            let copied = find(object, &from()?)?.clone();
            add(object, &path, copied)?;
        }
        "test" => (find(object, &path).map_or(value().is_null(), |found| *found == value())).then_some(())?,
        _ => return None,
    }
    is_within_limits(object).then_some(())
}

pub(super) fn is_within_limits(object: &Node) -> bool {
    fn count(node: &Node, depth: usize) -> Option<usize> {
        let depth = depth.checked_sub(1)?;
        node.children().try_fold(1, |sum, child| Some(sum + count(child, depth)?))
    }
    count(object, MAX_DEPTH).is_some_and(|values| values <= MAX_VALUES)
}

fn tokens(pointer: &str) -> Option<Vec<String>> {
    Some(Pointer::parse(pointer).ok()?.tokens().map(|token| token.decoded().into_owned()).collect())
}

/// The index that a token stands for among `count` places.
fn index(token: &str, count: usize) -> Option<usize> {
    let index = match token.strip_prefix('-') {
        Some(from_end) => count.checked_sub(from_end.parse().ok()?)?,
        None => token.parse().ok()?,
    };
    (index < count).then_some(index)
}

fn find<'n>(object: &'n mut Node, path: &[String]) -> Option<&'n mut Node> {
    path.iter().try_fold(object, |node, token| match node.is_list() {
        true => index(token, node.items().len()).and_then(|index| node.items_mut().get_mut(index)),
        false => node.get_mut(token),
    })
}

fn add(object: &mut Node, path: &[String], value: Node) -> Option<()> {
    let (last, parent) = path.split_last()?;
    let parent = find(object, parent).filter(|parent| parent.is_collection())?;
    if parent.is_map() {
        *parent.entry(last) = value;
    } else {
        let items = parent.items_mut();
        items.insert(if last == "-" { items.len() } else { index(last, items.len() + 1)? }, value);
    }
    Some(())
}

fn remove(object: &mut Node, path: &[String]) -> Option<Node> {
    let (last, parent) = path.split_last()?;
    let parent = find(object, parent)?;
    match parent.is_list() {
        true => index(last, parent.items().len()).map(|index| parent.items_mut().remove(index)),
        false => parent.remove(last),
    }
}
