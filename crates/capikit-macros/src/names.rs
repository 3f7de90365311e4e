//! Turns the name of a Rust field or variant into its JSON key.

use syn::{Ident, ext::IdentExt};

/// Words that Kubernetes APIs spell in capitals anywhere but at the start of a key.
const ACRONYMS: [&str; 8] = ["API", "CA", "FS", "ID", "SANs", "TLS", "URL", "UUID"];

/// The JSON key of a field: camel case with acronyms, or kebab case for OpenAPI's `x-` extensions.
pub(crate) fn json_key(field: &Ident) -> String {
    let name = field.unraw().to_string();
    if name.starts_with("x_") {
        return name.replace('_', "-");
    }
    let mut words = name.split('_');
    let mut key = words.next().unwrap_or_default().to_owned();
    for word in words {
        if let Some(acronym) = acronym(word) {
            key.push_str(acronym);
        } else {
            let mut letters = word.chars();
            key.extend(letters.next().map(|first| first.to_ascii_uppercase()));
            key.extend(letters);
        }
    }
    key
}

/// Whether the JSON key of a field is the one that serde's `rename_all = "camelCase"` gives.
pub(crate) fn has_plain_key(field: &Ident) -> bool {
    let name = field.unraw().to_string();
    !name.starts_with("x_") && name.split('_').skip(1).all(|word| acronym(word).is_none())
}

fn acronym(word: &str) -> Option<&'static str> {
    ACRONYMS.into_iter().find(|acronym| acronym.eq_ignore_ascii_case(word))
}

/// The JSON key of a variant: its first word in lower case, so that `IPPool` gives `ipPool`.
pub(crate) fn lower_camel_case(variant: &Ident) -> String {
    let name = variant.unraw().to_string();
    let capitals = name.bytes().take_while(u8::is_ascii_uppercase).count();
    // Of several capitals before a small letter, the last one starts the next word.
    let starts_word = capitals > 1 && name.as_bytes().get(capitals).is_some_and(u8::is_ascii_lowercase);
    let (first_word, rest) = name.split_at(capitals - usize::from(starts_word));
    first_word.to_ascii_lowercase() + rest
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_variant_starts_with_a_word_in_lower_case() {
        for (variant, key) in [("Image", "image"), ("RootVolume", "rootVolume"), ("IPPool", "ipPool"), ("NFS", "nfs")] {
            assert_eq!(super::lower_camel_case(&syn::parse_str(variant).unwrap()), key);
        }
    }

    #[test]
    fn keys_follow_kubernetes_spelling() {
        for (field, key) in [
            ("cluster_name", "clusterName"),
            ("provider_id_list", "providerIDList"),
            ("api_server", "apiServer"),
            ("open_api_v3_schema", "openAPIV3Schema"),
            ("peer_cert_sans", "peerCertSANs"),
            ("r#type", "type"),
            ("x_kubernetes_int_or_string", "x-kubernetes-int-or-string"),
        ] {
            assert_eq!(super::json_key(&syn::parse_str(field).unwrap()), key);
        }
    }
}
