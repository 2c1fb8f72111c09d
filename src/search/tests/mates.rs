//! Mates are found, and those that are announced are real.

use super::*;

#[test]
fn it_underpromotes_to_mate() {
    assert_eq!(
        best("6nb/5Ppk/6pp/8/8/8/8/K7 w - - 0 1", "", 3),
        ("f7f8n".into(), Score::mate_at(1))
    );
}

#[test]
fn pruning_does_not_hide_a_quiet_sacrifice_for_zugzwang() {
    assert_eq!(
        best("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", "", 9),
        ("a1a6".into(), Score::mate_at(3))
    );
}

#[test]
fn go_mate_stops_at_the_mate() {
    let game = Game::from_moves("r6k/6pp/7N/8/8/1Q6/8/6K1 w - - 0 1", "");
    let limits = Limits { mate: Some(2), ..Limits::default() };
    assert_eq!(searcher().search(&Request::new(game, limits)).best_line().score, Score::mate_at(3));
}

#[test]
fn a_bare_king_is_mated() {
    for fen in
        ["8/8/8/3k4/8/8/8/KQ6 w - -", "8/8/8/3k4/8/8/8/KR6 w - -", "8/8/8/3k4/8/8/8/KBB5 w - -"]
    {
        let (mut searcher, mut game) = (searcher(), Game::from_moves(fen, ""));
        while game.ending().is_none() {
            game.play(
                searcher.search(&Request::new(game.clone(), to_nodes(5000))).best_move().unwrap(),
            );
        }
        assert_eq!(game.ending(), Some(Ending::Checkmate { winner: Color::White }), "{fen}");
    }
}

#[test]
fn a_rook_or_a_queen_sees_the_mate_from_afar() {
    for fen in [
        "8/8/8/4k3/8/8/8/R3K3 w",
        "8/8/8/2k5/8/8/6R1/K7 w",
        "4k2r/8/8/8/3K4/8/8/8 b",
        "8/8/8/4k3/8/8/8/1Q2K3 w",
    ] {
        let limits = Limits { mate: Some(30), ..to_nodes(5_000_000) };
        let mut searcher = Searcher::new(Network::embedded(), DEFAULT_HASH_MB).unwrap();
        let outcome = searcher.search(&Request::new(Game::from_moves(fen, ""), limits));
        assert!(outcome.best_line().score.mate_moves() > Some(0), "{fen}");
    }
}

#[test]
fn lines_are_legal_and_mates_are_whole_wherever_a_search_is_cut_off() {
    let (mut searcher, mut mates) = (searcher(), 0);
    for (index, position) in random_positions(400).into_iter().enumerate() {
        let game = Game::new(position);
        if game.ending().is_some() {
            continue;
        }
        let request = Request {
            multi_pv: 1 + index % 3,
            ..Request::new(game.clone(), to_nodes(index as u64 * 13))
        };
        let progress = searcher.search(&request).progress;
        assert!(progress.nodes <= (index as u64 * 13).max(1));
        for line in &progress.lines {
            let end = play_line(&game, line);
            if let Some(plies) = line.score.mate_plies() {
                assert!(end.position().is_checkmate() && line.pv.len() == plies, "{line:?}");
                mates += 1;
            }
        }
    }
    assert!(mates >= 5, "only {mates} mates were checked");
}

#[test]
fn go_mate_gives_up_where_there_is_none() {
    let game = Game::from_moves("k7/8/p1p1p1p1/P1P1P1P1/8/8/8/K7 w - - 0 1", "");
    let limits = Limits { mate: Some(1), ..Limits::default() };
    assert_eq!(searcher().search(&Request::new(game, limits)).best_line().depth, 16);
}

#[test]
fn a_mate_after_an_unclaimed_draw_has_its_whole_line() {
    let game = Game::from_moves("7k/8/5K2/8/8/8/8/R7 w - - 100 90", "");
    let outcome = searcher().search(&Request::new(game, to_depth(8)));
    assert_eq!((outcome.best_line().score, outcome.best_line().pv.len()), (Score::mate_at(3), 3));
}
