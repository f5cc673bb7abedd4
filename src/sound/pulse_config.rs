//! Locates the PulseAudio server and the authentication cookie, in libpulse's search order.

use std::path::PathBuf;
use std::{env, fs};

const DEFAULT_PORT: u16 = 4713;

#[derive(Debug, PartialEq, Eq)]
pub enum ServerAddress {
    Unix(PathBuf),
    /// `host:port`.
    Tcp(String),
}

fn get_path_variable(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

fn get_home_path(relative_path: &str) -> Option<PathBuf> {
    Some(env::home_dir()?.join(relative_path))
}

/// The directories that may hold `client.conf` and `cookie`.
fn list_config_directories() -> impl Iterator<Item = PathBuf> {
    let xdg_directory = get_path_variable("XDG_CONFIG_HOME").map(|directory| directory.join("pulse"));
    [xdg_directory, get_home_path(".config/pulse"), get_home_path(".pulse")].into_iter().flatten()
}

/// The value of `key` in the first `client.conf` that exists.
fn read_client_setting(key: &str) -> Option<String> {
    let paths = list_config_directories().chain(["/etc/pulse".into()]).map(|directory| directory.join("client.conf"));
    let text = get_path_variable("PULSE_CLIENTCONFIG")
        .into_iter()
        .chain(paths)
        .find_map(|path| fs::read_to_string(path).ok())?;
    let mut settings = text.lines().filter_map(|line| line.split(['#', ';']).next()?.split_once('='));
    let (_, value) = settings.rfind(|(name, _)| name.trim() == key)?;
    let value = value.trim();
    (!value.is_empty()).then(|| value.to_owned())
}

/// Parses `/path`, `unix:/path` or `tcp:host:port`, each with an optional `{machine-id}` prefix.
fn parse_address(entry: &str) -> ServerAddress {
    let entry = entry.strip_prefix('{').and_then(|rest| rest.split_once('}')).map_or(entry, |(_, address)| address);
    match entry.split_once(':') {
        _ if entry.starts_with('/') => ServerAddress::Unix(entry.into()),
        Some(("unix", path)) => ServerAddress::Unix(path.into()),
        Some(("tcp" | "tcp4" | "tcp6", host)) => parse_host(host),
        _ => parse_host(entry),
    }
}

fn parse_host(host: &str) -> ServerAddress {
    let has_port = host.rsplit_once(':').is_some_and(|(_, port)| port.parse::<u16>().is_ok());
    ServerAddress::Tcp(if has_port { host.to_owned() } else { format!("{host}:{DEFAULT_PORT}") })
}

pub fn list_server_addresses() -> Vec<ServerAddress> {
    let environment_servers = env::var("PULSE_SERVER").ok().filter(|servers| !servers.is_empty());
    if let Some(servers) = environment_servers.or_else(|| read_client_setting("default-server")) {
        return servers.split_whitespace().map(parse_address).collect();
    }
    let machine_id = fs::read_to_string("/etc/machine-id").or_else(|_| fs::read_to_string("/proc/sys/kernel/hostname"));
    let runtime_directory_name = format!("{}-runtime", machine_id.unwrap_or_default().trim());
    let directories = get_path_variable("PULSE_RUNTIME_PATH")
        .into_iter()
        .chain(get_path_variable("XDG_RUNTIME_DIR").map(|directory| directory.join("pulse")))
        .chain(list_config_directories().map(|directory| directory.join(&runtime_directory_name)))
        .chain(["/var/run/pulse".into()]);
    directories.map(|directory| ServerAddress::Unix(directory.join("native"))).collect()
}

pub fn read_cookie() -> Option<Vec<u8>> {
    get_path_variable("PULSE_COOKIE")
        .into_iter()
        .chain(read_client_setting("cookie-file").map(PathBuf::from))
        .chain(list_config_directories().map(|directory| directory.join("cookie")))
        .chain(get_home_path(".pulse-cookie"))
        .find_map(|path| fs::read(path).ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parse_address_accepts_unix_and_tcp_formats() {
        for entry in ["/run/p", "unix:/run/p", "{0123abc}unix:/run/p"] {
            assert_eq!(parse_address(entry), ServerAddress::Unix("/run/p".into()));
        }
        for entry in ["localhost", "tcp:localhost", "tcp4:localhost:4713", "localhost:4713"] {
            assert_eq!(parse_address(entry), ServerAddress::Tcp("localhost:4713".into()));
        }
    }
}
