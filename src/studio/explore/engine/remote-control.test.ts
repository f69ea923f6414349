import { expect, test } from "vitest";
import { RemoteControl } from "./remote-control.ts";

const AHEAD = { move: [0, 0, 1], yaw: 0, pitch: 0 };

test("a paused run waits, and each step lets one frame through", async () => {
  const control = new RemoteControl();
  expect(control.holds).toBe(false);
  control.setMode("paused");
  const waiting = control.nextWish();
  expect(await Promise.race([waiting, "held"])).toBe("held");
  control.step();
  control.step();
  expect([await waiting, await control.nextWish(), control.holds]).toEqual([undefined, undefined, true]);
});

test("a tap moves the agent once, a held key until it is let go, and only while steering", async () => {
  const control = new RemoteControl();
  control.steer(AHEAD);
  expect(await control.nextWish()).toBeUndefined();
  control.setMode("steering");
  control.steer(AHEAD);
  control.steer(undefined);
  expect([await control.nextWish(), control.holds]).toEqual([AHEAD, true]);
  control.steer(AHEAD);
  for (let i = 0; i < 3; i++) expect(await control.nextWish()).toBe(AHEAD);
  control.finish();
  expect([await control.nextWish(), await control.nextWish()]).toEqual(["finish", undefined]);
});
