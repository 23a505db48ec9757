//! Lays the sandbox out: the map, the panel, the brushes, and what `check` would say.

use super::brush::{BRUSHES, name_of};
use super::state::{Mode, Sandbox};
use super::strokes;
use crate::map::Meaning;
use crate::observe::chronicle::Chronicle;
use crate::text::{capitalised, counted};
use crate::ui::board::objectives;
use crate::ui::canvas::{Canvas, Hint};
use crate::ui::input::Gesture;
use crate::ui::keys::Key;
use crate::ui::map::{Scars, Tint};
use crate::ui::overlay::{Backing, Subject, ghost_card, lay_layer};
use crate::ui::panel::Panel;
use crate::ui::style::{Ink, Paper, TextLine};
use crate::ui::viewport::Viewport;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};

pub fn draw(canvas: &mut Canvas, sandbox: &Sandbox) {
    let screen = canvas.area();
    let rows = [Fill(1), Length(2), Length(2), Length(1), Length(1)];
    let [body, words, brushes, upper_keys, lower_keys] = screen.layout(&Layout::vertical(rows));
    let panel = panel(sandbox);
    let [left, right] = body.layout(&Layout::horizontal([Fill(1), Length(panel.width_on(screen))]));
    let asked =
        objectives::lines(&sandbox.stage.truth.frame.objectives, 0, canvas.theme, left.width);
    let rows = [Length(1), Length(asked.len() as u16), Fill(1), Length(1)];
    let [heading, strip, map, foot] = left.layout(&Layout::vertical(rows));

    draw_heading(canvas, heading, sandbox);
    canvas.paper(strip, Paper::Panel);
    canvas.lines(strip, &asked);
    canvas.on_click(strip, Gesture::Key(Key::Char('o')));
    let caption = draw_map(canvas, map, sandbox);
    let here = format!(
        " {},{} {}",
        sandbox.cursor.x,
        sandbox.cursor.y,
        strokes::describe(sandbox, sandbox.cursor)
    );
    let line = TextLine::of(Ink::Text, here);
    let fits = usize::from(line.width()) + caption.len() + 3 <= foot.width.into();
    canvas.paper(foot, Paper::Bar);
    canvas.line(
        foot,
        &line.against(TextLine::of(Ink::Dim, if fits { caption } else { "" }), foot.width - 1),
    );
    panel.draw(canvas, right);
    canvas.lines(words.inner(Margin::new(1, 0)), &news(sandbox).wrap(words.width - 2));
    draw_brushes(canvas, brushes, sandbox.brush);
    draw_keys(canvas, [upper_keys, lower_keys], sandbox);
}

fn panel(sandbox: &Sandbox) -> Panel<'_> {
    let frame = &sandbox.stage.truth.frame;
    let rules = sandbox.stage.rules();
    let near = sandbox.people_near();
    let selected = near.first().map(|person| person.id);
    let mut panel = Panel {
        selected,
        ..Panel::of(rules, &sandbox.tags, frame, sandbox.tags.sorted(near.into_iter()))
    };
    if let Some(ghost) =
        frame.ghosts.iter().find(|ghost| sandbox.subject() == Some(Subject::Ghost(ghost.id)))
    {
        panel.enemies.clear();
        panel.notes.push(ghost_card(ghost, sandbox.draft.map(), rules));
    }
    panel
}

fn draw_heading(canvas: &mut Canvas, area: Rect, sandbox: &Sandbox) {
    let file = sandbox.file.path().and_then(|path| path.file_name());
    let name =
        file.map_or_else(|| sandbox.draft.map().name().into(), |name| name.to_string_lossy());
    let state = if sandbox.file.has_unsaved(&sandbox.draft) { "not saved " } else { "" };
    let line = TextLine::of(Ink::Dim, " Sandbox: ").and(Ink::Strong, name);
    canvas.paper(area, Paper::Bar);
    canvas.line(area, &line.against(TextLine::of(Ink::Key, state), area.width));
}

