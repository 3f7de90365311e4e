//! Runs the shell commands of docs/deploying.md, so that the test cannot drift from the page.

use anyhow::{Context, Result, ensure};
use capikit_testenv::eventually;

use super::management::ManagementCluster;

const PAGE: &str = include_str!("../../../../../../docs/deploying.md");

/// The commands between a heading and the next one, each on one line.
fn commands(heading: &str) -> Result<Vec<String>> {
    let (_, rest) = PAGE.split_once(&format!("# {heading}\n")).context("no such heading")?;
    let section = rest.split_once("\n#").map_or(rest, |(section, _)| section);
    let blocks = section.split("```").filter_map(|part| part.strip_prefix("sh\n"));
    let script = String::from_iter(blocks).replace("\\\n", "").replace("|\n", "|");
    let commands = Vec::from_iter(script.lines().map(str::trim).filter(|line| !line.is_empty()).map(String::from));
    ensure!(!commands.is_empty(), "{heading} has no commands");
    Ok(commands)
}

/// Runs the commands of a section up to the first that fails, and returns what they print.
pub(super) async fn follow(cluster: &ManagementCluster, heading: &str) -> Result<String> {
    let (mut variables, mut printed) = (commands("Taking over from upstream")?, String::new());
    for command in commands(heading)? {
        let script = format!("{}\n{command}", variables.join("\n"));
        if command.starts_with("kubectl get") {
            // The page says to repeat a read until it succeeds.
            printed += &eventually(|| async { cluster.shell(&script) }).await?;
        } else if command.starts_with("kubectl") {
            printed += &cluster.shell(&script)?;
            cluster.act_as_controllers().await?;
        } else {
            variables.push(command);
        }
    }
    Ok(printed)
}
