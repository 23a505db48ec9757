//! What the overlay says of whoever it is looking at. A replay's web page says the same.

use super::inspected::{Backing, Subject};
use super::state::{Overlay, Tab};
use super::{enemy_views, events, ghost_view, plan_view};
use crate::grid::SIGHT_RADIUS;
use crate::observe::EnemyFrame;
use crate::ui::panel::{self, Card, Panel};
use crate::ui::style::{Ink, TextLine};
use ratatui::layout::Rect;

/// All that is said of one person or ghost.
pub struct Account {
    pub why: Vec<TextLine>,
    pub cards: Vec<Card>,
}

impl Overlay {
    /// Turns to someone, and gives each view of them.
    pub fn account_of(&mut self, subject: Subject, backing: &Backing, width: u16) -> Account {
        self.select(Some(subject));
        let tabs: &[Tab] = match subject {
            Subject::Enemy(_) => &[Tab::Morale, Tab::Utility, Tab::Mind],
            Subject::Ghost(_) => &[Tab::Morale],
        };
        let area = Rect::new(0, 0, width, u16::MAX);
        let card = |&tab: &Tab| view(self, tab, backing, &[], area).wrapped(width);
        Account { why: reasons(self, backing), cards: tabs.iter().map(card).collect() }
    }
}

/// Why it last changed stance, and why it did what it did.
pub fn reasons(overlay: &Overlay, backing: &Backing) -> Vec<TextLine> {
    let mut sentences = Vec::new();
    if let Some(enemy) = overlay.enemy() {
        if let Some(change) = &enemy.mind.last_change {
            sentences.push(TextLine::of(Ink::Strong, &change.why));
        }
        sentences.push(TextLine::of(Ink::Text, enemy.decision_sentence(backing.rules)));
        if let Some(why) = plan_view::sentence(&overlay.truth.frame, enemy) {
            sentences.push(TextLine::of(Ink::Text, why));
        }
    }
    if let Some(ghost) = overlay.ghost() {
        sentences.push(TextLine::of(Ink::Text, ghost_view::sentence(ghost, backing.rules)));
    }
    sentences
}

pub fn view(overlay: &Overlay, tab: Tab, backing: &Backing, totals: &[i32], area: Rect) -> Card {
    let width = Card::inside(area.width);
    let about = |enemy, lines| Card {
        lines,
        indent: 2,
        ..panel::title(backing.rules, &overlay.tags, enemy)
    };
    match (overlay.enemy(), overlay.ghost(), tab) {
        (.., Tab::Events) => events::card(overlay, backing, Rect { width, ..area }),
        (Some(enemy), _, Tab::Morale) => {
            about(enemy, enemy_views::morale(enemy, backing.rules, totals, width))
        }
        (Some(enemy), _, Tab::Crowd) => crowd(overlay, backing, enemy, width),
        (Some(enemy), _, Tab::Utility) => {
            let of_plan = plan_view::choice(&overlay.truth.frame, enemy, width);
            about(enemy, enemy_views::utility(enemy, backing.rules, of_plan, width))
        }
        (Some(enemy), _, Tab::Mind) => {
            about(enemy, enemy_views::mind(enemy, &|id| overlay.name(id)))
        }
        (_, Some(ghost), _) => ghost_view::card(ghost, backing.map, backing.rules),
        _ => Card::note(Ink::Dim, "There is nobody on this map.", []),
    }
}

/// The sums of those around someone, as one table.
fn crowd(overlay: &Overlay, backing: &Backing, enemy: &EnemyFrame, width: u16) -> Card {
    let is_near = |other: &&EnemyFrame| {
        other.is_active() && other.pos.steps_to(enemy.pos) <= SIGHT_RADIUS / 2
    };
    let frame = &overlay.truth.frame;
    let near = overlay.tags.sorted(frame.people().filter(is_near));
    let panel =
        Panel { selected: Some(enemy.id), ..Panel::of(backing.rules, &overlay.tags, frame, near) };
    Card::note(Ink::Strong, &format!("Around {}", enemy.name), panel.crowd_lines(width))
}
