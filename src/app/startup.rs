//! What the app starts from, and which screen it opens first.

use rand::SeedableRng;

use super::App;
use super::stack::Stack;
use crate::Millis;
use crate::config::Config;
use crate::games::GameDef;
use crate::gfx::Size;
use crate::input::Controller;
use crate::kiosk;
use crate::platform::Waker;
use crate::profile::{Calendar, Flags, Profile};
use crate::screens::notice::Notice;
use crate::screens::settings::test_card::TestCard;
use crate::screens::start::launcher::Launcher;
use crate::screens::{Context, Doctor, GameRequest, Hardware};
use crate::session::BotWorker;
use crate::store::Store;

/// What the player sees first.
#[derive(Clone, Copy, Default)]
pub enum FirstScreen {
    /// The launcher, unless a game was interrupted or the configuration names one.
    #[default]
    Usual,
    Game(&'static GameDef),
    TestCard,
}

/// All that the app needs from the command that runs it.
#[derive(Default)]
pub struct Startup {
    pub config: Config,
    pub flags: Flags,
    pub first_screen: FirstScreen,
    pub store: Store,
    pub calendar: Option<Calendar>,
    pub doctor: Option<Doctor>,
    pub seed: u64,
    pub service: bool,
    pub waker: Option<Waker>,
    pub now: Millis,
}

impl App {
    pub fn new(startup: Startup) -> App {
        let Startup { config, now, .. } = startup;
        let mut profile = Profile::load(startup.store, &config, startup.flags);
        profile.calendar = startup.calendar;
        let hardware = Hardware {
            controls: Default::default(),
            stuck: Vec::new(),
            screen: Size::zero(),
            brightness_levels: 0,
            sound_card: false,
            controller: Controller::First,
            pointer: false,
            touch_has_worked: false,
            service: startup.service,
        };
        let mut app = App {
            cx: Context {
                now,
                config,
                hardware,
                profile,
                session: None,
                bots: BotWorker::new(startup.waker),
                doctor: startup.doctor,
                visit: Default::default(),
            },
            log: None,
            stack: Stack::new(Box::new(Launcher::default())),
            ui: Default::default(),
            buttons: Default::default(),
            few_keys: Default::default(),
            touches: Default::default(),
            pointer: None,
            guard: Default::default(),
            idle: Default::default(),
            sound: Default::default(),
            seeds: SeedableRng::seed_from_u64(startup.seed),
            toast: None,
            booted_into_game: false,
            outbox: Default::default(),
        };
        app.idle.wake(now);
        app.open_first_screen(startup.first_screen);
        app.booted_into_game = app.cx.session.is_some();
        if !app.cx.config.mistakes.is_empty() {
            app.open(Box::new(Notice::of_config(&app.cx.config)));
        }
        app.show_notices();
        // Nobody was playing, so there is no stray input to guard against.
        app.guard = Default::default();
        app
    }

    fn open_first_screen(&mut self, first: FirstScreen) {
        let (kiosk, profile) = (&self.cx.config.kiosk, &mut self.cx.profile);
        let interrupted = profile
            .playing_game()
            .filter(|def| matches!(first, FirstScreen::Usual) && kiosk::is_offered(kiosk, def))
            .and_then(|def| {
                let mode = kiosk::choose_mode(kiosk, def, profile.last_mode(def));
                Some((def, profile.restore_game(def, mode, self.cx.now)?))
            });
        match (first, interrupted, kiosk.boot_game) {
            (FirstScreen::TestCard, ..) => self.open(Box::new(TestCard::standalone())),
            (_, Some((def, game)), _) => self.continue_game(def, game),
            (FirstScreen::Game(def), ..) | (.., Some(def)) => {
                self.choose_game(GameRequest::Play(def, self.cx.current_mode(def)));
            }
            _ => self.go_home(),
        }
    }
}
