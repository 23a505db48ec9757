//! Saving the draft and leaving the sandbox, with whatever has to be asked first.

use super::state::Sandbox;
use crate::store::draft_file::NotSaved;
use crate::ui::context::Context;
use crate::ui::stack::{Exit, Next};
use crate::ui::widgets::{CONFIRM, Menu, Prompt};
use std::path::{Path, PathBuf};

/// What follows a save that works.
#[derive(Clone, Copy)]
enum Then {
    Stay,
    Leave,
}

pub fn save(sandbox: &mut Sandbox) -> Next<Sandbox> {
    save_and(sandbox, Then::Stay)
}

pub fn save_as(sandbox: &Sandbox) -> Next<Sandbox> {
    Next::open(ask_for_a_name(sandbox, "", Then::Stay))
}

pub fn leave(sandbox: &Sandbox) -> Next<Sandbox> {
    if !sandbox.file.has_unsaved(&sandbox.draft) {
        return Next::Leave(Exit::Quit);
    }
    let abandon = |sandbox: &mut Sandbox, _: &Context| {
        sandbox.is_abandoned = true;
        Next::Leave(Exit::Quit)
    };
    Next::open(
        Menu::new("The map is not saved", "")
            .item('s', "Save it, and leave", |sandbox, _| save_and(sandbox, Then::Leave))
            .item('n', "Go on drawing", |_, _| Next::Close)
            .item(CONFIRM, "Leave, and lose the changes", abandon),
    )
}

fn save_and(sandbox: &mut Sandbox, then: Then) -> Next<Sandbox> {
    match sandbox.file.path().map(Path::to_owned) {
        Some(path) => write(sandbox, path, false, then),
        None => Next::swap(ask_for_a_name(sandbox, "", then)),
    }
}

fn ask_for_a_name(sandbox: &Sandbox, note: &str, then: Then) -> Prompt<Sandbox> {
    let suggested = sandbox.file.suggested.to_string_lossy();
    Prompt::new("Save as", note, &suggested, move |sandbox, name| match name {
        "" => Err("It needs a name.".to_owned()),
        _ => Ok(write(sandbox, crate::ui::widgets::typed_path(name), false, then)),
    })
}

fn write(sandbox: &mut Sandbox, path: PathBuf, may_replace: bool, then: Then) -> Next<Sandbox> {
    let why = match (sandbox.file.save(&path, &sandbox.draft, may_replace), then) {
        (Ok(()), Then::Leave) => return Next::Leave(Exit::Quit),
        (Ok(()), Then::Stay) => {
            let mut words = format!("Saved as {}.", path.display());
            if !sandbox.stage.dealt.rolled().is_empty() {
                words += " Some people are rolled afresh for each game; t can keep them as shown.";
            }
            sandbox.say(words);
            return Next::Close;
        }
        (Err(why), _) => why,
    };
    let words = format!("{} was not written: {why}.", path.display());
    if !matches!(why, NotSaved::Changed | NotSaved::Exists) {
        return Next::swap(ask_for_a_name(sandbox, &words, then));
    }
    Next::swap(
        Menu::new("Replace the file?", &words)
            .item('n', "No", |_, _| Next::Close)
            .item('a', "Save under another name", move |sandbox, _| {
                Next::swap(ask_for_a_name(sandbox, "", then))
            })
            .item(CONFIRM, "Replace it", move |sandbox, _| {
                write(sandbox, path.clone(), true, then)
            }),
    )
}
