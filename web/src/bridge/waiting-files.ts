/** Gives a file that has arrived. Otherwise it starts `load`, and throws. */
export type Waiter = <File>(key: string, load: () => Promise<File>) => File;

/**
 * C++ reads files by plain calls, but a browser fetches and decodes them later. So `attempt` is
 * run again each time it has asked `get` for something that was not there yet.
 */
export async function withWaiting<T extends { dispose(): void }>(
  attempt: (get: Waiter) => T,
): Promise<T> {
  const settled = new Map<string, () => unknown>();
  const waiting: Promise<unknown>[] = [];
  const get = <File>(key: string, load: () => Promise<File>): File => {
    const known = settled.get(key);
    if (known !== undefined) {
      return known() as File;
    }
    waiting.push(
      load().then(
        (file) => settled.set(key, () => file),
        (error: unknown) =>
          settled.set(key, () => {
            throw error;
          }),
      ),
    );
    throw new Error('not loaded yet');
  };
  for (;;) {
    try {
      const result = attempt(get);
      if (waiting.length === 0) {
        return result;
      }
      // It made do without a file that may yet arrive.
      result.dispose();
    } catch (error) {
      if (waiting.length === 0) {
        throw error;
      }
    }
    await Promise.all(waiting.splice(0));
  }
}
