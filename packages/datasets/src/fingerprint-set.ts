import { at, range } from "@tandem/core/common";

const SHARDS = 256;
const FIRST_SLOTS = 16;
const FULLEST = 0.85;
const GROWTH = 1.4;

interface Shard {
  /** Open addressing, with 0 for a free slot. */
  slots: Float64Array;
  used: number;
}

/**
 * Remembers strings by 60-bit hashes, in about 11 bytes each. A `Set` takes ten times that, and
 * stops at 16.7 million. Shards grow one at a time, so growing never doubles the memory.
 */
export class FingerprintSet {
  size = 0;
  private readonly shards: Shard[] = range(SHARDS).map(() => ({
    slots: new Float64Array(FIRST_SLOTS),
    used: 0,
  }));

  /** False when the key, or very rarely another with the same hash, was added before. */
  add(key: string): boolean {
    let high = 0x811c9dc5;
    let low = 0x9e3779b9;
    for (let index = 0; index < key.length; index++) {
      high = scramble(high ^ key.charCodeAt(index), 0x85ebca6b);
      low = scramble(low + high, 0xc2b2ae35);
    }
    const shard = at(this.shards, low % SHARDS);
    if (!insert(shard.slots, (low >>> 12) * 2 ** 32 + high + 1)) return false;
    this.size++;
    if (++shard.used > shard.slots.length * FULLEST) grow(shard);
    return true;
  }
}

function scramble(bits: number, multiplier: number): number {
  const product = Math.imul(bits, multiplier);
  return (product ^ (product >>> 15)) >>> 0;
}

function insert(slots: Float64Array, fingerprint: number): boolean {
  for (let slot = (fingerprint >>> 1) % slots.length; ; slot = (slot + 1) % slots.length) {
    if (slots[slot] === fingerprint) return false;
    if (slots[slot] === 0) {
      slots[slot] = fingerprint;
      return true;
    }
  }
}

function grow(shard: Shard): void {
  const slots = new Float64Array(Math.ceil(shard.slots.length * GROWTH));
  for (const fingerprint of shard.slots) if (fingerprint !== 0) insert(slots, fingerprint);
  shard.slots = slots;
}
