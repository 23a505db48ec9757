//! The command line, as scripts see it.
#![cfg(feature = "terminal")]

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;

/// The exit code, standard output and standard error.
fn run_with(args: &str, stdin: &str) -> (i32, String, String) {
    let home = tempfile::tempdir().unwrap();
    let mut command = cargo_bin_cmd!("coldfeet");
    let output = command
        .env("COLDFEET_HOME", home.path())
        .args(args.split(' '))
        .write_stdin(stdin)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn stdout(args: &str) -> String {
    let (code, stdout, stderr) = run_with(args, "");
    assert_eq!(code, 0, "{stderr}");
    stdout
}

fn json(args: &str) -> Value {
    stdout(args).parse().unwrap()
}

#[test]
fn check_reports_how_a_map_was_read() {
    let (code, report, _) = run_with("check - --json --legend &=enemy", "XXXXX\nX.&.X\nXXXXX");
    let report: Value = report.parse().unwrap();
    let counts = ["width", "height", "rooms", "buildings", "enemies", "ghosts"]
        .map(|key| report[key].as_u64().unwrap());
    assert_eq!((code, counts), (0, [5, 3, 1, 1, 1, 0]));
    assert_eq!(report["grid"], serde_json::json!(["#####", "#@e.#", "#####"]));
    assert_eq!(
        (&report["warnings"][1]["line"], &report["warnings"][1]["column"]),
        (&2.into(), &2.into())
    );
}

#[test]
fn check_lists_triggers_and_the_ways_in_as_entry_numbers_them() {
    let map = "#######\n#@.e.w#\n#######\n[legend]\nw = 'entry'\n\
               [[triggers]]\non_turn = 9\nsay = 'Boots.'\nbring = 'ee'\nat = '4,1'\n";
    let (_, text, _) = run_with("check -", map);
    let listed = "Trigger 1: on turn 9, puts words in the log and brings 2 more to 4,1.\n\
                  Way in 1: at 1,1.\nWay in 2: at 5,1.\n";
    assert!(text.ends_with(listed), "{text}");
    let first_view: Value = run_with("agent bank --entry 2", "").1.parse().unwrap();
    let player = &first_view["view"]["player"];
    assert!(
        stdout("check bank").contains(&format!("Way in 2: at {},{}.", player["x"], player["y"]))
    );
}

#[test]
fn bad_input_exits_1_and_bad_usage_exits_2() {
    for (args, stdin, code, says) in [
        ("check -", "#@e#\n[map]\nalert = 3", 1, "line 3, column 1"),
        ("check -", "#@W#\n[legend]\nW = { is = 'ghost', type = 'shad' }", 1, "`shade`"),
        ("check - --strict", "#.e#", 1, "--strict"),
        ("check tanery", "", 1, "tannery"),
        ("sim ten --rules nowhere.toml", "", 1, "classic"),
        ("replay Cargo.toml", "", 1, "not a coldfeet-recording"),
        ("play --continue", "", 1, "no saved game"),
        ("tannery", "", 1, "needs a terminal"),
        ("play -", "", 2, "must be a file"),
        ("sim ten --bot nobody", "", 2, "tactician"),
        ("sim ten --runs 2 --record x", "", 2, "one run"),
        ("generate --width 5", "", 2, "24x14"),
        ("plya x.txt", "", 2, "no such command: `plya`; did you mean `play`?"),
        ("chekc", "", 2, "did you mean `check`?"),
        ("dance ten", "", 2, "no such command"),
        ("replay x.jsonl --cast a.gif", "", 2, "not a .gif"),
        ("sim ten --record a.MP4", "", 2, "not a .mp4"),
    ] {
        let (exit, _, stderr) = run_with(args, stdin);
        assert!(exit == code && stderr.contains(says), "{args}: {exit} {stderr}");
    }
}

const CORRIDOR: &str =
    "#######\n#@...s#\n#######\n\n[legend]\ns = { is = \"enemy\", fortitude = 9 }\n";

#[test]
fn agent_wins_by_what_solve_prints_and_no_shorter_win_is_claimed() {
    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("map.txt").display().to_string();
    std::fs::write(&map, CORRIDOR).unwrap();
    let commands = stdout(&format!("solve {map} --turns 8 --seed 5"));
    let (_, replies, _) = run_with(&format!("agent {map} --seed 5"), &commands);
    let last: Value = replies.lines().last().unwrap().parse().unwrap();
    assert_eq!(last["view"]["outcome"], "cleared");

    let fewer = commands.lines().count() - 1;
    let (code, commands, why) = run_with(&format!("solve {map} --turns {fewer} --seed 5"), "");
    assert_eq!((code, commands.as_str()), (1, ""));
    assert!(why.contains("there is no win in") && why.contains("trying lines of"), "{why}");
}

#[test]
fn solve_gives_up_at_its_limit_and_says_which() {
    let (code, commands, why) = run_with("solve tannery --turns 100 --seconds 1", "");
    assert_eq!((code, commands.as_str()), (1, ""));
    assert!(why.contains("gave up at the limit of 1 second"), "{why}");
}

#[test]
fn each_sort_of_chart_has_a_title_axes_and_intervals_and_replaces_only_a_chart() {
    let folder = tempfile::tempdir().unwrap();
    let [chart, other] = ["chart.svg", "logo.svg"].map(|name| folder.path().join(name));
    let map = format!("{CORRIDOR}\n[map]\nname = \"<b>&\"\n");
    let questions = [
        ("--json", "% of runs"),
        ("--compare classic", "B less A, in percentage points of runs"),
        ("--ablate", "change in runs cleared"),
        ("--sweep factors.allies.value=0,4 --measure median_turns", "median_turns"),
    ];
    for (question, axis) in questions {
        let command = format!("sim - --runs 3 {question} --chart {}", chart.display());
        assert_eq!(run_with(&command, &map).0, 0);
        let svg = std::fs::read_to_string(&chart).unwrap();
        assert!(svg.starts_with("<svg") && svg.contains(axis), "{question}");
        assert!(svg.contains("&lt;b&gt;&amp;: 3 runs") && svg.contains("95% intervals"));
    }
    std::fs::write(&other, "<svg/>").unwrap();
    assert_eq!(run_with(&format!("sim ten --chart {}", other.display()), "").0, 1);
    assert_eq!(std::fs::read_to_string(&other).unwrap(), "<svg/>");
    assert_eq!(run_with("sim ten --chart chart.png", "").0, 2);
}

#[test]
fn a_sweep_measures_any_number_of_the_report() {
    let sweep = "sim ten --runs 4 --turns 9 --sweep factors.allies.value=0,9 --json --measure";
    for row in json(&format!("{sweep} stance_turns.fight"))["rows"].as_array().unwrap() {
        let measured = row["measured"].as_f64().unwrap();
        let [low, high] = [0, 1].map(|end| row["measured_interval"][end].as_f64().unwrap());
        assert_eq!(Some(measured), row["summary"]["stance_turns"]["fight"].as_f64());
        assert!(low <= measured && measured <= high);
    }
    let (code, _, why) = run_with(&format!("{sweep} plans.rsh.called"), "");
    assert!(code == 2 && why.contains("did you mean `plans.rush.called`"), "{why}");
}

#[test]
fn sim_gives_the_same_bytes_whatever_the_jobs() {
    for format in ["--json", "--csv", "--compare classic"] {
        let with_jobs = |jobs: u8| {
            stdout(&format!("sim ten --runs 6 --seed 18446744073709551613 {format} --jobs {jobs}"))
        };
        assert_eq!(with_jobs(1), with_jobs(2));
    }
}

#[test]
fn sim_reports_in_each_format() {
    insta::assert_snapshot!("report", stdout("sim ten --runs 5"));
    insta::assert_snapshot!("json", stdout("sim ten --runs 5 --bot rusher --json"));
    insta::assert_snapshot!("csv", stdout("sim campaign --runs 2 --bot rusher --csv"));
    insta::assert_snapshot!("comparison", stdout("sim ten --runs 5 --compare classic"));
}

#[test]
fn sim_reports_the_share_who_roll_into_the_fight_band() {
    for (training, expected) in [("untrained", 0.19), ("conditioned", 0.90)] {
        let map = format!("@{}\n[map]\ntraining = '{training}'", "e".repeat(100));
        let (_, report, _) = run_with("sim - --bot idle --runs 100 --turns 0 --json", &map);
        let report: Value = report.parse().unwrap();
        assert_eq!(report["starting_rolls"][training]["enemies"], 10_000);
        assert!((report["fight_band_share"].as_f64().unwrap() - expected).abs() < 0.02);
    }
}

#[test]
fn a_csv_cell_never_becomes_a_formula() {
    let (_, table, _) = run_with("sim - --csv --turns 1", "#@.e#\n[map]\nname = '=SUM(A1)'");
    assert!(table.contains(",'=SUM(A1),"), "{table}");
}

#[test]
fn a_recording_has_the_promised_fields_and_the_same_bytes_each_time() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = ["a", "b"].map(|name| {
        let file = folder.path().join(name);
        stdout(&format!("sim chapel --bot rusher --turns 12 --record {}", file.display()));
        std::fs::read_to_string(file).unwrap()
    });
    assert_eq!(first, second);
    let lines: Vec<Value> = first.lines().map(|line| line.parse().unwrap()).collect();
    assert!(
        ["format", "version", "seed", "map", "rules"].iter().all(|key| !lines[0][key].is_null())
    );
    assert!(lines[1]["turn"] == 0 && lines[1]["enemies"][0]["action"].is_null());
    let enemy = "id name x y status alert action morale/start morale/total morale/stance morale/lines/0/factor \
                 morale/lines/0/value morale/lines/0/why options/0/action options/0/score options/0/terms/0/name options/0/terms/0/value";
    let groups =
        [("/player", "x y health"), ("/enemies/0", enemy), ("/ghosts/0", "id type x y room state")];
    for path in groups.iter().flat_map(|(at, fields)| {
        fields.split_whitespace().map(move |field| format!("{at}/{field}"))
    }) {
        assert!(lines[2].pointer(&path).is_some(), "{path}");
    }
    assert!(
        first.contains(r#""kind":"ghost_state","who":100000,"from":"idle","to":"#)
            && first.contains(r#""kind":"speech","who":"#)
    );
}

#[test]
fn what_is_printed_can_be_read_back() {
    assert_eq!(run_with("check - --strict", &stdout("generate --seed 9 --enemies 30")).0, 0);
    assert_eq!(run_with("check - --json", &stdout("maps manor")).1, stdout("check manor --json"));
    assert_eq!(json("check tannery --json")["buildings"], 3);
    assert!(
        stdout("rules classic").contains("enabled = false")
            && stdout("completions bash").contains("--random-ghosts")
    );
}

#[cfg(unix)]
#[test]
fn an_endless_stream_is_refused_and_a_closed_pipe_is_no_panic() {
    assert!(run_with("check /dev/zero", "").2.contains("4 MiB"));
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_coldfeet"))
        .arg("rules")
        .stdout(writer)
        .output()
        .unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_sweep_and_an_ablation_have_a_row_for_each_case_in_every_format() {
    let sweep = "sim ten --runs 4 --turns 40 --sweep factors.allies.value=0,2,9";
    insta::assert_snapshot!("sweep", stdout(sweep));
    assert_eq!(stdout(&format!("{sweep} --csv")).lines().count(), 4);
    assert!(json(&format!("{sweep} --json")).to_string().contains("factors.allies.value"));
    let ranked = stdout("sim ten --runs 2 --turns 20 --ablate --csv");
    assert!(["allies", "demand", "take_down"].iter().all(|name| ranked.contains(name)), "{ranked}");
}

#[test]
fn find_lists_what_the_totals_count() {
    let count = json("sim ten --runs 3 --json")["events"]["hands_up"].as_u64().unwrap();
    let found = stdout("sim ten --runs 3 --find hands_up");
    assert_eq!(found.matches("coldfeet watch ten --bot tactician --seed").count() as u64, count);
    assert!(count > 0 && found.starts_with(['1', '2', '3']), "{found}");
}

#[test]
fn a_compressed_recording_is_a_seventh_the_size_and_casts_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let record = |name: &str| {
        let path = folder.path().join(name).display().to_string();
        stdout(&format!("sim tannery --record {path}"));
        (
            std::fs::read(&path).unwrap(),
            stdout(&format!("replay {path} --cast - --turn 100 --turns 20")),
        )
    };
    let ((plain, cast), (packed, same)) = (record("a.jsonl"), record("a.jsonl.gz"));
    assert!(packed.len() * 7 <= plain.len(), "{} of {}", packed.len(), plain.len());
    assert!(stdout("sim tannery --record -").as_bytes() == plain && cast == same);
    let lines: Vec<Value> = cast.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!((&lines[0]["version"], lines.len()), (&2.into(), 23));
    assert!(lines[2][2].as_str().unwrap().contains("Replay: turn 100"));
    let path = folder.path().join("a.jsonl").display().to_string();
    assert_eq!(run_with(&format!("replay {path} --cast {path}"), "").0, 1);
    assert!(std::fs::read(path).unwrap() == plain);
}

#[test]
fn a_campaign_is_recorded_block_by_block() {
    let file = tempfile::NamedTempFile::with_suffix(".gz").unwrap();
    let path = file.path().display();
    stdout(&format!("sim campaign --record {path}"));
    let opening = |block| stdout(&format!("replay {path} --cast - --turns 0 --block {block}"));
    assert!(opening(1) != opening(2) && !opening(2).contains("does not hold"));
}

#[test]
fn a_name_stays_text_in_a_spreadsheet_that_splits_on_semicolons() {
    let (_, table, _) = run_with("sim - --csv --turns 1", "#@e#\n[map]\nname = 'x;=1+1'");
    assert!(
        table.contains("=1+1\"") && !table.split([';', ',']).any(|cell| cell.starts_with('=')),
        "{table}"
    );
}

#[test]
fn check_names_the_format_the_levels_and_each_squad() {
    let two =
        "NAME: a\nMAP\nxxx\nx@x\nx1x\nxxx\nENDMAP\nNAME: b\nMAP\nxxxxxx\nx@.11x\nxxxxxx\nENDMAP\n";
    let report: Value = run_with("check - --json --level b", two).1.parse().unwrap();
    assert_eq!((&report["format"], &report["levels"]), (&"crawl".into(), &2.into()));
    assert_eq!(
        report["squads"][0]["members"][1],
        serde_json::json!({"name": null, "kind": "enemy", "x": 4, "y": 1})
    );

    let (code, text, warnings) = run_with("check - --strict", two);
    assert_eq!((code, warnings.as_str()), (0, ""));
    assert!(text.contains("Format: Crawl .des") && text.contains("level 1 of 2"), "{text}");
    assert!(stdout("check tannery").contains("Orlov (leader) at"));
    assert!(run_with("check -", "#####\n#@#e#\n#####").1.contains("This map cannot be won"));
}

#[test]
fn what_convert_prints_passes_a_strict_check_as_the_same_map() {
    let drawn = "+---+---+\n|   |   |\n| @ D e |\n+---+---+";
    assert_eq!(run_with("check - --strict", drawn).0, 1);
    let (code, report, _) = run_with("check - --strict --json", &run_with("convert -", drawn).1);
    let grid = report.parse::<Value>().unwrap()["grid"].clone();
    assert_eq!(
        (code, grid),
        (0, serde_json::json!(["#########", "#...#...#", "#.@.+.e.#", "#########"]))
    );
}

#[test]
fn the_man_page_has_every_command_and_flag() {
    let page = stdout("man").replace("\\-", "-");
    for words in [".TH coldfeet 1", "COLDFEET SIM", "COLDFEET CONVERT", "--ablate", "COLDFEET_HOME"]
    {
        assert!(page.contains(words), "{words}");
    }
}

#[test]
fn a_kit_is_picked_by_name_and_a_wrong_name_lists_the_right_ones() {
    let first = run_with("agent ten --kit medium", "").1.parse::<Value>().unwrap();
    assert_eq!(first["view"]["familiars"][0]["calls"], 12);
    assert_eq!(first["view"]["player"]["flashbangs"], 0);
    for map in ["ten", "campaign"] {
        let (code, _, error) = run_with(&format!("sim {map} --kit meduim"), "");
        assert!(code != 0 && error.contains("medium"), "{error}");
    }
}

#[test]
fn a_campaigns_block_can_be_printed_and_passes_a_strict_check() {
    let block = stdout("generate --seed 3 --block 5 --road 2");
    let (code, report, _) = run_with("check - --strict", &block);
    assert!(code == 0 && report.contains("(commander) at"), "{report}");
}

#[test]
fn a_sweep_wins_over_the_map_and_the_kit() {
    let swept = json(
        "sim pumphouse --kit medium --bot rusher --runs 2 --turns 60 --json --sweep player.health=1,900",
    );
    let deaths = [0, 1].map(|row| swept["rows"][row]["summary"]["outcomes"]["died"].clone());
    assert_eq!(deaths, [2, 0]);
}

#[test]
fn json_holds_nothing_that_a_terminal_would_obey() {
    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("map.txt");
    std::fs::write(
        &map,
        "#####\n#@.a#\n#####\n[legend]\na = { is = 'enemy', name = \"A\\u009b\\u202eb\" }",
    )
    .unwrap();
    for command in ["check {} --json", "agent {}", "sim {} --turns 2 --record -", "convert {}"] {
        let printed = stdout(&command.replace("{}", map.to_str().unwrap()));
        assert!(!printed.contains(['\u{9b}', '\u{202e}']), "{command}");
    }
}

#[test]
fn find_prints_a_command_that_can_run_or_says_why_not() {
    let map = stdout("maps ten");
    let (_, found, why) = run_with("sim - --runs 1 --turns 9 --find alerted", &map);
    assert!(
        !found.is_empty() && !found.contains("coldfeet") && why.contains("standard input"),
        "{why}"
    );
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("-a"), map).unwrap();
    let args = "sim --runs 1 --turns 9 --find alerted -- -a".split(' ');
    let output = cargo_bin_cmd!("coldfeet").current_dir(folder.path()).args(args).output().unwrap();
    assert!(String::from_utf8(output.stdout).unwrap().contains("coldfeet watch ./-a --bot"));
}

#[test]
fn a_cast_of_part_of_a_game_gives_the_whole_games_length() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("run.jsonl").display().to_string();
    stdout(&format!("sim tannery --bot idle --turns 12 --record {file}"));
    assert!(stdout(&format!("replay {file} --turn 3 --turns 0 --cast -")).contains("turn 3 of 12"));
}

#[test]
fn find_knows_the_deeds_and_ghost_states_that_a_file_adds() {
    for (example, sought, words) in [
        ("thief", "steal_rounds", "steals rounds from"),
        ("thief", "rob", "steals rounds from"),
        ("weeper", "weep", "weep"),
    ] {
        let files = format!("examples/{example}/map.txt --rules examples/{example}/rules.toml");
        let found = stdout(&format!("sim {files} --bot idle --runs 2 --turns 200 --find {sought}"));
        assert!(found.contains(words), "{found}");
    }
}

#[test]
fn a_room_that_the_map_lacks_is_a_warning() {
    let action = "actions.guard.target={is='room',named='vesry'}";
    let (_, _, why) = run_with(&format!("check chapel --set {action}"), "");
    assert!(why.contains("did you mean `vestry`"), "{why}");
}
