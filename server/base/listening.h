#pragma once

#include <cstdint>
#include <system_error>

namespace wi {

/// Before a socket binds: lets it take a port that was left a moment ago, and no other socket share that.
void claim_port_alone(std::intptr_t socket);

/// Why this thread's last call on a socket failed.
std::error_code last_socket_error();

}  // namespace wi
