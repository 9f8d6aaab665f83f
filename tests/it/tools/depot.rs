//! A small stateful server on TCP, whose ids are only in text. Each connection has its own data.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};

use serde_json::{Value, json};

/// The code that opens the vault, which the server never shows.
pub const CODE: &str = "open sesame";

#[derive(Clone, Copy, PartialEq)]
pub enum Bug {
    None,
    /// Weighing a crate that was shipped reads a member of nothing.
    WeighShipped,
    /// The read-only `heaviest` reverses the list.
    ReadOnlyReorders,
}

struct Depot {
    bug: Bug,
    /// Makes the ids of one connection unknown to the others.
    salt: u32,
    made: u32,
    crates: Vec<String>,
    shipped: Vec<String>,
}

/// The arguments that make it the target.
pub fn start(bug: Bug) -> Vec<String> {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("tcp://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for (stream, salt) in listener.incoming().flatten().zip(10..) {
            std::thread::spawn(move || {
                Depot { bug, salt, made: 0, crates: Vec::new(), shipped: Vec::new() }.serve(stream)
            });
        }
    });
    ["--revision", "2025-11-25", "--url", &url].map(String::from).into()
}

fn tools() -> Value {
    let tool = |name: &str, is_read_only: bool, arguments: &[&str]| {
        let properties: Value = arguments.iter().map(|name| (*name, json!({"type": "string"}))).collect();
        let schema = json!({"type": "object", "properties": properties, "required": arguments});
        json!({"name": name, "description": "A tool.", "inputSchema": schema, "annotations": {"readOnlyHint": is_read_only}})
    };
    json!([
        tool("weigh", true, &["crate_id"]),
        tool("ship", false, &["crate_id"]),
        tool("add_crate", false, &["label"]),
        tool("list_crates", true, &[]),
        tool("heaviest", true, &[]),
        tool("vault", true, &["phrase"]),
    ])
}

impl Depot {
    fn serve(mut self, mut stream: TcpStream) {
        stream.set_nodelay(true).unwrap();
        for line in BufReader::new(stream.try_clone().unwrap()).split(b'\n').map_while(Result::ok) {
            let request: Value = serde_json::from_slice(&line).unwrap_or_default();
            let identity = json!({"name": "depot", "version": "1"});
            let capabilities = json!({"tools": {}});
            let (key, value) = match request["method"].as_str() {
                _ if !request["id"].is_string() && !request["id"].is_i64() => continue,
                Some("initialize") => (
                    "result",
                    json!({"protocolVersion": "2025-11-25", "capabilities": capabilities, "serverInfo": identity}),
                ),
                Some("tools/list") => ("result", json!({"tools": tools()})),
                Some("tools/call") => {
                    let outcome = self.call(&request["params"]);
                    let (Ok(text) | Err(text)) = &outcome;
                    ("result", json!({"content": [{"type": "text", "text": text}], "isError": outcome.is_err()}))
                }
                Some("ping") => ("result", json!({})),
                Some(_) => ("error", json!({"code": -32601, "message": "No such method"})),
                None => continue,
            };
            _ = stream
                .write_all(format!("{}\n", json!({"jsonrpc": "2.0", "id": request["id"], key: value})).as_bytes());
        }
    }

    fn call(&mut self, params: &Value) -> Result<String, String> {
        let id = params["arguments"]["crate_id"].as_str().unwrap_or_default().to_owned();
        let position = self.crates.iter().position(|known| *known == id).ok_or("No such crate".to_owned());
        match params["name"].as_str().unwrap_or_default() {
            "add_crate" => {
                self.made += 1;
                let id = format!("c{}-{}", self.salt, self.made);
                self.crates.push(id.clone());
                Ok(format!("Stored as {id}"))
            }
            "weigh" if self.bug == Bug::WeighShipped && self.shipped.contains(&id) => {
                Err("Cannot read properties of undefined (reading 'kilos')".to_owned())
            }
            "weigh" => position.map(|_| "Light".to_owned()),
            "ship" => {
                self.shipped.push(self.crates.remove(position?));
                Ok("On its way".to_owned())
            }
            "list_crates" => Ok(self.crates[..self.crates.len().min(20)].join("\n")),
            "heaviest" => {
                if self.bug == Bug::ReadOnlyReorders {
                    self.crates.reverse();
                }
                Ok("All weigh the same".to_owned())
            }
            "vault" if params["arguments"]["phrase"] == CODE => Ok("Empty".to_owned()),
            "vault" => Err("Wrong phrase, Quorvath".to_owned()),
            _ => Err("No such tool".to_owned()),
        }
    }
}
