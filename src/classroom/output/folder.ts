import * as fs from "node:fs";
import { join, resolve } from "node:path";
import { crc32 } from "node:zlib";
import { onFile } from "../../files/read.ts";
import { replaceFile } from "../../files/write.ts";
import { outputText } from "../../messages/classroom.ts";
import { InputError } from "../../messages/errors.ts";
import type { Memory } from "../marks/history.ts";
import { OUTPUT, STATE_FOLDER } from "../own-files.ts";
import type { Write } from "./sink.ts";
import { checksumOf, checksumOfFile, readState, type State } from "./state.ts";

const FLUSH_LENGTH = 2 ** 16;

/**
 * The `--out` folder. Everything is first written to a staging folder inside it, and moved into place
 * only when all is there, so a kill or a full disk leaves the earlier results whole.
 */
export class OutputFolder {
  readonly memory: Memory | undefined;
  private readonly staging: string;
  private readonly stateFile: string;
  /** For each file, the checksums under which it is keel's to replace. */
  private readonly known: Map<string, string[]>;
  private readonly staged = new Map<string, string>();
  private readonly closers: (() => void)[] = [];
  private marksAsRead: string | undefined;
  private extendsMarks = false;

  constructor(readonly path: string) {
    this.staging = join(path, STATE_FOLDER, "staging");
    this.stateFile = join(path, STATE_FOLDER, "state.json");
    const state = readState(this.stateFile);
    this.memory = state?.memory;
    this.known = new Map(state?.files);
    onFile(path, () => {
      this.discard();
      fs.mkdirSync(join(this.staging, OUTPUT.feedback), { recursive: true });
    });
  }

  /** The marks file, if it is not as keel wrote it. */
  editedMarks(): Buffer | undefined {
    const file = join(this.path, OUTPUT.marks);
    const bytes = fs.existsSync(file) ? onFile(file, () => fs.readFileSync(file)) : undefined;
    this.marksAsRead = bytes && checksumOf(bytes);
    return this.isOwn(OUTPUT.marks, this.marksAsRead) ? undefined : bytes;
  }

  write(name: string, content: string | Uint8Array): void {
    const bytes = typeof content === "string" ? Buffer.from(content) : content;
    onFile(this.path, () => fs.writeFileSync(`${this.staging}/${name}`, bytes));
    this.staged.set(name, checksumOf(bytes));
  }

  /** The instructor's marks file with rows added. It stays theirs, so no later run takes it for keel's own. */
  extendMarks(bytes: Uint8Array): void {
    onFile(this.path, () => fs.writeFileSync(join(this.staging, OUTPUT.marks), bytes, { flush: true }));
    this.extendsMarks = true;
  }

  stream(name: string): Write {
    const file = onFile(this.path, () => fs.openSync(join(this.staging, name), "w"));
    let [waiting, checksum, length] = ["", 0, 0];
    const flush = (): void => {
      const bytes = Buffer.from(waiting);
      onFile(this.path, () => fs.writeFileSync(file, bytes));
      [waiting, checksum, length] = ["", crc32(bytes, checksum), length + bytes.length];
    };
    this.closers.push(() => {
      flush();
      fs.closeSync(file);
      this.staged.set(name, `${length}-${checksum}`);
    });
    return (text) => {
      waiting += text;
      if (waiting.length > FLUSH_LENGTH) flush();
    };
  }

