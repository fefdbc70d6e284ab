// A connection to the host that mends itself until it is closed.

const CONNECT_MS = 5000;
const FIRST_RETRY_MS = 400;
const LONGEST_RETRY_MS = 4000;
// A socket is often replaced only to be safe. That is no news unless it takes this long.
const GRACE_MS = 1200;

export class Link {
  // `owner` has `hello()`, which gives each connection's first message, and `hear(event)`. It may
  // have `dropped()`, `mayConnect()`, and `patience()` for how long a silence is to be trusted.
  constructor(owner) {
    this.owner = owner;
    this.socket = null;
    this.failures = 0;
    this.wake = () => document.hidden || this.renew();
    this.lose = () => this.retry();
    this.watch("addEventListener");
    this.renew();
  }

  watch(method) {
    document[method]("visibilitychange", this.wake);
    window[method]("online", this.wake);
    window[method]("pageshow", this.wake);
    window[method]("offline", this.lose);
  }

  // After sleep or a change of network, a dead socket can look open for minutes.
  renew() {
    // Waking fires several events at once, and a second `join` would take a second seat.
    if (this.socket && Date.now() - this.openedAt < GRACE_MS && !this.isHeard) return;
    this.hangUp();
    if (this.owner.mayConnect?.() === false) return;
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    this.socket = new WebSocket(`${scheme}://${location.host}/`);
    this.socket.onopen = () => this.send({ ...this.owner.hello(), version: 2 });
    this.socket.onmessage = (message) => this.hear(JSON.parse(message.data));
    this.socket.onclose = () => this.retry();
    this.openedAt = Date.now();
    this.timer = setTimeout(() => this.retry(), CONNECT_MS);
    this.graceTimer = setTimeout(() => this.owner.dropped?.(), GRACE_MS);
  }

  hear(event) {
    this.isHeard = true;
    this.failures = 0;
    this.stopTimers();
    this.owner.hear(event);
    // A page cannot see the host's pings, so a long silence is the only sign of a dead socket.
    const patience = this.socket && this.owner.patience?.();
    if (patience) this.timer = setTimeout(() => this.renew(), patience * (1 + Math.random() / 4));
  }

  retry() {
    this.hangUp();
    // The jitter keeps a whole room from knocking at the same moment.
    const longest = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.failures++);
    this.timer = setTimeout(() => this.renew(), longest * (0.5 + Math.random() / 2));
    this.owner.dropped?.();
  }

  // Says whether the message left.
  send(message) {
    const isOpen = this.socket?.readyState === WebSocket.OPEN;
    if (isOpen) this.socket.send(JSON.stringify(message));
    return isOpen;
  }

  close() {
    this.watch("removeEventListener");
    this.hangUp();
  }

  hangUp() {
    this.stopTimers();
    // Its first message may still be on the way, and reach the host after the next socket's.
    if (this.socket?.readyState === WebSocket.OPEN && !this.isHeard) this.hasStray = true;
    this.isHeard = false;
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = null;
  }

  stopTimers() {
    clearTimeout(this.timer);
    clearTimeout(this.graceTimer);
  }
}
