//! The form for the map as a whole.

use super::figures;
use super::state::Sandbox;
use crate::map::Light;
use crate::ui::stack::Next;
use crate::ui::widgets::{Menu, Prompt};
use serde_json::{Value, json};

pub fn menu(sandbox: &Sandbox) -> Menu<Sandbox> {
    let blueprint = &sandbox.draft.map().blueprint;
    let size = format!("{}x{}", blueprint.tiles.width(), blueprint.tiles.height());
    let mut menu = Menu::new("The map", sandbox.notice.as_deref().unwrap_or(""));
    menu = menu.item('d', "Done", |_, _| Next::Close);

    let texts = [('n', "name", Some(&blueprint.name)), ('i', "intro", blueprint.intro.as_ref())];
    for (key, setting, now) in texts {
        let now = now.cloned().unwrap_or_default();
        menu = menu.item(key, format!("{setting:<32}{now}"), move |_, _| {
            Next::swap(Prompt::new(
                setting,
                "Leave it empty for none.",
                &now,
                move |sandbox, words| {
                    Ok(set(sandbox, setting, &json!((!words.is_empty()).then_some(words))))
                },
            ))
        });
    }
    menu = menu.item('s', format!("{:<32}{size}", "size"), move |_, _| {
        let note = "Such as 48x20. It grows or is cut at the right and the bottom.";
        Next::swap(Prompt::new("size", note, &size, resize))
    });

    let switches = [
        ('l', "night", blueprint.light == Light::Night, "light", json!("night")),
        ('a', "the alarm is already raised", blueprint.alert, "alert", json!(true)),
        ('f', "the floor plan is known", blueprint.known, "known", json!(true)),
    ];
    for (key, words, is_on, setting, on) in switches {
        let label = format!("{words:<32}{}", if is_on { "yes" } else { "no" });
        let value = if is_on { Value::Null } else { on };
        menu = menu.item(key, label, move |sandbox, _| set(sandbox, setting, &value));
    }
    let rolled = sandbox.stage.dealt.rolled().len();
    if rolled > 0 {
        let label = format!("Keep everyone as shown ({rolled} are left to the dice)");
        menu = menu.item('k', label, |sandbox, _| {
            figures::settle_rolls(sandbox);
            Next::Close
        });
    }
    menu
}

fn set(sandbox: &mut Sandbox, key: &str, value: &Value) -> Next<Sandbox> {
    sandbox.notice = None;
    sandbox.edit(sandbox.draft.with_setting(&["map"], key, value));
    sandbox.joins_last_edit = false;
    Next::swap(menu(sandbox))
}

fn resize(sandbox: &mut Sandbox, words: &str) -> Result<Next<Sandbox>, String> {
    let sides = words.split(['x', 'X', '×', ',', ' ']).filter(|side| !side.is_empty());
    let Ok(&[width, height]) = sides.map(str::parse).collect::<Result<Vec<i32>, _>>().as_deref()
    else {
        return Err("Give the width and the height, as in 48x20.".to_owned());
    };
    if sandbox.edit(sandbox.draft.resized(width, height)) {
        Ok(Next::Close)
    } else {
        Err(sandbox.notice.take().unwrap_or_default())
    }
}
