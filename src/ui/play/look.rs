//! Looking: what a cell or a person is, and what it means for the fight.

use super::board::{Extras, HELP, draw_board, open_reference};
use super::{Session, cursor, travel};
use crate::grid::{Pos, cover_against};
use crate::observe::EnemyFrame;
use crate::rules::Regard;
use crate::text::{capitalised, listed, spaced, with_article};
use crate::turn::Command;
use crate::ui::canvas::Canvas;
use crate::ui::context::Context;
use crate::ui::help::stance_table;
use crate::ui::input::Gesture;
use crate::ui::keys::{Control, Key};
use crate::ui::map::Tint;
use crate::ui::stack::{Next, Screen};
use crate::ui::style::{Ink, TextLine};

pub struct Look(Pos);

impl Look {
    pub fn new(session: &Session) -> Self {
        let view = &session.shown.view;
        let selected = session.shown.selected().map(|enemy| enemy.pos);
        Self(selected.or(view.lead).unwrap_or(session.game().world.player().pos()))
    }
}

impl Screen<Session> for Look {
    fn handle(
        &mut self,
        gesture: Gesture,
        session: &mut Session,
        context: &Context,
    ) -> Next<Session> {
        match (gesture, context.control(gesture)) {
            (Gesture::Key(Key::Esc), _) => return Next::Close,
            (Gesture::Key(Key::Enter), _) | (_, Some(Control::Look)) => {
                // Only a step that is meant may lay hands on someone.
                let is_empty = session.shown.view.active_enemies().all(|enemy| enemy.pos != self.0);
                if session.run.bot.is_none() && is_empty && self.0 != session.shown.view.player.pos
                {
                    travel::travel(session, self.0);
                }
                return Next::Close;
            }
            (_, verb) => self.0 = cursor::steer(&mut session.shown, self.0, gesture, verb),
        }
        open_reference(session, gesture, context).unwrap_or(Next::Stay)
    }

    fn draw(&self, canvas: &mut Canvas, session: &Session, context: &Context) {
        let hints = vec![
            (context.keymap.key(Control::Look), "again to travel there"),
            (Key::Tab, "next"),
            (Key::Arrows, "move"),
            (Key::Esc, "back"),
            HELP,
        ];
        let extras = Extras {
            prompt: describe(session, self.0),
            hints,
            cursor: Some(self.0),
            ..Extras::default()
        };
        draw_board(session, canvas, context, extras, |sheet| sheet.tint(self.0, Tint::Cursor, ' '));
    }
}

fn describe(session: &Session, pos: Pos) -> Vec<TextLine> {
    let view = &session.shown.view;
    let picture = session.shown.picture(session.game());
    let person = view.active_people().find(|enemy| enemy.pos == pos);
    let things = picture
        .meanings_at(pos)
        .into_iter()
        .map(|thing| format!("{}: {}", thing.name, thing.means));
    let room =
        session.game().world.map.label_at(pos).map(|_| session.game().world.map.place_name(pos));
    let surface = picture.surface_at(pos).map(|surface| match &room {
        Some(room) if view.tiles.is_walkable(pos) => format!("{surface}, in {room}"),
        _ => surface,
    });
    let you =
        (pos == view.player.pos && !view.player.is_absent()).then(|| "you are here".to_owned());
    let what: Vec<String> = you
        .into_iter()
        .chain(things)
        .chain(surface)
        .map(|words| capitalised(&words) + ".")
        .collect();
    let place = TextLine::of(if person.is_some() { Ink::Text } else { Ink::Key }, what.join(" "));
    match person {
        Some(enemy) => vec![describe_person(session, enemy), place],
        None => vec![place.and(Ink::Text, exposure(session, pos))],
    }
}

fn describe_person(session: &Session, enemy: &EnemyFrame) -> TextLine {
    let stance = enemy.morale.stance;
    let rules = session.game().rules.of_side_named(enemy.side);
    let does = stance_table(rules).into_iter().find(|row| row.0 == stance).map_or("", |row| row.2);
    let state = match () {
        () if enemy.regard != Regard::Foe || session.shown.view.player.is_absent() => {
            match enemy.alert {
                true => format!("is at {}", stance.name()),
                false => format!("is calm, but would {}", stance.name()),
            }
        }
        () if enemy.asleep => "is asleep, and can be taken alive".to_owned(),
        () if !enemy.aware && !enemy.hands_up => {
            format!("is unaware of you and can be taken alive, but would {}", stance.name())
        }
        () => format!("is at {}: {does}", stance.name()),
    };
    let shot =
        session.game().chance(&Command::Fire(enemy.id)).map(|odds| format!(" Your shot: {odds}%."));
    let is_covered =
        cover_against(&session.shown.view.tiles, enemy.pos, session.shown.view.player.pos)
            .is_some();
    let words = format!(
        " {}, {}, {state}.{}{}",
        enemy.name,
        with_article(&spaced(enemy.kind())),
        if is_covered && !session.shown.view.player.is_absent() {
            " Has cover from you."
        } else {
            ""
        },
        shot.unwrap_or_default()
    );
    session.shown.tags.token(enemy).and(Ink::Key, words)
}

/// Who could see someone standing on a cell, and from whom it gives cover.
fn exposure(session: &Session, pos: Pos) -> String {
    let view = &session.shown.view;
    let near = session.game().rules.light.dark_sight.into();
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
