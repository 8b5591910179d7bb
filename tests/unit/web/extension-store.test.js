/** Two tabs write one table. Each test stalls one tab's write, so that the other must overlap it. */

import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { TableSnapshots } from "../../../web/roll20/panel/backup/table-snapshots.js";
import { ExtensionStore } from "../../../web/roll20/panel/extension-store.js";
import { StorageLock } from "../../../web/roll20/storage-lock.js";

const CAMPAIGN = { id: "7", name: "The Sunless Sea" };
const ONE_MINUTE_MS = 60_000;

let items, beforeWrite, firstTab, secondTab, revision;

globalThis.chrome = {
  storage: {
    local: {
      async get(keys) {
        const allKeys = [keys ?? Object.keys(items)].flat();
        return structuredClone(Object.fromEntries(allKeys.map((key) => [key, items[key]])));
      },
      async set(newItems) {
        await beforeWrite();
        Object.assign(items, structuredClone(newItems));
      },
      async remove(keys) {
        for (const key of keys) delete items[key];
      },
    },
  },
};

function createTab() {
  const lock = new StorageLock();
  const editor = {
    acquireStorageLock: () => lock.acquire(),
    releaseStorageLock: () => lock.release(),
  };
  const store = new ExtensionStore(editor, () => false);
  return { lock, store, snapshots: new TableSnapshots(store) };
}

const saveText = ({ store }, text) => store.save(CAMPAIGN, revision, { index: text });
const loadText = async () => (await createTab().store.load(CAMPAIGN.id, null)).documents.index;

/** Resolve once the first tab has checked the revision, and is about to write. */
async function startStalledSave() {
  const [stall, resumption] = [Promise.withResolvers(), Promise.withResolvers()];
  beforeWrite = () => {
    beforeWrite = () => {};
    stall.resolve();
    return resumption.promise;
  };
  const savePromise = saveText(firstTab, "first");
  await stall.promise;
  return () => {
    resumption.resolve();
    return savePromise;
  };
}

/** Resolve once `promise` has settled, or waits for the lock. */
async function waitUntilBlocked(promise) {
  let isSettled = false;
  Promise.allSettled([promise]).then(() => {
    isSettled = true;
  });
  while (!isSettled && !(await navigator.locks.query()).pending.length) await setImmediate();
}

beforeEach(async () => {
  [items, beforeWrite, revision] = [{}, () => {}, ""];
  [firstTab, secondTab] = [createTab(), createTab()];
  revision = await saveText(firstTab, "initial");
});

test("save that overlaps another tab's save reports a conflict", async () => {
  const finishSave = await startStalledSave();
  const secondSave = saveText(secondTab, "second");
  await waitUntilBlocked(secondSave);
  assert.notEqual(await finishSave(), null);
  assert.deepEqual([await secondSave, await loadText()], [null, "first"]);
});

test("replacement that overlaps another tab's save reports a conflict", async () => {
  const version = await secondTab.snapshots.readVersion(CAMPAIGN);
  const finishSave = await startStalledSave();
  const copy = { shards: {}, decisions: [], lineage: [], dismissedIds: [] };
  const replacement = secondTab.snapshots.replaceCampaign(CAMPAIGN, version.revision, copy);
  await waitUntilBlocked(replacement);
  await finishSave();
  assert.deepEqual([await replacement, await loadText()], [false, "first"]);
});

test("deletion that overlaps another tab's save leaves no item", async () => {
  const finishSave = await startStalledSave();
  const deletion = secondTab.store.deleteCampaign(CAMPAIGN.id);
  await waitUntilBlocked(deletion);
  await Promise.all([finishSave(), deletion]);
  assert.deepEqual(items, {});
});

test("save is rejected while another tab stays stalled", async ({ mock }) => {
  mock.timers.enable({ apis: ["setTimeout"] });
  const finishSave = await startStalledSave();
  const secondSave = saveText(secondTab, "second");
  await waitUntilBlocked(secondSave);
  mock.timers.tick(ONE_MINUTE_MS);
  await assert.rejects(secondSave, /roll20.tables.locked/);
  assert.equal(await loadText(), "initial");
  revision = await finishSave();
  await saveText(secondTab, "second");
  assert.equal(await loadText(), "second");
});

test("lock that a reloaded panel awaited is not kept", async () => {
  const finishSave = await startStalledSave();
  const acquisition = secondTab.lock.acquire();
  secondTab.lock.release();
  revision = await finishSave();
  assert.equal(await acquisition, false);
  assert.notEqual(await saveText(firstTab, "again"), null);
});
