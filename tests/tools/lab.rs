//! The commands for engine authors.

use crate::desk::{Desk, assert_has};

/// Freestyle weights that stay the same when the embedded ones are trained further.
const FIXED_WEIGHTS: &[u8] = include_bytes!("../../weights/version-2/freestyle.weights");

/// Puts [`FIXED_WEIGHTS`] on the desk, and returns the option that makes engines use them.
fn fixed_weights_option(desk: &Desk) -> String {
    desk.write("fixed.weights", FIXED_WEIGHTS);
    format!("--info weights={}", desk.0.path().join("fixed.weights").display())
}

#[test]
fn self_play_resumes_merges_and_trains() {
    let desk = Desk::new();
    let play = |seed, file| {
        desk.run(&format!(
            "selfplay --size 9 --games 12 --nodes 300 --threads 1 --seed {seed} -o {file}"
        ))
    };
    play(1, "a.games");
    play(2, "b.games");
    let whole = desk.read("a.games");
    desk.write("a.games", &whole[..whole.len() - 5]);
    assert_has(&desk.error("train a.games -o out.weights"), &["a.games", "cut short"]);
    assert_has(&play(1, "a.games"), &["11 games kept, 1 played"]);
    assert_eq!(desk.read("a.games"), whole);

    desk.write("all.games", [whole, desk.read("b.games")].concat());
    assert_has(
        &desk.run("train all.games --epochs 2 -o out.weights"),
        &["24 games read", "epoch 2"],
    );
    desk.run("selfplay --size 9 --games 1 --nodes 300 --weights out.weights -o c.games");

    let train_network = |threads| {
        let command = format!(
            "train all.games --network --start out.weights --epochs 2 --threads {threads} \
             -o net.weights"
        );
        assert_has(&desk.run(&command), &["epoch 2"]);
        desk.read("net.weights")
    };
    assert_eq!(train_network(1), train_network(2));
    desk.run(
        "selfplay --rule renju --size 9 --games 1 --nodes 300 --weights net.weights -o c.games",
    );
    desk.run("train --network --rule caro --borrow net.weights --epochs 0 -o caro.weights");
    assert_has(&desk.error("train --network --borrow out.weights -o x"), &["has no network"]);
    desk.write("net.weights.checkpoint", "something else");
    assert_has(
        &desk.error("train all.games --network -o net.weights"),
        &["net.weights.checkpoint", "not a Fivefold checkpoint"],
    );

    let weights = desk.read("out.weights");
    assert_has(
        &desk.error("train out.weights -o x"),
        &["out.weights", "not Fivefold self-play data"],
    );
    assert_has(&desk.error("selfplay -o out.weights"), &["not Fivefold self-play data"]);
    assert_eq!(desk.read("out.weights"), weights);
}

#[test]
fn a_blend_takes_the_changes_that_help() {
    let desk = Desk::new();
    desk.write("good", FIXED_WEIGHTS);
    desk.write("start", FIXED_WEIGHTS);
    desk.run("selfplay --size 9 --games 24 --nodes 300 --seed 1 --weights good -o a.games");
    desk.run("train --epochs 0 -o classical");
    // A network that is trained on 24 games knows far less than the good one.
    desk.run("train --network --start classical --epochs 1 a.games -o new");
    let blend = |change: &str| {
        format!(
            "train --network --start start --borrow new --epochs 40 --learning-rate 10 a.games \
             -o out {change}"
        )
    };
    let share = |change: &str| -> f32 {
        let report = desk.run(&blend(change));
        report.lines().last().unwrap().split(' ').next().unwrap().parse().unwrap()
    };
    let helpful = share("--blend new good");
    assert!(helpful > 0.4, "{helpful}");
    let blended = desk.read("out");
    assert_eq!(share("--blend good new"), -helpful);
    assert_eq!(desk.read("out"), blended);

    assert_eq!(share("--blend good good"), 0.0);
    desk.run("train --network --start start --borrow new --epochs 0 -o unchanged");
    assert_eq!(desk.read("out"), desk.read("unchanged"));
    assert_ne!(desk.read("out"), blended);

    assert_has(&desk.error(&blend("--blend good classical")), &["classical has no network"]);
    assert_has(&desk.error(&blend("--blend good")), &["2 values required"]);
    let onto_classical = "train --network --start classical --blend new good a.games -o out";
    assert_has(&desk.error(onto_classical), &["no network to blend into"]);
    desk.error(&blend("--blend good out"));
    assert_eq!(desk.read("out"), desk.read("unchanged"));
}

