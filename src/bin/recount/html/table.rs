//! What a cell's `table` shows.

use recount::notebook::Value;

use crate::markup::{concat_map, escape};

/// mdBook needs some 15 kB of memory for each row that it renders and indexes. Later rows pass
/// through it as data, which `theme/recount.js` shows when their fold is opened.
const MOST_RENDERED: usize = 1000;

pub(super) fn write(head: &[String], rows: &[Vec<Value>]) -> String {
    let head = concat_map(head, |name| {
        format!(r#"<th scope="col">{}</th>"#, escape(name))
    });
    let table = |body: &str| {
        format!(
            r#"<div class="table-wrapper"><table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"#
        )
    };
    let (first, rest) = rows.split_at(rows.len().min(MOST_RENDERED));
    let entry = |value: &Value| format!("<td>{}</td>", escape(&value.to_string()));
    let first = table(&concat_map(first, |row| {
        format!("<tr>{}</tr>", concat_map(row, entry))
    }));
    if rest.is_empty() {
        return first;
    }
    format!(
        r#"{first}<details class="later-rows"><summary>The rest of the {} rows</summary><noscript>They need JavaScript.</noscript>{}<script type="application/json">{}</script></details>"#,
        rows.len(),
        table(""),
        json(rest),
    )
}

/// A list of lists of text, with nothing in it that could end a script or start an include.
fn json(rows: &[Vec<Value>]) -> String {
    let row = |row: &Vec<Value>| {
        serde_json::Value::from_iter(row.iter().map(Value::to_string)).to_string()
    };
    let rows = Vec::from_iter(rows.iter().map(row)).join(",");
    format!("[{rows}]")
        .replace('<', r"\u003c")
        .replace('{', r"\u007b")
}
