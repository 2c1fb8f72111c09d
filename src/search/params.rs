//! Every tunable number of the search, one to a line. Margins are in the network's units.

// Aspiration windows.
pub const ASPIRATION_MIN_DEPTH: i32 = 4;
pub const ASPIRATION_WIDTH: i32 = 18;
pub const ASPIRATION_GROWTH_PERCENT: i32 = 150;

// Reverse futility pruning.
pub const RFP_MAX_DEPTH: i32 = 8;
pub const RFP_PER_DEPTH: i32 = 75;
pub const RFP_MIN_MARGIN: i32 = 25;

// Razoring.
pub const RAZOR_MAX_DEPTH: i32 = 3;
pub const RAZOR_BASE: i32 = 200;
pub const RAZOR_PER_DEPTH: i32 = 220;

// Null move pruning.
pub const NMP_MIN_DEPTH: i32 = 3;
pub const NMP_BASE_REDUCTION: i32 = 4;
pub const NMP_DEPTH_DIVISOR: i32 = 3;
pub const NMP_EVAL_DIVISOR: i32 = 200;
pub const NMP_MAX_EVAL_REDUCTION: i32 = 3;
pub const NMP_VERIFY_DEPTH: i32 = 14;

// ProbCut.
pub const PROBCUT_MIN_DEPTH: i32 = 5;
pub const PROBCUT_MARGIN: i32 = 220;
pub const PROBCUT_REDUCTION: i32 = 4;

// Internal iterative reduction.
pub const IIR_MIN_DEPTH: i32 = 4;

// Pruning of single moves.
pub const LMP_BASE: i32 = 4;
pub const FUTILITY_MAX_DEPTH: i32 = 8;
pub const FUTILITY_BASE: i32 = 130;
pub const FUTILITY_PER_DEPTH: i32 = 100;
pub const HISTORY_PRUNE_MAX_DEPTH: i32 = 4;
pub const HISTORY_PRUNE_PER_DEPTH: i32 = 2500;
pub const SEE_QUIET_PER_DEPTH_SQUARED: i32 = 22;
pub const SEE_NOISY_PER_DEPTH: i32 = 95;

// Singular extensions.
pub const SINGULAR_MIN_DEPTH: i32 = 6;
pub const SINGULAR_DEPTH_SLACK: i32 = 3;
pub const SINGULAR_SIXTEENTHS_PER_DEPTH: i32 = 22;
pub const DOUBLE_EXTENSION_MARGIN: i32 = 18;

// Late move reductions, in 1024ths of a ply.
pub const LMR_MIN_DEPTH: i32 = 2;
pub const LMR_ROOT_FULL_MOVES: i32 = 3;
pub const LMR_QUIET_BASE: i32 = 850;
pub const LMR_QUIET_SLOPE: i32 = 430;
pub const LMR_NOISY_BASE: i32 = 100;
pub const LMR_NOISY_SLOPE: i32 = 330;
pub const LMR_WAS_PV: i32 = 1000;
pub const LMR_CUT_NODE: i32 = 1300;
pub const LMR_NOT_IMPROVING: i32 = 600;
pub const LMR_NOISY_TABLE_MOVE: i32 = 700;
pub const LMR_GIVES_CHECK: i32 = 800;
pub const LMR_HISTORY_DIVISOR: i32 = 9;
pub const DEEPER_SEARCH_MARGIN: i32 = 55;

// Quiescence.
pub const QS_FUTILITY_MARGIN: i32 = 160;
pub const QS_MIN_EXCHANGE: i32 = -30;

// Histories and move ordering.
pub const HISTORY_BONUS_PER_DEPTH: i32 = 260;
pub const HISTORY_BONUS_OFFSET: i32 = 160;
pub const HISTORY_MAX_BONUS: i32 = 2200;
pub const ORDER_VICTIM_WEIGHT: i32 = 16;
pub const GOOD_CAPTURE_HISTORY_DIVISOR: i32 = 48;

// Correction histories.
pub const CORRECTION_PAWN_WEIGHT: i32 = 44;
pub const CORRECTION_PIECE_WEIGHT: i32 = 32;
pub const CORRECTION_MOVE_WEIGHT: i32 = 32;

// Time, as shares of the even budget for one move.
pub const MOVES_LEFT_GUESS: u32 = 22;
pub const SOFT_TIME_SHARE: f64 = 0.72;
pub const HARD_TIME_SHARE: u32 = 4;
pub const MAX_CLOCK_SHARE: f64 = 0.6;
pub const TIME_NODE_SHARE_BASE: f64 = 2.1;
pub const TIME_NODE_SHARE_SLOPE: f64 = 1.5;
pub const TIME_BY_STABILITY: [f64; 6] = [1.5, 1.25, 1.1, 1.0, 0.92, 0.85];
pub const TIME_PER_SCORE_DROP: f64 = 0.008;
pub const TIME_MIN_BY_SCORE: f64 = 0.85;
pub const TIME_MAX_BY_SCORE: f64 = 1.4;
