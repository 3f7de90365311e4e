//! The dotted paths of replacements: their syntax, and how kustomize reads and writes values at them.

use capikit_yaml::{Node, Value};

/// Splits a path such as `spec.files.[path=/etc/a.conf].content`. Brackets without `=` only protect the dots of a key.
pub(super) fn split(text: &str) -> Vec<String> {
    let mut steps: Vec<String> = Vec::new();
    for piece in text.strip_prefix('.').unwrap_or(text).split('.') {
        match steps.last_mut() {
            Some(last) if last.starts_with('[') && !last.ends_with(']') => last.extend([".", piece]),
            Some(last) if last.ends_with('\\') => {
                last.pop();
                last.extend([".", piece]);
            }
            _ => steps.push(piece.to_owned()),
        }
    }
    let unwrap = |step: String| match step.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        Some(key) if !key.contains('=') => key.to_owned(),
        _ => step,
    };
    steps.into_iter().map(unwrap).collect()
}

/// The reverse of [`split`].
pub(super) fn join(steps: &[String]) -> String {
    let wrap =
        |step: &String| if step.contains('.') && !step.starts_with('[') { format!("[{step}]") } else { step.clone() };
    Vec::from_iter(steps.iter().map(wrap)).join(".")
}

/// The key and the value that a step such as `[name=v]` asks of an item.
fn condition(step: &str) -> Option<(&str, &str)> {
    step.strip_prefix('[')?.strip_suffix(']')?.split_once('=')
}

fn text_of(node: &Node) -> String {
    node.as_str().map_or_else(|| node.to_json(), str::to_owned)
}

fn is_chosen(step: &str, index: usize, item: &Node) -> bool {
    match condition(step) {
        Some(("", value)) => text_of(item) == value,
        Some((key, value)) => item.get(key).is_some_and(|field| text_of(field) == value),
        None => step == "*" || step.parse() == Ok(index),
    }
}

pub(super) fn read(object: &Node, steps: &[String]) -> Option<Node> {
    let found = steps.iter().try_fold(object, |node, step| {
        let mut items = node.items().iter().enumerate();
        node.get(step).or_else(|| items.find(|(index, item)| is_chosen(step, *index, item)).map(|(_, item)| item))
    });
    found.cloned()
}

/// The `delimiter` and `index` of some options, which make a replacement work on a piece of a text.
fn delimiter_and_index(options: Option<&Node>) -> Option<(&str, i64)> {
    let delimiter = options?.string("delimiter").filter(|delimiter| !delimiter.is_empty())?;
    Some((delimiter, options?.get("index").and_then(|index| index.to_value().as_i64()).unwrap_or(0)))
}

pub(super) fn piece_of(value: Node, options: Option<&Node>) -> Node {
    let piece =
        |(delimiter, index): (&str, i64)| Some(text_of(&value).split(delimiter).nth(index.try_into().ok()?)?.into());
    delimiter_and_index(options).and_then(piece).unwrap_or(value)
}

pub(super) fn set(node: &mut Node, steps: &[String], value: &Node, options: Option<&Node>) {
    /// No field is nested deeper.
    const MAX_STEPS: usize = 100;
    let Some((step, rest)) = steps.split_first() else { return set_value(node, value, options) };
    let creates =
        rest.len() < MAX_STEPS && options.and_then(|it| it.get("create")).is_some_and(|it| it.to_value() == true);
    let is_item = condition(step).is_some() || step == "*" || step.parse::<usize>().is_ok();
    if node.is_list() || creates && is_item && node.is_null() {
        let items = node.items_mut();
        if creates && step != "*" && !items.iter().enumerate().any(|(index, item)| is_chosen(step, index, item)) {
            items.push(condition(step).map_or_else(Node::default, |(key, value)| Node::map([(key, value.into())])));
        }
        for (_, item) in items.iter_mut().enumerate().filter(|(index, item)| is_chosen(step, *index, item)) {
            set(item, rest, value, options);
        }
    } else if creates || node.get(step).is_some() {
        set(node.entry(step), rest, value, options);
    }
}

fn set_value(node: &mut Node, value: &Node, options: Option<&Node>) {
    let text = text_of(value);
    if let Some((delimiter, index)) = delimiter_and_index(options) {
        let old = text_of(node);
        let mut pieces = Vec::from_iter(old.split(delimiter));
        match usize::try_from(index).map(|index| pieces.get_mut(index)) {
            Ok(Some(piece)) => *piece = &text,
            Ok(None) => pieces.push(&text),
            Err(_) => pieces.insert(0, &text),
        }
        *node = pieces.join(delimiter).as_str().into();
        return;
    }
    // A scalar keeps its type, and takes only the text of the value.
    node.value = match (&node.value, &value.value) {
        (Value::String(_), Value::Number(_) | Value::Bool(_)) => Value::String(text.into()),
        (Value::Number(_), Value::String(digits)) if digits.parse::<i64>().is_ok() => Value::Number(digits.clone()),
        (Value::Bool(_), Value::String(word)) if word == "true" || word == "false" => Value::Bool(word == "true"),
        _ => value.value.clone(),
    };
}
