/** A long list is worked through in slices this long, so that it scrolls meanwhile. */
const SLICE_MS = 8;

/** Unlike a timer, a message is not slowed to one a second in a hidden tab. */
function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => {
    port1.onmessage = resolve;
  });
}

/** Like `map`, but lets the page draw between slices. */
export async function mapInSlices<From, To>(items: From[], map: (item: From) => To): Promise<To[]> {
  const results: To[] = [];
  let sliceStart = performance.now();
  for (const item of items) {
    if (performance.now() - sliceStart > SLICE_MS) {
      await nextTask();
      sliceStart = performance.now();
    }
    results.push(map(item));
  }
  return results;
}
