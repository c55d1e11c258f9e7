//! The fields that versions 2 and 3 add to the maze file, in both directions.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use base::text::quoted;
use base::value::{choice, read_number, read_whole};

use super::fault::Fault;
use super::fields::{DECOR, Fields};
use super::place::{Pair, Place};
use crate::lattice::{Cell, Side};
use crate::{
    Candle, Crystal, CrystalKind, Decor, Door, Hinge, Lamp, LoosePane, MAX_LOOSE_PANES, MAX_PIECES,
    MAX_SET_PIECES, Maze, Opening, Panel, Presence, SetPiece, Tint, Wall,
};

/// In characters.
const LONGEST_TEXT: usize = 200;
const KINDS: [(&str, CrystalKind); 2] =
    [("lasting", CrystalKind::Lasting), ("fleeting", CrystalKind::Fleeting)];
const SILVERINGS: [(&str, bool); 2] = [("mirror", false), ("half-silvered", true)];
/// Version 2 knows only so many of the themes and of the set pieces.
const THEMES_OF_VERSION_2: usize = 3;
const SET_PIECES_OF_VERSION_2: usize = 12;
const PRESENCES: [(&str, Presence); 2] =
    [("mirror_only", Presence::MirrorOnly), ("unreflected", Presence::Unreflected)];

/// The fields as they are written.
pub type Values = BTreeMap<String, Value>;

/// A tint by its name. White is left out.
#[derive(Default, Serialize, Deserialize)]
struct TintName(Option<String>);

impl TintName {
    fn of(tint: Tint) -> TintName {
        TintName((tint != Tint::WHITE).then(|| tint.name().to_owned()))
    }

    fn is_white(&self) -> bool {
        self.0.is_none()
    }

    fn tint(&self) -> Result<Tint, String> {
        let name = self.0.as_deref().unwrap_or("white");
        choice(name, Tint::ALL.map(|it| (it.name(), it)))
            .map_err(|must| format!("the colour {} {must}", quoted(name)))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with \"between\" and \"colour\"")]
struct TintedEntry {
    between: Pair,
    #[serde(alias = "color")]
    colour: TintName,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with \"cell\", \"shuts\" and \"opens\"")]
struct HingeEntry {
    cell: Place,
    shuts: Place,
    opens: Place,
    #[serde(default, alias = "color", skip_serializing_if = "TintName::is_white")]
    colour: TintName,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with \"cell\" and \"heading\"")]
struct LampEntry {
    cell: Place,
    #[serde(deserialize_with = "read_whole")]
    heading: i64,
    #[serde(default, alias = "color", skip_serializing_if = "TintName::is_white")]
    colour: TintName,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with \"cell\"")]
struct CrystalEntry {
    cell: Place,
    kind: Option<String>,
    #[serde(default, alias = "color", skip_serializing_if = "TintName::is_white")]
    colour: TintName,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with \"between\" and \"crystals\"")]
struct DoorEntry {
    between: Pair,
    crystals: Option<Vec<Place>>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    keyhole: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with \"between\"")]
struct LoosePaneEntry {
    between: Pair,
    kind: Option<String>,
    #[serde(default, alias = "color", skip_serializing_if = "TintName::is_white")]
    colour: TintName,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with \"cell\"")]
struct CandleEntry {
    cell: Place,
    #[serde(default, alias = "color", skip_serializing_if = "TintName::is_white")]
    colour: TintName,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with \"name\" and \"cell\"")]
struct SetPieceEntry {
    name: String,
    cell: Place,
    #[serde(default, deserialize_with = "read_number")]
    heading: f64,
}

/// The list that a side is written in. A plain mirror is in none.
pub fn list_of(maze: &Maze, cell: Cell, side: Side) -> Option<&'static str> {
    match (maze.panel(cell, side), maze.wall(cell, side)) {
        (Panel::OneWay, _) => Some("one_way"),
        (Panel::LookingGlass, _) => Some("looking_glass"),
        (Panel::HalfSilvered, _) => Some("half_silvered"),
        (Panel::Loose, _) => Some("loose_panes"),
        (Panel::Hinged, _) => Some("hinges"),
        (Panel::Door, _) => Some("doors"),
        (Panel::Plain, Wall::Open) | (Panel::Preview { .. }, _) => Some("open"),
        (Panel::Plain, Wall::Matte) => Some("matte"),
        (Panel::Plain, Wall::Glass) => Some("glass"),
        (Panel::Plain, Wall::Mirror) => (maze.tint(cell, side) != Tint::WHITE).then_some("tinted"),
    }
}

