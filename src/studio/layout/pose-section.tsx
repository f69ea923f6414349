import { Lock, LockOpen, Magnet, Move3d, Rotate3d, Scale3d } from "lucide-react";
import type { ReactNode } from "react";
import { vec3 } from "../../geometry/transform.ts";
import { centreOf, type Displacement, displaced } from "../../inspection/layout/displacement.ts";
import { aboutPoint } from "../../layout/placement.ts";
import type { SceneObject } from "../../pipeline/scene.ts";
import { useCanAsk } from "../engine/ask.ts";
import { objectLabel } from "../panels/format.ts";
import { Section } from "../panels/parts.tsx";
import { Tool } from "../panels/tool.tsx";
import { type Studio, useStudio } from "../state/store.ts";
import { useView } from "../state/view.ts";
import { DecimalField } from "./decimal-field.tsx";
import { drop, fitAll, fitObject, toggleLock } from "./layout-actions.ts";
import { rest, useLayout } from "./layout-state.ts";

export const HANDLES = [
  { handle: "translate", name: "Move", icon: Move3d, keys: "G" },
  { handle: "rotate", name: "Turn", icon: Rotate3d, keys: "T" },
  { handle: "scale", name: "Scale", icon: Scale3d, keys: "Y" },
] as const;
export const LOCK_KEY = "K";
const MAX_METRES = 1000;

/** The selected object of a finished run. */
export function useEditable(): SceneObject | undefined {
  const selected = useView(({ selected }) => selected);
  return useStudio(({ run, shown }: Studio) =>
    run ? undefined : shown?.objects.find(({ id }) => id === selected),
  );
}

export function PoseSection(): ReactNode {
  const object = useEditable();
  const canAsk = useCanAsk();
  const snapsBack = useLayout(({ snapsBack }) => snapsBack);
  const isFitting = useLayout(({ fitting }) => Boolean(fitting));
  return (
    <Section title="Pose" aside={object && objectLabel(object)}>
      {object ? (
        <PoseTools object={object} />
      ) : (
        <p className="quiet">Select an object to move, turn or scale it.</p>
      )}
      {object?.locked && (
        <p className="quiet">It stays where you put it, and the others are kept out of it.</p>
      )}
      {canAsk ? (
        <>
          {object && !object.locked && (
            <div className="fields">
              <label className="check">
                <input
                  type="checkbox"
                  checked={snapsBack}
                  onChange={() => useLayout.setState({ snapsBack: !snapsBack })}
                />
                Snap back when it is let go
              </label>
            </div>
          )}
          <div className="row">
            {object && (
              <button type="button" disabled={isFitting || object.locked} onClick={() => fitObject(object)}>
                <Magnet /> Snap back
              </button>
            )}
            <button type="button" onClick={isFitting ? rest : fitAll}>
              {isFitting ? "Stop fitting" : "Fit all"}
            </button>
          </div>
        </>
      ) : (
        <p className="quiet">
          An object stays where you put it. Snapping back needs the capture, and WebGPU.
        </p>
      )}
    </Section>
  );
}

function PoseTools({ object }: { object: SceneObject }): ReactNode {
  const { mesh, sceneFromObject, locked } = object;
  const current = useLayout(({ handle }) => handle);
  const pose = useView(({ posed }) => posed[object.id]) ?? sceneFromObject;
  const centre = aboutPoint(pose, centreOf(mesh)).translation;
  const [x, , z] = vec3.transformQuat([1, 0, 0], pose.rotation);
  const heading = (Math.atan2(-z, x) * 180) / Math.PI;
  const move = (displacement: Displacement): void => void drop(object, displaced(mesh, pose, displacement));
  return (
    <>
      <div className="pose-tools">
        {HANDLES.map(({ handle, name, icon, keys }) => (
          <Tool
            key={handle}
            {...{ name, icon }}
            shortcut={keys}
            on={handle === current}
            onClick={() => useLayout.setState({ handle })}
          />
        ))}
        <span className="spacer" />
        <Tool
          icon={locked ? Lock : LockOpen}
          name="Lock"
          shortcut={LOCK_KEY}
          on={Boolean(locked)}
          compact
          onClick={() => toggleLock(object)}
        />
      </div>
      <div className="pose-fields">
        {["X", "Y", "Z"].map((axis, k) => (
          <DecimalField
            key={axis}
            name={`${axis}, m`}
            value={centre[k]}
            digits={3}
            step={0.01}
            min={-MAX_METRES}
            max={MAX_METRES}
            onCommit={(value) => move({ shift: [0, 0, 0].with(k, value - centre[k]) })}
          />
        ))}
        <DecimalField
          name="Heading"
          value={heading}
          digits={1}
          min={-360}
          max={360}
          onCommit={(value) => move({ degrees: value - heading })}
        />
        <DecimalField
          name="Size"
          value={pose.scale}
          digits={Math.max(3, 2 - Math.floor(Math.log10(pose.scale)))}
          step={sceneFromObject.scale / 100}
          min={sceneFromObject.scale / 100}
          max={sceneFromObject.scale * 100}
          onCommit={(value) => move({ scale: value / pose.scale })}
        />
      </div>
    </>
  );
}
