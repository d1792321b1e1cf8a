// Loaded into the web server, which would otherwise keep its port after the launcher is killed.
process.on("disconnect", () => process.exit());
process.channel?.unref();