/// The oldest version that can hold a maze, whose fields are `written`.
pub fn version_for(maze: &Maze, written: &Values) -> u64 {
    let decor = &maze.decor;
    let is_new = |piece: &SetPiece| SetPiece::NAMES[SET_PIECES_OF_VERSION_2..].contains(&&*piece.name);
    let needs_version_3 = maze.has_ghosts()
        || !maze.loose_panes().is_empty()
        || !maze.candles.is_empty()
        || maze.doors().iter().any(|door| door.has_keyhole)
        || Decor::THEMES[THEMES_OF_VERSION_2..].contains(&&*decor.theme)
        || decor.set_pieces.iter().any(is_new);
    match written.is_empty() {
        true => 1,
        false if needs_version_3 => 3,
        false => 2,
    }
}

/// Only those that hold anything.
pub fn write(maze: &Maze) -> Values {
    let mut fields = Values::new();
    let decor = &maze.decor;
    for (field, text) in [("name", &decor.name), ("about", &decor.about), ("theme", &decor.theme)] {
        fields.extend((!text.is_empty()).then(|| (field.to_owned(), json!(text))));
    }
    fields.extend(decor.dark.then(|| ("dark".to_owned(), json!(true))));
    let mut add = |field: &str, entry: Value| {
        if let Value::Array(list) = fields.entry(field.to_owned()).or_insert(json!([])) {
            list.push(entry);
        }
    };
    for (cell, side) in maze.sides() {
        let between = Pair::of(cell, side);
        match list_of(maze, cell, side) {
            Some("one_way") if maze.wall(cell, side) == Wall::Mirror => {
                add("one_way", json!([between.1, between.0]))
            }
            Some(list @ ("one_way" | "glass" | "looking_glass" | "half_silvered")) => {
                add(list, json!(between))
            }
            Some("tinted") => {
                add("tinted", json!(TintedEntry { between, colour: TintName::of(maze.tint(cell, side)) }))
            }
            _ => {}
        }
    }
    for &Hinge { cell, sides, tint } in maze.hinges() {
        let [shuts, opens] = sides.map(|side| Place::of(cell.neighbour(side)));
        add("hinges", json!(HingeEntry { cell: Place::of(cell), shuts, opens, colour: TintName::of(tint) }));
    }
    for &LoosePane { place, is_half_silvered, tint } in maze.loose_panes() {
        let Some(Opening { cell, side }) = place else { continue };
        let kind = Some(SILVERINGS[usize::from(is_half_silvered)].0.to_owned());
        add(
            "loose_panes",
            json!(LoosePaneEntry { between: Pair::of(cell, side), kind, colour: TintName::of(tint) }),
        );
    }
    for &Candle { cell, colour } in &maze.candles {
        add("candles", json!(CandleEntry { cell: Place::of(cell), colour: TintName::of(colour) }));
    }
    for &Lamp { cell, heading, colour } in &maze.lamps {
        add(
            "lamps",
            json!(LampEntry { cell: Place::of(cell), heading: heading.into(), colour: TintName::of(colour) }),
        );
    }
    for &Crystal { cell, colour, kind } in &maze.crystals {
        let kind = KINDS.into_iter().find(|named| named.1 == kind).map(|(name, _)| name.to_owned());
        add("crystals", json!(CrystalEntry { cell: Place::of(cell), kind, colour: TintName::of(colour) }));
    }
    for door in maze.doors() {
        let crystals = Some(door.crystals.iter().copied().map(Place::of).collect());
        add(
            "doors",
            json!(DoorEntry { between: Pair::of(door.cell, door.side), crystals, keyhole: door.has_keyhole }),
        );
    }
    for (field, presence) in PRESENCES.into_iter().filter(|_| maze.has_panels()) {
        maze.cells()
            .filter(|&cell| maze.presence(cell) == presence)
            .for_each(|it| add(field, json!(Place::of(it))));
    }
    for SetPiece { name, cell, heading } in &decor.set_pieces {
        add(
            "set_pieces",
            json!(SetPieceEntry { name: name.clone(), cell: Place::of(*cell), heading: *heading }),
        );
    }
    fields
}

