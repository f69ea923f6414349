import { useFrame } from "@react-three/fiber";
import { type ReactNode, useEffect, useMemo, useRef } from "react";
import {
  BoxGeometry,
  Color,
  DataTexture,
  DoubleSide,
  LinearFilter,
  Matrix4,
  type Mesh,
  MeshBasicNodeMaterial,
  MeshStandardNodeMaterial,
  PlaneGeometry,
  SRGBColorSpace,
} from "three/webgpu";
import { cameraPosition, unproject } from "../../geometry/camera.ts";
import { type Vec3, vec3 } from "../../geometry/transform.ts";
import type { Survey } from "../../pipeline/scene.ts";
import type { Thumbnail } from "../../pipeline/thumbnails.ts";
import { type Coverage, UNSEEN } from "../../selection/coverage.ts";
import { voxelAt } from "../../volume/grid.ts";
import { Instances } from "../layout/instances.tsx";
import { VIEW_COLOURS } from "../palette.ts";
import { useView } from "../state/view.ts";
import { useContent } from "../viewport/content.ts";
import { frustum } from "../viewport/frustum.ts";
import { Lines } from "../viewport/lines.tsx";
import { useDisposable } from "../viewport/use-disposable.ts";
import { UNCOVERED_COLOUR } from "./coverage-look.ts";
import { useShownViews, useViewsMode } from "./shown-views.ts";

/** A frustum's depth, as a share of the way to the object. */
const DEPTH_SHARE = 0.16;
/** Seen from nearer than so many of its widths, a frustum's photo would hide the object. */
const NEAREST_WIDTHS = 6;
/** Of a cell, so that seams tell the voxels apart. */
const VOXEL_FILL = 0.9;

export function Layer(): ReactNode {
  const { survey } = useContent();
  const views = useShownViews();
  const voxels = useViewsMode(({ voxels }) => voxels);
  const lookingThrough = useView(({ lookingThrough }) => lookingThrough);
  if (!survey || !views) return null;
  const { id, coverage, chosen, count } = views;
  return (
    <>
      {voxels && <Voxels {...{ id, coverage, count }} />}
      {chosen.map((frame, rank) => (
        <group key={VIEW_COLOURS[rank]} visible={rank < count && !lookingThrough}>
          <ViewFrustum view={survey.views[frame]} grid={coverage.grid} colour={VIEW_COLOURS[rank]} />
        </group>
      ))}
    </>
  );
}

/** In place of the object's mesh: each voxel in the colour of the first of `count` views that covers it. */
function Voxels({
  id,
  coverage: { grid, voxels },
  count,
}: {
  id: number;
  coverage: Coverage;
  count: number;
}): ReactNode {
  useEffect(() => {
    useView.setState({ replaced: [id] });
    return () => useView.setState({ replaced: [] });
  }, [id]);
  const instances = useMemo(() => {
    const colours = VIEW_COLOURS.slice(0, count).map((colour) => new Color(colour));
    const uncovered = new Color(UNCOVERED_COLOUR);
    return [...voxels.keys()]
      .filter((i) => voxels[i] !== UNSEEN)
      .map((i) => ({ at: voxelAt(grid.size, i), colour: colours[voxels[i] - 1] ?? uncovered }));
  }, [grid, voxels, count]);
  const geometry = useDisposable(
    () => new BoxGeometry(VOXEL_FILL, VOXEL_FILL, VOXEL_FILL).translate(0.5, 0.5, 0.5),
    [],
  );
  const material = useDisposable(() => new MeshStandardNodeMaterial({ roughness: 0.9 }), []);
  const matrix = useMemo(() => new Matrix4().fromArray(grid.worldFromGrid), [grid]);
  return (
    <group matrix={matrix} matrixAutoUpdate={false}>
      <Instances {...{ instances, geometry, material }} capacity={instances.length} />
    </group>
  );
}

function ViewFrustum({
  view,
  grid,
  colour,
}: {
  view: Survey["views"][number];
  grid: Coverage["grid"];
  colour: string;
}): ReactNode {
  const { camera, thumbnail } = view;
  const { depth, outline, ray } = useMemo(() => {
    const [eye, centre] = [
      cameraPosition(camera),
      vec3.transformMat4(vec3.scale(grid.size, 0.5), grid.worldFromGrid),
    ];
    const depth = DEPTH_SHARE * vec3.distance(eye, centre);
    return { depth, outline: frustum(camera, depth), ray: [eye, centre] };
  }, [camera, grid]);
  const corners = useMemo(
    () => [0, camera.height].flatMap((v) => [0, camera.width].map((u) => unproject(camera, u, v, depth))),
    [camera, depth],
  );
  return (
    <>
      <Lines points={outline} colour={colour} width={2.2} />
      <Lines points={ray} colour={colour} width={1} />
      {thumbnail && <Photo image={thumbnail} corners={corners} />}
    </>
  );
}

/** `corners` are the picture's top two, then its bottom two. */
function Photo({ image, corners }: { image: Thumbnail; corners: Vec3[] }): ReactNode {
  const map = useDisposable(() => {
    const texture = new DataTexture(image.pixels, image.width, image.height);
    return Object.assign(texture, {
      colorSpace: SRGBColorSpace,
      magFilter: LinearFilter,
      minFilter: LinearFilter,
      needsUpdate: true,
    });
  }, [image]);
  const material = useDisposable(() => new MeshBasicNodeMaterial({ map, side: DoubleSide }), [map]);
  const geometry = useDisposable(() => {
    const plane = new PlaneGeometry();
    // A plane's first two corners have v = 1, which is a data texture's last row.
    plane.attributes.position.array.set([...corners.slice(2), ...corners.slice(0, 2)].flat());
    return plane;
  }, [corners]);
  const mesh = useRef<Mesh>(null);
  useFrame(({ camera }) => {
    const distance = vec3.distance(camera.position.toArray(), vec3.midpoint(corners[0], corners[3]));
    if (mesh.current)
      mesh.current.visible = distance > NEAREST_WIDTHS * vec3.distance(corners[0], corners[1]);
  });
  return <mesh ref={mesh} geometry={geometry} material={material} />;
}
