//! Picking someone out, and moving a cursor over the map.

use super::shown::Shown;
use crate::grid::Pos;
use crate::ui::input::Gesture;
use crate::ui::keys::{Control, Key};
use crate::ui::widgets::cycled;

/// Returns whether the gesture was one that picks an enemy.
pub fn select(shown: &mut Shown, gesture: Gesture) -> bool {
    let ids: Vec<_> =
        shown.tags.sorted(shown.view.active_people()).iter().map(|enemy| enemy.id).collect();
    let current = shown.selected().map(|enemy| enemy.id);
    shown.chosen = match gesture {
        Gesture::Key(Key::Tab) | Gesture::Scroll(1..) => cycled(&ids, current, 1),
        Gesture::Key(Key::BackTab) | Gesture::Scroll(_) => cycled(&ids, current, -1),
        Gesture::Enemy(id) => Some(id),
        _ => return false,
    };
    true
}

/// Moves a cursor, and selects whoever is under it.
pub fn steer(shown: &mut Shown, cursor: Pos, gesture: Gesture, verb: Option<Control>) -> Pos {
    // The first Tab goes to whoever is selected, if the cursor is not yet on them.
    let selected = shown.selected().map(|enemy| (enemy.id, enemy.pos));
    if let (Gesture::Key(Key::Tab), Some((id, pos))) =
        (gesture, selected.filter(|found| found.1 != cursor))
    {
        shown.chosen = Some(id);
        return pos;
    }
    let moved = match (gesture, verb) {
        _ if select(shown, gesture) => return shown.selected().map_or(cursor, |enemy| enemy.pos),
        (Gesture::Cell(pos), _) => pos,
        (_, Some(Control::Move(dir))) => cursor.step(dir),
        (_, Some(Control::Run(dir))) => (0..5).fold(cursor, |pos, _| pos.step(dir)),
        _ => cursor,
    };
    let last = shown.view.tiles.bounds().far_corner();
    let moved = Pos::new(moved.x.clamp(0, last.x), moved.y.clamp(0, last.y));
    let under = shown.view.active_people().find(|enemy| enemy.pos == moved);
    shown.chosen = under.map(|enemy| enemy.id).or(shown.chosen);
    moved
}
