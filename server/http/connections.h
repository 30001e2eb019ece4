#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <list>
#include <memory>
#include <mutex>

namespace wi {

/// Owns an accepted socket, and closes it when it is destroyed.
class Connection {
 public:
  virtual ~Connection() = default;

  /// Answers requests until there are no more.
  virtual void serve() = 0;
  /// Makes `serve` stop waiting for the client. It is called from another thread.
  virtual void interrupt() = 0;
};

/// Gives each connection a thread, since in a pool it would wait behind event streams. When there can be no
/// more threads, the connection that has waited longest for its client is closed, so slow clients starve
/// nobody.
class Connections {
  struct Worker;

 public:
  /// Marks the calling thread's connection as being answered, which protects it from being closed to make
  /// room.
  class Answering {
   public:
    Answering();
    Answering(const Answering&) = delete;
    Answering& operator=(const Answering&) = delete;
    ~Answering();

   private:
    Worker& worker_;
  };

  explicit Connections(std::size_t limit) : limit_(limit) {}

  /// Starts to serve the connection, or closes it at once if every thread is answering a request.
  void admit(std::unique_ptr<Connection> connection);
  void wait_until_all_have_ended();

 private:
  using Clock = std::chrono::steady_clock;

  struct Worker {
    Connections& owner;
    std::unique_ptr<Connection> connection;
    std::unique_ptr<Connection> next_connection;
    Clock::time_point waiting_since = Clock::now();
    int answers_under_way = 0;
  };

  bool start_worker(std::unique_ptr<Connection>& connection);
  void replace_slowest(std::unique_ptr<Connection> connection);
  void work(std::list<Worker>::iterator worker);

  static thread_local Worker* current_worker;

  const std::size_t limit_;
  std::mutex mutex_;
  std::condition_variable ended_;
  std::list<Worker> workers_;
};

}  // namespace wi
