/**
 * @typedef {object} Scheduler
 * @property {() => number} now Milliseconds.
 * @property {(callback: () => void, delay: number) => unknown} setTimeout
 * @property {(handle: any) => void} clearTimeout
 */

/** @type {Scheduler} */
export const realScheduler = {
  now: () => performance.timeOrigin + performance.now(),
  setTimeout: (callback, delay) => setTimeout(callback, delay),
  clearTimeout: (handle) => clearTimeout(handle),
};

/** Time that moves only when asked to. Timers due together run in the order they were set. */
export class VirtualScheduler {
  #now = 0;
  #timers = [];
  #settle;

  /** @param {() => Promise<unknown>} [settle] Lets promise chains finish between two timers. */
  constructor(settle = () => new Promise((resolve) => globalThis.setImmediate(resolve))) {
    this.#settle = settle;
  }

  now = () => this.#now;

  setTimeout = (callback, delay = 0) => {
    const timer = { due: this.#now + Math.max(0, delay), callback };
    this.#timers.splice(this.#timers.findLastIndex((t) => t.due <= timer.due) + 1, 0, timer);
    return timer;
  };

  clearTimeout = (timer) => {
    this.#timers = this.#timers.filter((other) => other !== timer);
  };

  /** Run the next timer due by `deadline`. Resolves to whether there was one. */
  async step(deadline = Infinity) {
    await this.#settle();
    if (!this.#timers.length || this.#timers[0].due > deadline) return false;
    const timer = this.#timers.shift();
    this.#now = timer.due;
    timer.callback();
    return true;
  }

  /** @param {number} milliseconds */
  async advance(milliseconds) {
    const deadline = this.#now + milliseconds;
    while (await this.step(deadline));
    this.#now = deadline;
  }

  /** Run timers until `promise` settles, and give its result. */
  async until(promise) {
    let settled = false;
    const mark = () => {
      settled = true;
    };
    promise.then(mark, mark);
    while (!settled) {
      if (!(await this.step()) && !settled) throw new Error("Nothing scheduled can settle this.");
    }
    return promise;
  }
}

/**
 * A repeatable replacement for `Math.random` (Park and Miller's generator).
 * @param {number} seed
 * @returns {() => number}
 */
export function seededRandom(seed) {
  const modulus = 2147483647;
  let state = (Math.abs(Math.trunc(seed)) % (modulus - 1)) + 1;
  const next = () => {
    state = (state * 48271) % modulus;
    return (state - 1) / (modulus - 1);
  };
  // Small seeds give small first values.
  for (let i = 0; i < 3; i++) next();
  return next;
}
