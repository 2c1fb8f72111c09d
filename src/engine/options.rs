//! The one table of options, and how their names and values are read.

use std::num::IntErrorKind;

use super::{MAX_SEED, MAX_THREADS, Setting, Settings};
use crate::search::{PARAMS, Param};
use crate::skill::{Difficulty, FULL_LEVEL, MAX_ELO, MIN_ELO};

/// How an empty text is written.
const EMPTY: &str = "<empty>";

const DEFAULT: Settings = Settings::DEFAULT;

/// Every option, in the order in which it is shown.
pub fn options() -> impl Iterator<Item = OptionSpec> {
    let tunable = PARAMS.iter().filter(|_| cfg!(feature = "tune"));
    let tunable = tunable.map(|param| OptionSpec { name: param.name, kind: Kind::Param(param) });
    OPTIONS.iter().copied().chain(tunable)
}

static OPTIONS: &[OptionSpec] = &[
    spin("Hash", DEFAULT.hash_mb, 1, 33_554_432, Setting::Hash),
    button("Clear Hash", || Setting::ClearHash),
    spin("Threads", DEFAULT.threads, 1, MAX_THREADS, Setting::Threads),
    spin("Move Overhead", DEFAULT.move_overhead_ms, 0, 5000, Setting::MoveOverhead),
    spin("MultiPV", DEFAULT.multi_pv, 1, 500, Setting::MultiPv),
    check("Ponder", false, |_| Setting::Ponder),
    check("UCI_Chess960", DEFAULT.chess960, Setting::Chess960),
    check("UCI_ShowWDL", DEFAULT.show_wdl, Setting::ShowWdl),
    check("UCI_AnalyseMode", DEFAULT.analyse_mode, Setting::AnalyseMode),
    signed_spin("Contempt", 200, Setting::Contempt),
    path("SyzygyPath", Setting::SyzygyPath),
    spin("SyzygyProbeLimit", DEFAULT.syzygy_probe_limit, 0, 7, Setting::SyzygyProbeLimit),
    spin("SyzygyProbeDepth", DEFAULT.syzygy_probe_depth, 1, 100, Setting::SyzygyProbeDepth),
    check("Syzygy50MoveRule", DEFAULT.syzygy_fifty_move_rule, Setting::Syzygy50MoveRule),
    check("OwnBook", DEFAULT.own_book, Setting::OwnBook),
    path("BookFile", Setting::BookFile),
    path("EvalFile", Setting::EvalFile),
    spin("Skill Level", DEFAULT.skill_level, 0, FULL_LEVEL, Setting::SkillLevel),
    combo("Difficulty", &["Full", "Easy", "Normal", "Hard"], |choice| {
        Setting::Difficulty(Difficulty::ALL.into_iter().find(|named| named.name() == choice))
    }),
    check("UCI_LimitStrength", DEFAULT.limit_strength, Setting::LimitStrength),
    spin("UCI_Elo", DEFAULT.elo, MIN_ELO, MAX_ELO, Setting::Elo),
    spin("Seed", DEFAULT.seed, 0, MAX_SEED, Setting::Seed),
    path("Debug Log File", Setting::DebugLogFile),
];

/// One of the [`options`].
#[derive(Clone, Copy)]
pub struct OptionSpec {
    pub name: &'static str,
    pub kind: Kind,
}

/// The values that an option takes, and the [`Setting`] that each becomes.
#[derive(Clone, Copy)]
pub enum Kind {
    Spin { default: usize, min: usize, max: usize, setting: fn(usize) -> Setting },
    SignedSpin { limit: i32, setting: fn(i32) -> Setting },
    Check { default: bool, setting: fn(bool) -> Setting },
    Combo { choices: &'static [&'static str], setting: fn(&str) -> Setting },
    Path { default: &'static str, setting: fn(String) -> Setting },
    Button { setting: fn() -> Setting },
    Param(&'static Param),
}

const fn spin(
    name: &'static str,
    default: usize,
    min: usize,
    max: usize,
    setting: fn(usize) -> Setting,
) -> OptionSpec {
    // Clients drop a spin that breaks either rule.
    assert!(min <= default && default <= max && max <= i32::MAX as usize);
    OptionSpec { name, kind: Kind::Spin { default, min, max, setting } }
}

/// A number from `-limit` to `limit`, which starts at zero.
const fn signed_spin(name: &'static str, limit: i32, setting: fn(i32) -> Setting) -> OptionSpec {
    OptionSpec { name, kind: Kind::SignedSpin { limit, setting } }
}

const fn check(name: &'static str, default: bool, setting: fn(bool) -> Setting) -> OptionSpec {
    OptionSpec { name, kind: Kind::Check { default, setting } }
}

/// The first choice is the default.
const fn combo(
    name: &'static str,
    choices: &'static [&'static str],
    setting: fn(&str) -> Setting,
) -> OptionSpec {
    OptionSpec { name, kind: Kind::Combo { choices, setting } }
}

