//! Which program is the game, when nobody has said.
//!
//! A program's [`Role`] comes first. Among those of the best role, each earns points for its name, its
//! size, what the batch files call and what the manual says, and the best is taken only if it is well ahead.

use std::collections::BTreeSet;

use super::calls::Calls;
use super::program::Program;
use super::role::{Role, is_for_one_screen};
use crate::cartridge::dos_name::{file_name, parent};
use crate::cartridge::drives::is_mount;
use crate::cartridge::error::{Error, Result};

/// For the game's very name.
const SAME_NAME: f32 = 7.0;
/// For a name that is all a part of the game's, or its initials.
const LIKE_NAME: f32 = 4.5;
/// For a name that tells the player to type it.
const INVITATION: f32 = 4.0;
const INVITATIONS: [&str; 8] = [
    "go", "start", "play", "run", "runme", "launch", "autorun", "begin",
];
/// For a name that the reading matter tells the player to type.
const TOLD: f32 = 3.0;
/// For the largest program. The others get their share.
const LARGEST: f32 = 3.0;
/// For a program that a batch file runs, and for that batch file.
const CALLED: f32 = 1.5;
/// For a batch file, which knows what arguments and drivers its program needs.
const CALLER: f32 = 0.5;
/// Taken off for each folder that a program lies in.
const DEPTH: f32 = 1.0;
/// How far the best must be ahead of any rival.
const LEAD: f32 = 1.75;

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
    /// `told` are the names that the player is told to type.
    pub fn new(programs: &'a [Program], names: &[&str], told: &BTreeSet<String>) -> Self {
        let (calls, names) = (Calls::new(programs), Names::new(names));
        let mut ranks = Vec::from_iter(programs.iter().enumerate().map(|(index, program)| {
            let runs = program.commands.iter().filter_map(|command| {
                // A path from the root of its author's disk leads nowhere on ours.
                let path = command.word.strip_prefix('/');
                let is_there = |&other: &usize| {
                    path.is_none_or(|path| programs[other].dos_path.starts_with(path))
                };
                calls.run_by(command).filter(is_there)
            });
            Rank {
                program,
                index,
                role: program.role,
                points: names.points(program.stem()),
                runs: runs.filter(|&other| other != index).collect(),
            }
        }));
        settle_roles(&mut ranks, &calls);
        add_points(&mut ranks, &calls, told);
        ranks.sort_by(|a, b| a.role.cmp(&b.role).then(b.points.total_cmp(&a.points)));
        Self(ranks)
    }

    /// Every program.
    pub fn all(&self) -> impl Iterator<Item = &'a Program> {
        self.0.iter().map(|rank| rank.program)
    }

    /// Those worth offering to the player, or all if none is.
    fn candidates(&self) -> impl Iterator<Item = &'a Program> {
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
        let is_rival = |other: &Rank| {
            // A batch file and the program that it runs are two ways into one game.
            let is_related = best.runs.contains(&other.index) || other.runs.contains(&best.index);
            let [ours, theirs] = [best, other].map(|rank| &rank.program.dos_path[..]);
            // Typing the name gives the one at the top, and the COM before the EXE.
            let is_spare_copy = file_name(theirs) == ours
                || ours
                    .strip_suffix("COM")
                    .is_some_and(|name| theirs.strip_suffix("EXE") == Some(name));
            let is_close = best.points - other.points < LEAD && !is_related && !is_spare_copy;
            // Points tell games and installers apart, and nothing else.
            other.role == best.role && (is_close || best.role > Role::Installer)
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
    // SETUP.BAT may hand the game itself a switch.
    let installers = (ranks.iter()).filter(|rank| {
        rank.role == Role::Installer && !rank.program.stem().eq_ignore_ascii_case("setup")
    });
    let commands = installers.flat_map(|rank| &rank.program.commands);
    let unpacking = commands.filter(|command| !command.arguments.is_empty());
    let unpackers = BTreeSet::from_iter(unpacking.filter_map(|command| calls.run_by(command)));
    for rank in ranks.iter_mut() {
        rank.role = match rank.role {
            role if let Some(at_best) = rank.program.role_at_best() => role.max(at_best),
            role if role.could_play() && rank.points >= SAME_NAME => Role::Game,
            Role::Extra if rank.points >= LIKE_NAME => Role::Game,
            Role::Game | Role::Extra if unpackers.contains(&rank.index) => Role::Chore,
            role => role,
        };
    }
    let plays = Vec::from_iter(ranks.iter().map(|rank| rank.role == Role::Game));
    let stems = BTreeSet::from_iter(
        ranks
            .iter()
            .filter(|rank| !rank.program.is_batch())
            .map(|rank| rank.program.stem()),
    );
    let extra = Vec::from_iter(ranks.iter().map(|rank| rank.role == Role::Extra));
    for rank in ranks.iter_mut().filter(|rank| rank.program.is_batch()) {
        // MOONG.BAT, which loads a driver and lies beside MOON.EXE, is for one kind of sound card.
        let stem = rank.program.stem();
        let is_longer = stem
            .char_indices()
            .any(|(end, _)| stems.contains(&stem[..end]));
        if is_longer && rank.runs.iter().any(|&other| extra[other]) {
            rank.role = rank.role.max(Role::Extra);
        }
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

fn add_points(ranks: &mut [Rank], calls: &Calls, told: &BTreeSet<String>) {
    let games = ranks.iter().filter(|rank| rank.role == Role::Game);
    let called = BTreeSet::from_iter(games.flat_map(|rank| rank.runs.iter().copied()));
    let sizes = Vec::from_iter(ranks.iter().map(|rank| match rank.role {
        Role::Game if !rank.program.is_batch() => rank.program.size as f32,
        _ => 0.0,
    }));
    // Among programs of a few bytes, size says nothing.
    let largest = sizes.iter().copied().fold(1024.0, f32::max);
    // One that mounts a drive was written to start the game.
    let mounts = |rank: &Rank| rank.program.commands.iter().any(|it| is_mount(&it.word));
    let is_named = Vec::from_iter(ranks.iter().map(|it| it.points >= INVITATION || mounts(it)));
    for rank in ranks.iter_mut() {
        let Program {
            dos_path, mentions, ..
        } = rank.program;
        // A launcher is as large as what it launches.
        let launched = mentions
            .iter()
            .filter_map(|name| calls.find(parent(dos_path), name));
        let own = Some(rank.index).filter(|_| !is_for_one_screen(rank.program.stem()));
        let parts = launched
            .filter(|&other| other != rank.index)
            .chain(rank.runs.iter().copied())
            .chain(own);
        rank.points += LARGEST * parts.map(|part| sizes[part]).fold(0.0, f32::max) / largest;
        rank.points -= DEPTH * dos_path.matches('/').count() as f32;
        if told.contains(&rank.program.stem().to_ascii_uppercase()) {
            rank.points += TOLD;
        }
        if !rank.runs.is_empty() || called.contains(&rank.index) {
            rank.points += CALLED;
        }
    }
    let points = Vec::from_iter(ranks.iter().map(|rank| rank.points));
    for rank in ranks.iter_mut().filter(|rank| !rank.runs.is_empty()) {
        // With a fitting name of its own, it is the way in even to a program with a better one.
        let inherited = rank.runs.iter().filter(|_| is_named[rank.index]);
        rank.points = inherited.fold(rank.points, |best, &other| best.max(points[other])) + CALLER;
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
            let main = words
                .iter()
                .filter(|word| !matches!(**word, "and" | "of" | "the"));
            parts.push(main.filter_map(|word| word.chars().next()).collect());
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
            _ if stem.len() > 3 && self.whole.iter().any(|name| name.contains(&stem)) => LIKE_NAME,
            _ => LIKE_NAME * self.parts.iter().map(share).fold(0.0, f32::max),
        }
    }
}
