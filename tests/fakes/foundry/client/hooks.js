const events = {};
let lastId = 0;

function callListener(hook, listener, args) {
  if (listener.once) Hooks.off(hook, listener.id);
  try {
    return listener.fn(...args);
  } catch (error) {
    Hooks.onError(`Hooks.call ${hook}`, error, { log: "error" });
  }
}

export const Hooks = {
  events,

  on(hook, fn, { once = false } = {}) {
    events[hook] = [...(events[hook] ?? []), { id: ++lastId, fn, once }];
    return lastId;
  },

  once: (hook, fn) => Hooks.on(hook, fn, { once: true }),

  off(hook, idOrFunction) {
    events[hook] = (events[hook] ?? []).filter(
      ({ id, fn }) => idOrFunction !== id && idOrFunction !== fn,
    );
  },

  callAll(hook, ...args) {
    for (const listener of events[hook] ?? []) callListener(hook, listener, args);
    return true;
  },

  /** Only a synchronous `false` from a listener stops the remaining listeners. */
  call: (hook, ...args) =>
    (events[hook] ?? []).every((listener) => callListener(hook, listener, args) !== false),

  onError(location, error, { log, notify } = {}) {
    if (log) console[log](location, error.stack);
    if (notify) ui.notifications[notify](error.message, { console: false });
  },
};

/** Yield the class of `object` and then each of its base classes. */
export function* getClassHierarchy(object) {
  for (let Class = object.constructor; Class.name; Class = Object.getPrototypeOf(Class))
    yield Class;
}

/** Call the hook `name` once for each class of `app`, with `{}` replaced by the class name. */
export function callHookForClasses(app, name, ...args) {
  for (const Class of getClassHierarchy(app))
    Hooks.callAll(name.replace("{}", Class.name), app, ...args);
}
