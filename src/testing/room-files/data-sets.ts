import { deflateSync, zlibSync } from "fflate";
import { mat4, quat, toRows, vec3 } from "../../geometry/transform.ts";
import { writeNpy } from "../../io/write-npy.ts";
import { type Files, inFolder, zipOf } from "../capture-files.ts";
import { boxesPly, f32, greyVideo, lz4Literals, packed, u32, u64 } from "./binary.ts";
import {
  BOXES,
  colorPng,
  depthPng,
  eachFrame,
  flat,
  lensRows,
  mapPng,
  metres,
  openCvLens,
  padded,
  padToFour,
  poseOf,
  splitPose,
  type TestRoom,
  table,
} from "./test-room.ts";
import { colmapText } from "./tools.ts";

export const HABITAT: Files = {
  "mesh_semantic.ply": boxesPly(BOXES, true),
  "info_semantic.json": JSON.stringify({ objects: BOXES.map(({ id, name }) => ({ id, class_name: name })) }),
};

const trajectory = ({ frames }: TestRoom): string => table(frames.map((frame) => flat(poseOf(frame))));
const SEGMENTS = JSON.stringify({ segIndices: BOXES.flatMap(({ id }) => Array(8).fill(10 * id)) });
const groups = (firstId: number): string =>
  JSON.stringify({
    segGroups: BOXES.map(({ id, name }) => ({
      objectId: id - 1 + firstId,
      label: name,
      segments: [10 * id],
    })),
  });

export function niceSlam(room: TestRoom): Files {
  const [fx, fy, cx, cy] = openCvLens(room.frames[0]);
  return {
    "cam_params.json": JSON.stringify({
      camera: { w: room.width, h: room.height, fx, fy, cx, cy, scale: 6553.5 },
    }),
    "room0/traj.txt": trajectory(room).repeat(2),
    ...inFolder("room_0/habitat", HABITAT),
    ...eachFrame(room, (frame, i) => ({
      [`room0/results/frame${padded(i)}.jpg`]: colorPng(frame),
      [`room0/results/depth${padded(i)}.png`]: depthPng(frame, 6553.5),
    })),
  };
}

export function vmap(room: TestRoom): Files {
  return {
    "K.txt": table(lensRows(room.frames[0])),
    "traj_w_c.txt": trajectory(room),
    ...eachFrame(room, (frame, i) => ({
      [`rgb/rgb_${i}.png`]: colorPng(frame),
      [`depth/depth_${i}.png`]: depthPng(frame),
      [`semantic_instance/semantic_instance_${i}.png`]: mapPng(
        frame,
        frame.ids.map((id) => id || 3),
      ),
      [`semantic_instance/vis_sem_instance_${i}.png`]: colorPng(frame),
      [`semantic_class/semantic_class_${i}.png`]: mapPng(
        frame,
        frame.ids.map((id) => (id ? 20 : 93)),
        8,
      ),
    })),
  };
}

export async function dpRecon(room: TestRoom): Promise<Files> {
  const scale = Float32Array.from(flat(mat4.uniformScale(mat4.translation([0.3, 0.1, 1]), 3)));
  const cameras = eachFrame(room, (frame, i) => {
    const projection = mat4.multiply(
      mat4.transpose(padToFour(lensRows(frame)).flat()),
      poseOf(frame, "inverse"),
    );
    return {
      [`world_mat_${i}.npy`]: writeNpy(Float32Array.from(flat(projection)), [4, 4]),
      [`scale_mat_${i}.npy`]: writeNpy(scale, [4, 4]),
    };
  });
  return {
    "scan1/cameras.npz": await zipOf(cameras),
    "scan1/instance_id.json": JSON.stringify({ "left crate": 1, "right crate": 2 }),
    "GTmesh/scan1/obj_1.ply": boxesPly([BOXES[0]]),
    "GTmesh/scan1/obj_2.ply": boxesPly([BOXES[1]]),
    ...eachFrame(room, (frame, i) => ({
      [`scan1/${padded(i)}_rgb.png`]: colorPng(frame),
      [`scan1/${padded(i)}_depth.npy`]: writeNpy(
        metres(frame).map((depth) => depth / 9),
        [room.height, room.width],
      ),
      [`scan1/instance_mask/${padded(i)}.png`]: mapPng(
        frame,
        frame.ids.map((id) => id || 255),
        8,
      ),
    })),
  };
}

