//! The quest's figures in the world: monsters, lurkers, bolts, caskets, and how they move between beats.

use std::f64::consts::TAU;

use glam::{DVec2, Vec3, vec3};

use figures::{Figure, Prop};
use game::quest::{
    Encounter, Fight, Fighter, Forecast, Intent, MAX_MONSTERS, PlannedAction, Quest, QuestEvent, Spell,
    Status, Visibility,
};
use game::{Game, Pose, turn_between};
use maze::lattice::{Cell, Side, direction, heading_of};
use model::{Model, Rig, Stance};
use render::{Mark, MarkShape, Seen};

use super::colours::{HEALTH, bolt_colour, linear};
use super::effects::{self, BOLT_HEIGHT};
use crate::SceneBuilder;
use crate::acting::eased;

/// In a fight the camera draws back, to take in more of a monster. It stays within the body.
const PULL_BACK: f64 = 0.15;
const WALK_SPEED: f64 = 2.1;
/// Caskets and lurkers are shown this far away, in sides. They grow in over the last of it.
const CASKET_SIGHT: f64 = 3.0;
const MOMENT_SECONDS: f64 = 0.35;
const SLASH_SECONDS: f64 = 0.4;
/// How far back a monster draws its weapon while it means to strike.
const WIND_UP: f64 = -0.45;
const AIM_LINE: Vec3 = vec3(0.3, 3.2, 0.6);
const BLADE: Vec3 = vec3(1.0, 0.85, 0.55);

#[derive(Clone, Debug)]
pub struct Scenery {
    time: f64,
    /// From 0, walking, to 1, fighting.
    closeness: f64,
    actors: [Option<Actor>; MAX_MONSTERS],
    /// Where each figure is posed in turn.
    model: Model,
    casket: Model,
    lurker: Rig,
    forecast: Forecast,
    /// What each monster means to do, while the fight awaits the player.
    pub intents: Option<[Intent; MAX_MONSTERS]>,
    slash: Option<Slash>,
    /// Of the bolt that was last in the air.
    impact: Option<Impact>,
    pub blow: Option<Blow>,
}

/// Where a bolt will end.
#[derive(Clone, Copy, Debug)]
struct Impact {
    position: DVec2,
    colour: Vec3,
}

/// The last damage done.
#[derive(Clone, Copy, Debug)]
pub struct Blow {
    pub damage: u32,
    /// Whether it was the player who took it.
    pub is_taken: bool,
    /// In seconds.
    pub age: f64,
}

#[derive(Clone, Copy, Debug)]
struct Actor {
    position: DVec2,
    heading: f64,
    /// These three run between 0 and 1.
    size: f64,
    flinch: f64,
    lunge: f64,
    /// See [`Stance::act`].
    act: f64,
}

/// The trace of a blow, between the player and a monster.
#[derive(Clone, Copy, Debug)]
struct Slash {
    slot: usize,
    is_taken: bool,
    born: f64,
}

impl Default for Scenery {
    fn default() -> Scenery {
        Scenery {
            time: 0.0,
            closeness: 0.0,
            actors: [None; _],
            model: Model { parts: Vec::with_capacity(2 * Model::MAX_PARTS), light: Vec3::ZERO },
            casket: Rig::built_in(assets::figures::CASKET).rest,
            lurker: Rig::built_in(assets::figures::LURKER),
            forecast: Forecast::default(),
            intents: None,
            slash: None,
            impact: None,
            blow: None,
        }
    }
}

