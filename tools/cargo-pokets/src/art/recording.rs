//! One WAV file, as a Sound Blaster plays it: one channel of eight bits.

use std::{
    fs::File,
    io::{self, BufReader, Cursor, Read, Seek, SeekFrom},
    path::Path,
};

use anyhow::{Context, Result, ensure};
use hound::{SampleFormat, WavReader};

/// What every model can play.
const RATES: (u32, u32) = (4000, 22_050);
/// DOS has no room for more levels.
const LONGEST: u64 = 512 * 1024;
const NOT_A_WAV: &str = "it is not a whole WAV file of a kind that is read, so export it again as one with 16-bit samples";

pub struct Recording {
    pub rate: u32,
    /// 128 is silence.
    pub levels: Vec<u8>,
}

impl Recording {
    pub fn read(path: &Path) -> Result<Self> {
        let file = without_metadata(File::open(path)?)?;
        let mut reader = WavReader::new(file).context(NOT_A_WAV)?;
        let spec = reader.spec();
        ensure!(spec.sample_rate > 0, NOT_A_WAV);
        let rate = spec.sample_rate.clamp(RATES.0, RATES.1);
        let (frames, old_rate) = (u64::from(reader.duration()), u64::from(spec.sample_rate));
        let len = frames * u64::from(rate) / old_rate;
        ensure!(
            len <= LONGEST,
            "it lasts {} seconds, which is {len} bytes, and DOS has no room for more than {LONGEST}. \
             Shorten it, or lower its rate.",
            frames / old_rate
        );

        let values: hound::Result<Vec<f32>> = match spec.sample_format {
            SampleFormat::Float => reader.samples().collect(),
            SampleFormat::Int => {
                let loudest = 2f32.powi(i32::from(spec.bits_per_sample) - 1);
                let scaled = |value: i32| value as f32 / loudest;
                reader.samples().map(|value| value.map(scaled)).collect()
            }
        };
        let values = values.context(NOT_A_WAV)?;
        // Each level is the mean of all channels over its time, which also dulls what is too high to keep.
        let level = |number: u64| {
            let [start, end] = [number, number + 1].map(|at| at * old_rate / u64::from(rate));
            let [start, end] = [start, end.max(start + 1)].map(|at| at * u64::from(spec.channels));
            let covered = &values[start as usize..end as usize];
            let mean = covered.iter().sum::<f32>() / covered.len() as f32;
            (mean * 128.0 + 128.0).round() as u8
        };
        let levels = (0..len).map(level).collect();
        Ok(Self { rate, levels })
    }
}

/// Only the format and the sound. `hound` loses its place after a chunk of odd length, and believes the
/// huge length that a program writes when its output is a pipe.
fn without_metadata(mut file: File) -> io::Result<impl Read> {
    const UNKNOWN: u32 = 0x7FFF_0000;
    let (mut head, mut kind, mut length) = (Vec::new(), [0; 4], [0; 4]);
    (&file).take(12).read_to_end(&mut head)?;
    while file.read_exact(&mut kind).is_ok() && file.read_exact(&mut length).is_ok() {
        let start = file.stream_position()?;
        let length = match u32::from_le_bytes(length) {
            UNKNOWN.. => file.metadata()?.len() - start,
            length => length.into(),
        };
        let header = [kind, u32::try_from(length).unwrap_or(UNKNOWN).to_le_bytes()].concat();
        match &kind {
            b"fmt " => _ = header.chain((&file).take(length)).read_to_end(&mut head)?,
            // The sound stays unread until its length has been allowed.
            b"data" => {
                head.extend(header);
                break;
            }
            _ => {}
        }
        file.seek(SeekFrom::Start(start + length.next_multiple_of(2)))?;
    }
    Ok(Cursor::new(head).chain(BufReader::new(file)))
}
