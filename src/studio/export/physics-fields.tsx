import { type ReactNode, useEffect, useState } from "react";
import { type Physics, physicsSchema } from "../../physics/physics.ts";
import type { SceneObject } from "../../pipeline/scene.ts";
import { editObject } from "../editing/edits.ts";
import { withoutModels } from "../engine/model.ts";
import { countLabel } from "../panels/format.ts";
import { useStudio } from "../state/store.ts";
import { connectExports } from "./connect-exports.ts";
import type { Estimate } from "./export.worker.ts";
import "./export.css";

const MOTIONS = { "": undefined, free: false, fixed: true };

/** What MJCF and URDF say of an object. An empty field is estimated, once the section is open. */
export function PhysicsFields({ object }: { object: SceneObject }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <details className="more-settings physics" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>Physics</summary>
      {open && <Fields key={object.id} object={object} />}
    </details>
  );
}

function Fields({ object }: { object: SceneObject }): ReactNode {
  const { id, physics = {} } = object;
  const { estimate, problem } = useEstimate(object);
  const choose = (change: Physics): void => {
    const chosen = Object.entries({ ...physics, ...change }).filter(([, value]) => value !== undefined);
    editObject(id, { physics: chosen.length > 0 ? Object.fromEntries(chosen) : undefined }, "Change physics");
  };
  const numberField = (name: "mass" | "friction", label: string): ReactNode => {
    const { minValue, maxValue } = physicsSchema.shape[name].unwrap();
    return (
      <label>
        {label}
        <input
          key={physics[name]}
          type="number"
          step="any"
          min={minValue as number}
          max={maxValue as number}
          defaultValue={physics[name]}
          placeholder={estimate && `${estimate[name]} (estimated)`}
          onKeyDown={({ key, currentTarget }) => key === "Enter" && currentTarget.blur()}
          onBlur={({ target }) => {
            const value = target.value ? target.valueAsNumber : undefined;
            if (target.checkValidity() && value !== physics[name]) choose({ [name]: value });
          }}
        />
        <span className="invalid">
          Not kept: give {minValue} to {maxValue}.
        </span>
      </label>
    );
  };
  return (
    <div className="fields">
      {numberField("mass", "Mass, kg")}
      {numberField("friction", "Friction")}
      <label>
        Motion
        <select
          value={Object.entries(MOTIONS).find(([, fixed]) => fixed === physics.fixed)?.[0]}
          onChange={({ target }) => choose({ fixed: MOTIONS[target.value as keyof typeof MOTIONS] })}
        >
          <option value="">
            {estimate ? `${estimate.fixed ? "Fixed" : "Free"} (estimated)` : "Estimated"}
          </option>
          <option value="free">Free</option>
          <option value="fixed">Fixed</option>
        </select>
      </label>
      <p className="quiet" role="status">
        {estimate
          ? `It ${estimate.reason}, and collides as ${countLabel(estimate.parts, "convex part")}.`
          : (problem ?? "Estimating…")}
      </p>
    </div>
  );
}

/** Made again when the object changes its shape or place. */
function useEstimate({ id, mesh, sceneFromObject }: SceneObject): { estimate?: Estimate; problem?: string } {
  const [answer, setAnswer] = useState({});
  // biome-ignore lint/correctness/useExhaustiveDependencies: the scene is read for the mesh and the pose
  useEffect(() => {
    const { shown } = useStudio.getState();
    if (!shown) return;
    const worker = connectExports();
    let isWanted = true;
    setAnswer({});
    void worker
      .call((api) => api.estimate(withoutModels(shown), id))
      .then(
        (estimate) => ({ estimate }),
        ({ message }: Error) => ({ problem: message }),
      )
      .then((answer) => isWanted && setAnswer(answer))
      .finally(() => worker.close());
    return () => {
      isWanted = false;
      worker.close();
    };
  }, [id, mesh, sceneFromObject]);
  return answer;
}
