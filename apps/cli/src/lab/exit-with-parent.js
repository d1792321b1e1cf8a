// Loaded first into every service, so that it ends when the launcher is killed, even mid-start,
// and so that the launcher can tell when it has frozen.
const GRACE_MS = 5_000;

function stop() {
  process.kill(process.pid, "SIGTERM");
  setTimeout(() => process.exit(1), GRACE_MS).unref();
}

if (process.connected === false) stop();
process.on("disconnect", stop);
process.channel?.unref();
setInterval(() => process.send?.("awake", () => undefined), 1_000).unref();
