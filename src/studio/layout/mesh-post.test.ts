import { expect, test } from "vitest";
import { MeshReceiver, MeshSender } from "./mesh-post.ts";

test("a mesh is sent once, and again to a worker that has lost it", async () => {
  const objects = [1, 2].map((id) => ({ id, mesh: { name: id } }));
  const sender = new MeshSender((mesh) => mesh);
  let receiver = new MeshReceiver();
  const sent = [];
  const send = (some) =>
    sender.send(some, async (posted) => {
      sent.push(posted.filter(({ mesh }) => mesh).length);
      return receiver.receive(structuredClone(posted));
    });
  await send(objects.slice(1));
  expect(await send(objects)).toMatchObject(objects);
  receiver = new MeshReceiver();
  expect(await send(objects)).toMatchObject(objects);
  expect(sent).toEqual([1, 1, 0, 2]);
});
