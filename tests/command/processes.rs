//! Pipes, signals and full disks.

use std::{
    fs,
    io::{BufRead, BufReader, Lines, Write},
    process::{Child, ChildStdout, Command, Stdio},
    thread,
    time::Duration,
};

use crate::sandbox::{BINARY, Run, Sandbox, run_command};

/// The second board can't be proven in any time that a test has.
const ENDLESS: &str = include_str!("../cases/bubble/explosive.in");

/// The command, with a test at the other end of its pipes.
struct Dialogue {
    child: Child,
    answers: Lines<BufReader<ChildStdout>>,
}

impl Dialogue {
    fn start(mut command: Command) -> Self {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        Self { answers: BufReader::new(child.stdout.take().unwrap()).lines(), child }
    }

    fn send(&mut self, text: &str) {
        self.child.stdin.as_ref().unwrap().write_all(text.as_bytes()).unwrap();
    }

    fn ask(&mut self, case: &str) -> String {
        self.send(case);
        self.answers.next().unwrap().unwrap()
    }

    fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// The exit status and the remaining answers. Standard input stays open until then.
    fn end(mut self) -> (Option<i32>, Vec<String>) {
        let rest = self.answers.map(Result::unwrap).collect();
        (self.child.wait().unwrap().code(), rest)
    }
}

/// The command with no signal ignored, as some are for tests run in the background or by `nohup`.
#[cfg(target_os = "linux")]
fn hearing(sandbox: &Sandbox, arguments: &str) -> Command {
    let mut command = sandbox.program("env");
    command.args(["--default-signal", BINARY]).args(sandbox.command(arguments).get_args());
    command
}

fn shell(sandbox: &Sandbox, script: &str) -> Run {
    let mut command = sandbox.program("sh");
    command.args(["-c", script, BINARY]);
    run_command(command, "")
}

#[test]
fn a_program_that_sends_one_case_and_waits_gets_its_answer() {
    let sandbox = Sandbox::new();
    for threads in [1, 2] {
        let mut rtetris = Dialogue::start(sandbox.command(&format!("rtetris --threads {threads}")));
        assert_eq!(rtetris.ask("1 6 7\n5\n"), "Game cannot be won");
        assert_eq!(rtetris.ask("2 6 7 1 4\r\n"), "Game can be won with 1 lines removed");
        rtetris.send("0 0 0\n");
        assert_eq!(rtetris.end(), (Some(0), vec![]));

        let mut bubble = Dialogue::start(sandbox.command(&format!("bubble --threads {threads}")));
        assert_eq!(bubble.ask("1 2\n0 0\n"), "Case 1: 2");
        bubble.send("0 0\n");
        assert_eq!(bubble.end(), (Some(0), vec![]));
    }
}

#[test]
fn a_blank_line_or_a_closing_bracket_releases_a_grid() {
    let mut bubble = Dialogue::start(Sandbox::new().command("bubble --grids --game breaker"));
    assert_eq!(bubble.ask("RR\nRR\n\n"), "Case 1: 12");
    assert_eq!(bubble.ask("RR\r\n\r\n"), "Case 2: 2");
    assert_eq!(bubble.ask("[[1], [1], [1]]\n"), "Case 3: 6");
}

#[test]
fn a_first_case_on_one_line_is_answered_while_its_pipe_stays_open() {
    let mut bubble = Dialogue::start(Sandbox::new().command("bubble"));
    assert_eq!(bubble.ask("1 2 0 0\n"), "Case 1: 2");
}

