//! The engine on a thread of its own, so that the screen stays alive while it thinks.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Weak};
use std::time::Duration;

use anyhow::{Result, bail};

use crate::analysis::level::Strength;
use crate::game::Board;
use crate::search::{Interrupt, Limits, Observer, Pv, Request};
use crate::system;

pub struct Worker {
    jobs: Sender<Job>,
}

/// A search under way. Dropping it stops the search.
pub struct Thought {
    answer: Receiver<Pv>,
    _interest: Arc<()>,
}

struct Job {
    board: Board,
    strength: Strength,
    time: Duration,
    answer: Sender<Pv>,
    interest: Interest,
}

struct Interest(Weak<()>);

impl Observer for Interest {
    fn interrupt(&mut self) -> Option<Interrupt> {
        (self.0.strong_count() == 0).then_some(Interrupt::Stop)
    }
}

impl Worker {
    pub fn start() -> Self {
        let (jobs, queue) = channel::<Job>();
        let work = move || {
            let (mut engine, mut random) = (system::engine(), system::random());
            for Job { board, strength, time, answer, mut interest } in queue {
                let request = Request::play(Limits::time(time, system::now()));
                let report =
                    strength.search(&mut engine, &board, &request, &mut random, &mut interest);
                answer.send(report.best().clone()).ok();
            }
        };
        // A thread that fails to start shows as an engine that has stopped.
        system::searching_thread().spawn(work).ok();
        Self { jobs }
    }

    pub fn think(&self, board: &Board, strength: Strength, time: Duration) -> Thought {
        let ((sender, answer), interest) = (channel(), Arc::new(()));
        let job = Job {
            board: board.clone(),
            strength,
            time,
            answer: sender,
            interest: Interest(Arc::downgrade(&interest)),
        };
        self.jobs.send(job).ok();
        Thought { answer, _interest: interest }
    }
}

impl Thought {
    /// The result, if it comes within this time.
    pub fn wait(&self, patience: Duration) -> Result<Option<Pv>> {
        match self.answer.recv_timeout(patience) {
            Ok(line) => Ok(Some(line)),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => bail!("the engine has stopped"),
        }
    }
}
