// Exports rooms, and lets MuJoCo run each for two seconds: node scripts/run.js bench/simulate.ts [PROJECT | SEED]...
// A seed stands for a crowded procedural room.
import { openProjectPath } from "../src/cli/open-project-path.ts";
import type { Scene } from "../src/pipeline/scene.ts";
import { exported, sceneOf } from "../src/testing/exported.ts";
import { MujocoWorld } from "../src/testing/mujoco.ts";
import { crowdedRoom } from "./crowded-room.ts";

const SECONDS = 2;
const STILL_METRES = 0.01;

async function timed<T>(work: () => T): Promise<[Awaited<T>, number]> {
  const start = process.cpuUsage();
  const result = await work();
  const { user, system } = process.cpuUsage(start);
  return [result, (user + system) / 1e6];
}

function proceduralScene(seed: number): Scene {
  const { objects, shell } = crowdedRoom(seed);
  // Its walls are a box, and a measured shell faces into the room.
  return sceneOf(objects, { ...shell[0], indices: shell[0].indices.toReversed() });
}

const rows = [];
for (const room of process.argv.length > 2 ? process.argv.slice(2) : ["1", "2", "3"]) {
  const scene = /^\d+$/.test(room) ? proceduralScene(Number(room)) : await openProjectPath(room);
  const onNote = (note: string): void => console.log(`${room}: ${note}`);
  const [files, seconds] = await timed(() => exported(scene, { formats: ["mjcf", "urdf"], onNote }));
  const bodies: { body: string; fixed: boolean }[] = JSON.parse(
    new TextDecoder().decode(files["scene-mjcf/bodies.json"]),
  );
  for (const main of ["scene-mjcf/scene.xml", "scene-urdf/scene.urdf"]) {
    const world = new MujocoWorld(files, main);
    const [moves, running] = await timed(() =>
      world.run(
        SECONDS,
        bodies.map(({ body }) => body),
      ),
    );
    world[Symbol.dispose]();
    rows.push({
      room,
      main,
      objects: bodies.length,
      fixed: bodies.filter(({ fixed }) => fixed).length,
      still: moves.filter((move) => move < STILL_METRES).length,
      "farthest, mm": Number((1000 * Math.max(...moves)).toFixed(1)),
      "export, CPU s": Number(seconds.toFixed(1)),
      "× real time": Number((SECONDS / running).toFixed(1)),
    });
  }
}
console.table(rows);
