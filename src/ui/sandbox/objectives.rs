//! The forms that add, change and remove objectives.

use super::figures::{choose_someone, number};
use super::state::Sandbox;
use crate::grid::Item;
use crate::map::{Meaning, Objective};
use crate::rules::Task;
use crate::text::capitalised;
use crate::ui::stack::Next;
use crate::ui::widgets::{Menu, Prompt};

/// For which a new `hold` lasts.
const SIEGE_TURNS: u32 = 30;

const TASKS: [(char, Task, &str); 6] = [
    ('c', Task::Clear, "Add: clear the place"),
    ('r', Task::Rescue, "Add: free the hostages"),
    ('a', Task::Arrest, "Add: arrest someone"),
    ('s', Task::Seize, "Add: seize the papers"),
    ('h', Task::Hold, "Add: hold the room at the cursor"),
    ('l', Task::Lay, "Add: lay the ghosts to rest"),
];

pub fn list(sandbox: &Sandbox) -> Menu<Sandbox> {
    let all = &sandbox.draft.map().blueprint.objectives;
    let usual = if all.is_empty() { "With none, the map is won by clearing it." } else { "" };
    let mut menu = Menu::new("Objectives", sandbox.notice.as_deref().unwrap_or(usual));
    for (index, objective) in all.iter().enumerate() {
        let optional = if objective.optional { " (optional)" } else { "" };
        let label = format!("{}. {}{optional}", index + 1, capitalised(&objective.title()));
        menu = menu.unkeyed_item(label, move |sandbox, _| Next::swap(form(sandbox, index)));
    }
    for (key, task, label) in TASKS {
        menu = menu.item(key, label, move |sandbox, _| add(sandbox, task));
    }
    menu
}

fn add(sandbox: &mut Sandbox, task: Task) -> Next<Sandbox> {
    let blueprint = sandbox.draft.map().blueprint.clone();
    let index = blueprint.objectives.len();
    let has = |wanted: Meaning| blueprint.figures.iter().any(|(_, figure)| figure.is == wanted);
    let room = sandbox.draft.map().label_at(sandbox.cursor).map(str::to_owned);
    let lack = match task {
        Task::Rescue if !has(Meaning::Hostage) => "Place a hostage first: i draws one.",
        Task::Lay if !has(Meaning::Ghost) => "Place a ghost first: G draws one.",
        Task::Seize if blueprint.items.iter().all(|item| item.1 != Item::Papers) => {
            "Place the papers first: & draws them."
        }
        Task::Hold if room.is_none() => {
            "Put the cursor in a room that has a name. Enter names one."
        }
        Task::Hold => {
            let objective = Objective { room, by_turn: Some(SIEGE_TURNS), ..Objective::to(task) };
            return take(sandbox, index, &objective);
        }
        Task::Arrest => {
            return Next::swap(choose_someone(
                sandbox,
                "Arrest whom?",
                Meaning::is_enemy,
                move |sandbox, name| {
                    take(
                        sandbox,
                        index,
                        &Objective { who: Some(name), ..Objective::to(Task::Arrest) },
                    )
                },
            ));
        }
        _ => return take(sandbox, index, &Objective::to(task)),
    };
    sandbox.say(lack);
    Next::Close
}

/// Puts an objective in the draft, and shows its form.
fn take(sandbox: &mut Sandbox, index: usize, objective: &Objective) -> Next<Sandbox> {
    sandbox.notice = None;
    sandbox.edit(sandbox.draft.with_objective(index, Some(objective)));
    sandbox.joins_last_edit = false;
    if index < sandbox.draft.map().blueprint.objectives.len() {
        Next::swap(form(sandbox, index))
    } else {
        Next::swap(list(sandbox))
    }
}

fn form(sandbox: &Sandbox, index: usize) -> Menu<Sandbox> {
    let objective = sandbox.draft.map().blueprint.objectives[index].clone();
    let now = move |sandbox: &Sandbox| sandbox.draft.map().blueprint.objectives[index].clone();
    let row = |name: &str, value: Option<String>, otherwise: &str| {
        format!("{name:<16}{}", value.as_deref().unwrap_or(otherwise))
    };
    let title = capitalised(&objective.title());
    let mut menu = Menu::new(title, sandbox.notice.as_deref().unwrap_or(""));
    menu = menu.item('d', "Done", |sandbox, _| Next::swap(list(sandbox)));

    let label = row("optional", objective.optional.then(|| "yes".to_owned()), "no");
    menu = menu.item('o', label, move |sandbox, _| {
        let objective = now(sandbox);
        take(sandbox, index, &Objective { optional: !objective.optional, ..objective })
    });
    let label = row("by turn", objective.by_turn.map(|turn| turn.to_string()), "no limit");
    menu = menu.item('t', label, move |_, _| {
        Next::swap(Prompt::new(
            "By which turn?",
            "Leave it empty for no limit.",
            "",
            move |sandbox, words| {
                let by_turn = number((!words.is_empty()).then_some(words))?;
                Ok(take(sandbox, index, &Objective { by_turn, ..now(sandbox) }))
            },
        ))
    });
    let label = row(
        "clock",
        objective.clock.map(|turns| format!("{turns} turns of work")),
        "as the rules have it",
    );
    menu = menu.item('c', label, move |_, _| {
        let note = "The turns of work that it takes them to defeat it. 0 is no clock, and empty is as the rules have it.";
        Next::swap(Prompt::new("The clock", note, "", move |sandbox, words| {
            let clock = number((!words.is_empty()).then_some(words))?;
            Ok(take(sandbox, index, &Objective { clock, ..now(sandbox) }))
        }))
    });
    let is_arrest = objective.task == Task::Arrest;
    let label = if is_arrest {
        row("who", objective.who, "")
    } else {
        row("guard", objective.guard, "the nearest with the nerve")
    };
    menu = menu.item('w', label, move |sandbox, _| {
        Next::swap(choose_someone(sandbox, "Who?", Meaning::is_enemy, move |sandbox, name| {
            let mut objective = now(sandbox);
            if is_arrest {
                objective.who = Some(name);
            } else {
                objective.guard = Some(name);
            }
            take(sandbox, index, &objective)
        }))
    });
    if objective.task == Task::Hold {
        menu = menu.item('m', "Move it to the room at the cursor", move |sandbox, _| {
            let room = sandbox.draft.map().label_at(sandbox.cursor).map(str::to_owned);
            take(sandbox, index, &Objective { room, ..now(sandbox) })
        });
    }
    menu.item('x', "Remove it", move |sandbox, _| {
        sandbox.edit(sandbox.draft.with_objective(index, None));
        sandbox.joins_last_edit = false;
        Next::swap(list(sandbox))
    })
}
