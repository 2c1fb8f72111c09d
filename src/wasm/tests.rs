//! Talks to a session as the page does.

use serde_json::{Value, json};

use super::session::Session;

const FOOLS_MATE: &str = "1. f3 e5 2. g4 Qh4# 0-1";

fn reply(request: &Value, file: &str) -> Value {
    serde_json::from_str(&Session::new().unwrap().answer(&request.to_string(), file.as_bytes()))
        .unwrap()
}

/// Each request goes to a new session, as it would after a crash.
fn ask(request: Value) -> Value {
    let reply = reply(&request, "");
    assert_eq!(reply["error"], Value::Null);
    reply["answer"].clone()
}

#[test]
fn a_warning_can_be_answered_after_a_restart() {
    let game = ask(json!({
        "ask": "new_game", "strength": "Easy", "player": "white", "coach": true, "seed": 1,
        "date": "2025.05.31", "fen": "4k3/8/4p3/8/8/8/8/3QK3 w - -",
    }));
    let warned = ask(json!({ "ask": "play", "pgn": game["pgn"], "action": { "move": "d1d5" } }));
    assert_eq!(warned["proposed"]["last"]["san"], "Qd5");
    assert_eq!(
        warned["notes"][0]["arrows"],
        json!([{ "from": "e6", "to": "d5", "is_danger": true }])
    );
    let action = json!({ "play_anyway": "d1d5" });
    let played = ask(json!({ "ask": "play", "pgn": warned["game"]["pgn"], "action": action }));
    assert_eq!((&played["game"]["card"]["plies"], &played["proposed"]), (&json!(1), &Value::Null));
}

#[test]
fn a_stored_analysis_gives_the_report_the_summary_and_the_puzzles() {
    let (mut session, mut done) = (Session::new().unwrap(), 0.0);
    let request = json!({ "ask": "analyse", "pgn": FOOLS_MATE }).to_string();
    let analysis = loop {
        let step: Value = serde_json::from_str(&session.answer(&request, &[])).unwrap();
        let now = step["answer"]["done"].as_f64().unwrap();
        assert!((done..=1.000_001).contains(&now) || now == 1.0);
        done = now;
        if !step["answer"]["analysis"].is_null() {
            break step["answer"]["analysis"].clone();
        }
    };
    let mut game = json!({ "id": "a", "pgn": FOOLS_MATE, "analysis": analysis, "player": "white" });
    let finding = &ask(json!({ "ask": "report", "game": game }))["findings"][3];
    assert_eq!(finding["grade"]["kind"], "blunder");
    assert_eq!(finding["punishment"][1]["last"]["san"], "Qh4#");
    let progress = ask(json!({ "ask": "summary", "games": [game] }));
    assert_eq!(progress["summary"]["losses"], 1);
    assert!(progress["puzzles"].as_array().unwrap().contains(&json!(["a", 2])));
    let again = json!({ "ask": "puzzle", "game": game, "ply": 2, "action": { "move": "g2g4" } });
    assert_eq!(ask(again)["status"], "failed");

    game["pgn"] = json!("1. e4 e5 2. Nf3 Nc6");
    let refused = reply(&json!({ "ask": "report", "game": game }), "");
    assert_eq!(refused["error"], "the analysis is of another game");
}

#[test]
fn a_bad_game_is_named_and_the_others_are_read() {
    let file = format!("{FOOLS_MATE}\n\n1. e4 e5 2. Ke3 1-0\n");
    let import = &reply(&json!({ "ask": "read", "pieces": "" }), &file)["answer"];
    assert_eq!(import["games"][0]["card"]["outcome"], "Black won");
    assert!(import["problems"][0].as_str().unwrap().starts_with("game 2: illegal move"));
}
