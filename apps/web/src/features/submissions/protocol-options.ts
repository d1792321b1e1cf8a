import { type OfflineProtocolName, offlineProtocols } from "@tandem/core/scoring";

export interface ProtocolOption {
  name: OfflineProtocolName;
  description: string;
}

/** For forms, so that the browser need not load the protocols themselves. */
export const protocolOptions: ProtocolOption[] = Object.values(offlineProtocols).map(
  ({ name, description }) => ({ name, description }),
);
