//! The pictures that the book's scripts turn into games, each with the table that its script reads.
//!
//! They are for this book's [`drawing`](crate::notebook::drawing)s. Elsewhere they are still.

use super::{Battle, Error, Side};

const HEAD: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" fill="currentColor" font-size="16" text-anchor="middle""#;
/// Soldiers who fit a square of side 20 about the origin. The living carry spears.
const LIVING: &str = r#"<circle cx="-1" cy="-6" r="2.9"/><path d="M-4.6 3.5-4-1q.3-1.5 3-1.5T2-1l.6 4.5zM6-10.5l1.6 4.5H4.4z"/><path d="M-2.6 3-3.4 9M.6 3l.8 6M0-1l6 2" fill="none" stroke="currentColor" stroke-width="1.8" stroke-linecap="round"/><path d="M6-6V9.5" stroke="currentColor" stroke-width=".9"/>"#;
const DEAD: &str = r#"<path fill-rule="evenodd" d="M-4.5-5a4.5 4.3 0 0 1 9 0l-1.8 2.5v2h-5.4v-2zM-3-6v2h2v-2zM1-6v2h2v-2z"/><path d="M0-1v5m-3 5 1-4 2-1 2 1 1 4M2.5 1H-4l-3.5-1M2.2 2.9h-4.4" fill="none" stroke="currentColor" stroke-width="1.2" stroke-linecap="round"/>"#;

/// The [`armies`], with the chance of each living army up to `most` against the same dead.
///
/// The table also holds a few battles, duel by duel, for a test to hold the script to.
///
/// # Errors
///
/// If there are no dead, or too many living.
pub fn field(battle: Battle, most: u16) -> Result<String, Error> {
    let (living, dead) = (battle.living(), battle.dead());
    let still = armies(battle)?;
    let even = super::frontier(dead)?;
    let chance = |living: u16| Ok((Battle::new(living.into(), dead)?.chance() * 1e8).round() / 1e8);
    let chances: Vec<f64> = (0..=most).map(chance).collect::<Result<_, Error>>()?;
    let replay = |seed| Vec::from_iter(even.sample(seed).map(|it| [it.living(), it.dead()]));
    let replays = [1, 2, 3].map(replay);
    let frontier = even.living();
    let table = format!(
        r#"<g data-game="field" data-table='{{"living":{living},"dead":{dead},"frontier":{frontier},"chances":{chances:?},"replays":{replays:?}}}'/></svg>"#
    );
    Ok(still.replace("</svg>", &table))
}

/// Two armies drawn up, soldier by soldier. This picture stays still.
///
/// # Errors
///
/// If there are too many soldiers.
pub fn armies(battle: Battle) -> Result<String, Error> {
    let (living, dead) = (battle.living(), battle.dead());
    battle.fits("drawing every soldier", 2000)?;
    let rows = living.max(dead).isqrt().max(1);
    let size = 180.0 / (living.max(dead).div_ceil(rows)) as f64;
    let mut svg = format!(
        r#"{HEAD} viewBox="0 0 480 216"><text x="120" y="20">{living} living</text><text x="360" y="20">{dead} dead</text>"#
    );
    for (side, count, shape, away, ink) in [
        ("living", living, LIVING, -1.0, 1),
        ("dead", dead, DEAD, 1.0, 0),
    ] {
        for soldier in 0..count {
            let x = 240.0 + away * (30.0 + size * ((soldier / rows) as f64 + 0.5));
            let (y, scale) = (32.0 + size * ((soldier % rows) as f64 + 0.5), size / 20.0);
            svg += &format!(
                r#"<g class="{side}" style="color:var(--series-{ink})" fill="currentColor" transform="translate({x:.1} {y:.1}) scale({scale:.2})">{shape}</g>"#
            );
        }
    }
    Ok(svg + "</svg>")
}

/// The living's lead through these tosses, and its reflection after it first touches the number of
/// the dead.
///
/// # Errors
///
/// If there are too many dead.
pub fn mirror(dead: u64, tosses: &[Side]) -> Result<String, Error> {
    let mut battle = Battle::new(tosses.len() as u64 + 1, dead)?;
    let (line, across) = (dead as i64, 440.0 / tosses.len().max(1) as f64);
    let (mut lead, mut walk, mut image) = (0, String::from("20 230"), String::new());
    for (toss, &winner) in (1..).zip(tosses) {
        battle = battle.duel(winner);
        lead += if winner == Side::Living { 1 } else { -1 };
        let point = |lead: i64| {
            format!(
                " {:.1} {}",
                20.0 + across * f64::from(toss),
                230 - 24 * lead
            )
        };
        walk += &point(lead);
        if battle.winner() == Some(Side::Living) {
            image += &point(2 * line - lead);
        }
    }
    let wins = Vec::from_iter(tosses.iter().map(|&winner| winner == Side::Living));
    let y = 230 - 24 * line;
    Ok(format!(
        r#"{HEAD} viewBox="0 0 480 320" data-game="mirror" data-table='{{"dead":{dead},"wins":{wins:?}}}'><path d="M20 230H460" stroke="currentColor" opacity=".3"/><path d="M20 {y}H460" stroke="currentColor" stroke-width="2"/><text x="44" y="{y}" dy="-8">D = {dead}</text><text x="8" y="235">0</text><g fill="none" stroke-width="3" stroke-linejoin="round"><polyline class="image" points="{image}" stroke="var(--muted)" stroke-dasharray="7 5"/><polyline class="lead" points="{walk}" stroke="var(--series-1)"/></g></svg>"#
    ))
}
