//! `pokets run` while it runs: signals, pipes, windows and the user's settings.
#![cfg(target_os = "linux")]

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use super::programs::*;
use crate::support::{POKETS, Scratch, run};

/// With a window that needs no display.
fn pokets_run(scratch: &Scratch, line: &str) -> Command {
    // The tests themselves may run under `nohup`.
    let mut command = scratch.command("env");
    command.arg("--default-signal=HUP").arg(&*POKETS);
    command.arg("run").args(line.split_whitespace());
    command.env("HOME", scratch.path(""));
    command.env("XDG_CONFIG_HOME", scratch.path(".config"));
    command.envs([("SDL_VIDEODRIVER", "dummy"), ("SDL_AUDIODRIVER", "dummy")]);
    command.stdin(Stdio::null()).stdout(Stdio::piped());
    command
}

struct Running(Child);

impl Running {
    fn start(scratch: &Scratch, line: &str) -> Self {
        let mut command = pokets_run(scratch, line);
        Self(command.stderr(Stdio::null()).spawn().unwrap())
    }

    fn read(&mut self, count: usize) -> Vec<u8> {
        let (mut bytes, output) = (vec![0; count], self.0.stdout.as_mut().unwrap());
        output.read_exact(&mut bytes).unwrap();
        bytes
    }

    fn signal(&self, name: &str) {
        let kill = format!("kill -s {name} {}", self.0.id());
        run(Command::new("sh").args(["-c", &kill])).exits(0);
    }

