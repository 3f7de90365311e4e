//! `capikit serve` as the webhook of a real API server, set up from the generated manifests.

mod admission;
mod conversion;
mod rig;
#[cfg(unix)]
mod takeover;

use anyhow::{Context, Result};

use self::rig::Rig;

#[tokio::test]
#[ignore = "needs etcd and kube-apiserver"]
async fn the_server_is_the_webhook_of_a_real_api_server() -> Result<()> {
    let rig = Rig::start().await?;
    rig.dry_run_the_manifests().await.context("dry run")?;

    // Generated objects fit their schema, but hardly ever the rules.
    conversion::every_version_is_read_at_every_other(&rig).await.context("all versions")?;

    rig.enable_admission().await?;
    conversion::an_edit_through_v1alpha3_loses_nothing(&rig).await.context("v1alpha3")?;
    conversion::one_manager_applies_at_two_versions(&rig).await.context("server-side apply")?;
    conversion::a_large_class_lists_as_v1beta1(&rig).await.context("large class")?;
    admission::invalid_objects_are_refused_with_our_message(&rig).await.context("refusals")?;
    admission::a_skew_warning_reaches_the_client(&rig).await.context("warning")?;
    admission::scaling_and_deleting_are_checked(&rig).await.context("scale and delete")
}
