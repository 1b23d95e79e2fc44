//! Which program is the game, when nobody has said.
//!
//! A program's [`Role`] comes first. Among those of the best role, each earns points for its name, its
//! size and what the batch files call, and the best is taken only if it is well ahead.

use std::collections::BTreeSet;

use super::calls::Calls;
use super::error::{Error, Result};
use super::program::Program;
use super::role::Role;

/// For the game's very name.
const SAME_NAME: f32 = 7.0;
/// For a name that is all a part of the game's, or its initials.
const LIKE_NAME: f32 = 4.5;
/// For a name that tells the player to type it.
const INVITATION: f32 = 4.0;
const INVITATIONS: [&str; 8] = [
    "go", "start", "play", "run", "runme", "launch", "autorun", "begin",
];
/// For the largest program. The others get their share.
const LARGEST: f32 = 3.0;
/// For a program that a batch file runs, and for that batch file.
const CALLED: f32 = 1.5;
/// For a batch file, which knows what arguments and drivers its program needs.
const CALLER: f32 = 0.5;
/// Taken off for each folder that a program lies in.
const DEPTH: f32 = 1.0;
/// How far the best must be ahead of any rival.
const LEAD: f32 = 1.5;

/// A game's programs, the likeliest start first.
pub struct Ranking<'a>(Vec<Rank<'a>>);

struct Rank<'a> {
    program: &'a Program,
    index: usize,
    role: Role,
    points: f32,
    /// The indices of the programs that it runs.
    runs: BTreeSet<usize>,
}

impl<'a> Ranking<'a> {
    /// `names` are what the game is called: its source, its folder and its `name` setting.
    pub fn new(programs: &'a [Program], names: &[&str]) -> Self {
        let (calls, names) = (Calls::new(programs), Names::new(names));
        let mut ranks = Vec::from_iter(programs.iter().enumerate().map(|(index, program)| {
            let runs = program.commands.iter().filter_map(|c| calls.run_by(c));
            Rank {
                program,
                index,
                role: program.role,
                points: names.points(program.stem()),
                runs: runs.filter(|&other| other != index).collect(),
            }
        }));
        settle_roles(&mut ranks, &calls);
        add_points(&mut ranks);
        ranks.sort_by(|a, b| a.role.cmp(&b.role).then(b.points.total_cmp(&a.points)));
        Self(ranks)
    }

    /// Every program.
    pub fn all(&self) -> impl Iterator<Item = &'a Program> {
        self.0.iter().map(|rank| rank.program)
    }

    /// Those worth offering to the player, or all if none is.
    pub fn candidates(&self) -> impl Iterator<Item = &'a Program> {
        let any = self.best_role() != Some(Role::Helper);
        let ranks = self
            .0
            .iter()
            .filter(move |rank| !any || rank.program.role != Role::Helper);
        ranks.map(|rank| rank.program)
    }

    pub fn best_role(&self) -> Option<Role> {
        self.0.first().map(|rank| rank.role)
    }

    /// The best, if that is clear.
    pub fn choice(&self) -> Result<&'a Program> {
        let (best, others) = self.0.split_first().ok_or(Error::NoProgram)?;
        // A batch file and the program that it runs are two ways into one game.
        let related =
            |other: &Rank| best.runs.contains(&other.index) || other.runs.contains(&best.index);
        let is_rival = |other: &Rank| {
            let close = best.points - other.points < LEAD && !related(other);
            other.role == best.role
                && (close || best.role != Role::Game && best.role != Role::Installer)
        };
        if best.role == Role::Helper || others.iter().any(is_rival) {
            let candidates = self.candidates().map(|p| p.path.clone()).collect();
            return Err(Error::NoStart { candidates });
        }
        Ok(best.program)
    }
}

