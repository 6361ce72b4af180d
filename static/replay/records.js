// Requests that carry a record file, byte for byte.

import { Problem } from "../net/api.js";

export const LARGEST_RECORD = 512 * 1024;
const PATIENCE_MS = 30_000;

export class BadRecord extends Problem {
  /** @param {Fault} fault */
  constructor(fault) {
    super("bad_record", 422);
    this.fault = fault;
  }
}

/** Throws `Problem`. @param {string} path @param {Blob} body @returns {Promise<any>} */
export async function postRecord(path, body) {
  /** @param {Error} error */
  const unanswered = (error) => {
    throw new Problem(error.name === "TimeoutError" ? "slow" : "offline");
  };
  const request = { method: "POST", body, signal: AbortSignal.timeout(PATIENCE_MS) };
  const answer = await fetch(`/api${path}`, request).catch(unanswered);
  const document = await answer.json().catch(unanswered);
  if (answer.ok) return document;
  if (document.code === "bad_record") throw new BadRecord(document);
  throw new Problem(document.code ?? "offline", answer.status);
}

/** The code by which a failure is explained. @param {unknown} error */
export function codeOf(error) {
  if (error instanceof Problem) return error.code;
  console.error(error);
  return "unexpected";
}
