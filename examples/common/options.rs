//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;

use super::Result;

pub const USAGE: &str = "[FILE] [--explain] [--help]

  FILE       The input; `-` is standard input, even a terminal. Without FILE, piped
             input is read. With none of that either, a built-in sample is solved.
  --explain  After the answer, show the algorithm, why it was chosen, and the route.
  --help     Show this text.";

#[derive(Default)]
pub struct Options {
    pub file: Option<PathBuf>,
    pub explain: bool,
    pub help: bool,
}

impl Options {
    pub fn parse(arguments: impl Iterator<Item = OsString>) -> Result<Self> {
        let mut options = Self::default();
        for argument in arguments {
            match &*argument.to_string_lossy() {
                "--explain" => options.explain = true,
                "--help" | "-h" => options.help = true,
                unknown if unknown.starts_with('-') && unknown != "-" => {
                    return Err(format!("unknown option `{unknown}`; see --help").into());
                }
                second if options.file.is_some() => {
                    return Err(format!("`{second}` is a second file; give only one").into());
                }
                _ => options.file = Some(PathBuf::from(&argument)),
            }
        }
        Ok(options)
    }
}
