//! Lets mcproof drive the client of the Rust SDK. docs/drivers.md describes the protocol.

#![expect(deprecated, reason = "roots and sampling are deprecated, and still to be checked")]

use std::time::Duration;

use anyhow::{Context, Result};
use rmcp::model::*;
use rmcp::service::{
    ClientLifecycleMode, ClientServiceExt, PeerRequestOptions, RequestContext, RunningService, Subscription,
};
use rmcp::transport::streamable_http_client::StreamableHttpClientTransportConfig;
use rmcp::transport::{StreamableHttpClientTransport, TokioChildProcess};
use rmcp::{ClientHandler, RoleClient, ServiceError};
use serde::de::DeserializeOwned;
use serde_json::{Value, from_value, json};
use tokio::io::{AsyncBufReadExt, BufReader};

struct User;

fn typed<T: DeserializeOwned>(value: Value) -> T {
    from_value(value).expect("the value has that type")
}

impl ClientHandler for User {
    fn get_info(&self) -> ClientConfig {
        let mut info = ClientConfig::default();
        info.capabilities = typed(json!({"roots": {"listChanged": true}, "sampling": {}, "elicitation": {"form": {}}}));
        info
    }

    async fn list_roots(&self, _: RequestContext<RoleClient>) -> Result<ListRootsResult, ErrorData> {
        Ok(typed(json!({"roots": [{"uri": "file:///workspace"}]})))
    }

    async fn create_message(
        &self,
        _: CreateMessageRequestParams,
        _: RequestContext<RoleClient>,
    ) -> Result<CreateMessageResult, ErrorData> {
        Ok(typed(json!({"role": "assistant", "content": {"type": "text", "text": "Hello."}, "model": "none"})))
    }

    async fn create_elicitation(
        &self,
        request: ElicitRequestParams,
        _: RequestContext<RoleClient>,
    ) -> Result<ElicitResult, ErrorData> {
        let request = json!(request);
        let Some(fields) = request["requestedSchema"]["properties"].as_object() else {
            return Ok(typed(json!({"action": "decline"})));
        };
        let blank = |field: &Value| if field["type"] == "boolean" { json!(true) } else { json!("text") };
        let content: Value =
            fields.iter().map(|(name, field)| (name, field.get("default").cloned().unwrap_or(blank(field)))).collect();
        Ok(typed(json!({"action": "accept", "content": content})))
    }
}

#[derive(Default)]
struct Driver {
    client: Option<RunningService<RoleClient, User>>,
    subscriptions: Vec<Subscription>,
}

async fn connect(server: &Value) -> Result<RunningService<RoleClient, User>> {
    let address = server["address"].as_str().context("no address")?;
    let mode = ClientLifecycleMode::Auto { preferred_versions: vec![ProtocolVersion::LATEST], legacy_version: None };
    if server["transport"] == "stdio" {
        let child = TokioChildProcess::new(tokio::process::Command::new(address))?;
        return Ok(User.serve_with_lifecycle(child, mode).await?);
    }
    let mut config = StreamableHttpClientTransportConfig::with_uri(address);
    for (name, value) in server["headers"].as_object().into_iter().flatten() {
        config.custom_headers.insert(name.parse()?, value.as_str().unwrap_or_default().parse()?);
    }
    Ok(User.serve_with_lifecycle(StreamableHttpClientTransport::from_config(config), mode).await?)
}

impl Driver {
    /// Gives no value for what the SDK cannot do.
    async fn perform(&mut self, method: &str, params: Value, timeout: Option<Duration>) -> Result<Option<Value>> {
        if method == "connect" {
            self.client = Some(tokio::time::timeout(timeout.unwrap_or(Duration::MAX), connect(&params)).await??);
            return Ok(Some(json!({})));
        }
        let client = self.client.as_mut().context("not connected")?;
        Ok(Some(match (method, timeout) {
            ("close", _) => {
                self.subscriptions.clear();
                client.close().await.map(|_| json!({}))?
            }
            ("tools/list", _) => json!({"tools": client.list_all_tools().await?}),
            ("prompts/list", _) => json!({"prompts": client.list_all_prompts().await?}),
            ("resources/list", _) => json!({"resources": client.list_all_resources().await?}),
            ("tools/call", None) => json!(client.call_tool(from_value(params)?).await?),
            ("tools/call", Some(timeout)) => {
                let request = CallToolRequest::new(from_value(params)?).into();
                let call = client.send_request_with_option(request, PeerRequestOptions::with_timeout(timeout)).await?;
                json!(call.await_response().await?)
            }
            ("prompts/get", _) => json!(client.get_prompt(from_value(params)?).await?),
            ("resources/read", _) => json!(client.read_resource(from_value(params)?).await?),
            ("completion/complete", _) => json!(client.complete(from_value(params)?).await?),
            ("subscriptions/listen", _) => {
                self.subscriptions.push(client.listen(from_value(params["notifications"].clone())?).await?);
                json!({})
            }
            ("subscriptions/received", _) => {
                let mut counts = vec![0; self.subscriptions.len()];
                for (subscription, count) in self.subscriptions.iter_mut().zip(&mut counts) {
                    while let Ok(Ok(Some(_))) = tokio::time::timeout(Duration::ZERO, subscription.next()).await {
                        *count += 1;
                    }
                }
                json!({"counts": counts})
            }
            ("notifications/roots/list_changed", _) => client.notify_roots_list_changed().await.map(|()| json!({}))?,
            _ => return Ok(None),
        }))
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let (mut driver, mut lines) = (Driver::default(), BufReader::new(tokio::io::stdin()).lines());
    println!("{}", json!({"mcproof": "ready"}));
    while let Some(line) = lines.next_line().await? {
        let command: Value = line.parse()?;
        let (method, timeout) = (command["method"].as_str().unwrap_or_default(), command["timeout"].as_u64());
        let report = match driver.perform(method, command["params"].clone(), timeout.map(Duration::from_millis)).await {
            Ok(Some(result)) => json!({"result": result}),
            Ok(None) => json!({"unsupported": true}),
            Err(error) => match error.downcast_ref() {
                Some(ServiceError::McpError(refusal)) => json!({"error": refusal}),
                _ => json!({"error": {"message": format!("{error:#}")}}),
            },
        };
        println!("{report}");
    }
    Ok(())
}
