import type { ComponentChildren } from "preact";
import { formatNumber } from "../shared/ui/base";
import { place, withQuery } from "./router";

export interface Tab {
  /** The first tab's value is "", so that its address is the plain one. */
  value: string;
  name: string;
  size?: number;
}

interface TabsProps {
  label: string;
  parameter: string;
  tabs: Tab[];
  /** Controls at the far end of the bar. */
  children?: ComponentChildren;
}

/** Links that set one parameter of the address. */
export function Tabs({ label, parameter, tabs, children }: TabsProps) {
  const chosen = place.value.query.get(parameter) ?? "";
  return (
    <div class="tab-bar">
      <nav class="tabs" aria-label={label}>
        {tabs.map(({ value, name, size }) => (
          <a
            key={value}
            href={withQuery({ [parameter]: value, page: null })}
            aria-current={value === chosen ? "page" : undefined}
          >
            {name} {size !== undefined && <span class="nav-size">{formatNumber(size)}</span>}
          </a>
        ))}
      </nav>
      {children && <div class="row">{children}</div>}
    </div>
  );
}
