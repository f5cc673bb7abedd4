//! Plays through a PulseAudio server, or PipeWire's implementation of the same protocol.

use std::env;
use std::ffi::CString;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::os::unix::net::UnixStream;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use nix::sys::socket::{setsockopt, sockopt};
use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{self, Command, CommandReply, ProtocolError};

use super::mixer::{Mixer, MixerCommand};
use super::pulse_config::{ServerAddress, list_server_addresses, read_cookie};

const SAMPLE_RATE: u32 = 48_000;
const SAMPLE_BYTES: u32 = 2;
const MAX_BLOCK_SAMPLE_COUNT: usize = 1024;
/// By default the server buffers two seconds.
const LATENCY_MS: u32 = 50;
/// After a read times out, the stream checks whether the player has been disabled.
const READ_TIMEOUT: Duration = Duration::from_secs(5);
/// The server rejects a cookie of any other length, even if it authenticates the client by user id.
const COOKIE_BYTES: usize = 256;

trait Socket: Read + Write {}

impl<T: Read + Write> Socket for T {}

fn connect_socket(address: &ServerAddress) -> io::Result<Box<dyn Socket>> {
    match address {
        ServerAddress::Unix(path) => {
            let socket = UnixStream::connect(path)?;
            socket.set_read_timeout(Some(READ_TIMEOUT))?;
            // The server authenticates its own user by these credentials, and may enable the option too late itself.
            setsockopt(&socket, sockopt::PassCred, &true)?;
            Ok(Box::new(socket))
        }
        ServerAddress::Tcp(host_and_port) => {
            let socket = TcpStream::connect(host_and_port)?;
            socket.set_read_timeout(Some(READ_TIMEOUT))?;
            Ok(Box::new(socket))
        }
    }
}

fn build_client_properties() -> protocol::Props {
    let mut properties = protocol::Props::new();
    properties.set(protocol::Prop::ApplicationName, c"drawsnear");
    properties.set(protocol::Prop::MediaName, c"drawsnear");
    properties.set(protocol::Prop::MediaRole, c"game");
    properties
}

fn build_stream_params(properties: protocol::Props) -> protocol::PlaybackStreamParams {
    let sink_name = env::var("PULSE_SINK").ok().filter(|name| !name.is_empty());
    protocol::PlaybackStreamParams {
        sample_spec: protocol::SampleSpec {
            format: protocol::SampleFormat::S16Le,
            channels: 1,
            sample_rate: SAMPLE_RATE,
        },
        channel_map: protocol::ChannelMap::mono(),
        buffer_attr: BufferAttr { target_length: SAMPLE_RATE / 1000 * LATENCY_MS * SAMPLE_BYTES, ..Default::default() },
        flags: StreamFlags { adjust_latency: true, ..Default::default() },
        sink_name: sink_name.and_then(|name| CString::new(name).ok()),
        props: properties,
        ..Default::default()
    }
}

pub struct PulseStream {
    socket: BufReader<Box<dyn Socket>>,
    protocol_version: u16,
    channel: u32,
    /// The number of bytes that the server has requested and not yet received.
    requested_byte_count: u32,
}

impl PulseStream {
    /// Opens a playback stream on the first server that accepts one.
    pub fn open() -> Option<Self> {
        list_server_addresses().iter().find_map(|address| Self::connect_to_server(address).ok())
    }

    fn connect_to_server(address: &ServerAddress) -> Result<Self, ProtocolError> {
        let socket = BufReader::new(connect_socket(address)?);
        let mut stream = Self { socket, protocol_version: protocol::MAX_VERSION, channel: 0, requested_byte_count: 0 };
        stream.authenticate_client()?;

        let properties = build_client_properties();
        stream.send_request::<protocol::SetClientNameReply>(Command::SetClientName(properties.clone()))?;

        let params = build_stream_params(properties);
        let reply: protocol::CreatePlaybackStreamReply = stream.send_request(Command::CreatePlaybackStream(params))?;
        Ok(Self { channel: reply.channel, requested_byte_count: reply.requested_bytes, ..stream })
    }

    /// Sends the cookie and negotiates `protocol_version`.
    fn authenticate_client(&mut self) -> Result<(), ProtocolError> {
        let mut cookie = read_cookie().unwrap_or_default();
        cookie.resize(COOKIE_BYTES, 0);
        let params =
            protocol::AuthParams { version: self.protocol_version, supports_shm: false, supports_memfd: false, cookie };
        let reply: protocol::AuthReply = self.send_request(Command::Auth(params))?;
        self.protocol_version = self.protocol_version.min(reply.version);
        Ok(())
    }

    fn send_request<Reply: CommandReply>(&mut self, command: Command) -> Result<Reply, ProtocolError> {
        protocol::write_command_message(self.socket.get_mut(), 0, &command, self.protocol_version)?;
        let (_, reply) = protocol::read_reply_message(&mut self.socket, self.protocol_version)?;
        Ok(reply)
    }

    /// Sends samples as the server requests them, so that the server's clock drives playback.
    pub fn run_playback(mut self, command_receiver: Receiver<MixerCommand>) -> Result<(), ProtocolError> {
        let mut mixer = Mixer::new(command_receiver, SAMPLE_RATE);
        while !mixer.is_finished() {
            self.send_samples(&mut mixer)?;
            match self.socket.fill_buf().map_err(|error| error.kind()) {
                // The read times out while the sink is suspended, and a signal interrupts it.
                Err(ErrorKind::WouldBlock | ErrorKind::Interrupted) if mixer.process_commands() => {}
                Err(_) => break,
                Ok(_) => match self.receive_command()? {
                    Some(Command::Request(request)) => {
                        self.requested_byte_count = self.requested_byte_count.saturating_add(request.length)
                    }
                    Some(Command::PlaybackStreamKilled(_)) => break,
                    _ => {}
                },
            }
        }
        Ok(())
    }

    fn send_samples(&mut self, mixer: &mut Mixer) -> Result<(), ProtocolError> {
        let mut buffer = [0.0; MAX_BLOCK_SAMPLE_COUNT];
        while self.requested_byte_count >= SAMPLE_BYTES {
            let requested_sample_count = (self.requested_byte_count / SAMPLE_BYTES) as usize;
            let samples = &mut buffer[..requested_sample_count.min(MAX_BLOCK_SAMPLE_COUNT)];
            mixer.fill_buffer(samples);
            let bytes: Vec<_> = samples.iter().flat_map(|sample| ((sample * 32767.0) as i16).to_le_bytes()).collect();
            protocol::write_memblock(self.socket.get_mut(), self.channel, &bytes, 0)?;
            self.requested_byte_count -= bytes.len() as u32;
        }
        Ok(())
    }

    /// Reads a whole message before parsing it, so that an unknown command does not desynchronize the stream.
    fn receive_command(&mut self) -> Result<Option<Command>, ProtocolError> {
        let message_length = protocol::read_descriptor(&mut self.socket)?.length;
        let mut message = Vec::new();
        self.socket.by_ref().take(message_length.into()).read_to_end(&mut message)?;
        Ok(Command::read_tag_prefixed(&mut &message[..], self.protocol_version).ok().map(|(_, command)| command))
    }
}
