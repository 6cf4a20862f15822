/** The stand-in for Foundry, without a screen. It runs in Node and in browsers. */
export { Client } from "./client.mjs";
export { realScheduler, seededRandom, VirtualScheduler } from "./scheduler.mjs";
export { Server } from "./server.mjs";
export { MemoryStorage } from "./settings.mjs";
export { NotModelled } from "./strict.mjs";
export { fixedID } from "./utils.mjs";
export { createWorld, SWITCHES } from "./world.mjs";
