//! Many games at once: the review of a season, puzzles, the opening explorer and pictures.

use serde_json::{Value, json};

use crate::desk::{Desk, assert_has, strings};

/// A game as SGF, from moves whose rows count from the bottom.
fn sgf(about: &str, moves: &str) -> String {
    let node = |(index, cell): (usize, &str)| {
        let row = b'a' + 15 - cell[1..].parse::<u8>().unwrap();
        format!(";{}[{}{}]", ["B", "W"][index % 2], &cell[..1], char::from(row))
    };
    format!("(;GM[4]SZ[15]{about}{})\n", moves.split(' ').enumerate().map(node).collect::<String>())
}

/// Black lets an open four go, after White has ignored the three.
const MISSED_WIN: &str = "h8 h9 i8 g9 j8 a1 o15";
/// A game of threats, most of which have one answer.
const SHARP: &str = "h8 h9 i8 g8 i9 g7 j7 f7 i10 i7 e7 g6 g9 h5 i4 g5 g4 h6 i11 i12 f8 h10 d6 c5";

fn player<'a>(season: &'a Value, name: &str) -> &'a Value {
    season["players"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap()
}

fn season() -> Desk {
    let desk = Desk::new();
    std::fs::create_dir(desk.0.path().join("games")).unwrap();
    let first = sgf("RU[0]PB[Me]PW[<b>&]RE[W+R]DT[2023-12-31]", MISSED_WIN);
    desk.write(
        "games/two.sgf",
        first + &sgf("RU[0]PB[x]PW[me]RE[0]DT[2024-05-17]", "j8 g9 i8 h9 h8 g8"),
    );
    desk.write("games/mirror.sgf", sgf("RU[0]PB[me]PW[x]RE[B+R]", "h8 g8 h9 g7 h10"));
    desk.write("games/foul.sgf", sgf("RU[4]PB[me]PW[x]", "g8 a1 f8 a3 h9 a5 h10 a7 h8"));
    desk.write("games/bad.psq", "Piskvorky 15x15, 11:11, 0\n8,8,0\n8,8,0\n9,9,0\n");
    desk
}

#[test]
fn a_folder_is_reviewed_past_a_bad_file_and_each_habit_has_its_proof() {
    let desk = season();
    let season = desk.json("review games --nodes 2000 --html all.html --sgf games/all.sgf");
    assert_eq!(season["games"], 4);
    assert_has(season["skipped"][0]["file"].as_str().unwrap(), &["bad.psq"]);
    let me = &season["players"][0];
    assert_eq!([&me["name"], &me["games"], &me["losses"]], [&json!("me"), &json!(4), &json!(2)]);
    assert!((1.0..90.0).contains(&me["accuracy"].as_f64().unwrap()));
    let lapse = |player: &Value, habit: &str| {
        let habits = player["habits"].as_array().unwrap();
        let place = habits.iter().find(|it| it["habit"] == habit).unwrap()["positions"][0].clone();
        let [review, number] = ["review", "move"].map(|it| place[it].as_u64().unwrap() as usize);
        (number, strings(&season["reviews"][review]["moves"][number - 1]["proof"]).len())
    };
    assert_eq!((lapse(me, "missed-fours"), lapse(me, "foul")), ((7, 3), (9, 1)));
    assert!(!desk.text("all.html").contains("<b>&") && player(&season, "<b>&")["games"] == 1);
    assert_has(&desk.text("games/all.sgf"), &["missed win", "BM[2]", "Better was"]);
    assert_eq!(desk.json("review games/all.sgf --nodes 9")["players"][0]["losses"], 2);
    assert_has(&desk.error("review games --sgf games/all.sgf"), &["already exists"]);
    assert_eq!(
        desk.json("review games --nodes 2000 --threads 1")["players"][0]["accuracy"],
        me["accuracy"]
    );
}

#[test]
fn forced_moves_and_decided_games_do_not_count() {
    let review = Desk::new().json("review h8g8i8a1j8a3k8l8h9 --nodes 2000");
    let counts = |number: usize| !review["moves"][number - 1]["accuracy"].is_null();
    assert!(!counts(8), "the block of a four");
    let review = Desk::new().json("review h8a1i8a3j8a5k8a7l8 --nodes 2000");
    assert!(review["moves"].as_array().unwrap()[5..].iter().all(|it| it["accuracy"].is_null()));
}