impl Scenery {
    pub fn react(&mut self, game: &Game, scene: &mut SceneBuilder) {
        let flight = game.quest().and_then(Quest::fight).and_then(|fight| fight.flight);
        if let Some(Impact { position, colour }) = self.impact.filter(|_| flight.is_none()) {
            scene.burst_at(position, BOLT_HEIGHT, colour);
        }
        self.impact = flight.map(|flight| {
            // Just short of the end, so that the sparks are not inside a wall.
            let (position, _) = flight.bolt.after(flight.bolt.length() - 0.05);
            Impact { position, colour: linear(bolt_colour(flight.spell)) }
        });
        let awaiting = super::fight(game).filter(|fight| fight.awaits_hero());
        self.intents =
            awaiting.map(|fight| self.intents.unwrap_or_else(|| self.forecast.intents(game.maze(), fight)));
        for &event in super::events(game) {
            match event {
                QuestEvent::Ambushed { .. } | QuestEvent::GuardianWoke { .. } => {
                    self.actors = [None; _];
                    scene.shake(0.7);
                }
                QuestEvent::Struck { slot, damage, .. }
                | QuestEvent::Blasted { slot, damage, .. }
                | QuestEvent::Burned { slot, damage, .. } => {
                    if let Some(actor) = &mut self.actors[slot] {
                        actor.flinch = 1.0;
                        if matches!(event, QuestEvent::Struck { .. }) {
                            self.slash = Some(Slash { slot, is_taken: false, born: self.time });
                            scene.burst_at(actor.position, BOLT_HEIGHT, BLADE);
                        }
                    }
                    self.blow = Some(Blow { damage, is_taken: false, age: 0.0 });
                    scene.shake(0.4);
                }
                QuestEvent::Hurt { damage, .. } | QuestEvent::Backfired { damage, .. } => {
                    if let QuestEvent::Hurt { slot, bounces: None, .. } = event
                        && let Some(actor) = &mut self.actors[slot]
                    {
                        actor.lunge = 1.0;
                        self.slash = Some(Slash { slot, is_taken: true, born: self.time });
                    }
                    scene.flinch();
                    self.blow = Some(Blow { damage, is_taken: true, age: 0.0 });
                    scene.shake(1.0);
                }
                QuestEvent::Shot { shooter: Fighter::Monster(slot), .. } => {
                    if let Some(actor) = &mut self.actors[slot] {
                        actor.lunge = 1.0;
                    }
                }
                QuestEvent::Slain { slot, .. } => {
                    if let Some(actor) = &self.actors[slot] {
                        scene.burst_at(actor.position, BOLT_HEIGHT, vec3(0.7, 0.9, 1.0));
                    }
                }
                QuestEvent::Found(_) | QuestEvent::LevelledUp { .. } => {
                    scene.burst(game.cell().centre(), vec3(1.0, 0.7, 0.2))
                }
                _ => {}
            }
        }
    }

    pub fn advance(&mut self, seconds: f64, game: &Game) {
        self.time += seconds;
        if let Some(Blow { age, .. }) = &mut self.blow {
            *age += seconds;
        }
        let fight = game.quest().and_then(Quest::fight);
        let moment = seconds / MOMENT_SECONDS;
        self.closeness =
            (self.closeness + if fight.is_some() { moment } else { -moment } / 2.0).clamp(0.0, 1.0);
        let Some(fight) = fight else { return };
        for (slot, (actor, monster)) in self.actors.iter_mut().zip(&fight.monsters).enumerate() {
            let place = monster.cell.centre();
            let facing = heading_of(fight.hero_cell.centre() - place);
            let actor = actor.get_or_insert(Actor {
                position: place,
                heading: facing,
                size: 0.0,
                flinch: 0.0,
                lunge: 0.0,
                act: 0.0,
            });
            actor.position = actor.position.move_towards(place, WALK_SPEED * seconds);
            actor.heading += turn_between(actor.heading, facing) * (2.0 * moment).min(1.0);
            actor.size = (actor.size + if monster.is_alive() { moment } else { -moment }).clamp(0.0, 1.0);
            actor.flinch = (actor.flinch - moment).max(0.0);
            actor.lunge = (actor.lunge - moment / 1.6).max(0.0);
            let action = self.intents.map(|intents| intents[slot].action);
            let (wanted, rate) = match action {
                _ if actor.lunge > 0.4 => (1.0, 12.0),
                Some(PlannedAction::Blow | PlannedAction::Bolt) => (WIND_UP, 2.0),
                Some(_) => (0.0, 2.0),
                None => (actor.act.min(0.0), 2.0),
            };
            actor.act += (wanted - actor.act) * (rate * moment).min(1.0);
        }
    }

