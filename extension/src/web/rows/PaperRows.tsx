import type { ComponentChildren } from "preact";
import type { Paper } from "../../shared/model/rows";
import { VirtualList } from "../../shared/ui/base";
import type { Rows } from "./useRows";

interface PaperRowsProps<T> {
  label: string;
  rows: Rows<T>;
  children(item: T, index: number): ComponentChildren;
}

export function PaperRows<T extends { paper: Paper }>({
  label,
  rows,
  children,
}: PaperRowsProps<T>) {
  return (
    <VirtualList
      label={label}
      items={rows.items}
      itemKey={({ paper }) => paper.id}
      estimate={62}
      reveal={rows.focused}
    >
      {children}
    </VirtualList>
  );
}
