//! Files, standard input and the two output streams.

use std::{
    fmt, fs,
    io::{self, ErrorKind, Read, Write},
    path::PathBuf,
};

use anyhow::{Context, Result};
use capikit_manifest::{Format, Manifest};
use clap::ValueEnum;

/// A file, or standard input for `-`.
#[derive(Clone)]
pub(crate) enum Input {
    File(PathBuf),
    Stdin,
}

impl Input {
    pub(crate) fn read(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let read = match self {
            Self::File(path) => fs::read(path),
            Self::Stdin => io::stdin().read_to_end(&mut bytes).map(|_| bytes),
        };
        read.with_context(|| format!("cannot read {self}"))
    }

    /// The parsed input, or `None` after saying why it is neither YAML nor JSON.
    pub(crate) fn manifest(&self) -> Result<Option<Manifest>> {
        let parsed = Manifest::parse(&self.read()?);
        Ok(parsed.map_err(|error| tell(format_args!("{self}:{}: error: {}", error.position, error.message))).ok())
    }
}

impl From<std::ffi::OsString> for Input {
    fn from(argument: std::ffi::OsString) -> Self {
        if argument == "-" { Self::Stdin } else { Self::File(argument.into()) }
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => path.display().fmt(f),
            Self::Stdin => f.write_str("<stdin>"),
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Output {
    /// Documents with `---` between them
    Yaml,
    /// One object on each line
    Json,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Report {
    /// For people
    Text,
    /// For programs: one value on each line
    Json,
}

impl From<Output> for Format {
    fn from(output: Output) -> Self {
        match output {
            Output::Yaml => Self::Yaml,
            Output::Json => Self::Json,
        }
    }
}

/// Writes a result to standard output. A reader that has gone, like `head`, has what it wanted.
pub(crate) fn print(bytes: impl AsRef<[u8]>) -> Result<()> {
    write(io::stdout().lock(), bytes.as_ref())
}

/// Like [`print`], for text whose colours only a terminal gets.
pub(crate) fn print_styled(text: &str) -> Result<()> {
    write(anstream::stdout().lock(), text.as_bytes())
}

fn write(mut stdout: impl Write, bytes: &[u8]) -> Result<()> {
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error).context("cannot write the output"),
        _ => Ok(()),
    }
}

/// Writes one line to standard error. Names come from the input, so control characters are escaped.
pub(crate) fn tell(message: impl fmt::Display) {
    let _ = writeln!(io::stderr(), "{}", escaped(&message.to_string()));
}

pub(crate) fn escaped(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { c.escape_default().to_string() } else { c.to_string() }).collect()
}
