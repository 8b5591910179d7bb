import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { live } from "lit-html/directives/live.js";
import { repeat } from "lit-html/directives/repeat.js";
import { buildCommand, formatMentions } from "../shared/command-builder.js";
import { formatFacts, formatMessage, translate, translatePlural } from "../shared/i18n.js";
import { normalizeSearchText } from "../shared/search.js";
import { renderButtons } from "./buttons.js";
import { defineComponent } from "./component.js";
import { stopPropagation } from "./events.js";
import { renderDiceChain } from "./gauges.js";
import { renderPanel } from "./panel.js";
import { renderPlayerCopy } from "./player-copy.js";
import { findSharedState, groupPanelsBySection, omitSharedState } from "./roster-sections.js";

/** @import { Board, Panel, SharedCondition, System } from "../protocol/views.js" */
/** @import { Host } from "./host.js" */
/** @import { SharedState } from "./roster-sections.js" */

/**
 * @typedef {object} RosterProps
 * @property {Pick<Board, "panels" | "together">} board
 * @property {ReadonlySet<string>} selection The selected characters' ids.
 * @property {(selection: Set<string>) => void} onSelect Must store `selection` and render again.
 * @property {(id: string) => void} onOpenCharacter Called when a character's name is clicked.
 * @property {(panel: Panel) => string | undefined} [findHostPlayer] Returns the name of the
 *   tabletop's user who owns the character. `Panel.player` takes precedence.
 * @property {(selectedPanels: Panel[]) => unknown} [renderExtraActions] Renders the host's own
 *   buttons for the selection.
 */

/**
 * Returns the latest props. A memoized tile keeps its listeners, so they cannot capture props.
 * @typedef {() => RosterProps} PropsGetter
 */

/** Pagination keeps the render time independent of the number of characters. */
const PAGE_SIZE = 48;
/** The search box appears when more characters than this are listed. */
const SEARCH_THRESHOLD = 24;

/**
 * Render a checkbox that selects or deselects all of `panels`.
 * @param {Panel[]} panels
 * @param {string} name The character's name or the section's title.
 * @param {PropsGetter} getProps
 */
function renderSelectionCheckbox(panels, name, getProps) {
  const selectedCount = panels.filter(({ id }) => getProps().selection.has(id)).length;
  const handleChange = (/** @type {Event} */ event) => {
    stopPropagation(event);
    const { checked } = /** @type {HTMLInputElement} */ (event.target);
    const selection = new Set(getProps().selection);
    for (const { id } of panels) {
      if (checked) selection.add(id);
      else selection.delete(id);
    }
    getProps().onSelect(selection);
  };
  return html`<label class="un-checkbox"><input type="checkbox" @change=${handleChange}
    aria-label=${translate("ui.roster.select", { name })}
    .checked=${live(selectedCount === panels.length)}
    .indeterminate=${live(selectedCount > 0 && selectedCount < panels.length)}></label>`;
}

/**
 * @param {Panel} panel
 * @param {SharedState} sharedState
 * @param {Host} host
 * @param {PropsGetter} getProps
 */
function renderTile(panel, sharedState, host, getProps) {
  const isSelected = getProps().selection.has(panel.id);
  const sharedKeys = [Boolean(sharedState.dice), ...sharedState.conditions.keys()].join("\n");
  // Only conditions depend on the clock.
  return guard([panel, isSelected, sharedKeys, panel.conditions.length && host.clock], () => {
    const checkbox = renderSelectionCheckbox([panel], panel.name, getProps);
    const heading = html`${checkbox}<button type="button" class="un-name"
      @click=${() => getProps().onOpenCharacter(panel.id)}>${panel.name}</button>`;
    return html`<li class="un-tile" ?data-selected=${isSelected}>
      ${renderPanel(omitSharedState(panel, sharedState), host, { heading, buttonVisibility: "primary" })}</li>`;
  });
}

/**
 * @param {Panel[]} panels
 * @param {SharedState} sharedState
 * @param {Host} host
 * @param {PropsGetter} getProps
 */
