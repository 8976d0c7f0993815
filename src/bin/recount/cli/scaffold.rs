//! `recount new` and `recount init`.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use super::output::Printout;
use crate::scaffold::{Changes, adopt, create};

#[derive(clap::Args)]
pub(super) struct NewArgs {
    /// A new or empty folder, which gives the book and its crate their name
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// Where the crate gets recount from [default: the source that this command was built from]
    #[arg(long, value_name = "PATH_OR_GIT_URL")]
    from: Option<String>,
}

#[derive(clap::Args)]
pub(super) struct InitArgs {
    /// The Cargo.toml of the crate that cells use [default: the one here, or the only one nearby]
    #[arg(long, value_name = "PATH")]
    manifest: Option<PathBuf>,
}

pub(super) fn new(args: &NewArgs) -> Result<Printout> {
    let changes = create(&args.folder, args.from.as_deref())?;
    let done = format!(
        "Made a book in {}. Run `recount` there to check and render it.\n\
         Its first chapter is book/dice.md, and the model is in src/.",
        args.folder.display()
    );
    Ok(report(done, changes))
}

pub(super) fn init(args: &InitArgs) -> Result<Printout> {
    let changes = adopt(".".as_ref(), args.manifest.as_deref())?;
    let done = match &changes.written[..] {
        [] => "The configuration and the theme are up to date.".to_owned(),
        files => format!(
            "Wrote:\n  {}\n\nRun `recount` to check and render the book.",
            files.join("\n  ")
        ),
    };
    Ok(report(done, changes))
}

fn report(done: String, changes: Changes) -> Printout {
    Printout {
        json: json!({ "written": changes.written, "notes": changes.notes }),
        text: [vec![done], changes.notes].concat().join("\n\n"),
    }
}
