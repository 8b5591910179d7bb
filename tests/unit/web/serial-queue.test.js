import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { SerialQueue } from "../../../web/shared/serial-queue.js";

test("task starts only after the previous task settles", async () => {
  const queue = new SerialQueue();
  const firstTask = Promise.withResolvers();
  let hasSecondTaskStarted = false;
  const results = Promise.all([
    queue.enqueue(() => firstTask.promise),
    queue.enqueue(() => {
      hasSecondTaskStarted = true;
      return "second";
    }),
  ]);
  await setImmediate();
  assert.equal(hasSecondTaskStarted, false);
  firstTask.resolve("first");
  assert.deepEqual(await results, ["first", "second"]);
});

test("failed task rejects only its own promise", async () => {
  const queue = new SerialQueue();
  const failure = queue.enqueue(() => Promise.reject(new Error("task failed")));
  const success = queue.enqueue(() => "result");
  await assert.rejects(failure, /task failed/);
  assert.equal(await success, "result");
});
