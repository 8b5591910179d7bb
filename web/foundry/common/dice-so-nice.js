/**
 * @typedef {object} DiceSoNice The API of the optional Dice So Nice module.
 * @property {(roll: Roll, user: User, isPublic: boolean) => Promise<unknown>} showForRoll
 */

/** Return the API of Dice So Nice, or undefined if that module is not active. */
export const getDiceSoNice = () => /** @type {{ dice3d?: DiceSoNice }} */ (game).dice3d;