/// Adds them to a maze that has its plain walls.
pub fn read(fields: &Fields, version: u64, maze: &mut Maze) -> Result<(), Fault> {
    for field in DECOR {
        // These are common words, so in version 1 a value that does not suit is another tool's.
        read_decor(fields, field, &mut maze.decor)
            .or_else(|fault| if version == 1 { Ok(()) } else { Err(fault) })?;
    }
    fields.each("glass", |pair: Pair| {
        let (cell, side) = pair.inner_side(maze)?;
        claim(maze, cell, side, "glass", true)?;
        maze.set_wall(cell, side, Wall::Glass);
        Ok(())
    })?;
    fields.each("one_way", |pair: Pair| {
        let (cell, side) = pair.inner_side(maze)?;
        claim(maze, cell, side, "one_way", maze.wall(cell, side) == Wall::Glass)?;
        maze.set_one_way(cell, side);
        Ok(())
    })?;
    fields.each("tinted", |entry: TintedEntry| {
        let (cell, side) = entry.between.side(maze)?;
        let tint = entry.colour.tint()?;
        claim(maze, cell, side, "tinted", maze.tint(cell, side) == tint)?;
        maze.set_tinted(cell, side, tint);
        Ok(())
    })?;
    fields.each("looking_glass", |pair: Pair| {
        let (cell, side) = pair.side(maze)?;
        claim(maze, cell, side, "looking_glass", true)?;
        maze.set_looking_glass(cell, side);
        Ok(())
    })?;
    fields.each("half_silvered", |pair: Pair| {
        let (cell, side) = pair.inner_side(maze)?;
        claim(maze, cell, side, "half_silvered", true)?;
        maze.set_half_silvered(cell, side);
        Ok(())
    })?;
    fields.each("loose_panes", |entry| read_loose_pane(entry, maze))?;
    fields.each("candles", |CandleEntry { cell, colour }| {
        let candle = Candle { cell: cell.inside(maze)?, colour: colour.tint()? };
        push_once(&mut maze.candles, candle, MAX_PIECES)
    })?;
    fields.each("hinges", |entry| read_hinge(entry, maze))?;
    fields.each("lamps", |entry| read_lamp(entry, maze))?;
    fields.each("crystals", |entry| read_crystal(entry, maze))?;
    fields.each("doors", |entry| read_door(entry, maze))?;
    for (field, presence) in PRESENCES {
        fields.each(field, |place: Place| {
            let cell = place.inside(maze)?;
            if ![Presence::Always, presence].contains(&maze.presence(cell)) {
                return Err(format!("{place} is listed in \"mirror_only\" too; keep only one"));
            }
            maze.set_presence(cell, presence);
            Ok(())
        })?;
    }
    fields.each("set_pieces", |SetPieceEntry { name, cell, heading }| {
        let known = choice(&name, SetPiece::NAMES.map(|known| (known, known)));
        let name = known.map_err(|must| format!("the name {} {must}", quoted(&name)))?.to_owned();
        let piece = SetPiece { name, cell: cell.inside(maze)?, heading };
        push_once(&mut maze.decor.set_pieces, piece, MAX_SET_PIECES)
    })
}

fn read_decor(fields: &Fields, field: &str, decor: &mut Decor) -> Result<(), Fault> {
    let fault = |cause| Fault::new(field, None, cause);
    let line = || {
        let text: String = fields.single(field)?;
        check_line(&text).map(|()| text).map_err(fault)
    };
    match field {
        "name" => decor.name = line()?,
        "about" => decor.about = line()?,
        "theme" => decor.theme = theme_named(&line()?).map_err(fault)?.to_owned(),
        _ => decor.dark = fields.single(field)?,
    }
    Ok(())
}

fn theme_named(name: &str) -> Result<&'static str, String> {
    if name.is_empty() {
        return Ok("");
    }
    choice(name, Decor::THEMES.map(|known| (known, known))).map_err(|must| format!("{} {must}", quoted(name)))
}

fn read_hinge(entry: HingeEntry, maze: &mut Maze) -> Result<(), String> {
    let side_towards = |place| Pair(entry.cell, place).inner_side(maze).map(|(_, side)| side);
    let sides = [side_towards(entry.shuts)?, side_towards(entry.opens)?];
    let hinge = Hinge { cell: entry.cell.cell(), sides, tint: entry.colour.tint()? };
    if sides[0] == sides[1] {
        return Err(format!("it shuts and opens the same side, towards {}", entry.shuts));
    }
    if maze.hinges().contains(&hinge) {
        return Ok(());
    }
    sides.into_iter().try_for_each(|side| claim(maze, hinge.cell, side, "hinges", false))?;
    maze.add_hinge(hinge).then_some(()).ok_or_else(|| too_many(MAX_PIECES))
}

