//! What a person or a script asks at the prompt: `d`, `eval`, `go perft` and `bench`.

use crate::common::client::Client;
use crate::common::run;
use crate::{START, count};

#[test]
fn d_shows_the_board_with_its_fen_key_and_checkers() {
    let mut engine = Client::new();
    // The key is the one that the Polyglot format gives for the start position.
    assert!(engine.ask("d").contains(&"Key: 463B96181691FC9C".to_owned()));
    let lines = engine.ask("position startpos moves e2e4 f7f6 d1h5\nd");
    assert_eq!(lines[3], "5 . . . . . . . Q");
    assert_eq!(lines[10], "Fen: rnbqkbnr/ppppp1pp/5p2/7Q/4P3/8/PPPP1PPP/RNB1KBNR b KQkq - 1 2");
    assert_eq!(lines[12], "Checkers: h5");
}

#[test]
fn eval_speaks_from_whites_side() {
    let mut engine = Client::new();
    for (queen, sign) in [('Q', '+'), ('q', '-')] {
        for turn in ['w', 'b'] {
            let fen = format!("4k3/pppp4/8/8/8/7{queen}/PPPP4/4K3 {turn} - - 0 1");
            let last = engine.ask(format!("position fen {fen}\neval")).pop().unwrap();
            assert!(last.starts_with(&format!("Final evaluation {sign}")), "{fen}: {last}");
        }
    }
}

#[test]
fn go_perft_divides_the_count_by_move() {
    let script = run(&[], b"go perft 2\nposition startpos moves e2e4\ngo perft 3\ngo perft 0");
    let lines: Vec<&str> = script.stdout.lines().collect();
    assert!(lines[..20].iter().all(|line| line.ends_with(": 20")) && lines.contains(&"e2e4: 20"));
    let totals: Vec<_> = lines.iter().filter_map(|l| l.strip_prefix("Nodes searched: ")).collect();
    assert_eq!((totals, count(&lines, "bestmove")), (vec!["400", "13160", "1"], 0));
}

#[test]
fn go_perft_writes_castling_as_the_option_says() {
    for (chess960, line) in [(false, "e1g1: 1\n"), (true, "e1h1: 1\n")] {
        let option = format!("setoption name UCI_Chess960 value {chess960}");
        let args = [&option, "position fen 4k3/8/8/8/8/8/8/4K2R w K -", "go perft 1"];
        assert!(run(&args, b"").stdout.contains(line));
    }
}

#[test]
fn a_tool_answers_isready_and_can_be_stopped() {
    let mut engine = Client::new();
    for tool in ["go perft 20", "bench 60", "genfens 99999999 seed 1 book None"] {
        engine.ask(tool);
        assert_eq!(engine.ask("stop").last().unwrap(), "info string stopped before the end");
        engine.search(START, "go depth 2").played();
    }
}

#[test]
fn quit_waits_for_a_tool_only_at_the_end_of_a_script() {
    let stdout = run(&[], b"go perft 4\ngo perft 4\nquit\n").stdout;
    assert_eq!(count(stdout.lines(), "Nodes searched: 197281"), 2);

    let mut engine = Client::new();
    for line in ["go perft 20", "", ""] {
        engine.tell(line);
        std::thread::sleep(std::time::Duration::from_millis(150));
    }
    assert_eq!(engine.quit(), ["info string stopped before the end"]);
}

#[test]
fn bench_at_the_prompt_counts_as_the_subcommand_does() {
    let nodes = |args: &[&str], script: &str| {
        let stdout = run(args, script.as_bytes()).stdout;
        let last: Vec<&str> = stdout.lines().last().unwrap().split(' ').collect();
        let [nodes, "nodes", _, "nps"] = last[..] else { panic!("{stdout}") };
        nodes.parse::<u64>().unwrap()
    };
    let expected = nodes(&["bench", "--depth", "2"], "");
    assert_eq!(nodes(&[], "bench 2"), expected);
    assert_eq!(nodes(&[], "go depth 3\nbench --depth 2"), expected);
}
