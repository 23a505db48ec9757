//! The forms that change a person, a ghost, a way in or the name of a room.

use super::state::Sandbox;
use super::strokes;
use crate::grid::Pos;
use crate::map::{Figure, Meaning};
use crate::rules::{GARRISON, PLAYERS_SIDE};
use crate::text::{Name, spaced};
use crate::ui::context::Context;
use crate::ui::stack::Next;
use crate::ui::widgets::{Menu, Prompt};
use serde_json::json;

/// Each takes a glyph of the legend.
const MOST_SETTLED: usize = 60;

/// Sets one field from some words. With none, the field is left to the game.
type Setter = fn(&mut Figure, Option<&str>) -> Result<(), String>;

/// Opens the form for whatever is under the cursor.
pub fn change(sandbox: &mut Sandbox) -> Next<Sandbox> {
    let pos = sandbox.cursor;
    match sandbox.draft.at(pos).map(|figure| figure.is) {
        Some(is) if is.is_figure() || is == Meaning::Entry => Next::open(form(sandbox, 0)),
        _ if sandbox.draft.map().layout().room_at(pos).is_some() => {
            Next::open(name_room(sandbox, pos))
        }
        _ => {
            sandbox.say("There is nobody here to change, and no room to name.");
            Next::Stay
        }
    }
}

/// Someone whose fortitude is set is only what the map says, so what they were dealt is written too.
pub fn embolden(sandbox: &mut Sandbox, by: i8) {
    let pos = sandbox.cursor;
    let (Some(drawn), Some(dealt)) = (sandbox.draft.at(pos), sandbox.stage.dealt.at(pos)) else {
        return;
    };
    let fortitude = dealt.fortitude.map(|now| now.saturating_add_signed(by).min(20));
    let figure = Figure { fortitude, kind: dealt.kind, quirk: dealt.quirk, ..drawn };
    sandbox.edit(sandbox.draft.changed(pos, &figure));
}

/// Writes into the map what the dice gave everyone, so that each game has the sums that are shown.
pub fn settle_rolls(sandbox: &mut Sandbox) {
    let rolled = sandbox.stage.dealt.rolled();
    if rolled.len() > MOST_SETTLED {
        return sandbox.say(format!("That is for a map of up to {MOST_SETTLED} people."));
    }
    let settled = rolled.into_iter().try_fold(sandbox.draft.clone(), |draft, pos| {
        let (Some(drawn), Some(dealt)) = (draft.at(pos), sandbox.stage.dealt.at(pos)) else {
            return Ok(draft);
        };
        draft.changed(pos, &Figure { life: drawn.life, ..dealt.clone() })
    });
    sandbox.edit(settled);
}

/// The name that someone is shown with, which is written into the map if it was only dealt.
pub fn settle_name(sandbox: &mut Sandbox, pos: Pos) -> Option<String> {
    let name = sandbox.stage.dealt.at(pos)?.name.clone();
    let figure = Figure { name: name.clone(), ..sandbox.draft.at(pos)? };
    if sandbox.edit(sandbox.draft.changed(pos, &figure)) { name } else { None }
}

/// A list of people to choose from, nearest first.
pub fn choose_someone(
    sandbox: &Sandbox,
    title: &str,
    suits: fn(Meaning) -> bool,
    then: impl Fn(&mut Sandbox, String) -> Next<Sandbox> + Clone + 'static,
) -> Menu<Sandbox> {
    let figures = sandbox.draft.map().blueprint.figures.iter();
    let mut places =
        Vec::from_iter(figures.filter(|(_, figure)| suits(figure.is)).map(|&(pos, _)| pos));
    places.sort_by_key(|pos| pos.distance_squared(sandbox.cursor));
    let mut menu =
        Menu::new(title, if places.is_empty() { "There is nobody who would do." } else { "" });
    for pos in places.into_iter().take(100) {
        let then = then.clone();
        let label = format!("{}, at {},{}", strokes::describe(sandbox, pos), pos.x, pos.y);
        menu = menu.unkeyed_item(label, move |sandbox, _| match settle_name(sandbox, pos) {
            Some(name) => then(sandbox, name),
            None => Next::Close,
        });
    }
    menu
}

