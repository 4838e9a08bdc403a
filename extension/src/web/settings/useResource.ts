import type { Method } from "../../shared/model/client";
import { type Requested, toastError, useClient, useRequest } from "../../shared/ui/base";

export interface Resource<T> extends Requested<T> {
  /** Sends a change and reloads. It rejects on failure, so that a form can show why. */
  send<Reply>(method: Method, path: string, body?: unknown): Promise<Reply>;
  /** The same for a lone button: a failure becomes a toast. Says whether it worked. */
  attempt(method: Method, path: string, body?: unknown): Promise<boolean>;
}

/** Something that lives on the server only, and is not synced to the device. */
export function useResource<T>(path: string): Resource<T> {
  const client = useClient();
  const requested = useRequest(() => client.request<T>("GET", path), [client, path]);

  function send<Reply>(method: Method, target: string, body?: unknown) {
    return client.request<Reply>(method, target, body).finally(requested.reload);
  }

  async function attempt(method: Method, target: string, body?: unknown) {
    try {
      await send(method, target, body);
      return true;
    } catch (error) {
      toastError(error);
      return false;
    }
  }

  return { ...requested, send, attempt };
}
