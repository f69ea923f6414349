import { type ReactNode, useEffect, useRef } from "react";
import { Fact, Section } from "../../panels/parts.tsx";
import { selectLive, useExplore } from "../state/store.ts";

const KEYS = [
  ["W A S D", "Move"],
  ["Q E", "Down, up"],
  ["← → ↑ ↓", "Turn"],
];

/** The frame that the agent has just taken. */
export function AgentCamera(): ReactNode {
  const { color, camera, frame } = useExplore(selectLive) ?? {};
  const steering = useExplore(({ running, mode }) => Boolean(running) && mode === "steering");
  const isRunning = useExplore(({ running }) => Boolean(running));
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    if (!color || !camera) return;
    // The fourth channel is the depth's confidence.
    const opaque = new Uint8ClampedArray(color);
    for (let i = 3; i < opaque.length; i += 4) opaque[i] = 255;
    canvas.current?.getContext("2d")?.putImageData(new ImageData(opaque, camera.width), 0, 0);
  }, [color, camera]);
  if (!color || !camera || !isRunning) return null;
  return (
    <Section title="Camera" aside={`frame ${(frame ?? 0) + 1}`}>
      <canvas
        className="agent-camera"
        ref={canvas}
        width={camera.width}
        height={camera.height}
        role="img"
        aria-label="What the agent sees"
      />
      {steering && (
        <dl>
          {KEYS.map(([keys, action]) => (
            <Fact key={keys} name={action}>
              <kbd>{keys}</kbd>
            </Fact>
          ))}
        </dl>
      )}
    </Section>
  );
}
