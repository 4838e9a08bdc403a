import { initialState, type Patch, type Snapshot } from "./stored-format";

/** Removes all that came from the server or has reached it. Unsent changes and drafts stay. */
export function clearAllButUnsent({ state, rows, outbox }: Snapshot): Patch | null {
  const accepted = outbox.filter((item) => item.stage === "accepted");
  if (state.epoch === null && rows.size + accepted.length === 0) return null;
  return {
    state: { ...initialState(state.account), turn: state.turn + 1 },
    dropRows: [...rows.keys()],
    unqueue: accepted,
  };
}
