//! The rules of ExtensionConfig: its name, the URL or Service of the extension, and its namespace selector.

use capikit_codec::Field;
use capikit_go::url::{UrlError, parse_request_uri};
use capikit_machinery::names;
use capikit_v1beta2::{ExtensionConfig, runtime::ServiceReference};

use crate::{
    check::{Check, path},
    rule::{CheckRule, DefaultRule, Rules, rules},
    shared::selector,
};

const HTTPS_PORT: i32 = 443;

impl Rules for ExtensionConfig {
    fn defaults() -> Vec<DefaultRule<Self>> {
        rules![
            /// Unless set, `spec.namespaceSelector` is `{}` (all namespaces) and a service's `port` is 443.
            default_fields,
        ]
    }

    fn checks() -> Vec<CheckRule<Self>> {
        let own: Vec<CheckRule<Self>> = rules![
            /// The name is a DNS label: it has no dots, and at most 63 characters.
            name_dns_label,
            /// `spec.clientConfig` has a `url` or a `service`, and not both.
            url_or_service,
            /// `url` is a well-formed `https` URL. One without a host is a warning.
            url,
            /// `service.name` is a DNS label that starts with a letter.
            service_name,
            /// `service.namespace` is a DNS label.
            service_namespace,
            /// `service.path`, if set, is a well-formed path from `/`.
            service_path,
            /// `service.port` is from 1 to 65535.
            service_port,
            /// `spec.namespaceSelector` is well-formed.
            namespace_selector,
        ];
        [super::gates::extension_config_checks(), own].into_iter().flatten().collect()
    }
}

fn service(config: &ExtensionConfig) -> Option<&ServiceReference> {
    config.spec.client_config.service.as_ref().filter(|service| !service.is_blank())
}

fn default_fields(config: &mut ExtensionConfig, _: &mut Check<'_, ExtensionConfig>) {
    config.spec.namespace_selector.get_or_insert_default();
    if let Some(service) = config.spec.client_config.service.as_mut().filter(|service| !service.is_blank()) {
        service.port.get_or_insert(HTTPS_PORT);
    }
}

fn name_dns_label(config: &ExtensionConfig, check: &mut Check<'_, ExtensionConfig>) {
    let (field, name) = match (&config.metadata.name, &config.metadata.generate_name) {
        (Some(name), _) if !name.is_empty() => ("metadata.name", name.clone()),
        // The API server makes a name from the first 58 characters of the prefix and five random ones.
        (_, Some(prefix)) => ("metadata.generateName", format!("{prefix:.58}xxxxx")),
        _ => return,
    };
    if let Err(why) = names::dns_label(&name) {
        check.error(path(field), why);
    }
}

fn url_or_service(config: &ExtensionConfig, check: &mut Check<'_, ExtensionConfig>) {
    let message = match (config.spec.client_config.url.is_blank(), service(config)) {
        (true, None) => "needs the url or the service at which the extension listens",
        (false, Some(_)) => "has both url and service; keep one",
        _ => return,
    };
    check.error(path("spec.clientConfig"), message);
}

fn url(config: &ExtensionConfig, check: &mut Check<'_, ExtensionConfig>) {
    let Some(url) = config.spec.client_config.url.as_deref().filter(|url| !url.is_empty()) else { return };
    let at = path("spec.clientConfig.url");
    let is_https = url.split_once(':').is_some_and(|(scheme, _)| scheme.eq_ignore_ascii_case("https"));
    match parse_request_uri(url) {
        _ if !is_https => check.error(at, "must start with https://"),
        Err(error) => check.error(at, error.to_string()),
        Ok("") => check.warning(at, "names no host, so the extension cannot be called; write https://HOST/PATH"),
        Ok(_) => {}
    }
}

fn service_name(config: &ExtensionConfig, check: &mut Check<'_, ExtensionConfig>) {
    let Some(ServiceReference { name, .. }) = service(config) else { return };
    let at = path("spec.clientConfig.service.name");
    match names::dns_label(name) {
        Err(why) => check.error(at, why),
        Ok(()) if name.starts_with(|c: char| c.is_ascii_digit()) => check.error(at, "must start with a letter"),
        Ok(()) => {}
    }
}

fn service_namespace(config: &ExtensionConfig, check: &mut Check<'_, ExtensionConfig>) {
    if let Some(Err(why)) = service(config).map(|service| names::dns_label(&service.namespace)) {
        check.error(path("spec.clientConfig.service.namespace"), why);
    }
}

fn service_path(config: &ExtensionConfig, check: &mut Check<'_, ExtensionConfig>) {
    let text = service(config).and_then(|service| service.path.as_deref()).filter(|text| !text.is_empty());
    let parse =
        |text: &str| if text.starts_with('/') { parse_request_uri(text).map(drop) } else { Err(UrlError::Relative) };
    if let Some(Err(error)) = text.map(parse) {
        check.error(path("spec.clientConfig.service.path"), error.to_string());
    }
}

fn service_port(config: &ExtensionConfig, check: &mut Check<'_, ExtensionConfig>) {
    if service(config).and_then(|service| service.port).is_some_and(|port| !(1..=65535).contains(&port)) {
        check.error(path("spec.clientConfig.service.port"), "must be from 1 to 65535");
    }
}

fn namespace_selector(config: &ExtensionConfig, check: &mut Check<'_, ExtensionConfig>) {
    if let Some(namespaces) = &config.spec.namespace_selector {
        selector::check(namespaces, &path("spec.namespaceSelector"), check);
    }
}
