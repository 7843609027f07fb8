//! The engine on a thread of its own, so that the screen stays alive while it thinks.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Weak};
use std::time::Duration;

use anyhow::{Result, bail};

use crate::analysis::duel::{Advice, Duel};
use crate::analysis::level::Strength;
use crate::analysis::{Analyst, Quota};
use crate::search::{Interrupt, Observer};
use crate::system;
use crate::util::Random;

pub struct Worker {
    jobs: Sender<Job>,
}

/// A search under way. Dropping it stops the search.
pub struct Thought {
    answer: Receiver<Result<Advice>>,
    _interest: Arc<()>,
}

struct Job {
    duel: Duel,
    strength: Strength,
    answer: Sender<Result<Advice>>,
    interest: Interest,
}

struct Interest(Weak<()>);

impl Observer for Interest {
    fn interrupt(&mut self) -> Option<Interrupt> {
        (self.0.strong_count() == 0).then_some(Interrupt::Stop)
    }
}

impl Worker {
    pub fn start(quota: Quota, mut random: Random) -> Self {
        let (jobs, queue) = channel::<Job>();
        let work = move || {
            let engine = &mut system::engine();
            for Job { duel, strength, answer, mut interest } in queue {
                let analyst = &mut Analyst { engine, quota, observer: &mut interest };
                answer.send(duel.advise(analyst, strength, &mut random)).ok();
            }
        };
        // A thread that fails to start shows as an engine that has stopped.
        system::searching_thread().spawn(work).ok();
        Self { jobs }
    }

    pub fn think(&self, duel: &Duel, strength: Strength) -> Thought {
        let ((sender, answer), interest) = (channel(), Arc::new(()));
        let job = Job {
            duel: duel.clone(),
            strength,
            answer: sender,
            interest: Interest(Arc::downgrade(&interest)),
        };
        self.jobs.send(job).ok();
        Thought { answer, _interest: interest }
    }
}

impl Thought {
    /// The result, if it comes within this time.
    pub fn wait(&self, patience: Duration) -> Result<Option<Advice>> {
        match self.answer.recv_timeout(patience) {
            Ok(advice) => advice.map(Some),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => bail!("the engine has stopped"),
        }
    }
}
