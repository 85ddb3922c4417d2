import { crc32, deflateRawSync } from "node:zlib";

function fields(...pairs) {
  const bytes = Buffer.alloc(pairs.reduce((sum, [size]) => sum + size, 0));
  pairs.reduce((offset, [size, value]) => bytes.writeUIntLE(value, offset, size), 0);
  return bytes;
}

/**
 * Writes a zip by hand, since libraries will not write what is found in the wild. Each entry is
 * `[name, content, options]`; a name given as bytes is stored as it is, without the UTF-8 flag.
 */
export function zip(entries) {
  const [locals, centrals] = [[], []];
  let offset = 0;
  for (const [name, content = "", { flags = 0, mode = 0o100644, size, day = 1 } = {}] of entries) {
    const [path, data] = [Buffer.from(name), Buffer.from(content)];
    const packed = deflateRawSync(data);
    const shared = fields(
      [2, 20],
      [2, flags | (typeof name === "string" ? 0x800 : 0)],
      [2, 8],
      [2, 0],
      [2, (46 << 9) | (1 << 5) | day],
      [4, crc32(data)],
      [4, packed.length],
      [4, size ?? data.length],
      [2, path.length],
      [2, 0],
    );
    const local = Buffer.concat([fields([4, 0x04034b50]), shared, path, packed]);
    centrals.push(fields([4, 0x02014b50], [2, 0x0314]), shared, fields([6, 0], [4, mode * 2 ** 16], [4, offset]), path);
    locals.push(local);
    offset += local.length;
  }
  const directory = Buffer.concat(centrals);
  const count = [2, entries.length];
  const end = fields([4, 0x06054b50], [4, 0], count, count, [4, directory.length], [4, offset], [2, 0]);
  return Buffer.concat([...locals, directory, end]);
}
