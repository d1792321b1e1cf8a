const BY_MARK: Readonly<Record<string, string>> = { "255,254": "utf-16le", "254,255": "utf-16be" };

/** For a file that starts with these bytes: UTF-8, unless a byte-order mark says UTF-16. */
export function decoderFor([first, second]: Uint8Array): InstanceType<typeof TextDecoder> {
  return new TextDecoder(BY_MARK[`${first},${second}`] ?? "utf-8", { fatal: true });
}
