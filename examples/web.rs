//! Builds the browser version into `target/web` and serves it on localhost.
//!
//! `cargo run --example web`. The folder is a static site that any web server can host.

use std::error::Error;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs, thread};

use clap::Parser;

const TARGET: &str = "wasm32-unknown-unknown";
/// Each module and its instructions. The second is faster, where the browser has relaxed SIMD.
const MODULES: [(&str, &str); 2] =
    [("mirror_maze.wasm", "+simd128"), ("mirror_maze_relaxed.wasm", "+simd128,+relaxed-simd")];

/// Builds the browser version and serves it on localhost.
#[derive(Parser)]
struct Arguments {
    /// The port to serve on; 0 picks a free one
    #[arg(long, default_value_t = 8080)]
    port: u16,
    /// Build the site and stop
    #[arg(long)]
    build_only: bool,
    /// Serve the site as it was last built
    #[arg(long, conflicts_with = "build_only")]
    serve_only: bool,
    /// The bin folder of a Rust toolchain that has the WebAssembly target [default: the one in use]
    #[arg(long, value_name = "FOLDER")]
    toolchain: Option<PathBuf>,
}

fn main() -> ExitCode {
    let Err(error) = run(Arguments::parse()) else { return ExitCode::SUCCESS };
    eprintln!("error: {error}");
    ExitCode::FAILURE
}

fn run(arguments: Arguments) -> Result<(), Box<dyn Error>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let target = root.join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()));
    let site = target.join("web");
    if !arguments.serve_only {
        fs::create_dir_all(&site)?;
        for file in fs::read_dir(root.join("assets/web"))? {
            let file = file?;
            fs::copy(file.path(), site.join(file.file_name()))?;
        }
        for (name, features) in MODULES {
            let folder = target.join("web-build").join(name).with_extension("");
            let module = compile(root, &folder, features, arguments.toolchain.as_deref())?;
            let bytes = fs::copy(module, site.join(name))?;
            let chooser = site.join("module.js");
            let script = fs::read_to_string(&chooser)?;
            fs::write(&chooser, script.replace(&format!("\"{name} bytes\""), &bytes.to_string()))?;
        }
        stamp_version(&site)?;
        eprintln!("Built {}", site.display());
    }
    if arguments.build_only { Ok(()) } else { serve(&site, arguments.port) }
}

/// Names the service worker's cache after the site's contents.
fn stamp_version(site: &Path) -> io::Result<()> {
    let mut paths = fs::read_dir(site)?.map(|file| Ok(file?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    let mut hasher = DefaultHasher::new();
    for path in paths.iter().filter(|path| path.is_file()) {
        fs::read(path)?.hash(&mut hasher);
    }
    let worker = site.join("offline.js");
    fs::write(&worker, fs::read_to_string(&worker)?.replace("unbuilt", &format!("{:016x}", hasher.finish())))
}

fn compile(
    root: &Path,
    target: &Path,
    features: &str,
    toolchain: Option<&Path>,
) -> Result<PathBuf, Box<dyn Error>> {
    let mut cargo = Command::new(toolchain.map_or(env!("CARGO").into(), |bin| bin.join("cargo")));
    cargo.envs(toolchain.map(|bin| ("RUSTC", bin.join("rustc"))));
    cargo.current_dir(root).env("CARGO_TARGET_DIR", target);
    cargo.env("RUSTFLAGS", format!("-C target-feature={features} -C strip=symbols"));
    cargo.args(["build", "--package", "mirror-maze-web", "--release", "--target", TARGET]);
    let status = cargo.status().map_err(|error| format!("cannot run {:?}: {error}", cargo.get_program()))?;
    if !status.success() {
        return Err(
            format!("the build failed; if the target is missing, run `rustup target add {TARGET}`").into()
        );
    }
    Ok(target.join(TARGET).join("release/mirror_maze_web.wasm"))
}

fn serve(site: &Path, port: u16) -> Result<(), Box<dyn Error>> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
        .map_err(|error| format!("cannot listen on port {port}: {error}; choose another with --port"))?;
    println!("Play at http://localhost:{}/", listener.local_addr()?.port());
    thread::scope(|scope| {
        for stream in listener.incoming().flatten() {
            // A browser that hangs up early is no concern of ours.
            scope.spawn(move || answer(&stream, site).ok());
        }
    });
    Ok(())
}

fn answer(mut stream: &TcpStream, site: &Path) -> io::Result<()> {
    let mut head = BufReader::new(stream.take(1 << 16)).lines().map_while(Result::ok);
    let request = head.next().unwrap_or_default();
    head.take_while(|line| !line.is_empty()).for_each(drop);
    let name = match request.strip_prefix("GET /").and_then(|rest| rest.split([' ', '?']).next()) {
        Some("") => "index.html",
        name => name.unwrap_or_default(),
    };
    // Only a name in the folder's own listing is served, so no path can lead out of it.
    let file = fs::read_dir(site)?.flatten().find(|file| file.file_name() == name);
    let (status, body) = match file {
        Some(file) => ("200 OK", fs::read(file.path())?),
        None => ("404 Not Found", Vec::new()),
    };
    let media = match name.rsplit('.').next() {
        Some("html") => "text/html",
        Some("css") => "text/css",
        Some("js") => "text/javascript",
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        Some("wasm") => "application/wasm",
        _ => "application/json",
    };
    let length = body.len();
    write!(stream, "HTTP/1.0 {status}\r\nContent-Type: {media}\r\nContent-Length: {length}\r\n\r\n")?;
    stream.write_all(&body)
}
