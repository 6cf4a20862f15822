let ticks = 0;

setInterval(() => game.actors.getName("Hero").setFlag("sample", game.user.name, { ticks: ++ticks }), 1000);
