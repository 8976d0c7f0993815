//! Stock mdBook: what it sends us, and what it must not do. It empties its output folder, and
//! copies in every file beside the chapters. A preprocessor can only stop the build.

use std::io::{self, Read};
use std::path;

use anyhow::{Context, Result, bail};
use mdbook_driver::book::Book as Contents;
use mdbook_preprocessor::{MDBOOK_VERSION, parse_input};

use super::assets::Withheld;
use super::later::drop_unknown_keys;
use super::output::resolve;
use super::privacy::Privacy;
use crate::settings::Settings;

/// Reads what mdBook sends to a preprocessor.
pub(crate) fn receive(input: impl Read) -> Result<(Settings, Contents)> {
    // mdBook sends it a few bytes at a time, which the parser would take one by one.
    let input = io::read_to_string(input).context("cannot read what mdBook sent")?;
    let (mut context, contents) = parse_input(input.as_bytes()).with_context(|| {
        let sent: serde_json::Value = serde_json::from_str(&input).unwrap_or_default();
        let theirs = sent[0]["mdbook_version"].as_str().unwrap_or("?");
        format!("recount has mdBook {MDBOOK_VERSION}, and cannot read what mdBook {theirs} sent")
    })?;
    // The mdBook that will render the book is the judge of those keys.
    drop_unknown_keys(&mut context.config)?;
    let root = path::absolute(context.root)?;
    Ok((Settings::new(&root, context.config)?, contents))
}

/// Refuses a `build-dir` that holds something that the book is made from.
pub(crate) fn check_build_dir(settings: &Settings, saved: &Contents) -> Result<()> {
    let (root, source) = (&settings.root, settings.source());
    let build_dir = resolve(&settings.build_dir())?;
    let chapters = saved.chapters().flat_map(|it| &it.source_path);
    let code = settings.manifest.iter().map(|it| it.with_file_name("src"));
    let inputs = [source.clone(), root.clone(), settings.html.theme_dir(root)];
    for input in (inputs.into_iter().chain(code)).chain(chapters.map(|it| source.join(it))) {
        if input
            .canonicalize()
            .is_ok_and(|it| it.starts_with(&build_dir))
        {
            bail!(
                "mdBook empties its `build-dir`, which is `{}`, and so would erase {}: under \
                 [build] in book.toml, set `build-dir = \"target/book\"`",
                settings.config.build.build_dir.display(),
                input.display()
            );
        }
    }
    Ok(())
}

/// Refuses to let mdBook copy what we would leave out.
pub(super) fn check_withheld(withheld: &[Withheld]) -> Result<()> {
    if withheld.is_empty() {
        return Ok(());
    }
    let can_be_asked_for = withheld.iter().any(|it| it.privacy != Privacy::Secret);
    let or_ask = match can_be_asked_for {
        true => ". To publish a file that is no secret, link to it, or list it under `publish`",
        false => "",
    };
    bail!(
        "mdBook would publish {}, as it does every file beside the chapters: move what is private \
         away, or build with `recount build`, which leaves it out{or_ask}",
        Withheld::list(withheld)
    )
}
