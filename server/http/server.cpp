#include "http/server.h"

#include <fmt/format.h>

#include <system_error>
#include <thread>

#include "base/limits.h"
#include "base/log.h"
#include "base/process/sockets.h"
#include "base/text/text.h"
#include "http/socket_server.h"

namespace wi {
namespace {

constexpr const char* kLoopback = "127.0.0.1";

constexpr const char* kContentPolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

Request to_request(const httplib::Request& raw) {
  Request request{.method = raw.method,
                  .parameters = {raw.params},
                  .body = raw.body,
                  .peer = {raw.remote_addr, raw.remote_port},
                  .local = {raw.local_addr, raw.local_port}};
  // The path is split before it is decoded, since a session's id may hold a slash.
  const std::string_view path = std::string_view(raw.target).substr(0, raw.target.find('?'));
  for (const std::string_view segment : split(path, '/')) {
    request.segments.push_back(httplib::decode_path_component(std::string(segment)));
  }
  request.header = [&raw](const char* name) {
    std::optional<std::string> joined;
    const auto [first, last] = raw.headers.equal_range(name);
    for (auto header = first; header != last; ++header)
      joined = (joined ? *joined + ", " : "") + header->second;
    return joined;
  };
  return request;
}

void send(Response response, httplib::Response& raw) {
  raw.status = response.status;
  for (const auto& [name, value] : response.headers) raw.set_header(name, value);
  if (!response.stream) {
    raw.set_content(std::move(response.body), response.content_type);
    return;
  }
  const auto write_next = [next = std::move(response.stream),
                           answering = std::make_shared<Connections::Answering>()](std::size_t,
                                                                                   httplib::DataSink& sink) {
    try {
      const std::string text = next();
      return text.empty() || sink.write(text.data(), text.size());
    } catch (const std::exception& error) {
      log::warning(fmt::format("Ended an event stream: {}", error.what()));
      return false;
    }
  };
  raw.set_chunked_content_provider(response.content_type, write_next);
}

/// Gives the errors that cpp-httplib raises by itself the JSON body that every error has.
void explain_refusal(const httplib::Request& /*request*/, httplib::Response& raw) {
  if (!raw.body.empty()) return;
  if (SocketServer::was_url_cut_off()) raw.status = httplib::UriTooLong_414;
  Error error(ErrorKind::BadInput, "bad-request",
              "The request is not valid HTTP, or its headers are too long.");
  if (raw.status == httplib::PayloadTooLarge_413) {
    error = {ErrorKind::TooLarge, "body-too-large",
             fmt::format("The body is larger than {} KiB.", limits::kRequestBodyBytes / limits::kKiB)};
  } else if (raw.status == httplib::UriTooLong_414) {
    error = {ErrorKind::TooLarge, "url-too-long",
             fmt::format("The URL is longer than {} bytes.", CPPHTTPLIB_REQUEST_URI_MAX_LENGTH)};
  }
  Response response = Response::error(error);
  response.status = raw.status;
  send(std::move(response), raw);
}

Error cannot_listen(int port, std::error_code cause) {
  const std::string problem =
      cause == std::errc::address_in_use
          ? fmt::format("Port {} is already in use, perhaps by another Workspace Inspector", port)
          : fmt::format("Cannot listen on {}:{} ({})", kLoopback, port, cause.message());
  return {ErrorKind::Failed, "cannot-listen",
          problem + ". Choose another with --port or \"port\" in the config file; 0 picks a free one."};
}

}  // namespace

class Server::Listener {
 public:
  Listener(Router& router, int requested_port) {
    configure();
    route_to(router);
    port = requested_port == 0 ? server.bind_to_any_port(kLoopback) : requested_port;
    if (requested_port == 0 ? port < 0 : !server.bind_to_port(kLoopback, port))
      throw cannot_listen(requested_port, last_socket_error());
    thread_ = std::jthread([this] { server.listen_after_bind(); });
    server.wait_until_ready();
  }

  SocketServer server;
  int port = 0;
  bool is_stopped = false;

 private:
  void configure() {
    server.set_tcp_nodelay(true);
    // The default, SO_REUSEPORT, would let a second server share the port and take half of the requests.
    server.set_socket_options(
        [](socket_t socket) { make_port_exclusive(static_cast<std::intptr_t>(socket)); });
    server.set_keep_alive_max_count(100000);
    server.set_payload_max_length(limits::kRequestBodyBytes);
    server.set_default_headers({
        {"Cache-Control", "no-store"},
        {"Content-Security-Policy", kContentPolicy},
        {"Cross-Origin-Resource-Policy", "same-origin"},
        {"X-Content-Type-Options", "nosniff"},
    });
    server.set_error_handler(explain_refusal);
  }

  void route_to(Router& router) {
    using Outcome = httplib::Server::HandlerResponse;
    server.set_pre_routing_handler([&router](const httplib::Request& request, httplib::Response& raw) {
      const Connections::Answering answering;
      std::optional<Response> response = router.answer(to_request(request), /*has_body=*/false);
      if (response) {
        send(std::move(*response), raw);
      } else if (request.get_header_value_u64("Content-Length") > limits::kRequestBodyBytes) {
        // The library would refuse the body only after reading all of it.
        raw.status = httplib::PayloadTooLarge_413;
      } else {
        return Outcome::Unhandled;
      }
      return Outcome::Handled;
    });
    server.Post(SocketServer::kAnyPath, [&router](const httplib::Request& request, httplib::Response& raw) {
      const Connections::Answering answering;
      if (auto response = router.answer(to_request(request), /*has_body=*/true))
        send(std::move(*response), raw);
    });
  }

  std::jthread thread_;
};

Server::Server(Router& router, int port) : listener_(std::make_unique<Listener>(router, port)) {}

Server::~Server() {
  stop();
}

int Server::port() const {
  return listener_->port;
}

void Server::stop() {
  if (!std::exchange(listener_->is_stopped, true)) listener_->server.stop();
}

}  // namespace wi
