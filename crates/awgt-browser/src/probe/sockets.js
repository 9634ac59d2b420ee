// Holds back WebSocket messages in a read-only run: the network layer cannot see them.
// This file runs alone, in pages and in workers.

(() => {
  const KEY = Symbol.for("awgt.sockets");
  const KEEP_ALIVE = /^[\d\s{}[\]]{0,3}$|^\W*(?:ping|pong|heartbeat)\W*$|^.{0,60}"(?:ping|pong|heartbeat|keep-?alive)"[,:}\]]/i;
  const HOT_RELOAD = /\bvite-hmr$|\/_next\/[\w-]*hmr\b/;
  const scope = /** @type {any} */ (globalThis);
  const { apply } = Reflect;
  if (scope[KEY]) return;

  /** @type {{ touched: boolean }} */
  let page = { touched: false };
  try {
    page = scope.parent?.[KEY] ?? page;
  } catch {
    // The parent is of another origin.
  }
  Reflect.defineProperty(scope, KEY, { value: page });

  const sentOnLoad = new Set();
  WebSocket.prototype.send = new Proxy(WebSocket.prototype.send, {
    apply(native, socket, parameters) {
      const message = parameters[0];
      const isText = typeof message === "string";
      if (!page.touched && isText) sentOnLoad.add(message);
      const harmless = (isText && (sentOnLoad.has(message) || KEEP_ALIVE.test(message))) || HOT_RELOAD.test(`${socket.url} ${socket.protocol}`);
      if (!page.touched || harmless) return apply(native, socket, parameters);
      return scope.awgtHeldBack(socket.url);
    },
  });
})();
