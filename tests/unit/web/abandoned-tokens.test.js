import assert from "node:assert/strict";
import { test } from "node:test";
import { AbandonedTokens } from "../../../web/roll20/panel/abandoned-tokens.js";

const items = {};

globalThis.chrome = {
  storage: {
    local: {
      get: async (key) => ({ [key]: items[key] }),
      set: async (newItems) => Object.assign(items, newItems),
    },
  },
};

const createTab = () => new AbandonedTokens({ campaign: { id: "7" }, addChangeListener() {} });

test("an open tab lists the tables that another tab has replaced, until they are synced", async () => {
  const [firstTab, secondTab] = [createTab(), createTab()];
  await firstTab.addTable({ tokens: "first" });
  assert.deepEqual(await secondTab.listRecords(), ["first"]);
  await secondTab.addTable({ tokens: "second" });
  await secondTab.removeRecords(["first"]);
  assert.deepEqual(await createTab().listRecords(), ["second"]);
});
