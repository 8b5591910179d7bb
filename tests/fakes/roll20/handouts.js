/**
 * A fake of Roll20's handouts. Extensions use the same calls on the legacy engine and on Jumpgate.
 *
 * - The attributes hold timestamps, and the texts are separate blobs.
 * - A cached blob is returned even after the server's has changed.
 * - An absent blob never calls back.
 * - No write reports a failure.
 *
 * With `game.has_handout_server`, the test holds the server's state, and a client learns of other
 * clients' changes at `fakeRoll20.receiveHandouts()`. Otherwise the state lasts until a reload.
 */

function createServerClient(game) {
  if (game.has_handout_server) {
    return async (request) => {
      const response = await fetch("/handouts", { method: "POST", body: JSON.stringify(request) });
      return (await response.json())[0];
    };
  }
  const blobsById = {};
  return async ({ action, id, blobs, name }) => {
    if (action === "write") blobsById[id] = { ...blobsById[id], ...blobs };
    return action === "list" ? {} : (blobsById[id]?.[name] ?? null);
  };
}

export function createHandouts(game, fakeRoll20) {
  const sendUnordered = createServerClient(game);
  let lastResponse = Promise.resolve();
  let uploadPause = null;
  /** As on a slow connection, nothing that follows the next `save` arrives until `resumeRequests`. */
  fakeRoll20.pauseAfterNextSave = () => {
    uploadPause = Promise.withResolvers();
  };
  fakeRoll20.resumeRequests = () => uploadPause.resolve();
  /** Firebase applies one client's requests in order. */
  function sendRequest(request) {
    const response = lastResponse.then(() => sendUnordered(request));
    lastResponse = Promise.all([response, request.action === "save" && uploadPause?.promise]);
    return response;
  }

  function createModel(id, attributes) {
    const model = {
      id,
      attributes,
      _blobcache: {},
      save(changes) {
        Object.assign(model.attributes, changes);
        sendRequest({ action: "save", id, attributes: changes });
      },
      destroy() {
        handouts.models = handouts.models.filter((other) => other !== model);
        sendRequest({ action: "destroy", id });
      },
      updateBlobs(blobs) {
        Object.assign(model._blobcache, blobs);
        sendRequest({ action: "write", id, blobs });
      },
      async _getLatestBlob(name, callback) {
        const blob = model._blobcache[name] ?? (await sendRequest({ action: "read", id, name }));
        if (blob === null) return;
        model._blobcache[name] = blob;
        callback(blob);
      },
    };
    for (const method of game.missing_handout_methods ?? []) delete model[method];
    return model;
  }

  fakeRoll20.receiveHandouts = async () => {
    const attributesById = await sendRequest({ action: "list" });
    handouts.models = Object.entries(attributesById).map(([id, attributes]) => {
      const model = handouts.models.find((other) => other.id === id);
      return model ? Object.assign(model, { attributes }) : createModel(id, attributes);
    });
  };

  const handouts = {
    models: [],
    backboneFirebase: { reference: { once: () => loadPromise } },
    create(attributes, { success }) {
      const model = createModel(`-H${crypto.randomUUID()}`, { ...attributes });
      handouts.models.push(model);
      sendRequest({ action: "create", id: model.id, attributes }).then(() => success(model));
    },
  };
  const loadPromise = fakeRoll20.receiveHandouts();
  return game.missing_globals.includes("Campaign.handouts") ? undefined : handouts;
}
