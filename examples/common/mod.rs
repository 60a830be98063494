//! What the examples share: options, input, output and explanations.
//!
//! It needs only the standard library and suits editions 2021 and 2024, so that an example can
//! be bundled into one file for a judge.

// Each example compiles its own copy, and uses a part of it.
#![allow(dead_code, unused_imports)]

pub mod explain;
mod input;
mod map;
mod options;
mod output;
mod text;

use std::io::{self, Write};
use std::process::ExitCode;

pub use input::{Input, Line, quoted};
pub use map::{Layout, MAX_CELLS, Size};
pub use options::{Flag, Options};
pub use output::Output;
pub use text::Text;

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
            let options = Options::parse(std::env::args_os().skip(1), flags)?;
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
        let text = match &options.file {
            Some(file) => Some(Text::read(file)?),
            None => Text::piped()?,
        };
        output.explains = options.explain || text.is_none();
        let input = match &text {
            Some(text) => text.input(),
            None => self.show_sample(output),
        };
        solve(input, output)
    }

    fn show_sample(&self, output: &mut Output) -> Input<'_> {
        writeln!(output, "No input was given, so this is the built-in sample (see --help).");
        writeln!(output, "\nInput:\n{}\nOutput:", self.sample);
        Input::new(self.sample)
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
