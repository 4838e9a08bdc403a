import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Paper } from "../../shared/model/rows";
import { Button, Icon, Menu, MenuItem } from "../../shared/ui/base";
import { PaperTitle } from "../../shared/ui/paper/PaperTitle";
import { SyncIndicator } from "../../shared/ui/paper/SyncIndicator";
import type { PdfView } from "./pdf-view";

/** `children` are the buttons at its end. */
export function ReaderBar(props: { view: PdfView; paper: Paper; children: ComponentChildren }) {
  const { view, paper } = props;
  return (
    <>
      <a
        class="button quiet icon-only"
        href={`/papers/${paper.id}`}
        aria-label="Go to the paper"
        title="Go to the paper"
      >
        <Icon name="arrow-left" />
      </a>
      <h1 class="truncate">
        <PaperTitle paper={paper} />
      </h1>
      <PageField view={view} />
      <span class="reader-zoom">
        <Button variant="quiet" icon="minus" label="Zoom out" onClick={() => view.zoom(-1)} />
        <Menu variant="quiet" compact text={`${Math.round(100 * view.scale.value)}%`}>
          <MenuItem onSelect={() => view.fit("auto")}>Automatic</MenuItem>
          <MenuItem onSelect={() => view.fit("page-width")}>Fit the width</MenuItem>
          <MenuItem onSelect={() => view.fit("page-fit")}>Fit the page</MenuItem>
        </Menu>
        <Button variant="quiet" icon="plus" label="Zoom in" onClick={() => view.zoom(1)} />
      </span>
      {props.children}
      <SyncIndicator />
    </>
  );
}

function PageField({ view }: { view: PdfView }) {
  const [typed, setTyped] = useState<string | null>(null);
  function submit(event: Event) {
    event.preventDefault();
    const page = Number.parseInt(typed ?? "", 10);
    if (page) view.goTo({ page, down: 0 });
    view.container.focus();
  }
  return (
    <form class="reader-page-field" onSubmit={submit}>
      <input
        type="text"
        inputMode="numeric"
        enterKeyHint="go"
        aria-label="Page"
        value={typed ?? view.page.value}
        onFocus={(event) => event.currentTarget.select()}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onBlur={() => setTyped(null)}
      />
      <span class="muted">/ {view.pdf.numPages}</span>
    </form>
  );
}
