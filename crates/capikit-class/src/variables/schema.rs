//! Turns the schema of a variable, which is part of Cluster API's types, into the schema that Kubernetes checks with.

use capikit_meta::FieldPath;
use capikit_structural::{Schema, Type, ValidationRule};
use capikit_v1beta2::cluster::{JSONSchemaProps, JSONSchemaType, ObjectMeta};

/// What a schema is to check. The API server reads two keywords differently for a `default`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Subject {
    /// A Cluster's value, an example or a choice of an `enum`.
    Value,
    /// The schema's own `default`. `x-kubernetes-int-or-string` demands nothing of it, and `format: int32` bounds it.
    Default,
}

/// A variable's schema, at all of its levels.
pub(super) fn to_schema(props: &JSONSchemaProps, subject: Subject) -> Schema {
    let inner = |props: &JSONSchemaProps| to_schema(props, subject);
    let boxed = |props: &Option<Box<JSONSchemaProps>>| props.as_deref().map(inner).map(Box::new);
    let branches = |branches: &[JSONSchemaProps]| Vec::from_iter(branches.iter().map(inner));
    let is_set = |flag: Option<bool>| flag == Some(true);

    let mut schema = Schema {
        r#type: props.r#type.as_ref().and_then(to_type),
        format: props.format.clone(),
        default: props.default.clone(),
        example: props.example.clone(),
        r#enum: props.r#enum.clone(),
        properties: props.properties.iter().map(|(name, property)| (name.clone(), inner(property).into())).collect(),
        additional_properties: boxed(&props.additional_properties),
        required: props.required.clone(),
        min_properties: props.min_properties,
        max_properties: props.max_properties,
        items: boxed(&props.items),
        min_items: props.min_items,
        max_items: props.max_items,
        unique_items: is_set(props.unique_items),
        pattern: props.pattern.clone(),
        min_length: props.min_length,
        max_length: props.max_length,
        minimum: props.minimum.map(Into::into),
        maximum: props.maximum.map(Into::into),
        exclusive_minimum: is_set(props.exclusive_minimum),
        exclusive_maximum: is_set(props.exclusive_maximum),
        all_of: branches(&props.all_of),
        any_of: branches(&props.any_of),
        one_of: branches(&props.one_of),
        not: boxed(&props.not),
        int_or_string: is_set(props.x_kubernetes_int_or_string),
        preserve_unknown_fields: is_set(props.x_kubernetes_preserve_unknown_fields),
        validations: props.x_kubernetes_validations.iter().map(to_rule).collect(),
        ..Schema::default()
    };
    if subject == Subject::Default {
        schema.int_or_string = false;
        if schema.is(Type::Integer) && schema.format.as_deref() == Some("int32") {
            let (minimum, maximum) = (Some(i32::MIN.into()), Some(i32::MAX.into()));
            schema.all_of.push(Schema { minimum, maximum, ..Schema::default() });
        }
    }
    schema
}

/// An empty `type` counts as none.
fn to_type(name: &JSONSchemaType) -> Option<Type> {
    Some(match name {
        JSONSchemaType::Object => Type::Object,
        JSONSchemaType::Array => Type::Array,
        JSONSchemaType::String => Type::String,
        JSONSchemaType::Integer => Type::Integer,
        JSONSchemaType::Number => Type::Number,
        JSONSchemaType::Boolean => Type::Boolean,
        other if other.as_str().is_empty() => return None,
        _ => Type::Unknown,
    })
}

fn to_rule(rule: &capikit_v1beta2::cluster::ValidationRule) -> ValidationRule {
    ValidationRule {
        rule: rule.rule.clone(),
        message: rule.message.clone(),
        message_expression: rule.message_expression.clone(),
        reason: rule.reason.as_ref().map(ToString::to_string),
        field_path: rule.field_path.clone(),
        optional_old_self: false,
    }
}

/// Each `x-metadata` of the schema at a path, with its own path. Cluster API ignores those in `allOf` and its like.
pub fn metadata_blocks<'a>(props: &'a JSONSchemaProps, path: &FieldPath) -> Vec<(FieldPath, &'a ObjectMeta)> {
    let properties = props.properties.iter().map(|(name, inner)| (inner, path.join("properties").join(&**name)));
    let members = [(&props.items, "items"), (&props.additional_properties, "additionalProperties")];
    let members = members.into_iter().filter_map(|(inner, keyword)| Some((inner.as_deref()?, path.join(keyword))));
    let own = props.x_metadata.as_ref().map(|metadata| (path.join("x-metadata"), metadata));
    own.into_iter().chain(properties.chain(members).flat_map(|(inner, path)| metadata_blocks(inner, &path))).collect()
}
