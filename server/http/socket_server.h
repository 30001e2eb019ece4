#pragma once

// This is the one file that uses cpp-httplib's private parts: `httplib::detail`, and the private virtual
// `process_and_close_socket`. The server needs two things that the library has no public way to do:
//
// - It must hang up on the slowest idle client when every thread is taken, or slow clients could lock out all
//   others. The public `TaskQueue` is given an opaque function and never the socket, so it cannot hang up.
// - It must stop reading a request's head at 64 KiB in all. The public limits are for each line alone,
//   and the first public hook, the pre-routing handler, runs only once the whole head is in memory.
//
// scripts/lib/deps.sh pins the library's version. tests/api/slow-clients.test.mjs and memory-cap.test.mjs
// check both needs after an upgrade. Only server.cpp includes this file, since httplib.h takes 20 s to
// compile.

// The default of 5 stalls a burst of connections for a second.
#define CPPHTTPLIB_LISTEN_BACKLOG 512
// An idle connection wakes this often to see whether the server has stopped. The default is every 10 ms.
#define CPPHTTPLIB_KEEPALIVE_TIMEOUT_CHECK_INTERVAL_USECOND 100000
// This is set too high to matter, since past it the library hangs up without an answer. `HeadLimitedStream`
// sets the real limit.
#define CPPHTTPLIB_MAX_LINE_LENGTH 1048576

#include <httplib.h>

#include <memory>
#include <string>

#include "base/limits.h"
#include "base/process/platform.h"
#include "base/process/sockets.h"
#include "http/connections.h"

namespace wi {

/// Cuts off a request's line and headers at their limit. The library alone would keep 100 headers of 8 KiB.
class HeadLimitedStream final : public httplib::Stream {
 public:
  explicit HeadLimitedStream(httplib::Stream& socket) : socket_(socket) {}

  void note_end_of_head() { is_head_whole_ = true; }
  bool is_head_whole() const { return is_head_whole_; }
  bool is_first_line_too_long() const { return is_over_limit() && !has_first_line_ended_; }

  ssize_t read(char* bytes, std::size_t size) override {
    if (is_head_whole_) return socket_.read(bytes, size);
    if (is_over_limit()) return 0;
    const ssize_t count = socket_.read(bytes, size);
    const std::string_view received(bytes, count > 0 ? static_cast<std::size_t>(count) : 0);
    head_bytes_ += received.size();
    has_first_line_ended_ = has_first_line_ended_ || received.find('\n') != std::string_view::npos;
    return count;
  }

  ssize_t write(const char* bytes, std::size_t size) override { return socket_.write(bytes, size); }
  bool is_readable() const override { return socket_.is_readable(); }
  bool wait_readable() const override { return socket_.wait_readable(); }
  bool wait_writable() const override { return socket_.wait_writable(); }
  bool is_peer_alive() const override { return socket_.is_peer_alive(); }
  socket_t socket() const override { return socket_.socket(); }
  time_t duration() const override { return socket_.duration(); }
  void get_remote_ip_and_port(std::string& ip, int& port) const override {
    socket_.get_remote_ip_and_port(ip, port);
  }
  void get_local_ip_and_port(std::string& ip, int& port) const override {
    socket_.get_local_ip_and_port(ip, port);
  }

 private:
  bool is_over_limit() const { return head_bytes_ >= limits::kRequestHeadBytes; }

  httplib::Stream& socket_;
  std::size_t head_bytes_ = 0;
  bool has_first_line_ended_ = false;
  bool is_head_whole_ = false;
};

/// Extends the library's server so that `Connections` owns its sockets.
class SocketServer final : public httplib::Server {
 public:
  /// Handlers see this path for every request, and find the real one in `target`. The library would match the
  /// real one with std::regex, which takes megabytes of stack for a long path.
  static constexpr const char* kAnyPath = "/";

  SocketServer() {
    new_task_queue = [this] { return new InlineTaskQueue(connections_); };
  }

  /// True if the request that this thread is refusing was cut off within its first line.
  static bool was_url_cut_off() { return current_head->is_first_line_too_long(); }

 private:
  /// Runs `process_and_close_socket` on the thread that accepts.
  struct InlineTaskQueue final : httplib::TaskQueue {
    explicit InlineTaskQueue(Connections& open) : connections(open) {}

    bool enqueue(std::function<void()> admit) override {
      admit();
      return true;
    }
    void shutdown() override { connections.wait_until_all_have_ended(); }

    Connections& connections;
  };

  class Socket final : public Connection {
   public:
    Socket(SocketServer& server, socket_t socket) : server_(server), socket_(socket) {}
    Socket(const Socket&) = delete;
    Socket& operator=(const Socket&) = delete;
    ~Socket() override {
      httplib::detail::shutdown_socket(socket_);
      httplib::detail::close_socket(socket_);
    }

    void serve() override { server_.answer_requests(socket_); }
    void interrupt() override { httplib::detail::shutdown_socket(socket_); }

   private:
    SocketServer& server_;
    socket_t socket_;
  };

  bool process_and_close_socket(socket_t socket) override {
    connections_.admit(std::make_unique<Socket>(*this, socket));
    return true;
  }

  void answer_requests(socket_t socket) {
    Endpoint peer;
    Endpoint local;
    httplib::detail::get_remote_ip_and_port(socket, peer.address, peer.port);
    httplib::detail::get_local_ip_and_port(socket, local.address, local.port);
    const auto answer_one = [&](httplib::Stream& stream, bool is_last, bool& must_close) {
      HeadLimitedStream head(stream);
      current_head = &head;
      const bool is_answered = process_request(head, peer.address, peer.port, local.address, local.port,
                                               is_last, must_close, [&](httplib::Request& request) {
                                                 head.note_end_of_head();
                                                 request.path = kAnyPath;
                                               });
      current_head = nullptr;
      // After a head that it refuses, the library would take what follows for another request.
      return is_answered && head.is_head_whole();
    };
    httplib::detail::process_server_socket(svr_sock_, socket, keep_alive_max_count_, keep_alive_timeout_sec_,
                                           read_timeout_sec_, read_timeout_usec_, write_timeout_sec_,
                                           write_timeout_usec_, answer_one);
  }

  static inline thread_local const HeadLimitedStream* current_head = nullptr;

  Connections connections_{address_space::threads_that_fit(limits::kConnections)};
};

}  // namespace wi
