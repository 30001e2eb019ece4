#pragma once

#include <cstdint>
#include <string>
#include <system_error>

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

/// Before a socket binds: lets it take a port that was left a moment ago, and no other socket share that.
void make_port_exclusive(std::intptr_t socket);

/// Why this thread's last call on a socket failed.
std::error_code last_socket_error();

}  // namespace wi
