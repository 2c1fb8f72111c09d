//! The numbers of the search that are worth tuning, one to a line, with the range that a tuner may
//! try. Margins are in the network's units.

mod param;

pub use param::Param;

param::params! {
    // Aspiration windows.
    aspiration_min_depth = 4, 2..=8;
    aspiration_width = 25, 6..=50;
    aspiration_growth_percent = 140, 120..=250;

    // Cutoffs from the TT.
    tt_doubt_max_depth = 5, 0..=10;

    // Reverse futility pruning.
    rfp_max_depth = 8, 0..=14;
    rfp_per_depth = 85, 30..=160;
    rfp_min_margin = 25, 0..=80;
    rfp_correction_percent = 70, 0..=150;

    // Razoring.
    razor_max_depth = 3, 0..=8;
    razor_base = 200, 50..=500;
    razor_per_depth = 220, 100..=450;

    // Null move pruning.
    nmp_min_depth = 3, 1..=6;
    nmp_base_reduction = 4, 2..=7;
    nmp_depth_divisor = 3, 2..=8;
    nmp_eval_divisor = 175, 80..=400;
    nmp_max_eval_reduction = 3, 0..=6;
    nmp_verify_depth = 14, 6..=20;

    // ProbCut.
    probcut_min_depth = 5, 3..=128;
    probcut_margin = 250, 100..=400;
    probcut_table_margin = 400, 200..=800;
    probcut_reduction = 4, 2..=6;

    // Internal iterative reduction.
    iir_min_depth = 6, 2..=8;

    // Pruning of single moves.
    lmp_base = 3, 1..=10;
    futility_max_depth = 8, 0..=14;
    futility_base = 130, 30..=300;
    futility_per_depth = 100, 40..=200;
    futility_history_divisor = 170, 60..=500;
    noisy_futility_per_depth = 130, 50..=300;
    history_prune_max_depth = 4, 0..=8;
    history_prune_per_depth = 6500, 800..=14000;
    see_quiet_per_depth_squared = 32, 8..=60;
    see_noisy_per_depth = 108, 40..=180;
    see_noisy_history_divisor = 40, 16..=200;
    // In 1024ths of a ply.
    prune_was_pv = 850, 0..=2000;

    // Sharp positions.
    decided_score = 1200, 500..=30000;
    sharp_rfp_max_depth = 2, 0..=8;

    // Singular extensions.
    singular_min_depth = 6, 4..=128;
    singular_depth_slack = 3, 1..=5;
    singular_sixteenths_per_depth = 22, 8..=48;
    double_extension_margin = 16, 4..=60;
    triple_extension_margin = 110, 40..=300;
    shallow_singular_margin = 30, 0..=150;

    // Late move reductions, in 1024ths of a ply.
    lmr_min_depth = 2, 2..=4;
    lmr_root_full_moves = 3, 1..=6;
    lmr_quiet_base = 750, 200..=1600;
    lmr_quiet_slope = 430, 250..=650;
    lmr_noisy_base = 100, -600..=800;
    lmr_noisy_slope = 330, 150..=550;
    lmr_was_pv = 1100, 0..=2000;
    lmr_cut_node = 1200, 0..=2600;
    lmr_not_improving = 600, 0..=1500;
    lmr_noisy_table_move = 700, 0..=1600;
    lmr_gives_check = 1000, 0..=1800;
    lmr_killer = 700, 0..=1600;
    lmr_decided = 2000, 0..=3000;
    lmr_pv = 400, 0..=1500;
    lmr_failed_before = 700, 0..=1500;
    lmr_many_cutoffs = 3, 2..=6;
    lmr_easily_refuted = 800, 0..=1600;
    lmr_per_correction = 6, 0..=20;
    lmr_history_divisor = 11, 4..=24;
    hindsight_deeper_reduction = 3, 1..=6;
    hindsight_shallower_loss = 110, 30..=300;
    deeper_search_margin = 55, 15..=120;

    // Quiescence.
    qs_futility_margin = 140, 50..=350;
    qs_min_exchange = -30, -120..=0;
    qs_max_moves = 3, 1..=8;

    // Histories and move ordering.
    history_bonus_per_depth = 300, 160..=450;
    history_bonus_offset = 100, 0..=160;
    history_max_bonus = 2400, 1000..=3500;
    history_malus_percent = 95, 40..=140;
    history_malus_kept_percent = 93, 70..=100;
    history_surprise_margin = 80, 20..=200;
    history_second_look_percent = 75, 0..=100;
    history_per_eval_gain = 6, 0..=16;
    history_max_eval_bonus = 800, 200..=2000;
    history_recent_rate = 8, 2..=16;
    order_recent_sixteenths = 10, 0..=24;
    order_victim_weight = 16, 6..=32;
    good_capture_history_divisor = 48, 16..=100;

    // The tactics of a quiet move, in the units of the histories.
    order_check = 8250, 0..=16500;
    order_safe_check = 8600, 0..=17200;
    order_threat = 11600, 0..=23200;
    order_pressure = 7100, 0..=14200;
    order_escape = 15750, 0..=31500;
    order_rescue = 13900, 0..=27800;
    order_pawn = 2100, 0..=4200;
    order_castle = 13500, 0..=27000;
    order_approach = 750, 0..=1500;
    order_unsafe = 13100, 0..=26200;
    order_hanging_piece = 17250, 0..=34500;
    order_desertion = 13500, 0..=27000;

    // Correction histories.
    correction_pawn_weight = 38, 0..=120;
    correction_piece_weight = 35, 0..=120;
    correction_threat_weight = 34, 0..=120;
    correction_move_weight = 21, 0..=120;
    correction_move_pair_weight = 32, 0..=120;

    // Time. The limits and their factors are in percent of the even budget for one move.
    moves_left_guess = 26, 12..=40;
    soft_time = 76, 40..=110;
    hard_time = 400, 200..=600;
    time_permille_per_piece = 15, 0..=30;
    time_by_nodes_base = 210, 170..=280;
    time_by_nodes_slope = 157, 80..=160;
    time_when_unstable = 128, 100..=220;
    time_when_stable = 85, 60..=100;
    time_permille_per_score_drop = 8, 0..=20;
    time_min_by_score = 85, 60..=100;
    time_max_by_score = 140, 100..=200;
}