/// A form is built afresh after each change, and `entry` is the one that its cursor is on.
fn form(sandbox: &Sandbox, entry: usize) -> Menu<Sandbox> {
    let pos = sandbox.cursor;
    let drawn = sandbox.draft.at(pos).unwrap_or_default();
    let dealt = sandbox.stage.dealt.at(pos).unwrap_or(&drawn);
    let rules = sandbox.stage.rules();
    let mut form = Form {
        menu: Menu::new(strokes::describe(sandbox, pos), sandbox.notice.as_deref().unwrap_or("")),
        count: 0,
    };
    form = form.typed('n', "name", shown(&drawn.name, &dealt.name), |figure, words| {
        figure.name = words.map(str::to_owned);
        Ok(())
    });
    if drawn.is == Meaning::Ghost {
        let types =
            sandbox.stage.game.world.lore.types.iter().map(|(name, _)| name.clone()).collect();
        form = form.chosen(
            'y',
            "type",
            shown(&drawn.ghost_type, &dealt.ghost_type),
            types,
            |figure, words| {
                figure.ghost_type = words.map(str::to_owned);
                Ok(())
            },
        );
        form = form.tie(drawn.tied_to.as_deref());
    } else if drawn.is != Meaning::Entry {
        form = form.typed(
            'f',
            "fortitude",
            shown(&drawn.fortitude, &dealt.fortitude),
            |figure, words| {
                figure.fortitude = number(words)?;
                Ok(())
            },
        );
        let kinds = rules.kinds.keys().map(Name::to_string).collect();
        form = form.chosen('i', "kind", shown(&drawn.kind, &dealt.kind), kinds, |figure, words| {
            figure.kind = words.map(Name::new);
            Ok(())
        });
        let traits = rules.traits.keys().map(Name::to_string).collect();
        form = form.chosen(
            't',
            "trait",
            shown(&drawn.quirk, &dealt.quirk),
            traits,
            |figure, words| {
                figure.quirk = words.map(Name::new);
                Ok(())
            },
        );
        form = form.side(drawn.side(), rules.sides.keys().map(Name::to_string).collect());
        form = form.typed('r', "rounds", shown(&drawn.ammo, &None), |figure, words| {
            figure.ammo = number(words)?;
            Ok(())
        });
        form = form.switch('w', "wounded", &drawn, |figure| &mut figure.wounded);
        form = form.switch('p', "keeps its post", &drawn, |figure| &mut figure.sentry);
    }
    if drawn.is != Meaning::Entry {
        form = form.switch('a', "asleep", &drawn, |figure| &mut figure.asleep);
    }
    form.menu.starting_on(entry)
}

/// A value, and the words for it on the form.
struct Shown {
    given: String,
    label: String,
}

fn shown<T: ToString>(drawn: &Option<T>, dealt: &Option<T>) -> Shown {
    match (drawn, dealt) {
        (Some(value), _) => Shown { given: value.to_string(), label: spaced(value.to_string()) },
        (None, Some(value)) => Shown {
            given: String::new(),
            label: format!("left to the dice: {} here", spaced(value.to_string())),
        },
        (None, None) => Shown { given: String::new(), label: "not set".to_owned() },
    }
}

pub fn number<T: std::str::FromStr>(words: Option<&str>) -> Result<Option<T>, String> {
    let parse =
        |words: &str| words.parse().map_err(|_| "That is not a whole number in range.".to_owned());
    words.map(parse).transpose()
}

/// Makes a change to whoever is under the cursor, and goes back to their form.
fn apply(
    sandbox: &mut Sandbox,
    entry: usize,
    change: impl FnOnce(&mut Figure) -> Result<(), String>,
) -> Result<Next<Sandbox>, String> {
    let mut figure = sandbox.draft.at(sandbox.cursor).unwrap_or_default();
    change(&mut figure)?;
    sandbox.notice = None;
    sandbox.edit(sandbox.draft.changed(sandbox.cursor, &figure));
    sandbox.joins_last_edit = false;
    Ok(Next::swap(form(sandbox, entry)))
}

struct Form {
    menu: Menu<Sandbox>,
    count: usize,
}

impl Form {
    /// `open` is given the number of its own entry.
    fn row(
        self,
        key: char,
        name: &str,
        value: &str,
        open: impl Fn(&mut Sandbox, usize) -> Next<Sandbox> + 'static,
    ) -> Self {
        let entry = self.count;
        let menu = self
            .menu
            .item(key, format!("{name:<16}{value}"), move |sandbox, _| open(sandbox, entry));
        Self { menu, count: entry + 1 }
    }

