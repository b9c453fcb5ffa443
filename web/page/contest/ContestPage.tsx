import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Fields, PageProps } from "../address";
import type { ContestOptions } from "../bindings/dropsolve";
import { GAMES } from "../board/words";
import {
  FileButton,
  type Options,
  PieceOrderField,
  PitField,
  SelectField,
  Settings,
  TextField,
} from "../parts/fields";
import { Notes, ProblemNote } from "../parts/Notes";
import { Result } from "../parts/Result";
import { SoftButton } from "../parts/Transport";
import { bytesOf, save, useIncoming } from "../parts/transfer";
import { count } from "../parts/words";
import { Client } from "../worker/client";
import { asProblem } from "../worker/protocol";
import { advanced, ended, newRun, type Run } from "./run";

const PROBLEMS: Options = { "": "Either contest problem", rtetris: "Rtetris", ...GAMES };

const solver = new Client();

function optionsIn({ game = "", pieces = "", pit = "", seconds = "" }: Fields): ContestOptions {
  return { game, pieces, pit, seconds };
}

export function ContestPage({ arrival, isShown, remember }: PageProps): JSX.Element {
  const [options, setOptions] = useState(() => optionsIn(arrival));
  const [file, setFile] = useState<File>();
  const [latest, setRun] = useState<Run>();
  const run = latest?.file === file && latest?.options === options ? latest : undefined;
  const update = (change: (run: Run) => Run): void => setRun((run) => run && change(run));
  const change = (part: Partial<ContestOptions>): void => setOptions({ ...options, ...part });
  const stop = (): void => {
    solver.stop();
    update((run) => ended(run, "stopped"));
  };

  // The run is always that of the file and the options that are shown.
  useEffect(() => {
    solver.prepare();
    if (!file) {
      return;
    }
    let isWanted = true;
    setRun(newRun(file, options));
    solver.onNews = (news) => "progress" in news && update((run) => advanced(run, news.progress));
    const solve = async (): Promise<void> => {
      const bytes = await bytesOf(file, file.size);
      if (isWanted) {
        await solver.call("solveContest", bytes, options);
        update((run) => ended(run, "finished"));
      }
    };
    solve().catch((thrown) => update((run) => ended(run, "failed", asProblem(thrown))));
    return () => {
      isWanted = false;
      solver.stop();
    };
  }, [file, options]);
  useIncoming(isShown, { file: setFile, text: (text) => setFile(new File([text], "pasted.in")) });
  useEffect(() => setOptions(optionsIn(arrival)), [arrival]);
  useEffect(() => remember({ ...options }), [options]);

  return (
    <div class="workbench">
      <section class="card inputs" aria-label="Input">
        <FileButton isMain label="Open an input file" onFile={setFile} />
        <p class="hint">Or drop one, or paste its text, anywhere.</p>
        <ProblemNote problem={run?.problem} />
        <Notes notes={run?.notes ?? []} />
        <SelectField
          label="Problem"
          value={options.game}
          options={PROBLEMS}
          onChange={(game) => change({ game })}
        />
        <Settings
          title="Options"
          changes={[options.pieces, options.pit, options.seconds].filter(Boolean).length}
        >
          <PieceOrderField value={options.pieces} onChange={(pieces) => change({ pieces })} />
          <PitField value={options.pit} onChange={(pit) => change({ pit })} />
          <TextField
            label="Seconds a board"
            value={options.seconds}
            onChange={(seconds) => change({ seconds })}
          />
          <p class="hint">
            With no limit given, a board gets all the time it needs, or 10 seconds in free order.
          </p>
        </Settings>
      </section>
      <section class="card stage" aria-label="Output" tabIndex={-1}>
        {run ? (
          <Output run={run} onStop={stop} />
        ) : (
          <Result
            headline="No file yet"
            caption="Open an Rtetris or Bubble Breaker input, and save the judge’s output"
            standing="plain"
          />
        )}
      </section>
    </div>
  );
}

function Output({ run, onStop }: { run: Run; onStop: () => void }): JSX.Element {
  const isRunning = run.state === "running";
  const name = `${run.file.name.replace(/\.[^.]*$/, "")}.out`;
  const isWhole = run.state === "finished" && run.unproven === 0;
  return (
    <>
      <Result
        headline={count(run.count, "answer")}
        caption={runWords(run)}
        standing={isWhole ? "proven" : "unproven"}
        isBusy={isRunning}
      >
        <SoftButton
          isMain={!isRunning}
          isOff={!isRunning && run.count === 0}
          onPress={isRunning ? onStop : () => save(name, run.chunks)}
        >
          {isRunning ? "Stop" : "Save output"}
        </SoftButton>
      </Result>
      <p class="hint">
        {run.game ? `${run.file.name}, as ${PROBLEMS[run.game] ?? run.game}` : run.file.name}
      </p>
      {run.count > 0 && (
        <textarea
          class="output"
          aria-label="The output"
          readOnly
          rows={Math.min(run.count, 16)}
          value={run.preview.join("\n")}
        />
      )}
      {run.count > run.preview.length && (
        <p class="hint">The first {run.preview.length} are shown. The saved file has all.</p>
      )}
    </>
  );
}

function runWords({ state, unproven, seconds }: Run): string {
  const proofs = unproven > 0 ? `${unproven.toLocaleString("en")} not proven` : "All proven";
  return {
    running: "Solving",
    finished: `${proofs}, in ${seconds.toFixed(2)} s`,
    stopped: "Stopped before the end of the file",
    failed: "Stopped at bad input",
  }[state];
}
