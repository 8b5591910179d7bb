import { Document } from "./document.js";
import { Hooks } from "./hooks.js";

export class Setting extends Document {
  static documentName = "Setting";

  #callOnChange(options, userId) {
    settings.settings.get(this.key)?.onChange?.(JSON.parse(this.value), options, userId);
  }

  _onCreate(_data, options, userId) {
    this.#callOnChange(options, userId);
  }

  _onUpdate(_changed, options, userId) {
    this.#callOnChange(options, userId);
  }
}

function getSettingConfig(namespace, key) {
  const config = settings.settings.get(`${namespace}.${key}`);
  if (!config) throw new Error(`"${namespace}.${key}" is not a registered game setting`);
  return config;
}

const getSettingUserId = ({ scope }) => (scope === "user" ? game.userId : null);

function findSetting(config) {
  const isMatch = ({ key, user }) => key === config.id && user === getSettingUserId(config);
  return game.collections.get("Setting").find(isMatch);
}

export const settings = {
  settings: new Map(),
  menus: new Map(),

  register(namespace, key, data) {
    const id = `${namespace}.${key}`;
    settings.settings.set(id, { scope: "client", ...data, id, namespace, key });
  },

  registerMenu(namespace, key, data) {
    const { ApplicationV2 } = foundry.applications.api;
    const { FormApplication } = foundry.appv1.api;
    if (![ApplicationV2, FormApplication].some((Base) => data.type?.prototype instanceof Base)) {
      throw new Error("You must provide a menu type that is a FormApplication or ApplicationV2");
    }
    settings.menus.set(`${namespace}.${key}`, { ...data, namespace, key });
  },

  get(namespace, key) {
    const config = getSettingConfig(namespace, key);
    const json =
      config.scope === "client" ? localStorage.getItem(config.id) : findSetting(config)?.value;
    const value = json ? JSON.parse(json) : config.default;
    return [String, Number, Boolean].includes(config.type) ? config.type(value ?? "") : value;
  },

  async set(namespace, key, value, options = {}) {
    const config = getSettingConfig(namespace, key);
    const json = JSON.stringify(value);
    if (config.scope === "client") {
      localStorage.setItem(config.id, json);
      config.onChange?.(value, options);
    } else if (!game.ready) {
      throw new Error("You may not set a World-level Setting before the Game is ready.");
    } else if (findSetting(config)) await findSetting(config).update({ value: json }, options);
    else
      await Setting.create(
        { key: config.id, value: json, user: getSettingUserId(config) },
        options,
      );
    return value;
  },
};

export function createGameTime() {
  settings.register("core", "time", {
    scope: "world",
    type: Number,
    default: 0,
    onChange(worldTime, options, userId) {
      const delta = worldTime - time.worldTime;
      time.worldTime = worldTime;
      Hooks.callAll("updateWorldTime", worldTime, delta, options, userId);
    },
  });
  const time = {
    worldTime: settings.get("core", "time"),
    calendar: { days: { hoursPerDay: 24, minutesPerHour: 60, secondsPerMinute: 60 } },
    set: (seconds, options) => settings.set("core", "time", seconds, options),
    advance: (seconds, options) => time.set(time.worldTime + seconds, options),
  };
  return time;
}
