//! The mouse. It picks, clicks and drags gems, and presses the keys that the screen names.

use super::round::Phase;
use super::view::{self, tiles};
use super::{Scene, Sprout};
use crate::app::{Key, Mouse};
use crate::sprout::Move;
use crate::store::Folder;

/// What the button is doing.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Grip {
    Up,
    /// It is down, and has had its effect.
    Spent,
    /// It has picked the gem under the cursor, and may drag it.
    Picking,
    /// It is on a gem that was picked before: it drags it, or else lets it go.
    Repicking,
}

impl<F: Folder> Sprout<F> {
    pub(super) fn point(&mut self, mouse: Mouse) {
        let grip = self.grip;
        if !mouse.held {
            self.grip = Grip::Up;
        } else if grip == Grip::Up {
            self.grip = Grip::Spent;
            return self.click(mouse);
        }
        let Some(round) = &mut self.round else { return };
        if !round.picked || !matches!(grip, Grip::Picking | Grip::Repicking) {
            return;
        }
        match tiles::cell_at(mouse) {
            Some(cell) if cell != round.cursor => round.steer_towards(cell),
            _ => round.picked = mouse.held || grip == Grip::Picking,
        }
    }

    fn click(&mut self, mouse: Mouse) {
        let scene = self.scene();
        if scene == Scene::Menu
            && let Some(item) = view::menu::item_at(mouse)
        {
            self.item = item;
        }
        if let Some(key) = view::key_at(scene, mouse) {
            return self.act(key);
        }
        let (Scene::Playing | Scene::Watching, Some(round), Some(cell)) =
            (scene, &mut self.round, tiles::cell_at(mouse))
        else {
            return;
        };
        if !matches!(round.phase, Phase::Choosing) {
            round.key(Key::SPACE);
        } else if round.picked && cell == round.cursor {
            self.grip = Grip::Repicking;
        } else if round.picked && Move::new(round.cursor, cell).is_some() {
            round.steer_towards(cell);
        } else {
            round.pick(cell);
            self.grip = Grip::Picking;
        }
    }
}
