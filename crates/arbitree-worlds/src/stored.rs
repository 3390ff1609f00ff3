//! The envelope of replays and saved matches: a line that names the kind, a format number, a checksum and a body.

use std::io::Read;

use arbitree::{Diagnostic, Diagnostics};
use flate2::Compression;
use flate2::read::{DeflateDecoder, DeflateEncoder};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::{Fault, limits};

/// A kind of stored file.
pub(crate) struct Envelope {
    pub what: &'static str,
    pub format: u32,
    /// How to make one.
    pub help: &'static str,
}

impl Envelope {
    fn first_line(&self) -> String {
        format!("arbitree {}\n", self.what)
    }

    pub fn holds(&self, bytes: &[u8]) -> bool {
        bytes.starts_with(self.first_line().as_bytes())
    }

    pub fn seal(&self, body: &impl Serialize) -> Vec<u8> {
        let body = encode(body);
        [self.first_line().as_bytes(), &self.format.to_le_bytes(), &xxh3_64(&body).to_le_bytes(), &body].concat()
    }

    /// The body of a file. Errors show `name`.
    pub fn open<'a>(&self, name: &str, bytes: &'a [u8]) -> Result<&'a [u8], Diagnostics> {
        let what = self.what;
        let Some(rest) = bytes.strip_prefix(self.first_line().as_bytes()) else {
            let cause = if bytes.is_empty() { ": the file is empty" } else { "" };
            return Err(Diagnostic::about(name, format!("this is not a {what}{cause}")).with_help(self.help).into());
        };
        if bytes.len() as u64 > limits::STORED_BYTES {
            let message = format!("the {what} is over the limit of {} bytes", limits::STORED_BYTES);
            return Err(Diagnostic::about(name, message).into());
        }
        let (format, rest) = rest.split_first_chunk().ok_or_else(|| self.damaged(name, "it is cut short"))?;
        let format = u32::from_le_bytes(*format);
        if format > self.format {
            let message = format!("the {what} has format {format}, and this version reads format {}", self.format);
            return Err(Diagnostic::about(name, message).with_help("open it with a newer arbitree").into());
        }
        match rest.split_first_chunk() {
            Some((sum, body)) if format == self.format && u64::from_le_bytes(*sum) == xxh3_64(body) => Ok(body),
            _ => Err(self.damaged(name, "it is cut short, or its checksum is wrong")),
        }
    }

    pub fn damaged(&self, name: &str, cause: impl std::fmt::Display) -> Diagnostics {
        Diagnostic::about(name, format!("the {} is damaged: {cause}", self.what)).into()
    }
}

/// What a world's [`restored`](crate::World::restored) gives, when it has checked whether its state is `sound`.
pub(crate) fn check_sound(sound: bool) -> Result<(), Fault> {
    if sound { Ok(()) } else { Err(Fault::new("", "no match could reach the state of its world")) }
}

pub(crate) fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("a world's state can be stored with postcard")
}

/// Stores a value as packed JSON, which later versions can add keys to.
pub(crate) fn pack_json(value: &impl Serialize) -> Vec<u8> {
    pack(&serde_json::to_vec(value).expect("every key is text"))
}

pub(crate) fn unpack_json<T: DeserializeOwned>(packed: &[u8]) -> Result<T, String> {
    parse_json(&unpack(packed)?)
}

pub(crate) fn parse_json<T: DeserializeOwned>(text: &[u8]) -> Result<T, String> {
    // A value takes two bytes as text and far more in memory. Each but the first follows one of these signs.
    if text.iter().filter(|byte| b",[{".contains(byte)).count() > limits::STORED_VALUES {
        return Err(format!("a part of it holds over the limit of {} values", limits::STORED_VALUES));
    }
    serde_json::from_slice(text).map_err(|error| error.to_string())
}

pub(crate) fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, String> {
    postcard::from_bytes(bytes).map_err(|error| error.to_string())
}

pub(crate) fn pack(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    DeflateEncoder::new(bytes, Compression::default()).read_to_end(&mut packed).expect("memory can be read");
    packed
}

pub(crate) fn unpack(packed: &[u8]) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let mut reader = DeflateDecoder::new(packed).take(limits::UNPACKED_BYTES + 1);
    reader.read_to_end(&mut bytes).map_err(|error| error.to_string())?;
    if reader.limit() == 0 {
        return Err(format!("a part of it unpacks to over the limit of {} bytes", limits::UNPACKED_BYTES));
    }
    Ok(bytes)
}
