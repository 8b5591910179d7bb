/** Starts a client in Foundry's order: scripts, init, i18nInit, documents, setup, UI, ready. */

import "./globals.js";
import { ChatLog } from "./chat.js";
import { applyResults } from "./database.js";
import { ActorDirectory } from "./directory.js";
import { fake } from "./fake.js";
import { Hooks } from "./hooks.js";
import { i18n } from "./i18n.js";
import { activateKeyboard, keybindings } from "./keyboard.js";
import { worldOptions } from "./options.js";
import { createGameTime, settings } from "./settings.js";
import { connectSocket, socket } from "./socket.js";
import { Collection } from "./utils.js";
import { createWorldCollection } from "./world.js";

const manifests = [worldOptions.system, ...worldOptions.modules];
const listPackageFiles = (key) =>
  manifests.flatMap((manifest) =>
    (manifest[key] ?? []).map((file) => ({ file, baseUrl: manifest.baseUrl })),
  );

/** A package's styles go in a layer above core's, unless its manifest names another. */
function loadStyles() {
  const rules = listPackageFiles("styles").map(({ file, baseUrl }) => {
    const { layer = baseUrl === worldOptions.system.baseUrl ? "system" : "modules", src = file } =
      file;
    return `@import "${baseUrl}${src}"${layer ? ` layer(${layer})` : ""};`;
  });
  const style = Object.assign(document.createElement("style"), { textContent: rules.join("") });
  return new Promise((resolve, reject) => {
    document.head.append(Object.assign(style, { onload: resolve, onerror: reject }));
    if (!rules.length) resolve();
  });
}

function createGame(userId, world) {
  const { generation } = worldOptions;
  const build = { 13: 351, 14: 366 }[generation];
  const version = `${generation}.${build}`;
  const game = {
    ...{ userId, version, i18n, keybindings, settings, socket },
    data: { users: world.User },
    ready: false,
    paused: false,
    clipboard: { copyPlainText: async (text) => void fake.copiedTexts.push(text) },
    release: { generation, build, version },
    system: worldOptions.system,
    world: { id: "world", title: "World" },
    modules: new Collection(
      worldOptions.modules.map((manifest) => [manifest.id, { ...manifest, active: true }]),
    ),
    collections: new Map([["Setting", createWorldCollection("Setting", world.Setting)]]),

    get combat() {
      return game.combats?.active ?? null;
    },
  };
  game.collections.get("Setting").initialize();
  return game;
}

function createDocuments(world, activeUserIds) {
  const collections = Object.entries(worldOptions.collectionNames).filter(
    ([documentName]) => documentName !== "Setting",
  );
  for (const [documentName, name] of collections) {
    game[name] = createWorldCollection(documentName, world[documentName]);
    game.collections.set(documentName, game[name]);
    game[name].initialize();
  }
  game.user = game.users.get(game.userId);
  for (const id of activeUserIds) game.users.get(id).active = true;
  for (const [, name] of collections) for (const document of game[name]) document.prepareData();
}

function handleUserActivity({ user: id, active }) {
  const user = game.users.get(id);
  if (user.active === active) return;
  user.active = active;
  Hooks.callAll("userConnected", user, active);
}

/** Resolve to the id of this client's socket connection. */
export async function startClient() {
  const userId = new URLSearchParams(location.search).get("user");
  document.body.classList.add(`theme-${worldOptions.theme}`, `system-${worldOptions.system.id}`);
  if (worldOptions.isTransparent) document.documentElement.style.opacity = 0;
  const stylesLoaded = loadStyles();
  // Until init, `game` is an empty object.
  globalThis.game = {};
  for (const { file, baseUrl } of listPackageFiles("esmodules")) await import(baseUrl + file);
  const { connectionId, world, activeUserIds, startDispatch } = await connectSocket(userId);
  globalThis.game = createGame(userId, world);
  Hooks.callAll("init");
  game.time = createGameTime();
  await i18n.setLanguage(JSON.parse(localStorage.getItem("core.language")) ?? "en");
  Hooks.callAll("i18nInit");
  activateKeyboard();
  createDocuments(world, activeUserIds);
  Hooks.callAll("setup");
  ui.chat = new ChatLog();
  ui.controls.render();
  ui.actors = new ActorDirectory();
  await Promise.all([stylesLoaded, ui.chat.render(), ui.actors.render(true)]);
  if (game.scenes.active) canvas.draw(game.scenes.active);
  startDispatch({
    activity: handleUserActivity,
    modified: ({ results, user }) => applyResults(results, user),
  });
  game.ready = true;
  Hooks.callAll("ready");
  return connectionId;
}

fake.getToken = (name) => game.scenes.map((scene) => scene.tokens.getName(name)).find(Boolean);
fake.getActor = (name) => fake.getToken(name)?.actor ?? game.actors.getName(name);
