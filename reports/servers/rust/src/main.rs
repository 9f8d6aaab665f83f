//! A tool, a resource and a prompt on the Rust SDK, over stdio.

use rmcp::handler::server::wrapper::Parameters;
use rmcp::model::*;
use rmcp::service::RequestContext;
use rmcp::{RoleServer, ServerHandler, ServiceExt, schemars};
use rmcp::{prompt, prompt_handler, prompt_router, tool, tool_handler, tool_router};

const MOTTO: &str = "words://motto";

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Text {
    text: String,
}

struct Words;

#[tool_router]
impl Words {
    #[tool(description = "Counts the words of a text.", annotations(read_only_hint = true))]
    fn count_words(&self, Parameters(Text { text }): Parameters<Text>) -> String {
        text.split_whitespace().count().to_string()
    }
}

#[prompt_router]
impl Words {
    #[prompt(description = "Asks for a shorter text.")]
    async fn shorten(&self, Parameters(Text { text }): Parameters<Text>) -> Vec<PromptMessage> {
        vec![PromptMessage::new_text(Role::User, format!("Shorten this: {text}"))]
    }
}

#[tool_handler]
#[prompt_handler]
impl ServerHandler for Words {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_prompts().enable_resources().enable_tools().build())
    }

    async fn list_resources(
        &self,
        page: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListResourcesResult, ErrorData> {
        if page.is_some_and(|page| page.cursor.is_some()) {
            return Err(ErrorData::invalid_params("no such cursor", None));
        }
        Ok(ListResourcesResult::with_all_items(vec![Resource::new(MOTTO, "motto").with_mime_type("text/plain")]))
    }

    async fn read_resource(
        &self,
        request: ReadResourceRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<ReadResourceResponse, ErrorData> {
        if request.uri != MOTTO {
            return Err(ErrorData::resource_not_found("no such resource", None));
        }
        Ok(ReadResourceResult::new(vec![ResourceContents::text("Fewer words.", MOTTO)]).into())
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<()> {
    Words.serve(rmcp::transport::stdio()).await?.waiting().await?;
    Ok(())
}
