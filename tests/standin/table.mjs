import {
  Client,
  createWorld,
  fixedID,
  Server,
  seededRandom,
  VirtualScheduler,
} from "../../bridge/practice/core/index.mjs";

export const MODULE = {
  manifest: { id: "sample", socket: true },
  translations: { SAMPLE: { Hi: "Hi, {name}" } },
};

const token = (name, actor, actorLink = false) => ({
  _id: fixedID(name),
  name,
  actorId: fixedID(actor),
  actorLink,
});

/** A player's linked hero and two unlinked goblins, in virtual time, with a GM and a player there. */
export async function openTable(options = {}) {
  const npc = options.system && options.system !== "worldbuilding" ? "npc" : "character";
  const documents = {
    actors: [
      { _id: fixedID("hero"), name: "Hero", type: "character", ownership: { [fixedID("player")]: 3 } },
      { _id: fixedID("goblin"), name: "Goblin", type: npc },
    ],
    scenes: [
      {
        _id: fixedID("scene"),
        name: "Cave",
        active: true,
        tokens: [token("a", "hero", true), token("b", "goblin"), token("c", "goblin")],
      },
    ],
  };
  const scheduler = new VirtualScheduler();
  const server = new Server(createWorld({ documents, ...options }), {
    scheduler,
    latency: 50,
    random: seededRandom(1),
  });

  /** Wait for a write, and for every client to hear of it and of what follows from it. */
  async function done(promise) {
    const result = await scheduler.until(promise);
    while (await scheduler.step());
    return result;
  }

  async function join(user, more = {}) {
    const client = await done(Client.connect(server, { user, modules: [MODULE], ...more }));
    await client.start();
    const scene = client.game.scenes.active;
    const [hero, first, second] = scene.tokens.map(({ actor }) => actor);
    return Object.assign(client, { scene, hero, first, second, goblin: first.token.baseActor });
  }

  const gm = await join("gm");
  const player = await join("player");

  async function startFight() {
    const combatants = gm.scene.tokens.map(({ id, actorId }, index) => ({
      ...{ tokenId: id, actorId, sceneId: gm.scene.id },
      initiative: 20 - index,
    }));
    const combat = await done(gm.globals.Combat.create({ active: true, combatants }));
    return done(combat.startCombat());
  }

  return { scheduler, server, done, join, gm, player, startFight };
}

/** The calls of some hooks from now on, each as `[hook, ...arguments]`. */
export function listen(client, ...hooks) {
  const calls = [];
  for (const hook of hooks) client.Hooks.on(hook, (...args) => void calls.push([hook, ...args]));
  return calls;
}

export const names = (calls) => calls.map(([hook]) => hook);
