//! Turns the header of any journal version into today's. Result lines are the same in all.
//!
//! A version 1 header holds only a fingerprint: the checksum of a text that describes the match.
//! That text was the derived `Debug` output of the option types. It is spelled out here, so that
//! those types and their fields can be renamed. None of its literals may ever change.

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::header::{Header, OTHER_MATCH, Setup, VERSION, VERSION_KEY};
use crate::game::Board;
use crate::lab::matches::adjudication::Adjudication;
use crate::lab::matches::conditions::Conditions;
use crate::lab::matches::entrant::{Entrant, TimeControl};
use crate::lab::matches::opening_supply::Generator;
use crate::util::checksum;

/// Refuses a header from a later Fivefold, whose results may have another form too.
pub fn check_version(line: &Value) -> Result<()> {
    let version = line[VERSION_KEY].as_u64().context("its header is damaged")?;
    ensure!(version <= VERSION.into(), "it needs a newer Fivefold");
    Ok(())
}

/// `current` is the header of `setup`. A version 1 journal with that match's fingerprint takes it
/// over, including the hashes of the engines' files, because it recorded none of its own.
pub fn upgrade(line: &Value, setup: &Setup, current: &Header) -> Result<Header> {
    if line[VERSION_KEY] != 1 {
        return serde_json::from_value(line.clone()).context("its header is damaged");
    }
    ensure!(line["fingerprint"] == checksum(describe_match(setup).as_bytes()), OTHER_MATCH);
    let mut header = current.clone();
    // That version made its openings without trial games.
    header.generator = Generator::Level;
    Ok(header)
}

fn describe_match(Setup { entrants, arena, listed_openings }: &Setup) -> String {
    let moves = |opening: &Board| list(opening.moves().iter().map(ToString::to_string));
    let openings = match listed_openings {
        Some(openings) => list(openings.iter().map(moves)),
        None => arena.seed.to_string(),
    };
    let entrants = list(entrants.iter().map(describe_entrant));
    let conditions = describe_conditions(&arena.conditions);
    format!("{entrants} {} {} {conditions} {openings}", arena.game.rule, arena.game.size)
}

fn describe_entrant(Entrant { name, command, options, time_control }: &Entrant) -> String {
    let TimeControl { game_time, move_time, increment, nodes } = time_control;
    format!(
        "Entrant {{ name: {name:?}, command: {command:?}, options: {options:?}, allowance: \
         Allowance {{ game_time: {game_time:?}, move_time: {move_time:?}, \
         increment: {increment:?}, nodes: {nodes:?} }} }}"
    )
}

fn describe_conditions(conditions: &Conditions) -> String {
    let Conditions { tolerance, patience, pause, memory, draw_after, delay, adjudication } =
        conditions;
    let Adjudication { adjudicate, win_score, draw_score } = adjudication;
    format!(
        "Conditions {{ tolerance: {tolerance:?}, patience: {patience:?}, pause: {pause:?}, \
         memory: {memory}, draw_after: {draw_after:?}, delay: {delay:?}, adjudication: \
         Adjudication {{ adjudicate: {adjudicate}, win_score: {win_score:?}, \
         draw_score: {draw_score:?} }} }}"
    )
}

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(", "))
}
