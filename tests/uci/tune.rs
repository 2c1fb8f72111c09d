//! The search's parameters are options with the `tune` feature, and only with it.

use crate::START;
use crate::common::client::Client;
use crate::common::run;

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

#[test]
fn the_list_for_spsa_has_openbenchs_form_and_the_options_names_and_ranges() {
    let (list, options) = (run(&["spsa"], b"").stdout, Client::new().ask("uci"));
    assert!(list.contains("\nrfp_per_depth, int, "), "{list}");
    for line in list.lines() {
        let fields: Vec<&str> = line.split(", ").collect();
        let [name, "int", value, min, max, c_end, r_end] = fields[..] else { panic!("{line}") };
        let option = format!("option name {name} type spin default {value} min {min} max {max}");
        assert_eq!(options.contains(&option), cfg!(feature = "tune"), "{line}");
        let [min, max, c_end, r_end] = [min, max, c_end, r_end].map(|n| n.parse::<f64>().unwrap());
        assert!(0.5 <= c_end && c_end <= (max - min) / 2.0 && r_end > 0.0, "{line}");
    }
}
