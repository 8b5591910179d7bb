/**
 * Formats messages. `py_rules/i18n/formatter.py` does the same for `Table`, and
 * `tests/fixtures/formatting.json` holds the test vectors for both.
 */

/** @import { MessageValue } from "../protocol/views.js" */

/** The plural category that ends a key from Python, which knows only the English ones. */
const PLURAL_SUFFIX_PATTERN = /\.(one|other)$/;
/** `{names:and}` joins a list with the language's conjunction. */
const PLACEHOLDER_PATTERN = /\{(\w+)(:and)?\}/g;
/** Smaller numbers have no separators. */
const MIN_GROUPED_NUMBER = 10_000;

/** @type {(key: string) => string | undefined} */
let findTemplate = () => undefined;
/** @type {Map<string, any>} */
const intlObjects = new Map();

/**
 * @param {(key: string) => string | undefined} lookup Returns a key's template, with its
 *   `{placeholders}`, or undefined for an unknown key.
 */
export function setTemplateLookup(lookup) {
  findTemplate = lookup;
}

/** Return the catalog's locale. The browser's own would mix two languages in one message. */
export const getLocale = () => findTemplate("language.locale") ?? "en";

/**
 * Return the `Intl` object called `name` for the catalog's locale. It is created on first use,
 * because loading locale data is slow.
 * @template IntlObject
 * @param {string} name
 * @param {(locale: string) => IntlObject} create
 * @returns {IntlObject}
 */
export function getIntlObject(name, create) {
  const locale = getLocale();
  const cacheKey = `${locale} ${name}`;
  if (!intlObjects.has(cacheKey)) intlObjects.set(cacheKey, create(locale));
  return intlObjects.get(cacheKey);
}

/**
 * Return the template for `key` or, if it is a plural form, the form that `count` selects.
 * @param {string} key
 * @param {MessageValue | undefined} count
 */
function selectTemplate(key, count) {
  if (typeof count !== "number" || !PLURAL_SUFFIX_PATTERN.test(key)) return findTemplate(key);
  const category = getIntlObject("plurals", (locale) => new Intl.PluralRules(locale)).select(count);
  return (
    findTemplate(key.replace(PLURAL_SUFFIX_PATTERN, `.${category}`)) ??
    findTemplate(key.replace(PLURAL_SUFFIX_PATTERN, ".other"))
  );
}

/**
 * Fill in the template for `key`. A placeholder that is not in `values` is left in the result.
 * @param {string} key
 * @param {Record<string, MessageValue>} [values]
 * @returns {string}
 */
export function translate(key, values = {}) {
  const template = selectTemplate(key, values.count) ?? key;
  return template.replace(PLACEHOLDER_PATTERN, (placeholder, name, conjunction) => {
    const value = values[name] ?? placeholder;
    const hasConjunction = conjunction && Array.isArray(value);
    return hasConjunction ? getListFormat().format(value.map(formatMessage)) : formatMessage(value);
  });
}

/**
 * Translate the plural form of `key` for `count`, which is also the `{count}` placeholder.
 * @param {string} key
 * @param {number} count
 * @param {Record<string, MessageValue>} [values]
 */
export function translatePlural(key, count, values) {
  return translate(`${key}.other`, { count, ...values });
}

const getListFormat = () => getIntlObject("lists", (locale) => new Intl.ListFormat(locale));

/**
 * Join `texts` with the catalog's separator. Every style of `Intl.ListFormat` has a conjunction in
 * some language, which is wrong in a list of facts or choices.
 * @param {string[]} texts
 */
const joinTexts = (texts) => texts.join(findTemplate("language.listSeparator") ?? ", ");

/**
 * Format a message, a list or a plain value as text.
 * @param {MessageValue} value
 * @returns {string}
 */
export function formatMessage(value) {
  if (Array.isArray(value)) return joinTexts(value.map(formatMessage));
  if (typeof value === "object") return translate(value.key, value.values);
  if (typeof value !== "number" || Math.abs(value) < MIN_GROUPED_NUMBER) return String(value);
  return getIntlObject("numbers", (locale) => new Intl.NumberFormat(locale)).format(value);
}

/**
 * Format `facts` on one line, such as "DC 13 · The Idol".
 * @param {MessageValue[]} facts
 */
export function formatFacts(facts) {
  return facts.map(formatMessage).join(" · ");
}
