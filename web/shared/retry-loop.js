/** @import { Answers, DiceRequestView, MissingInput, SuppliedDice } from "../protocol/rpc.js" */
/** @import { Question } from "../protocol/views.js" */

/**
 * The part of a `run_command` request that grows with each attempt.
 * @typedef {object} CommandInput
 * @property {number[] | SuppliedDice} [dice]
 * @property {Record<string, Answers>} [answers]
 */

/**
 * Send a command until its response lists no missing dice or answers. Python stores nothing
 * between attempts, so each attempt carries all input collected so far.
 *
 * @template {object} Result
 * @param {object} options
 * @param {CommandInput["dice"]} [options.dice] The first attempt's dice: `{}` to roll every die
 *   with `rollDice`, an array of scripted faces, or undefined to let Python roll.
 * @param {(input: CommandInput) => Promise<Result | MissingInput>} options.send Makes one attempt.
 * @param {(requests: DiceRequestView[]) => Promise<SuppliedDice | null>} options.rollDice
 *   Resolves to the faces for `requests`, or to null if the user cancels.
 * @param {(questions: Question[]) => Promise<Record<string, Answers> | null>} options.askQuestions
 *   Resolves to the answers by character id, or to null if the user cancels.
 * @returns {Promise<Result | false>} False if the user canceled.
 */
export async function sendUntilComplete({ dice, send, rollDice, askQuestions }) {
  /** @type {CommandInput["answers"]} */
  let answers;
  while (true) {
    const response = await send({ dice, answers });
    if ("dice_requests" in response) {
      const newDice = await rollDice(response.dice_requests);
      if (!newDice) return false;
      dice = { .../** @type {SuppliedDice} */ (dice), ...newDice };
    } else if ("questions" in response) {
      const newAnswers = await askQuestions(response.questions);
      if (!newAnswers) return false;
      answers = { ...answers, ...newAnswers };
    } else {
      return response;
    }
  }
}
