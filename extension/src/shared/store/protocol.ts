/** The sync protocol's messages, as docs/sync.md describes them. */

import type { Change } from "../model/mutations";
import type { Account, Json, List, Paper, Rows, Space } from "../model/rows";
import { type Endpoint, intercepted, request } from "./http";

export const PROTOCOL = 1;

export type Kind = keyof Rows;

export type RowChange = {
  [K in Kind]: {
    space_id: string;
    kind: K;
    id: string;
    /** The checkpoints of the row's latest writes, newest first. */
    lineage: string[];
    /** Null once the row is gone from that space. */
    row: Rows[K] | null;
  };
}[Kind];

/** A row that a restore lost, with what the server needs in order to place it. */
export interface Recovery {
  space_id: string;
  kind: Kind | "team" | "departure";
  id: string;
  lineage: string[];
  row: Rows[Kind] | Record<string, Json> | null;
  paper?: Paper;
  list?: List;
  /** With a deleted list, the names in its entries' lineages: the remarks that went with it. */
  entry_lineages?: string[];
}

export type Outgoing = Change | { name: "sync.recover"; args: Recovery };
export type Mutation = Outgoing & { id: string };

export type Verdict =
  { id: string; ok: true } | { id: string; ok: false; error: { code: string; message: string } };

export interface PushReply {
  results: Verdict[];
  checkpoint: string | null;
}

export type SyncedSpace = Space & { cursor: number };

export interface PullReply {
  epoch: string;
  checkpoint: string | null;
  reset: boolean;
  account: Account;
  spaces: SyncedSpace[];
  removed: string[];
  /** Those of the removed spaces that no longer exist. */
  deleted?: string[];
  changes: RowChange[];
  remaining: number;
}

export interface Losses {
  lost: Set<string>;
  /** The answer holds only for as long as the server has this checkpoint. */
  checkpoint: string | null;
}

const CHECKPOINTS_PER_REQUEST = 5000;

/** The sync routes. A reply of the wrong shape is somebody else's, whatever its status. */
export class Remote {
  constructor(
    private readonly endpoint: Endpoint,
    private readonly accountId: string,
  ) {}

  async push(checkpoint: string | null, mutations: Mutation[]): Promise<PushReply> {
    const reply = await this.post<PushReply>("push", { checkpoint, mutations });
    if (!mutations.every(({ id }, at) => reply?.results?.[at]?.id === id)) throw intercepted();
    return reply;
  }

  async pull(checkpoint: string | null, spaces: SyncedSpace[]): Promise<PullReply> {
    const cursors = Object.fromEntries(spaces.map((space) => [space.id, space.cursor]));
    const reply = await this.post<PullReply>("pull", { checkpoint, cursors });
    if (reply?.account?.id !== this.accountId || !Array.isArray(reply.changes)) throw intercepted();
    return reply;
  }

  /** Those of the checkpoints that the server does not have. */
  async lost(checkpoints: string[]): Promise<Losses> {
    const losses: Losses = { lost: new Set(), checkpoint: null };
    for (let start = 0; start < checkpoints.length; start += CHECKPOINTS_PER_REQUEST) {
      const reply = await this.post<{ lost: string[]; checkpoint: string | null }>("lost", {
        checkpoints: checkpoints.slice(start, start + CHECKPOINTS_PER_REQUEST),
      });
      if (!Array.isArray(reply?.lost)) throw intercepted();
      for (const checkpoint of reply.lost) losses.lost.add(checkpoint);
      losses.checkpoint ??= reply.checkpoint;
    }
    return losses;
  }

  private post<T>(route: string, body: object): Promise<T> {
    const envelope = { protocol: PROTOCOL, account_id: this.accountId, ...body };
    return request<T>(this.endpoint, "POST", `/sync/${route}`, envelope);
  }
}
