import { test } from "node:test";

import { floppy } from "./floppy.js";
import { plain } from "./programs.js";
import { button, cartridge, file, open, play, shows, stop, stored, visit } from "./support.js";

const lines = (...commands) => Buffer.from(commands.join("\r\n"));

test("a game gets its own drives and commands, keeps what it writes there, and can be given the next floppy", async (t) => {
  const page = await visit(t);
  const mounts = ["mount c hd", "mount a disk -t floppy", "mount d cd -t cdrom"];
  const conf = lines("[autoexec]", ...mounts, "set X=7", "a:", "echo %X%>SAVE", "c:", "if exist d:\\INTRO loadfix game");
  await play(page, cartridge("drives", { "dosbox.conf": conf, "hd/GAME.COM": plain(2), "disk/README": "", "cd/INTRO": "" }));
  await shows(page, "green");
  await stored(page, "DISK/SAVE", "7".charCodeAt(0));
  await stop(page);

  const install = lines("if not exist a:ONE.DAT exit", "echo 1>ASKED", "pause", "if exist a:ONE.DAT exit", "if exist a:TWO.DAT red");
  const disks = { "1.IMG": floppy("ONE     DAT", plain(1)), "2.IMG": floppy("TWO     DAT", plain(1)) };
  await play(page, cartridge("floppies", { ...disks, "GO.BAT": install, "RED.COM": plain(4) }, "--start", "go"));
  await stored(page, "ASKED", "1".charCodeAt(0));
  await button(page, "Disk 1 of 2").click();
  await button(page, "Disk 2 of 2").waitFor();
  await page.keyboard.press("Space");
  await shows(page, "red");
});

test("floppy images that come together are one game", async (t) => {
  const page = await visit(t);
  await open(page, [file("d1.img", floppy("GREEN   COM", plain(2))), file("d2.img", floppy("TWO     DAT", plain(1)))]);
  await button(page, "Play").click();
  await shows(page, "green");
  await button(page, "Disk 1 of 2").waitFor();
});
