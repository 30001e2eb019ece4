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

/// True if the kernel says who owns the other end of a loopback connection. Only Linux does, and not in every
/// sandbox, so the first call tests it.
bool can_identify_peers();

/// True if the connection from `peer` to `local` is established and was opened by the user who runs this
/// process. It is false whenever the kernel does not say.
bool peer_is_same_user(const Endpoint& peer, const Endpoint& local);

/// Lets a socket bind to a port that was released a moment ago, and keeps other sockets from sharing that
/// port. Call it before binding.
void make_port_exclusive(std::intptr_t socket);

/// Returns why this thread's last socket call failed.
std::error_code last_socket_error();

}  // namespace wi
