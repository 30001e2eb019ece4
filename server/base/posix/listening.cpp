#include "base/listening.h"

#include <sys/socket.h>

#include <cerrno>

namespace wi {

void claim_port_alone(std::intptr_t socket) {
  const int yes = 1;
  ::setsockopt(static_cast<int>(socket), SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
}

std::error_code last_socket_error() {
  return {errno, std::generic_category()};
}

}  // namespace wi
