import assert from "node:assert/strict";
import { mock, test } from "node:test";
import { sendUntilComplete } from "../../../web/shared/retry-loop.js";

const ROLL = { faces: 20, results: [7] };
const RESULT = { id: 1 };

const createFakeSend = (...responses) => mock.fn(async () => responses.shift());
const rollDice = async ([{ key }]) => ({ [key]: ROLL });
const askQuestions = async ([{ who }]) => ({ [who]: { total: 10 } });
const cancel = async () => null;

test("last attempt carries all dice and answers collected so far", async () => {
  const send = createFakeSend(
    { questions: [{ who: "ada" }] },
    { dice_requests: [{ key: "check" }] },
    { questions: [{ who: "bo" }] },
    { dice_requests: [{ key: "madness" }] },
    RESULT,
  );
  assert.equal(await sendUntilComplete({ dice: {}, send, rollDice, askQuestions }), RESULT);
  assert.deepEqual(send.mock.calls.at(-1).arguments[0], {
    dice: { check: ROLL, madness: ROLL },
    answers: { ada: { total: 10 }, bo: { total: 10 } },
  });
});

test("scripted dice are sent again after a question", async () => {
  const send = createFakeSend({ questions: [{ who: "ada" }] }, RESULT);
  await sendUntilComplete({ dice: [3, 4], send, rollDice, askQuestions });
  const sentDice = send.mock.calls.map((call) => call.arguments[0].dice);
  assert.deepEqual(sentDice, [
    [3, 4],
    [3, 4],
  ]);
});

for (const missingInput of ["dice_requests", "questions"]) {
  test(`canceling ${missingInput} resolves to false without another attempt`, async () => {
    const send = createFakeSend({ [missingInput]: [] }, RESULT);
    assert.equal(await sendUntilComplete({ send, rollDice: cancel, askQuestions: cancel }), false);
    assert.equal(send.mock.callCount(), 1);
  });
}
