//! The games' still pictures, and their tables.

use recount::battle::{Side, frontier, game};
use serde_json::Value;

use crate::battle;

#[test]
fn the_field_has_every_soldier_and_every_armys_chance() {
    let svg = game::field(battle(7, 2), 4).unwrap();
    let soldiers = ["living", "dead"].map(|side| svg.matches(&format!("class=\"{side}\"")).count());
    assert_eq!(soldiers, [7, 2]);
    let table: Value = serde_json::from_str(svg.split('\'').nth(1).unwrap()).unwrap();
    assert_eq!(table["chances"][0], 0.0);
    assert_eq!(table["chances"][4], 65.0 / 128.0);
    assert_eq!(table["frontier"], frontier(2).unwrap().living());
}

#[test]
fn the_armies_alone_are_no_game() {
    let svg = game::armies(battle(7, 2)).unwrap();
    assert_eq!(svg.matches("class=\"living\"").count(), 7);
    assert!(!svg.contains("data-game"));
}

#[test]
fn a_field_too_crowded_to_draw_is_refused() {
    assert!(game::field(battle(1_000_000, 2), 4).is_err());
}

#[test]
fn a_walk_is_reflected_only_from_its_first_touch() {
    let (won, lost) = (Side::Living, Side::Dead);
    let image = |tosses: [Side; 4]| {
        let svg = game::mirror(1, &tosses).unwrap();
        let points = svg.split("points=\"").nth(1).unwrap();
        points.split('"').next().unwrap().trim().to_owned()
    };
    assert_eq!(image([lost, won, won, lost]), "350.0 206 460.0 182");
    assert_eq!(image([lost, won, lost, won]), "");
}
