import { type ReactNode, useMemo } from "react";
import { boundsOf, boxSize } from "../../geometry/box.ts";
import type { ObjectMesh } from "../../pipeline/scene.ts";
import { ObjectActions } from "../editing/object-actions.tsx";
import { PhysicsFields } from "../export/physics-fields.tsx";
import { FusionSummary } from "../packs/fusion-summary.tsx";
import { PALETTE } from "../palette.ts";
import { selectContent, selectModels, useStudio } from "../state/store.ts";
import { useView } from "../state/view.ts";
import { objectLabel } from "./format.ts";
import { Fact, Section } from "./parts.tsx";

export function ObjectDetails(): ReactNode {
  const selected = useView(({ selected }) => selected);
  const views = useStudio((studio) => selectContent(studio).survey?.views);
  const object = useStudio((studio) => selectContent(studio).objects.find(({ id }) => id === selected));
  const editable = useStudio(({ run, shown }) =>
    run ? undefined : shown?.objects.find(({ id }) => id === selected),
  );
  if (!object || !views) return null;
  const { anchor, helpers, mesh, sceneFromObject } = object;
  return (
    <Section title="Selection" aside={objectLabel(object)}>
      {editable && <ObjectActions object={editable} />}
      <dl>
        {mesh && sceneFromObject && <MeshFacts mesh={mesh} scale={sceneFromObject.scale} />}
        <Fact name="Anchor" swatch={PALETTE.anchor}>
          {views[anchor].name}
        </Fact>
        <Fact name="Helpers" swatch={PALETTE.helper}>
          {helpers.length === 0 ? "None" : helpers.map((view) => <div key={view}>{views[view].name}</div>)}
        </Fact>
      </dl>
      {editable && <PhysicsFields object={editable} />}
      {object.fusion && <FusionSummary fusion={object.fusion} names={views} />}
    </Section>
  );
}

function MeshFacts({ mesh, scale }: { mesh: ObjectMesh; scale: number }): ReactNode {
  const isOwn = useStudio((studio) => Boolean(selectModels(studio)));
  const { size, measured } = useMemo(
    () => ({
      size: boxSize(boundsOf(mesh.positions)),
      measured: mesh.measured.reduce((sum, flag) => sum + flag, 0) / mesh.measured.length,
    }),
    [mesh],
  );
  return (
    <>
      <Fact name="Size">{size.map((side) => (side * scale).toFixed(2)).join(" × ")} m</Fact>
      <Fact name="Triangles">{(mesh.indices.length / 3).toLocaleString("en")}</Fact>
      {!isOwn && <Fact name="Measured">{Math.round(measured * 100)}% of vertices</Fact>}
    </>
  );
}
