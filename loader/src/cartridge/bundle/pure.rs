//! DOSBox Pure's `DOS.YML` and `AUTOBOOT.DBP`.

use super::{Bundle, Script, lines_of};
use crate::cartridge::drives::{Base, Mounter};
use crate::cartridge::settings::without_comment;
use crate::cartridge::start::batch::as_path;
use crate::cartridge::{Cartridge, Entry};
use crate::dos::text::quote;

/// The cycles that Pure gives a computer of 1981 or before, of 1982, and so on to 2000.
const YEARS: [u32; 20] = [
    315, 900, 1500, 2100, 2750, 3800, 4800, 6300, 7800, 14_000, 23_800, 27_000, 44_000, 55_000,
    66_800, 93_000, 125_000, 200_000, 350_000, 500_000,
];

/// Takes lines of `key: value`.
pub fn read_yml(game: &Cartridge, file: &Entry, mounter: &mut Mounter, bundle: &mut Bundle) {
    let (mut counted, mut by_year, mut by_clock) = (None, None, None);
    let (mut limit, mut cycles_per_megahertz, mut path) = ("", 300, None);
    for line in lines_of(game, file) {
        let Some((key, text)) = line.split_once(": ") else {
            continue;
        };
        let text = without_comment(text.trim());
        let (value, number) = (text.to_ascii_lowercase(), text.parse::<u32>().ok());
        let mut set = |key, value: &str| bundle.set(file, "", key, value);
        if key.starts_with("cpu_max_") {
            limit = "max limit ";
        }
        match key {
            "cpu_cycles" | "cpu_max_cycles" => counted = number,
            "cpu_year" | "cpu_max_year" => by_year = number,
            "cpu_hz" | "cpu_max_hz" => by_clock = number,
            "cpu_type" if value.contains("386") => cycles_per_megahertz = 188,
            "cpu_type" if value.contains("486") => cycles_per_megahertz = 380,
            "cpu_type" if value.contains("pentium") => cycles_per_megahertz = 557,
            "mem_size" => set(
                "memsize",
                &number.map_or(value, |kib| (kib / 1024).clamp(1, 63).to_string()),
            ),
            "mem_xms" | "mem_ems" | "mem_umb" => set(&key["mem_".len()..], &value),
            "video_card" => set("machine", machine(&value)),
            "sound_card" => set("sbtype", &value.replace("gameblaster", "gb")),
            "sound_port" => set("sbbase", &value),
            "sound_irq" | "sound_dma" | "sound_hdma" | "sound_gus" => {
                set(&key["sound_".len()..], &value)
            }
            "run_path" => path = Some(text.to_owned()),
            "run_mount" => {
                let is_cd = value.ends_with(".iso") || value.ends_with(".cue");
                let arguments = format!("{} \"{text}\"", if is_cd { 'D' } else { 'A' });
                mounter.obey(file.path(), "IMGMOUNT", &arguments, &[Base::Top]);
            }
            "run_boot" => bundle.ignore(file, "a disk cannot be booted"),
            _ => {}
        }
    }
    let by_year = by_year.map(|year| YEARS[year.clamp(1981, 2000) as usize - 1981]);
    // For all its name, the clock is in kilohertz.
    let by_clock = by_clock.map(|clock| u64::from(clock) * cycles_per_megahertz / 1000);
    if let Some(cycles) = counted.or(by_year).map(u64::from).or(by_clock) {
        bundle.set(file, "", "cycles", &format!("{limit}{cycles}"));
    }
    path.iter()
        .for_each(|path| start(game, file, path, mounter, bundle));
}

fn machine(card: &str) -> &str {
    match card.trim_start_matches("generic_") {
        "svga" | "svga_s3_trio" => "svga_s3",
        "vga" => "vgaonly",
        "svga_tseng_et3000" => "svga_et3000",
        "svga_tseng_et4000" => "svga_et4000",
        "svga_paradise_pvga1a" => "svga_paradise",
        card => card,
    }
}

/// Takes a program's path and its arguments. Pure starts it in its own folder, as we do.
pub fn start(
    game: &Cartridge,
    file: &Entry,
    line: &str,
    mounter: &mut Mounter,
    bundle: &mut Bundle,
) {
    let (word, arguments) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
    if let Some((drive, path)) = word.split_once(':')
        && drive
            .to_ascii_uppercase()
            .parse()
            .is_ok_and(|letter| mounter.drives.is_image(letter))
    {
        let (folder, program) = path.rsplit_once('\\').unwrap_or(("", path));
        let folder = folder.trim_start_matches('\\');
        let lines = vec![
            format!("{drive}:"),
            format!("cd \\{folder}"),
            format!("{program} {arguments}"),
        ];
        return Script::read(game, file, lines, mounter, bundle);
    }
    let Some(index) = game.calls().find("", &as_path(word)) else {
        return bundle.ignore(file, format!("the game has no program {}", quote(word)));
    };
    if let Err(error) = bundle.set_start(file, &game.examined()[index].dos_path, arguments) {
        bundle.ignore(file, error);
    }
}
