/** Resolves ids, tokens and the selection to actors. A character's id is its actor's uuid. */

import ACTOR_TYPES from "../../protocol/actor-types.json" with { type: "json" };

const ACTOR_UUID_PATTERN = /^(?:Scene\.(\w+)\.Token\.(\w+)\.)?Actor\.(\w+)$/;

export const isDccWorld = () => game.system.id === "dcc";

/** Return the mechanic that this world gets. */
export const getSystemName = () => (isDccWorld() ? "dcc" : "risus");

/** @param {Actor} actor */
export const isCharacter = (actor) => !ACTOR_TYPES.non_character.includes(actor.type);

/** @param {Actor} actor */
export const getCharacterId = (actor) => /** @type {string} */ (actor.uuid);

/**
 * @param {string} characterId
 * @returns {Actor | null} Null unless `characterId` is the exact uuid of a character.
 */
export function findActor(characterId) {
  const [, sceneId = "", tokenId = "", actorId = ""] = ACTOR_UUID_PATTERN.exec(characterId) ?? [];
  const actor = sceneId
    ? game.scenes.get(sceneId)?.tokens.get(tokenId)?.actor
    : game.actors.get(actorId);
  return actor && getCharacterId(actor) === characterId && isCharacter(actor) ? actor : null;
}

/**
 * Return true if even the unlinked tokens of `actor` are that one character. This looks up the rule
 * of `py_rules/hosts/foundry_identity.py`, for the decisions that cannot wait for Python.
 * @param {Actor} actor A world actor.
 */
export function isUniqueActor(actor) {
  /** @type {{ types: string[], is_player_owned: boolean }} */
  const rule = ACTOR_TYPES.unique[getSystemName()];
  return rule.types.includes(actor.type) || (rule.is_player_owned && actor.hasPlayerOwner);
}

/**
 * Return the actor whose flag stores the state of `actor`: its base actor, or itself.
 * @param {Actor} actor
 * @returns {Actor}
 */
export function getStateActor(actor) {
  const baseActor = actor.token?.baseActor;
  return baseActor && isUniqueActor(baseActor) ? baseActor : actor;
}

/**
 * Return the uuid of the token's synthetic actor, without building that actor.
 * @param {TokenDocument} token
 */
export const getTokenActorId = (token) => `${token.uuid}.Actor.${token.actorId}`;

/** @param {Actor | null} actor */
export const listPlayerOwners = (actor) =>
  game.users.filter((user) => !user.isGM && Boolean(actor?.testUserPermission(user, "OWNER")));

/** @param {Actor} partyActor A DCC actor of type `Party`. */
export function getPartyMembers(partyActor) {
  return (partyActor.flags.dcc?.partyMembers ?? []).flatMap(({ id }) => game.actors.get(id) ?? []);
}

/** Return the character ids of the selected tokens or, for a player with none, of their character. */
export function getSelectedIds() {
  const tokens = canvas?.ready ? (canvas.tokens?.controlled ?? []) : [];
  const actors = tokens.flatMap(({ actor }) => actor ?? []);
  if (!actors.length && !game.user.isGM && game.user.character) actors.push(game.user.character);
  const stateActors = actors.flatMap((actor) =>
    isCharacter(actor) ? getStateActor(actor) : getPartyMembers(actor),
  );
  return [...new Set(stateActors.map(getCharacterId))];
}
