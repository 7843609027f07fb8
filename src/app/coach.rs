//! Many games at once: one player's accuracy and habits, and the opening explorer.

use std::cmp::Reverse;

use anyhow::Result;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::document::{Document, own_options, record_in};
use super::job::{Answer, Job};
use super::line::Line;
use super::review::{brief_job, review_in};
use crate::analysis::coach::explorer::{Explorer, GameFilter};
use crate::analysis::coach::season::Season;
use crate::analysis::json::{joined, of_player, of_tally};
use crate::analysis::review::Review;
use crate::game::{Colour, Game, Rule, Size};
use crate::record::{Record, RecordFile, Tree};

const GAMES_ON_A_PAGE: usize = 50;
const MOST_PLAYERS_LISTED: usize = 300;
/// Only so many of a player's games are reviewed. They are the last in the collection.
const MOST_REVIEWS: usize = 300;

pub struct Coach {
    pub place: CoachPlace,
    name: Option<String>,
    games: Vec<Entry>,
    explorer: Explorer,
    /// Each name with its number of games, the most first.
    players: Vec<(String, usize)>,
    /// The indices of the chosen player's games.
    own: Vec<usize>,
    pub skipped: Vec<Skipped>,
}

/// What outlasts a reload. The games themselves are in a stored document.
#[derive(Clone, Serialize, Deserialize)]
pub struct CoachPlace {
    pub id: String,
    pub player: String,
    pub page: usize,
    /// Whether the explorer counts only the player's games with this colour.
    pub explored_colour: Option<Colour>,
}

pub struct Entry {
    sgf: String,
    record: Record,
    review: Option<Review>,
}

#[derive(Serialize)]
pub struct Skipped {
    pub file: String,
    pub problem: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum CoachAction {
    Player(String),
    Page(usize),
    /// Reviews one of the games, at a move or else at the one that lost it.
    Review {
        game: usize,
        at: Option<usize>,
    },
    /// Puts one of the games on the analysis board, with its variations and comments.
    Analyse(usize),
    Explore,
    ExploredColour(Option<Colour>),
}

impl Entry {
    pub fn new(tree: &Tree) -> Result<Self> {
        let sgf = tree.to_sgf();
        let record = record_in(&sgf)?;
        anyhow::ensure!(!record.board.moves().is_empty(), "it has no moves");
        Ok(Self { sgf, record, review: None })
    }
}

impl Coach {
    pub fn new(id: String, name: Option<String>, games: Vec<Entry>) -> Self {
        let (mut explorer, mut players) = (Explorer::default(), IndexMap::new());
        for Entry { record, .. } in &games {
            explorer.add(record);
            for colour in Colour::BOTH {
                let name = record.player(colour).map_or_else(|| colour.to_string(), String::from);
                players.entry(name.to_lowercase()).or_insert((name, 0)).1 += 1;
            }
        }
        let mut players: Vec<(String, usize)> = players.into_values().collect();
        players.sort_by_key(|&(_, games)| Reverse(games));
        players.truncate(MOST_PLAYERS_LISTED);
        let first = players.first().map(|(name, _)| name.clone()).unwrap_or_default();
        let place = CoachPlace { id, player: String::new(), page: 0, explored_colour: None };
        let (own, skipped) = (Vec::new(), Vec::new());
        let mut coach = Self { place, name, games, explorer, players, own, skipped };
        coach.choose_player(first);
        coach
    }

    pub fn of_document(Document { id, name, sgf, .. }: Document) -> Result<Self> {
        let trees = RecordFile::open(sgf.as_bytes(), own_options())?.trees()?;
        let games = trees.into_iter().map(|tree| Entry::new(&tree?));
        Ok(Self::new(id, name, games.collect::<Result<_>>()?))
    }

    pub fn document(&self) -> Document {
        let games: Vec<&str> = self.games.iter().map(|game| game.sgf.as_str()).collect();
        let (rule, size) = self.usual_board();
        let (id, name) = (self.place.id.clone(), self.name.clone());
        Document::of_collection(id, name, &games, Line::empty(rule, size))
    }

