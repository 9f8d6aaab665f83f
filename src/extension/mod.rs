//! The extensions of the protocol. Each has one folder, and is registered in `ALL`.
//!
//! The other modules ask `ALL` at the few points where an extension has a say, and name none themselves.

pub mod apps;
pub mod dpop;
pub mod enterprise;
pub mod skills;
pub mod tasks;
pub mod workload;

use std::ops::RangeInclusive;
use std::sync::Arc;

use futures_util::future::LocalBoxFuture;
use serde_json::{Value, json};

use crate::case::functions::Function;
use crate::generate::Choice;
use crate::monitor::conversation::{Call, Tracker};
use crate::monitor::parts::Visit;
use crate::monitor::prelude::{Area, Context};
use crate::oauth::issuer::Issuer;
use crate::oauth::jwt::Key;
use crate::oauth::{Grant, ResourceServer};
use crate::reference::auth_extension::AuthExtension;
use crate::reference::client::{ClientFlow, Outcome, ServerConnection};
use crate::reference::fault::Injector;
use crate::reference::server::call::{Answer, Call as ServedCall};
use crate::reference::server::catalog::Item;
use crate::reference::server::{Error, Switches};
use crate::run::server::facts::Gather;
use crate::spec::{List, Revision, Subscribable};
use crate::system::file::Embedded;
use crate::transport::Signer;
use crate::wire::{Challenge, Members, Message, Side};

pub static ALL: [&dyn Extension; 6] =
    [&tasks::Tasks, &skills::Skills, &apps::Apps, &dpop::Dpop, &enterprise::Enterprise, &workload::Workload];

/// The reference client's work towards the final result of a request.
pub type Completion<'a> = LocalBoxFuture<'a, Outcome>;

/// The reference client's work towards a token.
pub type Granting<'a> = LocalBoxFuture<'a, anyhow::Result<Grant>>;

/// What an extension adds to each part of mcproof.
pub trait Extension: Sync {
    fn definition(&self) -> &'static Definition;

    /// What it remembers of one connection for its rules.
    fn tracker(&self) -> Option<Box<dyn Tracker>> {
        None
    }

    /// Passes the parts of a message that only it knows to the rules.
    fn visit_parts<'a>(&self, _message: &Context<'a>, _visit: Visit<'_, 'a>) {}

    /// Whether a request asks for its work to go on after the response.
    fn is_deferrable(&self, _request: Message) -> bool {
        false
    }

    /// Changes the parameters of a tool call so that it asks for that, in the revisions where a client can.
    fn ask_to_defer(&self, _: Revision, _params: &mut Value) {}

    /// For in-process fuzzing: the method and parameters of a request about an item that one of the `results` gave.
    /// `picks` choose the method and the item by position.
    fn fuzz_request(&self, _results: &[&Value], _picks: [u8; 2], _: Choice, _: Revision) -> Option<(&str, Value)> {
        None
    }

    /// Whether a result stands in for the method's own, which comes later.
    fn is_deferred(&self, _call: &Call, _result: &Value) -> bool {
        false
    }

    /// The type that a result must have in place of the `usual` one of its method.
    fn result_type(&self, _: Revision, _request: Message, _result: &Value, _usual: &str) -> Option<&'static str> {
        None
    }

    /// The revisions in which the reference server has one of its methods.
    fn serves(&self, _method: &str) -> Option<RangeInclusive<Revision>> {
        None
    }

    /// Answers a method that it `serves`.
    fn answer<'a>(&self, _call: &'a ServedCall) -> Answer<'a> {
        unreachable!("it serves no method")
    }

    /// The result of a `resources/read` of one of its own resources.
    fn read_resource(&self, _call: &ServedCall) -> Option<Value> {
        None
    }

    /// Takes over a call of one of the reference server's tools.
    fn call_tool<'a>(&self, _call: &'a ServedCall, _tool: &'static Item) -> Option<Answer<'a>> {
        None
    }

    /// Refuses a subscription to its notifications that the reference server must not accept.
    fn check_subscription(&self, _call: &ServedCall, _filter: &Value) -> Result<(), Error> {
        Ok(())
    }

    /// Carries out a command that it adds to the driver protocol.
    fn perform<'a>(&self, _: &'a mut ServerConnection, _method: &str, _params: &Value) -> Option<Completion<'a>> {
        None
    }

    /// Takes over the reference client's call of a tool.
    fn make_call<'a>(&self, _: &'a mut ServerConnection, _tool: &Value, _params: &Value) -> Option<Completion<'a>> {
        None
    }

    /// Takes over when the reference client gets a result of one of its `result_types`.
    fn follow_result<'a>(&self, _: &'a mut ServerConnection, _method: &str, _result: &Value) -> Option<Completion<'a>> {
        None
    }

    /// What signs mcproof's own requests, if the server demands that. It uses the user's key, if there is one.
    fn signer(&self, _: &ResourceServer, _: Option<&Key>) -> Option<Arc<dyn Signer>> {
        None
    }

    /// What signs the reference client's requests, after this challenge.
    fn client_signer(&self, _: &Challenge, _faults: &Arc<Injector>) -> Option<Arc<dyn Signer>> {
        None
    }

    /// Gets the reference client's token, if the scenario's `context` has the credentials for its grant.
    fn get_token<'a>(
        &self,
        _: &'a mut ClientFlow,
        _: &'a Challenge,
        _context: &'a Value,
        _faults: &Injector,
    ) -> Option<Granting<'a>> {
        None
    }

    /// Its part in a scenario whose `auth` has this `extension`, with the scenario's two authorization servers.
    fn protect_scenario(&self, _name: &str, _: &[Issuer; 2]) -> Option<Box<dyn AuthExtension>> {
        None
    }

    /// Its part in a protected reference server with these switches.
    fn protect_server(&self, _: Switches) -> Option<Box<dyn AuthExtension>> {
        None
    }
}

