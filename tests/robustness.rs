//! Seeded abuse of the real engine: it must never crash, hang or say a line too many.

mod common;

use std::collections::HashSet;
use std::time::Duration;
use std::{env, thread};

use common::Engine;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

/// Reads on until the reply to a final `ABOUT`, and gives the replies before it.
fn replies_to(mut engine: Engine, input: &[u8]) -> Vec<String> {
    engine.send([input, b"\nDONE\nABOUT\n"].concat());
    let replies = std::iter::repeat_with(|| engine.reply().expect("the engine has died"));
    let replies = replies.take_while(|reply| !reply.starts_with("name=")).collect();
    engine.finish();
    replies
}

#[test]
fn random_bytes_are_refused() {
    let mut bytes = vec![0; 300_000];
    ChaCha8Rng::seed_from_u64(1).fill_bytes(&mut bytes);
    let replies = replies_to(Engine::start(), &bytes);
    assert!(replies.len() > 1000);
    assert!(
        replies.iter().all(|reply| reply.starts_with("UNKNOWN ") || reply.starts_with("ERROR "))
    );
}

#[test]
fn shuffled_commands_do_no_harm() {
    // `#` becomes a small number, and `%` a smaller one.
    let commands = "START #|RECTSTART #,#|START # #|RESTART|BEGIN|TURN #,#|TURN #,#|TURN %,%|TURN %,%|PLAY %,%|PLAY #,#|\
        TAKEBACK %,%|BOARD|YXBOARD|SWAP2BOARD|YXBLOCK|YXBLOCKUNDO|YXBLOCKRESET|#,#,%|%,%,%|%,%|DONE|DONE|YXSTOP|\
        YXNBEST #|YXBALANCEONE #|YXBALANCETWO -#|YXSWAP2STEP%|YXSHOWFORBID|YXSHOWINFO|YXHASHCLEAR|INFO rule #|\
        INFO strength ##|INFO thread_num %|INFO pondering %|INFO hash_size #|INFO time_left #|INFO max_depth #";
    let commands: Vec<&str> = commands.split('|').collect();
    for seed in 0..6 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut input = String::from("INFO max_node 400\nSTART 6\n");
        for _ in 0..1000 {
            for letter in commands.choose(&mut random).unwrap().chars() {
                match letter {
                    '#' => input += &random.random_range(0..10).to_string(),
                    '%' => input += &random.random_range(0..5).to_string(),
                    _ => input.push(letter),
                }
            }
            input.push('\n');
        }
        let replies = replies_to(Engine::start(), input.as_bytes());
        assert!(
            replies
                .iter()
                .filter(|reply| reply.starts_with(|first: char| first.is_ascii_digit()))
                .count()
                > 20
        );
    }
}

/// `FIVEFOLD_GAMES=200` makes a longer run of it.
#[test]
fn games_with_threads_pondering_and_interruptions_stay_in_step() {
    for seed in 0..env::var("FIVEFOLD_GAMES").map_or(5, |games| games.parse().unwrap()) {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let (rule, side) = ([0, 1, 4, 8, 9][seed as usize % 5], random.random_range(7..=15));
        let mut engines = [Engine::start(), Engine::start()];
        for engine in &mut engines {
            engine.send(format!("START {side}\nINFO rule {rule}\nINFO thread_num 2\nINFO pondering 1\nINFO max_memory 40000000\n"));
            assert_eq!(engine.reply().unwrap(), "OK");
        }
        let opening = format!("{},{}", random.random_range(0..side), random.random_range(0..side));
        engines[1].send(format!("PLAY {opening}\n"));
        let mut last = engines[1].reply().unwrap();
        let mut taken = HashSet::from([opening]);
        for turn in 0..side * side - 1 {
            let engine = &mut engines[turn % 2];
            let banned = banned_cells(engine, &last);
            let (cell, has_won) = interrupted_move(engine, &last, &mut random);
            let (x, y) = cell
                .split_once(',')
                .map(|(x, y)| (x.parse::<usize>().unwrap(), y.parse::<usize>().unwrap()))
                .unwrap();
            assert!(
                x < side && y < side && taken.insert(cell.clone()),
                "game {seed}: {cell} is not free"
            );
            let has_choice = banned.len() + taken.len() <= side * side;
            assert!(
                !(has_choice && banned.contains(&format!("{x:02}{y:02}"))),
                "game {seed}: {cell} is banned"
            );
            last = cell;
            if has_won {
                break;
            }
        }
        engines.into_iter().for_each(Engine::finish);
    }
}

/// The cells that the engine may not answer a move with.
fn banned_cells(engine: &mut Engine, last: &str) -> Vec<String> {
    engine.send(format!("PLAY {last}\nYXSHOWFORBID\nTAKEBACK {last}\n"));
    let [echo, bans, ok] = [(); 3].map(|()| engine.reply().unwrap());
    assert_eq!((echo.as_str(), ok.as_str()), (last, "OK"));
    let digits = bans.strip_prefix("FORBID ").unwrap().strip_suffix('.').unwrap();
    (0..digits.len() / 4).map(|index| digits[4 * index..][..4].to_owned()).collect()
}

/// The engine's answer to a move, and whether that makes five.
fn interrupted_move(engine: &mut Engine, last: &str, random: &mut ChaCha8Rng) -> (String, bool) {
    let (limit, pause, interruption) = match random.random_range(0..10) {
        0..4 => (900_000, random.random_range(0..8), "YXSTOP\n"),
        4 => (1000, 50, "INFO timeout_turn 0\n"),
        5 => (25, random.random_range(0..8), "YXHASHCLEAR\n"),
        _ => (random.random_range(0..25), 0, ""),
    };
    engine.send(format!("INFO timeout_turn {limit}\nTURN {last}\n"));
    thread::sleep(Duration::from_millis(pause));
    engine.send(interruption);
    let mut has_won = false;
    loop {
        match engine.line().unwrap() {
            message if message.starts_with("MESSAGE ") => {
                assert!(!message.contains("the search failed"));
                has_won = message.contains("score +M1 ");
            }
            cell => return (cell, has_won),
        }
    }
}

#[test]
fn no_score_is_claimed_once_the_game_is_over() {
    let mut engine = Engine::start();
    engine.send("START 15\nINFO max_node 999\nINFO show_detail 3\nYXBOARD\n");
    engine.send("0,0,1\n7,7,2\n1,0,1\n7,8,2\n2,0,1\n8,7,2\n3,0,1\n9,9,2\n4,0,1\n5,5,2\nDONE\n");
    engine.send("YXNBEST 3\nYXBALANCEONE 0\nTURN 14,14\nEND\n");
    let said: Vec<String> = std::iter::from_fn(|| engine.line()).collect();
    let count = |start: &str| said.iter().filter(|line| line.starts_with(start)).count();
    assert_eq!(
        (count("MESSAGE the game is over"), count("MESSAGE"), said.len()),
        (3, 4, 8),
        "{said:?}"
    );
}
