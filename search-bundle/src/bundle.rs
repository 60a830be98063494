//! Chooses how much of the library goes into a bundle, with the compiler as the judge.

use anyhow::{Result, bail};

use crate::compiler::{Compiler, Verdict};
use crate::library::{Library, Part, Shaking};
use crate::solution::Solution;

pub struct Bundle {
    pub text: String,
    /// Why the compiler has not accepted this very text, if it has not.
    pub unchecked: Option<String>,
}

/// The smallest bundle that compiles, with the kernels that fit in `max_size` bytes.
pub fn build(
    solution: &Solution,
    library: &Library,
    compiler: Compiler<'_>,
    max_size: usize,
) -> Result<Bundle> {
    let mut builder = Builder { solution, library, compiler, max_size };
    let all: Vec<_> = library.parts.iter().collect();
    let (suited, mut doubtful): (Vec<_>, Vec<_>) =
        all.iter().partition(|it| it.suits(&solution.words));
    let (kernels, named): (Vec<_>, Vec<_>) =
        suited.into_iter().partition(|it: &&Part| it.is_kernel());
    doubtful.extend(&kernels);

    let is_possible = |it: &&Part| !it.is_kernel() && it.may_suit(&solution.words);
    let possible: Vec<_> = all.iter().copied().filter(is_possible).collect();

    let text = builder.with_kernels(named, &kernels, Shaking::Tight)?;
    match builder.compiler.check(&text)? {
        Verdict::Compiles => return Ok(Bundle { text, unchecked: None }),
        Verdict::Unknown(why) => {
            let text = builder.with_kernels(possible, &kernels, Shaking::Loose)?;
            return Ok(Bundle { text, unchecked: Some(why) });
        }
        Verdict::Fails(_) => {}
    }

    // Each doubtful part takes one more run of the compiler, so the likely ones are tried first.
    if let Some(bundle) = builder.smallest(possible, &doubtful, &kernels, Shaking::Tight)? {
        return Ok(bundle);
    }

    // Only what fails with the whole library is the solution's mistake.
    let text = builder.text(&all, Shaking::Off)?;
    let whole = match builder.compiler.check(&text)? {
        Verdict::Compiles => Bundle { text, unchecked: None },
        Verdict::Unknown(why) => Bundle { text, unchecked: Some(why) },
        Verdict::Fails(error) => bail!("{}: {}", solution.text.place(error.line), error.cause),
    };

    for shaking in [Shaking::Tight, Shaking::Loose] {
        if let Some(bundle) = builder.smallest(all.clone(), &doubtful, &kernels, shaking)? {
            return Ok(bundle);
        }
    }

    Ok(whole)
}

struct Builder<'a, 'c> {
    solution: &'a Solution,
    library: &'a Library,
    compiler: Compiler<'c>,
    max_size: usize,
}

impl<'a> Builder<'a, '_> {
    fn text(&self, parts: &[&Part], shaking: Shaking) -> Result<String> {
        let mut text = self.solution.text.to_string();
        if self.solution.uses_library {
            let names = self.library.parts.iter().map(|part| &*part.name);
            let omitted: Vec<_> =
                names.filter(|name| parts.iter().all(|it| it.name != *name)).collect();
            text += &self.library.text(&self.solution.tokens, &omitted, shaking)?;
        }
        Ok(text)
    }

    fn compiles(&mut self, text: &str) -> Result<bool> {
        Ok(matches!(self.compiler.check(text)?, Verdict::Compiles))
    }

    /// The text with these parts, and with each kernel in turn that still fits.
    fn with_kernels(
        &self,
        mut parts: Vec<&'a Part>,
        kernels: &[&'a Part],
        shaking: Shaking,
    ) -> Result<String> {
        let mut text = self.text(&parts, shaking)?;
        if text.len() > self.max_size {
            return Ok(text);
        }
        for kernel in kernels {
            parts.push(kernel);
            match self.text(&parts, shaking)? {
                larger if larger.len() <= self.max_size => text = larger,
                _ => drop(parts.pop()),
            }
        }
        Ok(text)
    }

    /// Takes from `parts` each doubtful one that the bundle compiles without, and adds the kernels
    /// that fit. `None` if it does not compile even with them all.
    fn smallest(
        &mut self,
        mut parts: Vec<&'a Part>,
        doubtful: &[&Part],
        kernels: &[&'a Part],
        shaking: Shaking,
    ) -> Result<Option<Bundle>> {
        if !self.compiles(&self.text(&parts, shaking)?)? {
            return Ok(None);
        }
        for part in doubtful {
            let fewer: Vec<_> = parts.iter().copied().filter(|it| it.name != part.name).collect();
            if fewer.len() < parts.len() && self.compiles(&self.text(&fewer, shaking)?)? {
                parts = fewer;
            }
        }
        for kernels in [kernels, &[]] {
            let text = self.with_kernels(parts.clone(), kernels, shaking)?;
            if self.compiles(&text)? {
                return Ok(Some(Bundle { text, unchecked: None }));
            }
        }
        Ok(None)
    }
}
