//! The questions that a session asks, and what follows from each answer.

use super::{Mode, Session};
use crate::mind::{EnemyId, GhostId};
use crate::observe::Debrief;
use crate::turn::Command;
use crate::turn::edit::Edit;
use crate::ui::app::Next;
use crate::ui::keys::Tool;
use crate::ui::popup::{Menu, Page};
use crate::world::Status;

#[derive(Clone)]
pub enum Choice {
    Back,
    Play(Command),
    ConfirmKilling(EnemyId),
    GhostType(GhostId, String),
    Aim(Tool),
    Overlay,
    Edit(Edit),
    /// Gives up the turns after the one on screen, and then does this.
    ChangeThePast(Box<Choice>),
    Present,
    Upgrade(usize),
    Title,
    Quit,
    /// Leaves although the game could not be saved.
    Abandon {
        to_title: bool,
    },
}

impl Session {
    pub(super) fn choose(&mut self, choice: Choice) -> Next {
        match choice {
            Choice::Back => {}
            Choice::Play(command) => _ = self.play(&command),
            Choice::ConfirmKilling(id) => self.ask_before_killing(id),
            Choice::GhostType(id, kind) => self.ask_what_holds(id, &kind),
            Choice::Aim(tool) => self.begin_aiming(tool),
            Choice::Overlay => self.open_overlay(),
            Choice::Edit(edit) => self.edit(edit),
            Choice::ChangeThePast(then) => {
                self.timeline.abandon_present();
                self.present_log = None;
                self.autosave.note_turn(self.timeline.game());
                return self.choose(*then);
            }
            Choice::Present => self.return_to_present(),
            Choice::Upgrade(index) => self.start_next_block(index),
            Choice::Title => return self.save_and_leave(true),
            Choice::Quit => return self.save_and_leave(false),
            Choice::Abandon { to_title } => return if to_title { Next::Title } else { Next::Quit },
        }
        Next::Stay
    }

    fn save_and_leave(&mut self, to_title: bool) -> Next {
        self.save();
        let Some(failure) = self.autosave.save_failure.as_ref() else {
            return self.choose(Choice::Abandon { to_title });
        };
        let menu = Menu::new("The game could not be saved", failure).item(
            'n',
            "Keep playing",
            Choice::Back,
        );
        self.mode =
            Mode::Menu(menu.item('y', "Leave anyway, and lose it", Choice::Abandon { to_title }));
        Next::Stay
    }

    pub(super) fn pause(&mut self) {
        let saves =
            if self.autosave.slot.is_some() && !self.run_is_over() { "Save and " } else { "" };
        let label = |what: &str| crate::text::capitalised(&format!("{saves}{what}"));
        let menu = Menu::new("Paused", "").item('r', "Resume", Choice::Back);
        self.mode = Mode::Menu(menu.item('t', label("go to the title menu"), Choice::Title).item(
            'q',
            label("quit"),
            Choice::Quit,
        ));
    }

    pub(super) fn offer_to_stay(&mut self) {
        let reward = self.game().rules.score.ghost_laid;
        let text = format!(
            "Every building is clear, but the dead are not at rest. Each ghost laid is worth {reward} points, and they can still hurt you."
        );
        let menu = Menu::new("All clear", &text).item('s', "Stay for the ghosts", Choice::Back);
        self.mode = Mode::Menu(menu.item('>', "Leave now", Choice::Play(Command::Leave)));
    }

    pub(super) fn ask_about_prisoner(&mut self) {
        let (view, game) = (&self.view, self.game());
        let allowed = |command: &Command| game.check(command).is_ok();
        let held = view.enemies.iter().filter(|enemy| {
            enemy.status == Status::Captured || enemy.is_active() && enemy.hands_up
        });
        let beside = held.filter(|enemy| enemy.pos.steps_to(view.player.pos) <= 1);
        let Some(prisoner) = beside.min_by_key(|enemy| {
            (
                !enemy.is_active(),
                !allowed(&Command::Question(enemy.id)),
                Some(enemy.id) != self.selected,
            )
        }) else {
            return self.notice = Some("No prisoner is beside you.".to_owned());
        };
        let offers = [
            ('c', "Cuff: safe for good", Command::Cuff(prisoner.id)),
            (
                'a',
                "Ask: who else is here, and what haunts the place",
                Command::Question(prisoner.id),
            ),
            ('o', "Order: make them tell the squad to give up", Command::Order(prisoner.id)),
            (
                'r',
                "Release: spreads word of mercy, but may fight again",
                Command::Release(prisoner.id),
            ),
        ];
        let open = offers.into_iter().filter(|(_, _, command)| allowed(command));
        let menu = open
            .fold(Menu::new(prisoner.name.clone(), ""), |menu, (key, label, command)| {
                menu.item(key, label, Choice::Play(command))
            });
        self.mode = Mode::Menu(menu.item('K', "Kill", Choice::ConfirmKilling(prisoner.id)));
    }

    pub(super) fn ask_before_killing(&mut self, id: EnemyId) {
        let cost = self.game().rules.score.prisoner_killed;
        let text = format!(
            "It scores {cost}. Those who learn of it will fight harder, and the dead may come back."
        );
        let menu = Menu::new("Kill a prisoner?", &text).item('n', "No", Choice::Back);
        self.mode = Mode::Menu(menu.item('y', "Yes", Choice::Play(Command::KillPrisoner(id))));
    }

    pub fn ask_for_overlay(&mut self) {
        if self.bot.is_some()
            || self
                .campaign
                .as_ref()
                .is_none_or(|campaign| campaign.unscored || campaign.outcome.is_some())
        {
            return self.open_overlay();
        }
        let menu = Menu::new(
            "Open the overlay?",
            "It lifts the fog, so this campaign will not be scored.",
        );
        self.mode =
            Mode::Menu(menu.item('n', "No", Choice::Back).item('y', "Yes", Choice::Overlay));
    }

    pub(super) fn show_debrief(&mut self) {
        let mut lines = match &self.campaign {
            Some(campaign) => campaign.debrief().lines,
            None => Debrief::of(&self.game().rules, &self.game().world).lines,
        };
        lines.splice(1..1, self.autosave.postscript());
        self.mode = Mode::Debrief(Page::of_text("Debrief", &lines));
    }

    /// From the debrief to the next block's upgrades, or out.
    pub(super) fn move_on(&mut self) -> Next {
        let Some(campaign) = self.campaign.as_ref().filter(|campaign| !campaign.offer.is_empty())
        else {
            return self.choose(Choice::Title);
        };
        let offers = campaign.offer.iter().enumerate().map(|(index, upgrade)| {
            let (name, effect) = upgrade.describe();
            (format!("{name:<16}{effect}"), Choice::Upgrade(index))
        });
        let text = "Your health and kit are restored. Taking many prisoners, or laying a ghost, widens this choice.";
        self.mode =
            Mode::Menu(Menu::new(format!("Before block {}", campaign.block()), text).items(offers));
        Next::Stay
    }

    pub(super) fn start_next_block(&mut self, upgrade: usize) {
        if let Some(campaign) = &mut self.campaign
            && campaign.choose(upgrade)
        {
            let game = campaign.start_block();
            self.replace_game(game);
        }
    }
}
