//! How POKETS looks, the same on DOS and in a terminal, in English and in Russian.

mod blocks;
mod messages;
mod panels;
mod play;
mod title;

use super::session::{Scene, Session};
use crate::{
    app::GUARD_MS,
    pokets::rules::Status,
    screen::Screen,
    store::{self, Folder},
    text,
};

pub fn session<F: Folder>(screen: &mut Screen, session: &Session<F>) {
    screen.use_cyrillic(session.options.language);
    let Session { scene, game, .. } = session;
    if let Scene::Title | Scene::GivingUp = scene {
        title::title(screen, session.records.entries(), session.place);
        if session.unsaved() {
            screen.at(2, 22);
            store::not_saved(screen, F::NAME);
        }
        let saved_score = session.offer.map(|(_, score)| score);
        title::choices(screen, saved_score, *scene == Scene::GivingUp);
        return sound_key(screen, session.jukebox.muted);
    }

    if game.status == Status::Won {
        messages::confetti(screen, session.effect_ms);
        title::logo(screen);
    } else {
        panels::panels(screen, game);
        let flashes = session.effect_ms > 0;
        play::game(screen, game, if flashes { session.flashing } else { 0 });
    }
    if *scene == Scene::Naming {
        messages::name_entry(screen, session.place, &session.name);
    } else if game.status != Status::Playing {
        let prompt = session.waited_ms >= GUARD_MS && !session.computer_plays;
        messages::message(screen, game, prompt);
    }

    screen.print(text!("{57,0}{on black}{green}"), &[]);
    let at_rest = session.paused || matches!(game.status, Status::Prize | Status::Won);
    if session.unsaved() {
        screen.print(text!("{red}{en}Not saved: {ru}Не сохранено: "), &[]);
        screen.write(F::NAME);
    } else if at_rest && !session.keeping.due && !session.computer_plays {
        screen.print(text!("{en}Saved{ru}Сохранено"), &[]);
    }

    if session.computer_plays {
        return messages::demo_banner(screen, session.paused);
    }
    if session.paused {
        messages::pause(screen, session.hint.as_ref());
    } else if game.status == Status::Playing {
        screen.print(
            text!(
                "{3,24}{on black}{white}{en}P{grey} pause, hint{ru}P/З{grey} пауза, подсказка{all}",
                "{55,24}{white}Esc{grey}{en} save and leave{ru} сохранить и выйти",
            ),
            &[],
        );
        sound_key(screen, session.jukebox.muted);
    }
}

fn sound_key(screen: &mut Screen, muted: bool) {
    screen.print(
        text!("{33,24}{white}{en}M{grey} sound is {ru}M/Ь{grey} звук "),
        &[],
    );
    screen.print(
        if muted {
            text!("{en}off{ru}выключен")
        } else {
            text!("{en}on{ru}включён")
        },
        &[],
    );
}
