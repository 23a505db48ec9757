//! The commands that take over the terminal: `play`, `watch` and `replay`.

use super::args::{self, World};
use super::{Failure, tell};
use crate::bot::BotKind;
use crate::store::recording::Recording;
use crate::store::settings::Settings;
use crate::store::slots::{CannotContinue, Listing};
use crate::store::source::BadInput;
use crate::store::{self, Home};
use crate::ui::{self, App, Context, Keymap, Replay, Screen, Session, Theme, Title};
use std::path::Path;

pub fn play(args: &args::Play) -> Result<(), Failure> {
    let context = context(&args.screen, Some(&args.world))?;
    let session = match &args.map {
        Some(map) => start(map, &args.world, None, &context)?,
        None if args.resume => {
            let latest = Listing::all(&context.home).into_iter().next();
            let latest = latest
                .ok_or_else(|| Failure::Refused("there is no saved game to continue".to_owned()))?;
            match latest.open() {
                Ok((slot, save)) => Session::resume(slot, save),
                Err(error @ CannotContinue::Unreadable { has_previous: true, .. }) => {
                    let title = Title::after_damage(&context, &latest, &error);
                    return show(context, Screen::Title(Box::new(title)));
                }
                Err(error) => return Err(Failure::Refused(crate::text::plain(&error.to_string()))),
            }
        }
        None if args.record.is_some() => {
            return Err(Failure::Usage("--record needs a map".to_owned()));
        }
        None => {
            context.source.load_rules()?;
            let title = Title::new(&context);
            return show(context, Screen::Title(Box::new(title)));
        }
    };
    show_session(context, session, args.record.as_deref(), &args.screen)
}

pub fn watch(args: &args::Watch) -> Result<(), Failure> {
    let context = context(&args.screen, Some(&args.world))?;
    let session = start(&args.map, &args.world, Some(args.bot), &context)?;
    show_session(context, session, args.record.as_deref(), &args.screen)
}

pub fn replay(args: &args::Replay) -> Result<(), Failure> {
    let context = context(&args.screen, None)?;
    let opened =
        Recording::open(&args.file).and_then(|recording| Replay::new(recording, args.screen.debug));
    show(context, Screen::Replay(Box::new(opened.map_err(|why| BadInput::file(&args.file, why))?)))
}

fn context(screen: &args::Screen, world: Option<&World>) -> Result<Context, Failure> {
    let home = Home::find();
    let mut settings = Settings::load(&home, |keys| Keymap::new(keys).map(drop))?;
    settings.ascii |= screen.ascii;
    settings.animation &= !screen.no_animation;
    Ok(Context {
        home,
        keymap: Keymap::new(&settings.keys).unwrap_or_default(),
        theme: Theme::new(&settings, |name| std::env::var(name).ok()),
        settings,
        source: world.map(|world| world.source(Path::new(""))).unwrap_or_default(),
        seed: world.and_then(|world| world.seed),
    })
}

fn start(
    map: &Path,
    world: &World,
    bot: Option<BotKind>,
    context: &Context,
) -> Result<Session, Failure> {
    let source = world.source(map);
    if source.is_stdin() {
        return Err(Failure::Usage(
            "the keyboard needs standard input, so the map must be a file".to_owned(),
        ));
    }
    Ok(Session::start(source, world.seed.unwrap_or_else(store::random_seed), bot, &context.home)?)
}

fn show_session(
    context: Context,
    mut session: Session,
    record: Option<&Path>,
    screen: &args::Screen,
) -> Result<(), Failure> {
    if record.is_some() && session.is_campaign() {
        return Err(Failure::Usage("--record holds one run of one map, not a campaign".to_owned()));
    }
    ui::require_terminal()?;
    if let Some(path) = record {
        session.record_to(path)?;
    }
    if screen.debug {
        session.ask_for_overlay();
    }
    show(context, Screen::Play(Box::new(session)))
}

fn show(context: Context, screen: Screen) -> Result<(), Failure> {
    ui::require_terminal()?;
    let mut app = App::new(context, screen);
    ui::run(&mut app)?;
    app.parting_words().into_iter().for_each(tell);
    Ok(())
}
