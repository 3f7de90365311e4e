//! Applying a class's patches to its templates, as the topology controller does.

use serde_json::{Value, json};

use crate::migration::render_template;

/// A part of a class: its key in `matchResources`, its name if it is a worker class, and its reference.
pub(super) type Part<'a> = (&'static str, &'a str, &'a Value);

pub(super) fn parts(class: &Value) -> Vec<Part<'_>> {
    fn reference(holder: &Value) -> &Value {
        holder.get("ref").unwrap_or(&holder["templateRef"])
    }

    let mut parts = vec![("controlPlane", "", reference(&class["spec"]["controlPlane"]))];
    for (list, key) in [("machineDeployments", "machineDeploymentClass"), ("machinePools", "machinePoolClass")] {
        for worker in items(&class["spec"]["workers"][list]) {
            let bootstrap = &worker.get("template").unwrap_or(worker)["bootstrap"];
            parts.push((key, worker["class"].as_str().unwrap(), reference(bootstrap)));
        }
    }
    parts
}

pub(super) fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// The operations that reach a part, with their values worked out.
pub(super) fn operations(
    class: &Value,
    (key, name, reference): Part<'_>,
    variables: &Value,
    except: &[&Value],
) -> Vec<Value> {
    let is_selected = |definition: &&Value| {
        let (selector, resources) = (&definition["selector"], &definition["selector"]["matchResources"][key]);
        let matches = |pattern: &str| {
            pattern == name || pattern.split_once('*').is_some_and(|(a, b)| name.starts_with(a) && name.ends_with(b))
        };
        ["apiVersion", "kind"].iter().all(|key| selector[key] == reference[key])
            && (*resources == true || items(&resources["names"]).iter().filter_map(Value::as_str).any(matches))
    };
    let is_enabled =
        |patch: &&Value| patch["enabledIf"].as_str().is_none_or(|condition| render(condition, variables) == true);
    let definitions =
        items(&class["spec"]["patches"]).iter().filter(is_enabled).flat_map(|patch| items(&patch["definitions"]));
    let resolved = |written: &Value| {
        let value = match (written["valueFrom"]["variable"].as_str(), written["valueFrom"]["template"].as_str()) {
            (Some(name), _) => name.split('.').fold(variables, |inner, key| &inner[key]).clone(),
            (_, Some(template)) => render(template, variables),
            _ => written["value"].clone(),
        };
        json!({"op": written["op"], "path": written["path"], "value": value})
    };
    let written = definitions.filter(is_selected).flat_map(|definition| items(&definition["jsonPatches"]));
    written.filter(|written| !except.contains(written)).map(resolved).collect()
}

pub(super) fn apply(operation: &Value, template: &mut Value) -> Result<(), json_patch::PatchError> {
    json_patch::patch(template, &[serde_json::from_value(operation.clone()).unwrap()])
}

fn render(text: &str, variables: &Value) -> Value {
    capikit_yaml::yaml_to_json(render_template(text, variables).as_bytes()).unwrap()
}
