//! Aiming a verb, with its forecast.

use super::board::{Extras, HELP, draw_board, open_reference};
use super::talk::{self, OTHER_WORDS};
use super::{Session, cursor, dialogs, preview};
use crate::game::Forecast;
use crate::grid::{Item, Pos, Rect};
use crate::observe::EnemyFrame;
use crate::rules::{Regard, Rules, Verb};
use crate::turn::{Aimed, Command, Refusal};
use crate::ui::canvas::Canvas;
use crate::ui::context::Context;
use crate::ui::input::Gesture;
use crate::ui::keys::{Control, Key, Tool};
use crate::ui::map::Tint;
use crate::ui::stack::{Next, Screen};
use crate::ui::style::{Ink, TextLine};
use crate::ui::widgets::cycled;

pub struct Aim {
    tool: Tool,
    cursor: Pos,
    forecast: Result<Forecast, Refusal>,
}

impl Tool {
    /// How far its effect spreads, for a verb that is aimed at a spot.
    fn radius(self, rules: &Rules) -> Option<i32> {
        match self {
            Self::Use(Verb::Suppress) => Some(rules.combat.burst_radius.into()),
            Self::Use(Verb::Flashbang) => Some(rules.combat.flash_radius.into()),
            Self::Use(Verb::Smoke) => Some(rules.combat.smoke_radius.into()),
            _ => None,
        }
    }

    /// What its key is bound to.
    fn control(self) -> Control {
        match self {
            Self::Use(Verb::Lantern) => Control::Lantern,
            Self::Call(..) => Control::Familiar,
            _ if talk::name(self).is_some() => Control::Aim(talk::KEYED),
            _ => Control::Aim(self),
        }
    }

    fn has_target(self) -> bool {
        !matches!(self, Self::Use(verb) if matches!(Aimed::of(verb), Some(Aimed::Alone(_))))
    }
}

impl Aim {
    pub fn begin(tool: Tool, session: &mut Session) -> Next<Session> {
        use Refusal::*;
        let opening = (tool == talk::KEYED).then(|| talk::opening(session)).flatten();
        let (tool, cursor) = opening.unwrap_or_else(|| (tool, first_target(session, tool)));
        let aim = Self::at(tool, cursor, session);
        cursor::steer(&mut session.shown, aim.cursor, Gesture::Tick, None);
        match aim.forecast {
            // No other target would help.
            Err(
                why @ (GameOver | NobodyThere | EmptyMagazine | TooFewForBurst | NoneLeft
                | NoCamera | NameUnknown | AlreadyCalled | GhostIsAngry | Daylight
                | NotAllowed | NoPartner),
            ) => {
                session.shown.say(why);
                Next::Close
            }
            _ => Next::swap(aim),
        }
    }

    fn at(tool: Tool, cursor: Pos, session: &Session) -> Self {
        let forecast = command_for(session, tool, cursor)
            .and_then(|command| session.game().forecast(&command));
        Self { tool, cursor, forecast }
    }

    fn confirm(&self, session: &mut Session) -> Next<Session> {
        match (command_for(session, self.tool, self.cursor), &self.forecast) {
            (Ok(Command::Fire(id)), Err(Refusal::HasSurrendered)) => {
                Next::swap(dialogs::killing(session, id))
            }
            (Ok(command), Ok(_)) => {
                session.play(&command);
                Next::Close
            }
            _ => Next::Stay,
        }
    }
}

