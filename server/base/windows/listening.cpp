#include "base/listening.h"

#include <winsock2.h>

namespace wi {

/// Here SO_REUSEADDR would take a port that is in use, and let another account take ours.
void claim_port_alone(std::intptr_t socket) {
  const BOOL yes = TRUE;
  ::setsockopt(static_cast<SOCKET>(socket), SOL_SOCKET, SO_EXCLUSIVEADDRUSE,
               reinterpret_cast<const char*>(&yes), sizeof yes);
}

std::error_code last_socket_error() {
  const int error = WSAGetLastError();
  if (error == WSAEADDRINUSE) return std::make_error_code(std::errc::address_in_use);
  return {error, std::system_category()};
}

}  // namespace wi
