//! `agent`: plays a game for another program, a line of JSON for each line that it sends.

use super::args::Agent;
use super::output::{Failure, warn, warn_of_pack, warn_of_rules};
use crate::game::Game;
use crate::game::campaign::Campaign;
use crate::measure::run::Scenario;
use crate::store::recording::{Block, Recorder};
use crate::store::source::BadInput;
use crate::text;
use crate::turn::setup::Setup;
use crate::turn::{Command, Refusal};
use serde::Deserialize;
use serde_json::{Value, json};
use std::io::{self, BufRead, Read, Write};
use std::path::Path;

const MAX_LINE_BYTES: u64 = 1 << 20;

pub fn run(args: &Agent, out: &mut impl Write) -> Result<(), Failure> {
    let source = args.world.source(&args.map);
    if source.is_stdin() || args.record.as_deref() == Some(Path::new("-")) {
        return Err(Failure::Usage(
            "`agent` talks on standard input and output, so `-` cannot name a file".to_owned(),
        ));
    }
    let seed = args.world.seed.unwrap_or_else(crate::store::random_seed);
    let scenario = if source.is_series() {
        let campaign = source.load_series(seed)?;
        warn_of_pack(&source, &campaign)?;
        Scenario::Campaign(campaign.into())
    } else {
        let setup = source.load(seed)?;
        warn(&args.map, setup.map.warnings());
        Scenario::Map(setup.into())
    };
    warn_of_rules(&source, scenario.rules())?;
    let recorder = args
        .record
        .as_deref()
        .map(|path| Recorder::create(path).map_err(|error| BadInput::file(path, error)));
    let table = Table::set(&scenario, seed, recorder.transpose()?)?;
    Ok(serve(&scenario, table, io::stdin().lock(), out)?)
}

enum Request {
    Do(Command),
    Forecast(Command),
    Reset(u64),
}

/// The game that is being served, and the series that it is part of.
struct Table {
    seed: u64,
    game: Game,
    series: Option<Campaign>,
    recorder: Option<Recorder>,
}

impl Table {
    fn set(scenario: &Scenario, seed: u64, recorder: Option<Recorder>) -> io::Result<Self> {
        let (game, series) = match scenario {
            Scenario::Map(setup) => (Setup { seed, ..*setup.clone() }.start(), None),
            Scenario::Campaign(first) => {
                let mut campaign = first.afresh(seed, &first.rules);
                (campaign.move_on(), Some(campaign))
            }
        };
        let mut table = Self { seed, game, series, recorder };
        table.begin_recording().map(|()| table)
    }

    fn begin_recording(&mut self) -> io::Result<()> {
        let block = self.series.as_ref();
        let block = block.map(|run| Block { campaign_seed: run.seed, number: run.latest_block() });
        self.recorder.iter_mut().try_for_each(|recorder| recorder.begin(&self.game, block))
    }

    fn view(&self) -> Value {
        let mut reply = json!({ "view": self.game.view() });
        if let Some(campaign) = &self.series {
            reply["block"] = json!(campaign.latest_block());
        }
        reply
    }

    fn opening(&self) -> Value {
        let mut reply = self.view();
        reply["seed"] = json!(self.seed.to_string());
        reply
    }

    /// When a map ends and the series does not, the reply has the first view of the next.
    fn after_turn(&mut self) -> io::Result<Value> {
        self.recorder.iter_mut().try_for_each(|recorder| recorder.record(&self.game))?;
        let campaign = match &mut self.series {
            Some(campaign) if self.game.outcome().is_some() => campaign,
            _ => return Ok(self.view()),
        };
        campaign.finish_block(&self.game);
        if campaign.outcome.is_some() {
            return Ok(self.view());
        }
        let ended = std::mem::replace(&mut self.game, campaign.move_on()).view();
        self.begin_recording()?;
        let mut reply = self.view();
        reply["ended"] = json!(ended);
        Ok(reply)
    }
}

fn serve(
    scenario: &Scenario,
    mut table: Table,
    mut input: impl BufRead,
    out: &mut impl Write,
) -> io::Result<()> {
    let refused = |why: Refusal| json!({ "refused": why.to_string() });
    let mut reply = table.opening();
    loop {
        writeln!(out, "{}", text::escaped_json(reply.to_string()))?;
        out.flush()?;
        let Some(request) = next_request(&mut input)? else { return Ok(()) };
        reply = match request {
            Err(error) => {
                json!({ "error": text::plain(&error).chars().take(1000).collect::<String>() })
            }
            Ok(Request::Forecast(command)) => table
                .game
                .forecast(&command)
                .map_or_else(refused, |forecast| json!({ "forecast": forecast })),
            Ok(Request::Do(command)) => match table.game.command(&command) {
                Err(why) => refused(why),
                Ok(()) => table.after_turn()?,
            },
            Ok(Request::Reset(seed)) => {
                table = Table::set(scenario, seed, table.recorder)?;
                table.opening()
            }
        };
    }
}

