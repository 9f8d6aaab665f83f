//! Sorts IP addresses by how far inside the user's network they lead.

use std::net::{IpAddr, Ipv4Addr};

/// From the outermost to the innermost.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Zone {
    Public,
    Private,
    /// Where clouds hand out the credentials of a machine.
    LinkLocal,
    Loopback,
}

impl Zone {
    pub fn of(address: IpAddr) -> Self {
        match address.to_canonical() {
            ip if ip.is_loopback() || ip.is_unspecified() => Self::Loopback,
            IpAddr::V4(ip) => match ip.octets() {
                _ if ip.is_link_local() => Self::LinkLocal,
                [0 | 224.., ..] | [100, 64..128, ..] | [192, 0, 0, _] | [198, 18..20, ..] => Self::Private,
                _ if ip.is_private() => Self::Private,
                _ => Self::Public,
            },
            IpAddr::V6(ip) => match ip.segments() {
                _ if ip.is_unicast_link_local() => Self::LinkLocal,
                // NAT64 and 6to4 lead to the IPv4 address within.
                [0x64, 0xff9b, 0, 0, 0, 0, high, low] | [0x2002, high, low, ..] => {
                    Self::of(Ipv4Addr::from_bits(u32::from(high) << 16 | u32::from(low)).into())
                }
                [0x2000..0x4000, ..] => Self::Public,
                _ => Self::Private,
            },
        }
    }

    /// Whether a server in this zone may send mcproof to the other.
    pub fn reaches(self, other: Self) -> bool {
        other == self || other == Self::Public || (self, other) == (Self::Loopback, Self::Private)
    }
}
