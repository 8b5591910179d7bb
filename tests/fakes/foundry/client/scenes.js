import { applyDelta } from "./changes.js";
import { getDocumentClass } from "./database.js";
import { Document } from "./document.js";
import { IS_V14, worldOptions } from "./options.js";
import { Collection, deepClone } from "./utils.js";

const SECRET_DISPOSITION = -2;

/** The differences between an unlinked token's actor and its base actor. */
class ActorDelta {
  syntheticActor = null;

  constructor(token) {
    this.parent = token;
    this.updateSyntheticActor();
  }

  get _source() {
    return this.parent._source.delta ?? worldOptions.schema.ActorDelta;
  }

  get flags() {
    return this._source.flags;
  }

  get system() {
    return this._source.system;
  }

  /** Includes inherited effects. Only `_source` distinguishes them from the token's own. */
  get effects() {
    return this.syntheticActor.effects;
  }

  toObject() {
    return deepClone(this._source);
  }

  updateSyntheticActor() {
    const { baseActor } = this.parent;
    if (!baseActor) return;
    const source = applyDelta(baseActor._source, this.parent._source.delta);
    const context = { parent: this.parent, isStored: true };
    this.syntheticActor ??= new (getDocumentClass("Actor"))(source, context);
    this.syntheticActor._replaceSource({ ...source });
  }
}

export class TokenDocument extends Document {
  static documentName = "Token";
  static computedFields = ["delta"];
  #delta;

  /** On V14, an unlinked token has no delta until something is written to its actor. */
  get delta() {
    return this.actorLink || (IS_V14 && !this._source.delta) ? null : this.#getOrCreateDelta();
  }

  #getOrCreateDelta() {
    this.#delta ??= new ActorDelta(this);
    return this.#delta;
  }

  get baseActor() {
    return game.actors.get(this.actorId) ?? null;
  }

  get actor() {
    if (this.actorLink || !this.baseActor) return this.baseActor;
    return this.#getOrCreateDelta().syntheticActor;
  }

  get isSecret() {
    return (
      this.disposition === SECRET_DISPOSITION && !this.testUserPermission(game.user, "OBSERVER")
    );
  }

  get isLinked() {
    return this.actorLink;
  }

  get object() {
    return canvas.tokens?.get(this.id) ?? null;
  }

  get regions() {
    return new Set(this.parent.regions.filter((region) => region._containsToken(this)));
  }

  testInsideRegion(region) {
    return region._containsToken(this);
  }

  get combatant() {
    return game.combat?.combatants.find(({ tokenId }) => tokenId === this.id) ?? null;
  }

  get inCombat() {
    return this.combatant !== null;
  }

  hasStatusEffect(statusId) {
    return this.actor?.statuses.has(statusId) ?? false;
  }

  getUserLevel(user) {
    return this.actor?.getUserLevel(user) ?? 0;
  }

  getEmbeddedCollection() {
    return new Collection(this.actor ? [[this.actorId, this.actor]] : []);
  }

  _replaceSource(source) {
    super._replaceSource(source);
    if (!worldOptions.hasStaleDeltas) this.#delta?.updateSyntheticActor();
  }

  _onUpdateBaseActor() {
    this.#delta?.updateSyntheticActor();
    this.#delta?.syntheticActor?.render();
  }
}

export class Scene extends Document {
  static documentName = "Scene";

  get isView() {
    return canvas.scene === this;
  }

  async view() {
    canvas.draw(this);
  }

  _handleDescendantChange() {
    if (this.isView) canvas.tokens.draw();
  }
}