    fn status(&mut self) -> Option<i32> {
        wait_until(|| self.0.try_wait().unwrap().is_some());
        self.0.wait().unwrap().code()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// Whether any process stands in the folder that DOSBox starts in.
fn dosbox_lives(scratch: &Scratch) -> bool {
    let home = scratch.path("data/pokets").canonicalize().unwrap();
    let mut processes = fs::read_dir("/proc").unwrap().flatten();
    processes.any(|process| {
        process
            .path()
            .join("cwd")
            .read_link()
            .is_ok_and(|cwd| cwd == home)
    })
}

#[test]
fn dosbox_ends_with_us_and_what_it_wrote_is_kept() {
    let Some(scratch) = with_dosbox() else { return };
    scratch.write("g/HANG.COM", count_then("RUNS", HANG));
    let runs = saves(&scratch, "g").join("RUNS");
    let signals = [("HUP", Some(129)), ("KILL", None), ("INT", Some(130))];
    for (count, (signal, status)) in (1..).zip(signals) {
        let mut running = Running::start(&scratch, "g --headless --timeout 0");
        wait_until(|| runs.metadata().is_ok_and(|file| file.len() == count));
        assert!(dosbox_lives(&scratch));
        running.signal(signal);
        assert_eq!(running.status(), status);
        wait_until(|| !dosbox_lives(&scratch));
        // A killed run's folder is cleared by the next.
        assert_eq!(run_folders(&scratch).len(), usize::from(signal == "KILL"));
    }
}

#[test]
fn nohup_keeps_a_run_going() {
    let Some(scratch) = with_dosbox() else { return };
    scratch.write("HANG.COM", write_then(1, b"!", HANG));
    let mut nohup = scratch.command("nohup");
    nohup.arg(&*POKETS).args(["run", "HANG.COM", "--headless"]);
    let mut running = Running(nohup.stdout(Stdio::piped()).spawn().unwrap());
    running.read(1);
    running.signal("HUP");
    std::thread::sleep(Duration::from_millis(500));
    running.signal("TERM");
    assert_eq!(running.status(), Some(143));
}

#[test]
fn a_running_game_refuses_a_window_and_makes_a_script_wait() {
    let Some(scratch) = with_dosbox() else { return };
    let hang = write_then(1, b"!", HANG);
    for folder in ["g", "newer", "other"] {
        let name = if folder == "other" { "Other" } else { "Game" };
        scratch
            .write(&format!("{folder}/HANG.COM"), &hang)
            .write(&format!("{folder}/COUNT.COM"), count("RUNS"))
            .write(&format!("{folder}/NEWS"), folder)
            .write(&format!("{folder}/POKETS.INI"), format!("name = {name}"));
    }
    let mut running = Running::start(&scratch, "g --start HANG --headless --timeout 0");
    running.read(1);
    let folder = saves(&scratch, "g");
    wait_until(|| folder.with_file_name("identity").exists());
    for game in ["g", "newer"] {
        let mut window = pokets_run(&scratch, &format!("{game} --start COUNT"));
        run(&mut window).exits(2).says("running already");
    }
    scratch
        .pokets("run other --start COUNT --headless")
        .exits(1);

    let mut script = pokets_run(&scratch, "newer --start COUNT --headless");
    let mut waiting = Running(script.stderr(Stdio::piped()).spawn().unwrap());
    let mut said = BufReader::new(waiting.0.stderr.take().unwrap()).lines();
    assert!(said.next().unwrap().unwrap().contains("waits its turn"));
    assert!(folder.join("HANG.COM").exists());
    assert_eq!(run_folders(&scratch).len(), 1);
    fs::write(folder.join("RUNS"), "1234").unwrap();
    running.signal("TERM");
    assert_eq!(waiting.status(), Some(5));
}

#[test]
fn output_streams_and_a_closed_pipe_ends_the_run() {
    let Some(scratch) = with_dosbox() else { return };
    let again = [0xEB, 0xF1]; // jmp to the start
    scratch
        .write("ONCE.COM", write_then(1, &[b'x'; 3000], HANG))
        .write("LOOP.COM", write_then(1, &[b'x'; 3000], &again));
    for program in ["ONCE.COM", "LOOP.COM"] {
        let mut running = Running::start(&scratch, &format!("{program} --headless --timeout 0"));
        assert_eq!(running.read(3000), [b'x'; 3000]);
        running.0.stdout = None;
        assert_eq!(running.status(), Some(0));
    }

    // A reader that stalls holds up neither the timeout nor a signal.
    let mut running = Running::start(&scratch, "LOOP.COM --headless --timeout 2");
    wait_until(|| run_folders(&scratch).len() == 1 && dosbox_lives(&scratch));
    wait_until(|| !dosbox_lives(&scratch));
    running.signal("TERM");
    running.status();
    assert!(run_folders(&scratch).is_empty());
}

#[test]
fn output_before_a_timeout_is_delivered() {
    let Some(scratch) = with_dosbox() else { return };
    scratch.write("ONCE.COM", write_then(1, b"so far", HANG));
    // A busy machine may not have started DOSBox by then.
    let mut attempts = [2, 10, 50].into_iter().map(|seconds| {
        let line = format!("run ONCE.COM --headless --timeout {seconds}");
        scratch.pokets(&line).exits(124).output.stdout
    });
    assert!(attempts.any(|output| output == b"so far"));
}

#[test]
fn a_window_stays_open_only_after_a_failure() {
    let Some(scratch) = with_dosbox() else { return };
    scratch
        .write("GOOD.EXE", exit_with(0))
        .write("BAD.EXE", exit_with(1))
        .write("BIG.EXE", too_big());
    assert_eq!(Running::start(&scratch, "GOOD.EXE").status(), Some(0));
    for program in ["BAD.EXE", "BIG.EXE"] {
        let mut running = Running::start(&scratch, program);
        let ended = |folder: &std::path::PathBuf| folder.join("scratch/ENDED").exists();
        wait_until(|| run_folders(&scratch).iter().any(ended));
        std::thread::sleep(Duration::from_secs(1));
        running.signal("TERM");
        assert_eq!(running.status(), Some(143));
    }
}

#[test]
fn a_late_failure_in_a_window_leaves_a_line() {
    let Some(scratch) = with_dosbox() else { return };
    // Without that file, the run is as old as one that has lasted five seconds.
    scratch
        .write("g/GO.BAT", "del Y:\\YOUNG\r\nBAD")
        .write("g/BAD.EXE", exit_with(3));
    let ran = run(&mut pokets_run(&scratch, "g")).exits(3);
    ran.says("GO.BAT ended with errorlevel 3");
}

#[test]
fn flags_beat_the_cartridge_which_beats_the_users_file() {
    let Some(scratch) = with_dosbox() else { return };
    scratch.write(
        ".dosbox/dosbox-0.74-3.conf",
        "[cpu]\ncycles=fixed 4001\n[mixer]\nrate=22050\n[autoexec]\nmount f .\nmd f:\\mine\nexit\n",
    );
    let ask = ["cpu cycles", "mixer rate", "sdl fullscreen"];
    let ask = ask.map(|what| format!("config -get \"{what}\" >>ANSWERS\r\n"));
    scratch.write("g/ASK.BAT", ask.concat());
    let answers = |flags: &str| {
        run(&mut pokets_run(&scratch, &format!("g {flags}"))).exits(0);
        let file = saves(&scratch, "g").join("ANSWERS");
        let answers = fs::read_to_string(&file).unwrap();
        fs::remove_file(file).unwrap();
        answers
    };
    assert_eq!(answers(""), "fixed 400122050false");
    assert_eq!(answers("--headless"), "max22050false");
    scratch.write("g/POKETS.INI", "cycles=4002");
    assert_eq!(answers("--headless"), "fixed 400222050false");
    assert_eq!(answers("--cycles 4003 --fullscreen"), "fixed 400322050true");
    assert!(!scratch.path("data/pokets/MINE").exists());
}
