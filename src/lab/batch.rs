//! Executes JSON Lines requests, and writes one line for each.

use std::io::{self, BufRead, BufReader, Read, Write};

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::Serialize;
use serde_json::Value;

use super::ops;
use crate::content::Content;
use crate::document::{LoadError, Node};

const MAX_LINE_BYTES: u64 = 16 << 20;

#[derive(Serialize)]
struct ErrorResponse {
    #[serde(rename = "error")]
    message: String,
    #[serde(rename = "line")]
    line_number: u64,
}

/// Responds to each line before reading the next, and skips blank lines. Returns the number of failed requests.
pub fn process_requests(content: &Content, input: impl Read, mut output: impl Write) -> io::Result<usize> {
    let mut reader = BufReader::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input));
    let mut line = Vec::new();
    let mut response = Vec::new();
    let mut error_count = 0;
    for line_number in 1_u64.. {
        line.clear();
        if reader.by_ref().take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut line)? == 0 {
            break;
        }
        let result = if line.len() as u64 > MAX_LINE_BYTES && !line.ends_with(b"\n") {
            reader.skip_until(b'\n')?;
            Err(LoadError::new(format!("it is longer than {} MiB", MAX_LINE_BYTES >> 20)))
        } else if line.trim_ascii().is_empty() {
            continue;
        } else {
            process_line(content, &line)
        };
        response.clear();
        match result {
            Ok(value) => serde_json::to_writer(&mut response, &value)?,
            Err(error) => {
                error_count += 1;
                let message = format!("line {line_number}: {error}");
                serde_json::to_writer(&mut response, &ErrorResponse { message, line_number })?;
            }
        }
        response.push(b'\n');
        output.write_all(&response)?;
        output.flush()?;
    }
    Ok(error_count)
}

fn process_line(content: &Content, line: &[u8]) -> Result<Value, LoadError> {
    let mut request: Node = serde_json::from_slice(line.trim_ascii_end()).map_err(convert_syntax_error)?;
    // Ignoring `expect` lets a file of test cases be used as input unchanged.
    request.take("expect");
    Ok(ops::execute_request(content, request)?)
}

fn convert_syntax_error(error: serde_json::Error) -> LoadError {
    let is_framing_error = error.is_eof() || error.to_string().starts_with("trailing characters");
    let hint = if is_framing_error { "; write each request whole on one line, with no list around them" } else { "" };
    // The parser sees a single line, so its line number is always 1.
    LoadError::new(format!("this is not JSON: {error}{hint}").replace(" line 1 ", " "))
}