    /// Where a monster is drawn, which trails its cell while it walks.
    pub fn position(&self, fight: &Fight, slot: usize) -> DVec2 {
        self.actors[slot].map_or(fight.monsters[slot].cell.centre(), |actor| actor.position)
    }

    pub fn arrange(&mut self, game: &Game, pose: Pose, scene: &mut SceneBuilder) {
        let Some(quest) = game.quest() else { return };
        scene.pull_back(PULL_BACK * eased(self.closeness));
        self.place_encounters(game, quest, pose.position, scene);
        if let Some(post) = quest.guardian_post().filter(|&post| post != game.cell()) {
            // It sleeps in the glass, with its back to the gate.
            let heading = heading_of(post.centre() - game.maze().gate.unwrap_or(post).centre());
            quest.cast().kinds()[quest.cast().guardian()].figure.pose(Stance::default(), &mut self.model);
            let model = &self.model;
            let figure = Figure::Model { model, scale: 1.0, lift: 0.0, glow: Vec3::ZERO };
            scene.add(Prop { seen: Seen::InMirrors, ..Prop::new(figure, post.centre(), heading) });
        }
        let Some(fight) = quest.fight() else { return };
        let aimed =
            fight.awaits_hero().then(|| fight.battlefield(game.maze()).trace(fight.hero_cell, pose.heading));
        self.place_monsters(quest, fight, aimed.and_then(|bolt| bolt.victim), scene);
        self.place_slash(fight, scene);
        self.place_bolt(fight, scene);
        let steps = Side::ALL.into_iter().filter_map(|side| fight.step_through(game.maze(), side).ok());
        for cell in steps.filter(|_| fight.awaits_hero()) {
            scene.marks.push(Mark {
                shape: MarkShape::Dot,
                position: cell.centre(),
                heading: 0.0,
                colour: vec3(0.5, 0.8, 1.0),
            });
        }
    }

    /// A casket shows wherever there is loot. An ambush shows only in the mirrors, and watches the player.
    fn place_encounters(&mut self, game: &Game, quest: &Quest, eye: DVec2, scene: &mut SceneBuilder) {
        let Cell { col, row } = game.cell();
        for cell in (-4..=4).flat_map(|rows| (-7..=7).map(move |cols| Cell::new(col + cols, row + rows))) {
            let Some(encounter) = quest.encounter(game.maze(), cell) else { continue };
            let place = cell.centre();
            let scale =
                ((2.0 * (CASKET_SIGHT - place.distance(eye))).min(1.0) * (1.0 - self.closeness)) as f32;
            if scale < 0.05 {
                continue;
            }
            let phase = self.time + f64::from(cell.col * 7 + cell.row * 3);
            let bob = (phase * 1.7).sin() as f32;
            let glow = Vec3::ZERO;
            if encounter == Encounter::Loot {
                let figure = Figure::Model { model: &self.casket, scale, lift: 0.68 + 0.02 * bob, glow };
                scene.add(Prop::new(figure, place, phase * 40.0));
            } else {
                self.lurker.pose(Stance { sway: bob, ..Stance::default() }, &mut self.model);
                let figure = Figure::Model { model: &self.model, scale, lift: self.lurker.hover * bob, glow };
                scene
                    .add(Prop { seen: Seen::InMirrors, ..Prop::new(figure, place, heading_of(eye - place)) });
            }
        }
    }

    fn place_slash(&mut self, fight: &Fight, scene: &mut SceneBuilder) {
        let Some(Slash { slot, is_taken, born }) =
            self.slash.filter(|slash| self.time - slash.born < SLASH_SECONDS)
        else {
            return;
        };
        let Some(monster) = fight.monsters.get(slot) else { return };
        let (colour, strokes, slant, reach) =
            if is_taken { (linear(HEALTH), 3, -1.0, 0.12) } else { (BLADE, 1, 1.0, 0.3) };
        effects::slash(&mut self.model, colour, strokes, slant, ((self.time - born) / SLASH_SECONDS) as f32);
        let heading = heading_of(monster.cell.centre() - fight.hero_cell.centre());
        scene.add(Prop::new(
            whole(&self.model),
            fight.hero_cell.centre() + direction(heading) * reach,
            heading,
        ));
    }

