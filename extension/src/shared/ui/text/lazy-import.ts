import { useEffect, useState } from "preact/hooks";

/** Makes a hook that loads a heavy module at its first use, and gives null until it is there. */
export function lazyImport<Module>(
  load: () => Promise<Module>,
): (wanted?: boolean) => Module | null {
  let loaded: Module | null = null;
  return function useModule(wanted = true) {
    const [, setReady] = useState(false);
    const missing = wanted && loaded === null;
    useEffect(() => {
      if (!missing) return;
      load().then(
        (module) => {
          loaded = module;
          setReady(true);
        },
        // Offline before the module was cached: the source text stays on show.
        () => {},
      );
    }, [missing]);
    return loaded;
  };
}
