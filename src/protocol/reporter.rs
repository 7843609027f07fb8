//! A running search's link to the host: progress goes out, and urgent commands come in.

use std::time::Duration;

use super::command::Command;
use super::inbox::Inbox;
use super::reply::{Labels, Outbox, Reply, coordinates};
use super::settings::{Host, Setting, Settings};
use super::time_control::TimeSetting;
use crate::search::{Interrupt, Observer, Pv, Report, RootEvent, Timestamp};
use crate::system;

/// Input this soon after a search began counts as having waited for it: a shell writes a transcript
/// line by line, and may be a little behind us.
const GRACE: Duration = Duration::from_millis(40);
const END_OF_INPUT_GRACE: Duration = Duration::from_millis(250);
/// Shorter searches report only their result.
const QUIET_TIME: Duration = Duration::from_millis(250);
/// The first iterations pass faster than a GUI could draw them.
const UNMARKED_TIME: Duration = Duration::from_millis(50);

pub struct Reporter<'a> {
    inbox: &'a mut Inbox,
    outbox: &'a mut Outbox,
    settings: &'a mut Settings,
    labels: Labels,
    /// When the host began to count this move.
    started: Timestamp,
    began: Timestamp,
    /// How many queued commands have been looked at.
    seen: usize,
    /// Whether another question is among them. A waiting `YXSTOP` behind it is meant for that one.
    saw_question: bool,
    is_stopped: bool,
    saw_end: bool,
    /// Whether to show no scores, as when the game is over already.
    pub is_silent: bool,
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

    /// Programs take the last message before a move for its score, so the host's own form goes
    /// last.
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

    fn change_time(&mut self, setting: TimeSetting) -> Option<Interrupt> {
        self.settings.time.set(match setting {
            // A clock counts from the start of the move, and the host's figure is as of now.
            TimeSetting::Left(time) => {
                TimeSetting::Left(time.saturating_add(system::now() - self.started))
            }
            other => other,
        });
        // With nothing queued ahead of it, the setting has had its turn.
        if self.seen == 1 {
            self.inbox.skip();
            self.seen = 0;
        }
        self.settings.time.clock(self.started).map(Interrupt::NewClock)
    }
}

impl Observer for Reporter<'_> {
    fn depth_finished(&mut self, report: &Report) {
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
                // A script may be slow to exit after its last line. Much later, the host has gone.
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

/// Watches a search on the opponent's time, which is silent and ends at any input.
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
