import type { ComponentChildren } from "preact";
import { Empty, Loading, useClient, useRequest } from "../../shared/ui/base";
import { useTitle } from "../Page";

interface NotFoundProps {
  thing: string;
  children: ComponentChildren;
}

export function NotFound({ thing, children }: NotFoundProps) {
  useTitle(`No such ${thing}`);
  const way = (
    <a class="button" href="/">
      Go to search
    </a>
  );
  return (
    <div class="page">
      <h1 class="visually-hidden">Not found</h1>
      <Empty icon="search" title={`There is no such ${thing}`} actions={way}>
        {children}
      </Empty>
    </div>
  );
}

/** A teammate's link can arrive before the rows do, so this syncs before it gives up. */
export function NotOnDevice(props: NotFoundProps) {
  const client = useClient();
  const { loading } = useRequest(() => client.sync(), []);
  return loading ? <Loading /> : <NotFound {...props} />;
}
