import assert from "node:assert/strict";
import { test } from "node:test";
import { parseCommandLine } from "../../../web/roll20/command-lines.js";

test("command that starts with a Chinese IME's slash is intercepted", () => {
  for (const slash of "/／、") {
    assert.equal(parseCommandLine(`${slash}morale 李雷 secret`), "/morale 李雷 secret");
  }
  assert.equal(parseCommandLine("、李雷"), undefined);
});
