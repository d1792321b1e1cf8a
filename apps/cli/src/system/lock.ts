// The launcher needs these before anything is installed, so they live beside it.
export {
  hasCode,
  hold,
  holders,
  identify,
  isAlive,
  pidOf,
  tryLock,
  withLock,
} from "../../../../bin/lock.js";
