//! What is around the contents of a stored snapshot: what it is, its format, and a checksum.

use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use super::SnapshotError;
use crate::limits;

pub(super) fn seal(magic: &[u8], format: u8, contents: &impl Serialize) -> Vec<u8> {
    let mut bytes = postcard::to_extend(contents, [magic, &[format]].concat()).expect("these types always serialize");
    bytes.extend(xxh3_64(&bytes).to_le_bytes());
    bytes
}

/// `read` gets the format, which is at most `latest`, and the contents.
pub(super) fn open<'b, T>(
    magic: &[u8],
    latest: u8,
    bytes: &'b [u8],
    read: impl FnOnce(u8, &'b [u8]) -> postcard::Result<T>,
) -> Result<T, SnapshotError> {
    let damaged = |cause: &str| SnapshotError::Damaged(cause.to_owned());
    if bytes.len() > limits::SNAPSHOT_BYTES {
        return Err(SnapshotError::TooLarge);
    }
    let rest = bytes.strip_prefix(magic).ok_or(SnapshotError::NotASnapshot)?;
    let (&format, rest) = rest.split_first().ok_or_else(|| damaged("it is cut short"))?;
    if !(1..=latest).contains(&format) {
        return Err(SnapshotError::Format(format));
    }
    let (body, checksum) = rest.split_last_chunk().ok_or_else(|| damaged("it is cut short"))?;
    if xxh3_64(&bytes[..bytes.len() - checksum.len()]) != u64::from_le_bytes(*checksum) {
        return Err(damaged("its checksum does not match"));
    }
    read(format, body).map_err(|error| damaged(&error.to_string()))
}

/// With serde a snapshot is its bytes, in hex if the format is text.
macro_rules! serde_as_bytes {
    ($snapshot:ident) => {
        impl serde::Serialize for $snapshot {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let bytes = self.to_bytes();
                if serializer.is_human_readable() {
                    hex::encode(bytes).serialize(serializer)
                } else {
                    bytes.serialize(serializer)
                }
            }
        }

        impl<'de> serde::Deserialize<'de> for $snapshot {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let bytes = if deserializer.is_human_readable() {
                    hex::decode(String::deserialize(deserializer)?)
                        .map_err(|_| serde::de::Error::custom(SnapshotError::NotASnapshot))?
                } else {
                    Vec::deserialize(deserializer)?
                };
                Self::from_bytes(&bytes).map_err(serde::de::Error::custom)
            }
        }
    };
}

pub(super) use serde_as_bytes;
