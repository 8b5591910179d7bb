/**
 * The fake editor's pages, tokens and selection, for either engine.
 *
 * Traps that it copies: a page has no `thegraphics` until it is loaded, and they then arrive late.
 * `set` changes a model without sharing or drawing it. A pasted token has a new id and the
 * original's markers. Jumpgate has no `window.d20`, and each engine's selection has its own method.
 */

const LATENCY_MS = 30;
const DEFAULT_MARKER_TAGS = ["skull", "tread", "broken-skull", "screaming"];

/**
 * @param game `tabletop.tokens` are the stored graphics. `tabletop.missing` names absent features.
 * @returns The fields to add to `Campaign` and `window`, and the tests' controls.
 */
export function createTabletop({ tabletop, players, engine }, writeCalls) {
  const { page_ids: pageIds, missing } = tabletop;
  const storedTokens = new Map(tabletop.tokens.map((token) => [token.id, token]));
  let selectedIds = [];
  let activePageId = pageIds[0];

  function createGraphic(token) {
    const graphic = { id: token.id, attributes: { ...token } };
    graphic.set = (values) => Object.assign(graphic.attributes, values);
    graphic.save = (values) => {
      if (Object.keys(values).join() !== "statusmarkers") writeCalls.push("save");
      Object.assign(token, graphic.set(values));
    };
    if (missing.includes("save")) delete graphic.save;
    return graphic;
  }

  function loadPage(page) {
    if (page.thegraphics) return;
    page.thegraphics = { models: [] };
    setTimeout(() => {
      const tokens = storedTokens.values().filter((token) => token.page_id === page.id);
      page.thegraphics.models = [...tokens.map(createGraphic)];
    }, LATENCY_MS);
  }

  const pages = pageIds.map((id) => {
    const page = { id, attributes: { id } };
    if (!missing.includes("fullyLoadPage")) page.fullyLoadPage = () => loadPage(page);
    return page;
  });
  const getActivePage = () => pages.find(({ id }) => id === activePageId);
  const findGraphic = (tokenId) =>
    getActivePage().thegraphics.models.find(({ id }) => id === tokenId);
  loadPage(getActivePage());

  const legacyEngine = {
    selected: () => selectedIds.map((id) => ({ type: "image", model: findGraphic(id) })),
    tabletopSelected() {
      throw new TypeError("The legacy engine has no Jumpgate tabletop.");
    },
  };
  const jumpgateEngine = {
    selected: () => [],
    tabletopSelected: () => selectedIds.map((id) => ({ id, model: findGraphic(id) })),
  };
  const globals =
    engine === "legacy"
      ? { d20: { engine: legacyEngine } }
      : { currentPlayer: { id: players[0].id, d20: { engine: jumpgateEngine } } };

  const attributes = {
    playerpageid: pageIds[0],
    playerspecificpages: false,
    token_markers: JSON.stringify(DEFAULT_MARKER_TAGS.map((tag) => ({ name: tag, tag }))),
  };
  const campaign = { pages: { models: pages }, activePage: getActivePage, attributes };
  for (const name of missing) {
    for (const owner of [campaign, attributes]) delete owner[name];
  }

  const controls = {
    listTokens: () => [...storedTokens.values()],
    isLoaded: (tokenId) => Boolean(findGraphic(tokenId)),
    selectTokens(tokenIds) {
      selectedIds = tokenIds;
    },
    editToken(tokenId, values) {
      Object.assign(storedTokens.get(tokenId), findGraphic(tokenId).set(values));
    },
    pasteToken(originalId, id) {
      const token = { ...storedTokens.get(originalId), id, page_id: activePageId };
      storedTokens.set(id, token);
      getActivePage().thegraphics.models.push(createGraphic(token));
    },
    deleteToken(tokenId) {
      const { thegraphics } = getActivePage();
      storedTokens.delete(tokenId);
      thegraphics.models = thegraphics.models.filter(({ id }) => id !== tokenId);
    },
    openPage(pageId) {
      [activePageId, selectedIds] = [pageId, []];
      loadPage(getActivePage());
    },
  };
  return { campaign, globals: missing.includes("d20") ? {} : globals, controls };
}
