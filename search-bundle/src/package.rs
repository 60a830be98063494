//! Asks Cargo about the package around a solution. Nothing is downloaded.

mod graph;

use std::cell::OnceCell;
use std::collections::HashSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::semver::{Version, VersionReq};
use cargo_metadata::{Artifact, CrateType, Dependency, Edition, Message, MetadataCommand, Target};

use crate::library::{SOURCES, VERSION};
pub use graph::Node;

const LIBRARY: &str = "search-core";
const OLDEST_EDITION: Edition = Edition::E2021;

pub struct Package {
    manifest: PathBuf,
    /// The package itself, and then those that it reaches through path dependencies.
    pub graph: Vec<Node>,
    /// The target whose root is the solution.
    target: Option<Target>,
    /// What Cargo reports of each library that it builds for that target.
    artifacts: OnceCell<Vec<Artifact>>,
}

impl Package {
    /// `None` if the file is in no package.
    pub fn around(solution: &Path) -> Result<Option<Self>> {
        let Ok(solution) = solution.canonicalize() else { return Ok(None) };
        let mut manifests = solution.ancestors().map(|folder| folder.join("Cargo.toml"));
        let Some(manifest) = manifests.find(|it| it.is_file()) else { return Ok(None) };
        let packages = workspace(&manifest)?;
        let found = packages.iter().find(|it| is_same(it.manifest_path.as_ref(), &manifest));
        Ok(found.cloned().map(|metadata| {
            let mut targets = metadata.targets.iter();
            let target = targets.find(|it| is_same(it.src_path.as_ref(), &solution)).cloned();
            let has_dev = target.as_ref().is_some_and(|it| is_program(it) && !it.is_bin());
            let graph = graph::resolve(metadata, has_dev, packages);
            Self { manifest, graph, target, artifacts: OnceCell::new() }
        }))
    }

    pub fn folder(&self) -> &Path {
        self.manifest.parent().unwrap_or(&self.manifest)
    }

    /// The solution's edition, or the oldest that the library allows.
    pub fn edition(&self) -> &str {
        self.declared_edition().max(OLDEST_EDITION).as_str()
    }

    /// What to say if the solution's edition is older than its bundle's.
    pub fn edition_warning(&self) -> Option<String> {
        let edition = self.declared_edition();
        (edition < OLDEST_EDITION).then(|| {
            format!(
                "the package is in edition {edition}, but a bundle needs {OLDEST_EDITION} or \
                 later; raise `edition` in {}",
                self.manifest.display()
            )
        })
    }

    fn declared_edition(&self) -> Edition {
        self.target.as_ref().map_or(self.graph[0].package.edition, |target| target.edition)
    }

    /// The name of the package's own library.
    pub fn own_library(&self) -> Option<&str> {
        let library = self.graph[0].library().filter(|it| !it.is_proc_macro())?;
        (Some(library) != self.target.as_ref()).then_some(&library.name)
    }

    /// The arguments that give `rustc` every dependency that is not inlined.
    pub fn crate_arguments(&self) -> Vec<OsString> {
        let (mut arguments, mut names) = (Vec::new(), HashSet::new());
        for dependency in self.other_dependencies() {
            let Some(artifact) = self.artifact(dependency) else { continue };
            let Some(file) = artifact.filenames.first() else { continue };
            let name = dependency.rename.as_ref().unwrap_or(&artifact.target.name);
            // A bundle can have only one crate of a name.
            let name = name.replace('-', "_");
            if names.insert(name.clone()) {
                arguments.push(format!("--extern={name}={file}").into());
            }
        }
        // The crates that those depend on in turn are found by folder.
        let files = self.artifacts.get().into_iter().flatten().flat_map(|it| &it.filenames);
        for folder in files.filter_map(|file| file.parent()) {
            for folder in [folder.to_owned(), folder.join("deps")] {
                let argument = format!("-Ldependency={folder}").into();
                if !arguments.contains(&argument) {
                    arguments.push(argument);
                }
            }
        }
        arguments
    }

    /// Whether a crate of this name may be a dependency that Cargo failed to build.
    pub fn could_not_build(&self, name: &str) -> bool {
        self.other_dependencies().any(|it| {
            let package = it.rename.as_ref().unwrap_or(&it.name).replace('-', "_");
            // A crate's name can be a part of its package's, as with `ac-library-rs`.
            package.contains(name) && !it.optional && self.artifact(it).is_none()
        })
    }