#[cfg(unix)]
#[test]
fn an_interrupted_review_goes_on_and_gives_the_same_result() {
    let desk = Desk::new();
    let game =
        |plies: usize| sgf("RU[0]", &SHARP.split(' ').take(plies).collect::<Vec<_>>().join(" "));
    desk.write("games.sgf", (5..17).map(game).collect::<String>());
    let command = "review games.sgf --nodes 5000 --threads 1";
    let (_, kept) = desk.shell(&format!(
        "fivefold {command} & until grep -qs key *.progress; do sleep 0.02; done; kill -9 $!; wait
        printf '\\n{{\"key\":' >> fivefold-review.progress; grep -c losing_move *.progress"
    ));
    assert!((1..12).contains(&kept.lines().last().unwrap().parse::<i32>().unwrap()), "{kept}");
    assert_eq!(desk.json(command), desk.json(command));
    assert!(!desk.0.path().join("fivefold-review.progress").exists());
}

#[test]
fn the_explorer_joins_symmetries_and_transpositions_in_every_form() {
    let desk = season();
    desk.run("library index games --output games.index");
    desk.run("library merge games/two.sgf games/mirror.sgf games/foul.sgf --output merged.sgf");
    for file in ["games", "games.index", "merged.sgf"] {
        let show = |rest: &str| desk.json(&format!("library show {file} {rest}"));
        let counts = |it: &Value| {
            ["games", "wins", "draws", "losses"].map(|name| it[name].as_u64().unwrap())
        };
        let second = show("h8 --rule freestyle");
        assert_eq!(counts(&second["moves"][0]), [2, 1, 0, 1], "{file}: h9 and g8 are one move");
        assert_eq!(counts(&show("h8h9i8g9j8 --rule freestyle")), [3, 1, 1, 1], "{file}");
        let games = |filter: &str| show(&format!("--rule freestyle {filter}"))["games"].clone();
        let filters = [
            "--player ME",
            "--player me --colour white",
            "--since 2024",
            "--until 2023",
            "--until 2024-05",
        ];
        assert_eq!(filters.map(games), [3, 1, 1, 1, 2], "{file}");
        assert_eq!(show("--rule renju")["games"], 1);
    }
}

#[test]
fn every_puzzle_has_one_solution_and_a_wrong_try_is_refuted() {
    let desk = Desk::new();
    desk.write("game.sgf", sgf("RU[0]PB[a]PW[b]", SHARP));
    let made = desk.json("puzzles game.sgf --nodes 20000 --count 2 --sgf p.sgf --html p.html");
    let puzzles = made["puzzles"].as_array().unwrap();
    assert_eq!((puzzles.len(), desk.text("p.html").matches("<svg").count()), (2, 2));
    for puzzle in puzzles {
        let position = puzzle["position"].as_str().unwrap();
        let all = desk.json(&format!("analyse {position} --lines all --nodes 3000000"));
        let holds = |line: &&Value| !line["score"].as_str().unwrap().starts_with("-M");
        let holding: Value =
            all["lines"].as_array().unwrap().iter().filter(holds).cloned().collect();
        assert_eq!(strings(&holding), strings(&puzzle["solution"])[..1]);
    }
    let own_moves = |puzzle: &Value| {
        let line = strings(&puzzle["solution"]);
        let until_last_four = line[..line.len().saturating_sub(2).max(1)].iter().step_by(2);
        until_last_four.map(|cell| format!("{cell}\n")).collect::<String>()
    };
    let input = format!("a15\nh8\nwhat\n{}{}", own_moves(&puzzles[0]), own_moves(&puzzles[1]));
    let played = desk.feed("play --puzzles p.sgf", &input);
    assert_has(&played, &["wins by force. The line is a15", "h8 is taken", "You solved 1 of 2"]);
    assert_has(&desk.error("play --puzzles game.sgf"), &["is no puzzle"]);
}

#[test]
fn pictures_number_their_stones_and_keep_names_as_text() {
    let desk = Desk::new();
    desk.write("game.sgf", sgf("PB[<script>\u{1}]C[</title>]", "h8 a1 i8 a3 j8 a5"));
    let commands = [
        "review game.sgf --nodes 99",
        "analyse game.sgf --nodes 99",
        "solve game.sgf",
        "library show game.sgf h8",
        "play --resume game.sgf",
    ];
    for (command, last_number) in commands.into_iter().zip([6, 6, 3, 1, 6]) {
        desk.run(&format!("{command} --svg a.svg"));
        let picture = desk.text("a.svg");
        // Each number also names a row.
        let times = |number: i32| picture.matches(&format!(">{number}</text>")).count();
        assert_eq!((times(last_number), times(last_number + 1)), (2, 1), "{command}");
        assert!(!picture.contains("<script>") && !picture.contains('\u{1}'));
    }
    assert_has(&desk.error("analyse h8 --svg game.sgf"), &["holds games"]);
}
