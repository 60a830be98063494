//! Asks Cargo about the package around a solution. Nothing is downloaded.

use std::cell::OnceCell;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};
use semver::{Version, VersionReq};
use serde_json::Value;

use crate::library::{SOURCES, VERSION};

const LIBRARY: &str = "search-core";

pub struct Package {
    manifest: PathBuf,
    /// Its entry in the output of `cargo metadata`.
    metadata: Value,
    /// The target whose root is the solution, or null.
    target: Value,
    /// What Cargo reports of each library that it builds for that target.
    artifacts: OnceCell<Vec<Value>>,
}

impl Package {
    /// `None` if the file is in no package.
    pub fn around(solution: &Path) -> Result<Option<Self>> {
        let Ok(solution) = solution.canonicalize() else { return Ok(None) };
        let mut manifests = solution.ancestors().map(|folder| folder.join("Cargo.toml"));
        let Some(manifest) = manifests.find(|it| it.is_file()) else { return Ok(None) };
        // Resolving the dependencies would need those of the tests too.
        let arguments = ["metadata", "--format-version=1", "--no-deps"];
        let output = cargo(&manifest, &arguments).output().context("cargo does not run")?;
        if !output.status.success() {
            let message = String::from_utf8_lossy(&output.stderr);
            bail!("Cargo says: {}", message.lines().next().unwrap_or_default());
        }
        let workspace: Value = serde_json::from_slice(&output.stdout)?;
        let find = |list: &Value, key: &str, file: &Path| {
            let is_file =
                |it: &&Value| same_file::is_same_file(text(&it[key]), file).unwrap_or(false);
            elements(list).find(is_file).cloned()
        };
        Ok(find(&workspace["packages"], "manifest_path", &manifest).map(|metadata| Self {
            target: find(&metadata["targets"], "src_path", &solution).unwrap_or_default(),
            artifacts: OnceCell::new(),
            manifest,
            metadata,
        }))
    }

    pub fn folder(&self) -> &Path {
        self.manifest.parent().unwrap_or(&self.manifest)
    }

    /// The solution's edition, or the oldest that the library allows.
    pub fn edition(&self) -> &str {
        self.target["edition"].as_str().unwrap_or(text(&self.metadata["edition"])).max("2021")
    }

    /// The name and the root file of the package's own library.
    pub fn own_library(&self) -> Option<(&str, &Path)> {
        let is_library =
            |it: &&Value| elements(&it["kind"]).any(|kind| kind == "lib" || kind == "rlib");
        let library = elements(&self.metadata["targets"]).find(is_library)?;
        (*library != self.target)
            .then(|| (text(&library["name"]), text(&library["src_path"]).as_ref()))
    }

    /// What the solution's code calls `search-core`, if the manifest renames it.
    pub fn library_alias(&self) -> Option<String> {
        Some(self.library()?["rename"].as_str()?.replace('-', "_"))
    }

    /// The arguments that give `rustc` every dependency but `search-core`.
    pub fn crate_arguments(&self) -> Vec<OsString> {
        let mut arguments = Vec::new();
        for dependency in self.other_dependencies() {
            let Some(artifact) = self.artifact(dependency) else { continue };
            let name = dependency["rename"].as_str().unwrap_or(text(&artifact["target"]["name"]));
            let file = text(&artifact["filenames"][0]);
            arguments.push(format!("--extern={}={file}", name.replace('-', "_")).into());
        }
        // The crates that those depend on in turn are found by folder.
        let files =
            self.artifacts.get().into_iter().flatten().flat_map(|it| elements(&it["filenames"]));
        for folder in files.filter_map(|file| Path::new(text(file)).parent()) {
            for folder in [folder.to_owned(), folder.join("deps")] {
                let argument = format!("-Ldependency={}", folder.display()).into();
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
            let package = it["rename"].as_str().unwrap_or(text(&it["name"])).replace('-', "_");
            // A crate's name can be a part of its package's, as with `ac-library-rs`.
            package.contains(name) && it["optional"] != true && self.artifact(it).is_none()
        })
    }

    /// The `src` folder of the `search-core` that the package is tested with.
    fn library_source(&self) -> Result<PathBuf> {
        let library = self.library().context("its package does not depend on search-core")?;
        if let Some(folder) = library["path"].as_str() {
            return Ok(Path::new(folder).join("src"));
        }
        let artifact = self.artifact(library).context("its package has not been built")?;
        Ok(Path::new(text(&artifact["manifest_path"])).with_file_name("src"))
    }

    fn library(&self) -> Option<&Value> {
        self.dependencies().find(|it| it["name"] == LIBRARY)
    }

    fn other_dependencies(&self) -> impl Iterator<Item = &Value> {
        self.dependencies().filter(|it| it["name"] != LIBRARY)
    }

    fn dependencies(&self) -> impl Iterator<Item = &Value> {
        let has_dev = ["example", "test", "bench"].contains(&text(&self.target["kind"][0]));
        elements(&self.metadata["dependencies"])
            .filter(move |it| it["kind"].is_null() || (has_dev && it["kind"] == "dev"))
    }

    fn artifact(&self, dependency: &Value) -> Option<&Value> {
        let requirement = VersionReq::parse(text(&dependency["req"])).ok()?;
        self.artifacts.get_or_init(|| self.build()).iter().rfind(|artifact| {
            name_and_version(text(&artifact["package_id"])).is_some_and(|(name, version)| {
                dependency["name"] == name
                    && (requirement == VersionReq::STAR || requirement.matches(&version))
            })
        })
    }

    /// Builds the solution as its author does, so that one who has tested it does not wait. Its own
    /// errors do not matter here.
    fn build(&self) -> Vec<Value> {
        let mut cargo = cargo(&self.manifest, &["build", "--keep-going", "--message-format=json"]);
        if let kind @ ("bin" | "example" | "test" | "bench") = text(&self.target["kind"][0]) {
            cargo.arg(format!("--{kind}={}", text(&self.target["name"])));
        }
        let output = cargo.output().map(|it| it.stdout).unwrap_or_default();
        let messages = serde_json::Deserializer::from_slice(&output).into_iter::<Value>();
        let is_library = |it: &Value| {
            it["reason"] == "compiler-artifact" && it["target"]["crate_types"][0] != "bin"
        };
        messages.map_while(Result::ok).filter(is_library).collect()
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

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn elements(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}
