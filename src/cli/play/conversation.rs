//! Turns typed lines into the game's actions, and its events into text.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::thread;
use std::time::Instant;

use anyhow::Result;
use shakmaty::{Bitboard, CastlingMode, Chess, Position, Role};

use super::args::Side;
use super::command::{self, Command};
use super::keeper::Keeper;
use super::saving::Saving;
use super::screen::{announce, say, show};
use super::start::new_record;
use super::{archive, drawing};
use crate::chess::notation::{color_name, read_role, role_name, san};
use crate::cli::diagram::Style;
use crate::cli::prompt::Prompt;
use crate::cli::review;
use crate::cli::system::fresh_seed;
use crate::coach::Remark;
use crate::coach::play::{Action, CoachedGame, Event, Record, Terms};
use crate::eval::nnue::Network;
use crate::skill::Strength;

const PROMOTIONS: [Role; 4] = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight];
const NOT_PLAYED: &str = "The move is not played.";

/// A player at the terminal, for one game or several.
pub struct Conversation {
    game: CoachedGame,
    keeper: Keeper,
    prompt: Prompt,
    /// Whether the board is shown from Rookling's side.
    flipped: bool,
    /// A level that was chosen between two games.
    next_strength: Option<Strength>,
}

/// `quit`, Ctrl-C or the end of the input, which end the conversation from any question.
#[derive(Debug, thiserror::Error)]
#[error("the player has left")]
struct Left;

impl Conversation {
    /// A conversation that opens with the given game.
    pub fn new(record: Record, saving: Saving) -> Result<Self> {
        let (game, keeper, prompt) =
            (take_up(record, saving.path())?, Keeper::new(saving), Prompt::new()?);
        Ok(Self { game, keeper, prompt, flipped: false, next_strength: None })
    }

    /// Talks until the player leaves. It fails if the game is then in no file.
    pub fn run(mut self) -> Result<()> {
        match self.converse() {
            Err(error) if !error.is::<Left>() => Err(error),
            _ => self.keeper.leave(self.game.record()),
        }
    }

    fn record(&self) -> &Record {
        self.game.record()
    }

    fn converse(&mut self) -> Result<()> {
        self.introduce_game()?;
        say("Type a move such as e4, Nf3 or g1f3. Stuck? Try `moves`, `hint` or `help`.")?;
        if Style::for_stdout() == Style::Plain {
            say(
                "Capitals are White: King, Queen, Rook, Bishop, kNight, Pawn. [ ]: the last move.",
            )?;
        }
        self.draw_all(self.game.last_move())?;
        self.carry_on()?;
        loop {
            let line = self.ask_for_move()?;
            match command::read(&line) {
                Some(Ok(command)) => self.obey(command)?,
                Some(Err(complaint)) => say(complaint)?,
                None if line.is_empty() => {}
                None => self.act(Action::Move(line))?,
            }
        }
    }

    fn obey(&mut self, command: Command) -> Result<()> {
        let (is_over, player) = (self.record().finish().is_some(), self.record().terms.player);
        match command {
            Command::Act(action) => self.act(action),
            Command::AllMoves if is_over => self.draw(Event::AlreadyOver),
            Command::AllMoves => Ok(say(drawing::all_moves(self.record().position()))?),
            Command::SwitchCoach => self.act(Action::SetCoach(!self.record().terms.coach)),
            Command::Board => self.carry_on(),
            Command::Flip => {
                self.flipped = !self.flipped;
                self.show_board(Bitboard::EMPTY)
            }
            Command::List => Ok(show(drawing::list(self.record()))?),
            Command::Rules(topic) => Ok(say(drawing::rules(&topic))?),
            Command::Review | Command::Retry if !is_over => Ok(say(
                "A review comes after the game. For now there are `why`, `hint` and `undo`.",
            )?),
            Command::Review | Command::Retry if self.record().plies().is_empty() => {
                Ok(say("This game has no moves to review.")?)
            }
            Command::Review => {
                review::show(&self.record().to_pgn(), Some(player), &mut io::stdout())
            }
            Command::Retry => {
                review::retry(&self.record().to_pgn(), player, &mut self.prompt, &mut io::stdout())
            }
            Command::Level(None) => Ok(say(drawing::levels(&self.record().terms))?),
            Command::Level(Some(strength)) => self.set_level(strength),
            Command::StepLevel(step) => self.set_level(self.record().terms.strength.stepped(step)),
            Command::New(strength, side) => self.new_game(strength, side),
            Command::Save(path) => self.keeper.save_on_request(self.game.record(), path.as_deref()),
            Command::Help => Ok(show(command::help())?),
            Command::Quit => Err(Left.into()),
        }
    }

    /// Acts and draws what came of it. After a move or an undo, the game goes on.
    fn act(&mut self, action: Action) -> Result<()> {
        let events = self.game.act(action.clone());
        if let (Action::Move(text), [Event::NotAMove]) = (&action, &events[..]) {
            return Ok(say(command::not_understood(text))?);
        }
        let has_moved = matches!(events.first(), Some(Event::Moved { .. } | Event::TookBack(_)));
        self.save_and_draw(events)?;
        if has_moved { self.carry_on() } else { Ok(()) }
    }

    /// The game is saved first, so that nothing on the screen can be lost.
    fn save_and_draw(&mut self, events: Vec<Event>) -> Result<()> {
        if events.iter().any(Event::changes_game) {
            self.keeper.save(self.game.record())?;
        }
        self.draw_all(events)
    }

    fn draw_all(&mut self, events: impl IntoIterator<Item = Event>) -> Result<()> {
        events.into_iter().try_for_each(|event| self.draw(event))
    }

