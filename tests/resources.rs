//! What the real engine takes of the machine, as Linux counts it.
#![cfg(target_os = "linux")]

mod common;

use std::time::Duration;
use std::{fs, thread};

use common::Engine;

fn megabytes(engine: &Engine, field: &str) -> u64 {
    let status = fs::read_to_string(format!("/proc/{}/status", engine.id())).unwrap();
    let line = status.lines().find(|line| line.starts_with(field)).unwrap();
    line.split_whitespace().nth(1).unwrap().parse::<u64>().unwrap() * 1024 / 1_000_000
}

/// A short search with a table sized for a longer one. A few thousand nodes touch most of it.
fn search(engine: &mut Engine, rule: u8, milliseconds: u64) {
    engine.send(format!("INFO rule {rule}\nINFO timeout_turn {milliseconds}\nINFO max_depth 9\n"));
    engine.send("BOARD\n4,4,2\n5,6,1\n7,5,2\n3,7,1\n6,8,2\nDONE\n");
    assert!(engine.reply().unwrap().contains(','));
}

#[test]
fn max_memory_is_kept_while_tables_come_and_go() {
    for threads in [1, 4] {
        let mut engine = Engine::start();
        engine.send(format!("START 15\nINFO max_memory 50000000\nINFO thread_num {threads}\n"));
        assert_eq!(engine.reply().unwrap(), "OK");
        for (round, time) in [400, 100, 200, 30, 300, 5000].repeat(4).into_iter().enumerate() {
            search(&mut engine, [0, 1, 4, 8, 9][round % 5], time);
            engine.send("YXHASHCLEAR\n");
        }
        search(&mut engine, 0, 5000);
        assert!(megabytes(&engine, "VmHWM") < 50, "{}", megabytes(&engine, "VmHWM"));

        engine.send("INFO max_memory 25000000\nABOUT\n");
        assert!(engine.reply().unwrap().starts_with("name="));
        assert!(megabytes(&engine, "VmRSS") < 25, "{}", megabytes(&engine, "VmRSS"));
        engine.finish();
    }
}

#[test]
fn pondering_goes_on_after_a_question_and_ends_at_a_stop() {
    let mut engine = Engine::start();
    // Any of the engine's threads is ready to run, which an idle one never is for long.
    let is_busy = |engine: &Engine| {
        let threads = fs::read_dir(format!("/proc/{}/task", engine.id())).unwrap();
        let mut states = threads.map(|task| fs::read_to_string(task.unwrap().path().join("stat")));
        states.any(|stat| stat.is_ok_and(|stat| stat.contains(") R ")))
    };
    let stays_busy = |engine: &Engine| {
        (0..50).all(|_| {
            thread::sleep(Duration::from_millis(10));
            is_busy(engine)
        })
    };
    engine.send("START 15\nINFO pondering 1\nINFO max_depth 2\nTURN 0,0\nYXSHOWFORBID\n");
    assert_eq!([(); 3].map(|()| engine.reply().unwrap())[2], "FORBID .");
    assert!(stays_busy(&engine));
    engine.send("YXSTOP\nABOUT\n");
    assert!(engine.reply().unwrap().starts_with("name="));
    assert!(!stays_busy(&engine));
    engine.finish();
}

#[cfg(feature = "records")]
#[test]
fn max_memory_is_kept_with_a_database_open() {
    let folder = tempfile::tempdir().unwrap();
    // Records of 20 bytes, each with four stones.
    let database = |megabytes: usize| {
        let (path, count) =
            (folder.path().join(format!("{megabytes}.db")), megabytes as u32 * 50_000);
        let record = |number: u32| {
            let [a, b, c, d, e, f] =
                [0, 1, 2, 3, 4, 5].map(|place| (number / 15_u32.pow(place) % 15) as u8);
            [11, 0, 0, 15, 15, 0, 0, a, b, c, d, e, f, 5, 0, 255, 9, 0, 3, 0]
        };
        let bytes: Vec<u8> =
            count.to_le_bytes().into_iter().chain((0..count).flat_map(record)).collect();
        fs::write(&path, bytes).unwrap();
        path.display().to_string()
    };
    let mut engine = Engine::start();
    engine.send("START 15\nINFO max_memory 50000000\n");
    assert_eq!(engine.reply().unwrap(), "OK");
    search(&mut engine, 0, 5000);
    engine.send(format!("YXSETDATABASE\n{}\n", database(14)));
    search(&mut engine, 0, 5000);
    engine.send("YXEDITTEXTDATABASE \"note\"7,7\nDONE\nYXSAVEDATABASE\n");
    search(&mut engine, 0, 5000);
    engine.send(format!("YXDBMERGE\n{0}\nYXSETDATABASE\n{0}\n", database(40)));
    for _ in 0..2 {
        assert!(engine.reply().unwrap().contains("max_memory"));
    }
    search(&mut engine, 0, 5000);
    assert!(megabytes(&engine, "VmHWM") < 50, "{}", megabytes(&engine, "VmHWM"));
    engine.finish();
}
