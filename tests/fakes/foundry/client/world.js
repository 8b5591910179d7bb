/** The document classes that need little code, and the world collections. */

import { Document, DocumentCollection } from "./document.js";

export const ROLES = { NONE: 0, PLAYER: 1, TRUSTED: 2, ASSISTANT: 3, GAMEMASTER: 4 };

export class User extends Document {
  static documentName = "User";
  static computedFields = ["character"];
  active = false;
  targets = new Set();

  get character() {
    return game.actors.get(this._source.character) ?? null;
  }

  get isGM() {
    return this.hasRole("ASSISTANT");
  }

  get isSelf() {
    return this === game.user;
  }

  get isActiveGM() {
    return this === game.users.activeGM;
  }

  hasRole(role) {
    return this.role >= (ROLES[role] ?? role);
  }
}

export class Folder extends Document {
  static documentName = "Folder";
}

export class JournalEntry extends Document {
  static documentName = "JournalEntry";
}

export class JournalEntryPage extends Document {
  static documentName = "JournalEntryPage";
}

export class Macro extends Document {
  static documentName = "Macro";

  async execute(scope = {}) {
    if (this.type === "chat") return ui.chat.processMessage(this.command);
    const speaker = ChatMessage.getSpeaker();
    const variables = {
      speaker,
      actor: game.actors.get(speaker.actor),
      token: canvas.tokens?.get(speaker.token),
      character: game.user.character,
      scope,
      ...scope,
    };
    const AsyncFunction = (async () => {}).constructor;
    return new AsyncFunction(...Object.keys(variables), this.command).call(
      this,
      ...Object.values(variables),
    );
  }
}

class Users extends DocumentCollection {
  get players() {
    return this.filter((user) => !user.isGM);
  }

  /** The active GM with the highest role, and then the lowest id. */
  get activeGM() {
    const activeGms = this.filter((user) => user.active && user.isGM);
    return activeGms.sort((a, b) => b.role - a.role || (a.id < b.id ? -1 : 1))[0] ?? null;
  }
}

class Scenes extends DocumentCollection {
  get active() {
    return this.find((scene) => scene.active);
  }

  get viewed() {
    return canvas.scene ?? undefined;
  }

  get current() {
    return this.viewed ?? this.active;
  }
}

class Combats extends DocumentCollection {
  get active() {
    return this.find((combat) => combat.isActive);
  }
}

export function createWorldCollection(documentName, sources) {
  const Class = { User: Users, Scene: Scenes, Combat: Combats }[documentName] ?? DocumentCollection;
  return new Class(documentName, null, () => sources);
}