    pub fn choose_player(&mut self, player: String) {
        let is_own = |&index: &usize| self.games[index].record.colour_of(&player).is_some();
        self.own = (0..self.games.len()).filter(is_own).collect();
        (self.place.player, self.place.page) = (player, 0);
    }

    pub fn sgf_of(&self, game: usize) -> Option<&str> {
        self.games.get(game).map(|game| game.sgf.as_str())
    }

    /// The rule and the size that most of the games have.
    pub fn usual_board(&self) -> (Rule, Size) {
        let boards = self.explorer.boards(&GameFilter::default());
        boards.first().map_or((Rule::default(), Size::FIFTEEN), |&(rule, size, _)| (rule, size))
    }

    fn to_review(&self) -> &[usize] {
        &self.own[self.own.len().saturating_sub(MOST_REVIEWS)..]
    }

    pub fn jobs(&self, workers: usize) -> Vec<Job> {
        let games = self.to_review().iter().map(|&index| &self.games[index]);
        let mut jobs: Vec<Job> = Vec::new();
        for game in games.filter(|game| game.review.is_none()) {
            let job = brief_job(&game.sgf, &game.record);
            if jobs.len() == workers {
                break;
            } else if !jobs.contains(&job) {
                jobs.push(job);
            }
        }
        jobs
    }

    /// Takes an answer to the job for this game.
    pub fn take(&mut self, sgf: &str, answer: &Answer) {
        for game in self.games.iter_mut().filter(|game| game.sgf == sgf) {
            game.review = review_in(answer.clone(), &game.record, game.record.board.moves().len());
        }
    }

    /// The `ExplorerView` of `web/src/model/view.ts`.
    pub fn explore(&self, position: &Game) -> Value {
        let colour = self.place.explored_colour;
        let player = colour.map(|_| self.place.player.clone());
        let filter = GameFilter { player, colour, ..GameFilter::default() };
        let found = self.explorer.look_up(position, &filter);
        let moves =
            found.moves.iter().map(|&(cell, it)| joined(json!({ "cell": cell }), of_tally(it)));
        json!({
            "player": self.place.player,
            "colour": colour,
            "games": found.tally.games,
            "moves": moves.collect::<Value>(),
        })
    }

    /// The `CoachView` of `web/src/model/view.ts`.
    pub fn view(&self) -> Value {
        let (mut season, mut reviewed) = (Season::default(), Vec::new());
        for &index in self.to_review() {
            if let Entry { record, review: Some(review), .. } = &self.games[index] {
                season.add(record, review);
                reviewed.push(self.heading(index));
            }
        }
        let page = self.own.chunks(GAMES_ON_A_PAGE).nth(self.place.page).unwrap_or_default();
        let player = |(name, games): &(String, usize)| json!({ "name": name, "games": games });
        json!({
            "name": self.name,
            "games": self.games.len(),
            "players": self.players.iter().map(player).collect::<Value>(),
            "player": self.place.player,
            "season": season.player(&self.place.player).map(of_player),
            "reviewed": reviewed,
            "toReview": self.to_review().len(),
            "own": self.own.len(),
            "listed": page.iter().map(|&index| self.heading(index)).collect::<Value>(),
            "page": self.place.page,
            "pages": self.own.len().div_ceil(GAMES_ON_A_PAGE),
            "skipped": self.skipped,
        })
    }

    fn heading(&self, index: usize) -> Value {
        let Entry { record, review, .. } = &self.games[index];
        let colour = record.colour_of(&self.place.player).unwrap_or(Colour::Black);
        json!({
            "index": index,
            "black": record.player(Colour::Black),
            "white": record.player(Colour::White),
            "date": record.date().map(|date| date.to_string()),
            "colour": colour,
            "points": record.outcome().map(|outcome| outcome.points_for(colour)),
            "accuracy": review.as_ref().and_then(|review| review.accuracy(colour)),
        })
    }
}
