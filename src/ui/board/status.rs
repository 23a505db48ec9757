//! The player's health, kit and state, on one line.

use crate::observe::PlayerFrame;
use crate::ui::canvas::Canvas;
use crate::ui::map::{Picture, standings};
use crate::ui::panel::meter;
use crate::ui::style::{Ink, Paper, TextLine};
use ratatui::layout::Rect;

pub fn draw(canvas: &mut Canvas, area: Rect, picture: &Picture, turn: u32) {
    if picture.player.is_absent() {
        draw_arena(canvas, area, picture, turn);
    } else {
        draw_player(canvas, area, picture.player, turn);
    }
}

/// With no player, the line says how each side stands.
fn draw_arena(canvas: &mut Canvas, area: Rect, picture: &Picture, turn: u32) {
    let line = TextLine::of(Ink::Dim, " turn ").and(Ink::Strong, format!("{turn}   "));
    canvas.paper(area, Paper::Panel);
    canvas.line(area, &line.then(standings(picture.rules, &picture.people)));
}

fn draw_player(canvas: &mut Canvas, area: Rect, player: &PlayerFrame, turn: u32) {
    let health = (u64::from(player.health), u64::from(player.max_health));
    let is_hurt = health.0 * 3 <= health.1;
    let mut line = TextLine::of(Ink::Dim, " HP ")
        .and(if is_hurt { Ink::Danger } else { Ink::Strong }, format!("{}/{}", health.0, health.1));
    if player.vest > 0 {
        line = line.and(Ink::Good, format!("+{}", player.vest));
    }
    if area.width >= 110 {
        line = line.and(Ink::Text, " ").then(meter(
            if is_hurt { Ink::Danger } else { Ink::Good },
            health,
            10,
        ));
    }
    let kit = [
        ("ammo", format!("{}+{}", player.loaded, player.spare), player.loaded),
        ("flash", player.flashbangs.to_string(), player.flashbangs),
        ("smoke", player.smoke.to_string(), player.smoke),
        ("cuffs", player.cuffs.to_string(), player.cuffs),
        ("bandage", player.bandages.to_string(), player.bandages),
        ("turn", turn.to_string(), 1),
    ];
    let gap = if area.width >= 100 { "   " } else { " " };
    for (name, count, left) in kit {
        line = line
            .and(Ink::Dim, format!("{gap}{name} "))
            .and(if left > 0 { Ink::Strong } else { Ink::Danger }, count);
    }
    let states = [
        (player.pinned, Ink::Danger, "PINNED "),
        (player.shaken, Ink::Danger, "SHAKEN "),
        (player.in_dark, Ink::Good, "UNLIT "),
    ];
    let states = states.into_iter().filter(|state| state.0);
    let states = states.fold(TextLine::default(), |line, (_, ink, word)| line.and(ink, word));
    canvas.paper(area, Paper::Panel);
    canvas.line(area, &line.against(states, area.width));
}
