//! Where a server's metadata can send mcproof. Names are resolved by the tests, and only loopback is ever dialled.

use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use mcproof::internals::oauth::issuer::Policy;
use mcproof::internals::oauth::{Fetch, FetchError, Fetcher, Flow, Identity, Resolver, Zone};
use url::Url;

use super::site::{Site, block_on, redirect};

fn resolving_to(addresses: &[&str]) -> Resolver {
    let addresses: Vec<IpAddr> = addresses.iter().map(|address| address.parse().unwrap()).collect();
    Arc::new(move |_| Box::pin(std::future::ready(Ok(addresses.clone()))))
}

/// A loopback server that is taken to be in this zone. Every name is a loopback one.
async fn around(site: &Site, zone: Zone) -> Fetcher {
    let url = site.url.parse().unwrap();
    let mut web = Fetcher::with_resolver(&url, Default::default(), resolving_to(&["127.0.0.1"])).await.unwrap();
    web.zone = zone;
    web
}

#[test]
fn addresses_are_placed_in_their_zones() {
    for (zone, addresses) in [
        (Zone::Loopback, "127.0.0.1 127.9.9.9 ::1 0.0.0.0 :: ::ffff:127.0.0.1 64:ff9b::7f00:1 2002:7f00:1::"),
        (Zone::LinkLocal, "169.254.0.7 fe80::7 ::ffff:169.254.0.7"),
        (
            Zone::Private,
            "10.0.0.7 172.31.0.7 192.168.0.7 100.64.0.7 0.0.0.7 224.0.0.7 fd00::7 ::ffff:10.0.0.7 ::7f00:1",
        ),
        (Zone::Public, "203.0.113.7 172.32.0.7 2001:db8::7 64:ff9b::cb00:7107"),
    ] {
        for address in addresses.split(' ') {
            assert_eq!(Zone::of(address.parse().unwrap()), zone, "{address}");
        }
        assert_eq!(Zone::Public.reaches(zone), zone == Zone::Public);
    }
    assert!(!Zone::Private.reaches(Zone::Loopback) && !Zone::Loopback.reaches(Zone::LinkLocal));
}

#[test]
fn a_public_server_cannot_name_a_loopback_issuer_unless_the_user_does() {
    let site = Site::protected(Policy::default(), |_| None);
    let log_in = |trusts: bool| {
        block_on(async {
            let mut web = around(&site, Zone::Public).await;
            web.trusted = trusts.then(|| site.issuer.url.parse::<Url>().unwrap().origin());
            let identity = Identity { redirect_uri: Some("http://localhost/back".into()), ..Identity::default() };
            let mut flow = Flow::new(web, site.url.parse().unwrap(), identity, Default::default());
            flow.authorize(&Default::default(), None).await.map(drop).map_err(|error| format!("{error:#}"))
        })
    };
    assert!(log_in(false).unwrap_err().contains("may not send mcproof to the loopback address"));
    assert!(site.requests().iter().all(|request| request["at"] == "server"));
    assert_eq!(log_in(true), Ok(()));
}

#[test]
fn neither_a_name_nor_a_spelling_nor_a_redirect_leads_inside() {
    let inner = Site::open();
    let (port, back_door) = (inner.url.parse::<Url>().unwrap().port().unwrap(), inner.url.clone());
    let site = Site::protected(Policy::default(), move |_| Some(redirect(&back_door)));
    let hosts = ["https://inner.invalid", "http://localhost", "http://0x7f.1", "https://[::ffff:127.0.0.1]"];
    block_on(async {
        let web = around(&site, Zone::Public).await;
        for url in hosts.map(|host| format!("{host}:{port}/")).iter().chain([&site.url]) {
            let miss = web.get(url.parse().unwrap()).await.unwrap_err();
            assert!(matches!(&miss, FetchError::Blocked(why) if why.contains("loopback")), "{url}: {miss}");
        }
        assert!(inner.requests().is_empty());
        around(&site, Zone::Loopback).await.get(site.url.parse().unwrap()).await.unwrap();
        assert_eq!(inner.requests().len(), 1);
    });
}

#[test]
fn a_servers_name_is_looked_up_once_and_counts_as_its_furthest_address() {
    let (site, lookups) = (Site::open(), Arc::new(AtomicUsize::new(0)));
    let url: Url = site.url.replace("127.0.0.1", "server.invalid").parse().unwrap();
    let (counter, loopback) = (Arc::clone(&lookups), resolving_to(&["127.0.0.1"]));
    let counting: Resolver = Arc::new(move |name| {
        counter.fetch_add(1, Ordering::Relaxed);
        loopback(name)
    });
    block_on(async {
        let web = Fetcher::with_resolver(&url, Default::default(), counting).await.unwrap();
        web.get(url.clone()).await.unwrap();
        assert_eq!((lookups.load(Ordering::Relaxed), site.requests().len()), (1, 1));

        // This one is only asked about its zone, and dials nothing.
        let mixed = Fetcher::with_resolver(&url, Default::default(), resolving_to(&["127.0.0.1", "203.0.113.7"])).await;
        assert_eq!(mixed.unwrap().zone, Zone::Public);
    });
}
