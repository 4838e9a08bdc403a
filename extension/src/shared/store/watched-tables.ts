/** The latest tables, as signals: what is computed from them lasts until one that it read changes.
 * So a vote does not sort the notes again. */

import { type Signal, signal } from "@preact/signals-core";
import { Table } from "./table";
import type { Tables } from "./tables";

export class WatchedTables {
  private readonly versions = new Map<string | symbol, Signal<unknown>>();
  readonly tables = new Proxy({} as Tables, {
    get: (_, name) => {
      this.versions.get(name)?.value;
      return this.latest[name as keyof Tables];
    },
  });

  constructor(private latest: Tables) {
    this.show(latest);
  }

  show(tables: Tables): void {
    this.latest = tables;
    for (const [name, part] of Object.entries(tables)) {
      const version = this.versions.get(name) ?? signal();
      version.value = part instanceof Table ? part.version : JSON.stringify(part);
      this.versions.set(name, version);
    }
  }
}
