//! The part of NumPy's `.npy` format that the protocol uses: version 1, little-endian, C order.

use std::io::{Error, ErrorKind, Read, Result};

const MAGIC: &[u8] = b"\x93NUMPY\x01\x00";

pub trait Element: Copy {
    /// NumPy's name for the type.
    const DESCR: &str;
    fn read(source: &mut impl Read) -> Result<Self>;
    fn append_to(self, bytes: &mut Vec<u8>);
}

macro_rules! elements {
    ($($type:ty = $descr:literal),*) => {$(
        impl Element for $type {
            const DESCR: &str = $descr;

            fn read(source: &mut impl Read) -> Result<Self> {
                let mut bytes = [0; size_of::<Self>()];
                source.read_exact(&mut bytes)?;
                Ok(Self::from_le_bytes(bytes))
            }

            fn append_to(self, bytes: &mut Vec<u8>) {
                bytes.extend(self.to_le_bytes());
            }
        }
    )*};
}

elements!(u8 = "|u1", i32 = "<i4", u32 = "<u4", i64 = "<i8", u64 = "<u8", f64 = "<f8");

/// The elements and the shape. Another type or order is an error, never a conversion.
pub fn read<T: Element>(mut source: impl Read) -> Result<(Vec<T>, Vec<usize>)> {
    let invalid = |reason: String| Error::new(ErrorKind::InvalidData, reason);
    let mut start = [0; MAGIC.len() + 2];
    source.read_exact(&mut start)?;
    if !start.starts_with(MAGIC) {
        return Err(invalid("not a version 1 .npy file".into()));
    }
    let mut header = vec![0; u16::from_le_bytes([start[8], start[9]]).into()];
    source.read_exact(&mut header)?;
    let header = String::from_utf8_lossy(&header);
    if !header.contains(&format!("'{}'", T::DESCR)) || !header.contains("'fortran_order': False") {
        return Err(invalid(format!("expected {} in C order, not {}", T::DESCR, header.trim())));
    }
    let sizes = header.split(['(', ')']).nth(1).ok_or_else(|| invalid("no shape".into()))?;
    let shape: Vec<usize> = (sizes.split(',').map(str::trim).filter(|size| !size.is_empty()))
        .map(|size| size.parse().map_err(|_| invalid(format!("bad shape ({sizes})"))))
        .collect::<Result<_>>()?;
    let values = (0..shape.iter().product()).map(|_| T::read(&mut source));
    Ok((values.collect::<Result<_>>()?, shape))
}

pub fn encode<T: Element>(values: &[T], shape: &[usize]) -> Vec<u8> {
    assert_eq!(values.len(), shape.iter().product::<usize>(), "the shape is {shape:?}");
    let sizes: String = shape.iter().map(|size| format!("{size},")).collect();
    let fields = format!("{{'descr': '{}', 'fortran_order': False, 'shape': ({sizes})}}", T::DESCR);
    // The data start at a multiple of 64 bytes.
    let width = (MAGIC.len() + 3 + fields.len()).next_multiple_of(64) - MAGIC.len() - 3;
    let header = format!("{fields:width$}\n");
    let mut bytes = [MAGIC, &(header.len() as u16).to_le_bytes(), header.as_bytes()].concat();
    values.iter().for_each(|value| value.append_to(&mut bytes));
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arrays_come_back_as_written() {
        let values = [i64::MIN, -1, 0, 1, 2, i64::MAX];
        let bytes = encode(&values, &[2, 3]);
        assert_eq!((bytes.len() - 48) % 64, 0);
        assert_eq!(read::<i64>(&bytes[..]).unwrap(), (values.to_vec(), vec![2, 3]));
    }

    #[test]
    fn another_type_or_a_short_file_is_refused() {
        let bytes = encode(&[1.0, 2.0], &[2]);
        assert!(read::<i64>(&bytes[..]).unwrap_err().to_string().contains("expected <i8"));
        assert!(read::<f64>(&bytes[..bytes.len() - 1]).is_err());
    }
}