export function scanNet(room: TestRoom): Files {
  return {
    "intrinsic/intrinsic_depth.txt": table(padToFour(lensRows(room.frames[0]))),
    "intrinsic/intrinsic_color.txt": table(padToFour(lensRows(room.frames[0], 2))),
    ...eachFrame(room, (frame, i) => ({
      [`color/${i * 5}.jpg`]: colorPng(frame, 2),
      [`depth/${i * 5}.png`]: depthPng(frame),
      [`pose/${i * 5}.txt`]: table(toRows(poseOf(frame))),
      [`instance-filt/${i * 5}.png`]: mapPng(
        frame,
        frame.ids.map((id) => id || 3),
        8,
      ),
      [`label-filt/${i * 5}.png`]: mapPng(
        frame,
        frame.ids.map((id) => (id ? 26 : 1)),
      ),
    })),
  };
}

export function scanNetStream({ width, height, frames }: TestRoom): Files {
  const cameras = [2, 1].map((scale) =>
    f32(...padToFour(lensRows(frames[0], scale)).flat(), ...mat4.identity()),
  );
  const header = packed(
    u32(4),
    u64(6),
    "Kinect",
    ...cameras,
    u32(2, 1, width * 2, height * 2, width, height),
    f32(1000),
  );
  const records = frames.map((frame) => {
    const [color, depth] = [colorPng(frame, 2), zlibSync(packed(Uint16Array.from(frame.millimetres)))];
    return packed(f32(...flat(poseOf(frame))), u64(0, 0, color.length, depth.length), color, depth);
  });
  return {
    "scene0000_00.sens": packed(header, u64(frames.length), ...records, u64(0)),
    "scene0000_00_vh_clean_2.ply": boxesPly(),
    "scene0000_00_vh_clean_2.0.010000.segs.json": SEGMENTS,
    "scene0000_00.aggregation.json": groups(0),
  };
}

/** The room must be 256 wide. With "lz4" it has COLMAP's poses, for every other frame of the video. */
export async function scanNetPlusPlus(room: TestRoom, depth: "lz4" | "deflate" | "stream"): Promise<Files> {
  const all =
    depth === "lz4" ? room.frames.flatMap((frame) => [frame, { ...room.frames[0], grey: 0 }]) : room.frames;
  const blocks = all.map((frame) =>
    depth === "lz4"
      ? lz4Literals(packed(Uint16Array.from(frame.millimetres)))
      : deflateSync(packed(metres(frame))),
  );
  const drift = mat4.translation([depth === "lz4" ? 0.1 : 0, 0, 0]);
  const poses = all.map((frame, i) => [
    `frame_${padded(i)}`,
    {
      intrinsic: lensRows(frame, 1920 / room.width),
      aligned_pose: toRows(mat4.multiply(drift, poseOf(frame))),
    },
  ]);
  return {
    "iphone/rgb.mkv": await greyVideo(
      all.map(({ grey }) => grey),
      room.width,
      room.height,
      "mkv",
    ),
    "iphone/depth.bin":
      depth === "stream"
        ? deflateSync(packed(...all.map(metres)))
        : packed(...blocks.flatMap((block) => [u32(block.length), block])),
    "iphone/pose_intrinsic_imu.json": JSON.stringify(Object.fromEntries(poses)),
    "iphone/nerfstudio/transforms.json": "in another frame, and never read",
    ...(depth === "lz4" &&
      inFolder(
        "iphone/colmap",
        colmapText(room, (i) => `frame_${padded(2 * i)}.jpg`),
      )),
    "scans/mesh_aligned_0.05.ply": boxesPly(),
    "scans/segments.json": SEGMENTS,
    "scans/segments_anno.json": groups(1),
  };
}