impl Screen<Session> for Aim {
    fn handle(
        &mut self,
        gesture: Gesture,
        session: &mut Session,
        context: &Context,
    ) -> Next<Session> {
        // With nobody to aim at, a double tap must not drop a grenade at the player's feet.
        let is_aimed = !self.tool.has_target()
            || self.tool == Tool::Use(Verb::Direct)
            || self.cursor != session.shown.view.player.pos;
        match (gesture, context.control(gesture)) {
            (Gesture::Key(Key::Esc), _) => return Next::Close,
            (Gesture::Key(Key::Enter), _) => return self.confirm(session),
            (Gesture::Cell(pos), _) if pos == self.cursor => return self.confirm(session),
            (_, Some(Control::Lantern)) if self.tool == Tool::Use(Verb::Lantern) => {
                return self.confirm(session);
            }
            (Gesture::Key(OTHER_WORDS), _) if talk::name(self.tool).is_some() => {
                *self = Self::at(talk::after(self.tool), self.cursor, session);
            }
            (_, Some(control @ Control::Aim(_))) if control == self.tool.control() && is_aimed => {
                return self.confirm(session);
            }
            (_, Some(Control::Familiar)) if matches!(self.tool, Tool::Call(..)) && is_aimed => {
                return self.confirm(session);
            }
            (_, Some(Control::Familiar)) => {
                *self =
                    Self::at(call_to_familiar(session).unwrap_or(self.tool), self.cursor, session);
            }
            // Another verb's key switches to it, so that forecasts can be compared.
            (_, Some(Control::Aim(tool))) => {
                let opening = (tool == talk::KEYED).then(|| talk::opening(session)).flatten();
                let (tool, cursor) = opening.unwrap_or((tool, self.cursor));
                cursor::steer(&mut session.shown, cursor, Gesture::Tick, None);
                *self = Self::at(tool, cursor, session);
            }
            (_, Some(Control::Switch)) => {
                if let Some(lamp) = cycled(&lamps_in_sight(session), Some(self.cursor), 1) {
                    *self = Self::at(Tool::Use(Verb::Fire), lamp, session);
                }
            }
            (_, verb) => {
                *self = Self::at(
                    self.tool,
                    cursor::steer(&mut session.shown, self.cursor, gesture, verb),
                    session,
                )
            }
        }
        open_reference(session, gesture, context).unwrap_or(Next::Stay)
    }

    fn draw(&self, canvas: &mut Canvas, session: &Session, context: &Context) {
        let prompt = match (command_for(session, self.tool, self.cursor), &self.forecast) {
            (Ok(command), Ok(forecast)) => preview::in_words(session, &command, forecast),
            (Err(why), _) | (_, &Err(why)) => vec![TextLine::of(Ink::Key, why.to_string())],
        };
        let view = &session.shown.view;
        let is_held_up =
            matches!(command_for(session, self.tool, self.cursor), Ok(Command::DemandOf(_)));
        let cursor = (self.tool.has_target() || is_held_up).then_some(self.cursor);
        let hints = [
            Some((context.keymap.key(self.tool.control()), "again to do it")),
            talk::name(self.tool)
                .and(talk::name(talk::after(self.tool)))
                .map(|next| (OTHER_WORDS, next)),
            view.active_people().nth(1).map(|_| (Key::Tab, "next")),
            cursor.map(|_| (Key::Arrows, "move aim")),
            Some((Key::Esc, "cancel")),
            lamps_in_sight(session)
                .first()
                .map(|_| (context.keymap.key(Control::Switch), "aim at a lamp")),
            Some(HELP),
        ];
        let hints = hints.into_iter().flatten().collect();
        let forecast = self.forecast.as_ref().ok();
        let extras = Extras { prompt, hints, cursor, forecast, offers: Vec::new() };
        draw_board(session, canvas, context, extras, |sheet| {
            let Some(mark) = cursor else { return };
            let radius = self.tool.radius(&session.game().rules).unwrap_or(0);
            let is_reached = |&pos: &Pos| {
                pos.is_within(radius, mark)
                    && !view.tiles.tile(pos).is_opaque()
                    && view.tiles.sees(mark, pos)
            };
            Rect::around(mark, radius)
                .cells()
                .filter(is_reached)
                .for_each(|pos| sheet.tint(pos, Tint::Blast, 'o'));
            sheet.trace(view.player.pos, mark, Tint::Aim);
            sheet.tint(mark, Tint::Cursor, ' ');
        });
    }
}

pub fn call_to_familiar(session: &Session) -> Option<Tool> {
    let familiar = session.shown.view.familiars.first()?;
    Some(Tool::Call(familiar.id, session.shown.view.lore.position(&familiar.kind)?))
}

