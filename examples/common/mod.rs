//! What the examples share: options, input, output and explanations.

// Each example compiles its own copy, and uses a part of it.
#![allow(dead_code, unused_imports)]

pub mod explain;
mod input;
mod map;
mod options;
mod output;
pub mod progress;
mod text;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

pub use input::{Input, Line, quoted};
pub use map::{Layout, MAX_CELLS, Size};
pub use options::{Flag, Options};
pub use output::Output;
pub use text::Source;

/// An error is only ever shown, so any will do.
pub type Error = Box<dyn std::error::Error>;
pub type Result<T = ()> = std::result::Result<T, Error>;

/// A problem that is read from one input.
pub struct Problem {
    pub name: &'static str,
    /// What is printed and what is read, for `--help`.
    pub about: &'static str,
    /// The input to solve when there is none.
    pub sample: &'static str,
}

impl Problem {
    /// Solves the input that the command line names.
    pub fn run(&self, solve: impl FnOnce(Input, &mut Output) -> Result) -> ExitCode {
        self.run_with(&[], |options, output| self.solve(options, output, solve))
    }

    /// Runs a program that has options of its own, unless it is asked for help.
    pub fn run_with(
        &self,
        flags: &[Flag],
        program: impl FnOnce(&Options, &mut Output) -> Result,
    ) -> ExitCode {
        run(|output| {
            let options = Options::parse(flags)?;
            if !options.help {
                return program(&options, output);
            }
            writeln!(output, "{}\n\nUsage: {} {}", self.about, self.name, options::USAGE);
            for Flag { name, value, about } in flags {
                writeln!(output, "  {name}{}", value.map_or(String::new(), |it| format!(" {it}")));
                writeln!(output, "             {about}");
            }
            Ok(())
        })
    }

    /// Solves the input that `options` name.
    pub fn solve(
        &self,
        options: &Options,
        output: &mut Output,
        solve: impl FnOnce(Input, &mut Output) -> Result,
    ) -> Result {
        solve(Input::new(&self.source(options, output)?.text()?), output)
    }

    /// Opens the input that `options` name: a file, a pipe, or else the sample.
    pub fn source(&self, options: &Options, output: &mut Output) -> Result<Source> {
        output.explains = options.explain;
        if let Some(file) = &options.file {
            return Source::open(file);
        }
        let mut piped = Source::open("-".as_ref())?;
        if !io::stdin().is_terminal() && !piped.is_blank()? {
            return Ok(piped);
        }
        output.explains = true;
        writeln!(output, "No input was given, so this is the built-in sample (see --help).");
        writeln!(output, "\nInput:\n{}\nOutput:", self.sample);
        Ok(Source::new("the sample", self.sample.as_bytes()))
    }
}

/// Writes a picture to the file that an option named.
pub fn save(file: &str, picture: &str) -> Result {
    Ok(std::fs::write(file, picture).map_err(|error| format!("cannot write `{file}`: {error}"))?)
}

/// Runs a program. An error becomes one line on standard error, and exit status 1.
pub fn run(program: impl FnOnce(&mut Output) -> Result) -> ExitCode {
    let mut output = Output::new();
    match program(&mut output).and_then(|()| output.finish()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            // Unlike `eprintln!`, this does not panic where standard error is closed.
            let _ = writeln!(io::stderr(), "error: {error}");
            ExitCode::FAILURE
        }
    }
}