#[test]
fn a_match_plays_seeded_openings_in_pairs_and_saves_them() {
    let desk = Desk::new();
    let command = "openings --size 11x9 --rule caro --count 3 --nodes 2000 --offset";
    let openings = desk.run(command);
    assert_eq!((openings.lines().count(), &openings), (3, &desk.run(command)));
    desk.write("openings.txt", openings);
    let result = desk.run(
        "match ENGINE ENGINE --size 11x9 --rule caro --openings openings.txt --games 6 \
         --nodes 300 --pause 0 --concurrency 2 --save games",
    );
    // The same deterministic engine on both sides must split every pair.
    assert_has(&result, &["6 games", "[0, 0, 3, 0, 0]", "0 forfeits"]);
    assert_has(
        &desk.run("review games/00006.psq --nodes 100"),
        &["11x9", "rule caro (from the record)"],
    );
    assert_has(
        &desk.error("match ENGINE ./missing --size 11x9 --openings openings.txt"),
        &["cannot run ./missing"],
    );
}

#[test]
fn a_match_without_a_file_plays_the_default_openings_of_its_seed() {
    let desk = Desk::new();
    let opening = desk.run("openings --count 1 --seed 3");
    desk.write("openings.txt", opening);
    let play = "match ENGINE ENGINE --games 2 --nodes 99 --pause 0";
    desk.run(&format!("{play} --openings openings.txt --sgf listed"));
    desk.run(&format!("{play} --seed 3 --sgf made"));
    assert_eq!(desk.read("listed"), desk.read("made"));
}

#[test]
fn comments_in_any_encoding_leave_the_openings_as_they_are() {
    let desk = Desk::new();
    let saved = |name: &str, openings: &[u8]| {
        desk.write("openings.txt", openings);
        desk.run(&format!("match ENGINE ENGINE {QUICK} --games 2 --draw-after 9 --sgf {name}"));
        desk.json(&format!("library show {name} c5a1"))["found"] == true
    };
    assert!(saved("plain", b"c5a1"));
    assert!(saved("commented", b"# Caf\xe9\r\nc5a1 # \xb0\xd7\r\n"));
}

#[test]
fn a_match_tells_one_win_each_from_two_draws() {
    let desk = Desk::new();
    // Black has an open four in the first two, and the third is drawn before anybody can win.
    desk.write("openings.txt", "c5a1d5a9e5i1f5\nc4a1d4a9e4i1f4\na1i9a9i1e5e4");
    let play = |engines| desk.run(&format!("match {engines} {QUICK} --games 6 --draw-after 9"));
    assert_has(&play("ENGINE ENGINE"), &["colour: 2 of 3 (67%); with two draws: 1"]);
    assert_has(&play("ENGINE ENGINE ENGINE"), &["colour: 6 of 9 (67%); with two draws: 3"]);
}

