//! A running search's link to the host: progress goes out, and urgent commands come in.

use std::time::Duration;

use super::command::Command;
use super::inbox::Inbox;
use super::reply::{Labels, Outbox, Reply, coordinates};
use super::settings::{Host, Setting, Settings};
use super::time_control::TimeSetting;
use crate::search::{Interrupt, Observer, Pv, Report, RootEvent, Timestamp};
use crate::system;

/// Input that is sent within this time of the start of a search counts as queued before the search.
/// A shell writes a script line by line, and may lag slightly behind the engine.
const GRACE: Duration = Duration::from_millis(40);
/// If the input ends more than this long into a timed search, the search stops.
const END_OF_INPUT_GRACE: Duration = Duration::from_millis(250);
/// A search reports no principal variation before this time, except for its final result.
const QUIET_TIME: Duration = Duration::from_millis(250);
/// No root moves are marked before this time, as the first iterations are too quick to draw.
const UNMARKED_TIME: Duration = Duration::from_millis(50);

/// The observer of a search that answers a command.
pub struct Reporter<'a> {
    inbox: &'a mut Inbox,
    outbox: &'a mut Outbox,
    settings: &'a mut Settings,
    labels: Labels,
    /// When the host started the clock for this move.
    started: Timestamp,
    /// When the search itself began.
    began: Timestamp,
    /// How many queued commands have been looked at.
    seen: usize,
    /// Whether one of those commands asks for another search. A queued `YXSTOP` behind that command
    /// is meant for the later search, not for this one.
    saw_question: bool,
    is_stopped: bool,
    saw_end: bool,
    /// Whether to show no scores, as when the game is over already.
    pub is_silent: bool,
    /// Whether the engine itself has left moves out that it may still play. A loss of all the other
    /// moves is then no loss of the position, and is not shown while the search runs.
    pub has_moves_in_reserve: bool,
}

impl<'a> Reporter<'a> {
    pub fn new(
        inbox: &'a mut Inbox,
        outbox: &'a mut Outbox,
        settings: &'a mut Settings,
        labels: Labels,
        started: Timestamp,
    ) -> Self {
        let began = system::now();
        Self {
            inbox,
            outbox,
            settings,
            labels,
            started,
            began,
            seen: 0,
            saw_question: false,
            is_stopped: false,
            saw_end: false,
            is_silent: false,
            has_moves_in_reserve: false,
        }
    }

    pub fn saw_end(&self) -> bool {
        self.saw_end
    }

    /// Shows the final lines, which an unfinished iteration may have changed.
    pub fn conclude(&mut self, report: &Report) {
        if self.is_silent {
            return;
        }
        self.show_detail(report);
        if report.lines.len() > 1 {
            self.show_ranked_lines(report, true);
        }
        self.show_line(report, report.best(), None, true);
    }

    fn show_ranked_lines(&mut self, report: &Report, is_final: bool) {
        for (rank, line) in (1..).zip(&report.lines) {
            self.show_line(report, line, Some(rank), is_final);
        }
    }

    /// Reports one principal variation. Programs read a move's score from the last message before
    /// the move, so the format that this host understands goes last.
    fn show_line(&mut self, report: &Report, line: &Pv, rank: Option<usize>, is_final: bool) {
        let prefix = rank.map_or(String::new(), |rank| format!("rank {rank} "));
        let plain = prefix + &self.labels.describe(report, line);
        let for_pygomo = self.labels.describe_for_pygomo(report, line, rank);
        let messages = match self.settings.host {
            Host::Pygomo => vec![plain, for_pygomo],
            Host::Other if is_final => vec![for_pygomo, plain],
            Host::Other | Host::Yixin => vec![plain],
        };
        messages.iter().for_each(|text| self.outbox.message(format_args!("{text}")));
    }