pub fn command_for(session: &Session, tool: Tool, spot: Pos) -> Result<Command, Refusal> {
    let target = session.shown.view.active_people().find(|enemy| enemy.pos == spot);
    let target = || target.map(|enemy| enemy.id).ok_or(Refusal::NobodyThere);
    let view = &session.shown.view;
    let verb = match tool {
        Tool::Use(verb) => verb,
        Tool::Call(who, kind) => {
            return Ok(Command::Call(who, view.lore.name_at(kind).to_owned(), spot));
        }
    };
    if verb == Verb::Fire && target().is_err() && view.items.at(spot) == Some(Item::Lamp) {
        return Ok(Command::ShootOut(spot));
    }
    let is_fair = |id| view.legal.contains(&Command::DemandOf(id));
    if verb == Verb::Demand
        && let Ok(id) = target()
        && is_fair(id)
    {
        return Ok(Command::DemandOf(id));
    }
    Ok(match Aimed::of(verb).ok_or(Refusal::NotAllowed)? {
        Aimed::Alone(command) => command,
        Aimed::AtSomeone(make) => make(target()?),
        Aimed::AtACell(make) => make(spot),
        Aimed::ToOneSide(make) => make(view.player.pos.dir_to(spot).ok_or(Refusal::NotAdjacent)?),
    })
}

/// Someone at whom a demand would wreck a plan that waiting would not.
fn weak_link(session: &Session) -> Option<&EnemyFrame> {
    let shown = &session.shown;
    if shown.view.plans.is_empty() {
        return None;
    }
    shown.view.active_enemies().find(|enemy| {
        let forecast = session.game().forecast(&Command::DemandOf(enemy.id));
        forecast.is_ok_and(|after| after.upshot.wrecks.len() > shown.outlook.upshot.wrecks.len())
    })
}

/// Whom the player picked, or else a plan's weak link or the greatest danger, but never a prisoner
/// or a bystander unasked.
pub fn first_target(session: &Session, tool: Tool) -> Pos {
    let view = &session.shown.view;
    let here = session.shown.view.player.pos;
    // Twice the key turns "follow" into "hold here", and back.
    if tool == Tool::Use(Verb::Direct) {
        let follows =
            |person: &&EnemyFrame| person.regard == Regard::Friend && person.post.is_none();
        return view.active_people().find(follows).map_or(here, |partner| partner.pos);
    }
    let picked = session.shown.selected().filter(|enemy| session.shown.chosen == Some(enemy.id));
    let gunpoint = session.game().rules.combat.gunpoint_range.into();
    let in_reach = view.active_enemies().filter(|enemy| match tool {
        Tool::Use(Verb::Strike | Verb::TakeDown) => view.tiles.within_reach(here, enemy.pos),
        Tool::Use(Verb::Demand) => enemy.pos.steps_to(here) <= gunpoint,
        _ => false,
    });
    let weak_link = (tool == Tool::Use(Verb::Demand)).then(|| weak_link(session)).flatten();
    let unasked = [weak_link, view.greatest_danger_among(in_reach), view.greatest_danger()];
    let person = picked.or(unasked
        .into_iter()
        .flatten()
        .find(|enemy| !enemy.hands_up && enemy.is_against_player()));
    // With nobody to aim at, the camera starts beside the player, who would otherwise stand on it.
    let otherwise = match tool {
        Tool::Use(Verb::Camera) => view.tiles.steps_from(here).map(|(_, pos)| pos).next(),
        Tool::Use(Verb::Fire) => lamps_in_sight(session).first().copied(),
        _ => None,
    };
    person.map(|enemy| enemy.pos).or(otherwise).unwrap_or(here)
}

/// Those that could be shot out, nearest first.
fn lamps_in_sight(session: &Session) -> Vec<Pos> {
    let lamp =
        |command: &Command| if let Command::ShootOut(at) = *command { Some(at) } else { None };
    let mut lamps: Vec<Pos> = session.shown.view.legal.iter().filter_map(lamp).collect();
    lamps.sort_by_key(|lamp| lamp.distance_squared(session.shown.view.player.pos));
    lamps
}