/// Corrects what a name suggests by what the program holds, and by what the others do with it.
fn settle_roles(ranks: &mut [Rank], calls: &Calls) {
    let installers = ranks.iter().filter(|rank| rank.role == Role::Installer);
    let commands = installers.flat_map(|rank| &rank.program.commands);
    let unpacking = commands.filter(|command| !command.arguments.is_empty());
    let unpackers = BTreeSet::from_iter(unpacking.filter_map(|command| calls.run_by(command)));
    for rank in ranks.iter_mut() {
        rank.role = match rank.role {
            role if !rank.program.is_sound() => role.max(Role::Chore),
            role if role.could_play() && rank.points >= SAME_NAME => Role::Game,
            Role::Game | Role::Extra if unpackers.contains(&rank.index) => Role::Chore,
            role => role,
        };
    }
    let plays = Vec::from_iter(ranks.iter().map(|rank| rank.role == Role::Game));
    for rank in ranks.iter_mut().filter(|rank| rank.program.is_batch()) {
        let runs_game = rank.runs.iter().any(|&other| plays[other]);
        // Where its name invites, it may hand the game to an interpreter or an extender.
        rank.role = match (rank.role, rank.runs.is_empty(), rank.points >= INVITATION) {
            (Role::Game | Role::Extra, true, false) => Role::Chore,
            (Role::Game, true, true) => Role::Extra,
            (Role::Game, false, false) if !runs_game => Role::Extra,
            (role, ..) => role,
        };
    }
    // With nothing better beside it, SETTLERS is no set-up program.
    let mut hopefuls = ranks
        .iter_mut()
        .filter(|rank| matches!(rank.role, Role::Game | Role::Extra));
    if let (Some(only), None) = (hopefuls.next(), hopefuls.next()) {
        only.role = Role::Game;
    }
}

fn add_points(ranks: &mut [Rank]) {
    let games = || ranks.iter().filter(|rank| rank.role == Role::Game);
    let called = BTreeSet::from_iter(games().flat_map(|rank| rank.runs.iter().copied()));
    let sizes = Vec::from_iter(ranks.iter().map(|rank| match rank.role {
        Role::Game if !rank.program.is_batch() => rank.program.size as f32,
        _ => 0.0,
    }));
    // Among programs of a few bytes, size says nothing.
    let largest = sizes.iter().copied().fold(1024.0, f32::max);
    for rank in ranks {
        let size =
            (rank.runs.iter()).fold(sizes[rank.index], |size, &other| size.max(sizes[other]));
        rank.points += LARGEST * size / largest;
        rank.points -= DEPTH * rank.program.dos_path.matches('/').count() as f32;
        if !rank.runs.is_empty() {
            rank.points += CALLED + CALLER;
        } else if called.contains(&rank.index) {
            rank.points += CALLED;
        }
    }
}

/// The ways in which a game's name may show in a program's.
struct Names {
    whole: Vec<String>,
    /// Each name from each of its words on, and the initials of those.
    parts: Vec<String>,
}

impl Names {
    fn new(names: &[&str]) -> Self {
        let (mut whole, mut parts) = (Vec::new(), Vec::new());
        for name in names {
            let name = name[..name.floor_char_boundary(100)].to_lowercase();
            let words = name.split(|c: char| !c.is_alphanumeric());
            let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
            whole.push(words.concat());
            for rest in (0..words.len()).map(|first| &words[first..]) {
                parts.push(rest.concat());
                parts.push(rest.iter().filter_map(|word| word.chars().next()).collect());
            }
        }
        Self { whole, parts }
    }

    fn points(&self, stem: &str) -> f32 {
        let stem = stem
            .to_lowercase()
            .replace(|c: char| !c.is_alphanumeric(), "");
        let share = |part: &String| {
            let common = part
                .bytes()
                .zip(stem.bytes())
                .take_while(|(a, b)| a == b)
                .count();
            // Two letters are chance, unless they are the whole name.
            let telling = common >= 3 || (common == 2 && stem.len() == 2);
            if telling {
                common as f32 / stem.len() as f32
            } else {
                0.0
            }
        };
        match &stem[..] {
            "" => 0.0,
            // The installer, where there is one, is the start, and SETUP then only sets up the sound.
            "install" => INVITATION,
            _ if self.whole.contains(&stem) => SAME_NAME,
            stem if INVITATIONS.contains(&stem) => INVITATION,
            _ => LIKE_NAME * self.parts.iter().map(share).fold(0.0, f32::max),
        }
    }
}
