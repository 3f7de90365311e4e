//! The rules on the files, users and disks of a kubeadm config, for every kind that holds one.

use std::collections::HashMap;

use capikit_codec::Field;
use capikit_v1beta2::bootstrap::SecretSource;

use super::embedding::EmbedsConfig;
use crate::{
    check::Check,
    rule::{CheckRule, rules},
};

pub(super) fn checks<K: EmbedsConfig>() -> Vec<CheckRule<K>> {
    rules![
        /// No file has both `content` and `contentFrom`.
        file_content_source,
        /// No two files have the same `path`, even if one appends.
        file_path_unique,
        /// No user has both `passwd` and `passwdFrom`.
        user_password_source,
        /// `contentFrom` and `passwdFrom` name a Secret and a key in it.
        secret_reference,
        /// The `diskLayout` of a disk takes at most 100 percent of it.
        disk_layout_sum,
    ]
}

fn file_content_source<K: EmbedsConfig>(object: &K, check: &mut Check<'_, K>) {
    let Some(config) = object.config(check) else { return };
    for (index, file) in config.files.iter().enumerate() {
        if !file.content.is_blank() && !file.content_from.is_blank() {
            check.error(K::in_config("files").join(index), "has both content and contentFrom; keep one");
        }
    }
}

fn file_path_unique<K: EmbedsConfig>(object: &K, check: &mut Check<'_, K>) {
    let Some(config) = object.config(check) else { return };
    let mut seen = HashMap::new();
    for (index, file) in config.files.iter().enumerate() {
        let first = *seen.entry(&file.path).or_insert(index);
        if first != index {
            let message = format!("is also the path of files[{first}]; merge the two");
            check.error(K::in_config("files").join(index).join("path"), message);
        }
    }
}

fn user_password_source<K: EmbedsConfig>(object: &K, check: &mut Check<'_, K>) {
    let Some(config) = object.config(check) else { return };
    for (index, user) in config.users.iter().enumerate() {
        if !user.passwd.is_blank() && !user.passwd_from.is_blank() {
            check.error(K::in_config("users").join(index), "has both passwd and passwdFrom; keep one");
        }
    }
}

fn secret_reference<K: EmbedsConfig>(object: &K, check: &mut Check<'_, K>) {
    let Some(config) = object.config(check) else { return };
    let files =
        config.files.iter().enumerate().map(|(index, file)| ("files", index, "contentFrom", &file.content_from));
    let users = config.users.iter().enumerate().map(|(index, user)| ("users", index, "passwdFrom", &user.passwd_from));
    for (list, index, field, source) in files.chain(users) {
        let Some(SecretSource { secret }) = source.as_ref().filter(|source| !source.is_blank()) else { continue };
        for (key, _) in [("name", &secret.name), ("key", &secret.key)].into_iter().filter(|(_, text)| text.is_empty()) {
            let at = K::in_config(list).join(index).join(field).join("secret").join(key);
            check.error(at, "cannot be empty; give the name of the Secret and the key in it");
        }
    }
}

fn disk_layout_sum<K: EmbedsConfig>(object: &K, check: &mut Check<'_, K>) {
    let Some(disks) = object.config(check).and_then(|config| config.disk_setup.as_ref()) else { return };
    for (index, disk) in disks.partitions.iter().enumerate() {
        let total: i64 = disk.disk_layout.iter().map(|partition| i64::from(partition.percentage)).sum();
        if total > 100 {
            let message = format!("takes {total} percent of the disk; lower the percentages to 100 in all");
            check.error(K::in_config("diskSetup.partitions").join(index).join("diskLayout"), message);
        }
    }
}
