//! The rules on the credentials with which a node joins its cluster (bootstrap tokens and the discovery kubeconfig),
//! for every kind that holds a kubeadm config.

use capikit_codec::Field;

use super::embedding::EmbedsConfig;
use crate::{
    check::Check,
    rule::{CheckRule, rules},
};

pub(super) fn checks<K: EmbedsConfig>() -> Vec<CheckRule<K>> {
    rules![
        /// Each token in `initConfiguration.bootstrapTokens` matches `[a-z0-9]{6}\.[a-z0-9]{16}`.
        bootstrap_token,
        /// The user of a discovery kubeconfig does not have both `authProvider` and `exec`.
        discovery_user_auth,
    ]
}

fn bootstrap_token<K: EmbedsConfig>(object: &K, check: &mut Check<'_, K>) {
    let Some(init) = object.config(check).and_then(|config| config.init_configuration.as_ref()) else { return };
    let fits = |part: &str, len| part.len() == len && part.bytes().all(|c| matches!(c, b'a'..=b'z' | b'0'..=b'9'));
    for (index, entry) in init.bootstrap_tokens.iter().enumerate() {
        if !entry.token.split_once('.').is_some_and(|(id, secret)| fits(id, 6) && fits(secret, 16)) {
            let message = "must be 6 lower-case letters or digits, a dot and 16 more; run `kubeadm token generate`";
            check.error(K::in_config("initConfiguration.bootstrapTokens").join(index).join("token"), message);
        }
    }
}

fn discovery_user_auth<K: EmbedsConfig>(object: &K, check: &mut Check<'_, K>) {
    let discovery = object.config(check).and_then(|config| config.join_configuration.as_ref()?.discovery.as_ref());
    let user = discovery.and_then(|discovery| Some(&discovery.file.as_ref()?.kube_config.as_ref()?.user));
    if user.is_some_and(|user| !user.auth_provider.is_blank() && !user.exec.is_blank()) {
        let at = K::in_config("joinConfiguration.discovery.file.kubeConfig.user");
        check.error(at, "has both authProvider and exec; keep one");
    }
}
