// Words in the reader's language, from one file in locales/.

import { page, prefs } from "../base/browser.js";
import { secondsSince } from "../base/time.js";

/** @type {Record<string, string | Record<string, string>>} */
let strings = {};
export let language = "en";
// Kept, since they are slow to make and a drawing uses them often.
let plurals = new Intl.PluralRules(language);
let lists = new Intl.ListFormat(language);

const bundles = new Set([""]);

/** @param {string} name */
async function fetchStrings(name) {
  const answer = await fetch(new URL(`../locales/${name}.json`, import.meta.url));
  if (!answer.ok) throw new Error(`no strings for ${name}`);
  return answer.json();
}

/** @param {string} bundle @param {string} sample One of its strings. */
async function loadBundle(bundle, sample) {
  bundles.add(bundle); // first, so that a language that is on its way brings its own
  const [into, code] = [strings, language];
  if (!hasWords(sample)) Object.assign(into, await fetchStrings(code + bundle));
}

/** Those of the rules, the lesson, hints, replays and the like, which a first visit to a table does without. */
export const loadMoreWords = () => loadBundle(".more", "hint.none");
/** Those of ratings, statistics and tournaments. */
export const loadClubWords = () => loadBundle(".club", "rating.provisional");

/** Whether this release has words for a code of the server's. @param {string} key */
export const hasWords = (key) => key in strings;

/** Loads `code`, or else the language chosen earlier, or else the browser's. @param {string} [code] */
export async function chooseLanguage(code = prefs.language) {
  const wanted = [code, ...navigator.languages.flatMap((tag) => [tag, tag.split("-")[0]])];
  const chosen = wanted.find((tag) => Object.hasOwn(page.languages, tag)) ?? "en";
  /** @type {typeof strings} */
  const fetched = {};
  for (const bundle of bundles) Object.assign(fetched, await fetchStrings(chosen + bundle));
  strings = fetched;
  language = chosen;
  plurals = new Intl.PluralRules(chosen);
  lists = new Intl.ListFormat(chosen);
  document.documentElement.lang = chosen;
}

/**
 * The string `key` with its `{places}` filled. `count` picks among plural forms.
 * @param {string} key @param {Record<string, string | number>} [values]
 */
export function t(key, values = {}) {
  const entry = strings[key];
  if (entry === undefined) {
    console.error(`No string ${key} in ${language}`);
    return key;
  }

  const text =
    typeof entry === "string" ? entry : (entry[plurals.select(Number(values.count))] ?? entry.other);
  return text.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** The sentence for an error code; a later server may know more codes than we do. @param {string} code */
export const explain = (code) => t(`error.${code}` in strings ? `error.${code}` : "error.unexpected");

/** "gold, silver and cloth" @param {string[]} items */
export const list = (items) => lists.format(items);

const UNITS = /** @type {const} */ ([
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
]);

/**
 * "2 days 12 hours". It is exact, unless `units` cuts the smaller ones off; it is never rounded up.
 * @param {number} seconds @param {number} [units] @param {"long" | "narrow"} [unitDisplay]
 */
export function duration(seconds, units = UNITS.length, unitDisplay = "long") {
  const largest = UNITS.findIndex(([, size]) => size <= Math.max(seconds, 1));
  let rest = seconds;
  const parts = UNITS.slice(largest, largest + units).flatMap(([unit, size], index) => {
    const amount = Math.floor(rest / size);
    rest %= size;
    return amount || !index ? amount.toLocaleString(language, { style: "unit", unit, unitDisplay }) : [];
  });
  return parts.join(" ");
}

/** "2 days 12 hours left" @param {number} seconds */
export const timeLeft = (seconds) => t("clock.left", { time: duration(seconds, 2) });

/** "5 minutes ago", in the largest unit that has passed twice. @param {number} time By the server's clock. */
export function ago(time) {
  const seconds = secondsSince(time);
  if (seconds < 60) return t("just_now");
  const [unit, size] = UNITS.find(([unit, size]) => seconds >= 2 * size && unit !== "second") ?? UNITS[2];
  return new Intl.RelativeTimeFormat(language).format(-Math.floor(seconds / size), unit);
}

/** "+7" @param {number} number */
export const signed = (number) =>
  number.toLocaleString(language, { signDisplay: "exceptZero" }).replace("-", "−");
