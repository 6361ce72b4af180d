// Shows turn alerts while no page is open. It caches nothing. The server puts `self.words` before this text.

/** @type {any} The checker knows windows, not workers. */
const worker = self;

worker.addEventListener("install", () => worker.skipWaiting());

worker.addEventListener("push", (/** @type {any} */ event) => {
  const { room, kind, opponent, language } = event.data.json();
  const words = worker.words[language] ?? worker.words.en;
  const sentence = words[`alert.${kind}`] ?? words["alert.turn"];
  event.waitUntil(
    worker.registration.showNotification("Jaipur", {
      body: sentence.replace("{name}", () => opponent || words["name.forgotten"]),
      lang: language,
      icon: "/icon-192.png",
      tag: room,
      renotify: true,
    }),
  );
});

/** @param {string} room */
async function openRoom(room) {
  const address = new URL(`/r/${encodeURIComponent(room)}`, location.origin).href;
  /** @type {{ url: string, focus(): Promise<unknown> }[]} */
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  return tabs.find(({ url }) => url === address)?.focus() ?? worker.clients.openWindow(address);
}

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(openRoom(event.notification.tag));
});