    fn typed(
        self,
        key: char,
        name: &'static str,
        Shown { given, label }: Shown,
        set: Setter,
    ) -> Self {
        self.row(key, name, &label, move |_, entry| {
            Next::swap(Prompt::new(
                name,
                "Leave it empty, and the game decides.",
                &given,
                move |sandbox, words| {
                    apply(sandbox, entry, |figure| {
                        set(figure, (!words.is_empty()).then_some(words))
                    })
                },
            ))
        })
    }

    fn chosen(
        self,
        key: char,
        name: &'static str,
        shown: Shown,
        choices: Vec<String>,
        set: Setter,
    ) -> Self {
        self.row(key, name, &shown.label, move |_, entry| {
            Next::swap(choose(name, &choices, entry, set))
        })
    }

    fn switch(
        self,
        key: char,
        name: &str,
        drawn: &Figure,
        field: fn(&mut Figure) -> &mut Option<bool>,
    ) -> Self {
        let is_on = *field(&mut drawn.clone()) == Some(true);
        self.row(key, name, if is_on { "yes" } else { "no" }, move |sandbox, entry| {
            let flip = |figure: &mut Figure| {
                *field(figure) = (!is_on).then_some(true);
                Ok(())
            };
            apply(sandbox, entry, flip).unwrap_or(Next::Close)
        })
    }

    fn side(self, side: Name, sides: Vec<String>) -> Self {
        let set: Setter = |figure, words| {
            figure.side = words.map(Name::new);
            Ok(())
        };
        self.row('s', "side", side.as_str(), move |_, entry| {
            let new_gang = move |_: &mut Sandbox, _: &Context| {
                let note = "It is hostile to you and to the garrison.";
                Next::swap(Prompt::new(
                    "The gang's name",
                    note,
                    "",
                    move |sandbox: &mut Sandbox, name| {
                        if name.is_empty()
                            || sandbox.stage.rules().sides.contains_key(&Name::new(name))
                        {
                            return Err("It needs a name that no side has.".to_owned());
                        }
                        let foes = json!([PLAYERS_SIDE, GARRISON]);
                        if !sandbox.edit(sandbox.draft.with_setting(
                            &["sides", name],
                            "hostile",
                            &foes,
                        )) {
                            return Err(sandbox.notice.take().unwrap_or_default());
                        }
                        apply(sandbox, entry, |figure| set(figure, Some(name)))
                    },
                ))
            };
            Next::swap(choose("side", &sides, entry, set).item('n', "a new gang", new_gang))
        })
    }

    fn tie(self, tied_to: Option<&str>) -> Self {
        self.row('t', "tied to", tied_to.unwrap_or("left to the dice"), |sandbox, entry| {
            let tie = move |sandbox: &mut Sandbox, name: Option<String>| {
                let set = |figure: &mut Figure| {
                    figure.tied_to = name;
                    Ok(())
                };
                apply(sandbox, entry, set).unwrap_or(Next::Close)
            };
            let menu = choose_someone(
                sandbox,
                "Tied to whom?",
                Meaning::is_enemy,
                move |sandbox, name| tie(sandbox, Some(name)),
            );
            Next::swap(menu.item('-', "leave it to the dice", move |sandbox, _| tie(sandbox, None)))
        })
    }
}

fn choose(title: &str, choices: &[String], entry: usize, set: Setter) -> Menu<Sandbox> {
    let taking = |choice: Option<String>| {
        move |sandbox: &mut Sandbox, _: &Context| {
            apply(sandbox, entry, |figure| set(figure, choice.as_deref())).unwrap_or(Next::Close)
        }
    };
    let mut menu = Menu::new(title, "").item('-', "not set", taking(None));
    for choice in choices {
        menu = menu.unkeyed_item(spaced(choice), taking(Some(choice.clone())));
    }
    menu
}

fn name_room(sandbox: &Sandbox, pos: Pos) -> Prompt<Sandbox> {
    let now = sandbox.draft.map().label_at(pos).unwrap_or_default();
    Prompt::new(
        "The name of this room",
        "Such as kitchen, or dye works.",
        now,
        move |sandbox: &mut Sandbox, name| {
            if sandbox.draft.map().label_at(pos).unwrap_or_default() != name {
                sandbox.edit(sandbox.draft.with_label(pos, (!name.is_empty()).then_some(name)));
            }
            Ok(Next::Close)
        },
    )
}
