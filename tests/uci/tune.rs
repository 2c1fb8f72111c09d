//! The search's parameters are options with the `tune` feature, and only with it.

use crate::START;
use crate::common::client::Client;

#[test]
fn a_parameter_changes_the_search_only_in_a_build_for_tuning() {
    let mut engine = Client::new();
    let is_offered = engine.ask("uci").iter().any(|line| line.contains(" rfp_per_depth type spin"));
    let before = engine.search(START, "go depth 8").last().get("nodes");
    let message = engine.message("ucinewgame\nsetoption name RFP_per_depth value 9999");
    let after = engine.search(START, "go depth 8").last().get("nodes");

    let is_tunable = cfg!(feature = "tune");
    assert_eq!((is_offered, before != after), (is_tunable, is_tunable));
    assert!(message.contains(if is_tunable { "set to 160" } else { "no option" }), "{message}");
}
