#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <list>
#include <memory>
#include <mutex>

namespace wi {

/// An accepted socket, which closes with this.
class Connection {
 public:
  virtual ~Connection() = default;

  /// Answers requests until there are no more.
  virtual void serve() = 0;
  /// From another thread: makes `serve` stop waiting for the client.
  virtual void interrupt() = 0;
};

/// Gives each connection a thread, since in a pool it would wait behind event streams. When there can be no
/// more threads, the client that has kept its own waiting longest makes way, so slow ones starve nobody.
class Connections {
  struct Worker;

 public:
  /// While one lives, the calling thread's connection is waiting for us, and keeps its place.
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

  /// Closes it at once if every thread is answering.
  void admit(std::unique_ptr<Connection> connection);
  void wait_until_all_have_ended();

 private:
  using Clock = std::chrono::steady_clock;

  struct Worker {
    Connections& owner;
    std::unique_ptr<Connection> connection;
    std::unique_ptr<Connection> successor;
    Clock::time_point waiting_since = Clock::now();
    int answers_under_way = 0;
  };

  bool start_worker(std::unique_ptr<Connection>& connection);
  void displace_slowest(std::unique_ptr<Connection> connection);
  void work(std::list<Worker>::iterator worker);

  static thread_local Worker* this_threads_worker;

  const std::size_t limit_;
  std::mutex mutex_;
  std::condition_variable ended_;
  std::list<Worker> workers_;
};

}  // namespace wi
