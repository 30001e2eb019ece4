#pragma once

#include <string>

namespace wi {

/// One end of an IPv4 connection.
struct Endpoint {
  std::string address;
  int port = 0;
};

/// Whether the kernel will say who owns the other end of a loopback connection. Only Linux does, and not
/// in every sandbox, so this tries it once.
bool can_identify_peers();

/// Whether the connection from `peer` to `local` is established and was opened by the user who runs this
/// process. False whenever the kernel does not say.
bool peer_is_same_user(const Endpoint& peer, const Endpoint& local);

}  // namespace wi
