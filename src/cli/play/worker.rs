//! Runs the engine on its own thread, so that the screen stays responsive during a search.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use anyhow::{Result, bail};

use crate::analysis::Limits;
use crate::analysis::human_game::{Advice, Stage};
use crate::analysis::level::Strength;
use crate::api::Engine;
use crate::system;
use crate::util::Random;

/// A handle to the engine's thread, which runs the queued searches one at a time.
pub struct Worker {
    jobs: Sender<Job>,
}

/// A search under way. Dropping it stops the search.
pub struct Thought {
    answer: Receiver<Result<Advice>>,
    stop: Arc<AtomicBool>,
}

struct Job {
    stage: Stage,
    strength: Strength,
    answer: Sender<Result<Advice>>,
    stop: Arc<AtomicBool>,
}

impl Worker {
    pub fn start(limits: Limits, mut random: Random) -> Self {
        let (jobs, queue) = channel::<Job>();
        let work = move || {
            let mut engine = Engine::new();
            for Job { stage, strength, answer, stop } in queue {
                engine.set_stop_flag(stop);
                answer.send(engine.advise(&stage, limits, strength, &mut random)).ok();
            }
        };
        // If the thread fails to start, the first search reports that the engine has stopped.
        system::searching_thread().spawn(work).ok();
        Self { jobs }
    }

    pub fn think(&self, stage: &Stage, strength: Strength) -> Thought {
        let ((sender, answer), stop) = (channel(), Arc::default());
        let job = Job { stage: stage.clone(), strength, answer: sender, stop: Arc::clone(&stop) };
        self.jobs.send(job).ok();
        Thought { answer, stop }
    }
}

impl Thought {
    /// Waits up to `patience` for the result. Returns `None` if the search is still running.
    pub fn wait(&self, patience: Duration) -> Result<Option<Advice>> {
        match self.answer.recv_timeout(patience) {
            Ok(advice) => advice.map(Some),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => bail!("the engine has stopped"),
        }
    }
}

impl Drop for Thought {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}
