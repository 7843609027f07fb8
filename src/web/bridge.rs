//! Passes requests into the module and answers out of it, as JSON. With only five functions, this
//! needs no bindings generator.

use std::cell::RefCell;
use std::time::Duration;

use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value, json};

use super::package;
use crate::api::Engine;
use crate::app::{self, App, Job, Worker};
use crate::search::{Platform, Timestamp};

// SAFETY: `web/package/src/module.ts` supplies these functions, and `send` only reads the bytes.
#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
    safe fn random() -> f64;
    safe fn send(start: *const u8, length: usize);
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    Package(package::Request),
    /// The rest are the app's own.
    Act {
        action: app::Action,
        context: app::Context,
    },
    Session,
    Upgrade(Value),
    Job(String),
}

struct State {
    /// A request in JSON, and then the bytes of any file that comes with it.
    input: Vec<u8>,
    app: App,
    worker: Worker,
}

thread_local! {
    static STATE: RefCell<State> = RefCell::new(State {
        input: Vec::new(),
        app: App::default(),
        worker: Worker::new(Engine::on(&Browser), random().to_bits()),
    });
}

/// Allocates the buffer for the next request, and returns its address for the worker to fill.
// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
extern "C" fn reserve_input(length: usize) -> *mut u8 {
    STATE.with_borrow_mut(|state| {
        state.input = vec![0; length];
        state.input.as_mut_ptr()
    })
}

/// Answers the request in the buffer. Sends any number of `progress` messages, and then a `result`
/// or an `error`.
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
        // Parse into a `Value` first. Otherwise an error would give a line and column in JSON that
        // the user never saw.
        match serde_json::from_value(serde_json::from_slice(request)?)? {
            Request::Package(request) => {
                request.answer(&mut self.worker.engine, file, tell_progress)
            }
            Request::Act { action, context } => {
                Ok(json!(self.app.reply_to(action, file, &context)))
            }
            Request::Session => Ok(self.app.session()),
            Request::Upgrade(stored) => Ok(json!(app::upgrade(stored)?)),
            Request::Job(job) => {
                let job = Job::read(&job)?;
                Ok(json!(self.worker.work(&job, |news| tell_progress(json!(news)))?))
            }
        }
    }
}

fn tell_progress(news: Value) {
    tell(&json!({ "progress": news }));
}

fn tell(message: &Value) {
    let text = message.to_string();
    send(text.as_ptr(), text.len());
}

/// The search's clock in a browser. There are no helper threads, because they would need HTTP
/// headers that a static host does not send.
struct Browser;

impl Platform for Browser {
    fn now(&self) -> Timestamp {
        Timestamp(Duration::from_secs_f64(milliseconds() / 1000.0))
    }

    fn run_together(&self, main: &mut dyn FnMut(), _: usize, _: &(dyn Fn(usize) + Sync)) {
        main();
    }
}
