//! What a file's name says of its privacy. Capitals make no difference.

use std::path::Path;

use super::{Privacy, Reason};

/// The hidden names that a web server or a host looks for.
const PUBLIC: [&str; 2] = [".nojekyll", ".well-known"];

const HARMLESS: [&str; 6] = [
    ".ds_store",
    ".editorconfig",
    ".gitattributes",
    ".gitignore",
    ".gitkeep",
    "thumbs.db",
];

/// These are secret with anything after them that is not more of the word, as in `.env.local`.
const SECRETS: [&str; 6] = [".aws", ".env", ".envrc", ".netrc", ".ssh", "_netrc"];

/// The words that mark a pattern for a secret, as in `.env.example` or `sample.env`.
const PATTERNS: [&str; 4] = ["dist", "example", "sample", "template"];

/// The names that `ssh-keygen` gives to private keys.
const KEYS: [&str; 4] = ["id_dsa", "id_ecdsa", "id_ed25519", "id_rsa"];

/// The endings of keys that cannot be told by their text.
const KEY_ENDINGS: [&str; 6] = ["jks", "key", "keystore", "p12", "pfx", "ppk"];

/// How editors, merge tools and people end the names of their copies.
const BACKUP_ENDINGS: [&str; 9] = [
    "backup", "bak", "bk", "old", "orig", "rej", "save", "swo", "swp",
];

/// mdBook copies these as they are. It keeps back only a file that ends in a small `.md`.
const MARKDOWN_ENDINGS: [&str; 8] = [
    "markdown", "md", "mdown", "mdwn", "mdx", "mkd", "mkdn", "mkdown",
];

/// `None` if the name says nothing.
pub(super) fn privacy(path: &Path) -> Option<Privacy> {
    let name = path.file_name()?.to_string_lossy().to_lowercase();
    let name = name.as_str();
    let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending);
    let reason = if PUBLIC.contains(&name) {
        return Some(Privacy::Public);
    } else if HARMLESS.contains(&name) {
        return Some(Privacy::Harmless);
    } else if is_secret(name) {
        return Some(Privacy::Secret);
    } else if KEYS.contains(&name) || KEY_ENDINGS.contains(&ending) {
        Reason::Key
    } else if name == ".git" {
        Reason::History
    } else if name.starts_with('#') || name.ends_with('~') || BACKUP_ENDINGS.contains(&ending) {
        Reason::Backup
    } else if name.starts_with('.') {
        Reason::Hidden
    } else if MARKDOWN_ENDINGS.contains(&ending) && !path.is_dir() {
        Reason::Markdown
    } else {
        return None;
    };
    Some(Privacy::Private(reason))
}

fn is_secret(name: &str) -> bool {
    if words(name).any(|word| PATTERNS.contains(&word)) {
        return false;
    }
    // An editor may put its own marks in front, as in `#.env#` and `..env.swp`.
    let bare = name.trim_start_matches(['#', '.']);
    let dotted = format!(".{bare}");
    let was_dotted = name.trim_start_matches('#').starts_with('.');
    let name = if was_dotted { &dotted } else { bare };

    let is_named = |secret: &&str| {
        let rest = name.strip_prefix(secret);
        rest.is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
    };
    // After `NAME.env` only the marks of a copy may follow, since `macro.env.html` is a page.
    let is_copy_mark = |word| ["copy", "local"].contains(&word) || BACKUP_ENDINGS.contains(&word);
    let after_env = name.rsplit_once(".env").map(|(_, rest)| rest);
    SECRETS.iter().any(is_named) || after_env.is_some_and(|rest| words(rest).all(is_copy_mark))
}

/// The runs of letters in a name.
fn words(name: &str) -> impl Iterator<Item = &str> {
    let pieces = name.split(|letter: char| !letter.is_alphabetic());
    pieces.filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_all(names: &str, expected: Option<Privacy>) {
        for name in names.split(',').map(str::trim) {
            assert_eq!(privacy(name.as_ref()), expected, "{name}");
        }
    }

    #[test]
    fn a_secret_is_known_in_every_copy() {
        let names = ".env, .ENV, .env.local, .env.production, .env~, #.env#, ..env.swp, .env.swp,
            .env copy, .env-old, .env2, prod.env, prod.env.bak, prod.env~, #prod.env#, prod.env.1,
            .prod.env.swp, prod.env (2), prod copy.env, prod.env.local, .envrc, .envrc.bak, .ssh,
            .ssh.old, .aws, .netrc, .netrc~, _netrc";
        assert_all(names, Some(Privacy::Secret));
    }

    #[test]
    fn what_only_looks_like_a_secret_is_none() {
        let public = "example.env, prod.env.sample, macro.env.html, process.env.png, env, env.js,
            my.environment, id_rsa.pub, ssh, aws.svg, keys.svg";
        assert_all(public, None);
        let hidden = ".env.example, .env.local.template, .env.dist, .environment, .awstats";
        assert_all(hidden, Some(Privacy::Private(Reason::Hidden)));
    }
}
