// The Node.js end of file_system.cpp. Arguments are addresses in the module's memory.

import fs from 'node:fs';
import path from 'node:path';

/** WASI's numbers, which are the module's errno. */
const errno: Record<string, number> = {
  EACCES: 2,
  EBUSY: 10,
  EDQUOT: 19,
  EEXIST: 20,
  EFBIG: 22,
  EINVAL: 28,
  EISDIR: 31,
  ELOOP: 32,
  EMFILE: 33,
  ENAMETOOLONG: 37,
  ENOENT: 44,
  ENOSPC: 51,
  ENOTDIR: 54,
  EPERM: 63,
  EROFS: 69,
};
const inputOutputError = 29;

type Import = (...numbers: number[]) => number;

/** Makes an action give 0, or the errno of what it threw. */
function reporting(action: (...numbers: number[]) => void): Import {
  return (...numbers) => {
    try {
      action(...numbers);
      return 0;
    } catch (error) {
      return errno[(error as NodeJS.ErrnoException).code ?? ''] ?? inputOutputError;
    }
  };
}

/** Follows links as far as the path exists. */
function resolve(file: string): string {
  if (fs.existsSync(file)) return fs.realpathSync(file);
  const folder = path.dirname(file);
  return folder === file ? path.resolve(file) : path.join(resolve(folder), path.basename(file));
}

/**
 * A signal that has a listener waits for the program to return, which leaves no temporary file.
 * Writing is the last and shortest part of every command.
 */
function finishBeforeInterrupts(): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    if (process.listenerCount(signal) === 0) process.once(signal, () => undefined);
  }
}

/** `memory` is called anew each time, since the buffer is replaced when it grows. */
export function fileImports(memory: () => ArrayBuffer): Record<string, Import> {
  const bytes = (at: number, size?: number) => Buffer.from(memory(), at, size);
  const text = (at: number) => bytes(at).toString('utf8', 0, bytes(at).indexOf(0));
  const reply = (at: number, ...numbers: number[]) => {
    new Float64Array(memory(), at, numbers.length).set(numbers);
  };

  return {
    info: reporting((file, out) => {
      const stats = fs.statSync(text(file));
      reply(out, Number(stats.isFile()), Number((stats.mode & 0o200) === 0), stats.size);
    }),
    compare: reporting((first, second, out) => {
      const [a, b] = [first, second].map((file) => fs.statSync(text(file), { bigint: true }));
      reply(out, Number(a.dev === b.dev && a.ino === b.ino));
    }),
    resolve: reporting((file, out, capacity) => {
      const resolved = Buffer.from(resolve(text(file)).replaceAll(path.sep, '/') + '\0');
      if (resolved.length > capacity) throw Object.assign(new Error(), { code: 'ENAMETOOLONG' });
      bytes(out, capacity).set(resolved);
    }),
    list: reporting((folder, out, capacity, size) => {
      const isFolder = (name: string) =>
        fs.statSync(path.join(text(folder), name), { throwIfNoEntry: false })?.isDirectory();
      const names = fs.readdirSync(text(folder)).map((name) => name + (isFolder(name) ? '/' : ''));
      const listed = Buffer.from(names.map((name) => name + '\0').join(''));
      if (listed.length <= capacity) bytes(out, capacity).set(listed);
      reply(size, listed.length);
    }),
    read: reporting((file, out, size) => {
      if (fs.readFileSync(text(file)).copy(bytes(out, size)) < size) throw new Error('It shrank');
    }),
    create: reporting((file, out) => {
      finishBeforeInterrupts();
      reply(out, fs.openSync(text(file), 'wx'));
    }),
    write: reporting((descriptor, position, content, size) => {
      for (let done = 0; done < size; ) {
        done += fs.writeSync(descriptor, bytes(content, size), done, size - done, position + done);
      }
    }),
    close: reporting((descriptor) => fs.closeSync(descriptor)),
    createFolder: reporting((folder) => {
      finishBeforeInterrupts();
      fs.mkdirSync(text(folder));
    }),
    replace: reporting((from, to) => {
      if (fs.existsSync(text(to))) fs.chmodSync(text(from), fs.statSync(text(to)).mode);
      fs.renameSync(text(from), text(to));
    }),
    remove: reporting((file) => {
      (fs.lstatSync(text(file)).isDirectory() ? fs.rmdirSync : fs.unlinkSync)(text(file));
    }),
  };
}
