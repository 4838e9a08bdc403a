import type { ComponentChildren } from "preact";
import type { List, Paper, Space } from "../../shared/model/rows";
import { Button, formatNumber, Menu } from "../../shared/ui/base";
import { ListMenu } from "../../shared/ui/paper/ListMenu";
import { ExportMenu, idsOf } from "./ExportMenu";
import { StatusItems } from "./status";
import type { Rows } from "./useRows";

/** Bulk actions, afloat while any row is selected. `children` are the view's own. */
export function SelectionBar(props: {
  rows: Rows<{ paper: Paper }>;
  /** The list that the rows are from. */
  from?: { list: List; space: Space };
  children?: ComponentChildren;
}) {
  const { selected, items, selectAll, selectNone } = props.rows;
  if (selected.length === 0) return null;
  const papers = selected.map(({ paper }) => paper);
  return (
    <section class="selection-bar" aria-label="Selection">
      <strong role="status">{formatNumber(selected.length)} selected</strong>
      {selected.length < items.length && (
        <Button variant="quiet" compact onClick={selectAll}>
          Select all {formatNumber(items.length)}
        </Button>
      )}
      <Menu variant="quiet" compact icon="bookmark" text="Status">
        <StatusItems papers={papers} />
      </Menu>
      <ListMenu papers={papers} compact />
      {props.children}
      <ExportMenu
        quiet
        space={props.from?.space}
        source={() => ({ paper_ids: idsOf(selected), list_id: props.from?.list.id })}
      />
      <Button variant="quiet" compact icon="close" label="Select none" onClick={selectNone} />
    </section>
  );
}
