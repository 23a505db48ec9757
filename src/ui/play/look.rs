//! Looking: what a cell or a person is, and what it means for the fight.

use super::Session;
use super::table::{Extras, HELP};
use crate::grid::{Pos, cover_against};
use crate::observe::EnemyFrame;
use crate::text::{capitalised, listed, spaced, with_article};
use crate::turn::Command;
use crate::ui::app::{Context, Gesture};
use crate::ui::canvas::Canvas;
use crate::ui::help::stance_table;
use crate::ui::keys::{Key, Verb};
use crate::ui::map::Tint;
use crate::ui::stack::{Next, Screen};
use crate::ui::style::{Ink, TextLine};

pub struct Look(Pos);

impl Look {
    pub fn new(session: &Session) -> Self {
        Self(session.selected().map_or(session.view.player.pos, |enemy| enemy.pos))
    }
}

impl Screen<Session> for Look {
    fn handle(
        &mut self,
        gesture: Gesture,
        session: &mut Session,
        context: &Context,
    ) -> Next<Session> {
        match (gesture, context.verb(gesture)) {
            (Gesture::Key(Key::Esc), _) => return Next::Close,
            (Gesture::Key(Key::Enter), _) | (_, Some(Verb::Look)) => {
                // Only a step that is meant may lay hands on someone.
                let is_empty = session.view.active_enemies().all(|enemy| enemy.pos != self.0);
                if session.bot.is_none() && is_empty && self.0 != session.view.player.pos {
                    session.travel(self.0);
                }
                return Next::Close;
            }
            (_, verb) => self.0 = session.steer(self.0, gesture, verb),
        }
        session.open_reference(gesture, context).unwrap_or(Next::Stay)
    }

    fn draw(&self, canvas: &mut Canvas, session: &Session, context: &Context) {
        let hints = vec![
            (Key::Enter, "travel there"),
            (Key::Tab, "next"),
            (Key::Arrows, "move"),
            (Key::Esc, "back"),
            HELP,
        ];
        let extras = Extras {
            prompt: session.describe(self.0),
            hints,
            cursor: Some(self.0),
            forecast: None,
        };
        session.draw_board(canvas, context, extras, |sheet| sheet.tint(self.0, Tint::Cursor, ' '));
    }
}

impl Session {
    /// Moves a cursor, and selects whoever is under it.
    pub(super) fn steer(&mut self, cursor: Pos, gesture: Gesture, verb: Option<Verb>) -> Pos {
        // The first Tab goes to whoever is selected, if the cursor is not yet on them.
        let selected = self.selected().map(|enemy| (enemy.id, enemy.pos));
        if let (Gesture::Key(Key::Tab), Some((id, pos))) =
            (gesture, selected.filter(|found| found.1 != cursor))
        {
            self.chosen = Some(id);
            return pos;
        }
        let moved = match (gesture, verb) {
            _ if self.select(gesture) => return self.selected().map_or(cursor, |enemy| enemy.pos),
            (Gesture::Cell(pos), _) => pos,
            (_, Some(Verb::Move(dir))) => cursor.step(dir),
            (_, Some(Verb::Run(dir))) => (0..5).fold(cursor, |pos, _| pos.step(dir)),
            _ => cursor,
        };
        let last = self.view.tiles.bounds().far_corner();
        let moved = Pos::new(moved.x.clamp(0, last.x), moved.y.clamp(0, last.y));
        let under = self.view.active_enemies().find(|enemy| enemy.pos == moved);
        self.chosen = under.map(|enemy| enemy.id).or(self.chosen);
        moved
    }

    fn describe(&self, pos: Pos) -> Vec<TextLine> {
        let (view, picture) = (&self.view, self.picture());
        let person = view.active_enemies().find(|enemy| enemy.pos == pos);
        let things = picture
            .meanings_at(pos)
            .into_iter()
            .map(|thing| format!("{}: {}", thing.name, thing.means));
        let room =
            self.game().world.map.label_at(pos).map(|_| self.game().world.map.place_name(pos));
        let surface = picture.surface_at(pos).map(|surface| match &room {
            Some(room) if view.tiles.is_walkable(pos) => format!("{surface}, in {room}"),
            _ => surface,
        });
        let you = (pos == view.player.pos).then(|| "you are here".to_owned());
        let what: Vec<String> = you
            .into_iter()
            .chain(things)
            .chain(surface)
            .map(|words| capitalised(&words) + ".")
            .collect();
        let place =
            TextLine::of(if person.is_some() { Ink::Text } else { Ink::Key }, what.join(" "));
        match person {
            Some(enemy) => vec![self.describe_person(enemy), place],
            None => vec![place.and(Ink::Text, self.exposure(pos))],
        }
    }

    fn describe_person(&self, enemy: &EnemyFrame) -> TextLine {
        let (stance, rules) = (enemy.morale.stance, &self.game().rules);
        let does =
            stance_table(rules).into_iter().find(|row| row.0 == stance).map_or("", |row| row.2);
        let state = match () {
            () if enemy.asleep => "is asleep, and can be taken alive".to_owned(),
            () if !enemy.aware && !enemy.hands_up => {
                format!("is unaware of you and can be taken alive, but would {}", stance.name())
            }
            () => format!("is at {}: {does}", stance.name()),
        };
        let shot = self
            .game()
            .chance(&Command::Fire(enemy.id))
            .map(|odds| format!(" Your shot: {odds}%."));
        let is_covered = cover_against(&self.view.tiles, enemy.pos, self.view.player.pos).is_some();
        let words = format!(
            " {}, {}, {state}.{}{}",
            enemy.name,
            with_article(&spaced(enemy.kind())),
            if is_covered { " Has cover from you." } else { "" },
            shot.unwrap_or_default()
        );
        self.tags.token(enemy).and(Ink::Key, words)
    }

    /// Who could see someone standing on a cell, and from whom it gives cover.
    fn exposure(&self, pos: Pos) -> String {
        let (view, near) = (&self.view, self.game().rules.light.dark_sight.into());
        if !view.tiles.is_walkable(pos) {
            return String::new();
        } else if !view.sees(pos) {
            return " You cannot see who is there.".to_owned();
        }
        let has_line = |enemy: &&EnemyFrame| {
            let is_clear = view.tiles.sees(enemy.pos, pos)
                && (view.is_lit(pos) || enemy.pos.steps_to(pos) <= near);
            enemy.resists() && !enemy.asleep && is_clear
        };
        let (covered, open): (Vec<_>, Vec<_>) = view
            .active_enemies()
            .filter(has_line)
            .partition(|enemy| cover_against(&view.tiles, pos, enemy.pos).is_some());
        let named = |lead: &str, people: Vec<&EnemyFrame>| match people.len() {
            0 => String::new(),
            1..=3 => format!(
                " {lead} {}.",
                listed(&people.iter().map(|enemy| &enemy.name).collect::<Vec<_>>())
            ),
            many => format!(" {lead} {many} of them."),
        };
        let is_hidden =
            covered.is_empty() && open.is_empty() && view.active_enemies().any(EnemyFrame::resists);
        let light = match view.lit {
            None => String::new(),
            Some(_) if view.is_lit(pos) => " Lit, so seen from afar.".to_owned(),
            Some(_) => format!(" Dark, so seen only from {near} cells."),
        };
        let hidden = if is_hidden { " Hidden from those you can see." } else { "" };
        format!("{light}{}{}{hidden}", named("Open to", open), named("Cover from", covered))
    }
}
