//! What changing each setting does.

use std::path::Path;
use std::sync::Arc;

use anyhow::Context;

use super::ThreadedEngine;
use crate::engine::Setting;
use crate::engine::book::Book;
use crate::engine::syzygy::SyzygyTables;
use crate::eval::nnue::Network;
use crate::search::Tablebase;

impl ThreadedEngine {
    /// Changes one setting, and returns what the user should be told of it.
    ///
    /// All the work is done here, such as allocating the table, so that none is left for the clock.
    /// After an error the setting is as it was.
    pub fn set(&mut self, setting: Setting) -> anyhow::Result<Vec<String>> {
        let mut notices = Vec::new();
        let settings = &mut self.planner.settings;
        let old_contempt = settings.contempt_in_force();
        match setting {
            Setting::Hash(megabytes) => self.set_hash(megabytes)?,
            Setting::ClearHash => self.idle_pool().clear(),
            Setting::Threads(threads) => self.set_threads(threads)?,
            Setting::MoveOverhead(millis) => settings.move_overhead_ms = millis,
            Setting::MultiPv(lines) => settings.multi_pv = lines,
            Setting::Chess960(on) => settings.chess960 = on,
            Setting::ShowWdl(on) => settings.show_wdl = on,
            Setting::AnalyseMode(on) => settings.analyse_mode = on,
            Setting::Contempt(centipawns) => settings.contempt = centipawns,
            Setting::SyzygyPath(paths) => notices = self.open_tablebase(&paths),
            Setting::SyzygyProbeLimit(pieces) => settings.syzygy_probe_limit = pieces,
            Setting::SyzygyProbeDepth(depth) => settings.syzygy_probe_depth = depth,
            Setting::Syzygy50MoveRule(on) => settings.syzygy_fifty_move_rule = on,
            Setting::OwnBook(on) => settings.own_book = on,
            Setting::BookFile(path) => self.open_book(&path)?,
            Setting::EvalFile(path) => self.load_network(&path)?,
            Setting::SkillLevel(level) => settings.skill_level = level,
            Setting::Difficulty(named) => settings.difficulty = named,
            Setting::LimitStrength(on) => settings.limit_strength = on,
            Setting::Elo(elo) => settings.elo = elo,
            Setting::Seed(seed) => settings.seed = seed,
            Setting::Param(param, value) => param.set(value),
            Setting::Ponder | Setting::DebugLogFile(_) => {}
        }
        // The stored scores hold the old worth of a draw.
        if self.settings().contempt_in_force() != old_contempt {
            self.idle_pool().clear();
        }
        self.planner.tablebase = self.configured_tablebase();
        Ok(notices)
    }

    fn configured_tablebase(&self) -> Option<Arc<dyn Tablebase>> {
        let (mut tables, settings) = (self.syzygy.clone()?, self.settings());
        tables.probe_limit = settings.syzygy_probe_limit;
        tables.probe_depth = settings.syzygy_probe_depth as i32;
        tables.fifty_move_rule = settings.syzygy_fifty_move_rule;
        Some(Arc::new(tables))
    }

    fn set_hash(&mut self, megabytes: usize) -> anyhow::Result<()> {
        // Tournament managers send every option again before each game.
        let old = self.planner.settings.hash_mb;
        if megabytes != old {
            let resized = self.idle_pool().set_hash(megabytes);
            resized.with_context(|| format!("Hash stays at {old} MB"))?;
            self.planner.settings.hash_mb = megabytes;
        }
        Ok(())
    }

    fn set_threads(&mut self, threads: usize) -> anyhow::Result<()> {
        let old = self.planner.settings.threads;
        if threads != old {
            let resized = self.idle_pool().set_threads(threads);
            resized.with_context(|| format!("Threads stays at {old}"))?;
            self.planner.settings.threads = threads;
        }
        Ok(())
    }

    fn open_tablebase(&mut self, paths: &str) -> Vec<String> {
        let (tablebase, notices) = SyzygyTables::open(paths);
        self.syzygy = tablebase;
        notices
    }

    fn open_book(&mut self, path: &str) -> anyhow::Result<()> {
        self.planner.book = match path {
            "" => None,
            _ => Some(Box::new(Book::open(Path::new(path)).context("BookFile is unchanged")?)),
        };
        Ok(())
    }

    fn load_network(&mut self, path: &str) -> anyhow::Result<()> {
        let network = match path {
            "" => Network::embedded(),
            _ => Network::load(Path::new(path))
                .with_context(|| format!("EvalFile is unchanged: cannot use the network {path}"))?
                .into(),
        };
        self.network = Arc::clone(&network);
        self.idle_pool().set_network(network);
        Ok(())
    }
}
