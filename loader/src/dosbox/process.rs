//! A child that cannot outlive us.

use std::io;
use std::process::{Child, Command, ExitStatus};

/// A hung DOSBox ignores everything short of a kill, so it gets one on every way out.
pub struct Process {
    child: Child,
    #[cfg(unix)]
    _watchdog: Watchdog,
}

impl Process {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        #[cfg(unix)]
        let watchdog = Watchdog::over(command)?;
        Ok(Self {
            child: command.spawn()?,
            #[cfg(unix)]
            _watchdog: watchdog,
        })
    }

    pub fn status(&mut self) -> io::Result<Option<ExitStatus>> {
        self.child.try_wait()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A shell that waits on a pipe from us, and kills its process group when the pipe closes.
///
/// Not even SIGKILL keeps our end open. The group also takes in a DOSBox that a wrapper script has
/// started, which Linux's signal on a parent's death would miss.
#[cfg(unix)]
struct Watchdog(Child);

#[cfg(unix)]
impl Watchdog {
    fn over(command: &mut Command) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        let shell = Command::new("/bin/sh")
            .args(["-c", "trap '' HUP INT TERM; read line; kill -s KILL 0"])
            .env_clear()
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        command.process_group(shell.id().cast_signed());
        Ok(Self(shell))
    }
}

#[cfg(unix)]
impl Drop for Watchdog {
    fn drop(&mut self) {
        // Waiting closes the pipe first.
        let _ = self.0.wait();
    }
}