#[cfg(unix)]
#[test]
fn a_faulty_engine_forfeits_and_leaves_no_process() {
    use std::process::Command;

    use crate::desk::ENGINE;

    let desk = Desk::new();
    desk.write("openings.txt", "h8");
    for (fault, reason) in [
        ("exit 3", "crashed"),
        ("sleep 1000 & echo $! > pid; wait", "no reply in time"),
        ("echo hello", "babbled: 'hello'"),
        ("echo 7,7", "illegal move"),
    ] {
        let replies = format!("START*|ABOUT*) echo OK;; DONE*) {fault};;");
        desk.write(
            "faulty.sh",
            format!("while read -r line; do case $line in {replies} esac; done"),
        );
        let mut command = Command::new(env!("CARGO_BIN_EXE_fivefold"));
        command
            .args(["match", ENGINE, "sh faulty.sh"])
            .args("--openings openings.txt --games 2 --move-time 0 --tolerance 2".split(' '));
        let result =
            String::from_utf8(command.current_dir(desk.0.path()).output().unwrap().stdout).unwrap();
        assert_has(&result, &[reason, "2 won", "2 forfeits"]);
    }
    let pid = String::from_utf8(desk.read("pid")).unwrap();
    let state = Command::new("ps").args(["-o", "stat=", "-p", pid.trim()]).output().unwrap().stdout;
    assert!(matches!(state.trim_ascii(), [] | [b'Z', ..]));
}

/// A change that is meant to alter play must update this total, and give a match result.
#[test]
fn the_bench_covers_every_rule_and_keeps_its_total() {
    let bench = Desk::new().run("bench");
    assert_has(&bench, &["freestyle", "standard", "renju", "caro ", "caro-overline"]);
    assert_has(&bench, &["\n2843110 nodes ", " nps\n"]);
}

#[test]
fn a_match_stops_at_a_setting_that_an_engine_refuses() {
    let desk = Desk::new();
    desk.write("openings.txt", "h8");
    let error = desk
        .error("match ENGINE ENGINE --openings openings.txt --nodes 99 --info1 weights=/no/such");
    assert_has(&error, &["#1 refused a setting", "INFO weights ignored"]);
}

#[cfg(unix)]
#[test]
fn a_match_takes_any_line_end_and_outlives_a_hang_up() {
    let desk = Desk::new();
    desk.write(
        "cr.sh",
        "echo >> started; $ENGINE | while read -r line; do printf '%s\\r' \"$line\"; done",
    );
    let (code, said) = desk.shell(
        "echo h8 > openings.txt
        nohup fivefold match $ENGINE 'sh cr.sh' --openings openings.txt --nodes 99 --games 4 &
        until [ -e started ]; do sleep 0.01; done; kill -HUP $!; wait $!",
    );
    assert_eq!(code, Some(0));
    assert_has(&said, &["4 games", "cr.sh: 0 forfeits"]);
}

const QUICK: &str = "--size 9 --openings openings.txt --nodes 200 --pause 0";

fn desk_with_openings() -> Desk {
    let desk = Desk::new();
    desk.write("openings.txt", "e5d4\nc3d4e3\nd4d5f5\ne4f6d6e5\ng3f4f3\nc6d6e7d4\n");
    desk
}

#[test]
fn a_round_robin_rates_every_engine_under_its_own_limit() {
    let desk = desk_with_openings();
    let weights = fixed_weights_option(&desk);
    let command = format!(
        "match ENGINE ENGINE ENGINE {QUICK} {weights} --games 12 --engine 2:nodes=1 \
         --engine 2:name=weak"
    );
    let report = desk.run(&format!("{command} --sgf all.sgf"));
    assert_eq!(report.matches(" against ").count(), 3);
    let last = report.lines().find(|line| line.starts_with("   3 ")).unwrap();
    assert!(last.ends_with("weak") && last.contains(" 24 "), "{report}");
    assert_eq!(desk.json("review all.sgf --game 36 --nodes 1")["games"], 36);
    assert_eq!(desk.run(&format!("{command} --gauntlet")).matches(" against ").count(), 2);
    assert_has(&desk.error(&format!("{command} --engine 4:nodes=5")), &["no such engine"]);
    assert_has(&desk.error(&format!("{command} --sgf openings.txt")), &["not an SGF file"]);
}

