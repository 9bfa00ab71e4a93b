// WebAssembly can only compute and call its imports, so guarding the imports confines it. Each
// import is harmless, or is noted as a change that restoring memory cannot undo, or is refused.

type Import = (...given: number[]) => unknown;

const HARMLESS = new RegExp(
  `^(${[
    "fd_(read|pread|write|seek|fdstat_get|sync)|clock_(res|time)_get|random_get|environ_\\w+",
    "__syscall_(f?stat(fs)?64|lstat64|newfstatat|faccessat|readlinkat|getcwd|getdents64)",
    "__syscall_(fadvise64|getuid32_js)|_(tzset|timegm|mktime|localtime|gmtime)_js",
    "emscripten_(date_now|get_now|get_now_res|get_heap_max)|_emscripten_get_now_is_monotonic",
    "__syscall_poll|_try_fcntl64|_Py_emscripten_runtime",
    "_Py_CheckEmscriptenSignals_Helper|\\w*TrampolineCall\\w*|can_run_sync_js",
    // How Pyodide before version 0.28 calls a function that may throw.
    "invoke_\\w+|__cxa_\\w+|__resumeException|_emscripten_throw_longjmp|llvm_eh_typeid_for",
  ].join("|")})$`,
);
const LASTING = new RegExp(
  `^(${[
    "fd_pwrite|_(mmap|munmap|msync|dlopen|dlsym)_js|__syscall_(umask_js|pipe|dup3?|f?chdir)",
    "__syscall_(f?chmod\\w*|fchown\\w+|f?truncate64|fallocate|fdatasync|utimensat)",
    "__syscall_(mkdirat|unlinkat|rmdir|renameat|symlinkat)",
  ].join("|")})$`,
);
const ENOSYS = 52;
const WRITES = 0o1103; // O_WRONLY, O_RDWR, O_CREAT or O_TRUNC
const DUPLICATES = [0, 1030]; // F_DUPFD and F_DUPFD_CLOEXEC
const MOST_MEMORY = 2 ** 30;

export class Guard {
  isOn = false;
  /** Whether anything outside Python's memory has changed, such as its own file system. */
  hasLastingChange = false;
  private opened = new Set<number>();
  private close?: Import;

  /** Guards the imports in place, since extension modules that load later use the same object. */
  wrap(imports: Record<string, unknown>): void {
    this.close = imports.fd_close as Import;
    for (const [name, original] of Object.entries(imports)) {
      if (typeof original !== "function" || HARMLESS.test(name)) continue;
      const guarded = this.guarded(name, original as Import);
      const either: Import = (...given) => (this.isOn ? guarded : (original as Import))(...given);
      imports[name] = Object.assign(either, original);
    }
  }

  closeFiles(): void {
    for (const descriptor of this.opened) this.close?.(descriptor);
    this.opened.clear();
  }

  private guarded(name: string, original: Import): Import {
    const lastingIf =
      (isLasting: (...given: number[]) => boolean): Import =>
      (...given) => {
        this.hasLastingChange ||= isLasting(...given);
        return original(...given);
      };
    if (LASTING.test(name)) return lastingIf(() => true);
    switch (name) {
      case "__syscall_openat":
        return (...given) => {
          const descriptor = Number(lastingIf((_, __, flags) => (flags & WRITES) !== 0)(...given));
          if (descriptor >= 0) this.opened.add(descriptor);
          return descriptor;
        };
      case "fd_close":
        return lastingIf((descriptor) => !this.opened.delete(descriptor));
      case "__syscall_ioctl":
        return lastingIf((descriptor) => !this.opened.has(descriptor));
      case "__syscall_fcntl64":
        return lastingIf((x, command) => !this.opened.has(x) || DUPLICATES.includes(command));
      case "emscripten_resize_heap":
        return (size) => size >>> 0 <= MOST_MEMORY && original(size);
    }
    // Pyodide calls these to ask whether a file is one of its sockets.
    if (/^(_maybe_\w+_async|_try_shutdown)$/.test(name)) return () => null;
    // All else is refused: sockets, other programs, and every way into JavaScript.
    if (name.startsWith("__syscall_")) return () => -ENOSYS;
    return () => {
      throw new Error(`uses a feature that the grader blocks for safety (${name})`);
    };
  }
}