/// The pauses are longer than any wait of the command's, and all the runs share them.
#[test]
fn input_with_pauses_in_it_reads_as_it_does_whole() {
    let sandbox = Sandbox::new();
    let records = sandbox.run("bubble samples/bubble.in --format jsonl", "").clean();
    let in_utf16 = format!("\u{feff}{records}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let file = |name| fs::read(format!("samples/{name}")).unwrap();
    let inputs: [(&str, Vec<u8>); 8] = [
        ("replay", records.clone().into()),
        ("bubble", in_utf16),
        ("rtetris", file("rtetris.in")),
        ("bubble", file("bubble.in")),
        ("bubble --grid --game contest", file("grid.txt")),
        ("bubble --game swell-foop", file("screenshot.png")),
        ("bubble --game clear", b"BGF2\x02\x02\x02\x01\x01\x01\x01".into()),
        ("bubble", b"3x2c3s2:3,3,1,1,2,2\n".into()),
    ];
    let mut dialogues =
        inputs.each_ref().map(|(arguments, _)| Dialogue::start(sandbox.command(arguments)));
    for part in 0..3 {
        for ((_, bytes), dialogue) in inputs.iter().zip(&dialogues) {
            let cuts = [0, 1, bytes.len() / 2, bytes.len()];
            dialogue
                .child
                .stdin
                .as_ref()
                .unwrap()
                .write_all(&bytes[cuts[part]..cuts[part + 1]])
                .unwrap();
        }
        thread::sleep(Duration::from_millis(if part < 2 { 1200 } else { 0 }));
    }
    dialogues.iter_mut().for_each(|dialogue| drop(dialogue.child.stdin.take()));
    for ((arguments, bytes), dialogue) in inputs.into_iter().zip(dialogues) {
        let whole = sandbox.run(arguments, bytes).tells(0, &[]);
        assert_eq!(dialogue.end(), (Some(0), whole.lines().map(str::to_owned).collect()));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_prints_the_best_so_far_for_the_board_in_hand() {
    let sandbox = Sandbox::new();
    sandbox.write("boards.in", format!("1 2\n0 0\n{ENDLESS}"));
    for (signal, status) in [("INT", 130), ("TERM", 143), ("HUP", 129)] {
        let mut bubble =
            Dialogue::start(hearing(&sandbox, "bubble @/boards.in --memory 8M --cases 1,3"));
        assert_eq!(bubble.ask(""), "Case 1: 2");
        bubble.signal(signal);
        let (code, rest) = bubble.end();
        assert_eq!((code, rest.len()), (Some(status), 1));
        assert!(rest[0].starts_with("Case 3: ") && rest[0].ends_with("(best found, not proven)"));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_passes_the_later_records_on_as_they_came() {
    let sandbox = Sandbox::new();
    let easy = r#"{"game": "bubble", "board": ["00"], "moves": [], "mine": 1}"#;
    let hard =
        sandbox.run("bubble --cases 2 --time-limit 1ms --format jsonl", ENDLESS).tells(3, &[]);
    // The later ones fill several batches.
    let later = vec![easy; 9000];
    sandbox.write("old.jsonl", format!("{easy}\n{hard}{}\n", later.join("\r\n")));
    for verb in ["bubble", "review"] {
        let arguments = format!("{verb} @/old.jsonl --memory 8M --format jsonl");
        let mut run = Dialogue::start(hearing(&sandbox, &arguments));
        assert!(run.ask("").contains(r#""case":1"#));
        run.signal("INT");
        let (code, rest) = run.end();
        assert_eq!(code, Some(130));
        assert!(rest[0].contains(r#"proven":false"#));
        assert!(rest[1..] == later, "{verb} gave {} records", rest.len());
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_that_the_parent_ignores_stays_ignored() {
    let mut command = Sandbox::new().program("sh");
    command.args(["-c", r#"trap '' INT; exec "$0" bubble"#, BINARY]);
    let mut bubble = Dialogue::start(command);
    bubble.ask("1 1\n0\n");
    bubble.signal("INT");
    assert_eq!(bubble.ask("1 2\n0 0\n0 0\n"), "Case 2: 2");
    assert_eq!(bubble.end(), (Some(0), vec![]));
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_ends_a_run_that_is_waiting_for_input() {
    let sandbox = Sandbox::new();
    for (game, case) in [("rtetris", "1 6 7\n1\n"), ("bubble", "1 1\n0\n")] {
        let mut dialogue = Dialogue::start(hearing(&sandbox, game));
        dialogue.ask(case);
        dialogue.signal("INT");
        assert_eq!(dialogue.end(), (Some(130), vec![]));
    }
}

/// Runs `check` on a script that signals it and hangs on its third run, and until then is `solution`.
#[cfg(target_os = "linux")]
fn interrupted_check(sandbox: &Sandbox, signal: &str, solution: &str) -> Run {
    let script = format!(
        r#"echo $$ >> "$1"; [ $(wc -l < "$1") = 3 ] && kill -{signal} $PPID && sleep 1000; {solution}"#
    );
    let mut command = hearing(sandbox, "check rtetris --time-limit 100s -- sh -c");
    command.args([&script, BINARY]).arg(sandbox.path("pids"));
    run_command(command, "")
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_to_check_ends_the_program_and_says_what_passed() {
    for (signal, status) in [("INT", 130), ("QUIT", 131)] {
        let sandbox = Sandbox::new();
        interrupted_check(&sandbox, signal, r#""$0" rtetris"#)
            .tells(status, &["passing 5 of 600 cases", "5 shortest, up to 1 piece"]);
        let pids = fs::read_to_string(sandbox.path("pids")).unwrap();
        assert!(pids.lines().all(|pid| !fs::exists(format!("/proc/{pid}")).unwrap()));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_while_a_fault_is_shrunk_prints_it() {
    let sandbox = Sandbox::new();
    sandbox.write("hand.in", "6 6 7\n1 1 1 1 1 1\n0 0 0\n");
    let script = r#"[ "$(head -c 1)" = 6 ] || { kill -INT $PPID; sleep 1000; }; echo no"#;
    let mut command = hearing(&sandbox, "check rtetris @/hand.in -- sh -c");
    command.arg(script);
    let printed = run_command(command, "").tells(130, &["wrong answer", "got:      no"]);
    assert_eq!(printed, "6 6 7\n1 1 1 1 1 1\n0 0 0\n");
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let sandbox = Sandbox::new();
    for producer in [
        r#""$0" dump --all"#,
        r#""$0" deal rtetris --all"#,
        r#""$0" deal rtetris --all | "$0" rtetris --threads 2"#,
        r#""$0" deal bubble --rows 2 --count 999999999 | "$0" bubble"#,
    ] {
        let run = shell(&sandbox, &format!("{{ {producer}; echo exit $? >&2; }} | head -1"));
        assert_eq!((&run.err[..], run.out.lines().count()), ("exit 0\n", 1), "{producer}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_search_stops_once_its_reader_has_gone() {
    let sandbox = Sandbox::new();
    sandbox.write("boards.in", format!("1 2\n0 0\n{ENDLESS}"));
    let mut bubble = Dialogue::start(sandbox.command("bubble @/boards.in --memory 8M --cases 1,3"));
    assert_eq!(bubble.ask(""), "Case 1: 2");
    drop(bubble.answers);
    assert_eq!(bubble.child.wait().unwrap().code(), Some(0));
}

#[test]
fn a_closed_pipe_does_not_hide_a_wrong_record() {
    let sandbox = Sandbox::new();
    let good = r#"{"game":"bubble","board":["0"],"score":0,"moves":[]}"#;
    let wrong = good.replace(":0,", ":1,");
    let many = good.repeat(5000);
    for records in [format!("{wrong}{many}"), format!("{many}{wrong}")] {
        sandbox.write("records", records);
        let script = format!(
            r#"{{ "$0" replay '{}'; echo exit $? >&2; }} | head -1"#,
            sandbox.path("records").display()
        );
        shell(&sandbox, &script).tells(0, &["exit 4"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn every_subcommand_works_in_64_mib_of_address_space() {
    let sandbox = Sandbox::new();
    let limited =
        |arguments: &str| shell(&sandbox, &format!(r#"ulimit -v 65536; "$0" {arguments}"#));
    for arguments in [
        "rtetris tests/cases/rtetris/hostile.in --show --threads 2",
        "rtetris tests/cases/rtetris/long-runs.in --moves",
        "rtetris tests/cases/rtetris/long-runs.in --moves --method sweep",
        r#"rtetris samples/rtetris.in --format jsonl | "$0" replay"#,
        "bubble tests/cases/bubble/bench.in --cases 1-6 --show --threads 2",
        "generate",
        "verify --threads 2",
        "dump --all",
        "deal bubble",
    ] {
        limited(&format!("{arguments} > /dev/null")).clean();
    }
    limited("bubble tests/cases/bubble/explosive.in --cases 2 --order free --time-limit 500ms")
        .tells(3, &[]);
    limited("generate --pit 6x15").tells(1, &["needs about", "ulimit"]);
}

/// The process is kept waiting for more input, so that its peak can be read.
#[cfg(target_os = "linux")]
#[test]
fn the_memory_cap_holds_for_any_number_of_threads() {
    let sandbox = Sandbox::new();
    let deal = "deal bubble --rows 16 --columns 32 --count 3";
    let boards = sandbox.run(deal, "").clean().replace("\n0 0\n", "\n");
    let peak_kib = |threads: usize| {
        let options = "--game samegame --memory 1M --time-limit 300ms";
        let mut dialogue =
            Dialogue::start(sandbox.command(&format!("bubble {options} --threads {threads}")));
        dialogue.send(&boards);
        assert_eq!(dialogue.answers.by_ref().take(3).count(), 3);
        let status = fs::read_to_string(format!("/proc/{}/status", dialogue.child.id())).unwrap();
        dialogue.child.kill().unwrap();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
        peak.trim().trim_end_matches(" kB").parse::<usize>().unwrap()
    };
    let alone = peak_kib(1);
    let crowded = peak_kib(32);
    assert!(crowded < alone + 4096, "{alone} and {crowded} KiB");
}

#[test]
fn a_lack_of_memory_is_noted_once() {
    let arguments = "bubble tests/cases/bubble/unselected.in --cases 1-12";
    let sandbox = Sandbox::new();
    let answers = sandbox.run(arguments, "").clean();
    let short = sandbox.run(&format!("{arguments} --memory 1M"), "");
    assert_eq!(short.err.lines().count(), 1);
    assert_eq!(short.tells(0, &["note: ", "only 1.00 MiB", "try --memory 4M"]), answers);
}

#[test]
fn a_full_disk_leaves_no_part_of_a_picture() {
    let sandbox = Sandbox::new();
    let script = format!(
        r#"ulimit -f 1; "$0" bubble samples/bubble.in --svg '{}'"#,
        sandbox.path("svg").display()
    );
    assert_eq!(
        shell(&sandbox, &script).tells(1, &["cannot write", "bubble-1.svg"]),
        "Case 1: 10\n"
    );
    assert!(sandbox.list("svg").is_empty());
}

#[test]
fn notes_from_several_processes_stay_whole() {
    let noisy = r#""$0" deal bubble --rows 2 --count 2000 | "$0" bubble --stats > /dev/null"#;
    let run = shell(&Sandbox::new(), &format!("{noisy} & {noisy} & wait"));
    assert!(run.err.lines().all(|line| line.starts_with("case ") && line.ends_with("search")));
    assert_eq!(run.err.lines().count(), 4000);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_on_standard_output_is_an_error() {
    let sandbox = Sandbox::new();
    for arguments in
        ["rtetris samples/rtetris.in", "bubble samples/bubble.in", "dump --all", "--help"]
    {
        let run = shell(&sandbox, &format!(r#""$0" {arguments} > /dev/full"#));
        assert_eq!(
            run.err.matches("error").count(),
            2,
            "one message, with the system's own: {run:?}"
        );
        run.tells(1, &["cannot write to standard output"]);
    }
}

#[test]
fn regenerating_under_a_running_solver_is_safe() {
    let sandbox = Sandbox::new();
    sandbox.run("generate --output @/mine.bin", "").clean();
    let mut solver = Dialogue::start(sandbox.command("rtetris --table @/mine.bin"));
    assert_eq!(solver.ask("1 6 7\n5\n"), "Game cannot be won");
    sandbox.run("generate --pit 4x1 --output @/mine.bin", "").clean();
    assert_eq!(
        solver.ask(include_str!("../../samples/rtetris.in")),
        "Game can be won with 9 lines removed"
    );
    assert_eq!(solver.end(), (Some(0), vec![]));
}

/// A limit on file size stands in for a full disk.
#[test]
fn generate_out_of_disk_or_killed_leaves_the_old_table_and_no_growing_litter() {
    let sandbox = Sandbox::new();
    sandbox.run("generate --pit 6x5", "").clean();
    let file = sandbox.path("tables/rtetris-6x5-v2.bin");
    let old = fs::read(&file).unwrap();
    let limited = r#"ulimit -f 100; exec "$0" generate --pit 6x5"#;
    shell(&sandbox, limited).tells(1, &["cannot write the table"]);
    assert_eq!(sandbox.list("tables").len(), 1);

    for delay in (0..80).step_by(8) {
        let mut child =
            sandbox.command("generate --pit 6x5").stdout(Stdio::null()).spawn().unwrap();
        thread::sleep(Duration::from_millis(delay));
        child.kill().and_then(|()| child.wait()).unwrap();
        assert!(fs::read(&file).unwrap() == old);
    }
    sandbox.run("generate --pit 6x5", "").clean();
    assert_eq!(sandbox.list("tables").len(), 1);
}

#[test]
fn answers_past_a_limit_on_file_size_are_a_write_error() {
    let sandbox = Sandbox::new();
    let out = sandbox.path("out");
    let script =
        format!(r#"ulimit -f 1; "$0" bubble tests/cases/bubble/small.in > '{}'"#, out.display());
    shell(&sandbox, &script).tells(1, &["cannot write", "too large"]);
}
