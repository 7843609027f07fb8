//! Drives the model as the page does, in JSON.

mod documents;
mod random_use;
mod screens;
mod training;

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::{Action, App, Context, Job, Worker};
use crate::api::Engine;
use crate::game::Rows;

struct Tab {
    app: App,
    worker: Worker,
    context: Context,
    /// The latest reply.
    reply: Value,
    /// The stored documents and the training progress, by their ids.
    shelf: BTreeMap<String, Value>,
    progress: BTreeMap<String, Value>,
}

impl Tab {
    fn new() -> Self {
        let (today, level) = ("2030-01-31".into(), "0".parse().unwrap());
        Self {
            app: App::default(),
            worker: Worker::new(Engine::new(), 1),
            context: Context {
                now: 1,
                today,
                seed: 0,
                workers: 2,
                level,
                rows: Rows::Top,
                lines: 0,
            },
            reply: Value::Null,
            shelf: BTreeMap::new(),
            progress: BTreeMap::new(),
        }
    }

    fn with_link(rule: &str, moves: &str) -> Self {
        let mut tab = Self::new();
        tab.act(json!({ "openLink": { "rule": rule, "moves": moves } }));
        tab
    }

    fn act(&mut self, action: Value) -> &mut Self {
        self.act_on(action, b"")
    }

    fn act_on(&mut self, action: Value, bytes: &[u8]) -> &mut Self {
        self.context.seed += 1;
        let action: Action = serde_json::from_value(action).unwrap();
        self.reply = json!(self.app.reply_to(action, bytes, &self.context));
        for (list, store) in [("documents", &mut self.shelf), ("progress", &mut self.progress)] {
            for item in self.reply[list].as_array().unwrap() {
                store.insert(item["id"].as_str().unwrap().into(), item.clone());
            }
        }
        self
    }

    fn pick(&mut self, cells: &str) -> &mut Self {
        for cell in cells.split(' ') {
            self.act(json!({ "pick": cell }));
        }
        self
    }

    fn open(&mut self, name: Option<&str>, text: &str) -> &mut Self {
        let files = [json!({ "name": name, "length": text.len() })];
        let request = json!({ "files": files, "rule": "renju", "size": "15" });
        self.act_on(json!({ "openFiles": request }), text.as_bytes())
    }

    /// Answers the first job. Returns false if there is none.
    fn work_once(&mut self) -> bool {
        let Some(job) = self.reply["jobs"][0]["job"].as_str().map(String::from) else {
            return false;
        };
        let answer = self.worker.work(&Job::read(&job).unwrap(), |_| {}).unwrap();
        self.act(json!({ "answer": { "job": job, "answer": answer, "isFinal": true } }));
        true
    }

    fn work(&mut self) -> &mut Self {
        while self.work_once() {}
        self
    }

    fn reload(&mut self) -> &mut Self {
        let session = std::mem::take(&mut self.app).session();
        let collection = session["coach"]["id"].as_str().map(|id| self.shelf[id].clone());
        self.act(json!({ "resume": { "session": session, "collection": collection } }));
        assert_eq!(self.notices(), [""; 0]);
        self.act(json!({ "train": { "progress": self.progress.values().collect::<Vec<_>>() } }))
    }

    /// A part of the view, by a path such as `/position/rule`.
    fn view(&self, path: &str) -> &Value {
        self.reply["view"].pointer(path).unwrap_or(&Value::Null)
    }

    fn stones(&self) -> String {
        let stones = self.view("/position/stones").as_array().unwrap();
        stones.iter().map(|it| it["cell"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
    }

    fn notices(&self) -> Vec<&str> {
        self.reply["notices"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["kind"].as_str().unwrap())
            .collect()
    }

    /// The SGF of each stored document that holds anything.
    fn stored(&self) -> BTreeMap<String, String> {
        let filled = self.shelf.iter().filter(|(_, it)| it["summary"]["isBlank"] == false);
        filled.map(|(id, it)| (id.clone(), it["sgf"].as_str().unwrap().into())).collect()
    }

    fn saved(&mut self) -> String {
        self.act(json!({ "save": "sgf" })).reply["download"]["text"].as_str().unwrap().into()
    }

    fn set_up(&mut self, rule: &str, black: &str, white: &str, to_move: &str) -> &mut Self {
        self.act(json!({ "newStudy": { "rule": rule, "size": "15" } }));
        self.act(json!({ "setUp": "black" }))
            .pick(black)
            .act(json!({ "setUp": "white" }))
            .pick(white);
        self.act(json!({ "edit": { "toMove": to_move } })).act(json!({ "setUp": null }))
    }
}