/// What an extension's specification defines, and what checks it. `EMPTY` fills in what it does not have.
pub struct Definition {
    /// Its key under `capabilities.extensions`.
    pub id: &'static str,
    /// How the ids of its checks start. A report leaves them out if the target showed no sign of the extension.
    pub checks: &'static str,
    /// The page in its clause ids, such as `ext/tasks`, and the URL of that page.
    pub page: (&'static str, &'static str),
    /// Its requirements, in the format of `spec/clauses/areas`.
    pub clauses: &'static [&'static str],
    pub rules: &'static [Area],
    /// The advice on its checks, under the name that the file would have in `verdict/advice`.
    pub advice: &'static [(&'static str, &'static str)],
    /// Its files of cases for one side.
    pub cases: fn(Side) -> Vec<Embedded>,
    /// Its files of named steps for cases.
    pub steps: fn() -> Vec<Embedded>,
    /// The variables that it gives to cases for servers.
    pub facts: &'static [(&'static str, Gather)],
    /// The functions that it gives to cases.
    pub functions: &'static [(&'static str, Function)],
    /// Its scenarios for clients. They are read after `reference/client/scenarios-auth.yaml`, whose anchors they may use.
    pub scenarios: &'static str,
    /// Its files of faults for one side's reference peer.
    pub faults: fn(Side) -> Vec<Embedded>,
    /// The names of the switches that those faults can disable.
    pub server_switches: &'static [&'static str],
    pub client_switches: &'static [&'static str],
    /// What the reference server offers for it, in the format of `reference/server/catalog.yaml`.
    pub catalog: &'static str,
    /// Its types, in the format of `spec/shapes/types.yaml`. One that is defined there too gains branches or members.
    pub shapes: &'static str,
    /// The scheme of `Authorization` that it has in place of `Bearer`.
    pub auth_scheme: Option<&'static str>,
    /// How its methods start, such as `tasks/`.
    pub method_prefix: &'static str,
    /// The parameter of those methods that `Mcp-Name` mirrors.
    pub name_param: Option<&'static str>,
    /// The parameters that it adds to requests of the core protocol.
    pub added_params: &'static [&'static str],
    /// Its methods that take the `name_param` and no other.
    pub item_methods: &'static [&'static str],
    /// Where a result gives a value for that parameter, as dotted paths.
    pub item_paths: &'static [&'static str],
    /// Its methods that are answered only when something else happens.
    pub open_ended: &'static [&'static str],
    /// Its methods that take a resource's `uri`, which the fuzzer sends if the server declares the extension.
    pub uri_methods: &'static [&'static str],
    /// Its methods whose results have caching hints.
    pub cacheable: &'static [&'static str],
    pub lists: &'static [List],
    /// The members of a result that say how many milliseconds to wait before asking again.
    pub poll_intervals: &'static [&'static str],
    /// The tools that SDKs keep for its part of the official conformance suite.
    pub fixtures: &'static [&'static str],
    /// Its names under the reserved prefix of `_meta`.
    pub meta_keys: &'static [&'static str],
    pub result_types: &'static [&'static str],
    pub notifications: &'static [Subscribable],
}

impl Definition {
    pub const EMPTY: Self = Self {
        id: "",
        checks: "",
        page: ("", ""),
        clauses: &[],
        rules: &[],
        advice: &[],
        cases: |_| Vec::new(),
        steps: Vec::new,
        facts: &[],
        functions: &[],
        scenarios: "",
        faults: |_| Vec::new(),
        server_switches: &[],
        client_switches: &[],
        catalog: "{}",
        shapes: "{}",
        auth_scheme: None,
        method_prefix: "",
        name_param: None,
        added_params: &[],
        item_methods: &[],
        item_paths: &[],
        open_ended: &[],
        uri_methods: &[],
        cacheable: &[],
        lists: &[],
        poll_intervals: &[],
        fixtures: &[],
        meta_keys: &[],
        result_types: &[],
        notifications: &[],
    };
}

pub fn definitions() -> impl Iterator<Item = &'static Definition> {
    ALL.iter().map(|extension| extension.definition())
}

/// The `extensions` capability of a client that has them all.
pub fn all_declared() -> Value {
    definitions().filter(|definition| !definition.id.is_empty()).map(|definition| (definition.id, json!({}))).collect()
}

/// Whether a parameter names an item of an extension.
pub fn is_name_param(key: &str) -> bool {
    definitions().any(|definition| definition.name_param == Some(key))
}

/// The extension that defines a method.
pub fn of_method(method: &str) -> Option<&'static Definition> {
    definitions()
        .find(|definition| !definition.method_prefix.is_empty() && method.starts_with(definition.method_prefix))
}

/// What `Mcp-Name` holds for a request: a tool, a prompt, a resource, or an item of an extension.
pub fn header_name(request: Message<'_>) -> Option<&str> {
    request.subject().or_else(|| request.params().at(of_method(request.method()?)?.name_param?).as_str())
}

pub fn is_deferrable(request: Message) -> bool {
    ALL.iter().any(|extension| extension.is_deferrable(request))
}
