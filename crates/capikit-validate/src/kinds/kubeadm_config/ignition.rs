//! The rules on `format: ignition` in a kubeadm config, for every kind that holds one. They refuse the settings that
//! cloud-init supports and Ignition does not.

use capikit_codec::Field;
use capikit_meta::FieldPath;
use capikit_v1beta2::bootstrap::{Encoding, Format, KubeadmConfigSpec, PartitionTableType};

use super::embedding::EmbedsConfig;
use crate::{
    check::Check,
    rule::{CheckRule, rules},
};

pub(super) fn checks<K: EmbedsConfig>() -> Vec<CheckRule<K>> {
    rules![
        /// A config with `ignition` settings has `format: ignition`.
        ignition_needs_format,
        /// Under Ignition, no user is `inactive`.
        ignition_inactive_user,
        /// Under Ignition, no file is compressed with gzip.
        ignition_gzip,
        /// Under Ignition, there are no `bootCommands`.
        ignition_boot_commands,
        /// Under Ignition, partition tables are `gpt`.
        ignition_partition_table,
        /// Under Ignition, no file system has `replaceFS` or `partition`.
        ignition_filesystem,
    ]
}

fn is_ignition(config: &KubeadmConfigSpec) -> bool {
    config.format == Some(Format::Ignition)
}

/// The kubeadm config, if its format is Ignition.
fn under_ignition<'a, K: EmbedsConfig>(object: &'a K, check: &Check<'_, K>) -> Option<&'a KubeadmConfigSpec> {
    object.config(check).filter(|config| is_ignition(config))
}

fn unsupported<K: EmbedsConfig>(at: FieldPath, remedy: &str, check: &mut Check<'_, K>) {
    check.error(at, format!("does not work with `format: ignition`; {remedy}"));
}

fn ignition_needs_format<K: EmbedsConfig>(object: &K, check: &mut Check<'_, K>) {
    if object.config(check).is_some_and(|config| !config.ignition.is_blank() && !is_ignition(config)) {
        check.error(K::in_config("format"), "must be ignition, or else remove the `ignition` settings");
    }
}

fn ignition_inactive_user<K: EmbedsConfig>(object: &K, check: &mut Check<'_, K>) {
    let Some(config) = under_ignition(object, check) else { return };
    for (index, _) in config.users.iter().enumerate().filter(|(_, user)| user.inactive == Some(true)) {
        unsupported(K::in_config("users").join(index).join("inactive"), "remove it, or the user", check);
    }
}

fn ignition_gzip<K: EmbedsConfig>(object: &K, check: &mut Check<'_, K>) {
    let Some(config) = under_ignition(object, check) else { return };
    for (index, file) in config.files.iter().enumerate() {
        if matches!(file.encoding, Some(Encoding::Gzip | Encoding::GzipBase64)) {
            unsupported(K::in_config("files").join(index).join("encoding"), "use plain text or base64", check);
        }
    }
}

fn ignition_boot_commands<K: EmbedsConfig>(object: &K, check: &mut Check<'_, K>) {
    if under_ignition(object, check).is_some_and(|config| !config.boot_commands.is_empty()) {
        unsupported(K::in_config("bootCommands"), "use preKubeadmCommands or a systemd unit", check);
    }
}

fn ignition_partition_table<K: EmbedsConfig>(object: &K, check: &mut Check<'_, K>) {
    let Some(disks) = under_ignition(object, check).and_then(|config| config.disk_setup.as_ref()) else { return };
    for (index, disk) in disks.partitions.iter().enumerate() {
        if !disk.table_type.is_blank() && disk.table_type != Some(PartitionTableType::Gpt) {
            unsupported(K::in_config("diskSetup.partitions").join(index).join("tableType"), "use gpt", check);
        }
    }
}

fn ignition_filesystem<K: EmbedsConfig>(object: &K, check: &mut Check<'_, K>) {
    let Some(disks) = under_ignition(object, check).and_then(|config| config.disk_setup.as_ref()) else { return };
    for (index, filesystem) in disks.filesystems.iter().enumerate() {
        let at = |key| K::in_config("diskSetup.filesystems").join(index).join(key);
        if !filesystem.replace_fs.is_blank() {
            unsupported(at("replaceFS"), "remove it", check);
        }
        if !filesystem.partition.is_blank() {
            unsupported(at("partition"), "name the partition in `device`", check);
        }
    }
}