    fn place_monsters(
        &mut self,
        quest: &Quest,
        fight: &Fight,
        aimed: Option<Fighter>,
        scene: &mut SceneBuilder,
    ) {
        for (slot, monster) in fight.monsters.iter().enumerate() {
            let Some(actor) = self.actors[slot].filter(|actor| actor.size > 0.02) else { continue };
            let rig = &quest.cast().kinds()[monster.kind].figure;
            let still = monster.is(Status::Frozen) || monster.is(Status::Stunned);
            let phase = if still { 0.0 } else { self.time + slot as f64 };
            let sway = (phase * TAU * f64::from(rig.tempo)).sin() as f32;
            rig.pose(Stance { sway, act: actor.act as f32, accent: None }, &mut self.model);
            let model = &self.model;
            let flicker = 0.8 + 0.2 * (self.time * 9.0).sin() as f32;
            let tints = [
                (Status::Burning, Spell::Fire, 0.3 * flicker),
                (Status::Frozen, Spell::Frost, 0.3),
                (Status::Stunned, Spell::Thunder, 0.2),
            ];
            let tint = tints
                .into_iter()
                .filter(|tint| monster.is(tint.0))
                .map(|(_, spell, share)| linear(bolt_colour(Some(spell))) * share);
            let glow =
                tint.sum::<Vec3>() + Vec3::splat((0.45 * actor.flinch.powi(2) + 1.0 - actor.size) as f32);
            let scale = eased(actor.size) as f32;
            // It grows and shrinks about the height of the eyes.
            let lift = rig.hover * (1.0 + (phase * 2.1).sin() as f32) + (1.0 - scale) * BOLT_HEIGHT;
            let forwards = (fight.hero_cell.centre() - actor.position).normalize_or_zero();
            let position = actor.position + forwards * (0.16 * actor.act.max(0.0) - 0.05 * actor.flinch);
            let seen = match monster.traits.seen {
                Visibility::Always => Seen::Always,
                Visibility::InMirrors => Seen::InMirrors,
                Visibility::Directly => Seen::Directly,
            };
            scene.add(Prop {
                seen,
                ..Prop::new(Figure::Model { model, scale, lift, glow }, position, actor.heading)
            });
            if aimed == Some(Fighter::Monster(slot)) {
                // It keeps about the same width on the screen.
                scene.outline(AIM_LINE, 0.002 + 0.003 * position.distance(fight.hero_cell.centre()) as f32);
            }
            if let Some(intents) = self.intents {
                self.model.light = Vec3::ZERO;
                self.model.parts.clear();
                effects::sign(&mut self.model, intents[slot]);
                scene.add(Prop { seen, ..Prop::new(whole(&self.model), position, actor.heading) });
            }
            if seen == Seen::Always {
                scene.marks.push(Mark {
                    shape: MarkShape::Ring,
                    position: actor.position,
                    heading: 0.0,
                    colour: linear(HEALTH) * scale,
                });
            }
        }
    }

    fn place_bolt(&mut self, fight: &Fight, scene: &mut SceneBuilder) {
        let Some(flight) = fight.flight else { return };
        let (position, way) = flight.bolt.after(flight.travelled);
        let colour = linear(bolt_colour(flight.spell));
        // It starts small, or it would fill the view as it leaves the hand.
        let size = if flight.shooter == Fighter::Hero {
            (0.3 + flight.travelled as f32 * 1.5).min(1.0)
        } else {
            1.0
        };
        effects::bolt(&mut self.model, colour, size, self.time);
        scene.add(Prop::new(whole(&self.model), position, heading_of(way)));
    }
}

fn whole(model: &Model) -> Figure<'_> {
    Figure::Model { model, scale: 1.0, lift: 0.0, glow: Vec3::ZERO }
}
