#pragma once

#include <memory>

#include "http/router.h"

namespace wi {

/// Listens on one loopback port and answers on threads of its own, from construction until it is stopped.
class Server {
 public:
  /// Port 0 picks a free one. Throws the Error `cannot-listen`.
  Server(Router& router, int port);
  /// Stops the server, and waits for the connections to end.
  ~Server();

  int port() const;
  /// Takes no more connections and ends the streams, without waiting.
  void stop();

 private:
  class Listener;
  std::unique_ptr<Listener> listener_;
};

}  // namespace wi