fn read_loose_pane(entry: LoosePaneEntry, maze: &mut Maze) -> Result<(), String> {
    let (cell, side) = entry.between.inner_side(maze)?;
    let kind = entry.kind.as_deref().unwrap_or("mirror");
    let is_half_silvered =
        choice(kind, SILVERINGS).map_err(|must| format!("the kind {} {must}", quoted(kind)))?;
    let pane =
        LoosePane { place: Some(Opening::new(cell, side)), is_half_silvered, tint: entry.colour.tint()? };
    if maze.loose_panes().contains(&pane) {
        return Ok(());
    }
    claim(maze, cell, side, "loose_panes", false)?;
    maze.add_loose_pane(pane).then_some(()).ok_or_else(|| too_many(MAX_LOOSE_PANES))
}

fn read_lamp(LampEntry { cell, heading, colour }: LampEntry, maze: &mut Maze) -> Result<(), String> {
    if heading % 60 != 0 {
        return Err(format!("the heading {heading} must be a multiple of 60"));
    }
    let lamp =
        Lamp { cell: cell.inside(maze)?, heading: heading.rem_euclid(360) as u16, colour: colour.tint()? };
    push_once(&mut maze.lamps, lamp, MAX_PIECES)
}

fn read_crystal(CrystalEntry { cell, kind, colour }: CrystalEntry, maze: &mut Maze) -> Result<(), String> {
    let kind = kind.as_deref().unwrap_or("lasting");
    let kind = choice(kind, KINDS).map_err(|must| format!("the kind {} {must}", quoted(kind)))?;
    let crystal = Crystal { cell: cell.inside(maze)?, colour: colour.tint()?, kind };
    if maze.crystals.iter().any(|other| other.cell == crystal.cell && *other != crystal) {
        return Err(format!("{cell} has another crystal"));
    }
    push_once(&mut maze.crystals, crystal, MAX_PIECES)
}

fn read_door(entry: DoorEntry, maze: &mut Maze) -> Result<(), String> {
    let (cell, side) = entry.between.inner_side(maze)?;
    let has_keyhole = entry.keyhole;
    if entry.crystals.is_none() && !has_keyhole {
        return Err("a door needs \"crystals\" or \"keyhole\"".to_owned());
    }
    let mut crystals = Vec::new();
    for place in entry.crystals.into_iter().flatten() {
        maze.crystal_in(place.cell()).ok_or_else(|| format!("there is no crystal in {place}"))?;
        push_once(&mut crystals, place.cell(), MAX_PIECES)?;
    }
    let earlier = maze.door_on(cell, side).map(|door| &maze.doors()[door]);
    if earlier.is_some_and(|door| door.crystals == crystals && door.has_keyhole == has_keyhole) {
        return Ok(());
    }
    claim(maze, cell, side, "doors", false)?;
    maze.add_door(Door { cell, side, crystals, has_keyhole })
        .then_some(())
        .ok_or_else(|| too_many(MAX_PIECES))
}

/// Checks that a side is free for a list, or holds this very entry already.
fn claim(maze: &Maze, cell: Cell, side: Side, list: &str, is_repeat: bool) -> Result<(), String> {
    let pair = Pair::of(cell, side);
    match list_of(maze, cell, side) {
        Some(other) if other != list => Err(format!("{pair} is listed in \"{other}\" too; keep only one")),
        Some(_) if !is_repeat => Err(format!("an earlier entry says otherwise of {pair}; keep only one")),
        _ => Ok(()),
    }
}

fn push_once<T: PartialEq>(list: &mut Vec<T>, item: T, most: usize) -> Result<(), String> {
    if !list.contains(&item) {
        list.push(item);
    }
    if list.len() > most { Err(too_many(most)) } else { Ok(()) }
}

fn too_many(most: usize) -> String {
    format!("there are too many: the most is {most}")
}

/// Why a text cannot be a maze's name or note, if it cannot.
pub fn check_line(text: &str) -> Result<(), String> {
    match text.chars().find(|letter| letter.is_control()) {
        Some(letter) => Err(format!("it must be one line of text, and holds {letter:?}")),
        None if text.chars().count() > LONGEST_TEXT => {
            Err(format!("it is over {LONGEST_TEXT} characters long"))
        }
        None => Ok(()),
    }
}
