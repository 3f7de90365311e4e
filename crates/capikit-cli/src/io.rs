//! Input and output for all subcommands: reading manifests, and writing to standard output and standard error.
//!
//! The writers tolerate a closed pipe, and messages have their control characters escaped.

use std::{
    fmt,
    io::{self, BufWriter, ErrorKind, Write},
    ops::ControlFlow,
};

use anyhow::{Context, Result, ensure};
pub(crate) use capikit_machinery::controls::{escaped, json_line};
pub(crate) use capikit_manifest::files::Input;
use capikit_manifest::{
    DiagnosticFormat, Format, Manifest, Placeholders,
    files::{Broken, Files, Glob, ReadOptions},
};
use capikit_meta::Severity;
use capikit_scheme::Scheme;
use clap::ValueEnum;

use crate::progress;

/// The options of every subcommand that reads directories.
#[derive(clap::Args)]
pub(crate) struct Reading {
    /// Leave out the files and directories that match, as in .gitignore; can be repeated
    #[arg(long = "exclude", alias = "exclude-path", value_name = "GLOB")]
    pub(crate) excluded: Vec<Glob>,
}

impl Reading {
    pub(crate) fn options<'a>(&self) -> ReadOptions<'a> {
        self.excluded.iter().cloned().fold(ReadOptions::default(), ReadOptions::exclude)
    }

    /// Reads files and directories, and reports on standard error each file that is skipped.
    pub(crate) fn files_with(&self, inputs: &[Input], values: Option<&Placeholders>) -> Result<Files> {
        let files = progress::show("reading", |progress| {
            let options = values.into_iter().fold(self.options(), ReadOptions::placeholders);
            Files::read_with(inputs, &options.progress(progress))
        })?;
        files.skipped.iter().for_each(print_stderr);
        Ok(files)
    }

    /// Like [`Self::files_with`] without values, and also reports each file that does not parse: as an error if it
    /// `matters`, and otherwise as a warning.
    pub(crate) fn files(&self, inputs: &[Input], matters: impl Fn(&Broken) -> bool) -> Result<Files> {
        let files = self.files_with(inputs, None)?;
        for broken in &files.broken {
            if matters(broken) { print_stderr(broken) } else { print_stderr(broken.as_warning()) }
        }
        Ok(files)
    }

    /// Like [`Self::files`], but returns only the manifests, or `None` if a file that does not parse `matters`.
    pub(crate) fn manifests(
        &self,
        inputs: &[Input],
        matters: impl Fn(&Broken) -> bool,
    ) -> Result<Option<Vec<Manifest>>> {
        let files = self.files(inputs, &matters)?;
        Ok((!files.broken.iter().any(matters)).then_some(files.manifests))
    }
}

pub(crate) fn has_objects(files: &Files) -> bool {
    files.manifests.iter().any(|file| file.objects().next().is_some())
}

/// Whether a broken file stops a subcommand that reads only CRDs from it.
pub(crate) fn matters_to_crds(broken: &Broken) -> bool {
    broken.matters_to_kind("CustomResourceDefinition")
}

/// Warns of each document that was meant for Cluster API, but that a subcommand would pass over as another kind.
pub(crate) fn warn_of_overlooked(manifests: &[Manifest], scheme: &Scheme) {
    let warnings = manifests.iter().flat_map(Manifest::objects).filter_map(|object| {
        let mut finding = object.why_overlooked(scheme)?;
        finding.severity = Severity::Warning;
        Some(object.diagnostic(&finding))
    });
    print_styled_stderr(&DiagnosticFormat::ColouredText.render(&Vec::from_iter(warnings)));
}

/// Text that an editor may have saved with a byte-order mark or as UTF-16, as plain UTF-8. Bytes that are no text stay
/// as they are, for their reader to refuse.
pub(crate) fn as_utf8(bytes: Vec<u8>) -> Vec<u8> {
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => text.into_owned().into(),
        (_, _, true) => bytes,
    }
}

/// Fails if more than one option names standard input, because the second would silently read nothing.
pub(crate) fn ensure_one_stdin(options: &[&[Input]]) -> Result<()> {
    let readers = options.iter().filter(|inputs| inputs.contains(&Input::Stdin));
    ensure!(readers.count() < 2, "standard input can be read only once");
    Ok(())
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum ManifestFormat {
    /// Documents with `---` between them
    Yaml,
    /// One object on each line
    Json,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum ReportFormat {
    /// For people
    Text,
    /// For programs: one value on each line
    Json,
}

impl From<ManifestFormat> for Format {
    fn from(output: ManifestFormat) -> Self {
        match output {
            ManifestFormat::Yaml => Self::Yaml,
            ManifestFormat::Json => Self::Json,
        }
    }
}

/// Writes a result to standard output. A closed pipe is not an error: a reader like `head` has all that it wanted.
pub(crate) fn print(bytes: impl AsRef<[u8]>) -> Result<()> {
    print_with(|stdout| stdout.write_all(bytes.as_ref()))
}

/// Like [`print`], for a result that comes in pieces.
pub(crate) fn print_with(result: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    write(BufWriter::new(io::stdout().lock()), result).map(drop)
}

/// Like [`print`], for one part of a result that is still being computed. Breaks if the pipe is closed.
pub(crate) fn print_part(text: &str) -> Result<ControlFlow<()>> {
    write(io::stdout().lock(), |stdout| stdout.write_all(text.as_bytes()))
}

/// Like [`print`], for coloured text. The colours are removed unless standard output is a terminal.
pub(crate) fn print_styled(text: &str) -> Result<()> {
    write(anstream::stdout().lock(), |stdout| stdout.write_all(text.as_bytes())).map(drop)
}

fn write(mut stdout: impl Write, result: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<ControlFlow<()>> {
    match result(&mut stdout).and_then(|()| stdout.flush()) {
        Ok(()) => Ok(ControlFlow::Continue(())),
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(ControlFlow::Break(())),
        Err(error) => Err(error).context("cannot write the output"),
    }
}

/// Writes lines that are escaped already to standard error. Their colours are removed unless that is a terminal.
pub(crate) fn print_styled_stderr(text: &str) {
    let _ = anstream::stderr().write_all(text.as_bytes());
}

/// Writes one line to standard error. Names come from the input, so control characters are escaped.
pub(crate) fn print_stderr(message: impl fmt::Display) {
    let _ = io::stderr().write_all((escaped(&message.to_string()) + "\n").as_bytes());
}
