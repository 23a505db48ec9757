//! The commands that take over the terminal: `play`, `watch`, `edit` and `replay`.

use super::args::{self, World};
use super::output::{Failure, Product, tell};
use crate::bot::BotKind;
use crate::mind::Actor;
use crate::store::Home;
use crate::store::draft_file::DraftFile;
use crate::store::recording::Recording;
use crate::store::settings::Settings;
use crate::store::slots::{CannotContinue, Listing};
use crate::store::source::{BadInput, Source};
use crate::ui::{self, App, Context, Keymap, Place, Replay, Scene, Session, Support, Theme};
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

const CAST: Product = Product { what: "an asciicast", mark: ui::cast::OPENING };
const PAGE: Product = Product { what: "a replay's page", mark: ui::page::MARK };

pub fn play(args: &args::Play) -> Result<(), Failure> {
    let context = context(&args.screen, Some(&args.world))?;
    let session = match &args.map {
        Some(map) => start(args.world.source(map), None, &context)?,
        None if args.resume => {
            let latest = Listing::all(&context.home).into_iter().next();
            let latest = latest
                .ok_or_else(|| Failure::Refused("there is no saved game to continue".to_owned()))?;
            match latest.open() {
                Ok((slot, save)) => Session::resume(slot, save),
                Err(error @ CannotContinue::Unreadable { has_previous: true, .. }) => {
                    let title = Scene::after_damage(&context, &latest, &error);
                    return show(context, title);
                }
                Err(error) => return Err(Failure::Refused(crate::text::plain(&error.to_string()))),
            }
        }
        None if args.record.is_some() => {
            return Err(Failure::Usage("--record needs a map".to_owned()));
        }
        None => {
            context.source.load_rules()?;
            let title = Scene::title(&context);
            return show(context, title);
        }
    };
    let mut session = prepare(session, args.record.as_deref(), args.screen.debug)?;
    if args.watch {
        ui::watch_files(&mut session);
    }
    show(context, Scene::play(session))
}

pub fn watch(args: &args::Watch) -> Result<(), Failure> {
    let context = context(&args.screen, Some(&args.world))?;
    let source = Source { without: args.player.without.clone(), ..args.world.source(&args.map) };
    let place = args.opening.place();
    if place.block.is_some() && !source.is_series() {
        return Err(Failure::Usage("--block is for a campaign or a pack".to_owned()));
    }
    let session = start(source, Some(args.bot), &context)?;
    let mut session =
        prepare(session, args.record.as_deref(), args.screen.debug || place.who.is_some())?;
    if args.opening.turn.is_some() || place.block.is_some() || place.who.is_some() {
        ui::open_at(&mut session, place);
    }
    show(context, Scene::play(session))
}

pub fn edit(args: &args::Edit) -> Result<(), Failure> {
    let context = context(&args.screen, Some(&args.world))?;
    let source = args.world.source(&args.file);
    if source.is_stdin() {
        return Err(Failure::Usage("the sandbox needs a file".to_owned()));
    }
    let source = source.for_editing()?;
    let (file, draft) = DraftFile::open(&source)?;
    let scene = Scene::sandbox(file, draft, source.load_rules()?, &context);
    show(context, scene.map_err(|problem| BadInput::file(&args.file, problem))?)
}

pub fn replay(args: &args::Replay, out: &mut impl Write) -> Result<(), Failure> {
    let context = context(&args.screen, None)?;
    let place = args.opening.place();
    let with_overlay = args.screen.debug || place.who.is_some();
    let opened = Recording::open(&args.file)
        .and_then(|recording| Replay::new(recording, place, with_overlay));
    let replay = opened.map_err(|why| BadInput::file(&args.file, why))?;
    let turns = args.turns.unwrap_or(usize::MAX);
    if (args.cast.is_some() || args.html.is_some())
        && let Some(notice) = replay.notice()
    {
        tell(format_args!("warning: {notice}"));
    }
    match (&args.cast, &args.html) {
        (Some(path), _) if path == Path::new("-") => {
            Ok(ui::cast::write(replay, &context, turns, out)?)
        }
        (Some(path), _) => {
            CAST.check_place(path)?;
            let written = File::create(path).and_then(|file| {
                ui::cast::write(replay, &context, turns, &mut BufWriter::new(file))
            });
            Ok(written.map_err(|error| BadInput::file(path, error))?)
        }
        (_, Some(path)) => {
            let is_stdout = path == Path::new("-");
            if !is_stdout {
                PAGE.check_place(path)?;
            }
            let page = ui::page::write(replay, &context, turns, place.who);
            let page = page.map_err(|why| BadInput::file(&args.file, why))?;
            if is_stdout {
                Ok(out.write_all(page.as_bytes())?)
            } else {
                PAGE.save(path, page.as_bytes())
            }
        }
        (None, None) => show(context, Scene::Replay(Box::new(replay))),
    }
}

impl args::Opening {
    fn place(&self) -> Place {
        Place {
            block: self.block.map(usize::from),
            turn: self.turn.unwrap_or(0),
            who: self.who.map(Actor::numbered),
        }
    }
}

fn context(screen: &args::Screen, world: Option<&World>) -> Result<Context, Failure> {
    let home = Home::find();
    let mut settings = Settings::load(&home, |keys| Keymap::new(keys).map(drop))?;
    settings.ascii |= screen.ascii;
    settings.animation &= !screen.no_animation;
    Ok(Context {
        home,
        keymap: Keymap::new(&settings.keys).unwrap_or_default(),
        // A cast keeps this, since it is seen in a player whatever terminal it is made in.
        theme: Theme::new(&settings, Support::FULL),
        settings,
        source: world.map(|world| world.source(Path::new(""))).unwrap_or_default(),
        seed: world.and_then(|world| world.seed),
    })
}

fn start(source: Source, bot: Option<BotKind>, context: &Context) -> Result<Session, Failure> {
    if source.is_stdin() {
        return Err(Failure::Usage(
            "the keyboard needs standard input, so the map must be a file".to_owned(),
        ));
    }
    Ok(Session::start(source, context.seed, bot, &context.home)?)
}

fn prepare(
    mut session: Session,
    record: Option<&Path>,
    with_overlay: bool,
) -> Result<Session, Failure> {
    if record == Some(Path::new("-")) {
        return Err(Failure::Usage(
            "the screen needs standard output, so --record needs a file".to_owned(),
        ));
    }
    ui::require_terminal()?;
    if let Some(path) = record {
        session.record_to(path)?;
    }
    if with_overlay {
        session.ask_for_overlay();
    }
    Ok(session)
}

fn show(mut context: Context, scene: Scene) -> Result<(), Failure> {
    ui::require_terminal()?;
    context.theme = Theme::new(&context.settings, Support::of_terminal(&context.settings));
    let mut app = App::new(context, scene);
    ui::run(&mut app)?;
    app.parting_words().into_iter().for_each(tell);
    Ok(())
}
