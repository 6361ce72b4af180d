import { asset } from "../base/browser.js";

/** For styles that a table does not need. @param {string} path */
export const loadStyles = (path) =>
  new Promise((onload, onerror) => {
    const sheet = { rel: "stylesheet", href: asset(path), onload, onerror };
    document.head.append(Object.assign(document.createElement("link"), sheet));
  });
