//! `capikit completions`: takes the name of a shell, and prints its completion script.

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use crate::{Cli, Outcome, io};

const EXAMPLES: &str = "\
Examples:
  source <(capikit completions bash)
  capikit completions zsh > ~/.zfunc/_capikit
  capikit completions fish > ~/.config/fish/completions/capikit.fish";

/// Print the script with which a shell completes capikit's commands and options
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The shell that is to run the script
    shell: Shell,
}

impl Args {
    pub(crate) fn run(self) -> Result<Outcome> {
        // The script is generated into memory first, because clap's generator panics when it writes to a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "capikit", &mut script);
        io::print(script).map(|()| Outcome::Done)
    }
}
