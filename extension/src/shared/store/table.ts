/** A map that shares another's contents until it is first written to. */
export class Table<Row> {
  private own: Map<string, Row> | undefined;

  /** Two tables with the same `version` hold the same rows. */
  constructor(
    public contents: ReadonlyMap<string, Row>,
    public version: unknown = contents,
  ) {}

  get(id: string): Row | undefined {
    return this.contents.get(id);
  }

  has(id: string): boolean {
    return this.contents.has(id);
  }

  keys() {
    return this.contents.keys();
  }

  values() {
    return this.contents.values();
  }

  set(id: string, row: Row): void {
    this.copy().set(id, row);
  }

  delete(id: string): void {
    if (this.has(id)) this.copy().delete(id);
  }

  private copy(): Map<string, Row> {
    this.own ??= new Map(this.contents);
    this.contents = this.version = this.own;
    return this.own;
  }
}
