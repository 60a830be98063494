//! The command line.

use std::path::PathBuf;

use lexopt::prelude::*;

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
    pub fn parse(flags: &[Flag]) -> Result<Self> {
        let (mut options, mut parser) = (Self::default(), lexopt::Parser::from_env());
        while let Some(argument) = parser.next()? {
            match argument {
                Long("explain") => options.explain = true,
                Long("help") | Short('h') => options.help = true,
                Long(long) => {
                    let &Flag { name, value, .. } = (flags.iter().find(|it| it.name[2..] == *long))
                        .ok_or_else(|| format!("unknown option `--{long}`; see --help"))?;
                    let value = value
                        .map(|what| parser.value().or(Err(format!("`{name}` needs a {what}"))));
                    options.given.push((name, value.transpose()?.unwrap_or_default().string()?));
                }
                Short(short) => return Err(format!("unknown option `-{short}`; see --help").into()),
                Value(second) if options.file.is_some() => {
                    return Err(
                        format!("`{}` is a second file; give only one", second.display()).into()
                    );
                }
                Value(file) => options.file = Some(file.into()),
            }
        }
        Ok(options)
    }

    /// What followed `flag`, if it was given.
    pub fn get(&self, flag: &Flag) -> Option<&str> {
        self.given.iter().rfind(|(name, _)| *name == flag.name).map(|(_, value)| value.as_str())
    }
}
