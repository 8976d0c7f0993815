//! A book's folder, and what its `book.toml` asks of us.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use mdbook_driver::config::{Config, HtmlConfig};
use mdbook_markdown::MarkdownOptions;
use serde::Deserialize;
use serde_json::Value;

/// Our table in `book.toml`.
pub(crate) const TABLE: &str = "preprocessor.recount";

/// The list that we keep in an output folder, of the files that we wrote there.
pub(crate) const RECORD: &str = ".recount-files";

/// The keys of that table that mdBook reads.
const MDBOOKS_KEYS: [&str; 5] = ["command", "renderers", "before", "after", "optional"];

pub(crate) struct Settings {
    /// The folder that holds `book.toml`.
    pub root: PathBuf,
    pub config: Config,
    pub html: HtmlConfig,
    /// Chapters and folders, from the source folder. The empty path stands for all.
    pub strict: Vec<PathBuf>,
    /// Private files and folders to publish all the same, from the source folder.
    pub publish: Vec<PathBuf>,
    /// How long one cell may run.
    pub timeout: Duration,
    /// The crate that cells use, if there is one.
    pub manifest: Option<PathBuf>,
    /// Features of that crate which the cells need.
    pub features: Vec<String>,
    /// Whether we set every formula. If not, we set only those that hold a tie.
    pub maths: bool,
    /// Whether each cell has a frame, and an included listing the name of its file.
    pub listings: bool,
    /// What a reader types, before an id, to check one claim.
    pub verify_command: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct OurKeys {
    strict: Option<Value>,
    publish: Option<Vec<PathBuf>>,
    timeout: Option<f64>,
    manifest: Option<PathBuf>,
    features: Option<Vec<String>>,
    maths: Option<bool>,
    listings: Option<bool>,
    verify_command: Option<String>,
}

impl Settings {
    pub(crate) fn new(root: &Path, config: Config) -> Result<Self> {
        let file = root.join("book.toml");
        Self::read(root, config).with_context(|| format!("in {}", file.display()))
    }

    fn read(root: &Path, config: Config) -> Result<Self> {
        let mut keys: serde_json::Map<_, _> = config.get(TABLE)?.unwrap_or_default();
        keys.retain(|key, _| !MDBOOKS_KEYS.contains(&key.as_str()));
        let table = OurKeys::deserialize(Value::Object(keys)).context(format!("[{TABLE}]"))?;

        let strict = match table.strict {
            None | Some(Value::Bool(false)) => Vec::new(),
            Some(Value::Bool(true)) => vec![PathBuf::new()],
            Some(list) => Vec::deserialize(list)
                .context("`strict` is true, false, or a list of chapters and folders")?,
        };
        let seconds = table.timeout.unwrap_or(60.0);
        ensure!(
            seconds > 0.0 && seconds <= 86_400.0,
            "`timeout` is a number of seconds, above 0 and at most 86400"
        );
        let manifest = root.join(table.manifest.as_deref().unwrap_or("Cargo.toml".as_ref()));
        if table.manifest.is_some() && !manifest.is_file() {
            bail!("`manifest` names {}, which is no file", manifest.display());
        }
        Ok(Self {
            root: root.to_owned(),
            html: config.get("output.html")?.unwrap_or_default(),
            config,
            strict,
            publish: table.publish.unwrap_or_default(),
            timeout: Duration::from_secs_f64(seconds),
            manifest: manifest.is_file().then_some(manifest),
            features: table.features.unwrap_or_default(),
            maths: table.maths.unwrap_or(true),
            listings: table.listings.unwrap_or(true),
            verify_command: table.verify_command.unwrap_or("recount verify".into()),
        })
    }

    /// The folder of the chapters.
    pub(crate) fn source(&self) -> PathBuf {
        self.root.join(&self.config.book.src)
    }

    /// The folder that mdBook writes to.
    pub(crate) fn build_dir(&self) -> PathBuf {
        self.root.join(&self.config.build.build_dir)
    }

    /// Whether this is a folder that cargo, mdBook or we write to.
    pub(crate) fn is_build_output(&self, folder: &Path) -> bool {
        let beside = |file| folder.with_file_name(file).is_file();
        folder.is_dir()
            && (folder.canonicalize().ok() == self.build_dir().canonicalize().ok()
                || (folder.ends_with("target") && (beside("Cargo.toml") || beside("book.toml")))
                || ["CACHEDIR.TAG", RECORD]
                    .iter()
                    .any(|it| folder.join(it).is_file()))
    }

    /// How messages name a file of the source folder.
    pub(crate) fn name(&self, path: &Path) -> String {
        slashed(&self.config.book.src.join(path))
    }

    /// The strict chapters and folders, from the root.
    pub(crate) fn strict_paths(&self) -> Vec<PathBuf> {
        self.strict.iter().map(|it| self.name(it).into()).collect()
    }

    /// Whether mdBook is serving the book to someone who is editing it.
    pub(crate) fn is_serving(&self) -> bool {
        self.html.live_reload_endpoint.is_some()
    }

    pub(crate) fn has_other_preprocessors(&self) -> bool {
        let all = self.config.preprocessors::<Value>().unwrap_or_default();
        (all.keys()).any(|name| !["recount", "links", "index"].contains(&name.as_str()))
    }

    pub(crate) fn markdown(&self) -> MarkdownOptions {
        let mut options = MarkdownOptions::default();
        options.smart_punctuation = self.html.smart_punctuation;
        options.definition_lists = self.html.definition_lists;
        options.admonitions = self.html.admonitions;
        options
    }
}

/// A relative path with `/` on every system, and without `.` or any `..` that can be undone.
pub(crate) fn slashed(path: &Path) -> String {
    let mut parts = Vec::new();
    for part in path.iter().map(|part| part.to_string_lossy()) {
        match &*part {
            "." => {}
            ".." if parts.last().is_some_and(|last| last != "..") => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts.join("/").replace("//", "/")
}
