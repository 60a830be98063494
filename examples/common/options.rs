//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;

use super::Result;

pub const USAGE: &str = "[FILE] [--explain] [--help]

  FILE       The input; `-` is standard input, even a terminal. Without FILE, piped
             input is read. With none of that either, a built-in sample is solved.
  --explain  After the answer, show the algorithm, why it was chosen, and the route.
  --help     Show this text.";

/// An option that only one example has.
pub struct Flag {
    pub name: &'static str,
    /// What must follow it, if anything.
    pub value: Option<&'static str>,
    pub about: &'static str,
}

#[derive(Default)]
pub struct Options {
    pub file: Option<PathBuf>,
    pub explain: bool,
    pub help: bool,
    given: Vec<(&'static str, String)>,
}

impl Options {
    pub fn parse(mut arguments: impl Iterator<Item = OsString>, flags: &[Flag]) -> Result<Self> {
        let mut options = Self::default();
        while let Some(argument) = arguments.next() {
            if let Some(&Flag { name, value, .. }) = flags.iter().find(|it| argument == it.name) {
                let value = match value {
                    Some(what) => arguments.next().ok_or(format!("`{name}` needs a {what}"))?,
                    None => OsString::new(),
                };
                options.given.push((name, value.to_string_lossy().into_owned()));
                continue;
            }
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

    /// What followed `flag`, if it was given.
    pub fn get(&self, flag: &Flag) -> Option<&str> {
        self.given.iter().rfind(|(name, _)| *name == flag.name).map(|(_, value)| value.as_str())
    }
}