    /// The `src` folder of the `search-core` that the package is tested with.
    fn library_source(&self) -> Result<PathBuf> {
        let library = self.library().context("its package does not depend on search-core")?;
        if let Some(folder) = &library.path {
            return Ok(folder.join("src").into());
        }
        let artifact = self.artifact(library).context("its package has not been built")?;
        Ok(artifact.manifest_path.with_file_name("src").into())
    }

    fn library(&self) -> Option<&Dependency> {
        self.dependencies().find(|it| it.name == LIBRARY)
    }

    fn other_dependencies(&self) -> impl Iterator<Item = &Dependency> {
        self.dependencies().filter(|it| it.name != LIBRARY)
    }

    fn dependencies(&self) -> impl Iterator<Item = &Dependency> {
        self.graph.iter().flat_map(|it| &it.others)
    }

    fn artifact(&self, dependency: &Dependency) -> Option<&Artifact> {
        self.artifacts.get_or_init(|| self.build()).iter().rfind(|artifact| {
            name_and_version(&artifact.package_id.repr).is_some_and(|(name, version)| {
                dependency.name == name
                    && (dependency.req == VersionReq::STAR || dependency.req.matches(&version))
            })
        })
    }

    /// Builds the solution as its author does, so that one who has tested it does not wait. Its own
    /// errors do not matter here.
    fn build(&self) -> Vec<Artifact> {
        let mut cargo = cargo(&self.manifest, &["build", "--keep-going", "--message-format=json"]);
        let program = self.target.as_ref().filter(|it| is_program(it));
        cargo.args(program.map(|it| format!("--{}={}", it.kind[0], it.name)));
        let output = cargo.output().map(|it| it.stdout).unwrap_or_default();
        let library = |message| match message {
            Message::CompilerArtifact(it) if !it.target.crate_types.contains(&CrateType::Bin) => {
                Some(it)
            }
            _ => None,
        };
        Message::parse_stream(&*output).map_while(Result::ok).filter_map(library).collect()
    }
}

/// What to say, unless the library that is inlined is known to be the package's own.
pub fn version_warning(package: &Result<Option<Package>>) -> Option<String> {
    let source = match package {
        Ok(Some(package)) => package.library_source().map_err(|error| error.to_string()),
        Ok(None) => Err("it is in no Cargo package".into()),
        Err(error) => Err(error.to_string()),
    };
    // The text is compared, because two commits may share a version.
    let is_ours = |source: &Path| {
        SOURCES.iter().all(|(name, ours)| {
            fs::read_to_string(source.join(name)).is_ok_and(|it| it.lines().eq(ours.lines()))
        })
    };
    match source {
        Ok(source) if is_ours(&source) => None,
        Ok(source) => Some(format!(
            "the bundle holds search-core {VERSION}, whose source differs from the search-core in \
             {} that the solution is tested with; install search-bundle from the same commit, or \
             test the bundle itself",
            source.display()
        )),
        Err(reason) => Some(format!(
            "the bundle holds search-core {VERSION}; whether the solution was tested with that \
             version is unknown, because {reason}"
        )),
    }
}

/// The packages of the workspace that a manifest belongs to.
fn workspace(manifest: &Path) -> Result<Vec<cargo_metadata::Package>> {
    // Cargo would settle for the manifest of a folder above.
    ensure!(manifest.is_file(), "there is no {}", manifest.display());
    // Resolving the dependencies would need those of the tests too.
    let arguments = ["metadata", "--format-version=1", "--no-deps"];
    let output = cargo(manifest, &arguments).output().context("cargo does not run")?;
    if !output.status.success() {
        let message = String::from_utf8_lossy(&output.stderr);
        bail!("Cargo says: {}", message.lines().next().unwrap_or_default());
    }
    Ok(MetadataCommand::parse(String::from_utf8(output.stdout)?)?.packages)
}

/// Whether it is neither a library nor a build script.
fn is_program(target: &Target) -> bool {
    target.is_bin() || target.is_example() || target.is_test() || target.is_bench()
}

fn is_same(a: &Path, b: &Path) -> bool {
    same_file::is_same_file(a, b).unwrap_or(false)
}

fn cargo(manifest: &Path, arguments: &[&str]) -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    // Cargo reads its settings from the folder in which it runs.
    cargo.args(arguments).arg("--offline").current_dir(manifest.parent().unwrap_or(manifest));
    cargo
}

/// Reads `URL#name@version`, or `URL#version` where the URL ends in the name.
fn name_and_version(id: &str) -> Option<(&str, Version)> {
    let (url, fragment) = id.rsplit_once('#')?;
    let last_segment = url.split('?').next()?.rsplit('/').next()?;
    let (name, version) = fragment.split_once('@').unwrap_or((last_segment, fragment));
    Some((name, version.parse().ok()?))
}
