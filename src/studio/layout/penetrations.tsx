import { range } from "d3-array";
import { type ReactNode, useMemo } from "react";
import { Color, MeshBasicNodeMaterial, OctahedronGeometry } from "three/webgpu";
import type { Penetration } from "../../inspection/layout/penetrations.ts";
import { objectLabel } from "../panels/format.ts";
import { Legend } from "../panels/legend.tsx";
import { Section } from "../panels/parts.tsx";
import { useStudio } from "../state/store.ts";
import { frameSelection, select, useView } from "../state/view.ts";
import { useDisposable } from "../viewport/use-disposable.ts";
import { Instances } from "./instances.tsx";
import { lengthLabel } from "./labels.ts";
import { useLayout } from "./layout-state.ts";

const DEEPEST_METRES = 0.05;
const DOT_METRES = 0.011;
const MAX_DOTS = 8192;
const [SHALLOW, DEEP] = [new Color("#ffb3c7"), new Color("#e6003c")];
const colourAt = (share: number): Color => SHALLOW.clone().lerp(DEEP, Math.min(share, 1));

export function PenetrationList(): ReactNode {
  const { value, error } = useLayout(({ penetrations }) => penetrations);
  const objects = useStudio(({ shown }) => shown?.objects);
  const selected = useView(({ selected }) => selected);
  const nameOf = (what: Penetration["into"]): string =>
    typeof what === "string"
      ? `${what === "wall" ? "a" : "the"} ${what}`
      : objectLabel(objects?.find(({ id }) => id === what) ?? { id: what, name: "" });
  const show = (id: number): void => {
    select(id);
    frameSelection();
  };
  return (
    <Section title="Penetrations" aside={value?.length || undefined}>
      {!value?.length && <p className="quiet">{error ?? (value ? "None deeper than 5 mm." : "Looking…")}</p>}
      <ul className="rows">
        {value?.map(({ id, into, depth }, i) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: an object may be in two walls
          <li key={i}>
            <button
              type="button"
              aria-pressed={selected === id || selected === into}
              onClick={() => show(id)}
            >
              <span className="name wraps">
                {nameOf(id)} in {nameOf(into)}
              </span>
              <span className="figure">{lengthLabel(depth)}</span>
            </button>
          </li>
        ))}
      </ul>
      {Boolean(value?.length) && (
        <Legend
          ramps={[
            {
              name: "Depth",
              ends: [0, lengthLabel(DEEPEST_METRES)],
              colourAt: (share) => colourAt(share).getStyle(),
            },
          ]}
        />
      )}
    </Section>
  );
}

/** They lie inside things, so they are drawn over everything. */
export function PenetrationDots(): ReactNode {
  const found = useLayout(({ penetrations }) => penetrations.value);
  const instances = useMemo(
    () =>
      (found ?? []).flatMap(({ points }) =>
        range(0, points.length, 4).map((i) => ({
          at: [...points.subarray(i, i + 3)],
          colour: colourAt(points[i + 3] / DEEPEST_METRES),
        })),
      ),
    [found],
  );
  const geometry = useDisposable(() => new OctahedronGeometry(DOT_METRES), []);
  const material = useDisposable(
    () => new MeshBasicNodeMaterial({ depthTest: false, transparent: true }),
    [],
  );
  return <Instances {...{ instances, geometry, material }} capacity={MAX_DOTS} renderOrder={10} />;
}
