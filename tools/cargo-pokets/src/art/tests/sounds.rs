use std::io::Cursor;

use hound::{SampleFormat, WavSpec, WavWriter};

use super::*;

/// Each of the `values`, from -1 to 1, lasts for `repeats` frames.
fn wav(
    (channels, sample_rate, bits_per_sample): (u16, u32, u16),
    values: &[f32],
    repeats: u16,
) -> Vec<u8> {
    let sample_format = if bits_per_sample == 32 {
        SampleFormat::Float
    } else {
        SampleFormat::Int
    };
    let spec = WavSpec {
        channels,
        sample_rate,
        bits_per_sample,
        sample_format,
    };
    let mut file = Cursor::new(Vec::new());
    let mut writer = WavWriter::new(&mut file, spec).unwrap();
    for &value in values {
        for _ in 0..channels * repeats {
            match sample_format {
                SampleFormat::Float => writer.write_sample(value),
                SampleFormat::Int => {
                    writer.write_sample((value * (1 << (bits_per_sample - 1)) as f32) as i32)
                }
            }
            .unwrap();
        }
    }
    writer.finalize().unwrap();
    file.into_inner()
}

#[test]
fn every_kind_of_wav_gives_the_same_sample() {
    for (kind, repeats) in [
        ((1, 22_050, 8), 1),
        ((2, 44_100, 16), 2),
        ((1, 88_200, 24), 4),
        ((2, 22_050, 32), 1),
    ] {
        let source = imported(&[("Boom.WAV", &wav(kind, &[0.0, 0.5, -1.0], repeats))]);
        let expected =
            r#"BOOM: pokets_dos::samples::Sample = pokets_dos::sample!(22050, b"\x80\xC0\x00");"#;
        assert!(source.contains(expected), "{kind:?}: {source}");
    }
    assert!(imported(&[("a.wav", &wav((1, 8000, 8), &[0.5], 1))]).contains(r#"(8000, b"\xC0")"#));
    assert!(
        imported(&[("a.wav", &wav((1, 2000, 8), &[0.5], 1))]).contains(r#"(4000, b"\xC0\xC0")"#)
    );
}

#[test]
fn metadata_and_a_pipes_length_change_nothing() {
    let plain = wav((1, 8000, 16), &[0.5, -1.0], 1);
    let data = plain.len() - 12;
    let noted = [&plain[..data], b"note\x03\0\0\0abc\0", &plain[data..]].concat();
    let piped = [&plain[..data + 4], &[0xFF; 4], &plain[data + 8..]].concat();
    for file in [noted, piped] {
        assert!(imported(&[("a.wav", &file)]).contains(r#"(8000, b"\xC0\x00")"#));
    }
}

#[test]
fn a_file_that_cannot_be_a_sample_is_named_with_the_cause() {
    let beep = wav((1, 8000, 16), &[0.5], 100);
    for (bytes, cause) in [
        (&b"ID3 and an MP3"[..], "no RIFF tag"),
        (&beep[..beep.len() - 9], "not a whole"),
        (&wav((1, 8000, 8), &[0.0; 66], 8000), "lasts 66 seconds"),
    ] {
        let error = refusal(&[("beep.wav", bytes)]);
        assert!(
            error.contains("beep.wav") && error.contains(cause),
            "{error}"
        );
    }
}
