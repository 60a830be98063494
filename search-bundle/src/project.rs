//! Asks Cargo which `search-core` a solution is tested with.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::compiler::rustc;
use crate::library::{SOURCES, VERSION};

/// The `search-core` of the Cargo project around a solution.
pub struct Project {
    /// What the solution's code calls it.
    pub crate_name: String,
    version: String,
    source: PathBuf,
}

impl Project {
    pub fn around(solution: &Path) -> Result<Self> {
        let solution = solution.canonicalize()?;
        let mut manifests = solution.ancestors().map(|folder| folder.join("Cargo.toml"));
        let manifest = manifests.find(|it| it.is_file()).context("it is in no Cargo project")?;
        let metadata = metadata(&manifest)?;

        let list = |value: &'_ Value| value.as_array().cloned().unwrap_or_default();
        let packages = list(&metadata["packages"]);
        let is_root = |node: &Value| node["id"] == metadata["resolve"]["root"];
        let root =
            list(&metadata["resolve"]["nodes"]).into_iter().find(is_root).unwrap_or_default();
        let found = list(&root["deps"]).into_iter().find_map(|dependency| {
            let is_ours =
                |it: &&Value| it["id"] == dependency["pkg"] && it["name"] == "search-core";
            let package = packages.iter().find(is_ours)?;
            Some(Self {
                crate_name: dependency["name"].as_str()?.into(),
                version: package["version"].as_str()?.into(),
                source: Path::new(package["manifest_path"].as_str()?).with_file_name("src"),
            })
        });
        found.context("its project does not depend on search-core")
    }

    /// Compares the text, because two commits may share a version.
    fn has_our_library(&self) -> bool {
        SOURCES.iter().all(|(name, ours)| {
            fs::read_to_string(self.source.join(name)).is_ok_and(|it| it.lines().eq(ours.lines()))
        })
    }
}

/// Changes nothing and downloads nothing: a tested project has all that it needs.
fn metadata(manifest: &Path) -> Result<Value> {
    let host = rustc().args(["--print", "host-tuple"]).output().context("rustc does not run")?;
    let output = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
        .args(["metadata", "--format-version=1", "--frozen", "--filter-platform"])
        .arg(String::from_utf8_lossy(&host.stdout).trim())
        .arg("--manifest-path")
        .arg(manifest)
        .output()
        .context("cargo does not run")?;
    ensure!(output.status.success(), "its project has not been built as it stands");
    Ok(serde_json::from_slice(&output.stdout)?)
}

/// What to say, unless the library that is inlined is known to be the project's own.
pub fn version_warning(project: &Result<Project>) -> Option<String> {
    match project {
        Ok(project) if project.has_our_library() => None,
        Ok(Project { version, source, .. }) => Some(format!(
            "the bundle holds search-core {VERSION}, whose source differs from the search-core \
             {version} in {} that the solution is tested with; install search-bundle from the \
             same commit, or test the bundle itself",
            source.display()
        )),
        Err(reason) => Some(format!(
            "the bundle holds search-core {VERSION}; whether the solution was tested with that \
             version is unknown, because {reason}"
        )),
    }
}
