/** The ability score log of DCC 0.70. */

const isLogEnabled = () => game.settings.get("dcc", "enableAbilityScoreLog");
const getExtendedLog = (actor, ...entries) => [...(actor.system.abilityLog ?? []), ...entries];

/** If the log is disabled, `maxChange` is ignored. */
export async function logAbilityChange(actor, entry, { announce = true } = {}) {
  const { ability, change, maxChange = 0 } = entry;
  const { value, max } = actor.system.abilities[ability];
  const score = { value: Math.max(0, value + change) };
  if (!isLogEnabled()) {
    await actor.update({ system: { abilities: { [ability]: score } } });
    return null;
  }
  const abilities = { [ability]: { ...score, max: max + maxChange } };
  const system = { abilities, abilityLog: getExtendedLog(actor, entry) };
  await actor.update({ system }, { dcc: { abilityLogged: true } });
  if (announce) await ChatMessage.create({ content: `${ability} ${change}` });
  return entry;
}

/** Log any other change to a Player's score with the type "manual". */
export function logManualChanges(actor, changes, options) {
  if (!isLogEnabled() || actor.type !== "Player" || options.dcc?.abilityLogged) return;
  const entries = Object.entries(changes.system?.abilities ?? {})
    .map(([ability, { value }]) => {
      return { ability, type: "manual", change: value - actor.system.abilities[ability].value };
    })
    .filter(({ change }) => change);
  if (entries.length) changes.system.abilityLog = getExtendedLog(actor, ...entries);
}