function renderTiles(panels, sharedState, host, getProps) {
  return html`<ul class="un-tiles">${repeat(
    panels,
    (panel) => panel.id,
    (panel) => renderTile(panel, sharedState, host, getProps),
  )}</ul>`;
}

/**
 * Render what all of a section's `panels` share, with buttons that act on all of them.
 * @param {SharedState} sharedState
 * @param {string} title The section's title.
 * @param {Panel[]} panels
 * @param {Host} host
 */
function renderSharedState({ conditions, dice }, title, panels, host) {
  if (!conditions.size && !dice) return nothing;
  const targets = formatMentions(panels.map(({ id }) => id));
  const renderCondition = (/** @type {SharedCondition} */ { kind, label, facts, buttons }) => {
    const targetedButtons = buttons.map((button) =>
      button.untargeted ? button : { ...button, command: buildCommand(button.command, targets) },
    );
    return html`<li class="un-condition" data-kind=${kind}><b>${formatMessage(label)}</b>
      ${facts.length ? html`<span class="un-effect">${formatFacts(facts)}</span>` : nothing}
      ${renderButtons(targetedButtons, host, { ownerLabel: title })}</li>`;
  };
  const items = repeat(conditions.values(), ({ key }) => key, renderCondition);
  return html`<div class="un-shared">
    <p class="un-facts">${translate("ui.roster.everyone")}</p>
    ${dice ? renderDiceChain(dice, host.chain) : nothing}
    ${conditions.size ? html`<ul class="un-conditions">${items}</ul>` : nothing}
  </div>`;
}

/**
 * Render the buttons that apply to all selected characters.
 * @param {RosterProps} props
 * @param {Host} host
 */
function renderSelectionActions({ board, selection, onSelect, renderExtraActions }, host) {
  const selectedPanels = board.panels.filter(({ id }) => selection.has(id));
  if (!selectedPanels.length) return nothing;
  const panelsBySystem = Map.groupBy(selectedPanels, ({ system }) => system);
  const renderSystemButtons = (/** @type {[System, Panel[]]} */ [system, panels]) =>
    renderButtons(board.together[system], host, {
      targets: formatMentions(panels.map(({ id }) => id)),
      visibility: "collapsed",
    });
  return html`<div class="un-selection-bar" role="group" aria-label=${translate("ui.roster.together")}>
    <b>${translatePlural("ui.roster.chosen", selectedPanels.length)}</b>
    <button type="button" class="un-link" @click=${() => onSelect(new Set())}>
      ${translate("ui.roster.clear")}</button>
    ${repeat(panelsBySystem, ([system]) => system, renderSystemButtons)}
    ${renderExtraActions?.(selectedPanels)}
  </div>`;
}

