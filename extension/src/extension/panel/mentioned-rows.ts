import { useEffect, useState } from "preact/hooks";
import { claimPaper } from "../../shared/model/changes";
import { provisionalPaper } from "../../shared/model/claims";
import type { Change } from "../../shared/model/mutations";
import type { Paper } from "../../shared/model/rows";
import { useClient, useQuery } from "../../shared/ui/base/hooks";
import type { MentionedPaper } from "../platform/page-messages";
import { claimFor, LOOKUPS_AT_ONCE, type Matched, matchWorks } from "../shell/mentioned";

export interface MentionedRow {
  work: MentionedPaper;
  /** The library's paper, if it has one. */
  paper: Paper | null;
  /** The lookup has yet to answer. */
  waiting: boolean;
}

export const keyOf = ({ listed, query }: MentionedPaper) =>
  listed ? JSON.stringify(listed.probe) : query;

/** A row for each work, filled in as the lookups answer. One paper has one row. */
export function useMentionedRows(works: MentionedPaper[]) {
  const client = useClient();
  const [matches, setMatches] = useState(new Map<string, Matched>());
  const [error, setError] = useState<Error>();
  const [attempt, setAttempt] = useState(0);
  const next = works
    .filter(({ listed, query }) => !listed && !matches.has(query))
    .slice(0, LOOKUPS_AT_ONCE);
  const add = (found: (readonly [string, Matched])[]) =>
    setMatches((old) => new Map([...old, ...found]));
  useEffect(() => {
    if (next.length === 0) return;
    matchWorks(client, next).then(
      (found) => add(next.map(({ query }, at) => [query, found[at] as Matched])),
      setError,
    );
  }, [next.map(keyOf).join(), attempt]);

  const held = useQuery(
    "recognise",
    works.flatMap(({ listed }) => listed?.probe ?? []),
  );
  const seen = new Set<string>();
  const rows = works.flatMap((work, at): MentionedRow[] => {
    const paper = (work.listed ? held?.[at] : matches.get(work.query))?.paper ?? null;
    const key = paper?.id ?? keyOf(work);
    if (seen.has(key)) return [];
    seen.add(key);
    return [{ work, paper, waiting: !work.listed && !matches.has(work.query) }];
  });
  return {
    rows,
    error,
    offline: [...matches.values()].some(({ offline }) => offline),
    remember: (work: MentionedPaper, paper: Paper) =>
      add([[work.query, { paper, offline: false }]]),
    retry() {
      setError(undefined);
      setMatches((old) => new Map([...old].filter(([, { offline }]) => !offline)));
      setAttempt(attempt + 1);
    },
  };
}

/** The row's paper, and the change that makes it if the library lacks it. */
export function paperToSave({ work, paper }: MentionedRow): { paper: Paper; creation?: Change } {
  if (paper) return { paper };
  const claim = work.listed?.claim ?? claimFor(work);
  const { id, change } = claimPaper(claim);
  return { paper: provisionalPaper(id, claim), creation: change };
}