/// Returns the layer's caption.
fn draw_map(canvas: &mut Canvas, area: Rect, sandbox: &Sandbox) -> &'static str {
    let Sandbox { stage, draft, cursor, .. } = sandbox;
    let around = |focus| Viewport::new(area, canvas.theme.cells, stage.truth.tiles.bounds(), focus);
    if around(sandbox.focus.get()).place(*cursor).is_none() {
        sandbox.focus.set(*cursor);
    }
    let port = around(sandbox.focus.get());
    let backing = Backing {
        map: draft.map(),
        rules: stage.rules(),
        game: Some(&stage.game),
        chronicle: &Chronicle::default(),
        scars: &Scars::default(),
        last_turn: 0,
        running: false,
        notice: None,
    };
    let mut picture = stage.truth.picture(draft.map(), stage.rules(), &sandbox.tags);
    picture.events = &[];
    let mut caption = "";
    picture.draw(canvas, port, |sheet| {
        caption = lay_layer(sandbox.layer, &stage.truth, sandbox.subject(), sheet, &backing);
        for (entry, letter) in draft.map().ways_in().iter().zip('a'..) {
            if entry.at != stage.truth.frame.player.pos {
                sheet.letter(entry.at, letter, false);
            }
        }
        if let Mode::Room(corner) = sandbox.mode {
            strokes::outline(corner, *cursor).for_each(|pos| sheet.tint(pos, Tint::Aim, '#'));
        }
        sheet.tint(*cursor, Tint::Cursor, ' ');
    });
    canvas.cursor = port.place(*cursor);
    caption
}

fn news(sandbox: &Sandbox) -> TextLine {
    let warnings = &sandbox.stage.warnings;
    match (&sandbox.notice, sandbox.mode, warnings.first()) {
        (Some(notice), ..) => TextLine::of(Ink::Key, notice),
        (_, Mode::Room(_), _) => TextLine::of(Ink::Key, "Go to the room's other corner, and press Enter."),
        (_, Mode::Carrying(_), _) => TextLine::of(Ink::Key, "The arrows move it, and Enter puts it down."),
        (_, _, Some(first)) => TextLine::of(Ink::Danger, format!("{}. ", counted(warnings.len(), "warning")))
            .and(Ink::Text, capitalised(first) + "."),
        (_, _, None) => TextLine::of(Ink::Good, "No warnings. ")
            .and(Ink::Dim, "A key of the strip draws at the cursor, and Shift with the arrows draws a line. Enter changes whoever is here."),
    }
}

/// As many as fit, on the page that holds the one in hand.
fn draw_brushes(canvas: &mut Canvas, area: Rect, chosen: Option<Meaning>) {
    let all = [(None, None)].into_iter().chain(BRUSHES.map(|(meaning, key)| (Some(meaning), key)));
    let mut laid = Vec::new();
    let mut row = 0;
    let mut column = 1;
    for (brush, key) in all {
        let key = key.map(|key| format!("{key} ")).unwrap_or_default();
        let line = TextLine::of(Ink::Key, key).and(Ink::Text, brush.map_or("pick", name_of));
        if column + line.width() > area.width {
            row += 1;
            column = 1;
        }
        let width = line.width();
        laid.push((brush, row, column, line));
        column += width + 2;
    }
    let page = laid.iter().find(|entry| entry.0 == chosen).map_or(0, |entry| entry.1 / area.height);
    canvas.paper(area, Paper::Panel);
    for (index, (brush, row, column, line)) in laid.into_iter().enumerate() {
        if row / area.height == page {
            let place = Rect::new(column, area.y + row % area.height, line.width(), 1);
            canvas.line(place, &line);
            canvas.on_click(place, Gesture::Entry(index));
            if brush == chosen {
                canvas.buffer.set_style(place, canvas.theme.chosen());
            }
        }
    }
}

fn draw_keys(canvas: &mut Canvas, rows: [Rect; 2], sandbox: &Sandbox) {
    let hints = |keys: &[(char, &'static str)]| -> Vec<Hint> {
        keys.iter().map(|&(key, what)| (Key::Char(key), what)).collect()
    };
    let change = if strokes::is_movable(sandbox, sandbox.cursor) { "change" } else { "name room" };
    let upper = hints(&[
        ('m', "move"),
        ('x', "erase"),
        ('r', "room"),
        ('a', "all brushes"),
        ('z', "undo"),
        ('Z', "redo"),
    ]);
    let lower = hints(&[
        ('o', "objectives"),
        ('t', "map"),
        ('v', "layer"),
        ('p', "play"),
        ('P', "from here"),
        ('s', "save"),
        ('q', "quit"),
        ('?', "help"),
    ]);
    canvas.key_hints(rows[0], &[vec![(Key::Enter, change)], upper].concat());
    canvas.key_hints(rows[1], &lower);
}