    /// Sends the board markers and the table of variations, if `INFO show_detail` asks for them.
    fn show_detail(&mut self, report: &Report) {
        let (detail, best) = (self.settings.detail, report.best());
        if detail.markers {
            self.outbox.message(format_args!("REALTIME BEST {}", coordinates(&best.moves[..1])));
            self.outbox.message(format_args!("REALTIME VAL {}", best.score.points()));
            self.outbox.message(format_args!("REALTIME PV {}", self.labels.name(&best.moves)));
            self.outbox.message(format_args!("REALTIME REFRESH"));
            // A move that ignores a threat is known to lose without having been tried.
            for line in report.lines[1..].iter().filter(|line| line.score.is_loss()) {
                self.outbox
                    .message(format_args!("REALTIME LOSE {}", coordinates(&line.moves[..1])));
            }
        }
        for (index, line) in report.lines.iter().enumerate().filter(|_| detail.variations) {
            for text in [
                format_args!("PV {index}"),
                format_args!("NUMPV {}", report.lines.len()),
                format_args!("DEPTH {}", report.depth),
                format_args!("EVAL {}", line.score),
                format_args!("WINRATE {:.4}", line.score.win_chance()),
                format_args!("BESTLINE {}", coordinates(&line.moves)),
                format_args!("PV DONE"),
            ] {
                self.outbox.send(Reply::Info(text));
            }
        }
    }

    /// Applies a time setting that arrived during the search, and returns the new clock.
    fn change_time(&mut self, setting: TimeSetting) -> Option<Interrupt> {
        self.settings.time.set(match setting {
            // The host gives the time left now, but a `Clock` holds the time left when the move
            // began.
            TimeSetting::Left(time) => {
                TimeSetting::Left(time.saturating_add(system::now() - self.started))
            }
            other => other,
        });
        // If the setting is first in the queue, remove it so that the session does not apply it
        // again.
        if self.seen == 1 {
            self.inbox.skip();
            self.seen = 0;
        }
        self.settings.time.clock(self.started).map(Interrupt::NewClock)
    }
}

impl Observer for Reporter<'_> {
    fn depth_finished(&mut self, report: &Report) {
        if self.has_moves_in_reserve && report.best().score.is_loss() {
            return;
        }
        if self.is_silent {
            return;
        }
        self.show_detail(report);
        match &report.lines[..] {
            _ if report.time < QUIET_TIME => {}
            [only] => self.show_line(report, only, None, false),
            _ => self.show_ranked_lines(report, false),
        }
    }

    fn root_event(&mut self, event: RootEvent) {
        let wants_markers = self.settings.detail.markers && !self.is_silent;
        if wants_markers && (system::now() - self.began) >= UNMARKED_TIME {
            let (marker, cell) = match event {
                RootEvent::Trying(cell) => ("POS", cell),
                RootEvent::Tried(cell) => ("DONE", cell),
                RootEvent::Loses(cell) => ("LOSE", cell),
                RootEvent::NewBest(cell) => ("BEST", cell),
            };
            self.outbox.message(format_args!("REALTIME {marker} {}", coordinates(&[cell])));
        }
    }

    fn interrupt(&mut self) -> Option<Interrupt> {
        let mut new_clock = None;
        while let Some(arrival) = self.inbox.peek(self.seen) {
            self.seen += 1;
            let is_live = arrival.sent > self.began + GRACE;
            match arrival.command {
                Some(Command::Think(_)) => self.saw_question = true,
                Some(Command::Stop) => self.is_stopped |= is_live || !self.saw_question,
                Some(Command::End) => self.saw_end |= is_live,
                Some(Command::Info { setting: Setting::Time(setting), .. }) if is_live => {
                    new_clock = self.change_time(setting)
                }
                // A script closes its output soon after its last line, and still wants the answer.
                // If the input ends much later, the host has gone away.
                None => {
                    self.is_stopped |= arrival.sent > self.began + END_OF_INPUT_GRACE
                        && self.settings.time.clock(self.started).is_some()
                }
                _ => {}
            }
        }
        let must_stop = self.is_stopped || self.saw_end || self.outbox.is_closed();
        must_stop.then_some(Interrupt::Stop).or(new_clock)
    }
}

/// The observer of a search on the opponent's time. It prints nothing, and stops at any input.
pub struct Ponderer<'a> {
    pub inbox: &'a mut Inbox,
    pub was_interrupted: bool,
}

impl Observer for Ponderer<'_> {
    fn interrupt(&mut self) -> Option<Interrupt> {
        self.was_interrupted |= self.inbox.peek(0).is_some();
        self.was_interrupted.then_some(Interrupt::Stop)
    }
}
