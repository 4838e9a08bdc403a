import { useEffect, useState } from "preact/hooks";
import { ApiError } from "../../model/api-error";
import { type Requested, useClient, useQuery, useRequest } from "./hooks";

/** How long a silent server may keep the device's own answer from being shown. */
const PATIENCE_MS = 3000;

/** Like useRequest, but the device answers while the server is away or slow, or no longer knows
 * this device. A late answer from the server still replaces it. */
export function useServerOrDevice<T>(
  askServer: (() => Promise<T>) | null,
  askDevice: () => Promise<T>,
  inputs: unknown[],
): Requested<T> {
  const client = useClient();
  const connection = useQuery("status")?.connection;
  const away = connection === "unreachable" || connection === "intercepted";
  const server = useRequest(away ? null : askServer, inputs);
  const [slow, setSlow] = useState(false);
  useEffect(() => {
    if (!server.loading) return setSlow(false);
    const timer = setTimeout(() => {
      setSlow(true);
      // A round of sync finds out what is wrong, and the indicator then says so.
      void client.sync();
    }, PATIENCE_MS);
    return () => clearTimeout(timer);
  }, [server.loading]);

  const failed = server.error instanceof ApiError && [0, 401].includes(server.error.status);
  const [fellBack, setFellBack] = useState(false);
  const onDevice = away || failed || (server.loading && (slow || fellBack));
  useEffect(() => setFellBack(onDevice), [onDevice]);
  const device = useRequest(onDevice && askServer ? askDevice : null, inputs);
  return onDevice ? { ...device, reload: server.reload } : server;
}
