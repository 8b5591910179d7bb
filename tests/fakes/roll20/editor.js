/**
 * A fake of Roll20's editor, based on how public extensions and Roll20's wiki describe it.
 * The global `fakeRoll20` records chat messages, sheet loads and write calls for the tests.
 */

import { startChat } from "./chat.js";
import { createHandouts } from "./handouts.js";
import { createTabletop } from "./tabletop.js";

const LATENCY_MS = 30;
const WRITE_METHODS = ["set", "save", "create", "destroy", "updateBlobs"];

const game = await (await fetch("/game.json")).json();
const fakeRoll20 = { messages: [], loadedSheetNames: [], writeCalls: [] };

function runAfterLatency(task) {
  return new Promise((resolve) => setTimeout(() => resolve(task()), LATENCY_MS));
}

function addWriteSpies(target) {
  for (const method of WRITE_METHODS) {
    target[method] = () => fakeRoll20.writeCalls.push(method);
  }
  return target;
}

const createModel = (attributes) => addWriteSpies({ id: attributes.id, attributes });
const createCollection = () => addWriteSpies({ models: [] });

function createCharacterModel({ sheet, bio, ...attributes }) {
  const model = { ...createModel(attributes), attribs: createCollection(), _blobcache: {} };
  model._getLatestBlob = (blobName, callback) =>
    runAfterLatency(() => {
      if (blobName === "bio") model._blobcache.bio = escape(bio);
      callback(model._blobcache[blobName]);
    });
  return model;
}

/** `attribs` stays empty until an instance is constructed for it, then fills after the latency. */
class BackboneFirebase {
  constructor(attribs) {
    const { id } = characterModels.find((model) => model.attribs === attribs);
    const { name, sheet } = game.characters.find((character) => character.id === id);
    fakeRoll20.loadedSheetNames.push(name);
    const loadPromise = runAfterLatency(() => {
      for (const [name, current] of Object.entries(sheet)) {
        attribs.models.push(createModel({ id: `-${name}`, name, current, max: "" }));
      }
    });
    this.reference = { once: () => loadPromise };
  }
}

const characterModels = game.characters.map(createCharacterModel);
const tabletop = createTabletop(game, fakeRoll20.writeCalls);
fakeRoll20.tabletop = tabletop.controls;
const globals = {
  ...tabletop.globals,
  fakeRoll20,
  BackboneFirebase,
  campaign_id: game.id,
  is_gm: game.is_gm,
  d20_player_id: game.players[0].id,
  Campaign: { ...tabletop.campaign, characters: createCollection(), players: createCollection() },
};

document.title = `${game.name} | Roll20`;
const connectChat = startChat(game, fakeRoll20);
for (const name of game.missing_globals) delete globals[name];
const { Campaign, ...initialGlobals } = globals;
if (Campaign) Campaign.handouts = createHandouts(game, fakeRoll20);
Object.assign(window, initialGlobals);
await runAfterLatency(() => Object.assign(window, { Campaign }));
await runAfterLatency(() => {
  Campaign?.characters.models.push(...characterModels);
  Campaign?.players.models.push(...game.players.map(createModel));
  connectChat();
});
