//! The whole interface between the module and its worker: bytes in, and JSON out. It is so narrow
//! that a generator of bindings would cost more than it saves.

use std::cell::RefCell;
use std::time::Duration;

use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value, json};

use super::human_game;
use super::study::{self, Study};
use super::thinker::{self, Thinker};
use crate::search::{Platform, Timestamp};

// SAFETY: `web/src/engine/worker.ts` supplies both, and `send` only reads the bytes.
#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
    safe fn send(start: *const u8, length: usize);
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    Study(study::Request),
    Match(human_game::Request),
    Think(thinker::Request),
}

struct State {
    /// A request in JSON, and then the bytes of any file that comes with it.
    input: Vec<u8>,
    study: Study,
    thinker: Thinker,
}

thread_local! {
    static STATE: RefCell<State> = RefCell::new(State {
        input: Vec::new(),
        study: Study::default(),
        thinker: Thinker::new(&Browser, |news| tell(&json!({ "progress": news }))),
    });
}

/// Where the worker is to write the next input.
// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
extern "C" fn reserve_input(length: usize) -> *mut u8 {
    STATE.with_borrow_mut(|state| {
        state.input = vec![0; length];
        state.input.as_mut_ptr()
    })
}

/// Sends any number of `progress` messages, and then a `result` or an `error`.
// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
extern "C" fn answer_input(json_length: usize) {
    tell(&match STATE.with_borrow_mut(|state| state.answer(json_length)) {
        Ok(result) => json!({ "result": result }),
        Err(problem) => json!({ "error": format!("{problem:#}") }),
    });
}

impl State {
    fn answer(&mut self, json_length: usize) -> Result<Value> {
        let input = std::mem::take(&mut self.input);
        let (request, file) = input.split_at(json_length);
        // By way of a `Value`, so that errors name no place in a text that the user never saw.
        match serde_json::from_value(serde_json::from_slice(request)?)? {
            Request::Study(request) => self.study.answer(request, file),
            Request::Match(request) => request.answer(),
            Request::Think(request) => self.thinker.answer(request, file),
        }
    }
}

fn tell(message: &Value) {
    let text = message.to_string();
    send(text.as_ptr(), text.len());
}

/// Threads would need headers that a static host does not send.
struct Browser;

impl Platform for Browser {
    fn now(&self) -> Timestamp {
        Timestamp(Duration::from_secs_f64(milliseconds() / 1000.0))
    }

    fn run_together(&self, main: &mut dyn FnMut(), _: usize, _: &(dyn Fn(usize) + Sync)) {
        main();
    }
}
