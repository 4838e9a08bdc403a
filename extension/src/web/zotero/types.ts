import type { Problem } from "../settings/import/jobs";

export interface ZoteroAccount {
  /** Null until a key is stored. */
  username: string | null;
  refused: boolean;
  lists: { id: string; name: string }[];
}

export interface ZoteroLibrary {
  id: string;
  name: string;
  writable: boolean;
  has_notes: boolean;
}

export interface ZoteroLink {
  library_name: string;
  collection_name: string;
  /** Whose key it uses. */
  account_id: string;
  account_name: string;
  syncing: boolean;
  read_only: boolean;
  synced_at: string | null;
  error: string | null;
  error_code: string | null;
  to_read: number;
  to_send: number;
  /** Empty for all but the account that linked the list. */
  problems: Problem[];
}

export interface LinkReply {
  link: ZoteroLink | null;
}