/** Both crates are model 1, and odd images list them the other way round. */
export function bop(room: TestRoom): Files {
  const rigid = (pose: number[], key: string): object => ({
    [`cam_R_${key}`]: toRows(pose)
      .slice(0, 3)
      .flatMap((row) => row.slice(0, 3)),
    [`cam_t_${key}`]: vec3.scale(vec3.getTranslation(pose), 1000),
  });
  const listed = (i: number): typeof BOXES => (i % 2 ? [BOXES[1], BOXES[0]] : BOXES.slice(0, 2));
  const byImage = (value: (i: number) => object): string =>
    JSON.stringify(Object.fromEntries(room.frames.map((_, i) => [1 + 4 * i, value(i)])));
  const inverse = (i: number): number[] => poseOf(room.frames[i], "inverse");
  return {
    "models/obj_000001.ply": boxesPly([{ ...BOXES[0], min: [0, 0, 0], max: [700, 600, 790] }]),
    "test/000048/scene_camera.json": byImage((i) => ({
      cam_K: lensRows(room.frames[i]).flat(),
      depth_scale: 0.1,
      ...rigid(inverse(i), "w2c"),
    })),
    "test/000048/scene_gt.json": byImage((i) =>
      listed(i).map(({ min }) => ({ obj_id: 1, ...rigid(mat4.translate(inverse(i), min), "m2c") })),
    ),
    ...eachFrame(room, (frame, i) => ({
      [`test/000048/rgb/${padded(1 + 4 * i)}.jpg`]: colorPng(frame),
      [`test/000048/depth/${padded(1 + 4 * i)}.png`]: depthPng(frame, 10000),
      ...Object.fromEntries(
        listed(i).map(({ id }, k) => [
          `test/000048/mask_visib/${padded(1 + 4 * i)}_${padded(k)}.png`,
          mapPng(
            frame,
            frame.ids.map((own) => (own === id ? 255 : 0)),
            8,
          ),
        ]),
      ),
    })),
  };
}

export function arkitScenes(room: TestRoom): Files {
  const name = (i: number, offset = 0): string => `40753679_${(6845.706 + i / 10 + offset).toFixed(3)}`;
  const lines = room.frames.map((frame, i) => {
    const { xyzw, xyz } = splitPose(poseOf(frame, "inverse"));
    const { angle, axis } = quat.toAxisAngle(xyzw);
    return [6845.70605696 + i / 10, ...vec3.scale(axis, angle), ...xyz];
  });
  return {
    "lowres_wide.traj": table(lines),
    ...eachFrame(room, (frame, i) => ({
      [`lowres_wide/${name(i)}.png`]: colorPng(frame),
      [`lowres_wide/${name(i, 0.017)}.png`]: colorPng({ ...frame, grey: 0 }),
      [`lowres_depth/${name(i)}.png`]: depthPng(frame),
      [`lowres_wide_intrinsics/${name(i, 0.001)}.pincam`]: table([
        [room.width, room.height, ...openCvLens(frame)],
      ]),
    })),
  };
}

export function tum(room: TestRoom): Files {
  const list = (offset: number, rest: (i: number) => (number | string)[]): string =>
    `# a comment\n${table(room.frames.map((_, i) => [1341841278 + i / 30 + offset, ...rest(i)]))}`;
  return {
    "K.txt": table(lensRows(room.frames[0])),
    "rgb.txt": list(0, (i) => [`rgb/${i}.png`]),
    "depth.txt": list(0.004, (i) => [`depth/${i}.png`]),
    "groundtruth.txt": list(0.006, (i) => {
      const { xyzw, xyz } = splitPose(poseOf(room.frames[i]));
      return [...xyz, ...xyzw];
    }),
    ...eachFrame(room, (frame, i) => ({
      [`rgb/${i}.png`]: colorPng(frame),
      [`depth/${i}.png`]: depthPng(frame, 5000),
    })),
  };
}

export function sevenScenes(room: TestRoom): Files {
  return {
    "camera-intrinsics.txt": table(lensRows(room.frames[0]), "\t"),
    ...eachFrame(room, (frame, i) => ({
      [`seq-01/frame-${padded(i)}.color.png`]: colorPng(frame),
      [`seq-01/frame-${padded(i)}.depth.png`]: depthPng(frame),
      [`seq-01/frame-${padded(i)}.pose.txt`]: table(toRows(poseOf(frame)), "\t"),
    })),
  };
}

function sortedImages(room: TestRoom): Files {
  return {
    "K.txt": table(lensRows(room.frames[0])),
    ...eachFrame(room, (frame, i) => ({
      [`images/${1 + i ** 4}.png`]: colorPng(frame),
      [`depth/${1 + i ** 4}.png`]: depthPng(frame),
    })),
  };
}

export function poseList(room: TestRoom): Files {
  return { ...sortedImages(room), "poses.txt": trajectory(room) };
}

export function redwood(room: TestRoom): Files {
  const log = room.frames.flatMap((frame, i) => [[i, i, i + 1], ...toRows(poseOf(frame))]);
  return { ...sortedImages(room), "trajectory.log": table(log) };
}