const fn path(name: &'static str, setting: fn(String) -> Setting) -> OptionSpec {
    OptionSpec { name, kind: Kind::Path { default: EMPTY, setting } }
}

const fn button(name: &'static str, setting: fn() -> Setting) -> OptionSpec {
    OptionSpec { name, kind: Kind::Button { setting } }
}

/// Why an option was left as it was.
#[derive(Debug, thiserror::Error)]
pub enum OptionError {
    #[error("there is no option named '{0}'")]
    Unknown(String),
    #[error("{name} is unchanged: it takes {expected}, not '{value}'")]
    Unreadable { name: &'static str, expected: String, value: String },
}

/// Reads an option's name and value, without regard to letter case.
///
/// A number out of range is clamped, and comes with a notice that says so.
pub fn read_option(name: &str, value: &str) -> Result<(Setting, Option<String>), OptionError> {
    let OptionSpec { name, kind } = options()
        .find(|option| option.name.eq_ignore_ascii_case(name))
        .ok_or_else(|| OptionError::Unknown(name.to_owned()))?;
    let unreadable = |expected: &str| OptionError::Unreadable {
        name,
        expected: expected.to_owned(),
        value: value.to_owned(),
    };
    let number = |min: i64, max: i64| {
        let asked = read_integer(value).ok_or_else(|| unreadable("a whole number"))?;
        let given = asked.clamp(min, max);
        let notice = (given != asked)
            .then(|| format!("{name} takes {min} to {max}, not {value}: set to {given}"));
        Ok((given, notice))
    };
    match kind {
        Kind::Spin { min, max, setting, .. } => {
            number(min as i64, max as i64).map(|(given, notice)| (setting(given as usize), notice))
        }
        Kind::SignedSpin { limit, setting } => number((-limit).into(), limit.into())
            .map(|(given, notice)| (setting(given as i32), notice)),
        Kind::Param(param) => number(param.min.into(), param.max.into())
            .map(|(given, notice)| (Setting::Param(param, given as i32), notice)),
        Kind::Check { setting, .. } => {
            let on = value.to_ascii_lowercase().parse().map_err(|_| unreadable("true or false"))?;
            Ok((setting(on), None))
        }
        Kind::Combo { choices, setting } => {
            let choice = choices.iter().find(|choice| choice.eq_ignore_ascii_case(value));
            let one_of = || unreadable(&format!("one of {}", choices.join(", ")));
            Ok((setting(choice.ok_or_else(one_of)?), None))
        }
        Kind::Path { setting, .. } => Ok((setting(read_path(value).to_owned()), None)),
        Kind::Button { setting } => Ok((setting(), None)),
    }
}

/// Reads a whole number of any size; one too large to hold is merely far out of range.
fn read_integer(text: &str) -> Option<i64> {
    match text.parse::<i64>() {
        Ok(number) => Some(number),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Some(i64::MAX),
        Err(error) if *error.kind() == IntErrorKind::NegOverflow => Some(i64::MIN),
        Err(_) => None,
    }
}

/// Drops the quotes that Windows puts around a copied path.
fn read_path(text: &str) -> &str {
    let path = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text);
    if path.eq_ignore_ascii_case(EMPTY) { "" } else { path }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn setting(name: &str, value: &str) -> Setting {
        read_option(name, value).unwrap().0
    }

    #[test]
    fn letter_case_does_not_matter() {
        assert_eq!(setting("move OVERHEAD", "30"), Setting::MoveOverhead(30));
        assert_eq!(setting("uci_chess960", "True"), Setting::Chess960(true));
        assert_eq!(setting("bookfile", "<EMPTY>"), Setting::BookFile(String::new()));
    }

    #[test]
    fn a_path_keeps_its_case_and_spaces_and_loses_its_quotes() {
        assert_eq!(setting("EvalFile", r#""C:\A  b""#), Setting::EvalFile(r"C:\A  b".into()));
    }

    #[test]
    fn a_number_out_of_range_is_clamped_with_a_notice() {
        for (value, threads) in [("0", 1), ("-3", 1), ("1025", 1024), (&"9".repeat(40), 1024)] {
            let (setting, notice) = read_option("Threads", value).unwrap();
            assert_eq!(setting, Setting::Threads(threads));
            assert!(notice.unwrap().ends_with(&format!("set to {threads}")));
        }
        assert_eq!(read_option("Threads", "1024").unwrap().1, None);
    }

    #[test]
    fn an_unreadable_value_is_refused() {
        for (name, value) in [("Hash", ""), ("Hash", "64MB"), ("Hash", "1.5"), ("Ponder", "yes")] {
            assert!(matches!(read_option(name, value), Err(OptionError::Unreadable { .. })));
        }
    }
}
