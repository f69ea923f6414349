import { ArrowLeft, CircleCheck, CircleDashed, CircleMinus, CircleX, Copy, LoaderCircle } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Logo } from "../panels/parts.tsx";
import { reportOf, timeLabel, verdictOf } from "./report.ts";
import { type Check, startSelfTest, stopSelfTest, useSelfTest } from "./self-test-state.ts";

const ICONS = {
  waiting: CircleDashed,
  running: LoaderCircle,
  passed: CircleCheck,
  failed: CircleX,
  "not run": CircleMinus,
};

export function SelfTestPage(): ReactNode {
  const test = useSelfTest();
  const { isRunning, device, checks } = test;
  const isDone = isRunning === false;
  return (
    <main className="self-test">
      <header className="row">
        <Logo size={26} />
        <h1>Self-test</h1>
        <span className="spacer" />
        <a href="./">
          <ArrowLeft /> Back to the studio
        </a>
      </header>
      <p className="quiet">
        Runs the engine's kernels and its model on your GPU, compares their results with known answers, and
        times them. Nothing is sent anywhere.
      </p>
      <div className="row">
        <button type="button" className="primary" onClick={isRunning ? stopSelfTest : startSelfTest}>
          {isRunning ? "Stop" : "Run the checks"}
        </button>
        <strong role="status">{isDone ? verdictOf(test) : isRunning && "Running…"}</strong>
        <span className="spacer" />
        {device && <span className="tag">{device.adapter + (device.software ? ", in software" : "")}</span>}
      </div>
      {checks.length > 0 && <Checks checks={checks} />}
      {isDone && <Report text={reportOf(test, navigator.userAgent)} />}
    </main>
  );
}

function Checks({ checks }: { checks: Check[] }): ReactNode {
  return (
    <table>
      <thead>
        <tr>
          <th>Check</th>
          <th>Result</th>
          <th className="time">Time</th>
          <th>Found</th>
        </tr>
      </thead>
      <tbody>
        {checks.map(({ name, state, seconds, detail }) => {
          const Icon = ICONS[state];
          return (
            <tr key={name} data-state={state}>
              <th scope="row">{name}</th>
              <td className="result">
                <Icon /> {state}
              </td>
              <td className="time">{timeLabel(seconds)}</td>
              <td className="quiet">{detail}</td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

function Report({ text }: { text: string }): ReactNode {
  const [note, setNote] = useState("");
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      setNote("Copied.");
    } catch {
      setNote("The browser refused. Select the text below and copy it.");
    }
  };
  return (
    <>
      <div className="row">
        <button type="button" onClick={copy}>
          <Copy /> Copy the report
        </button>
        <span className="quiet" aria-live="polite">
          {note}
        </span>
      </div>
      <textarea aria-label="Report" readOnly rows={8} value={text} wrap="off" />
    </>
  );
}
