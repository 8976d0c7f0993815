//! Tables, figures and explorers.

use recount::notebook::record::{Graphic, Output, Selector, View};

use super::{Pass, table, teaser};
use crate::chart;
use crate::markup::{concat_map, escape};

/// The caption is HTML already. Any ids in the figure start with `id`.
pub(super) fn write(id: &str, output: &Output, caption: &str, pass: Pass) -> String {
    let (class, body) = match output {
        Output::Table { head, rows, .. } => (
            r#" class="table""#,
            pass.unlinked(|| table::write(head, rows)),
        ),
        Output::Figure {
            graphic,
            alternative,
            ..
        } => ("", picture(id, graphic, alternative, pass)),
        Output::Explorer {
            controls, frames, ..
        } => (r#" class="explorer""#, explorer(id, controls, frames, pass)),
        _ => return String::new(),
    };
    let body = teaser::omit(&body);
    format!("<figure{class}>{body}<figcaption>{caption}</figcaption></figure>")
}

/// The starting frame stands in the page. The script shows the controls, and takes the other
/// frames from JSON, which search does not index.
fn explorer(id: &str, selectors: &[Selector], views: &[View], pass: Pass) -> String {
    let start = (selectors.iter()).fold(0, |index, it| index * it.options.len() + it.start);
    let first = concat_map(views.get(start), |view| frame(id, view, pass));
    let data = pass.unlinked(|| json(id, selectors, views));
    let controls = concat_map(selectors.iter().enumerate(), |(i, it)| {
        control(&format!("{id}-{i}"), it)
    });
    format!(
        r#"<div class="controls" hidden>{controls}</div><div class="frame" aria-live="polite">{first}</div><script type="application/json">{data}</script>"#
    )
}

fn json(id: &str, selectors: &[Selector], views: &[View]) -> String {
    let frames: Vec<_> = views.iter().map(|it| frame(id, it, Pass::Whole)).collect();
    let options: Vec<_> = selectors.iter().map(|it| &it.options).collect();
    let data = serde_json::json!({ "options": options, "frames": frames }).to_string();
    let data = data
        .replace("</", r"<\/")
        .replace("<!", r"\u003c!")
        .replace("{{", r"\u007b\u007b");
    data.replace("<s", r"\u003cs").replace("<S", r"\u003cS")
}

fn control(name: &str, selector: &Selector) -> String {
    let (label, start) = (escape(&selector.label), selector.start);
    if selector.slides {
        return format!(
            r#"<label class="control"><span>{label}: <b></b></span><input type="range" min="0" max="{}" value="{start}"></label>"#,
            selector.options.len() - 1
        );
    }
    let buttons = concat_map(selector.options.iter().enumerate(), |(index, option)| {
        let checked = if index == start { " checked" } else { "" };
        let input = format!(r#"<input type="radio" name="{name}" value="{index}"{checked}>"#);
        format!("<label>{input} {}</label>", escape(option))
    });
    format!(r#"<fieldset class="control"><legend>{label}</legend>{buttons}</fieldset>"#)
}

fn frame(id: &str, view: &View, pass: Pass) -> String {
    let mut html = picture(id, &view.graphic, &view.description, pass);
    if !view.readings.is_empty() {
        let readings = concat_map(&view.readings, |(label, value)| {
            format!(
                "<div><dt>{}</dt><dd>{}</dd></div>",
                escape(label),
                escape(value)
            )
        });
        html += &format!(r#"<dl class="readings">{readings}</dl>"#);
    }
    html += &format!(
        r#"<p class="description">{}</p>"#,
        escape(&view.description)
    );
    if let Some(command) = &view.command {
        html += &format!(r#"<p class="command"><code>{}</code></p>"#, escape(command));
    }
    html
}

fn picture(id: &str, graphic: &Graphic, alternative: &str, pass: Pass) -> String {
    let (svg, legend) = match graphic {
        Graphic::Plot(plot) => (pass.unlinked(|| chart::draw(id, plot)), chart::legend(plot)),
        Graphic::Svg(svg) => (svg.clone(), String::new()),
    };
    let svg = svg.replace(['\n', '\r'], " ").replace('{', "&#123;");
    let alternative = escape(alternative);
    format!(r#"<div class="picture" role="img" aria-label="{alternative}">{svg}</div>{legend}"#)
}
