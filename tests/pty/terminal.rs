//! Runs a program on a pty and reads its screen.

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};
use std::ffi::OsStr;
use std::io::{Read, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_secs(30);

pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    line: Option<(Box<dyn MasterPty + Send>, Box<dyn Write + Send>)>,
    parser: Arc<Mutex<vt100::Parser>>,
    listening: Arc<AtomicBool>,
    written: Arc<Mutex<Vec<u8>>>,
}

fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

fn cells(count: u16) -> std::num::NonZeroU16 {
    count.try_into().unwrap()
}

fn eventually<T>(within: Duration, mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    let deadline = Instant::now() + within;
    loop {
        match attempt() {
            None if Instant::now() < deadline => std::thread::sleep(Duration::from_millis(5)),
            result => return result,
        }
    }
}

impl Terminal {
    pub fn coldfeet(home: &Path, args: &str) -> Self {
        let args: Vec<&str> = args.split(' ').collect();
        Self::spawn(
            env!("CARGO_BIN_EXE_coldfeet").as_ref(),
            &args,
            &[("COLDFEET_HOME", home.as_ref())],
        )
    }

    pub fn spawn(program: &OsStr, args: &[&str], variables: &[(&str, &OsStr)]) -> Self {
        let pair = native_pty_system().openpty(size(80, 24)).unwrap();
        let mut command = CommandBuilder::new(program);
        command.args(args);
        command.env("TERM", "xterm-256color");
        command.env("LC_ALL", "C.UTF-8");
        ["NO_COLOR", "COLORTERM", "COLORFGBG", "CI", "GITHUB_ACTIONS", "TMUX", "TERM_PROGRAM"]
            .into_iter()
            .for_each(|name| command.env_remove(name));
        variables.iter().for_each(|(name, value)| command.env(name, value));
        let child = pair.slave.spawn_command(command).unwrap();
        let parser = Arc::new(Mutex::new(vt100::Parser::new(cells(24), cells(80), 0)));
        let listening = Arc::new(AtomicBool::new(true));
        let mut reader = pair.master.try_clone_reader().unwrap();
        let screen = parser.clone();
        let wanted = listening.clone();
        let written = Arc::new(Mutex::new(Vec::new()));
        let copy = written.clone();
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let (Ok(count @ 1..), true) =
                (reader.read(&mut bytes), wanted.load(Ordering::SeqCst))
            {
                copy.lock().unwrap().extend(&bytes[..count]);
                screen.lock().unwrap().process(&bytes[..count]);
            }
        });
        let writer = pair.master.take_writer().unwrap();
        Self { child, line: Some((pair.master, writer)), parser, listening, written }
    }

    /// Everything that the program has written, escapes and all.
    pub fn written(&self) -> String {
        String::from_utf8_lossy(&self.written.lock().unwrap()).into_owned()
    }

    /// Does to the line and the screen what a shell would.
    pub fn disturb(&mut self) {
        let line = self.line.as_ref().unwrap().0.tty_name().unwrap();
        let stty = format!("stty sane < {0}; printf '\\033[2J' > {0}", line.display());
        assert!(std::process::Command::new("sh").args(["-c", &stty]).status().unwrap().success());
        assert!(eventually(PATIENCE, || self.screen().trim().is_empty().then_some(())).is_some());
    }

    pub fn screen(&self) -> String {
        self.parser.lock().unwrap().screen().rows(0, u16::MAX).collect::<Vec<_>>().join("\n")
    }

    #[track_caller]
    pub fn see(&mut self, words: &str) -> &mut Self {
        let seen = eventually(PATIENCE, || self.screen().contains(words).then_some(()));
        assert!(seen.is_some(), "no `{words}` in:\n{}", self.screen());
        self
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.line.as_mut().unwrap().1.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.parser.lock().unwrap().screen_mut().set_size(cells(rows), cells(cols));
        self.line.as_ref().unwrap().0.resize(size(cols, rows)).unwrap();
        self
    }

    pub fn signal(&mut self, name: &str) {
        let kill = format!("kill -{name} {}", self.child.process_id().unwrap());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// Closes every handle on the far end, as closing a terminal window does.
    pub fn hang_up(&mut self) {
        self.listening.store(false, Ordering::SeqCst);
        // The redraw after this key wakes the reading thread, which then lets go of its handle.
        self.press("\t");
        self.line = None;
    }

    pub fn exit(&mut self) -> ExitStatus {
        self.exit_within(PATIENCE)
    }

    #[track_caller]
    pub fn exit_within(&mut self, limit: Duration) -> ExitStatus {
        eventually(limit, || self.child.try_wait().unwrap()).expect("the process has ended")
    }

    /// On the main screen, with a cursor, no mouse capture, and typing echoed.
    #[track_caller]
    pub fn assert_sane(&self) {
        let settings =
            format!("{:?}", self.line.as_ref().unwrap().0.get_termios().unwrap().local_flags);
        assert!(settings.contains("ICANON") && settings.contains("ISIG"), "{settings}");
        let parser = self.parser.lock().unwrap();
        let screen = parser.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if self.child.try_wait().is_ok_and(|status| status.is_none()) {
            let _ = self.child.kill();
        }
    }
}
