//! Chooses how much of the library goes into a bundle, with the compiler as the judge.

use anyhow::{Result, bail};

use crate::builds::{self, Build};
use crate::compiler::{Compiler, Error, Verdict};
use crate::library::{Files, Library, Missed, Plan, Style, Usage};
use crate::solution::Solution;

/// How often the compiler may find that something is missing.
const MOST_REPAIRS: usize = 12;

pub struct Limit {
    /// A bundle should have fewer bytes.
    pub bytes: usize,
    pub keeps_names: bool,
}

#[derive(Default)]
pub struct Bundle {
    pub text: String,
    /// Why the compiler has not accepted this very text, if it has not.
    pub unchecked: Option<String>,
    /// Why it holds all that the solution names, and not only what it uses.
    pub unshaken: Option<&'static str>,
    /// The switches of the kernels that the solution would use, and that did not fit.
    pub left_out: Vec<String>,
    pub has_short_names: bool,
}

/// The smallest bundle that compiles, with the kernels that fit.
pub fn build(
    solution: &Solution,
    files: Files<'_>,
    mut compiler: Compiler<'_>,
    limit: &Limit,
) -> Result<Bundle> {
    if !solution.uses_library {
        return checked(solution, &mut compiler, solution.text.to_string());
    }
    let library = Library::new(files, solution)?;
    let mut builder = Builder {
        solution,
        library: &library,
        compiler,
        builds: Vec::new(),
        missed: Missed::default(),
        is_guarded: library.has_variable_declarations(),
        style: Style::Compact,
    };
    let why = match builder.survey()? {
        Survey::Known(usages) => match builder.fit(&usages, limit)? {
            Some(bundle) => return Ok(bundle),
            None => "it did not compile with less",
        },
        Survey::Partial => "code under a `cfg` uses the library and does not compile here",
        Survey::Failed => "the compiler could not say which parts it needs",
    };
    let (text, mut compiler) = (builder.by_names()?, builder.compiler);
    let bundle = match compiler.check(&text)? {
        Verdict::Compiles(_) => Bundle { text, ..Bundle::default() },
        Verdict::Unknown(why) => Bundle { text, unchecked: Some(why), ..Bundle::default() },
        // Only what fails with the whole library is the solution's mistake.
        Verdict::Fails(_) => checked(solution, &mut compiler, library.whole()?)?,
    };
    Ok(Bundle { unshaken: Some(why), ..bundle })
}

fn checked(solution: &Solution, compiler: &mut Compiler<'_>, text: String) -> Result<Bundle> {
    match compiler.check(&text)? {
        Verdict::Compiles(_) => Ok(Bundle { text, ..Bundle::default() }),
        Verdict::Unknown(why) => Ok(Bundle { text, unchecked: Some(why), ..Bundle::default() }),
        Verdict::Fails(Error { line, cause, .. }) => {
            bail!("{}: {cause}", solution.text.place(line))
        }
    }
}

enum Survey {
    Known(Box<Usages>),
    /// The compiler cannot see all that the solution may use at the judge.
    Partial,
    Failed,
}

#[derive(Default)]
struct Usages {
    /// Under any setting of the switches.
    any: Usage,
    /// With every switch off.
    bare: Usage,
}

struct Builder<'a, 'c> {
    solution: &'a Solution,
    library: &'a Library<'a>,
    compiler: Compiler<'c>,
    /// The settings of its `cfg`s under which the solution compiles.
    builds: Vec<Build>,
    missed: Missed,
    is_guarded: bool,
    style: Style,
}

