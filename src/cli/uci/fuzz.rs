//! Runs any bytes through all of the UCI layer that touches no file and starts no thread.

use std::cell::RefCell;

use shakmaty::Position;

use super::agenda::Agenda;
use super::command::Command;
use super::format::Wording;
use super::go::GoCommand;
use super::input::Lines;
use super::inspect;
use super::output::presentable;
use crate::chess::Game;
use crate::engine::{Setting, Settings, read_option};
use crate::eval::nnue::Network;
use crate::search::{Limits, Request, Searcher};

/// Enough to try strange positions and limits on the search, and little enough to stay fast.
const NODES_PER_SEARCH: u64 = 40;

thread_local! {
    static SEARCHER: RefCell<Searcher> =
        RefCell::new(Searcher::new(Network::embedded(), 1).expect("a megabyte is free"));
}

/// Reads the bytes as a client's lines. Every `go` must come due, and give a legal move or none.
pub fn uci(bytes: &[u8]) {
    let mut agenda = Agenda::default();
    let mut unanswered = 0;
    for input in Lines::new(bytes) {
        assert!(!presentable(&input.text).contains(char::is_control));
        let Some(command) = input.command else { continue };
        unanswered += usize::from(matches!(command, Command::Go(_)));
        agenda.accept(command, input.read_at);
    }
    agenda.close();

    let mut game = Game::default();
    let mut chess960 = false;
    while let Some(entry) = agenda.take_due() {
        match entry.command {
            Command::SetOption { name, value } => {
                if let Ok((Setting::Chess960(on), _)) = read_option(&name, &value) {
                    chess960 = on;
                }
            }
            Command::Position(Ok(position)) => {
                game = position.to_game(chess960).unwrap_or_default();
            }
            Command::Display => drop(inspect::display(game.position())),
            Command::Eval => drop(inspect::evaluation(game.position(), Network::embedded())),
            Command::Go(go) => {
                assert!(agenda.is_stopping() || !go.is_open_ended());
                search(&go, &game);
                unanswered -= 1;
            }
            _ => {}
        }
        agenda.finish_job(entry.asked_at);
    }
    assert!(agenda.is_done() && unanswered == 0);
}

fn search(command: &GoCommand, game: &Game) {
    let (go, _) = command.resolve(game.position());
    let limits = Limits { nodes: Some(NODES_PER_SEARCH), ..go.limits };
    let request = Request { root_moves: go.root_moves, ..Request::new(game.clone(), limits) };
    let outcome = SEARCHER.with_borrow_mut(|searcher| searcher.search(&request));
    assert!(outcome.best_move().is_none_or(|mv| game.position().is_legal(mv)));
    let settings = Settings { show_wdl: true, ..Settings::DEFAULT };
    Wording::new(game.position(), &settings).progress(&outcome.progress);
}