/** Every character's panel, with search, pagination, selection and actions on the selection. */
export const renderRoster = defineComponent((rerender) => {
  let searchText = "";
  let pageIndex = 0;
  let isGraveyardOpen = false;
  /** @type {RosterProps} */
  let latestProps;
  const getProps = () => latestProps;

  /** @param {Event} event */
  function handleSearchInput(event) {
    searchText = /** @type {HTMLInputElement} */ (event.target).value;
    pageIndex = 0;
    isGraveyardOpen = Boolean(searchText);
    rerender();
  }

  /**
   * @param {string} labelKey
   * @param {number} targetIndex
   * @param {number} matchCount
   */
  function renderPageButton(labelKey, targetIndex, matchCount) {
    const isEnabled = targetIndex >= 0 && targetIndex * PAGE_SIZE < matchCount;
    const handleClick = () => {
      if (isEnabled) pageIndex = targetIndex;
      rerender();
    };
    return html`<button type="button" class="un-button" aria-disabled=${!isEnabled}
      @click=${handleClick}>${translate(labelKey)}</button>`;
  }

  /** @param {number} matchCount */
  function renderPagination(matchCount) {
    if (matchCount <= PAGE_SIZE) return nothing;
    const range = {
      first: pageIndex * PAGE_SIZE + 1,
      last: Math.min(matchCount, (pageIndex + 1) * PAGE_SIZE),
      count: matchCount,
    };
    return html`<div class="un-buttons">
      ${renderPageButton("ui.roster.previous", pageIndex - 1, matchCount)}
      <span class="un-facts">${translate("ui.roster.range", range)}</span>
      ${renderPageButton("ui.roster.next", pageIndex + 1, matchCount)}</div>`;
  }

  /**
   * @param {number} matchCount
   * @param {number} listedCount The matches that are not in a closed graveyard.
   */
  function renderSearchBar(matchCount, listedCount) {
    if (listedCount <= SEARCH_THRESHOLD && !searchText) return nothing;
    const label = translate("ui.roster.search");
    return html`<div class="un-search-bar">
      <input type="search" aria-label=${label} placeholder=${label}
        @input=${handleSearchInput} @change=${stopPropagation}>
      ${
        matchCount
          ? renderPagination(listedCount)
          : html`<p class="un-facts">${translate("ui.roster.nobody")}</p>`
      }
    </div>`;
  }

  function toggleGraveyard() {
    isGraveyardOpen = !isGraveyardOpen;
    rerender();
  }

  /**
   * @param {Panel[]} panels The dead.
   * @param {Panel[]} visiblePanels Those of `panels` that are on the current page.
   * @param {Host} host
   */
  function renderGraveyard(panels, visiblePanels, host) {
    if (!panels.length) return nothing;
    const title = translate("ui.roster.graveyard");
    const tiles = renderTiles(visiblePanels, findSharedState([]), host, getProps);
    return html`<div class="un-section un-graveyard">
      <div class="un-section-head">${renderSelectionCheckbox(panels, title, getProps)}
        <h3><button type="button" aria-expanded=${isGraveyardOpen}
          @click=${toggleGraveyard}>${title}</button></h3><span>${panels.length}</span></div>
      ${visiblePanels.length ? tiles : nothing}
    </div>`;
  }

  return (/** @type {RosterProps} */ props, /** @type {Host} */ host) => {
    latestProps = props;
    const getPlayer = (/** @type {Panel} */ panel) =>
      panel.player || (props.findHostPlayer?.(panel) ?? "");
    const query = normalizeSearchText(searchText);
    const matches = props.board.panels.filter(
      (panel) =>
        !query ||
        normalizeSearchText(`${panel.name} ${panel.group} ${getPlayer(panel)}`).includes(query),
    );
    const { living = [], dead = [] } = Object.groupBy(matches, (panel) =>
      panel.dead ? "dead" : "living",
    );
    const sections = groupPanelsBySection(living, getPlayer);
    const listedPanels = sections
      .flatMap(([, panels]) => panels)
      .concat(isGraveyardOpen ? dead : []);
    pageIndex = Math.max(0, Math.min(pageIndex, Math.ceil(listedPanels.length / PAGE_SIZE) - 1));
    const startIndex = pageIndex * PAGE_SIZE;
    const pagePanels = new Set(listedPanels.slice(startIndex, startIndex + PAGE_SIZE));
    const isOnPage = (/** @type {Panel} */ panel) => pagePanels.has(panel);
    const renderSection = (/** @type {[string, Panel[]]} */ [title, panels]) => {
      const sharedState = findSharedState(panels);
      const isPlayerSection = panels.some((panel) => getPlayer(panel) === title);
      return html`<div class="un-section">
        <div class="un-section-head">${renderSelectionCheckbox(panels, title, getProps)}
          <h3>${title}</h3><span>${panels.length}</span>
          ${isPlayerSection ? renderPlayerCopy(panels, host) : nothing}</div>
        ${renderSharedState(sharedState, title, panels, host)}
        ${renderTiles(panels.filter(isOnPage), sharedState, host, getProps)}
      </div>`;
    };
    const visibleSections = sections.filter(([, panels]) => panels.some(isOnPage));
    return html`<div class="un-roster" tabindex="-1">
      ${renderSearchBar(matches.length, listedPanels.length)}
      ${repeat(visibleSections, ([title]) => title, renderSection)}
      ${renderGraveyard(dead, dead.filter(isOnPage), host)}
      ${renderSelectionActions(props, host)}
    </div>`;
  };
});
