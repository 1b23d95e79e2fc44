// The image of a 360 KB floppy.

const SECTOR = 512;

/** One with a single file of at most 1 KiB, whose `name` is the 11 letters of its directory entry. */
export function floppy(name, contents) {
  const image = Buffer.alloc(720 * SECTOR);
  // A jump, a maker's name, and the parameters: two sectors to a cluster, two tables of two sectors, 112 entries.
  image.write("EB3C90 504F4B4554532020 0002 02 0100 02 7000 D002 FD 0200 0900 0200".replaceAll(" ", ""), "hex");
  image.write("55AA", SECTOR - 2, "hex");
  for (const table of [1, 3]) image.write("FDFFFFFF0F", table * SECTOR, "hex");
  image.write(name, 5 * SECTOR);
  image.writeUInt16LE(2, 5 * SECTOR + 26);
  image.writeUInt32LE(contents.length, 5 * SECTOR + 28);
  image.set(contents, 12 * SECTOR);
  return image;
}
