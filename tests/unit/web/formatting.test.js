/** JavaScript's formatters. `../i18n/test_formatting.py` uses the same vectors for Python. */

import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { formatClock, formatDuration, formatPercent } from "../../../web/shared/format.js";
import { formatMessage, setTemplateLookup, translatePlural } from "../../../web/shared/i18n.js";
import { formatCardText } from "../../../web/ui/card-text.js";
import vectors from "../../fixtures/formatting.json" with { type: "json" };

const HOUR = 3600;
const DAY = 24 * HOUR;

const paths = globSync(`${import.meta.dirname}/../../../py_rules/i18n/en/*.json`);
const catalog = Object.assign(...paths.map((path) => JSON.parse(readFileSync(path))));
setTemplateLookup((key) => catalog[key]);

for (const { name, value, expected } of vectors.messages) {
  test(`message matches vector: ${name}`, () => assert.equal(formatMessage(value), expected));
}

for (const { key, count, expected } of vectors.plurals) {
  test(`plural matches vector: ${count}`, () =>
    assert.equal(translatePlural(key, count), expected));
}

for (const { probability, expected } of vectors.percentages) {
  test(`percentage matches vector: ${probability}`, () =>
    assert.equal(formatPercent(probability), expected));
}

test("duration shows at most two adjacent units", () => {
  assert.equal(formatDuration(2 * DAY + 3 * HOUR + 61, DAY), "2 days 3 hours");
  assert.equal(formatDuration(DAY + 61, DAY), "1 day");
  assert.equal(formatDuration(0, DAY), "0 rounds");
});

test("duration under a day is in hours, turns and whole rounds", () => {
  assert.equal(formatDuration(2 * HOUR + 1200, DAY), "2 hours 2 turns");
  assert.equal(formatDuration(640, DAY), "1 turn 4 rounds");
  assert.equal(formatDuration(1, DAY), "1 round");
});

test("clock uses the calendar's day length", () => {
  assert.equal(formatClock(52 * HOUR + 9 * 60 + 59, DAY), "Day 3, 04:09");
  assert.equal(formatClock(52 * HOUR, 26 * HOUR), "Day 3, 00:00");
});

test("card text omits a collapsed cue", () => {
  const row = { name: "Ada", verdict: "Afraid", lines: [], cue: "Cue" };
  const rows = [row, { ...row, name: "Ben", is_cue_collapsed: true }];
  const text = formatCardText({ title: "Morale", facts: [], notes: [], rows });
  assert.equal(text, "Morale\nAda: Afraid\n  Cue\nBen: Afraid");
});

function useTranslation(context, language) {
  const path = `${import.meta.dirname}/../../../translations/${language}.json`;
  const translation = JSON.parse(readFileSync(path));
  setTemplateLookup((key) => translation[key]);
  context.after(() => setTemplateLookup((key) => catalog[key]));
}

test("stored English plural form is selected again in Polish", (context) => {
  useTranslation(context, "pl");
  const formatRounds = (count) => formatMessage({ key: "unit.rounds.other", values: { count } });
  assert.deepEqual([2, 5, 22].map(formatRounds), ["2 rundy", "5 rund", "22 rundy"]);
});

test("stored singular has a template in a language without plurals", (context) => {
  useTranslation(context, "zh");
  assert.match(formatMessage({ key: "unit.days.one", values: { count: 1 } }), /^1 ?天$/);
  assert.equal(formatMessage(["A", "B", "C"]), "A、B、C");
});

test("lists and numbers follow the catalog's locale", (context) => {
  useTranslation(context, "de");
  assert.equal(formatMessage([1, 20_000]), "1, 20.000");
  const names = { key: "sentence.names", values: { names: ["A", "B", "C"] } };
  assert.equal(formatMessage(names), "A, B und C");
});