    fn draw(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Moved { text, .. } | Event::DrawAnswer { text, .. } => say(text)?,
            Event::TookBack(remark) | Event::Refused(remark) | Event::Explanation(remark) => {
                say(remark.text)?
            }
            Event::NotAMove => say(command::not_understood(""))?,
            Event::AlreadyOver => say("The game is over. Type `review`, `undo`, `new` or `quit`.")?,
            Event::WhichPromotion => self.ask_promotion()?,
            Event::Warning(remark) => self.ask_play_anyway(&remark)?,
            Event::Praise(remark) | Event::Comment(remark) => announce(remark.text)?,
            Event::Hint { mut remark, has_more } => {
                remark.text += if has_more { " Type `hint` again for more." } else { "" };
                self.point_out(remark)?;
            }
            Event::Advice(remark) => self.point_out(remark)?,
            Event::TermsChanged(remark) => {
                self.keeper.save_if_kept(self.game.record())?;
                say(remark.text)?;
            }
            Event::Check(remark) => announce(remark.text)?,
            Event::Over(over) => {
                announce(&over.text)?;
                say(drawing::what_follows(&over))?;
            }
        }
        Ok(())
    }

    /// Lets Rookling move if it is its turn, and shows the player where that leaves them.
    fn carry_on(&mut self) -> Result<()> {
        if self.game.awaits_reply() {
            let (start, pause) = (Instant::now(), self.game.reply_pause());
            let events = self.game.act(Action::Reply);
            // The pause is for a person, and not for a script.
            if io::stdin().is_terminal() {
                thread::sleep(pause.saturating_sub(start.elapsed()));
            }
            self.save_and_draw(events)?;
        }
        self.show_board(Bitboard::EMPTY)?;
        self.draw_all(self.game.status())
    }

    fn show_board(&self, marks: Bitboard) -> Result<()> {
        let player = self.record().terms.player;
        Ok(show(drawing::board(self.record(), if self.flipped { !player } else { player }, marks))?)
    }

    /// Says something under a board that marks its squares.
    fn point_out(&self, remark: Remark) -> Result<()> {
        if remark.squares.any() {
            self.show_board(remark.squares)?;
        }
        Ok(say(remark.text)?)
    }

    fn ask(&mut self, question: &str, completions: Vec<String>) -> Result<String> {
        self.prompt.set_completions(completions);
        Ok(self.prompt.ask(question)?.ok_or(Left)?)
    }

    fn ask_for_move(&mut self) -> Result<String> {
        let mut completions: Vec<String> = command::names().map(str::to_owned).collect();
        if self.record().finish().is_some() {
            return self.ask("Game over: ", completions);
        }
        let position = self.record().position();
        for mv in position.legal_moves() {
            completions.extend([san(position, mv), mv.to_uci(CastlingMode::Standard).to_string()]);
        }
        completions.sort();
        self.ask("Your move: ", completions)
    }

    fn ask_promotion(&mut self) -> Result<()> {
        let question = "Promote to a queen, rook, bishop or knight? (q/r/b/n) ";
        let answer = self.ask(question, PROMOTIONS.map(|it| role_name(it).to_owned()).into())?;
        if let Some(role) = read_role(&answer) {
            return self.act(Action::Promote(role));
        }
        self.prompt.put_back(answer);
        Ok(say(NOT_PLAYED)?)
    }

    fn ask_play_anyway(&mut self, warning: &Remark) -> Result<()> {
        announce(format!("Coach: {}", warning.text))?;
        loop {
            let answer = self
                .ask("Play it anyway? (y/n/why) ", ["yes", "no", "why"].map(String::from).into())?;
            match (answer.to_lowercase().as_str(), command::read(&answer)) {
                ("y" | "yes", _) => return self.act(Action::PlayAnyway),
                ("n" | "no", _) => break,
                (_, Some(Ok(Command::Act(Action::Why)))) => self.act(Action::Why)?,
                // Someone who answers with another move, or with a command, means that instead.
                _ => break self.prompt.put_back(answer),
            }
        }
        Ok(say(NOT_PLAYED)?)
    }

    fn introduce_game(&self) -> Result<()> {
        let terms = &self.record().terms;
        let (color, opponent) = (color_name(terms.player), terms.opponent_name());
        let coach = if terms.coach { ", with the coach on" } else { "" };
        Ok(announce(
            terms.strength.introduce(format!("You are {color} against {opponent}{coach}.")),
        )?)
    }

    /// A finished game keeps the level at which it was played.
    fn set_level(&mut self, strength: Strength) -> Result<()> {
        self.next_strength = self.record().finish().map(|_| strength);
        if self.next_strength.is_none() {
            return self.act(Action::SetStrength(strength));
        }
        let sentence = format!("Your next game is against Rookling ({strength}): type `new`.");
        Ok(say(strength.introduce(sentence))?)
    }

    fn new_game(&mut self, strength: Option<Strength>, side: Option<Side>) -> Result<()> {
        self.keeper.turn_to_next_game(self.game.record())?;
        let old = self.record().terms;
        let terms = Terms {
            strength: strength.or(self.next_strength.take()).unwrap_or(old.strength),
            player: side.map_or(old.player, |side| side.color(old.seed)),
            ..old
        };
        let mut record = new_record(Chess::new(), terms);
        self.record().player_name().into_iter().for_each(|name| record.set_player_name(name));
        self.game = take_up(record, None)?;
        self.flipped = false;
        show("")?;
        self.introduce_game()?;
        self.carry_on()
    }
}

/// `file` is the game's own, and so none of the earlier ones.
fn take_up(record: Record, file: Option<&Path>) -> Result<CoachedGame> {
    let earlier = archive::past_games(record.player_name(), file);
    Ok(CoachedGame::new(record, Network::embedded(), fresh_seed())?.after_games(earlier))
}
