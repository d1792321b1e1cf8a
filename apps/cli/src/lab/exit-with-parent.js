// Loaded first into every service, so that it ends when the launcher is killed, even mid-start.
const GRACE_MS = 5_000;

function stop() {
  process.kill(process.pid, "SIGTERM");
  setTimeout(() => process.exit(1), GRACE_MS).unref();
}

if (process.connected === false) stop();
process.on("disconnect", stop);
process.channel?.unref();
