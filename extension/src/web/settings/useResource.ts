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

  // The latest unanswered change to each address.
  const [underWay] = useState(() => new Map<string, { key: string; reply: Promise<unknown> }>());

  /** A double click is sent once. Other changes go in turn, so that the last one stands. */
  function send<Reply>(method: Method, target: string, body?: unknown) {
    const key = JSON.stringify([method, body]);
    const earlier = underWay.get(target);
    if (earlier?.key === key) return earlier.reply as Promise<Reply>;
    const ask = () => client.request<Reply>(method, target, body);
    const reply: Promise<Reply> = (earlier ? earlier.reply.then(ask, ask) : ask()).finally(() => {
      if (underWay.get(target)?.reply !== reply) return;
      underWay.delete(target);
      requested.reload();
    });
    underWay.set(target, { key, reply });
    return reply;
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