  /** `spare` is the roster, which may itself be an earlier result. */
  commit(memory: Memory, spare: string | undefined): void {
    for (const close of this.closers.splice(0)) close();
    onFile(this.path, () => {
      const obsolete = this.checkOwnership().filter((name) => resolve(this.path, name) !== resolve(spare ?? ""));
      // Until the last file is moved, both the old and the new version of each are keel's.
      const both = new Map(this.known);
      for (const [name, checksum] of this.staged) both.set(name, [...new Set([checksum, ...(both.get(name) ?? [])])]);
      this.saveState({ format: 1, files: [...both], memory: this.memory });
      const files = [...this.staged].map(([name, checksum]): [string, string[]] => [name, [checksum]]);
      const finalState = join(this.staging, "state.json");
      fs.writeFileSync(finalState, JSON.stringify({ format: 1, files, memory } satisfies State));
      const feedback = join(this.path, OUTPUT.feedback);
      if (fs.existsSync(feedback)) fs.renameSync(feedback, join(this.staging, "earlier"));
      const names = [OUTPUT.feedback, ...[...this.staged.keys()].filter((name) => !name.includes("/"))];
      for (const name of this.extendsMarks ? [...names, OUTPUT.marks] : names) {
        const target = join(this.path, name);
        onFile(target, () => fs.renameSync(join(this.staging, name), target));
      }
      for (const name of obsolete) fs.rmSync(join(this.path, name));
      fs.renameSync(finalState, this.stateFile);
    });
  }

  /** Removes what is staged, also after a kill. */
  discard(): void {
    const [earlier, feedback] = [join(this.staging, "earlier"), join(this.path, OUTPUT.feedback)];
    if (fs.existsSync(earlier) && !fs.existsSync(feedback)) fs.renameSync(earlier, feedback);
    fs.rmSync(this.staging, { recursive: true, force: true });
  }

  private saveState(state: State): void {
    replaceFile(this.stateFile, JSON.stringify(state));
  }

  private isOwn(name: string, checksum: string | undefined): boolean {
    return (
      checksum === undefined || checksum === this.staged.get(name) || Boolean(this.known.get(name)?.includes(checksum))
    );
  }

  /** Refuses to go over anything that is not keel's. Gives keel's earlier files that this run has no use for. */
  private checkOwnership(): string[] {
    const atTop = new Set([...this.staged.keys(), ...this.known.keys()].filter((name) => !name.includes("/")));
    atTop.delete(OUTPUT.marks);
    const present = [...atTop].filter((name) => fs.lstatSync(join(this.path, name), { throwIfNoEntry: false }));
    const own = present.filter((name) => this.isUnchanged(name));
    const inTheWay = present
      .filter((name) => this.staged.has(name) && !own.includes(name))
      .concat(this.carryOverPages());
    if (inTheWay.length > 0) throw new InputError(outputText.notOwn(inTheWay), { file: this.path });
    const marks = join(this.path, OUTPUT.marks);
    if (checksumOfFile(marks) !== this.marksAsRead) throw new InputError(outputText.savedMeanwhile, { file: marks });
    // Windows cannot replace a file that Excel has open. That must show before the first one is moved.
    const replacesMarks = this.marksAsRead && (this.extendsMarks || this.staged.has(OUTPUT.marks));
    for (const name of replacesMarks ? [...own, OUTPUT.marks] : own) {
      const file = join(this.path, name);
      onFile(file, () => fs.closeSync(fs.openSync(file, "r+")));
    }
    return own.filter((name) => !this.staged.has(name));
  }

  /** The feedback folder is replaced as one, so the user's own files are copied into the new one. Gives those that clash. */
  private carryOverPages(): string[] {
    const folder = join(this.path, OUTPUT.feedback);
    const stats = fs.lstatSync(folder, { throwIfNoEntry: false });
    if (!stats?.isDirectory()) return stats ? [OUTPUT.feedback] : [];
    const pages = fs.readdirSync(folder).map((page) => `${OUTPUT.feedback}/${page}`);
    const theirs = pages.filter((name) => !this.isUnchanged(name));
    const clashing = theirs.filter((name) => fs.existsSync(join(this.staging, name)));
    const exactly = { recursive: true, preserveTimestamps: true, verbatimSymlinks: true };
    if (clashing.length === 0)
      for (const name of theirs) fs.cpSync(join(this.path, name), join(this.staging, name), exactly);
    return clashing;
  }

  private isUnchanged(name: string): boolean {
    return this.isOwn(name, checksumOfFile(join(this.path, name)));
  }
}
