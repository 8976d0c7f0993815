//! Tells the frames in a cell's output from what it printed.

use recount::notebook::record;

use crate::shared::harness;

/// How every frame starts. Its kind follows, then a space, its length, a newline and its body.
const START: &str = "\0recount:";

/// The most bytes from there to the newline.
const LONGEST_HEAD: usize = 50;

pub(super) enum Segment<'a> {
    Printed(&'a [u8]),
    /// A frame: all its bytes, and what it says.
    Frame(&'a [u8], Message<'a>),
}

pub(super) enum Message<'a> {
    /// The cell has come to its end.
    Done,
    /// The body of something that the notebook recorded.
    Entry(&'a [u8]),
    /// It is from another version of the notebook.
    Unknown,
}

/// All of the output, in order. The last segment is printed, though it may be empty.
pub(super) fn split(mut output: &[u8]) -> Vec<Segment<'_>> {
    let mut segments = Vec::new();
    loop {
        let next = starts(output).find_map(|start| Some((start, read(&output[start..])?)));
        let Some((start, (frame, message))) = next else {
            segments.push(Segment::Printed(output));
            return segments;
        };
        segments.push(Segment::Printed(&output[..start]));
        segments.push(Segment::Frame(frame, message));
        output = &output[start + frame.len()..];
    }
}

/// How many bytes were printed, in output whose last frame may not have all arrived.
pub(super) fn printed(output: &[u8]) -> usize {
    let segments = split(output);
    let count = |(at, segment): (usize, &Segment<'_>)| match segment {
        Segment::Printed(text) if at + 1 == segments.len() => {
            starts(text).next().unwrap_or(text.len())
        }
        Segment::Printed(text) => text.len(),
        Segment::Frame(..) => 0,
    };
    segments.iter().enumerate().map(count).sum()
}

/// The whole frame with which this output starts, if it does.
fn read(output: &[u8]) -> Option<(&[u8], Message<'_>)> {
    let newline = output
        .iter()
        .take(LONGEST_HEAD)
        .position(|it| *it == b'\n')?;
    let head = str::from_utf8(&output[..=newline]).ok()?;
    let (_, length) = head.trim_end().split_once(' ')?;
    let frame = output.get(..head.len().checked_add(length.parse().ok()?)?)?;
    let message = match head {
        harness::DONE => Message::Done,
        _ if head.starts_with(record::FRAME) => Message::Entry(&frame[head.len()..]),
        _ => Message::Unknown,
    };
    Some((frame, message))
}

fn starts(output: &[u8]) -> impl Iterator<Item = usize> {
    let start = START.as_bytes();
    (0..output.len()).filter(move |at| output[*at] == start[0] && output[*at..].starts_with(start))
}
