// Python's file system, which is Emscripten's, and the two special kinds of file that we put in it.

type Stream = { fd: number };
type Node = { usedBytes: number; stream_ops: object };
type Write = (stream: Stream, buffer: Int8Array, offset: number, length: number) => number;

export type Files = {
  mkdirTree(path: string): void;
  writeFile(path: string, data: Uint8Array | string, options?: { canOwn: boolean }): void;
  readFile(path: string, options: { encoding: "utf8" }): string;
  utime(path: string, accessed: number, modified: number): void;
  lookupPath(path: string): { node: Node };
  closeStream(fd: number): void;
  makedev(major: number, minor: number): number;
  registerDevice(device: number, operations: { write: Write }): void;
  mkdev(path: string, device: number): void;
  ErrnoError: new (code: number) => Error;
};

const UNUSED_MAJOR = 200;
const EIO = 29;
let devices = 0;

export function write(files: Files, path: string, content: Uint8Array): void {
  files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  files.writeFile(path, content, { canOwn: true });
}

/** Adds a device that passes each write to `onWrite` at once, while Python is still running. */
export function addDevice(files: Files, path: string, onWrite: (text: string) => void): void {
  const device = files.makedev(UNUSED_MAJOR, devices++);
  files.registerDevice(device, {
    write(_, buffer, offset, length) {
      onWrite(new TextDecoder().decode(buffer.subarray(offset, offset + length)));
      return length;
    },
  });
  files.mkdev(path, device);
}

/** Adds a file that has a size but fails to open. Returns a function that gives it its content. */
export function addPlaceholder(
  files: Files,
  path: string,
  size: number,
  onOpen: () => void,
): (content: Uint8Array) => void {
  write(files, path, new Uint8Array());
  const { node } = files.lookupPath(path);
  const usual = node.stream_ops;
  node.usedBytes = size;
  node.stream_ops = {
    open({ fd }: Stream) {
      files.closeStream(fd);
      onOpen();
      throw new files.ErrnoError(EIO);
    },
  };
  return (content) => {
    Object.assign(node, { stream_ops: usual, usedBytes: 0 });
    write(files, path, content);
  };
}
