import { useState } from "preact/hooks";
import type { Method } from "../../shared/model/client";
import { type Requested, toastError, useClient, useRequest } from "../../shared/ui/base";

export interface Resource<T> extends Requested<T> {
  /** Sends a change and reloads. It rejects on failure, so that a form can show why. */
  send<Reply>(method: Method, path: string, body?: unknown): Promise<Reply>;
  /** The same for a lone button: a failure becomes a toast. Says whether it worked. */
  attempt(method: Method, path: string, body?: unknown): Promise<boolean>;
}

/** Something that lives on the server only, and is not synced to the device. */
export function useResource<T>(path: string, inputs: unknown[] = []): Resource<T> {
  const client = useClient();
  const requested = useRequest(() => client.request<T>("GET", path), [client, path, ...inputs]);

  // A change that is asked for again while it is under way is sent once.
  const [underWay] = useState(() => new Map<string, Promise<unknown>>());

  function send<Reply>(method: Method, target: string, body?: unknown) {
    const key = JSON.stringify([method, target, body]);
    const reply =
      underWay.get(key) ??
      client.request(method, target, body).finally(() => {
        underWay.delete(key);
        requested.reload();
      });
    underWay.set(key, reply);
    return reply as Promise<Reply>;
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