/// Nothing at the end of input, and otherwise a request or what is wrong with the line.
fn next_request(input: &mut impl BufRead) -> io::Result<Option<Result<Request, String>>> {
    let mut line = Vec::new();
    if input.take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    if line.len() as u64 > MAX_LINE_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(Err("The line is longer than the limit of 1 MiB.".to_owned())));
    }
    Ok(Some(parse(line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line))))
}

fn parse(line: &[u8]) -> Result<Request, String> {
    let value: Value = serde_json::from_slice(line)
        .map_err(|error| format!("That is not a line of JSON: {error}."))?;
    let command = |value: &Value| match value.get("do") {
        Some(_) => {
            Command::deserialize(value).map_err(|error| format!("That is not a command: {error}."))
        }
        None => {
            Err(r#"Expected {"do": ...}, {"forecast": {"do": ...}} or {"reset": SEED}."#.to_owned())
        }
    };
    let only = |key: &str| value.as_object().filter(|table| table.len() == 1)?.get(key);
    match (only("forecast"), only("reset")) {
        (Some(asked), _) => command(asked).map(Request::Forecast),
        (_, Some(seed)) => {
            let seed = seed.as_u64().or_else(|| seed.as_str()?.parse().ok());
            seed.map(Request::Reset)
                .ok_or("A seed is a whole number from 0 to 2^64-1, or a string of one.".to_owned())
        }
        _ => command(&value).map(Request::Do),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::turn::setup::Setup;
    use proptest::prelude::*;

    fn replies(input: &[u8]) -> Vec<Value> {
        let setup = Setup::new(&crate::Map::bundled("ten").unwrap(), &crate::Rules::standard(), 4);
        let mut out = Vec::new();
        let scenario = Scenario::Map(setup.into());
        serve(&scenario, Table::set(&scenario, 4, None).unwrap(), input, &mut out).unwrap();
        out.lines().map(|line| line.unwrap().parse().unwrap()).collect()
    }

    #[test]
    fn each_request_gets_its_kind_of_reply() {
        let long = format!("{}{{\"do\": \"wait\"}}", " ".repeat(1 << 20));
        let lines = [
            "\u{feff}{\"do\": \"wait\"}\r",
            r#"{"do": "reload"}"#,
            r#"{"forecast": {"do": "fire", "who": 3}}"#,
            r#"{"do": "dance"}"#,
            &long,
            "",
            r#"{"do": "wait", "who": 3}"#,
            r#"{"reset": "4"}"#,
        ];
        let replies = replies(lines.join("\n").as_bytes());
        let kinds =
            ["view", "view", "refused", "forecast", "error", "error", "error", "error", "view"];
        assert_eq!(replies.len(), kinds.len());
        replies
            .iter()
            .zip(kinds)
            .for_each(|(reply, kind)| assert!(!reply[kind].is_null(), "{kind}: {reply}"));
        assert!(replies[5]["error"].as_str().unwrap().contains("1 MiB"));
        assert_eq!((&replies[1]["view"]["turn"], &replies[8]), (&json!(1), &replies[0]));
        let enemy = &replies[0]["view"]["enemies"][0];
        let prospect = &replies[3]["forecast"]["failure"][0];
        assert!(enemy["morale"]["total"].is_i64() && enemy.get("options").is_none());
        assert!(
            prospect["id"] == enemy["id"]
                && prospect["total"].is_i64()
                && prospect["stance"].is_string()
        );
    }

    fn lines() -> impl Strategy<Value = Vec<u8>> {
        let number = prop_oneof![
            -3..45i64,
            any::<i32>().prop_map(i64::from),
            any::<i64>(),
            Just(i32::MIN.into()),
            Just(100_000)
        ];
        let aimed = ("suppress|flashbang|smoke|camera", number.clone(), number.clone())
            .prop_map(|(verb, x, y)| json!({ "do": verb, "x": x, "y": y }));
        let at_someone =
            ("fire|taunt|strike|take_down|cuff|question|release|kill_prisoner", number.clone())
                .prop_map(|(verb, who)| json!({ "do": verb, "who": who }));
        let naming = number.clone().prop_map(
            |who| json!({ "do": "name_ghost", "who": who, "type": "shade", "tether": "duty" }),
        );
        let command = prop_oneof![aimed, at_someone, naming];
        let json = prop_oneof![
            4 => command.clone(),
            2 => command.prop_map(|command| json!({ "forecast": command })),
            1 => number.prop_map(|seed| json!({ "reset": seed })),
        ];
        prop_oneof![
            6 => json.prop_map(|value| value.to_string().into_bytes()),
            2 => prop::collection::vec(any::<u8>(), 0..40),
            1 => Just("[".repeat(5000).into_bytes()),
        ]
    }

    proptest! {
        #![proptest_config(crate::seeded_cases(60))]
        #[test]
        fn any_bytes_get_one_reply_a_line(lines in prop::collection::vec(lines(), 0..30)) {
            let input = lines.join(&b'\n');
            prop_assert_eq!(replies(&input).len(), 1 + input.split_inclusive(|&byte| byte == b'\n').count());
        }
    }
}