impl Builder<'_, '_> {
    fn plan<'p>(&'p self, usage: Option<&'p Usage>, off: &'p [String]) -> Plan<'p> {
        Plan { off, usage, missed: &self.missed, is_guarded: self.is_guarded, style: self.style }
    }

    fn by_names(&self) -> Result<String> {
        let plan = Plan { style: Style::Cautious, ..self.plan(None, &[]) };
        self.library.bundle(&self.library.shake(plan), plan)
    }

    fn survey(&mut self) -> Result<Survey> {
        let named = self.library.shake(self.plan(None, &[]));
        let [any, bare] = [&[], self.library.switches()]
            .map(|off| self.library.probe(&named, self.plan(None, off)));
        let builds = builds::all(&self.solution.tokens);
        let sources: Vec<_> =
            builds.iter().map(|it| it.apply(&self.solution.text.to_string())).collect();
        let texts = sources
            .iter()
            .flat_map(|it| [&any, &bare].map(|probe| format!("{it}\n{}", probe.text)));
        let verdicts = self.compiler.check_all(&texts.collect::<Vec<_>>())?;

        let mut usages = Usages::default();
        for (at, (build, verdicts)) in builds.into_iter().zip(verdicts.chunks(2)).enumerate() {
            match verdicts {
                [Verdict::Compiles(first), Verdict::Compiles(second)] => {
                    let before = sources[at].split('\n').map(|_| None);
                    let lines: Vec<_> = before.chain(any.lines.iter().copied()).collect();
                    usages.any.add(first, &lines);
                    usages.bare.add(second, &lines);
                    self.builds.push(build);
                }
                _ if at == 0 => return Ok(Survey::Failed),
                _ if build.is_unlikely() => {}
                _ if builds::conditional_words(&self.solution.tokens)
                    .iter()
                    .any(|it| self.library.is_own(it)) =>
                {
                    return Ok(Survey::Partial);
                }
                _ => self.is_guarded = true,
            }
        }
        Ok(Survey::Known(Box::new(usages)))
    }

    fn text(&self, usage: &Usage, off: &[String]) -> Result<String> {
        let plan = self.plan(Some(usage), off);
        self.library.bundle(&self.library.shake(plan), plan)
    }

    /// The bundle without these kernels, with what the compiler misses in it brought back.
    fn repaired(&mut self, usage: &Usage, off: &[String]) -> Result<Option<String>> {
        for _ in 0..MOST_REPAIRS {
            let plan = self.plan(Some(usage), off);
            let kept = self.library.shake(plan);
            let text = self.library.bundle(&kept, plan)?;
            let texts: Vec<_> = self.builds.iter().map(|it| it.apply(&text)).collect();
            let mut errors = Vec::new();
            for verdict in self.compiler.compile_all(&texts)? {
                match verdict {
                    Verdict::Compiles(_) => {}
                    Verdict::Fails(error) => errors.extend(error.all),
                    Verdict::Unknown(_) => return Ok(None),
                }
            }
            if errors.is_empty() {
                return Ok(Some(text));
            }
            if self.style == Style::ShortNames {
                break;
            }
            if !self.library.learn(&mut self.missed, &kept, &errors) {
                if self.style != Style::Compact {
                    break;
                }
                (self.style, self.missed) = (Style::Cautious, Missed::default());
            }
        }
        Ok(None)
    }

    fn fit(&mut self, Usages { any, bare }: &Usages, limit: &Limit) -> Result<Option<Bundle>> {
        let all = self.library.switches();
        let kept = self.library.shake(self.plan(Some(any), &[]));
        let useful: Vec<_> =
            all.iter().filter(|it| self.library.uses_switch(&kept, it)).cloned().collect();
        let bundle = |text, off: &[String]| {
            let left_out = useful.iter().filter(|it| off.contains(it)).cloned().collect();
            Bundle { text, left_out, ..Bundle::default() }
        };

        // A repair makes the bundle larger, so the choice is made again if it no longer fits.
        loop {
            let mut off: Vec<_> = all.iter().filter(|it| !useful.contains(it)).cloned().collect();
            let fit_all = self.text(any, &off)?.len() < limit.bytes;
            if !fit_all {
                off = all.to_vec();
            }
            let may_fit_some = !fit_all && self.text(any, all)?.len() < limit.bytes;
            for kernel in useful.iter().filter(|_| may_fit_some) {
                let fewer: Vec<_> = off.iter().filter(|it| *it != kernel).cloned().collect();
                if self.text(any, &fewer)?.len() < limit.bytes {
                    off = fewer;
                }
            }
            if off.len() == all.len() {
                break;
            }
            match self.repaired(any, &off)? {
                Some(text) if text.len() < limit.bytes => return Ok(Some(bundle(text, &off))),
                Some(_) => {}
                None => return Ok(None),
            }
        }
        let Some(text) = self.repaired(bare, all)? else { return Ok(None) };
        if text.len() >= limit.bytes && !limit.keeps_names && self.style == Style::Compact {
            self.style = Style::ShortNames;
            if self.text(bare, all)?.len() < limit.bytes
                && let Some(text) = self.repaired(bare, all)?.filter(|it| it.len() < limit.bytes)
            {
                return Ok(Some(Bundle { has_short_names: true, ..bundle(text, all) }));
            }
        }
        Ok(Some(bundle(text, all)))
    }
}