#[test]
fn a_match_goes_on_from_its_journal() {
    let desk = desk_with_openings();
    let command = format!("match ENGINE ENGINE {QUICK} --engine 2:nodes=20 --games 12");
    let score = |text: &str| {
        text.lines()
            .filter(|line| line.contains(" won") || line.contains("pairs"))
            .collect::<String>()
    };
    let unbroken = desk.run(&format!("{command} --journal j"));
    let journal = desk.read("j");
    let third_line_end = (0..).zip(&journal).filter(|(_, byte)| **byte == b'\n').nth(2).unwrap().0;
    desk.write("j", &journal[..third_line_end + 20]);
    let resumed = desk.run(&format!("{command} --journal j --sgf rest.sgf"));
    assert_has(&resumed, &["4 games kept"]);
    assert_eq!(score(&resumed), score(&unbroken));
    assert_eq!(desk.json("review rest.sgf --nodes 1")["games"], 8);
    assert_has(
        &desk.error(&format!("{command} --journal j --rule renju")),
        &["other engines", r#""rule" was "freestyle""#],
    );
    assert_has(&desk.error(&format!("{command} --journal openings.txt")), &["not the journal"]);
    desk.write("j", "{\"fivefold_journal\":3}\n{}\n");
    assert_has(&desk.error(&format!("{command} --journal j")), &["newer Fivefold"]);
}

/// Journals of format version 1, byte for byte as version 0.1.0 wrote them for the two commands in
/// the test below.
#[cfg(unix)]
const LISTED_JOURNAL: &str = concat!(
    r#"{"fivefold_journal":1,"fingerprint":4216128124}"#,
    "\n",
    r#"{"engines":[0,1],"round":0,"tallies":["#,
    r#"{"wins":1,"forfeits":0,"moves":51,"time":{"secs":0,"nanos":21430572},"#,
    r#""longest_move":{"secs":0,"nanos":10694701}},"#,
    r#"{"wins":0,"forfeits":0,"moves":51,"time":{"secs":0,"nanos":7932086},"#,
    r#""longest_move":{"secs":0,"nanos":3151200}}]}"#,
    "\n",
    r#"{"engines":[0,1],"round":1,"tallies":["#,
    r#"{"wins":0,"forfeits":0,"moves":78,"time":{"secs":0,"nanos":27699565},"#,
    r#""longest_move":{"secs":0,"nanos":10314233}},"#,
    r#"{"wins":0,"forfeits":0,"moves":78,"time":{"secs":0,"nanos":8298329},"#,
    r#""longest_move":{"secs":0,"nanos":2287112}}]}"#,
    "\n",
);
#[cfg(unix)]
const SEEDED_JOURNAL: &str = concat!(
    r#"{"fivefold_journal":1,"fingerprint":1505749354}"#,
    "\n",
    r#"{"engines":[0,1],"round":0,"tallies":["#,
    r#"{"wins":1,"forfeits":0,"moves":39,"time":{"secs":0,"nanos":39681799},"#,
    r#""longest_move":{"secs":0,"nanos":14808137}},"#,
    r#"{"wins":1,"forfeits":0,"moves":39,"time":{"secs":0,"nanos":50820730},"#,
    r#""longest_move":{"secs":0,"nanos":35197036}}]}"#,
    "\n",
    r#"{"engines":[0,1],"round":1,"tallies":["#,
    r#"{"wins":1,"forfeits":0,"moves":24,"time":{"secs":0,"nanos":37296290},"#,
    r#""longest_move":{"secs":0,"nanos":14605204}},"#,
    r#"{"wins":1,"forfeits":0,"moves":24,"time":{"secs":0,"nanos":40862566},"#,
    r#""longest_move":{"secs":0,"nanos":24044542}}]}"#,
    "\n",
);

/// A desk with two copies of the engine, `a` and `b`, a weights file `w`, and two openings.
#[cfg(unix)]
fn desk_with_engine_files() -> Desk {
    let desk = Desk::new();
    desk.shell("cp $ENGINE a; cp $ENGINE b");
    desk.write("w", FIXED_WEIGHTS);
    desk.write("openings.txt", "e5\nc3d4e3\n");
    desk
}

#[cfg(unix)]
#[test]
fn a_journal_of_version_one_goes_on_and_then_notices_changed_files() {
    let listed = format!("match ./a ./b {QUICK} --info1 weights=w --engine 2:nodes=20 --journal j");
    let seeded = "match ./a ./b --rule renju --size 13x12 --seed 5 --nodes 200 --game-time 90.5 \
        --move-time 30 --increment 0.25 --delay 0.015 --memory 64 --draw-after 100 --adjudicate \
        --win-score 650 --draw-score 25 --engine 2:name=\"é\" --journal j";
    for (command, journal, score, even_pairs) in [
        (&*listed, LISTED_JOURNAL, "1 won, 3 drawn, 0 lost", "0 of 2 (0%); with two draws: 1"),
        (seeded, SEEDED_JOURNAL, "2 won, 0 drawn, 2 lost", "2 of 2 (100%); with two draws: 0"),
    ] {
        let desk = desk_with_engine_files();
        desk.write("j", journal);
        assert_has(&desk.error(&format!("{command} --patience 9")), &["other engines"]);
        assert_eq!(desk.read("j"), journal.as_bytes());
        assert_has(
            &desk.run(&format!("{command} --games 4")),
            &["4 games kept", score, even_pairs],
        );
        assert_has(&desk.run(&format!("{command} --games 6")), &["4 games kept", ": 6 games, "]);
        assert!(desk.read("j").starts_with(journal.as_bytes()));
        assert_has(&String::from_utf8(desk.read("j")).unwrap(), &[r#""generator":"level""#]);
        desk.shell("echo >> b");
        assert_has(&desk.error(&format!("{command} --games 8")), &["/b has changed"]);
    }
}

/// Plays a pair with `first` as the first engine, and checks that the journal then refuses another
/// `file` but accepts a new copy of the old one.
#[cfg(unix)]
#[track_caller]
fn assert_journal_notices(desk: &Desk, first: &str, options: &str, file: &str) {
    let play = |games: usize| {
        desk.shell(&format!(
            "PATH=$PWD/bin:$PATH; fivefold match '{first}' ./b {QUICK} {options} \
             --games {games} --journal j"
        ))
    };
    desk.shell("rm -f j");
    assert_has(&play(2).1, &[": 2 games, ", "0 forfeits"]);
    let journal = desk.read("j");

    // The new file has the old one's length and date.
    let mut bytes = desk.read(file);
    *bytes.last_mut().unwrap() ^= 1;
    desk.shell(&format!("cp -p {file} old"));
    desk.write(file, bytes);
    desk.shell(&format!("touch -r old {file}"));
    let (code, said) = play(4);
    assert_has(&said, &[&format!("/{file} has changed"), "old file back", "another --journal"]);
    assert_eq!((code, desk.read("j")), (Some(1), journal));

    desk.shell(&format!("rm {file}"));
    assert_has(&play(4).1, &["is missing"]);
    desk.shell(&format!("cp old {file}; rm old"));
    assert_has(&play(4).1, &["2 games kept", ": 4 games, "]);
}

#[cfg(unix)]
#[test]
fn a_journal_notices_other_weights() {
    let desk = desk_with_engine_files();
    assert_journal_notices(&desk, "./a", "--info1 weights=$PWD/w", "w");
    // The engine runs in its own folder, so this `w` is not the one in the current folder.
    desk.shell("mkdir sub; cp a w sub");
    assert_journal_notices(&desk, "sub/a", "--engine 1:info.weights=w", "sub/w");
}

#[cfg(unix)]
#[test]
fn a_journal_notices_another_executable() {
    let desk = desk_with_engine_files();
    assert_journal_notices(&desk, "./a", "", "b");
    desk.shell("mkdir bin; cp a bin/on-path");
    assert_journal_notices(&desk, "on-path", "", "bin/on-path");
    assert_journal_notices(&desk, "env on-path", "", "bin/on-path");
}

#[cfg(unix)]
#[test]
fn a_journal_notices_any_file_in_a_command_line() {
    let desk = desk_with_engine_files();
    desk.write("run.sh", "exec ./a\n");
    desk.write("config", "1");
    assert_journal_notices(&desk, "sh run.sh", "", "run.sh");
    assert_journal_notices(&desk, "sh run.sh --config=config", "", "config");
    assert_journal_notices(&desk, "sh -c \"exec ./a\"", "", "a");
}

#[cfg(unix)]
#[test]
fn a_journal_notices_a_change_during_the_match_unless_told_to_ignore_the_file() {
    let desk = desk_with_engine_files();
    desk.write("run.sh", "echo started >> $1; exec ./a");
    desk.write("log", "");
    let play = |options: &str| {
        desk.shell(&format!("fivefold match 'sh run.sh log' ./b {QUICK} --journal j {options}")).1
    };
    assert_has(&play("--games 2"), &["/log has changed", "--journal-ignore"]);
    assert_has(&play("--games 2 --journal-ignore log"), &[": 2 games, "]);
    assert_has(&play("--games 4 --journal-ignore log"), &["2 games kept", ": 4 games, "]);
    assert_has(&play("--games 6"), &["/log is new"]);
}

#[test]
fn adjudication_ends_a_game_before_its_five_with_the_same_winner() {
    let desk = Desk::new();
    desk.write("openings.txt", "e5a1f5a9e4i1");
    let weights = fixed_weights_option(&desk);
    let [whole, cut] = [("whole", ""), ("cut", " --adjudicate")].map(|(name, option)| {
        desk.run(&format!("match ENGINE ENGINE {QUICK} {weights} --games 2 --sgf {name}{option}"));
        desk.json(&format!("review {name} --game 1 --nodes 1"))
    });
    assert_eq!([&whole["ending"], &cut["ending"]], ["five", "open"]);
    assert_eq!(whole["result"], cut["result"]);
}

#[test]
fn a_hosts_delay_is_charged_to_the_clock() {
    let desk = Desk::new();
    desk.write("openings.txt", "e5");
    let result =
        desk.run(&format!("match ENGINE ENGINE {QUICK} --games 2 --game-time 100 --delay 60"));
    assert_eq!(result.matches("lost on time").count(), 2);
}

#[cfg(feature = "tuning")]
#[test]
fn tune_goes_on_from_its_checkpoint() {
    let desk = Desk::new();
    desk.write("openings.txt", "e5");
    let tune = |games: u32, checkpoint: &str| {
        let limits = "--size 9 --nodes 200 --pause 0 --openings openings.txt";
        format!("tune ENGINE {limits} --games {games} --checkpoint {checkpoint}")
    };
    let saved = || serde_json::from_slice::<serde_json::Value>(&desk.read("run.json")).unwrap();

    // A value that no short run could reach shows that the checkpoint was read.
    desk.write("run.json", r#"{"pairs": 1, "values": {"clear_lead": 3000.0}}"#);
    desk.run(&tune(6, "run.json"));
    assert_eq!(saved()["pairs"], 3);
    assert!(saved()["values"]["clear_lead"].as_f64().unwrap() > 2900.0);
    assert!(saved()["values"]["razor_margin"].is_number());

    let finished = saved();
    assert_has(&desk.run(&tune(6, "run.json")), &["clear_lead = "]);
    assert_eq!(saved(), finished);

    desk.run(&tune(2, "new.json"));
    assert_has(&String::from_utf8(desk.read("new.json")).unwrap(), &["\"pairs\": 1"]);
    assert_has(&desk.error(&tune(2, "openings.txt")), &["is no checkpoint of tune"]);
    assert_eq!(desk.read("openings.txt"), b"e5");
}
