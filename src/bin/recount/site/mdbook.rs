//! Drives mdBook in this process, with a stand-in where `book.toml` names our preprocessor.

use std::cell::RefCell;
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, anyhow, bail};
use mdbook_driver::MDBook;
use mdbook_driver::book::Book as Contents;
use mdbook_driver::config::HtmlConfig;
use mdbook_html::HtmlHandlebars;
use mdbook_preprocessor::{Preprocessor, PreprocessorContext};
use mdbook_renderer::{RenderContext, Renderer};
use mdbook_summary::Summary;

use super::assets::copy_file;
use super::output::resolve;
use crate::html::Pass;
use crate::quiet;
use crate::settings::{Settings, TABLE};
use crate::source::check_listed;
use crate::staging::Staging;

/// The chapters as they are saved. Nothing else in a build has mdBook read them.
pub(crate) fn load(settings: &Settings) -> Result<Contents> {
    let (root, config) = (&settings.root, || settings.config.clone());
    let summary = check_listed(settings, false)?;
    let loaded = MDBook::load_with_config_and_summary(root, config(), summary);
    if let Ok(mdbook) = loaded {
        return Ok(mdbook.book);
    }
    check_listed(settings, true)?;
    // Only this way creates the chapters that are missing.
    let loaded = MDBook::load_with_config(root, config());
    Ok(loaded.context("mdBook cannot load the book")?.book)
}

/// The saved chapters as mdBook would hand them to us, after any preprocessors that come earlier.
pub(crate) fn preprocess(settings: &Settings, saved: &Contents) -> Result<Contents> {
    let seen = Rc::new(RefCell::new(None));
    let keep = Rc::clone(&seen);
    let mut mdbook = open(settings, saved)?;
    mdbook.with_preprocessor(StandIn(move |contents| {
        keep.replace(Some(contents));
        bail!("the later preprocessors need not run")
    }));
    let stopped = mdbook.preprocess_book(&HtmlHandlebars::new());
    seen.take().ok_or_else(|| match stopped {
        Err(error) => error,
        Ok(_) => anyhow!("in book.toml, `renderers` of [{TABLE}] must list \"html\""),
    })
}

/// Renders the contents as if we had returned them, and gives the folder of the pages.
pub(super) fn render(
    settings: &Settings,
    saved: &Contents,
    contents: Contents,
    pass: Pass,
    folder: &Path,
) -> Result<PathBuf> {
    let mut mdbook = open(settings, saved)?;
    // Each renderer asks for its own copy.
    mdbook.with_preprocessor(StandIn(move |_| Ok(contents.clone())));
    mdbook.config.build.build_dir = folder.to_owned();
    if pass == Pass::Trial {
        mdbook.config.set("output.html.search.enable", false)?;
        mdbook.config.set("output.html.print.enable", false)?;
    }
    mdbook.with_renderer(PagesOnly);
    // Some ill-formed HTML makes it panic.
    let built = quiet::catch(|| match pass {
        Pass::Trial => mdbook.execute_build_process(&PagesOnly),
        Pass::Whole => mdbook.build(),
    });
    built.map_err(|text| {
        anyhow!("mdBook gave up, most likely on ill-formed HTML in a chapter: {text}")
    })??;
    Ok(mdbook.build_dir_for("html"))
}

fn open(settings: &Settings, saved: &Contents) -> Result<MDBook> {
    let (root, config) = (&settings.root, settings.config.clone());
    let mut mdbook = MDBook::load_with_config_and_summary(root, config, Summary::default())?;
    mdbook.book = saved.clone();
    Ok(mdbook)
}

/// mdBook's renderer, which is shown a copy of the book's folder with nothing in it but what
/// `book.toml` names. In the real one it would publish every file beside the chapters.
struct PagesOnly;

impl Renderer for PagesOnly {
    fn name(&self) -> &str {
        "html"
    }

    fn render(&self, real: &RenderContext) -> Result<()> {
        let html: HtmlConfig = real.config.get("output.html")?.unwrap_or_default();
        let (copy, mut shown) = (Staging::new()?, real.clone());
        // The copy lies as deep as the book, so that a path which climbs out stays within it.
        let within_copy = |path: &Path| {
            let parts = path.components();
            let parts = parts.filter(|it| !matches!(it, Component::Prefix(_) | Component::RootDir));
            copy.path().join(PathBuf::from_iter(parts))
        };
        shown.root = within_copy(&resolve(&real.root)?);
        if real.config.book.src.is_absolute() {
            shown.config.book.src = within_copy(&real.config.book.src);
        }
        for folder in [&shown.root, &shown.source_dir()] {
            fs::create_dir_all(folder)?;
        }
        let theme = html.theme_dir(&real.root);
        if html.theme.is_some() || theme.is_dir() {
            shown.config.set("output.html.theme", theme)?;
        }
        let not_found = html.input_404.as_deref().unwrap_or("404.md");
        let not_found = [real, &shown].map(|it| it.source_dir().join(not_found));
        let named = html.additional_css.iter().chain(&html.additional_js);
        let named = named.map(|file| [real, &shown].map(|it| it.root.join(file)));
        for [from, to] in named.chain([not_found]) {
            if from.is_file() && !to.exists() {
                copy_file(&from, &to)?;
            }
        }
        HtmlHandlebars::new().render(&shown)
    }
}

struct StandIn<F>(F);

impl<F: Fn(Contents) -> Result<Contents>> Preprocessor for StandIn<F> {
    fn name(&self) -> &str {
        "recount"
    }

    fn run(&self, _: &PreprocessorContext, contents: Contents) -> Result<Contents> {
        self.0(contents)
    }
}
